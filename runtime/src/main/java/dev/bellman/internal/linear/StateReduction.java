package dev.bellman.internal.linear;

import dev.bellman.internal.graph.RowMerger;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Eliminates, exactly and without subtraction, a set of states that have no edge between them.
 * Repeated, it takes rings, trees and ladders apart in linear time, in whatever order they come.
 */
final class StateReduction {
  /** The most entries that eliminating a state may add, when the matrix is to stay as sparse. */
  private static final long LITTLE_FILL = 3;

  private final Block block;

  /** Each state's place in the reduced block; −1 if it is eliminated. */
  private final int[] place;

  private final int kept;

  /** Picks states that each add few entries. */
  StateReduction(Block block) {
    this.block = block;
    place = new int[block.size];
    long[] fill = fill(block);
    boolean[] needed = new boolean[block.size];
    int count = 0;
    for (int i = 0; i < block.size; i++) {
      boolean free = !needed[i] && fill[i] <= LITTLE_FILL;
      for (int k = block.start[i]; free && k < block.middle[i]; k++) {
        free = place[block.column[k]] >= 0;
      }
      for (int k = block.middle[i]; free && k < block.start[i + 1]; k++) {
        needed[block.column[k]] = true;
      }
      place[i] = free ? -1 : count++;
    }
    kept = count;
  }

  /** Markowitz's count for each state, less the entries that go with it. */
  private static long[] fill(Block block) {
    long[] fill = new long[block.size];
    for (int column : block.column) {
      fill[column]++;
    }
    for (int i = 0; i < block.size; i++) {
      int out = block.start[i + 1] - block.start[i];
      fill[i] = fill[i] * out - fill[i] - out;
    }
    return fill;
  }

  int eliminated() {
    return block.size - kept;
  }

  /** The Schur complement on the states that stay. */
  Block reduced() {
    RowMerger rows = new RowMerger(kept, block.entries());
    double[] leak = new double[kept];
    for (int i = 0; i < block.size; i++) {
      if (place[i] < 0) {
        continue;
      }
      leak[place[i]] = block.leak[i];
      for (int k = block.start[i]; k < block.start[i + 1]; k++) {
        int via = block.column[k];
        if (place[via] >= 0) {
          rows.add(place[via], block.weight[k]);
          continue;
        }
        double share = block.weight[k] / block.diagonal[via];
        leak[place[i]] += share * block.leak[via];
        for (int m = block.start[via]; m < block.start[via + 1]; m++) {
          if (block.column[m] != i) {
            rows.add(place[block.column[m]], share * block.weight[m]);
          }
        }
      }
      rows.endRow();
    }
    return Block.of(rows, leak);
  }

  /**
   * What turns a solver of the reduced block into one of the whole. It keeps only the entries that
   * lead to or from an eliminated state.
   */
  UnaryOperator<BlockSolver> extension(boolean transposed) {
    RowMerger rows = new RowMerger(block.size, 2 * eliminated());
    for (int i = 0; i < block.size; i++) {
      for (int k = block.start[i]; k < block.start[i + 1]; k++) {
        if (place[i] < 0 || place[block.column[k]] < 0) {
          rows.add(block.column[k], block.weight[k]);
        }
      }
      rows.endRow();
    }
    Block border = Block.of(rows, block.leak).transposedIf(transposed);
    int[] places = place;
    int size = kept;
    return inner -> new Extension(inner, border, places, size);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Extension(BlockSolver inner, Block matrix, int[] place, int kept)
      implements BlockSolver {
    @Override
    public Optional<BlockSolver> transposed() {
      return inner
          .transposed()
          .map(other -> new Extension(other, matrix.transposedIf(true), place, kept));
    }

    @Override
    public void solve(double[] rhs, double[] x, double tolerance) {
      double[] innerRhs = new double[kept];
      double[] innerX = new double[kept];
      for (int i = 0; i < matrix.size; i++) {
        x[i] = place[i] < 0 ? rhs[i] / matrix.diagonal[i] : 0;
      }
      for (int i = 0; i < matrix.size; i++) {
        if (place[i] >= 0) {
          innerRhs[place[i]] = rhs[i] + matrix.sum(matrix.start[i], matrix.start[i + 1], x);
        }
      }
      inner.solve(innerRhs, innerX, tolerance);
      for (int i = 0; i < matrix.size; i++) {
        if (place[i] >= 0) {
          x[i] = innerX[place[i]];
        }
      }
      for (int i = 0; i < matrix.size; i++) {
        if (place[i] < 0) {
          x[i] += matrix.sum(matrix.start[i], matrix.start[i + 1], x) / matrix.diagonal[i];
        }
      }
    }
  }
}
