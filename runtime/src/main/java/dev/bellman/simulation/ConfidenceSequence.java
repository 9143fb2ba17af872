package dev.bellman.simulation;

/**
 * Intervals that hold after every number of draws at once, so that the number may depend on what
 * was drawn.
 *
 * <p>This is Robbins's method of mixtures. Let k of n draws succeed, each with chance p, and let
 * L(q) = q^k (1 − q)^(n − k). For any prior on q, the mean of L(q) / L(p) is a martingale in n that
 * starts at 1. By Ville's inequality it ever reaches 1 / risk with a chance of at most the risk.
 * The interval is the set of p for which it is still below that.
 */
final class ConfidenceSequence {
  /** The prior's weight on each of q = 0 and q = 1, which narrows what was never seen. A guess. */
  private static final double WEIGHT_AT_EACH_END = 0.25;

  /** Added to the logarithms for each draw; far more than their rounding. */
  private static final double ROUNDING_PER_DRAW = 1e-12;

  private static final int BISECTIONS = 60;

  private ConfidenceSequence() {}

  /** For a chance. The rest of the prior is Jeffreys's, Beta(1/2, 1/2). */
  static Interval chance(long successes, long draws, double risk) {
    if (draws == 0) {
      return new Interval(0, 1);
    }
    double logMixture =
        StrictMath.log((1 - 2 * WEIGHT_AT_EACH_END) / Math.PI)
            + logGamma(successes + 0.5)
            + logGamma(draws - successes + 0.5)
            - logGamma(draws + 1.0);
    if (successes == 0 || successes == draws) {
      logMixture = StrictMath.log(StrictMath.exp(logMixture) + WEIGHT_AT_EACH_END);
    }
    return whereLikely(successes, draws, logMixture + StrictMath.log(risk));
  }

  /**
   * For the mean of draws within a range. Scaled to [0, 1] they count as parts of a success, and
   * the ratio is then a supermartingale. Jeffreys's mixture is at least the largest L over 2√n.
   * With that in its place a wider range only widens the interval, so the range may come from the
   * draws.
   */
  static Interval mean(double seen, long draws, Interval range, double risk) {
    if (draws == 0 || range.width() == 0) {
      return range;
    }
    double share = (range.clamp(seen) - range.low()) / range.width();
    double best = logLikelihood(share * draws, draws, share);
    Interval shares =
        whereLikely(share * draws, draws, best + StrictMath.log(risk / (2 * Math.sqrt(draws))));
    return range.clamp(shares.times(range.width()).plus(Interval.of(range.low())).padded());
  }

  /** The p at which ln L(p) is above a level. It is concave, so they form an interval. */
  private static Interval whereLikely(double successes, long draws, double level) {
    double lowered = level - ROUNDING_PER_DRAW * draws;
    return new Interval(edge(successes, draws, lowered, 0), edge(successes, draws, lowered, 1));
  }

  private static double edge(double successes, long draws, double level, double end) {
    double inside = successes / draws;
    double outside = end;
    for (int i = 0; i < BISECTIONS && inside != outside; i++) {
      double middle = (inside + outside) / 2;
      if (logLikelihood(successes, draws, middle) > level) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return outside;
  }

  private static double logLikelihood(double successes, long draws, double p) {
    return (successes > 0 ? successes * StrictMath.log(p) : 0)
        + (successes < draws ? (draws - successes) * StrictMath.log1p(-p) : 0);
  }

  /** By Stirling's series, which from 30 on is within 1e-13 after these terms. */
  private static double logGamma(double argument) {
    double x = argument;
    double product = 1;
    for (; x < 30; x++) {
      product *= x;
    }
    double series = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
    return (x - 0.5) * StrictMath.log(x)
        - x
        + StrictMath.log(Math.sqrt(2 * Math.PI) / product)
        + series;
  }
}
