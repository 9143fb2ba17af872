package dev.bellman.simulation;

import dev.bellman.simulation.ReturnEstimate.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Turns returns into a confidence interval. An episode that was cut short has a least and a
 * greatest possible return. The lower end is found from the least returns and the upper end from
 * the greatest, each at half the risk, so the interval covers the bias of stopping early.
 */
final class ReturnSample implements Rollouts.Returns {
  private final Interval range;
  private final @Nullable ReturnSpread spread;
  private final boolean mayApproximate;
  private final Moments least = new Moments();
  private final Moments central = new Moments();
  private final Moments greatest = new Moments();
  private long cutShort;
  private boolean guessed;

  /**
   * For returns in the given range.
   *
   * @param spread what a model says of returns whose range is not bounded
   * @param mayApproximate whether the sample may stand in where neither bounds them
   */
  ReturnSample(Interval range, @Nullable ReturnSpread spread, boolean mayApproximate) {
    this.range = range;
    this.spread = spread;
    this.mayApproximate = mayApproximate;
  }

  @Override
  public void addWhole(double total) {
    least.add(total);
    central.add(total);
    greatest.add(total);
  }

  @Override
  public void addCutShort(double partial, Interval possible, boolean isGuess) {
    least.add(possible.low());
    central.add(possible.clamp(partial));
    greatest.add(possible.high());
    cutShort++;
    guessed |= isGuess;
  }

  ReturnEstimate estimate(double confidence) {
    double risk = (1 - confidence) / 2;
    Kind kind = kind();
    Interval interval =
        kind == Kind.UNINFORMATIVE
            ? range
            : range.clamp(
                new Interval(
                        least.mean() - margin(least, risk),
                        greatest.mean() + margin(greatest, risk))
                    .padded());
    double bias = Math.max(central.mean() - least.mean(), greatest.mean() - central.mean());
    return new ReturnEstimate(central, interval, confidence, kind, cutShort, bias);
  }

  private Kind kind() {
    if (range.isBounded() || spread != null) {
      return guessed ? Kind.APPROXIMATE : Kind.FINITE_SAMPLE;
    }
    boolean varies = central.seen().width() > Interval.ROUNDING * Math.abs(central.mean());
    return mayApproximate && varies && central.count() >= NormalApproximation.MIN_SAMPLE
        ? Kind.APPROXIMATE
        : Kind.UNINFORMATIVE;
  }

  /**
   * A distance by which the mean is too high with at most the given chance, and likewise too low.
   */
  private double margin(Moments returns, double risk) {
    if (spread != null) {
      return spread.margin(returns.count(), 2 * risk);
    }
    if (!range.isBounded()) {
      return NormalApproximation.margin(returns, risk);
    }
    // The empirical Bernstein bound of Maurer and Pontil (2009), which holds at every sample size.
    double log = StrictMath.log(2 / risk);
    return Math.sqrt(2 * log) * returns.standardError()
        + range.width() * (7 * log / (3 * (returns.count() - 1.0)));
  }
}
