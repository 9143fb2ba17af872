package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.RowPatterns;

/**
 * The mean of some values over one row. Long rows use four sums, which don't wait on each other.
 */
final class RowMean {
  static final int LONG_ROW = 16;

  private RowMean() {}

  static double of(RowPatterns patterns, int pattern, int base, double[] values) {
    int[] start = patterns.start;
    return of(
        patterns.probability, patterns.offset, start[pattern], start[pattern + 1], base, values);
  }

  static double of(
      double[] probability, int[] offset, int first, int end, int base, double[] values) {
    if (end - first >= LONG_ROW) {
      return offset[end - 1] == end - 1 - first
          ? contiguous(probability, first, end - first, values, base)
          : scattered(probability, offset, first, end, values, base);
    }
    // A loop's start and end would cost more than the entries of a short row.
    double sum = probability[first] * values[base];
    if (first + 1 < end) {
      sum += probability[first + 1] * values[base + offset[first + 1]];
      if (first + 2 < end) {
        sum += probability[first + 2] * values[base + offset[first + 2]];
        for (int k = first + 3; k < end; k++) {
          sum += probability[k] * values[base + offset[k]];
        }
      }
    }
    return sum;
  }

  /**
   * The step of a loop over a row. The JIT unrolls a loop whose step it knows, and for a short row
   * the start and end of that cost more than its entries.
   */
  static int step() {
    return 1;
  }

  private static double contiguous(double[] p, int first, int length, double[] values, int base) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int k = 0;
    for (; k < length - 3; k += 4) {
      a += p[first + k] * values[base + k];
      b += p[first + k + 1] * values[base + k + 1];
      c += p[first + k + 2] * values[base + k + 2];
      d += p[first + k + 3] * values[base + k + 3];
    }
    for (; k < length; k++) {
      a += p[first + k] * values[base + k];
    }
    return (a + b) + (c + d);
  }

  private static double scattered(
      double[] p, int[] offset, int first, int end, double[] values, int base) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int k = first;
    for (; k < end - 3; k += 4) {
      a += p[k] * values[base + offset[k]];
      b += p[k + 1] * values[base + offset[k + 1]];
      c += p[k + 2] * values[base + offset[k + 2]];
      d += p[k + 3] * values[base + offset[k + 3]];
    }
    for (; k < end; k++) {
      a += p[k] * values[base + offset[k]];
    }
    return (a + b) + (c + d);
  }
}
