package dev.bellman.analysis;

import dev.bellman.Evaluation;
import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.Condition;
import dev.bellman.analysis.PolicyTree.LimitFigure;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.StepAtMost;
import dev.bellman.analysis.PolicyTree.Take;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Units;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A tree in words: its rules, its loss, and the table of losses by size. */
final class TreeText {
  private static final String INDENT = "  ";
  private static final MathContext LOSS_DIGITS = new MathContext(3, RoundingMode.UP);

  private TreeText() {}

  static <A> String rules(Node<A> root, List<A> actions) {
    List<String> lines = new ArrayList<>();
    write(root, "", Labels.among(actions, named(root).mapToInt(actions::indexOf)), lines);
    return String.join("\n", lines);
  }

  private static <A> Stream<A> named(Node<A> node) {
    return node instanceof Split<A> split
        ? Stream.concat(named(split.yes()), named(split.no()))
        : node instanceof Take<A> take ? take.actions().stream() : Stream.empty();
  }

  private static <A> void write(Node<A> top, String indent, Labels<A> labels, List<String> lines) {
    Node<A> node = top;
    String word = "if ";
    while (node instanceof Split<A> split) {
      lines.add(indent + word + condition(split.condition()));
      write(split.yes(), indent + INDENT, labels, lines);
      node = split.no();
      word = "else if ";
    }
    if (top instanceof Split) {
      lines.add(indent + "else");
    }
    lines.add(indent + (top instanceof Split ? INDENT : "") + "take " + leaf(node, labels));
  }

  private static String condition(Condition condition) {
    if (condition instanceof StepAtMost step) {
      return "step <= " + step.step();
    }
    if (condition instanceof AtMost cut) {
      double threshold = cut.threshold();
      // Fifteen digits hide the noise in 0.1 + 0.2.
      String number = threshold % 1 == 0 ? Digits.exact(threshold) : Digits.brief(threshold, 15);
      return Labels.readable(cut.feature()) + " <= " + number + orAbsent(cut.orAbsent());
    }
    OneOf set = (OneOf) condition;
    String name = Labels.readable(set.feature());
    if (set.values().isEmpty()) {
      return name + " doesn't apply";
    }
    String values = set.values().stream().map(Labels::readable).collect(Collectors.joining(" or "));
    return name
        + (set.values().equals(List.of(true)) ? "" : " is " + values)
        + orAbsent(set.orAbsent());
  }

  private static String orAbsent(boolean counts) {
    return counts ? ", or it doesn't apply" : "";
  }

  private static <A> String leaf(Node<A> leaf, Labels<A> labels) {
    if (leaf instanceof Amount<A> amount) {
      long level = amount.constant();
      return level
          + amount
              .less()
              .map(less -> " - " + Labels.readable(less) + " (up to " + level + ")")
              .orElse("")
          + (amount.orNearest() ? ", or the nearest available" : "");
    }
    Take<A> take = (Take<A>) leaf;
    String instead = ", or failing that ";
    return take.actions().stream().map(labels::name).collect(Collectors.joining(instead))
        + (take.orFirst() ? instead + "the first available action" : "");
  }

  static String leaves(int count) {
    return Digits.count(count) + (count == 1 ? " leaf" : " leaves");
  }

  /** Three digits, rounded up so that the bound still holds. */
  static String loss(double bound) {
    return Digits.exact(roundedUp(bound));
  }

  private static double roundedUp(double bound) {
    return Double.isFinite(bound)
        ? BigDecimal.valueOf(bound).round(LOSS_DIGITS).doubleValue()
        : bound;
  }

  static String summary(FittedTree<?, ?> tree) {
    TreeGoal<?, ?> goal = tree.goal;
    String from = goal.hasStart() ? "From the start" : "From any state";
    String optimum = goal.hasLimits() ? "the optimum within the limits" : "the optimum";
    String amount = loss(tree.lossBound()) + unit(tree);
    String loses =
        tree.isLossless()
            ? "nothing against " + optimum + ", as far as the error bounds can tell"
            : "at most " + amount + " against " + optimum + share(tree);
    StringBuilder text = new StringBuilder(from + ", these rules lose " + loses + ".");
    for (LimitFigure figure : tree.limits()) {
      text.append(figure.isKept() ? " They keep " : " They break ")
          .append("the limit on " + Labels.readable(figure.limit().measure()))
          .append(figure.limit().isAtMost() ? " of at most " : " of at least ")
          .append(Digits.show(figure.limit().limit()))
          .append(", with " + figure(figure) + ".");
    }
    return text.toString();
  }

  /** A breach has all its digits, so that rounding can't hide it. */
  private static String figure(LimitFigure figure) {
    return figure.isKept()
        ? Digits.rounded(figure.figure(), figure.errorBound())
        : Digits.show(figure.figure(), figure.errorBound());
  }

  private static String unit(FittedTree<?, ?> tree) {
    if (!(tree.goal.best() instanceof Evaluation)) {
      return " in chance";
    }
    IndexedModel<?, ?> mdp = tree.goal.mdp();
    Units units = mdp.legend().units();
    String step = mdp.timing() == null ? "step" : "unit of time";
    String time = units.time().isEmpty() ? step : Labels.readable(units.time());
    return (units.amount().isEmpty() ? "" : " " + Labels.readable(units.amount()))
        + (mdp.criterion().isAverage() ? " per " + time : "");
  }

  private static String share(FittedTree<?, ?> tree) {
    double percent =
        tree.goal.hasStart() ? 100 * tree.lossBound() / Math.abs(tree.goal.best().fromStart()) : 0;
    return percent > 0 && percent < 1000 ? ", or " + loss(percent) + "% of it" : "";
  }

  /** The trees are by ascending size. */
  static <S, A> Exhibit exhibit(FittedTree<S, A> tree, List<FittedTree<S, A>> trees) {
    Exhibit exhibit = new Exhibit("Rules with " + leaves(tree.leaves())).say(tree.summary());
    TreeGoal<S, A> goal = tree.goal;
    if (goal.hasStart() && !goal.hasLimits()) {
      double worst = goal.fromEveryState().lossBound(tree.own());
      if (worst > 2 * (tree.lossBound() + goal.best().errorBound() + tree.own().errorBound())) {
        exhibit.say(
            "From other states they may lose "
                + (Double.isFinite(worst) ? "up to " + loss(worst) + unit(tree) : "without bound")
                + ".");
      }
    }
    if (goal.best() instanceof Evaluation<S, A> values) {
      EstimateNote.addTo(exhibit, values.model(), tree.policy(), "the policy's");
    }
    List<String> columns = new ArrayList<>(List.of("Leaves", "Loss at most"));
    tree.limits().forEach(figure -> columns.add(figure.limit().measure()));
    exhibit.listing(tree.rules()).columns(columns);
    List<Chart.Point> points = new ArrayList<>();
    for (FittedTree<S, A> sized : trees) {
      if (sized.lossBound() < Double.POSITIVE_INFINITY) {
        List<Object> row = new ArrayList<>(List.of(sized.leaves(), roundedUp(sized.lossBound())));
        sized.limits().forEach(it -> row.add(new Exhibit.Proved(it.figure(), it.errorBound())));
        exhibit.row(row);
        points.add(new Chart.Point(sized.leaves(), sized.lossBound(), ""));
      }
    }
    Chart.Series losses = new Chart.Series("Loss", points, true);
    return exhibit.chart(new Chart.Lines("Leaves", "Loss at most", List.of(losses), List.of()));
  }
}
