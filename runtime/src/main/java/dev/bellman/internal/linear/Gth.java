package dev.bellman.internal.linear;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The subtraction-free elimination of Grassmann, Taksar and Heyman, within a block's envelope. Each
 * pivot is a sum of positive terms, so the factors are accurate however slowly the chain ends.
 *
 * <p>An <em>end</em>, a row without entries, needs no elimination. So what leads to one counts as a
 * leak, and the envelope stays narrow even if every state can end at once.
 */
final class Gth implements BlockSolver {
  static final int WORK_BETWEEN_CHECKS = 1 << 21;

  private final Block block;

  // Each row's columns, fill included. The last never falls from one row to the next.
  private final int[] first;
  private final int[] last;

  /** Entry (i, j) of the factors is at {@code origin[i] + j}. The diagonal has 1 over the pivot. */
  private final int[] origin;

  private double[] factors = {};

  /** The rows that lead to an end. */
  private final BitSet ending = new BitSet();

  private Gth(Block block) {
    this.block = block;
    first = new int[block.size];
    last = new int[block.size];
    origin = new int[block.size];
  }

  /** The factors, or null if they would take more multiplications or stored numbers. */
  static @Nullable Gth within(Block block, long work, long storage, Runnable checkpoint) {
    Gth gth = new Gth(block);
    return gth.reserve(work, Math.min(storage, Integer.MAX_VALUE / 2))
        ? gth.factor(checkpoint)
        : null;
  }

  /** The factors, if they cost about as little as some sweeps and so many multiplications. */
  static @Nullable Gth ifCheap(Block block, long allowance, Runnable checkpoint) {
    long entries = block.entries();
    return within(
        block,
        Tuning.CHEAP_WORK_PER_ENTRY * entries + allowance,
        Tuning.CHEAP_STORAGE_PER_ENTRY * entries + Tuning.CHEAP_STORAGE + block.size,
        checkpoint);
  }

  private boolean reserve(long work, long storage) {
    int stored = 0;
    // The entries right of the diagonal, in all rows before each.
    int[] widthBefore = new int[block.size + 1];
    for (int i = 0, right = 0; i < block.size; i++) {
      int left = i;
      right = Math.max(right, i);
      for (int k = block.start[i], end = block.start[i + 1]; k != end; k++) {
        int j = block.hasEntries(block.column[k]) ? block.column[k] : i;
        left = Math.min(left, j);
        right = Math.max(right, j);
      }
      first[i] = left;
      last[i] = right;
      origin[i] = stored - left;
      stored += right - left + 1;
      widthBefore[i + 1] = widthBefore[i] + (right - i + 1);
      work -= widthBefore[i] - widthBefore[left];
      if (work < 0 || stored > storage) {
        return false;
      }
    }
    factors = new double[stored];
    return true;
  }

  private Gth factor(Runnable checkpoint) {
    double[] leak = block.leak.clone();
    long work = 0;
    for (int i = 0; i < block.size; i++) {
      for (int k = block.start[i], end = block.start[i + 1]; k != end; k++) {
        if (block.hasEntries(block.column[k])) {
          factors[origin[i] + block.column[k]] += block.weight[k];
        } else {
          leak[i] += block.weight[k];
          ending.set(i);
        }
      }
      eliminateRow(i, leak);
      work += (i - first[i] + 1L) * (last[i] - i + 1);
      if (work > WORK_BETWEEN_CHECKS) {
        work = 0;
        checkpoint.run();
      }
    }
    return this;
  }

  /** Takes the rows above out of a row, two at a time, which saves loads and stores. */
  private void eliminateRow(int i, double[] leak) {
    double[] f = factors;
    int row = origin[i];
    double pivot = leak[i];
    for (int k = first[i]; k < i; k++) {
      if (f[row + k] == 0) {
        continue;
      }
      int above = origin[k];
      int end = last[k] + 1;
      double share = f[row + k] * f[above + k];
      f[row + k] = share;
      pivot += share * leak[k];
      int j = k + 1;
      if (j < i && j < end) {
        double ofFirst = share;
        int firstAbove = above;
        above = origin[++k];
        share = (f[row + k] + ofFirst * f[firstAbove + k]) * f[above + k];
        f[row + k] = share;
        pivot += share * leak[k];
        for (j++; j != end; j++) {
          f[row + j] += ofFirst * f[firstAbove + j] + share * f[above + j];
        }
        end = last[k] + 1;
      }
      for (; j != end; j++) {
        f[row + j] += share * f[above + j];
      }
    }
    leak[i] = pivot;
    for (int j = i + 1, end = last[i] + 1; j != end; j++) {
      pivot += f[row + j];
    }
    f[row + i] = 1 / pivot;
  }

  @Override
  public void solve(double[] x, boolean transposed, double tolerance) {
    if (transposed) {
      for (int i = 0; i < block.size; i++) {
        x[i] *= factors[origin[i] + i];
        scatter(i, i + 1, last[i] + 1, x);
      }
      for (int i = block.size - 1; i >= 0; i--) {
        scatter(i, first[i], i, x);
      }
      crossToEnds(x, true);
      return;
    }
    crossToEnds(x, false);
    for (int i = 0; i < block.size; i++) {
      x[i] += gather(i, first[i], i, x);
    }
    for (int i = block.size - 1; i >= 0; i--) {
      x[i] = (x[i] + gather(i, i + 1, last[i] + 1, x)) * factors[origin[i] + i];
    }
  }

  /** Brings the ends' values to the rows that lead there or, transposed, their arrivals to them. */
  private void crossToEnds(double[] x, boolean transposed) {
    for (int i = ending.nextSetBit(0); i >= 0; i = ending.nextSetBit(i + 1)) {
      for (int k = block.start[i], end = block.start[i + 1]; k != end; k++) {
        int j = block.column[k];
        if (!block.hasEntries(j)) {
          x[transposed ? j : i] += block.weight[k] / block.leak[j] * x[transposed ? i : j];
        }
      }
    }
  }

  private double gather(int i, int from, int to, double[] x) {
    double sum = 0;
    for (int j = from, row = origin[i]; j != to; j++) {
      sum += factors[row + j] * x[j];
    }
    return sum;
  }

  private void scatter(int i, int from, int to, double[] x) {
    double own = x[i];
    for (int j = own == 0 ? to : from, row = origin[i]; j != to; j++) {
      x[j] += factors[row + j] * own;
    }
  }
}
