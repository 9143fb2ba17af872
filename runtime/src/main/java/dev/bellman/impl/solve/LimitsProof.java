package dev.bellman.impl.solve;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.MeasureLimit;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.TextTable;
import dev.bellman.internal.constrained.Targets;
import dev.bellman.internal.constrained.Totals;
import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * What an evaluation of some play and a Lagrangian bound prove together.
 *
 * @param measured for each limit, its measure from the start
 */
record LimitsProof(
    List<MeasureLimit> limits,
    Figure reward,
    List<Figure> measured,
    List<Double> shadowPrices,
    double policyLossBound,
    double limitExcessBound)
    implements ConstrainedOptimum {
  /** A number with a proved bound on its error. */
  record Figure(double value, double error) {
    /** Only the digits that are proved. */
    @Override
    public String toString() {
      return Digits.show(value, error);
    }
  }

  /**
   * Bounds the loss and the excess of some play.
   *
   * @param upper the bound on the optimum that the weights prove, signed as the tables are
   * @param figures gives the play's figure for an objective, as the user sees it
   */
  static LimitsProof of(
      Limits<?, ?> limits, double[] weights, double upper, IntFunction<Figure> figures) {
    Figure reward = figures.apply(0);
    double loss = shortfall(upper, limits.mdp().signed(reward.value), reward.error);
    List<Figure> measured = new ArrayList<>();
    List<Double> prices = new ArrayList<>();
    double excess = 0;
    for (int k = 1; k < weights.length; k++) {
      measured.add(figures.apply(k));
      prices.add(weights[k]);
      excess = Math.max(excess, excess(limits.list().get(k - 1), measured.get(k - 1)));
    }
    return new LimitsProof(limits.list(), reward, measured, List.copyOf(prices), loss, excess);
  }

  /** A figure as it would be if all of its error were in the play's favour. */
  static Figure atBest(Limits<?, ?> limits, int k, Figure figure) {
    double better =
        k == 0
            ? limits.mdp().signed(figure.error)
            : Limits.oriented(limits.list().get(k - 1), figure.error);
    return new Figure(figure.value + better, 0);
  }

  /** Why this proof won't do; empty if every limit is kept to rounding and the loss is small. */
  String flaw(Targets targets, Totals play) {
    for (int i = 0; i < limits.size(); i++) {
      Figure figure = measured.get(i);
      if (!targets.isRounding(i + 1, excess(limits.get(i), figure), figure.error, play)) {
        return "the policy does not keep " + Limits.describe(limits.get(i)) + ": it has " + figure;
      }
    }
    return policyLossBound <= targets.acceptedLoss(play, Math.abs(reward.value) <= reward.error)
        ? ""
        : "the policy may lose "
            + Digits.bound(policyLossBound)
            + " against the best within the limits";
  }

  /** Whether the loss and each measure's error are small beside their own totals. */
  boolean isFine(Targets targets, Totals play) {
    boolean fine = targets.isFine(0, policyLossBound, play);
    for (int i = 0; i < limits.size(); i++) {
      fine &= targets.isFine(i + 1, measured.get(i).error, play);
    }
    return fine;
  }

  private static double excess(MeasureLimit limit, Figure figure) {
    return shortfall(
        Limits.oriented(limit, limit.limit()), Limits.oriented(limit, figure.value), figure.error);
  }

  /** A bound on how far a number that is known within an error lies below a goal; at least 0. */
  private static double shortfall(double goal, double value, double error) {
    double difference = goal - value;
    return Math.max(0, Rounding.up(error + 2 * Rounding.UNIT * Math.abs(difference)) + difference);
  }

  /** A result that forwards to its proof. */
  interface Holder extends ConstrainedOptimum {
    LimitsProof proof();

    @Override
    default List<MeasureLimit> limits() {
      return proof().limits;
    }

    @Override
    default double policyLossBound() {
      return proof().policyLossBound;
    }

    @Override
    default double limitExcessBound() {
      return proof().limitExcessBound;
    }

    @Override
    default List<Double> shadowPrices() {
      return proof().shadowPrices;
    }
  }

  /** The limited measures' results by name, from a list that starts with the reward's. */
  <T> Map<String, T> byMeasure(List<T> results) {
    Map<String, T> named = new HashMap<>();
    for (int i = 0; i < limits.size(); i++) {
      named.putIfAbsent(limits.get(i).measure(), results.get(i + 1));
    }
    return named;
  }

  @Override
  public String toString() {
    TextTable table = new TextTable("<>>").row("limit", "attained", "shadow price");
    for (int i = 0; i < limits.size(); i++) {
      table.row(
          Limits.describe(limits.get(i)),
          measured.get(i).toString(),
          Digits.brief(shadowPrices.get(i), 4));
    }
    return table
        .line(
            "Within "
                + Digits.bound(policyLossBound)
                + " of the best that keeps the limits"
                + (limitExcessBound > 0
                    ? ", which it meets to within " + Digits.bound(limitExcessBound)
                    : ""))
        .toString();
  }
}
