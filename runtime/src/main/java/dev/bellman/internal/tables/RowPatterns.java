package dev.bellman.internal.tables;

import java.util.Arrays;

/**
 * Distinct sparse rows, each relative to its lowest state, so that rows which differ only by a
 * shift are stored once. Pattern i has the entries from {@code start[i]} up to {@code start[i +
 * 1]}.
 */
public final class RowPatterns {
  public final int[] start;

  /** Ascending within a pattern, from 0. */
  public final int[] offset;

  public final double[] probability;

  /** A second number for each entry, where the owner keeps one. Unused columns are empty. */
  final double[] extra;

  RowPatterns(int[] start, int[] offset, double[] probability, double[] extra) {
    this.start = start;
    this.offset = offset;
    this.probability = probability;
    this.extra = extra;
  }

  public int length(int pattern) {
    return start[pattern + 1] - start[pattern];
  }

  /** The same rows, with the extra column multiplied. */
  RowPatterns times(double factor) {
    if (factor == 1) {
      return this;
    }
    double[] product = new double[extra.length];
    Arrays.setAll(product, k -> factor * extra[k] + 0.0);
    return new RowPatterns(start, offset, probability, product);
  }

  boolean sameAs(RowPatterns other) {
    return Arrays.equals(start, other.start)
        && Arrays.equals(offset, other.offset)
        && Arrays.equals(probability, other.probability)
        && Arrays.equals(extra, other.extra);
  }
}
