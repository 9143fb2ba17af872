package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;

/**
 * Finds x = max(r + γP x) roughly, for any rewards on one model's moves and a discount below 1. It
 * proves nothing: each criterion checks the result, and may ask again with its residuals as the
 * rewards. What was found out about the moves is kept from call to call.
 *
 * <p>It runs the {@link Automatic} methods. Without a discount, a caller takes proximal steps: the
 * correction d = max(a + (1 − ε) P d), for the advantages a = r + P x − x, leaves the residual ε d.
 */
public final class Engine {
  private final TableStructure structure;
  private final Team team;
  private final Budget budget;

  /** The structure's own rewards only hint at an order of the states. */
  public Engine(TableStructure structure, Team team, Budget budget) {
    this.structure = structure;
    this.team = team;
    this.budget = budget;
  }

  /**
   * Improves values until the span of T x − x is within the goal, rounding allows no better, or the
   * work is spent. Terminal states count with 0.
   *
   * @param reward by pair
   * @param x where to start, all 0 for no guess; overwritten
   * @param choice receives a greedy pair for each state, and −1 for a terminal one
   * @param maxSweeps the work allowed, in sweeps over all pairs
   * @return the span that was reached
   */
  public double improve(
      double[] reward, double discount, double[] x, int[] choice, double goal, long maxSweeps) {
    OptimalityOperator sweep = OptimalityOperator.paying(reward, structure, discount, team);
    DiscountedProblem problem =
        new DiscountedProblem(structure, discount, team, budget.inner(0), Rounding.maxAbs(x) == 0);
    ImprovementStep step = new Automatic(problem, sweep);
    double[] image = new double[x.length];
    StallDetector stall = new StallDetector();
    Budget own = problem.budget();
    while (true) {
      own.checkClock();
      sweep.apply(x, image);
      SpanBound residual = SpanBound.of(sweep, problem.discount(), x, image);
      own.iterated(residual.span(), goal);
      own.spend(problem.sweeps(1));
      if (!(residual.span() > goal)
          || stall.isAllRounding(residual)
          || own.work() / problem.sweeps(1) >= maxSweeps) {
        System.arraycopy(sweep.choice(), 0, choice, 0, x.length);
        double shift = problem.ignoresConstants() ? residual.shift() : 0;
        for (int s = 0; s < x.length; s++) {
          x[s] = image[s] + shift;
        }
        budget.spend(own.work());
        return residual.span();
      }
      step.advance(x, image, residual, Math.max(goal, residual.rounding()));
      sweep.tieSlack(4 * residual.rounding());
    }
  }
}
