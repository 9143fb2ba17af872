package dev.bellman.internal.horizon;

import dev.bellman.internal.numeric.Rounding;

/**
 * When steps on chances can be skipped. A step is monotone and scales with its input. So once one
 * changes no chance by more than a share η, no later one does, and m more change none by over m η.
 */
public final class Settling {
  /** Skipping may add at most this to the relative error. A guess, on which no proof rests. */
  public static final double MOST_SKIPPED = 1e-9;

  private Settling() {}

  /** A step's η; infinite if that is too much for skipping so many more. */
  public static double change(double[] before, double[] after, int steps) {
    double largest = 0;
    for (int i = before.length - 1; i >= 0; i--) {
      double difference = Math.abs(after[i] - before[i]);
      if (difference > largest * Math.abs(before[i])) {
        largest = Rounding.up(difference / Math.abs(before[i]));
        if (largest * Math.max(1, steps) > MOST_SKIPPED) {
          return Double.POSITIVE_INFINITY;
        }
      }
    }
    return largest;
  }
}
