package dev.bellman.internal.total;

import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;

/**
 * The linear system of one policy within a {@link Region}. Chances that span many powers of ten get
 * it <em>scaled</em>: each row is conditioned on winning the prize (Doob's h-transform). Its
 * solution is then a relative correction, and applying that is Newton's method on the logarithms.
 *
 * <p>That method underestimates a chance. In the search for the least chances this would draw the
 * policy into waiting. There each row leaks the share by which its chance is about to fall, which
 * makes the relative correction the exact one.
 */
final class PolicyEquations {
  /** Keeps the logarithm finite where a residual cancels a value. */
  private static final double MIN_RELATIVE_RESIDUAL = -1 + 0x1p-40;

  private static final double MAX_PENALIZED_CHANCE = 1024;

  private final Region region;
  private final ChainSolver solver;

  /** Those of the system that the solver follows; empty before the first. */
  private int[] moves = new int[0];

  private double leak;
  private boolean scaled;

  /** How far the logarithms have moved since the system was scaled. */
  private double drift;

  PolicyEquations(Region region, Team team) {
    this.region = region;
    solver = new ChainSolver(1, team, region.graph.budget.inner(0));
  }

  /**
   * Turns to the problem's present choice. Each step loses at most the given share of the future.
   */
  void follow(RoughProblem problem, double maxLeak, boolean wantsScaled) {
    int changed = 0;
    if (moves.length == 0) {
      moves = new int[region.size()];
      changed = moves.length;
      // A narrow region is cheap to eliminate.
      if (!region.isWide()) {
        solver.distrustKrylov();
      } else if (region.quotient == null) {
        if (region.hasChoices) {
          solver.skipSweeps();
        }
        solver.expectReduction(Tuning.MIN_SHARE);
      }
    }
    for (int i = 0; i < moves.length; i++) {
      changed += moves[i] == problem.choice()[state(i)] ? 0 : 1;
      moves[i] = problem.choice()[state(i)];
    }
    boolean rescaled = scaled != wantsScaled || !(drift <= Tuning.MAX_DRIFT);
    if (changed > 0 || leak > maxLeak || rescaled) {
      leak = maxLeak;
      scaled = wantsScaled;
      drift = 0;
      solver.follow(
          region.chain(
              problem.choice(), i -> leak(problem, i), scaled ? problem.scale() : new double[0]),
          changed <= moves.length / Tuning.ALIKE && !rescaled);
    }
  }

  /** Whether the problem is the search for the least chances. */
  private boolean lowers(RoughProblem problem) {
    return region.prize < 0 && problem.hasOwnScale() && problem.improves() && region.hasChoices;
  }

  private double leak(RoughProblem problem, int i) {
    if (!scaled || !lowers(problem)) {
      return leak;
    }
    double fall = residual(problem, state(i), moves[i]) / problem.unit(state(i));
    return Math.min(1, Math.max(leak, fall));
  }

  private int state(int i) {
    return region.order[region.from + i];
  }

  /** Goes on with the surest method. */
  void distrustKrylov() {
    solver.distrustKrylov();
  }

  /** Corrects the problem's values so as to leave about the given share of their residuals. */
  void correct(RoughProblem problem, double share) {
    double[] values = problem.values();
    double prize = region.prize;
    double sign = Math.signum(prize);
    boolean linear = lowers(problem);
    // With their penalties the least chances may pass 1, and must: that shows the quickest way out.
    double most = Math.abs(prize) * (linear ? MAX_PENALIZED_CHANCE : 1);
    double[] residuals = new double[moves.length + 1];
    for (int i = 0; i < moves.length; i++) {
      residuals[i] = residual(problem, state(i), moves[i]);
      if (scaled) {
        double relative = sign * residuals[i] / problem.unit(state(i));
        residuals[i] = linear ? relative : Math.log1p(Math.max(MIN_RELATIVE_RESIDUAL, relative));
      }
    }
    double[] correction = solver.solve(residuals, share);
    drift += scaled && problem.hasOwnScale() ? Rounding.maxAbs(correction) : 0;
    // Below the solver's own accuracy, a correction would drown a tiny chance in noise.
    double noise =
        problem.hasOwnScale() && !scaled
            ? Math.max(Tuning.MIN_NOISE, share) * Rounding.maxAbs(correction)
            : 0;
    for (int i = 0; i < moves.length; i++) {
      double unit = scaled ? sign * problem.unit(state(i)) : 1;
      double value = values[state(i)];
      boolean drowned = Math.max(Math.abs(value), Math.abs(correction[i])) < noise;
      double plain = drowned ? value : value + unit * correction[i];
      if (problem.hasOwnScale()) {
        double chance =
            sign
                * (scaled
                    ? (value - unit)
                        + unit
                            * (linear
                                ? Math.max(share, 1 + correction[i])
                                : Math.exp(correction[i]))
                    : plain);
        values[state(i)] = sign * Math.max(0, Math.min(chance, most));
      } else {
        values[state(i)] = plain;
      }
    }
  }

  /** From differences, so that weights which don't add up to exactly 1 do no harm. */
  private double residual(RoughProblem problem, int s, int move) {
    ModelGraph graph = region.graph;
    double[] values = problem.values();
    double sum = problem.reward().length == 0 ? 0 : problem.reward()[move];
    for (int k = graph.rowStart[move], end = graph.rowStart[move + 1]; k != end; k++) {
      sum += graph.chance(move, k) * (values[graph.target[k]] - values[s]);
    }
    return sum * graph.repeats()[move] + problem.bonus() * problem.unit(s);
  }
}
