package dev.bellman.internal.chain;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;

/** The distribution of the state at one step. Immutable. */
public final class TransientDistribution {
  public final int step;
  final WideVector mass;

  /** A bound on the sum of the errors, which a step never magnifies. */
  final double error;

  private TransientDistribution(int step, WideVector mass, double error) {
    this.step = step;
    this.mass = mass;
    this.error = error;
  }

  /** Step 0, where each state's chance is {@code high + low} over the total of such sums. */
  public static TransientDistribution first(double[] high, double[] low) {
    DoubleDouble total = new DoubleDouble();
    for (int s = 0; s < high.length; s++) {
      if (high[s] != 0) {
        total.add(high[s], low[s]);
      }
    }
    WideVector mass = new WideVector(high.length);
    DoubleDouble chance = new DoubleDouble();
    for (int s = 0; s < high.length; s++) {
      if (high[s] != 0) {
        chance.set(high[s], low[s]).divide(total);
        mass.set(s, chance.high(), chance.low());
      }
    }
    return new TransientDistribution(0, mass, Rounding.wide(high.length));
  }

  /** The distribution at a step that is not earlier. Terminal states keep what reaches them. */
  public TransientDistribution at(int later, InducedChain chain, Budget budget) {
    WideVector now = mass;
    double sum = error;
    for (int t = step; t < later; t++) {
      budget.allowIteration(Long.MAX_VALUE);
      Tables tables = chain.tables().apply(t);
      ForwardOperator forward = new ForwardOperator(tables, chain.policy().apply(t));
      WideVector next = forward.step(now, 1);
      for (int s = 0; s < tables.states; s++) {
        if (tables.isTerminal(s)) {
          next.add(s, now.high[s], now.low[s]);
        }
      }
      now = next;
      sum += forward.relativeError();
      budget.advanced(Double.POSITIVE_INFINITY, (t + 1.0 - step) / (later - step));
    }
    return new TransientDistribution(later, now, sum);
  }

  /** The chance of each state. */
  public CertifiedValues certified() {
    return CertifiedValues.nonNegative(mass, Rounding.up(error), 1);
  }
}
