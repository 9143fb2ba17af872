package dev.bellman.export;

import static java.util.stream.Collectors.joining;

import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Units;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A result in plain words, and in its model's units. */
final class Wording<S, A> {
  private static final int MAX_MIXED = 3;

  /** An action with a smaller share of the decisions is not named beside a commoner one. */
  private static final double MIN_NAMED = 0.005;

  /** The units of time that are known to form their plural with an s. */
  private static final Set<String> ENGLISH_TIMES =
      Set.of("second minute hour shift day week month quarter year period round step".split(" "));

  private final ResultSheet<S, A> sheet;
  private final Mdp<S, A> model;
  private final Labels<A> actions;
  private final Units units;
  private final boolean isChance;

  Wording(ResultSheet<S, A> sheet) {
    this.sheet = sheet;
    model = sheet.model;
    actions = Labels.of(model.actions());
    Units declared = IndexedModel.of(model).legend().units();
    isChance = !(sheet.result instanceof Evaluation<S, A>) && sheet.main().name().equals("chance");
    boolean isMeasure = sheet.result instanceof Evaluation<S, A> && !sheet.isWholeReward();
    units = isChance || isMeasure ? new Units("", declared.time()) : declared;
  }

  /** Those that are not empty, as a paragraph. */
  static String sentences(String... sentences) {
    return Stream.of(sentences).filter(sentence -> !sentence.isEmpty()).collect(joining(" "));
  }

  /** The sentence that opens the report. */
  String answer() {
    String opening =
        (EstimateNote.concerns(model) ? "in the estimated model, " : "") + sheet.proviso();
    // "Loses 13" reads better than "earns -13".
    boolean loses =
        sheet.isWholeReward()
            && !model.minimizes()
            && sheet.hasStart()
            && sheet.result.fromStart() < -sheet.startBound();
    String figure = sheet.hasStart() ? fromTheStart(loses ? -1 : 1) : rangeOverStates();
    String anyStart = figure.startsWith("between") ? "depending on" : "whatever";
    String ending = sheet.hasStart() ? "." : ", " + anyStart + " the first state.";
    if (isChance) {
      String title = sheet.title();
      return Labels.capitalized(opening + "the " + uncapitalized(title) + " is " + figure + ending);
    }
    if (!sheet.isWholeReward() && sheet.result instanceof Evaluation<S, A>) {
      String measure = sheet.main().name() + " comes to " + figure + period();
      return Labels.capitalized(opening + "under " + sheet.subject() + ", " + measure + ending);
    }
    String verb = model.minimizes() ? "cost" : loses ? "lose" : "earn";
    verb = isLongRun() ? verb + "s" : "is expected to " + verb;
    return Labels.capitalized(
        opening + sheet.subject() + " " + verb + " " + figure + period() + ending);
  }

  private String fromTheStart(int sign) {
    double number = sign * sheet.result.fromStart();
    double bound = sheet.startBound();
    // Rounding to a wide bound could leave no digit at all.
    return !isChance && bound > 0.005 * Math.abs(number) && bound > 1e-6 && Double.isFinite(number)
        ? units.withUnit(Digits.range(number - bound, number + bound))
        : amount(number, bound);
  }

  private String rangeOverStates() {
    Column<S> main = sheet.main();
    DoubleSummaryStatistics range =
        model.states().stream()
            .filter(state -> !sheet.ending(state).isPresent())
            .mapToDouble(state -> main.at(0, state))
            .filter(number -> !Double.isNaN(number))
            .summaryStatistics();
    if (range.getCount() == 0) {
      return amount(sheet.result.from(model.states().get(0)), main.largestBound());
    }
    String least = amount(range.getMin(), main.largestBound());
    String most = amount(range.getMax(), main.largestBound());
    return least.equals(most) ? least : "between " + least + " and " + most;
  }

  private String period() {
    if (isLongRun()) {
      return " " + perTime() + " in the long run";
    }
    String span = " in total";
    if (model.horizon().isPresent()) {
      int steps = model.horizon().getAsInt();
      span =
          ENGLISH_TIMES.contains(units.time())
              ? " over " + Digits.count(steps, units.time())
              : " over " + Digits.count(steps, "step");
    }
    if (model.discountRate().isPresent()) {
      String rate = Digits.marked(model.discountRate().getAsDouble());
      return span + ", discounted at a rate of " + rate + " " + perTime();
    }
    String factor = Digits.chance(model.discount());
    return model.discount() < 1
        ? span + ", at a discount factor of " + factor + " " + perTime()
        : span;
  }

  /** Such as "per week". */
  String perTime() {
    String plain = IndexedModel.of(model).timing() == null ? "step" : "unit of time";
    return "per " + (units.time().isEmpty() ? plain : Labels.readable(units.time()));
  }

  /** Such as "week 3". */
  String step(int t) {
    return stepName() + " " + t;
  }

  String stepName() {
    return ENGLISH_TIMES.contains(units.time()) ? units.time() : "step";
  }

  /** A figure of the result's own kind, such as "27.41 €" or, for a chance, "36%". */
  String amount(double number, double bound) {
    if (!Double.isFinite(number)) {
      String sign = number < 0 ? "negative " : "";
      return Double.isNaN(number) ? "an undefined amount" : "an unlimited " + sign + "amount";
    }
    if (!isChance) {
      return units.withUnit(Digits.rounded(number, bound));
    }
    // A chance that is near 0 or 1 keeps the digits that tell it from them.
    double supported = Double.parseDouble(Digits.show(number, bound));
    return Digits.show(100 * Double.parseDouble(Digits.chance(supported))) + "%";
  }

  /** An amount that is gained or lost: in the long run, one per unit of time. */
  String difference(double number, double bound) {
    return amount(number, bound) + (isLongRun() && Double.isFinite(number) ? " " + perTime() : "");
  }

  static boolean isBias(Column<?> column) {
    return column.symbol().equals("bias");
  }

  /** What a column is called, with its unit. */
  String name(Column<?> column) {
    String kind = sheet.isWholeReward() && model.minimizes() ? "cost" : "value";
    String name = isBias(column) ? "relative " + kind : column.name();
    name += isLongRun() && !isBias(column) ? " " + perTime() : "";
    return units.amount().isEmpty() ? name : name + " (" + Labels.readable(units.amount()) + ")";
  }

  /** The name of the numbers that tell the states apart. */
  String valueName() {
    return name(sheet.drawn());
  }

  /** What those numbers are, as a sentence; empty if their name says it all. */
  String valueMeaning() {
    String more = sheet.isWholeReward() && model.minimizes() ? "cost" : "value";
    if (isBias(sheet.drawn())) {
      return "The relative "
          + more
          + " is the extra total from starting there, against the average.";
    }
    if (!(sheet.result instanceof Evaluation<S, A>) || isLongRun()) {
      boolean varies = isChance && !sheet.isChain() && sheet.result.policy().dependsOnTime();
      return varies ? "The actions are those of " + step(0) + "." : sheet.statesMeaning();
    }
    String when = sheet.horizon().isPresent() ? " at " + step(0) : "";
    return "The " + sheet.main().name() + " is the expected total from starting there" + when + ".";
  }

  String action(A action) {
    return actions.name(action);
  }

  String choice(int t, S state) {
    return sheet.choice(actions, t, state);
  }

  /** Actions by number with their shares, the commonest first, as in "9 (80%), 10 (20%)". */
  String mix(Map<Integer, Double> shares) {
    List<String> parts = new ArrayList<>();
    int named = 0;
    for (var part : shares.entrySet()) {
      if (named == 0 && part.getValue() > 1 - MIN_NAMED) {
        return actions.at(part.getKey());
      }
      if (named == 0 || part.getValue() >= MIN_NAMED) {
        String text = actions.at(part.getKey()) + " (" + Math.round(100 * part.getValue()) + "%)";
        parts.add(named++ < MAX_MIXED ? text : "...");
      }
    }
    return parts.isEmpty()
        ? "(" + sheet.endings() + ")"
        : parts.stream().limit(MAX_MIXED + 1).collect(joining(", "));
  }

  boolean isDiscounted() {
    return model.discountRate().isPresent() || model.discount() < 1;
  }

  private boolean isLongRun() {
    return sheet.result instanceof LongRunEvaluation<S, A>;
  }

  private static String uncapitalized(String text) {
    return Character.toLowerCase(text.charAt(0)) + text.substring(1);
  }
}
