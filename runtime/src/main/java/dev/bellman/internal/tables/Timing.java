package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.function.IntFunction;

/**
 * How long each pair of a semi-Markov model takes, and when its reward is paid. The model's {@link
 * Tables} hold the embedded jump chain and the undiscounted reward of a step. Of that, {@link
 * #lump} is paid as the step begins, {@link #rate} while it lasts, and the rest on arrival.
 */
public final class Timing {
  private final boolean exponential;
  private final DoubleColumn time;
  private final DoubleColumn timeLow;
  private final double error;
  final Rewards lumps;
  final Rewards rates;

  private Timing(
      boolean exponential,
      DoubleColumn time,
      DoubleColumn timeLow,
      double error,
      Rewards lumps,
      Rewards rates) {
    this.exponential = exponential;
    this.time = time;
    this.timeLow = timeLow;
    this.error = error;
    this.lumps = lumps;
    this.rates = rates;
  }

  /** These times, paying a weighted sum of what others with the same times pay. */
  public Timing paying(IntFunction<Timing> parts, double[] weights) {
    return new Timing(
        exponential,
        time,
        timeLow,
        error,
        WeightedRewards.sum(i -> parts.apply(i).lumps, weights, 1),
        WeightedRewards.sum(i -> parts.apply(i).rates, weights, 1));
  }

  /** The largest size of a lump or a rate. */
  public double largestAmount() {
    return Math.max(lumps.max, rates.max);
  }

  /** Whether both came from one builder. */
  boolean hasTimesOf(Timing other) {
    return time.equals(other.time);
  }

  /** Whether the time of a step is exponentially distributed, and not fixed. */
  public boolean isExponential() {
    return exponential;
  }

  /** The mean time of a step, which is positive. */
  public double time(int pair) {
    return time.get(pair);
  }

  /** What rounding dropped from {@link #time}. */
  public double timeLow(int pair) {
    return timeLow.get(pair);
  }

  /** A bound on the relative error of a time with its remainder. */
  public double error() {
    return error;
  }

  public double lump(int pair) {
    return lumps.high.get(pair);
  }

  public double rate(int pair) {
    return rates.high.get(pair);
  }

  /** Collects the times, pair by pair. */
  public static final class Builder {
    private final boolean exponential;
    private final DoubleColumn time = new DoubleColumn(true);
    private final DoubleColumn timeLow = new DoubleColumn(true);
    private final DoubleDouble last = new DoubleDouble();
    private int pairs;
    private double error;

    public Builder(boolean exponential) {
      this.exponential = exponential;
    }

    /** Adds a pair that takes a fixed time. */
    public void addDuration(double duration) {
      store(last.set(duration, 0));
    }

    /** Adds a pair that ends with the first of some events, whose rates have just been merged. */
    public void addRates(Row rates, MergedRow merged) {
      error = Math.max(error, Rounding.wide(rates.size));
      store(last.set(1, 0).divide(merged.total));
    }

    /** Pays at a rate for as long as the pair that was added last takes. */
    public void payOverTime(double rate, RewardBuilder rewards) {
      rewards.addOverTime(rate, last, error);
    }

    /** The times with the given rewards. Several results share the times. */
    public Timing build(Rewards lumps, Rewards rates) {
      return new Timing(exponential, time.trim(), timeLow.trim(), error, lumps, rates);
    }

    private void store(DoubleDouble mean) {
      time.set(pairs, mean.high());
      timeLow.set(pairs++, mean.low());
    }
  }
}
