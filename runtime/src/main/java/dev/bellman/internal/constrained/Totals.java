package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Vectors;

/**
 * What some play comes to, by objective. Tolerances are relative to these figures, so a number on a
 * pair that the play never takes loosens nothing.
 *
 * @param value the total from the start
 * @param size the same total of |reward|, to which the rounding of the first is relative
 * @param peak the total if every step paid the largest |reward| that any does. An evaluation covers
 *     all states, so its usual rounding is relative to this.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Totals(double[] value, double[] size, double[] peak) {
  /** The rounding of a total, relative to its size. */
  static final double NOISE = 0x1p-48;

  static Totals zero(int objectives) {
    return new Totals(new double[objectives], new double[objectives], new double[objectives]);
  }

  /** Adds other play, which is drawn with the given chance. */
  void add(double chance, Totals other) {
    Vectors.addScaled(value, chance, other.value);
    Vectors.addScaled(size, chance, other.size);
    Vectors.addScaled(peak, chance, other.peak);
  }
}
