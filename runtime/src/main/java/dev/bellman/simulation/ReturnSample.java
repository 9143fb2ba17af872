package dev.bellman.simulation;

import dev.bellman.simulation.ReturnEstimate.Kind;

/**
 * Turns returns into a confidence interval. An episode that was cut short has a least and a
 * greatest possible return. The lower end is found from the least returns and the upper end from
 * the greatest, each at half the risk, so the interval covers the bias of stopping early.
 */
final class ReturnSample {
  private final Rollouts<?, ?> played;
  private final Moments least = new Moments();
  private final Moments central = new Moments();
  private final Moments greatest = new Moments();

  /** Plays so many episodes. */
  ReturnSample(Rollouts<?, ?> rollouts, long episodes) {
    played = rollouts;
    rollouts.play(
        episodes,
        (possible, earned) -> {
          least.add(possible.low());
          central.add(earned);
          greatest.add(possible.high());
        });
  }

  ReturnEstimate estimate(double confidence, String note) {
    double risk = (1 - confidence) / 2;
    Kind kind = kind();
    Interval interval =
        kind == Kind.UNINFORMATIVE
            ? played.range
            : played.range.clamp(
                new Interval(
                        least.mean() - margin(least, risk),
                        greatest.mean() + margin(greatest, risk))
                    .padded());
    double bias = Math.max(central.mean() - least.mean(), greatest.mean() - central.mean());
    return new ReturnEstimate(central, interval, confidence, kind, played.cutShort, bias, note);
  }

  private Kind kind() {
    if (played.range.isBounded() || played.spread != null) {
      return played.guessed ? Kind.APPROXIMATE : Kind.FINITE_SAMPLE;
    }
    boolean varies = central.seen().width() > Interval.ROUNDING * Math.abs(central.mean());
    return played.mayApproximate() && varies && central.count() >= NormalApproximation.MIN_SAMPLE
        ? Kind.APPROXIMATE
        : Kind.UNINFORMATIVE;
  }

  /**
   * A distance by which the mean is too high with at most the given chance, and likewise too low.
   */
  private double margin(Moments returns, double risk) {
    if (played.spread != null) {
      return played.spread.margin(returns.count(), 2 * risk);
    }
    if (!played.range.isBounded()) {
      return NormalApproximation.margin(returns, risk);
    }
    // The empirical Bernstein bound of Maurer and Pontil (2009), which holds at every sample size.
    double log = StrictMath.log(2 / risk);
    return Math.sqrt(2 * log) * returns.standardError()
        + played.range.width() * (7 * log / (3 * (returns.count() - 1.0)));
  }
}
