package dev.bellman.internal.chain;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.WideVector;

/**
 * The chances e^(−λ) λ^k / k!, times {@link NonNegativeMatrix#ONE}. As in Fox and Glynn's method
 * (1988), they are found outwards from the mode by the ratio of neighbours, and then divided by
 * their sum, so that nothing underflows. The window is so wide that the tails outside it come to
 * less than 2^-1200, which no double can show.
 */
final class PoissonWeights {
  /** The logarithm of 2^1202. */
  private static final double LOG_OF_TAIL = 834;

  final int first;
  final int last;
  private final double mean;
  private final WideVector weights;

  /** For a mean whose {@link #last(double)} fits an int. */
  PoissonWeights(DoubleDouble lambda) {
    mean = lambda.high();
    // Chernoff's bound on the lower tail is exp(−x² / 2λ).
    first = (int) Math.max(0, mean - Math.sqrt(2 * LOG_OF_TAIL * mean) - 1);
    int mode = (int) mean;
    weights = new WideVector((int) last(mean) - first + 1);
    weights.high[mode - first] = NonNegativeMatrix.ONE;
    DoubleDouble count = new DoubleDouble();
    DoubleDouble weight = new DoubleDouble();
    for (int k = mode; k > first; k--) {
      put(k - 1, get(k, weight).multiply(k).divide(lambda));
    }
    int k = mode;
    // Well past a small mean, each weight is under half of the one before, and so bounds the rest.
    while (k - first + 1 < weights.high.length
        && (k < 2 * mean || at(k) > NonNegativeMatrix.NEGLIGIBLE / 4)) {
      weight.set(0, 0).addProduct(at(k), weights.low[k - first], lambda.high(), lambda.low());
      put(k + 1, weight.divide(count.set(k + 1.0, 0)));
      k++;
    }
    last = k;
    DoubleDouble total = new DoubleDouble();
    for (int i = 0; i <= last - first; i++) {
      total.add(weights.high[i], weights.low[i]);
    }
    total.multiply(1 / NonNegativeMatrix.ONE);
    for (k = first; k <= last; k++) {
      put(k, get(k, weight).divide(total));
    }
  }

  /** The end of the window at the latest, by Bernstein's bound exp(−x² / (2λ + 2x / 3)). */
  static double last(double mean) {
    return Math.ceil(mean + Math.sqrt(2 * LOG_OF_TAIL * mean) + 2 * LOG_OF_TAIL / 3) + 1;
  }

  /** The relative error of each weight: three roundings a step from the mode, also in the sum. */
  static double error(double mean) {
    return 8 * last(mean) * DoubleDouble.UNIT;
  }

  /** The weight of a count in the window, rounded to a double. */
  double at(int k) {
    return weights.high[k - first];
  }

  DoubleDouble get(int k, DoubleDouble into) {
    return into.set(at(k), weights.low[k - first]);
  }

  /** A bound on the weights after k, by the geometric series that lies above them. */
  double tailAfter(int k) {
    return k < mean + 1 ? NonNegativeMatrix.ONE : at(k) * mean / (k + 1 - mean);
  }

  private void put(int k, DoubleDouble weight) {
    weights.set(k - first, weight.high(), weight.low());
  }
}
