package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * A sparse matrix laid out for many products in plain doubles, in the SELL-C-σ format of Kreutzer
 * and others. Every four rows make a slice, interleaved and padded with zeros. A loop over one
 * short row would mostly wait for its own sum and for its mispredicted end.
 *
 * <p>The columns are cut into at most 64 zones, and a set of zones is the bits of a long. A product
 * can pass over the slices that read no zone where anything has happened. Thread-safe once filled.
 */
public final class SlicedRows {
  public static final long ALL_ZONES = -1;

  /** A longer row is added up in runs of this length, so that its error doesn't grow with it. */
  private static final int RUN = 32;

  private static final int SLICE = 4;

  private final int columns;
  private final int zoneShift;
  private final int[] start;
  private final int[] column;
  private final double[] entry;
  private final long[] zonesRead;

  /** Where the next entry of each row goes. */
  private final int[] next;

  /** Makes room for rows of the given lengths, which {@link #add} fills. */
  public SlicedRows(int[] length, int columns) {
    this.columns = columns;
    int zoneLength = Math.max(Tuning.MIN_ZONE_LENGTH, columns / Long.SIZE + 1);
    zoneShift = Integer.SIZE - Integer.numberOfLeadingZeros(zoneLength - 1);
    zonesRead = new long[(length.length + SLICE - 1) / SLICE];
    start = new int[zonesRead.length + 1];
    next = new int[length.length];
    for (int row = 0; row < length.length; row++) {
      int end = Math.addExact(start[row / SLICE], SLICE * Math.max(1, length[row]));
      start[row / SLICE + 1] = Math.max(start[row / SLICE + 1], end);
      next[row] = start[row / SLICE] + row % SLICE;
    }
    column = new int[start[zonesRead.length]];
    entry = new double[column.length];
  }

  /** Sorts nearby rows by length, so that they need little padding. Gives each row's new number. */
  public static int[] sort(int[] length) {
    int[] sorted = new int[length.length];
    int[] place = new int[length.length];
    int[] free = new int[RUN + 3];
    for (int from = 0; from < length.length; from += Tuning.SORTED_ROWS) {
      int to = Math.min(length.length, from + Tuning.SORTED_ROWS);
      Arrays.fill(free, 0);
      for (int row = from; row < to; row++) {
        free[Math.min(length[row], RUN + 1) + 1]++;
      }
      for (int i = 1; i < free.length; i++) {
        free[i] += free[i - 1];
      }
      for (int row = from; row < to; row++) {
        place[row] = from + free[Math.min(length[row], RUN + 1)]++;
        sorted[place[row]] = length[row];
      }
    }
    System.arraycopy(sorted, 0, length, 0, length.length);
    return place;
  }

  /** Adds to an entry. What is added to one entry must come together. */
  public void add(int row, int toColumn, double value) {
    int at = next[row];
    if (at - SLICE >= start[row / SLICE] && column[at - SLICE] == toColumn) {
      entry[at - SLICE] += value;
    } else {
      next[row] = at + SLICE;
      column[at] = toColumn;
      entry[at] = value;
      zonesRead[row / SLICE] |= 1L << (toColumn >> zoneShift);
    }
  }

  /** The error of an entry of a product, with that of rounding the matrix, over Σ |terms|. */
  public static double error(int longestRow) {
    return (Math.min(longestRow, RUN) + 3) * Rounding.UNIT;
  }

  /** A vector for a product. Its entries past the last row, at least one, stay 0. */
  public double[] newVector() {
    return new double[SLICE * zonesRead.length + 1];
  }

  /** The zones in which two vectors differ. */
  public long differing(double[] one, double[] other) {
    long zones = 0;
    for (int from = 0, zone = 0; from < columns; from += 1 << zoneShift, zone++) {
      zones |=
          differ(one, other, from, Math.min(columns, from + (1 << zoneShift))) ? 1L << zone : 0;
    }
    return zones;
  }

  private static boolean differ(double[] one, double[] other, int from, int to) {
    for (int i = from; i < to; i++) {
      if (one[i] != other[i]) {
        return true;
      }
    }
    return false;
  }

  /** Writes factor A x to a {@link #newVector}, for the rows that read one of the zones. */
  public void multiply(double factor, double[] x, double[] y, long zones, Team team) {
    double share = Math.min(1, (double) ((long) Long.bitCount(zones) << zoneShift) / columns);
    long work = (long) (share * column.length);
    team.split(
        zonesRead.length, work + y.length, (from, to) -> multiply(factor, x, y, zones, from, to));
  }

  private void multiply(double factor, double[] x, double[] y, long zones, int from, int to) {
    for (int slice = from; slice < to; slice++) {
      if ((zonesRead[slice] & zones) == 0 && zones != ALL_ZONES) {
        continue;
      }
      if (start[slice + 1] - start[slice] <= SLICE * RUN) {
        sum(factor, x, y, slice * SLICE, start[slice], start[slice + 1]);
      } else {
        sumInRuns(factor, x, y, slice);
      }
    }
  }

  private void sum(double factor, double[] x, double[] y, int row, int first, int end) {
    double a = entry[first] * x[column[first]];
    double b = entry[first + 1] * x[column[first + 1]];
    double c = entry[first + 2] * x[column[first + 2]];
    double d = entry[first + 3] * x[column[first + 3]];
    for (int k = first + SLICE; k != end; k += SLICE) {
      a += entry[k] * x[column[k]];
      b += entry[k + 1] * x[column[k + 1]];
      c += entry[k + 2] * x[column[k + 2]];
      d += entry[k + 3] * x[column[k + 3]];
    }
    y[row] = factor * a;
    y[row + 1] = factor * b;
    y[row + 2] = factor * c;
    y[row + 3] = factor * d;
  }

  private void sumInRuns(double factor, double[] x, double[] y, int slice) {
    int row = slice * SLICE;
    DoubleDouble[] totals = new DoubleDouble[SLICE];
    Arrays.setAll(totals, i -> new DoubleDouble());
    for (int k = start[slice]; k < start[slice + 1]; k += SLICE * RUN) {
      sum(1, x, y, row, k, Math.min(start[slice + 1], k + SLICE * RUN));
      for (int i = 0; i < SLICE; i++) {
        totals[i].add(y[row + i], 0);
      }
    }
    for (int i = 0; i < SLICE; i++) {
      y[row + i] = factor * totals[i].high();
    }
  }
}
