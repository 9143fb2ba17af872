package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import java.util.Arrays;

/**
 * Odoni's bounds. For any values h, let a pair's rate be (r + P h − h) / τ. No policy gains more
 * than the greatest rate of all pairs, and none less than the least rate of its own.
 *
 * @param lower at most the gain of {@code choice}, from every state
 * @param upper at least the gain of every policy, from every state
 * @param values the h that proves both
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record GainBracket(double lower, double upper, int[] choice, WideVector values) {
  double width() {
    return upper >= lower ? Rounding.up(upper - lower) : Double.POSITIVE_INFINITY;
  }

  /** Whether the gain's own rounding keeps the bracket from getting much narrower. */
  boolean isAtRounding() {
    return isFinite() && width() <= 32 * Rounding.UNIT * Math.abs(middle());
  }

  boolean isFinite() {
    return width() < Double.POSITIVE_INFINITY;
  }

  /** The least |gain| within the bracket. */
  double leastSize() {
    return lower > 0 ? lower : upper < 0 ? -upper : 0;
  }

  boolean meets(Tolerance tolerance) {
    return width() <= tolerance.goal(leastSize());
  }

  double middle() {
    return lower / 2 + upper / 2;
  }

  Gains inEveryState() {
    double[] gain = new double[choice.length];
    Arrays.fill(gain, middle());
    return new Gains(gain, error(), choice, width(), values.high);
  }

  /** A bound on the distance from the middle to either end. */
  double error() {
    return upper >= lower
        ? Rounding.up(Math.max(upper - middle(), middle() - lower))
        : Double.POSITIVE_INFINITY;
  }
}
