package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import org.jspecify.annotations.Nullable;

/** The Bellman operator on Q: of a policy, or of the optimum if there is none. */
public final class PairOperator implements Operator {
  private final Tables tables;
  private final @Nullable PolicyTable policy;
  private final double discount;
  private final Team team;
  private final double[] values;

  public PairOperator(Tables tables, @Nullable PolicyTable policy, double discount, Team team) {
    this.tables = tables;
    this.policy = policy;
    this.discount = discount;
    this.team = team;
    this.values = new double[tables.states];
  }

  @Override
  public void apply(double[] q, double[] to) {
    for (int s = 0; s < tables.states; s++) {
      double value = policy != null || tables.isTerminal(s) ? 0 : Double.NEGATIVE_INFINITY;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        value =
            policy == null ? Math.max(value, q[pair]) : value + policy.weights()[pair] * q[pair];
      }
      values[s] = value;
    }
    team.split(
        tables.pairs(), tables.measures.transitions(), (first, end) -> backUp(to, first, end));
  }

  @Override
  public double rounding(double maxValue, double maxOut) {
    Tables.Measures measures = tables.measures;
    double mixing = policy == null ? 0 : measures.mostActions() * Rounding.UNIT + policy.error;
    return Rounding.up(
        (measures.rowError() + mixing) * maxValue
            + 2 * Rounding.UNIT * maxOut
            + measures.rewardError());
  }

  private void backUp(double[] out, int from, int to) {
    for (int pair = from; pair < to; pair++) {
      out[pair] = tables.reward[pair] + discount * tables.mean(pair, values);
    }
  }
}
