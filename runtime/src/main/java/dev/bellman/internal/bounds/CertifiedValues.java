package dev.bellman.internal.bounds;

import dev.bellman.internal.numeric.WideVector;
import java.util.Arrays;

/** Certified values of a model without a horizon. Terminal states hold exactly 0. */
public final class CertifiedValues {
  public final double[] values;

  /**
   * A proved bound on |value − truth| for each finite value. An infinite one is exact, and NaN
   * stands for no value.
   */
  public final double bound;

  /** The pair to take in each state, −1 in terminal ones; empty when a policy was evaluated. */
  public final int[] choice;

  /** A proved bound on what taking {@link #choice} loses against the optimum. */
  public final double lossBound;

  /** The largest finite |value|. */
  public final double maxValue;

  /** Smaller bounds for some states; empty if {@link #bound} is all that is known. */
  public final double[] boundByState;

  public CertifiedValues(double[] values, double bound, int[] choice, double lossBound) {
    this(values, bound, choice, lossBound, new double[0]);
  }

  public CertifiedValues(
      double[] values, double bound, int[] choice, double lossBound, double[] boundByState) {
    this.boundByState = boundByState;
    this.values = values;
    this.bound = bound;
    this.choice = choice;
    this.lossBound = lossBound;
    this.maxValue = maxFinite(values);
  }

  /** A proved bound on |value − truth| in one state. */
  public double bound(int state) {
    return boundByState.length > 0 ? boundByState[state] : bound;
  }

  /** Chances or counts: rounds them, and moves those outside 0 to {@code limit} into that range. */
  public static CertifiedValues nonNegative(WideVector numbers, double error, double limit) {
    double[] values = new double[numbers.high.length];
    Arrays.setAll(values, i -> Math.max(0, Math.min(limit, numbers.high[i])));
    return new CertifiedValues(values, Tolerance.rounded(error, maxFinite(values)), new int[0], 0);
  }

  private static double maxFinite(double[] values) {
    double largest = 0;
    for (double value : values) {
      if (Math.abs(value) > largest && Math.abs(value) < Double.POSITIVE_INFINITY) {
        largest = Math.abs(value);
      }
    }
    return largest;
  }
}
