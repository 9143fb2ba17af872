package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.RowMerger;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves (I − γP) x = b for a {@link Chain}, one strongly connected component after another. Set-up
 * is shared between solves, results are deterministic, and one thread may use it at a time. At γ =
 * 1 every state must be able to reach a terminal one.
 */
public final class LinearSolver {
  private static final int STATES_BETWEEN_CHECKPOINTS = 1 << 14;

  private final Chain chain;
  private final double discount;
  private final boolean transposed;
  private final Runnable checkpoint;
  private final Groups components;

  /** One for each component of several states, in order. */
  private final List<BlockSolver> solvers = new ArrayList<>();

  private int statesSinceCheckpoint;
  private long entriesPassed;

  LinearSolver(
      Chain chain, Groups components, double discount, boolean transposed, Runnable checkpoint) {
    this.chain = chain;
    this.discount = discount;
    this.transposed = transposed;
    this.checkpoint = checkpoint;
    this.components = components;
    int[] place = new int[chain.states];
    for (int c = 0; c < components.count; c++) {
      passed(c);
      if (components.size(c) > 1) {
        Block block = block(c, place);
        Runnable counted =
            () -> {
              entriesPassed += block.entries() + block.size;
              checkpoint.run();
            };
        solvers.add(Elimination.whileCheap(block, transposed, counted));
      }
    }
  }

  private LinearSolver(LinearSolver other) {
    chain = other.chain;
    discount = other.discount;
    transposed = !other.transposed;
    checkpoint = other.checkpoint;
    components = other.components;
  }

  /** The solver of the other direction, with the same factors; null unless all is factored. */
  @Nullable LinearSolver reversed() {
    LinearSolver reversed = new LinearSolver(this);
    solvers.forEach(solver -> solver.transposed().ifPresent(reversed.solvers::add));
    return reversed.solvers.size() == solvers.size() ? reversed : null;
  }

  /** A solver for values. It runs {@code checkpoint}, which may throw, between passes. */
  public static LinearSolver of(Chain chain, double discount, Runnable checkpoint) {
    return new LinearSolver(
        chain, Tarjan.components(chain.start, chain.target), discount, false, checkpoint);
  }

  /** A solver of the transposed system, for visits. */
  public static LinearSolver ofTransposed(Chain chain, double discount, Runnable checkpoint) {
    return new LinearSolver(
        chain, Tarjan.components(chain.start, chain.target), discount, true, checkpoint);
  }

  /**
   * The best x found, which is not certified. The row of a terminal state is that of I.
   *
   * @param relativeTolerance the largest |residual| to aim for, as a share of the largest |rhs|
   */
  public double[] solve(double[] rhs, double relativeTolerance) {
    double tolerance = relativeTolerance * Rounding.maxAbs(rhs);
    double[] x = new double[chain.states];
    double[] source = transposed ? rhs.clone() : rhs;
    int solved = 0;
    for (int n = 0; n < components.count; n++) {
      int c = transposed ? components.count - 1 - n : n;
      int from = components.start[c];
      if (components.size(c) == 1) {
        int s = components.member[from];
        x[s] = known(s, source, x) / pivot(s);
      } else {
        BlockSolver solver = solvers.get(transposed ? solvers.size() - 1 - solved : solved);
        solveComponent(c, solver, source, x, tolerance);
        solved++;
      }
      for (int m = from; transposed && m < components.start[c + 1]; m++) {
        int s = components.member[m];
        for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
          source[chain.target[k]] += discount * chain.probability[k] * x[s];
        }
      }
      passed(c);
    }
    return x;
  }

  /** The entries of a component for each step of its solver, since the last call. */
  long takeEntriesPassed() {
    long entries = entriesPassed;
    entriesPassed = 0;
    return entries;
  }

  private void solveComponent(
      int c, BlockSolver solver, double[] source, double[] x, double tolerance) {
    int from = components.start[c];
    double[] rhs = new double[components.size(c)];
    for (int i = 0; i < rhs.length; i++) {
      rhs[i] = known(components.member[from + i], source, x);
    }
    double[] solution = new double[rhs.length];
    solver.solve(rhs, solution, tolerance);
    for (int i = 0; i < rhs.length; i++) {
      x[components.member[from + i]] = solution[i];
    }
  }

  /** A state's right-hand side with the components solved so far; x is still 0 in its own. */
  private double known(int s, double[] source, double[] x) {
    return transposed ? source[s] : source[s] + discount * chain.mean(s, x);
  }

  private double pivot(int s) {
    double leaving = 0;
    boolean loops = false;
    for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
      if (chain.target[k] == s) {
        loops = true;
      } else {
        leaving += chain.probability[k];
      }
    }
    return loops ? (1 - discount) + discount * leaving : 1;
  }

  private Block block(int c, int[] place) {
    int from = components.start[c];
    int size = components.size(c);
    int entries = 0;
    for (int i = 0; i < size; i++) {
      int s = components.member[from + i];
      place[s] = i;
      entries += chain.start[s + 1] - chain.start[s];
    }
    RowMerger rows = new RowMerger(size, entries);
    double[] leak = new double[size];
    for (int i = 0; i < size; i++) {
      int s = components.member[from + i];
      leak[i] = 1 - discount;
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        int next = chain.target[k];
        if (components.groupOf[next] != c) {
          leak[i] += discount * chain.probability[k];
        } else if (next != s) {
          rows.add(place[next], discount * chain.probability[k]);
        }
      }
      rows.endRow();
    }
    return Block.of(rows, leak);
  }

  private void passed(int c) {
    statesSinceCheckpoint += components.size(c);
    if (statesSinceCheckpoint >= STATES_BETWEEN_CHECKPOINTS) {
      statesSinceCheckpoint = 0;
      checkpoint.run();
    }
  }
}
