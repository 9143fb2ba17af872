package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;

/**
 * Backups in double-double with the true, exactly rescaled probabilities. A result is valid until
 * the next call; each thread needs its own instance.
 */
public final class PreciseBackup {
  private final DoubleDouble sum = new DoubleDouble();
  private final DoubleDouble total = new DoubleDouble();
  private final DoubleDouble mixture = new DoubleDouble();
  private final DoubleDouble totalWeight = new DoubleDouble();
  private final Tables tables;
  private final double discount;

  public PreciseBackup(Tables tables, double discount) {
    this.tables = tables;
    this.discount = discount;
  }

  /**
   * A bound on the error of any result, before it is rounded to one double.
   *
   * @param magnitude at least the largest |value| plus the |reward| of the pairs involved
   */
  public double error(double magnitude) {
    return Rounding.up(relativeError(tables) * magnitude + tables.measures.rewardError());
  }

  /**
   * The share of {@link #error} that grows with the magnitude. A row and a policy each need a sum
   * of products, a total and a division, which with the discount and the reward come to under four
   * wide sums. The stored reward may be off by two more.
   */
  public static double relativeError(Tables tables) {
    Tables.Measures measures = tables.measures;
    return 6 * Rounding.wide(measures.longestInput()) + 4 * Rounding.wide(measures.mostActions());
  }

  /** The mean of {@code values} over a pair's next states. */
  public DoubleDouble mean(int pair, double[] values) {
    sum.set(0, 0);
    total.set(0, 0);
    for (int first = tables.first(pair), k = first, end = tables.end(pair); k < end; k++) {
      double low = tables.remainders.probability(pair, k - first);
      sum.addProduct(tables.probability(k), low, values[tables.target(pair, k)], 0);
      total.add(tables.probability(k), low);
    }
    return sum.divide(total);
  }

  /** A pair's reward plus the discounted mean of {@code values}. */
  public DoubleDouble q(int pair, double[] values) {
    return mean(pair, values)
        .multiply(discount)
        .add(tables.reward[pair], tables.remainders.reward(pair));
  }

  /** The policy's mean of {@link #q} in a state that is not terminal. */
  public DoubleDouble expected(PolicyTable policy, int state, double[] values) {

    mixture.set(0, 0);
    totalWeight.set(0, 0);
    for (int pair = tables.pairStart[state]; pair < tables.pairStart[state + 1]; pair++) {
      if (policy.weights()[pair] > 0) {
        DoubleDouble term = q(pair, values);
        mixture.addProduct(policy.weights()[pair], policy.low(pair), term.high(), term.low());
        totalWeight.add(policy.weights()[pair], policy.low(pair));
      }
    }
    return mixture.divide(totalWeight);
  }
}
