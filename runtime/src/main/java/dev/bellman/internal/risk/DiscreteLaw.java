package dev.bellman.internal.risk;

import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** A distribution on finitely many numbers. */
public final class DiscreteLaw {
  /** Ascending. */
  private final double[] value;

  /** The chance of each value or a smaller one. The last is 1. */
  private final double[] cumulative;

  public DiscreteLaw(double[] value, double[] cumulative) {
    this.value = value;
    this.cumulative = cumulative;
  }

  static DiscreteLaw at(double point) {
    return new DiscreteLaw(new double[] {point}, new double[] {1});
  }

  /** A lower bound on any number that differs from this one with at most the given chance. */
  DiscreteLaw lowered(double chance) {
    double[] values = new double[value.length + 1];
    double[] chances = new double[values.length];
    Arrays.setAll(values, i -> i == 0 ? Double.NEGATIVE_INFINITY : value[i - 1]);
    Arrays.setAll(chances, i -> Math.min(1, chanceOfFirst(i) + chance + 4 * Rounding.UNIT));
    return new DiscreteLaw(values, chances);
  }

  /** The law of the negated number. Each cumulative chance is rounded once. */
  public DiscreteLaw negated() {
    int last = value.length - 1;
    double[] mirrored = new double[value.length];
    double[] chances = new double[value.length];
    for (int i = 0; i <= last; i++) {
      mirrored[i] = 0 - value[last - i];
      chances[i] = 1 - chanceOfFirst(last - i);
    }
    return new DiscreteLaw(mirrored, chances);
  }

  /** The stochastically larger of the two at each value. If both are lower bounds, so is that. */
  DiscreteLaw max(DiscreteLaw other) {
    DoubleStream.Builder values = DoubleStream.builder();
    DoubleStream.Builder chances = DoubleStream.builder();
    double reached = 0;
    for (double x :
        DoubleStream.concat(Arrays.stream(value), Arrays.stream(other.value)).sorted().toArray()) {
      double chance = Math.min(atMost(x), other.atMost(x));
      if (chance > reached) {
        values.add(x);
        chances.add(chance);
        reached = chance;
      }
    }
    return new DiscreteLaw(values.build().toArray(), chances.build().toArray());
  }

  public double atMost(double x) {
    return chanceOfFirst(leading(value, v -> v <= x));
  }

  /** The least value whose cumulative chance is at least p. */
  public double quantile(double p) {
    return value[leading(cumulative, chance -> chance < p)];
  }

  /** The mean of the lowest share p of the mass, rounded down for a side of −1 and up for 1. */
  public double lowerTailMean(double p, int side) {
    return lowerTailMean(p, side, share -> Double.NEGATIVE_INFINITY);
  }

  /** The same, where the mean of each lowest share is known to be at least so much. */
  double lowerTailMean(double p, int side, DoubleUnaryOperator leastMean) {
    double mean = 0;
    double magnitude = 0;
    for (int i = 0; i < value.length && chanceOfFirst(i) < p; i++) {
      double share = Math.min(p, cumulative[i]);
      double term = share == chanceOfFirst(i) ? 0 : (share - chanceOfFirst(i)) / p * value[i];
      mean += term;
      magnitude += Math.abs(term);
      double floor = share / p * leastMean.applyAsDouble(share);
      if (floor > mean) {
        mean = floor;
        magnitude = Math.abs(floor);
      }
    }
    // Three roundings in each term, and one for each addition.
    return Double.isInfinite(mean)
        ? mean
        : mean + side * Rounding.up((value.length + 4) * Rounding.UNIT * magnitude);
  }

  private double chanceOfFirst(int count) {
    return count == 0 ? 0 : cumulative[count - 1];
  }

  /** How many entries pass a test that, once failed, fails for all later ones. */
  private static int leading(double[] ascending, DoublePredicate test) {
    int low = 0;
    int high = ascending.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(ascending[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
