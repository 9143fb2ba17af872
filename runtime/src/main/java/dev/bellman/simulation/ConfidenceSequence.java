package dev.bellman.simulation;

import java.util.function.DoublePredicate;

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
    double level = logMixture + StrictMath.log(risk) - ROUNDING_PER_DRAW * draws;
    return notRefuted(
        (double) successes / draws, p -> logLikelihood((double) successes, draws, p) <= level);
  }

  /**
   * For the mean of draws x within a range, scaled to [0, 1]. If the mean is p, a gambler who
   * multiplies a stake by 1 + λ (x − p) at each draw plays a fair game. The mixture over λ of Cover
   * and Ordentlich ends with at least the best λ's wealth over 2√n, so p is refuted where that
   * wealth reaches 2√n / risk. A wider range allows fewer λ, so the range may come from the draws.
   *
   * @param variance at least the draws' mean squared distance from their own mean
   */
  static Interval mean(double seen, double variance, long draws, Interval range, double risk) {
    if (draws == 0 || range.width() == 0) {
      return range;
    }
    double share = (range.clamp(seen) - range.low()) / range.width();
    double spread = variance / range.width() / range.width();
    double level = StrictMath.log(2 * Math.sqrt((double) draws) / risk) / draws + ROUNDING_PER_DRAW;
    Interval shares = notRefuted(share, p -> leastGrowth(share, spread, p) >= level);
    return range.clamp(shares.times(range.width()).plus(Interval.of(range.low())).padded());
  }

  /**
   * A lower bound on the logarithm of the best wealth, for each draw. It is the better of two: that
   * of draws which are all 0 or 1, and the maximum over λ of Fan's ln(1 + λy) ≥ λy + (ln(1 − λ) +
   * λ) y², which holds for y ≥ −1.
   */
  private static double leastGrowth(double share, double spread, double p) {
    double room = p < share ? p : 1 - p;
    double mean = Math.abs(share - p) / room;
    double square = mean * mean + spread / (room * room);
    return Math.max(
        logLikelihood(share, 1, share) - logLikelihood(share, 1, p),
        mean - square * StrictMath.log1p(mean / square));
  }

  /** To refute a p is to refute all that are further from the share seen. */
  private static Interval notRefuted(double share, DoublePredicate refuted) {
    return new Interval(edge(share, 0, refuted), edge(share, 1, refuted));
  }

  private static double edge(double share, double end, DoublePredicate refuted) {
    double inside = share;
    double outside = end;
    for (int i = 0; i < BISECTIONS && inside != outside; i++) {
      double middle = (inside + outside) / 2;
      if (refuted.test(middle)) {
        outside = middle;
      } else {
        inside = middle;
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
