package dev.bellman.internal.chain;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * A sparse matrix without negative entries, in compressed rows. Its product with a vector of the
 * same kind subtracts nothing, so each entry of the product has a small relative error.
 */
final class NonNegativeMatrix {
  /** Stands for a chance of 1, so that the least normal chances keep all their digits. */
  static final double ONE = 0x1p400;

  /** A chance of 2^-1200. Anything less becomes 0, since subnormal products are slow. */
  static final double NEGLIGIBLE = 0x1p-800;

  /** A longer row is added up in runs of this length, so that its error doesn't grow with it. */
  private static final int RUN = 32;

  final int rows;
  private final int columns;
  private final int[] start;
  private final int[] column;
  private final double[] high;

  /** What rounding dropped from each entry; empty if only plain products are wanted. */
  private final double[] low;

  private final int longestRow;

  /** Takes over the rows, in which a column may repeat. */
  NonNegativeMatrix(int columns, int[] start, int[] column, double[] high, double[] low) {
    this.rows = start.length - 1;
    this.columns = columns;
    this.start = start;
    this.column = column;
    this.high = high;
    this.low = low;
    int longest = 0;
    for (int row = 0; row < rows; row++) {
      longest = Math.max(longest, start[row + 1] - start[row]);
    }
    longestRow = longest;
  }

  /** The multiplications of one product, with one more for each row. */
  long work() {
    return (long) start[rows] + rows;
  }

  /** The relative error of each entry of a plain product, with that of dropping {@link #low}. */
  double plainError() {
    return (Math.min(longestRow, RUN) + 3) * Rounding.UNIT;
  }

  /** The relative error of each entry of a product in double-double. */
  double wideError() {
    return 4.0 * (longestRow + 1) * DoubleDouble.UNIT;
  }

  NonNegativeMatrix transposed() {
    int[] first = new int[columns + 1];
    for (int k = 0; k < start[rows]; k++) {
      first[column[k]]++;
    }
    for (int c = 0; c < columns; c++) {
      first[c + 1] += first[c];
    }
    int[] source = new int[start[rows]];
    double[] upper = new double[source.length];
    double[] lower = new double[low.length == 0 ? 0 : source.length];
    for (int row = rows - 1; row >= 0; row--) {
      for (int k = start[row]; k < start[row + 1]; k++) {
        int at = --first[column[k]];
        source[at] = row;
        upper[at] = high[k];
        if (lower.length > 0) {
          lower[at] = low[k];
        }
      }
    }
    return new NonNegativeMatrix(rows, first, source, upper, lower);
  }

  /** Writes the product with x to y, in plain doubles. */
  void multiply(double[] x, double[] y, Team team) {
    multiply(x, y, rows, team);
  }

  /** The same for so many of the first rows. */
  void multiply(double[] x, double[] y, int count, Team team) {
    Blocks blocks = new Blocks(count, (long) start[count] + count);
    team.run(blocks.count, block -> multiply(x, y, blocks.start(block), blocks.start(block + 1)));
  }

  WideVector times(WideVector x) {
    WideVector y = new WideVector(rows);
    DoubleDouble sum = new DoubleDouble();
    for (int row = 0; row < rows; row++) {
      sum.set(0, 0);
      for (int k = start[row]; k < start[row + 1]; k++) {
        sum.addProduct(high[k], low[k], x.high[column[k]], x.low[column[k]]);
      }
      y.set(row, sum.high(), sum.low());
    }
    return y;
  }

  private void multiply(double[] x, double[] y, int from, int to) {
    for (int row = from, first = start[from]; row < to; row++) {
      int end = start[row + 1];
      double sum = end - first > RUN ? longSum(x, first, end) : sum(x, first, end);
      y[row] = sum < NEGLIGIBLE ? 0 : sum;
      first = end;
    }
  }

  private double sum(double[] x, int first, int end) {
    double sum = 0;
    for (int k = first; k != end; k++) {
      sum += high[k] * x[column[k]];
    }
    return sum;
  }

  private double longSum(double[] x, int first, int end) {
    DoubleDouble total = new DoubleDouble();
    for (int k = first; k < end; k += RUN) {
      total.add(sum(x, k, Math.min(end, k + RUN)), 0);
    }
    return total.high();
  }

  /** Collects a matrix row by row. */
  static final class Builder {
    private final int columns;
    private final int[] start;
    private int[] column = new int[16];
    private double[] high = new double[16];
    private double[] low = new double[16];
    private int row;
    private int size;

    Builder(int rows, int columns) {
      this.columns = columns;
      start = new int[rows + 1];
    }

    void add(int to, DoubleDouble entry) {
      if (size == column.length) {
        column = Arrays.copyOf(column, Math.addExact(size, size / 2));
        high = Arrays.copyOf(high, column.length);
        low = Arrays.copyOf(low, column.length);
      }
      column[size] = to;
      high[size] = entry.high();
      low[size++] = entry.low();
    }

    void endRow() {
      start[++row] = size;
    }

    NonNegativeMatrix build() {
      return new NonNegativeMatrix(columns, start, column, high, low);
    }
  }
}
