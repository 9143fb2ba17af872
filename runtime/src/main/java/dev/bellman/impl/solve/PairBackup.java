package dev.bellman.impl.solve;

import static dev.bellman.internal.numeric.DoubleDouble.sumError;
import static dev.bellman.internal.numeric.NewerJdk.productError;

import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.tables.Tables;

/**
 * One {@link PreciseBackup}, by the same operations and so within the same error, but in local
 * variables. An app may ask for Q on many threads and at every request, so it must not allocate.
 */
final class PairBackup {
  private PairBackup() {}

  /**
   * A pair's reward, plus the discounted mean of {@code values} over its next states, less {@code
   * origin}, rounded once. It is the mean itself if that is not finite.
   */
  static double of(Tables tables, int pair, double discount, double[] values, double origin) {
    return of(
        tables,
        pair,
        tables.reward[pair],
        tables.remainders.reward(pair),
        discount,
        values,
        origin);
  }

  /** The mean of {@code values} over a pair's next states, less {@code origin}. */
  static double change(Tables tables, int pair, double[] values, double origin) {
    return of(tables, pair, 0, 0, 1, values, origin);
  }

  private static double of(
      Tables tables,
      int pair,
      double reward,
      double rewardLow,
      double discount,
      double[] values,
      double origin) {
    double sum = 0;
    double sumLow = 0;
    double total = 0;
    double totalLow = 0;
    for (int first = tables.first(pair), k = first, end = tables.end(pair); k < end; k++) {
      double chance = tables.probability(k);
      double chanceLow = tables.remainders.probability(pair, k - first);
      double value = values[tables.target(pair, k)];
      if (!Double.isFinite(value)) {
        return tables.mean(pair, values);
      }
      double term = chance * value;
      double rough = sum + term;
      double rest =
          sumError(sum, term, rough)
              + (sumLow + (productError(chance, value, term) + chanceLow * value));
      sum = rough + rest;
      sumLow = sumError(rough, rest, sum);

      rough = total + chance;
      rest = sumError(total, chance, rough) + (totalLow + chanceLow);
      total = rough + rest;
      totalLow = sumError(rough, rest, total);
    }
    double mean = sum / total;
    double back = mean * total;
    double remainder = (sum - back) - productError(mean, total, back);
    double meanLow = (remainder + (sumLow - mean * totalLow)) / total;

    double future = mean * discount;
    double futureLow = productError(mean, discount, future) + meanLow * discount;
    double q = future + reward;
    double qLow = sumError(future, reward, q) + (futureLow + rewardLow);
    double result = q - origin;
    return result + (sumError(q, -origin, result) + qLow);
  }
}
