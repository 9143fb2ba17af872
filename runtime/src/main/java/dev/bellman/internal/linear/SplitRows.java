package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import java.util.Arrays;

/**
 * A range of the rows of I − γP, each divided by its diagonal and split as I − L − U − C: entries
 * before the diagonal, after it, and outside the range. Ranges can be swept side by side.
 */
final class SplitRows {
  /** Ranges begin at the multiples of this. */
  private final int stride;

  final int from;
  final int size;
  final Triangle lower;
  final Triangle upper;
  final double[] diagonal;
  private int[] outerRow = new int[16];
  private int[] outerRange = new int[16];
  private int[] outerColumn = new int[16];
  private double[] outerWeight = new double[16];
  private int outerCount;

  SplitRows(int range, int stride, int states) {
    this.stride = stride;
    this.from = range * stride;
    this.size = Math.min(stride, states - from);
    lower = new Triangle(size, -1);
    upper = new Triangle(size, 1);
    diagonal = new double[size];
  }

  void fill(Chain chain, double discount) {
    outerCount = 0;
    int[] target = chain.target;
    double[] probability = chain.probability;
    for (int row = 0; row < size; row++) {
      int first = chain.start[from + row];
      int end = chain.start[from + row + 1];
      lower.startRow(row, end - first);
      upper.startRow(row, end - first);
      double own = 1;
      int firstOuter = outerCount;
      for (int k = first; k < end; k++) {
        int column = target[k] - from;
        double weight = discount * probability[k];
        if (column < 0 || column >= size) {
          addOuter(row, target[k], weight);
        } else if (column < row) {
          lower.add(row, column, weight);
        } else if (column > row) {
          upper.add(row, column, weight);
        } else {
          own -= weight;
        }
      }
      diagonal[row] = own;
      lower.endRow(row, 1 / own);
      upper.endRow(row, 1 / own);
      for (int k = firstOuter; k < outerCount; k++) {
        outerWeight[k] /= own;
      }
    }
  }

  /** Adds C times a vector that is held by range. */
  void addOuter(double[][] all, double[] out) {
    for (int k = 0; k < outerCount; k++) {
      out[outerRow[k]] += outerWeight[k] * all[outerRange[k]][outerColumn[k]];
    }
  }

  private void addOuter(int row, int column, double weight) {
    if (outerCount == outerRow.length) {
      outerRow = Arrays.copyOf(outerRow, Math.addExact(outerCount, outerCount));
      outerRange = Arrays.copyOf(outerRange, outerRow.length);
      outerColumn = Arrays.copyOf(outerColumn, outerRow.length);
      outerWeight = Arrays.copyOf(outerWeight, outerRow.length);
    }
    outerRow[outerCount] = row;
    outerRange[outerCount] = column / stride;
    outerColumn[outerCount] = column % stride;
    outerWeight[outerCount++] = weight;
  }
}
