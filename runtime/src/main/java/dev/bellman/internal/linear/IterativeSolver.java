package dev.bellman.internal.linear;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves a block that has no narrow envelope by ever stronger means, moving on for good when one is
 * too slow: {@link BiCgStab} on single sweeps, elimination if it is cheap, BiCGSTAB on multilevel
 * cycles, then on {@link DominantMoves}, and elimination at last. Plain sweeps, which always
 * converge, are the last resort.
 */
final class IterativeSolver implements BlockSolver {
  private enum Stage {
    SWEEPS,
    CYCLES,
    PATHS,
    LAST
  }

  private final Block block;
  private final Budget budget;
  private final Team alone = new Team(1);

  /** For values, and for visits. */
  private final @Nullable BiCgStab[] krylov = new BiCgStab[2];

  private Stage stage = Stage.SWEEPS;
  private @Nullable FrontalGth factors;
  private @Nullable Boolean diffusesOnPlane;

  IterativeSolver(Block block, Budget budget) {
    this.block = block;
    this.budget = budget;
  }

  /** Like {@link #solve}, but gives up with the present stage, and then leaves x unchanged. */
  boolean sweep(double[] x, boolean transposed, double tolerance) {
    return iterate(x, transposed, tolerance);
  }

  @Override
  public void solve(double[] x, boolean transposed, double tolerance) {
    while (factors == null) {
      if (iterate(x, transposed, tolerance)) {
        return;
      }
      if (stage == Stage.LAST) {
        sweepPlainly(x, transposed);
        return;
      }
      moveOn();
    }
    factors.solve(x, transposed, tolerance);
  }

  private void sweepPlainly(double[] x, boolean transposed) {
    Block matrix = transposed ? block.transposed() : block;
    double[] rhs = x.clone();
    Arrays.fill(x, 0);
    for (int sweep = 0; sweep < Tuning.LAST_RESORT_SWEEPS; sweep++) {
      budget.checkClock();
      budget.spend(block.entries());
      matrix.sweep(rhs, x, sweep % 2 == 0);
    }
  }

  /** Gives the present stage up. */
  IterativeSolver moveOn() {
    Arrays.fill(krylov, null);
    if (stage == Stage.SWEEPS) {
      stage = Stage.CYCLES;
      factors = FrontalGth.within(block, (long) Tuning.WORK_OF_CYCLES * block.entries(), budget);
    } else if (stage == Stage.CYCLES) {
      stage = Stage.PATHS;
    } else {
      stage = Stage.LAST;
      factors = FrontalGth.within(block, Tuning.MAX_ELIMINATION_WORK, budget);
    }
    return this;
  }

  private boolean iterate(double[] x, boolean transposed, double tolerance) {
    double size = BiCgStab.size(x, transposed);
    if (size <= tolerance) {
      Arrays.fill(x, 0);
      return true;
    }
    int side = transposed ? 1 : 0;
    BiCgStab solver = krylov[side];
    if (solver == null) {
      solver = krylov[side] = newKrylov(transposed);
    }
    // Near 1, squares neither overflow nor vanish.
    double scale = Math.scalb(1.0, Math.getExponent(size));
    double[] scaled = new double[x.length];
    Vectors.addScaled(scaled, 1 / scale, x);
    BiCgStab.Pace pace = stage == Stage.SWEEPS ? this::keepsSweeping : Tuning.PACE_OF_CYCLES;
    // For values, a sweep's residual can be half of the true one.
    double limit = tolerance / scale / (transposed ? 1 : 2);
    if (!solver.solve(scaled, limit, pace)
        && !(stage == Stage.LAST && solver.settleForLess(scaled))) {
      return false;
    }
    Arrays.fill(x, 0);
    Vectors.addScaled(x, scale, scaled);
    return true;
  }

  private boolean keepsSweeping(int iteration, double left) {
    if (Tuning.PACE_AGAINST_ELIMINATION.allows(iteration, left)) {
      return true;
    }
    if (diffusesOnPlane == null) {
      diffusesOnPlane = block.diffuses() && block.isPlane();
    }
    return !diffusesOnPlane && Tuning.PACE_OF_SINGLE_SWEEPS.allows(iteration, left);
  }

  private BiCgStab newKrylov(boolean transposed) {
    budget.record(
        stage == Stage.SWEEPS
            ? "SingleSweep"
            : stage == Stage.PATHS ? "DominantMoves" : "MultilevelCycle");
    Preconditioner system =
        switch (stage) {
          case SWEEPS -> new SingleSweep(block, transposed);
          case PATHS -> new DominantMoves(block, transposed, budget);
          default -> new MultilevelCycle(block, transposed, block.entries(), budget::checkClock);
        };
    return new BiCgStab(system, transposed, alone, budget);
  }
}
