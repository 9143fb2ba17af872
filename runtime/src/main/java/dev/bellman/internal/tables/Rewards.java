package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import java.util.Arrays;

/** What each pair of some {@link Tables} pays, apart from where it moves. Immutable. */
public final class Rewards {
  /** The expected reward, rounded to nearest, and what the rounding dropped. */
  final DoubleColumn high;

  final DoubleColumn low;
  final OutcomeRewards outcomes;

  /** At least the largest |expected reward|. */
  final double max;

  /** See {@link Tables.Measures#rewardError}. */
  final double error;

  /**
   * Beyond that error, each reward is as exact as a wide sum of so many terms: see {@link
   * Tables.Measures#longestInput}.
   */
  final int terms;

  Rewards(
      DoubleColumn high,
      DoubleColumn low,
      OutcomeRewards outcomes,
      double max,
      double error,
      int terms) {
    this.terms = terms;
    this.high = high;
    this.low = low;
    this.outcomes = outcomes;
    this.max = max;
    this.error = error;
  }

  /** Rewards that don't depend on the outcome. The arrays are taken over. */
  Rewards(double[] high, double[] low, double max, double error, int terms) {
    this(new DoubleColumn(high), new DoubleColumn(low), OutcomeRewards.NONE, max, error, terms);
  }

  /** Whether every outcome of every pair pays exactly 0. */
  public boolean isZero() {
    return max == 0 && outcomes.lawOfPair.length == 0;
  }

  public boolean sameAs(Rewards other) {
    return error == other.error
        && terms == other.terms
        && Arrays.equals(high.toArray(), other.high.toArray())
        && Arrays.equals(low.toArray(), other.low.toArray())
        && outcomes.sameAs(other.outcomes);
  }

  DoubleDouble exact(int pair) {
    return new DoubleDouble().set(high.get(pair), low.get(pair));
  }
}
