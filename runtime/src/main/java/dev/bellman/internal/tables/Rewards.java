package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  /** The pairs whose sums may have lost digits; null for all. */
  private final @Nullable BitSet rounded;

  Rewards(
      DoubleColumn high,
      DoubleColumn low,
      OutcomeRewards outcomes,
      double max,
      double error,
      int terms,
      @Nullable BitSet rounded) {
    this.rounded = rounded;
    this.terms = terms;
    this.high = high;
    this.low = low;
    this.outcomes = outcomes;
    this.max = max;
    this.error = error;
  }

  /** Rewards that don't depend on the outcome. The arrays are taken over. */
  Rewards(double[] high, double[] low, double max, double error, int terms) {
    this(
        new DoubleColumn(high),
        new DoubleColumn(low),
        OutcomeRewards.NONE,
        max,
        error,
        terms,
        null);
  }

  /** Whether every outcome of every pair pays exactly 0. */
  public boolean isZero() {
    return max == 0 && outcomes.lawOfPair.length == 0;
  }

  /** The largest size of a mean, or of what an outcome pays on its own. */
  public double largest() {
    return Math.max(
        max,
        Math.max(
            Rounding.maxAbs(outcomes.splitRows.extra), Rounding.maxAbs(outcomes.rewardRows.extra)));
  }

  public boolean sameAs(Rewards other) {
    return error == other.error
        && terms == other.terms
        && Objects.equals(rounded, other.rounded)
        && Arrays.equals(high.toArray(), other.high.toArray())
        && Arrays.equals(low.toArray(), other.low.toArray())
        && outcomes.sameAs(other.outcomes);
  }

  /** Whether a pair's reward is stored without any error. */
  boolean isExact(int pair) {
    return rounded != null && !rounded.get(pair);
  }

  DoubleDouble exact(int pair) {
    return new DoubleDouble().set(high.get(pair), low.get(pair));
  }
}
