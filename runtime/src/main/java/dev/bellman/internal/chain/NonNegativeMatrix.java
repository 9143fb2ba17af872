package dev.bellman.internal.chain;

import dev.bellman.internal.kernels.SlicedRows;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.WideVector;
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

  final int rows;
  private final int columns;
  private final int[] start;
  private final int[] column;
  private final double[] high;

  /** What rounding dropped from each entry. */
  private final double[] low;

  private final int longestRow;

  private NonNegativeMatrix(int columns, int[] start, int[] column, double[] high, double[] low) {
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

  /** For products in plain doubles. */
  SlicedRows sliced() {
    int[] length = new int[rows];
    Arrays.setAll(length, row -> start[row + 1] - start[row]);
    SlicedRows sliced = new SlicedRows(length, columns);
    for (int row = 0; row < rows; row++) {
      for (int k = start[row]; k < start[row + 1]; k++) {
        sliced.add(row, column[k], high[k]);
      }
    }
    return sliced;
  }

  static void dropNegligible(double[] chances) {
    for (int i = 0; i < chances.length; i++) {
      if (chances[i] < NEGLIGIBLE) {
        chances[i] = 0;
      }
    }
  }

  double plainError() {
    return SlicedRows.error(longestRow);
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
    double[] lower = new double[source.length];
    for (int row = rows - 1; row >= 0; row--) {
      for (int k = start[row]; k < start[row + 1]; k++) {
        int at = --first[column[k]];
        source[at] = row;
        upper[at] = high[k];
        lower[at] = low[k];
      }
    }
    return new NonNegativeMatrix(rows, first, source, upper, lower);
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
