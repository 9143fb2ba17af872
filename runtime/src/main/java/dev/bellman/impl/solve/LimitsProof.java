package dev.bellman.impl.solve;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.MeasureLimit;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.TextTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What an evaluation of some play and a Lagrangian bound prove together.
 *
 * @param measured for each limit, its measure from the start
 */
record LimitsProof(
    List<MeasureLimit> limits,
    List<Figure> measured,
    List<Double> shadowPrices,
    double policyLossBound,
    double limitExcessBound)
    implements ConstrainedOptimum {
  /** A number with a proved bound on its error. */
  record Figure(double value, double error) {}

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
          Digits.show(measured.get(i).value(), measured.get(i).error()),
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
