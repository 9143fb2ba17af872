package dev.bellman.internal.risk;

import dev.bellman.internal.numeric.Rounding;

/**
 * What the range, the mean and the standard deviation σ of a return say of its distribution. By
 * Cantelli's inequality it falls d or more below its mean with a chance of at most σ² / (σ² + d²).
 * So the lowest share p has a mean, and a quantile, of at least the mean less σ √((1 − p) / p).
 * Each method bounds the return from below; {@link #negated} gives the other side.
 *
 * @param deviation at least σ
 */
public record MomentBounds(
    double least, double leastMean, double mostMean, double most, double deviation) {
  public static final MomentBounds NONE =
      between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** For a return of which only the range is known. */
  public static MomentBounds between(double least, double most) {
    return new MomentBounds(least, least, most, most, Double.POSITIVE_INFINITY);
  }

  public MomentBounds negated() {
    return new MomentBounds(0 - most, 0 - mostMean, 0 - leastMean, 0 - least, deviation);
  }

  /** At most the mean of the lowest share p, whose complement is given for its digits' sake. */
  double lowestMean(double p, double complement) {
    if (complement == 0 || p == 0) {
      return p == 0 ? least : Math.max(least, leastMean);
    }
    double drop = Rounding.up(deviation * (Math.sqrt(complement) / Math.sqrt(p)));
    return Math.max(least, Math.nextDown(leastMean - drop));
  }

  /** At least the chance of a return of at most x. */
  double chanceAtMost(double x) {
    if (x < least || !(x < leastMean)) {
      return x < least ? 0 : 1;
    }
    double deviations = (leastMean - x) / deviation;
    double chance = Rounding.up(1 / (1 + deviations * deviations)) + Double.MIN_NORMAL;
    return chance < 1 ? chance : 1;
  }
}
