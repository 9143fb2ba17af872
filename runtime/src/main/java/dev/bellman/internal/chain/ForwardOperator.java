package dev.bellman.internal.chain;

import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;

/** Moves mass one step forwards, in double-double and with the true probabilities. */
public final class ForwardOperator {
  /**
   * Receives the mass that takes a pair. The number is valid during the call, and may be changed.
   */
  @FunctionalInterface
  interface Share {
    void takes(int state, int pair, DoubleDouble mass);
  }

  /** Bounds the products and divisions that make one term, each with an error relative to it. */
  private static final int OPERATIONS_PER_TERM = 16;

  /** One addition errs by a unit of both operands, each at most the total; doubled for safety. */
  private static final double ERROR_PER_TERM = 4 * DoubleDouble.UNIT;

  private final Tables tables;
  private final PolicyTable policy;

  public ForwardOperator(Tables tables, PolicyTable policy) {
    this.tables = tables;
    this.policy = policy;
  }

  /** A bound on the sum of a step's errors, as a share of the total mass. */
  public double relativeError() {
    double terms = (double) tables.measures.transitions() + tables.states + OPERATIONS_PER_TERM;
    return Rounding.up(PreciseBackup.relativeError(tables) + ERROR_PER_TERM * terms);
  }

  /** Splits the mass of each state that is not terminal among its pairs. */
  void split(WideVector mass, Share share) {
    DoubleDouble total = new DoubleDouble();
    DoubleDouble part = new DoubleDouble();
    for (int s = 0; s < tables.states; s++) {
      int end = mass.high[s] == 0 ? 0 : tables.pairStart[s + 1];
      total.set(0, 0);
      for (int pair = tables.pairStart[s]; pair < end; pair++) {
        total.add(policy.weights()[pair], policy.low(pair));
      }
      for (int pair = tables.pairStart[s]; pair < end; pair++) {
        if (policy.weights()[pair] > 0) {
          part.set(0, 0)
              .addProduct(mass.high[s], mass.low[s], policy.weights()[pair], policy.low(pair));
          share.takes(s, pair, part.divide(total));
        }
      }
    }
  }

  /** Where the mass of the states that are not terminal goes, times the discount. */
  public WideVector step(WideVector mass, double discount) {
    WideVector next = new WideVector(tables.states);
    DoubleDouble sum = new DoubleDouble();
    split(
        mass,
        (s, pair, part) -> {
          int first = tables.first(pair);
          part.multiply(discount).divide(tables.exactTotal(pair, sum));
          for (int k = first; k < tables.end(pair); k++) {
            double low = tables.remainders.probability(pair, k - first);
            sum.set(0, 0).addProduct(part.high(), part.low(), tables.probability(k), low);
            next.add(tables.target(pair, k), sum.high(), sum.low());
          }
        });
    return next;
  }
}
