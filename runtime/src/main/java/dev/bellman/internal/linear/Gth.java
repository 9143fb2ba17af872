package dev.bellman.internal.linear;

import java.util.Optional;

/**
 * The subtraction-free elimination of Grassmann, Taksar and Heyman, within a block's envelope. Each
 * pivot is a sum of positive terms, so the factors are accurate however slowly the chain ends.
 */
final class Gth implements BlockSolver {
  static final int WORK_BETWEEN_CHECKS = 1 << 21;

  private final boolean transposed;
  private final int[] first;
  private final int[] last;

  /** Entry (i, j) of the factors is at {@code origin[i] + j}; pivots are on the diagonal. */
  private final int[] origin;

  private final double[] factors;

  /** Whether a block can be factored with so many multiplications and stored numbers. */
  static boolean fits(Block block, long work, long storage) {
    long[] widthBefore = new long[block.size + 1];
    int last = 0;
    for (int i = 0; i < block.size && work >= 0 && storage >= 0; i++) {
      int first = firstColumn(block, i);
      last = Math.max(last, lastColumn(block, i));
      widthBefore[i + 1] = widthBefore[i] + (last - i + 1);
      work -= widthBefore[i] - widthBefore[first];
      storage -= last - first + 1;
    }
    return work >= 0 && storage >= 0;
  }

  /** Whether factoring costs about as little as a few sweeps. */
  static boolean isCheap(Block block) {
    return fits(block, 48L * block.entries() + 400_000, 8L * block.entries() + 40_000);
  }

  Gth(Block block, boolean transposed, Runnable checkpoint) {
    this.transposed = transposed;
    first = new int[block.size];
    last = new int[block.size];
    origin = new int[block.size];
    int stored = 0;
    for (int i = 0; i < block.size; i++) {
      first[i] = firstColumn(block, i);
      last[i] = Math.max(i == 0 ? 0 : last[i - 1], lastColumn(block, i));
      origin[i] = stored - first[i];
      stored += last[i] - first[i] + 1;
    }
    factors = new double[stored];
    double[] leak = block.leak.clone();
    long work = 0;
    for (int i = 0; i < block.size; i++) {
      for (int k = block.start[i]; k < block.start[i + 1]; k++) {
        factors[origin[i] + block.column[k]] = block.weight[k];
      }
      eliminateRow(i, leak);
      work += (i - first[i] + 1L) * (last[i] - i + 1);
      if (work > WORK_BETWEEN_CHECKS) {
        work = 0;
        checkpoint.run();
      }
    }
  }

  private void eliminateRow(int i, double[] leak) {
    int row = origin[i];
    for (int k = first[i]; k < i; k++) {
      if (factors[row + k] != 0) {
        int above = origin[k];
        double share = factors[row + k] / factors[above + k];
        factors[row + k] = share;
        leak[i] += share * leak[k];
        for (int j = k + 1, end = last[k] + 1; j < end; j++) {
          factors[row + j] += share * factors[above + j];
        }
      }
    }
    double pivot = leak[i];
    for (int j = i + 1; j <= last[i]; j++) {
      pivot += factors[row + j];
    }
    factors[row + i] = pivot;
  }

  @Override
  public void solve(double[] rhs, double[] x, double tolerance) {
    solve(rhs, x, transposed);
  }

  @Override
  public Optional<BlockSolver> transposed() {
    return Optional.of((rhs, x, tolerance) -> solve(rhs, x, !transposed));
  }

  private void solve(double[] rhs, double[] x, boolean transposed) {
    int size = first.length;
    System.arraycopy(rhs, 0, x, 0, size);
    if (transposed) {
      for (int i = 0; i < size; i++) {
        x[i] /= factors[origin[i] + i];
        scatter(i, i + 1, last[i] + 1, x);
      }
      for (int i = size - 1; i >= 0; i--) {
        scatter(i, first[i], i, x);
      }
      return;
    }
    for (int i = 0; i < size; i++) {
      x[i] += gather(i, first[i], i, x);
    }
    for (int i = size - 1; i >= 0; i--) {
      x[i] = (x[i] + gather(i, i + 1, last[i] + 1, x)) / factors[origin[i] + i];
    }
  }

  private double gather(int i, int from, int to, double[] x) {
    double sum = 0;
    for (int j = from, row = origin[i]; j < to; j++) {
      sum += factors[row + j] * x[j];
    }
    return sum;
  }

  private void scatter(int i, int from, int to, double[] x) {
    for (int j = from, row = origin[i]; j < to; j++) {
      x[j] += factors[row + j] * x[i];
    }
  }

  private static int firstColumn(Block block, int i) {
    int column = i;
    for (int k = block.start[i]; k < block.middle[i]; k++) {
      column = Math.min(column, block.column[k]);
    }
    return column;
  }

  private static int lastColumn(Block block, int i) {
    int column = i;
    for (int k = block.middle[i]; k < block.start[i + 1]; k++) {
      column = Math.max(column, block.column[k]);
    }
    return column;
  }
}
