package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.RowMerger;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves a block one strongly connected component after another. A state on its own takes a
 * division, a narrow component {@link Gth}, and any other an {@link IterativeSolver}.
 */
final class LinearSolver implements BlockSolver {
  private static final int COMPONENTS_BETWEEN_CHECKS = 1 << 10;

  private final Block block;
  private final Groups components;
  private final Budget budget;

  /** Null for a component of one state. */
  private final @Nullable BlockSolver[] solvers;

  /**
   * Sets each component's solver up.
   *
   * @param slowSize sweeps are known to be too slow for a component of so many states
   */
  LinearSolver(Block block, Groups components, int slowSize, Budget budget) {
    budget.record("LinearSolver");
    this.block = block;
    this.components = components;
    this.budget = budget;
    solvers = new BlockSolver[components.count];
    int[] place = new int[block.size];
    for (int c = 0; c < components.count; c++) {
      checkClockAt(c);
      if (components.size(c) > 1) {
        Block part = components.count == 1 ? block : part(c, place);
        solvers[c] = Gth.ifCheap(part, Tuning.WORK_OF_SMALL, budget::checkClock);
        if (solvers[c] == null) {
          IterativeSolver iterative = new IterativeSolver(part, budget);
          solvers[c] = part.size < slowSize ? iterative : iterative.moveOn();
        }
      }
    }
  }

  @Override
  public void solve(double[] x, boolean transposed, double tolerance) {
    // Values are gathered from the solution, which is 0 where not yet found. Visits are passed on.
    double[] rhs = x.clone();
    Arrays.fill(x, 0);
    for (int n = 0; n < components.count; n++) {
      checkClockAt(n);
      int c = transposed ? components.count - 1 - n : n;
      int from = components.start[c];
      int to = components.start[c + 1];
      for (int m = from; !transposed && m != to; m++) {
        rhs[components.member[m]] += block.sum(components.member[m], x);
      }
      BlockSolver solver = solvers[c];
      if (solver == null) {
        int s = components.member[from];
        x[s] = rhs[s] / block.diagonal[s];
      } else {
        double[] part = new double[to - from];
        for (int m = from; m < to; m++) {
          part[m - from] = rhs[components.member[m]];
        }
        solver.solve(part, transposed, transposed ? tolerance * part.length / x.length : tolerance);
        for (int m = from; m < to; m++) {
          x[components.member[m]] = part[m - from];
        }
      }
      for (int m = from; transposed && m != to; m++) {
        block.spread(components.member[m], x[components.member[m]], rhs);
      }
    }
  }

  private Block part(int c, int[] place) {
    int from = components.start[c];
    int size = components.size(c);
    int entries = 0;
    for (int i = 0; i < size; i++) {
      int s = components.member[from + i];
      place[s] = i;
      entries += block.start[s + 1] - block.start[s];
    }
    RowMerger rows = new RowMerger(size, entries);
    double[] leak = new double[size];
    for (int i = 0; i < size; i++) {
      int s = components.member[from + i];
      leak[i] = block.leak[s];
      for (int k = block.start[s]; k < block.start[s + 1]; k++) {
        int next = block.column[k];
        if (components.groupOf[next] != c) {
          leak[i] += block.weight[k];
        } else if (next != s) {
          rows.add(place[next], block.weight[k]);
        }
      }
      rows.endRow();
    }
    return Block.of(rows, leak);
  }

  private void checkClockAt(int component) {
    if (component % COMPONENTS_BETWEEN_CHECKS == 0) {
      budget.checkClock();
    }
  }
}
