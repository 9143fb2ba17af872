package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.StencilSweeps;
import org.jspecify.annotations.Nullable;

/**
 * {@link Relaxation} for a regular grid, in the states' own order and with no copy of the model.
 * Its few distinct rows stay in the cache, where a renumbered copy would be read from memory.
 */
final class StencilRelaxation implements ImprovementStep {
  private static final int SWEEPS_PER_ROUND = 16;
  private static final int SWEEPS_BETWEEN_CHECKS = 80;

  /** What it costs to pass over every segment, as a share of a sweep. */
  private static final double WORK_OF_LOOKING = 1.0 / 64;

  private final DiscountedProblem problem;
  private final OptimalityOperator operator;
  private final boolean cold;
  private double[] earlier;
  private double[] earliest;
  private @Nullable StencilSweeps sweeps;
  private int roundsSinceJump;
  private boolean atRest;

  StencilRelaxation(DiscountedProblem problem, OptimalityOperator operator, int lap) {
    problem.budget().record("StencilRelaxation");
    this.problem = problem;
    this.operator = operator;
    cold = lap == 0 && problem.unguided();
    earlier = new double[problem.tables().states];
    earliest = new double[earlier.length];
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
    if (atRest) {
      return false;
    }
    if (sweeps == null) {
      if (cold) {
        startLow(values, image, residual);
      }
      sweeps = operator.stencilSweeps(values, goal / 2);
    }
    double work = 0;
    while (work < SWEEPS_BETWEEN_CHECKS && !atRest) {
      work += round(sweeps, values);
    }
    problem.budget().spend(problem.sweeps((int) Math.ceil(work)));
    return true;
  }

  /**
   * Sets values to MacQueen's lower bound: a maximum passes a rise on at once, and a fall slowly.
   */
  private void startLow(double[] values, double[] image, SpanBound residual) {
    double drop = problem.discount() * residual.low() / (1 - problem.discount());
    for (int s = 0; s < values.length; s++) {
      values[s] = problem.tables().isTerminal(s) ? 0 : image[s] + drop;
    }
  }

  /** Returns its work, in whole sweeps. */
  private double round(StencilSweeps inPlace, double[] values) {
    double[] spare = earliest;
    earliest = earlier;
    earlier = spare;
    System.arraycopy(values, 0, earlier, 0, values.length);
    double work = 0;
    for (int i = 0; i < SWEEPS_PER_ROUND && !atRest; i++) {
      problem.budget().checkClock();
      atRest = inPlace.sweep();
      work += inPlace.updatedShare() + WORK_OF_LOOKING;
    }
    if (!atRest && ++roundsSinceJump >= 2) {
      double multiple = Relaxation.remainder(earliest, earlier, values, 0, values.length);
      if (multiple > 0) {
        inPlace.extrapolate(earlier, multiple);
        roundsSinceJump = 0;
      }
    }
    return work;
  }
}
