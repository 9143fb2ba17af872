package dev.bellman.analysis;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Intervals with 95% confidence, from independent draws.
 *
 * <p>A share has Clopper and Pearson's: every chance under which the count lies in neither tail of
 * its binomial law. A quantile lies between two order statistics, by the same law for the number of
 * draws below it. Both hold for any distribution and any number of draws.
 */
final class SamplingError {
  /** The chance of missing, on each side. */
  private static final double RISK = 0.025;

  /** What a standard normal number exceeds with that chance. */
  private static final double NORMAL_QUANTILE = 1.959964;

  private static final int MIN_DRAWS_FOR_MEAN = 30;
  private static final int BISECTIONS = 60;
  private static final double NEGLIGIBLE = 1e-18;

  private SamplingError() {}

  /**
   * The central limit theorem's margin is widened by what an event could add that n draws all miss.
   * Its chance may be ln(1 / risk) / n, and its size is taken to be the range seen.
   */
  static ConfidenceInterval mean(double[] sorted) {
    int n = sorted.length;
    double mean = Arrays.stream(sorted).map(x -> x / n).sum();
    double root = Arrays.stream(sorted).map(x -> x - mean).reduce(0, StrictMath::hypot);
    double margin =
        NORMAL_QUANTILE * root / Math.sqrt(n * (n - 1.0))
            + StrictMath.log(1 / RISK) / n * (sorted[n - 1] - sorted[0]);
    return n >= MIN_DRAWS_FOR_MEAN && Double.isFinite(margin)
        ? new ConfidenceInterval(mean, mean - margin, mean + margin)
        : new ConfidenceInterval(mean, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  static ConfidenceInterval quantile(double[] sorted, double level) {
    int n = sorted.length;
    int below = first(n, k -> atMost(k, n, level) > RISK);
    int above = first(n, k -> atMost(k, n, level) >= 1 - RISK);
    return new ConfidenceInterval(
        sorted[first(n, k -> (k + 1.0) / n >= level)],
        below == 0 ? Double.NEGATIVE_INFINITY : sorted[below - 1],
        above == n ? Double.POSITIVE_INFINITY : sorted[above]);
  }

  static ConfidenceInterval share(long count, int n) {
    int k = (int) count;
    return new ConfidenceInterval((double) k / n, 1 - upperChance(n - k, n), upperChance(k, n));
  }

  private static double upperChance(int k, int n) {
    double low = (double) k / n;
    double high = 1;
    for (int i = 0; i < BISECTIONS && k < n; i++) {
      double middle = (low + high) / 2;
      if (atMost(k, n, middle) > RISK) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** P(Binomial(n, p) ≤ k), summed outwards from the mode so that no term underflows early. */
  private static double atMost(int k, int n, double p) {
    int mode = (int) Math.min(n, (n + 1) * p);
    double odds = p / (1 - p);
    double total = 1;
    double within = mode <= k ? 1 : 0;
    double term = 1;
    for (int j = mode + 1; j <= n && term > NEGLIGIBLE; j++) {
      term *= odds * (n - j + 1) / j;
      total += term;
      within += j <= k ? term : 0;
    }
    term = 1;
    for (int j = mode - 1; j >= 0 && term > NEGLIGIBLE; j--) {
      term *= (j + 1) / (odds * (n - j));
      total += term;
      within += j <= k ? term : 0;
    }
    return within / total;
  }

  /** The least k below n from which on a condition holds, or else n. */
  private static int first(int n, IntPredicate holds) {
    int low = 0;
    int high = n;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
