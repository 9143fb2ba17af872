package dev.bellman.internal.chain;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * A matrix without negative entries, laid out for many products in plain doubles, in the SELL-C-σ
 * format of Kreutzer and others. Within each window the rows are sorted by length, and every four
 * of them make a slice, interleaved and padded with zeros. A loop over one short row would mostly
 * wait for its own sum and for its mispredicted end.
 */
final class SlicedRows {
  private static final int WINDOW = 128;
  private static final int SLICE = 4;

  /** A longer row is added up in runs of this length, so that its error doesn't grow with it. */
  private static final int RUN = 32;

  private final int rows;

  /** The row in each lane of each slice. A lane past the last row holds {@link #rows}. */
  private final int[] rowAt;

  private final int[] start;
  private final int[] column;
  private final double[] entry;

  /** The relative error of each entry of a product, with that of rounding the matrix. */
  final double error;

  /** From compressed columns: column c has the entries from {@code first[c]} up to the next's. */
  SlicedRows(int rows, int[] first, int[] row, double[] value) {
    this.rows = rows;
    int[] length = new int[rows];
    for (int k = 0; k < first[first.length - 1]; k++) {
      length[row[k]]++;
    }
    error = error(Arrays.stream(length).max().orElse(0));
    int slices = (rows + SLICE - 1) / SLICE;
    rowAt = new int[slices * SLICE];
    for (int from = 0; from < rows; from += WINDOW) {
      sortWindow(length, from, Math.min(rows, from + WINDOW));
    }
    start = new int[slices + 1];
    int[] next = new int[rows];
    for (int lane = 0; lane < rows; lane++) {
      int end = Math.addExact(start[lane / SLICE], SLICE * length[rowAt[lane]]);
      start[lane / SLICE + 1] = Math.max(start[lane / SLICE + 1], end);
      next[rowAt[lane]] = start[lane / SLICE] + lane % SLICE;
    }
    Arrays.fill(rowAt, rows, rowAt.length, rows);
    column = new int[start[slices]];
    entry = new double[column.length];
    for (int c = 0; c < first.length - 1; c++) {
      addColumn(c, first[c], first[c + 1], row, value, next);
    }
  }

  private void addColumn(int c, int from, int to, int[] row, double[] value, int[] next) {
    for (int k = from; k < to; k++) {
      int at = next[row[k]];
      next[row[k]] += SLICE;
      column[at] = c;
      entry[at] = value[k];
    }
  }

  static double error(int longestRow) {
    return (Math.min(longestRow, RUN) + 3) * Rounding.UNIT;
  }

  /** A vector for a product, with one more entry for the lanes that hold no row. It stays 0. */
  double[] newVector() {
    return new double[rows + 1];
  }

  /** Writes the product with x to a {@link #newVector}, for at least so many of the first rows. */
  void multiply(double[] x, double[] y, int count, Team team) {
    int slices = Math.min(start.length - 1, (count + WINDOW - 1) / WINDOW * (WINDOW / SLICE));
    Blocks blocks = new Blocks(slices, (long) start[slices] + count);
    team.run(blocks.count, block -> multiply(x, y, blocks.start(block), blocks.start(block + 1)));
  }

  /** By counting. Rows longer than a run count as alike. */
  private void sortWindow(int[] lengths, int from, int to) {
    int[] place = new int[RUN + 3];
    for (int row = from; row < to; row++) {
      place[Math.min(lengths[row], RUN + 1) + 1]++;
    }
    for (int length = 1; length < place.length; length++) {
      place[length] += place[length - 1];
    }
    for (int row = from; row < to; row++) {
      rowAt[from + place[Math.min(lengths[row], RUN + 1)]++] = row;
    }
  }

  private void multiply(double[] x, double[] y, int from, int to) {
    for (int slice = from; slice < to; slice++) {
      if (start[slice + 1] - start[slice] <= SLICE * RUN) {
        sum(x, y, slice * SLICE, start[slice], start[slice + 1]);
      } else {
        sumInRuns(x, y, slice);
      }
    }
  }

  private void sum(double[] x, double[] y, int lane, int first, int end) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    for (int k = first; k != end; k += SLICE) {
      a += entry[k] * x[column[k]];
      b += entry[k + 1] * x[column[k + 1]];
      c += entry[k + 2] * x[column[k + 2]];
      d += entry[k + 3] * x[column[k + 3]];
    }
    y[rowAt[lane]] = flushed(a);
    y[rowAt[lane + 1]] = flushed(b);
    y[rowAt[lane + 2]] = flushed(c);
    y[rowAt[lane + 3]] = flushed(d);
  }

  private void sumInRuns(double[] x, double[] y, int slice) {
    int lane = slice * SLICE;
    DoubleDouble[] totals = new DoubleDouble[SLICE];
    Arrays.setAll(totals, i -> new DoubleDouble());
    for (int k = start[slice]; k < start[slice + 1]; k += SLICE * RUN) {
      sum(x, y, lane, k, Math.min(start[slice + 1], k + SLICE * RUN));
      for (int i = 0; i < SLICE; i++) {
        totals[i].add(y[rowAt[lane + i]], 0);
      }
    }
    for (int i = 0; i < SLICE; i++) {
      y[rowAt[lane + i]] = totals[i].high();
    }
  }

  private static double flushed(double sum) {
    return sum < NonNegativeMatrix.NEGLIGIBLE ? 0 : sum;
  }
}
