package dev.bellman.simulation;

/** The margin of the central limit theorem, widened for rewards that are seldom seen. */
final class NormalApproximation {
  /** From this size on the margin is at least that of Student's t. */
  static final int MIN_SAMPLE = 30;

  private static final double DENSITY_AT_ZERO = 1 / Math.sqrt(2 * Math.PI);
  private static final int TERMS = 100;

  private NormalApproximation() {}

  /** A distance by which the sample's mean is too high with about the given chance. */
  static double margin(Moments sample, double risk) {
    // An event that n draws all miss may still have a chance of ln(1 / risk) / n. Without this
    // term the margin is far too small when a handful of episodes make up the mean.
    double unseen = StrictMath.log(1 / risk) / sample.count();
    return quantile(risk) * sample.standardError() + unseen * sample.seen().width();
  }

  /** The z that a standard normal number exceeds with the given chance, of at most a half. */
  static double quantile(double risk) {
    double low = 0;
    double high = 10;
    while (high - low > 1e-10) {
      double middle = (low + high) / 2;
      if (tail(middle) > risk) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** By the power series near 0, and by Laplace's continued fraction where that would cancel. */
  private static double tail(double z) {
    double density = DENSITY_AT_ZERO * StrictMath.exp(-z * z / 2);
    if (z < 3) {
      double series = 1;
      for (int k = TERMS; k > 0; k--) {
        series = 1 + series * z * z / (2 * k + 1);
      }
      return 0.5 - density * z * series;
    }
    double fraction = z;
    for (int k = TERMS; k > 0; k--) {
      fraction = z + k / fraction;
    }
    return density / fraction;
  }
}
