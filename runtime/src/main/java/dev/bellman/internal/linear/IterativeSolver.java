package dev.bellman.internal.linear;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import java.util.Arrays;
import java.util.Optional;

/**
 * Solves a block by ever stronger means, moving on for good when one is too slow: accelerated
 * sweeps, then elimination if it is cheap, accelerated multilevel cycles, and elimination at last.
 * Plain sweeps, which always converge, are the last resort.
 */
final class IterativeSolver implements BlockSolver {
  private static final int MAX_STEPS = 400;
  private static final int LAST_RESORT_SWEEPS = 100;

  /** How many numbers each of the two histories of the acceleration should stay within. */
  private static final int HISTORY = 8_000_000;

  private final Block block;
  private final Block matrix;
  private final boolean transposed;
  private final Runnable checkpoint;
  private BlockSolver cycle;
  private boolean deep;
  private boolean eliminationTried;
  private Optional<BlockSolver> exact = Optional.empty();

  IterativeSolver(Block block, boolean transposed, Runnable checkpoint) {
    this.block = block;
    this.matrix = block.transposedIf(transposed);
    this.transposed = transposed;
    this.checkpoint = checkpoint;
    cycle = MultilevelCycle.shallow(block, matrix);
  }

  @Override
  public void solve(double[] rhs, double[] x, double tolerance) {
    if (!exact.isPresent() && iterate(rhs, x, tolerance)) {
      return;
    }
    if (!exact.isPresent() && !eliminationTried) {
      exact = Elimination.within(Tuning.MAX_ELIMINATION_WORK, block, transposed, checkpoint);
      eliminationTried = true;
    }
    if (exact.isPresent()) {
      exact.get().solve(rhs, x, tolerance);
      return;
    }
    for (int sweep = 0; sweep < LAST_RESORT_SWEEPS; sweep++) {
      checkpoint.run();
      matrix.sweepUp(rhs, x);
      matrix.sweepDown(rhs, x);
    }
  }

  @Override
  public Optional<BlockSolver> transposed() {
    return exact.flatMap(BlockSolver::transposed);
  }

  private boolean iterate(double[] rhs, double[] x, double tolerance) {
    Arrays.fill(x, 0);
    double largest = Rounding.maxAbs(rhs);
    if (largest <= tolerance) {
      return true;
    }
    // Scaled so that squares neither overflow nor vanish.
    double scale = Math.scalb(1.0, Math.getExponent(largest));
    double[] scaled = new double[matrix.size];
    Arrays.setAll(scaled, i -> rhs[i] / scale);
    boolean reached = !deep && steps(scaled, x, tolerance / scale, 2, 0.4);
    if (!reached) {
      if (!deep) {
        long cheap = (long) Tuning.WORK_OF_CYCLES * block.entries();
        exact = Elimination.within(cheap, block, transposed, checkpoint);
        if (exact.isPresent()) {
          return false;
        }
        cycle = MultilevelCycle.deep(block, matrix, transposed, checkpoint);
        deep = true;
      }
      reached = steps(scaled, x, tolerance / scale, 40, 0.3);
    }
    Arrays.setAll(x, i -> x[i] * scale);
    return reached;
  }

  /**
   * Steps until the goal is met, or so many steps pass without cutting the residual to the given
   * share. Then x is left at 0, unless it is better than that.
   */
  private boolean steps(double[] rhs, double[] x, double goal, int patience, double share) {
    Anderson anderson = new Anderson(Math.max(8, Math.min(16, HISTORY / matrix.size)));
    double[] residual = new double[matrix.size];
    double[] correction = new double[matrix.size];
    double record = Double.POSITIVE_INFINITY;
    double now = record;
    matrix.residual(rhs, x, residual);
    for (int step = 0, waited = 0; step < MAX_STEPS && waited < patience; step++) {
      checkpoint.run();
      cycle.solve(residual, correction, 0);
      anderson.step(x, correction);
      matrix.residual(rhs, x, residual);
      if (isSettled(x, residual, goal)) {
        return true;
      }
      now = Vectors.dot(residual, residual);
      waited++;
      if (now < share * share * record) {
        record = now;
        waited = 0;
      }
    }
    if (!(now < Vectors.dot(rhs, rhs))) {
      Arrays.fill(x, 0);
    }
    return false;
  }

  /** Whether each residual is within the goal, or as small as the rounding of x allows. */
  private boolean isSettled(double[] x, double[] residual, double goal) {
    double noise = 16 * Rounding.UNIT * Rounding.maxAbs(x);
    for (int i = 0; i < matrix.size; i++) {
      double size = Math.abs(residual[i]);
      double terms = matrix.start[i + 1] - matrix.start[i];
      if (!(size <= goal || size < noise * Math.sqrt(terms + 4) * matrix.diagonal[i])) {
        return false;
      }
    }
    return true;
  }
}
