package dev.bellman.impl.solve;

import static java.util.stream.Collectors.toList;

import dev.bellman.Evaluation;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.PolicyComparison;
import dev.bellman.PolicyComparison.Difference;
import dev.bellman.Solution;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The words and table cells of a policy comparison, for the terminal and the report alike.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class ComparisonText<S, A> {
  private static final int MAX_PRINTED = 10;

  private final PolicyComparison<S, A> comparison;
  private final Mdp<S, A> model;
  private final Labels<A> actions;
  private final BiFunction<DoubleStream, Double, Digits> rounding;

  public ComparisonText(PolicyComparison<S, A> comparison) {
    this(comparison, Digits::of);
  }

  /** The rounding gives the digits for some numbers and their bound. */
  public ComparisonText(
      PolicyComparison<S, A> comparison, BiFunction<DoubleStream, Double, Digits> rounding) {
    this.rounding = rounding;
    this.comparison = comparison;
    model = comparison.evaluation().model();
    actions = Labels.of(model.actions());
  }

  public String title() {
    return name(comparison.evaluation()) + " against " + name(comparison.reference());
  }

  public String sentence(Difference<S, A> difference) {
    String other = choice(comparison.reference(), difference);
    return (difference.state() instanceof Number ? "in state " : "in ")
        + Labels.readable(difference.state())
        + (difference.step().isPresent() ? " at step " + step(difference) : "")
        + " it takes "
        + choice(comparison.evaluation(), difference)
        + (comparison.reference() instanceof Solution<S, A>
            ? " where " + other + " is better"
            : " where " + name(comparison.reference()) + " takes " + other)
        + (difference.regret() < 0 ? ", and gains " : ", and loses ")
        + (Double.isInfinite(difference.regret())
            ? "without limit"
            : number(Math.abs(difference.regret())))
        + (model instanceof LongRun ? " of the long-run average" : " from there on");
  }

  private String number(double figure) {
    return rounding.apply(DoubleStream.of(figure), comparison.errorBound()).format(figure);
  }

  /** How many differences there are. */
  public String tally() {
    int count = comparison.differences().size();
    String ties =
        comparison.ties() == 0
            ? ""
            : ", and " + Digits.count(comparison.ties(), "tie") + " too close to call";
    return (count == 0 ? "No difference that costs anything" : Digits.count(count, "difference"))
        + ties;
  }

  /** One character a column, as {@link TextTable} takes them. */
  public String alignment() {
    return model.horizon().isPresent() ? "><<<>>" : "<<<>>";
  }

  /** A header, and then the costliest differences. */
  public List<List<String>> rows(int most) {
    List<Difference<S, A>> shown = comparison.differences().stream().limit(most).collect(toList());
    Labels<S> states =
        Labels.among(
            model.states(), shown.stream().mapToInt(d -> model.states().indexOf(d.state())));
    Digits digits =
        rounding.apply(shown.stream().mapToDouble(Difference::loss), comparison.errorBound());
    List<List<String>> rows = new ArrayList<>();
    String other = comparison.reference() instanceof Solution<S, A> ? "better" : "reference";
    rows.add(row("step", "state", "takes", other, "loss", "regret"));
    for (Difference<S, A> difference : shown) {
      rows.add(
          row(
              Integer.toString(step(difference)),
              states.name(difference.state()),
              choice(comparison.evaluation(), difference),
              choice(comparison.reference(), difference),
              digits.format(difference.loss()),
              digits.format(difference.regret())));
    }
    return rows;
  }

  @Override
  public String toString() {
    TextTable table = new TextTable(alignment());
    table.line(title() + EstimateNote.bound(model, ", error bound", comparison.errorBound()));
    String start =
        model.initial().isEmpty() ? "" : number(comparison.expectedRegret()) + " from the start, ";
    table.line("Regret: " + start + number(comparison.maxRegret()) + " at most");
    comparison.worst().ifPresent(worst -> table.line("Worst: " + sentence(worst)));
    table.line(tally());
    int count = comparison.differences().size();
    if (count > 0) {
      rows(MAX_PRINTED).forEach(table::row);
    }
    if (count > MAX_PRINTED) {
      table.line("... " + Digits.count(count - MAX_PRINTED) + " more");
    }
    ResultSheet.of(comparison.evaluation())
        .estimate()
        .ifPresent(note -> note.sentences().forEach(table::line));
    return table.toString();
  }

  private List<String> row(String... cells) {
    return Stream.of(cells).skip(model.horizon().isPresent() ? 0 : 1).collect(toList());
  }

  private String choice(Evaluation<S, A> result, Difference<S, A> difference) {
    return actions.mix(result.policy().chances(step(difference), difference.state()));
  }

  private int step(Difference<S, A> difference) {
    return difference.step().orElse(0);
  }

  private String name(Evaluation<S, A> result) {
    return result instanceof Solution<S, A>
        ? "the optimum"
        : Labels.readable(result.policy().name());
  }
}
