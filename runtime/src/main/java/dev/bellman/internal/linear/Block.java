package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.RowMerger;
import java.util.function.IntToDoubleFunction;

/**
 * A matrix D − W with W ≥ 0. Each row's surplus, its leak, is kept apart, so that no diagonal is
 * ever found by subtraction. A row's entries may repeat, and one on the diagonal has no weight.
 */
final class Block {
  final int size;
  final int[] start;
  final int[] column;
  final double[] weight;
  final double[] diagonal;

  /** The row sums; in a transposed block, the column sums. */
  final double[] leak;

  private Block(int[] start, int[] column, double[] weight, double[] leak, double[] diagonal) {
    this.size = leak.length;
    this.start = start;
    this.column = column;
    this.weight = weight;
    this.leak = leak;
    this.diagonal = diagonal;
  }

  /** I − γP, where a terminal state has the row of I. */
  static Block of(Chain chain, double discount) {
    double[] weight = new double[chain.target.length];
    double[] leak = new double[chain.states];
    double[] diagonal = new double[chain.states];
    for (int s = 0; s < chain.states; s++) {
      leak[s] = chain.isTerminal(s) ? 1 : 1 - discount;
      double sum = leak[s];
      for (int k = chain.start[s], end = chain.start[s + 1]; k != end; k++) {
        weight[k] = chain.target[k] == s ? 0 : discount * chain.probability[k];
        sum += weight[k];
      }
      diagonal[s] = sum;
    }
    return new Block(chain.start, chain.target, weight, leak, diagonal);
  }

  /** The block with the given rows, which have no diagonal entries. */
  static Block of(RowMerger rows, double[] leak) {
    double[] weight = rows.weights();
    double[] diagonal = leak.clone();
    for (int i = 0; i < leak.length; i++) {
      for (int k = rows.start[i]; k < rows.start[i + 1]; k++) {
        diagonal[i] += weight[k];
      }
    }
    return new Block(rows.start, rows.columns(), weight, leak, diagonal);
  }

  int entries() {
    return column.length;
  }

  boolean hasEntries(int row) {
    return start[row] != start[row + 1];
  }

  /** Whether the levels of a search have at most a few times √n rows, so that few cut it in two. */
  boolean isPlane() {
    return Math.pow(widestLevel(), 2) <= (double) Tuning.MAX_SQUARED_WIDTH * size;
  }

  private int widestLevel() {
    int[] queue = new int[size];
    boolean[] found = new boolean[size];
    // From the row of the middle entry, since the middle row may be an end.
    while (queue[0] < size - 1 && start[queue[0] + 1] <= entries() / 2) {
      queue[0]++;
    }
    found[queue[0]] = true;
    int widest = 0;
    for (int done = 0, count = 1; done < count; ) {
      widest = Math.max(widest, count - done);
      for (int end = count; done < end; done++) {
        for (int k = start[queue[done]]; k != start[queue[done] + 1]; k++) {
          if (!found[column[k]]) {
            found[column[k]] = true;
            queue[count++] = column[k];
          }
        }
      }
    }
    return widest;
  }

  /** The chance that a step leads to a later row, from a sample. */
  double backflow() {
    return FlowOrder.backflow(new Chain(start, column, weight), row -> row);
  }

  /** Whether steps lead about as often to later rows as to earlier ones. */
  boolean diffuses() {
    return Math.abs(backflow() - 0.5) < Tuning.MAX_DRIFT;
  }

  Block transposed() {
    Chain columns = new Chain(start, column, weight).transposed();
    return new Block(columns.start, columns.target, columns.probability, leak, diagonal);
  }

  /**
   * The block of some groups of rows. What leads to a row in no group leaks.
   *
   * @param share how much each row counts in its group
   */
  Block lumped(Groups groups, IntToDoubleFunction share) {
    RowMerger rows = new RowMerger(groups.count, (int) Math.min(entries(), 6L * groups.count));
    double[] leaks = new double[groups.count];
    for (int g = 0; g < groups.count; g++) {
      for (int m = groups.start[g]; m < groups.start[g + 1]; m++) {
        int i = groups.member[m];
        double factor = share.applyAsDouble(i);
        leaks[g] += factor * leak[i];
        for (int k = start[i], end = start[i + 1]; k != end; k++) {
          int to = groups.groupOf[column[k]];
          if (to < 0) {
            leaks[g] += factor * weight[k];
          } else if (to != g) {
            rows.add(to, factor * weight[k]);
          }
        }
      }
      rows.endRow();
    }
    return of(rows, leaks);
  }

  /** A row of W times a vector. */
  double sum(int row, double[] x) {
    int k = start[row];
    int end = start[row + 1];
    // In a sweep each row waits for the one before, and two sums halve the wait.
    double odd = ((end - k) & 1) == 0 ? 0 : weight[k] * x[column[k++]];
    double even = 0;
    for (; k < end; k += 2) {
      even += weight[k] * x[column[k]];
      odd += weight[k + 1] * x[column[k + 1]];
    }
    return even + odd;
  }

  /** Adds a multiple of a row of W to a vector. */
  void spread(int row, double factor, double[] x) {
    for (int k = start[row], end = factor == 0 ? k : start[row + 1]; k != end; k++) {
      x[column[k]] += weight[k] * factor;
    }
  }

  /** Writes the matrix times {@code x}. */
  void multiply(double[] x, double[] product) {
    for (int i = 0; i < size; i++) {
      product[i] = diagonal[i] * x[i] - sum(i, x);
    }
  }

  /** A Gauss-Seidel sweep from the first row up to the last, or else down. */
  void sweep(double[] rhs, double[] x, boolean up) {
    for (int n = 0; n < size; n++) {
      int i = up ? n : size - 1 - n;
      x[i] = (rhs[i] + sum(i, x)) * (1 / diagonal[i]);
    }
  }
}
