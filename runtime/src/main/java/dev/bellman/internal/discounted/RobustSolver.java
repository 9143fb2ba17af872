package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Focus;
import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.Portfolio.Entry;
import dev.bellman.internal.kernels.RobustOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fixed point of a {@link RobustOperator} for a discount below 1. That operator proves
 * the bound, and between its sweeps nature's move is fixed, so that plain solvers do the work.
 *
 * <p>{@link PolicyIteration} fixes the actions too, and solves one chain (Pollatschek and
 * Avi-Itzhak). That is the quickest, but it can cycle. So it takes turns with solving the whole
 * plain model that nature's move leaves (Hoffman and Karp), after which values can only fall.
 */
public final class RobustSolver {
  private final DiscountedProblem problem;
  private final @Nullable PolicyTable policy;
  private final RobustOperator operator;

  /**
   * For the optimum, or for a policy.
   *
   * @param nominal the tables that the intervals belong to
   * @param sign 1 for the worst case, and −1 for a policy's best
   */
  public RobustSolver(
      TableStructure nominal,
      Intervals intervals,
      @Nullable PolicyTable policy,
      int sign,
      double discount,
      Team team,
      Budget budget) {
    this.problem = new DiscountedProblem(nominal, discount, team, budget, false);
    this.policy = policy;
    this.operator = new RobustOperator(intervals, policy, sign, discount, new double[0], team);
  }

  public CertifiedValues solve(Tolerance accuracy) {
    double[] values = new double[problem.tables().states];
    if (policy == null && !problem.isSmall()) {
      solveNominal(values);
    }
    return new IterativeRefinement<RobustOperator>(problem, accuracy)
        .run(operator, at -> steps(problem, at), values);
  }

  /**
   * Where a huge value elsewhere blurs a start's, solves for the error of all values. Each is then
   * as exact as its own rounding allows.
   *
   * @param starts empty if play may start anywhere, and then most values must be blurred
   */
  public CertifiedValues sharpen(CertifiedValues coarse, int[] starts, Tolerance accuracy) {
    int states = coarse.values.length;
    DoubleSummaryStatistics blurred =
        (starts.length > 0 ? IntStream.of(starts) : IntStream.range(0, states))
            .filter(s -> !problem.tables().isTerminal(s))
            .mapToDouble(s -> Math.abs(coarse.values[s]))
            .filter(size -> coarse.bound > Focus.BLURRED * size)
            .summaryStatistics();
    int live = states - problem.tables().measures.terminals();
    double goal = accuracy.goal(Math.max(0, blurred.getMin() - coarse.bound));
    if (2 * blurred.getCount() < (starts.length > 0 ? 1 : live) || coarse.bound <= goal) {
      return coarse;
    }
    DiscountedProblem inner =
        new DiscountedProblem(
            problem.structure(),
            problem.discount(),
            problem.team(),
            problem.budget().inner(0),
            false);
    CertifiedValues error =
        new IterativeRefinement<RobustOperator>(inner, Tolerance.rough(goal))
            .run(operator.relativeTo(coarse.values), at -> steps(inner, at), new double[states]);
    double[] values = new double[states];
    double[] bounds = new double[states];
    Arrays.setAll(values, s -> coarse.values[s] + error.values[s]);
    Arrays.setAll(bounds, s -> Tolerance.rounded(error.bound, Math.abs(values[s])));
    double bound = Rounding.maxAbs(bounds);
    return bound <= coarse.bound
        ? new CertifiedValues(values, bound, error.choice, error.lossBound, bounds)
        : coarse;
  }

  /** Rough nominal values put most rows in order, and have spread along any long paths. */
  private void solveNominal(double[] values) {
    Tables tables = problem.tables();
    new Engine(problem.structure(), problem.team(), problem.budget())
        .improve(
            tables.reward,
            problem.discount(),
            values,
            new int[values.length],
            Tuning.NOMINAL_REDUCTION * typicalReward(tables),
            Tuning.MAX_NOMINAL_SWEEPS);
  }

  /** The mean size of the states' best rewards. */
  private static double typicalReward(Tables tables) {
    double sum = 0;
    for (int s = 0; s < tables.states; s++) {
      double best = tables.isTerminal(s) ? 0 : Double.NEGATIVE_INFINITY;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        best = tables.reward[pair] > best ? tables.reward[pair] : best;
      }
      sum += Math.abs(best);
    }
    return sum / tables.states;
  }

  private ImprovementStep steps(DiscountedProblem call, RobustOperator sweep) {
    long credit = call.sweeps(12) + 400 * call.policySweep();
    Entry chains = new Entry(lap -> new PolicyIteration(call, sweep, false), credit, credit / 3);
    if (policy != null) {
      // Nature is then the only player, and this is its policy iteration.
      return chains.method().apply(0);
    }
    return new Portfolio(
        call,
        List.of(chains, new Entry(lap -> new FixedNature(call, sweep, lap), Long.MAX_VALUE, 0)));
  }

  /**
   * Solves the plain model of nature's last move, more exactly each time. Its turns grow with each
   * lap, so that it ends the solve if nothing else does.
   */
  private static final class FixedNature implements ImprovementStep {
    private final DiscountedProblem problem;
    private final RobustOperator operator;
    private double aim = Double.POSITIVE_INFINITY;
    private long solvesLeft;

    FixedNature(DiscountedProblem problem, RobustOperator operator, int lap) {
      solvesLeft = Tuning.PLAIN_SOLVES_AT_FIRST * (lap + 1L) * (lap + 1);
      problem.budget().record("FixedNature");
      this.problem = problem;
      this.operator = operator;
    }

    @Override
    public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
      if (solvesLeft-- == 0) {
        return false;
      }
      aim = Math.min(Tuning.ROUGH_REDUCTION * aim, Tuning.NOMINAL_REDUCTION * residual.span());
      NewtonStep.take(problem, values, image, residual, rhs -> correction(rhs, goal));
      return true;
    }

    private double[] correction(double[] residuals, double goal) {
      Tables plain = operator.withNatureFixed(residuals);
      double[] correction = new double[plain.states];
      new Engine(new TableStructure(plain, null), problem.team(), problem.budget())
          .improve(
              plain.reward,
              problem.discount(),
              correction,
              new int[plain.states],
              Math.max(aim, goal / 2),
              Integer.MAX_VALUE);
      return correction;
    }
  }
}
