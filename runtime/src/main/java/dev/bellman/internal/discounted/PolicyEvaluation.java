package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.PolicyOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.tables.PairSelection;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The proved values V = r + γP V of one policy, for any number of rewards on the same moves. Sweeps
 * come first, since they need no set-up. Once they prove slow, the policy's linear system takes
 * over, and its order and factors then serve all later rewards.
 *
 * <p>A deterministic policy is a model with one action in each state, which gets the {@link
 * AcceleratedSweeps} of the optimum. One that mixes actions gets plain sweeps.
 */
public final class PolicyEvaluation {
  private final Tables moves;
  private final PolicyTable policy;
  private final int @Nullable [] choice;
  private final double discount;
  private final Team team;
  private final Budget budget;
  private @Nullable ChainSolver solver;

  public PolicyEvaluation(
      Tables moves, PolicyTable policy, double discount, Team team, Budget budget) {
    this.moves = moves;
    this.policy = policy;
    this.choice = policy.choice(moves);
    this.discount = discount;
    this.team = team;
    this.budget = budget;
  }

  /**
   * The values of one reward.
   *
   * @param paid has the same moves
   * @param guess where to start, with 0 in terminal states; overwritten
   */
  public CertifiedValues of(TableStructure paid, Tolerance tolerance, double @Nullable [] guess) {
    budget.record("PolicyEvaluation");
    double[] start = guess == null ? new double[moves.states] : guess;
    if (choice == null || moves.states <= ChainSolver.MAX_SMALL) {
      DiscountedProblem problem = new DiscountedProblem(paid, discount, team, budget, true);
      return new IterativeRefinement<PolicyOperator>(problem, tolerance)
          .run(
              new PolicyOperator(paid, policy, discount, team),
              operator -> new Steps(problem, !problem.isSmall()),
              start);
    }
    TableStructure taken = new TableStructure(PairSelection.of(paid.tables, choice), null);
    DiscountedProblem problem = new DiscountedProblem(taken, discount, team, budget, true);
    CertifiedValues found =
        new IterativeRefinement<OptimalityOperator>(problem, tolerance)
            .run(
                new OptimalityOperator(taken, discount, team),
                operator -> acceleratedFirst(problem, operator),
                start);
    return new CertifiedValues(found.values, found.bound, new int[0], 0);
  }

  private ImprovementStep acceleratedFirst(DiscountedProblem problem, OptimalityOperator operator) {
    Steps solves = new Steps(problem, false);
    Tables taken = problem.tables();
    boolean longLine =
        TableStructure.isLine(taken)
            || (problem.horizon() > Tuning.MAX_HORIZON_OF_SWEEPS && ChainSolver.looksNarrow(taken));
    if (solver != null || !problem.suitsFloats() || longLine) {
      return solves;
    }
    return new Portfolio(
        problem,
        List.of(
            new Portfolio.Entry(
                lap -> new ModifiedPolicyIteration(problem, operator, false),
                Tuning.EVALUATION_CREDIT * problem.policySweep(),
                Tuning.EVALUATION_WAGE * problem.policySweep()),
            new Portfolio.Entry(lap -> solves, Long.MAX_VALUE, 0)));
  }

  /** Solves of the system, after plain sweeps for as long as those promise to finish sooner. */
  private final class Steps implements ImprovementStep {
    private final DiscountedProblem problem;
    private final boolean sweepsFirst;
    private double lastSpan = Double.POSITIVE_INFINITY;
    private int sweeps;
    private boolean hasSolved;

    Steps(DiscountedProblem problem, boolean sweepsFirst) {
      this.problem = problem;
      this.sweepsFirst = sweepsFirst;
    }

    @Override
    public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
      double rate = residual.span() / lastSpan;
      lastSpan = residual.span();
      double reduction = residual.reductionFor(goal);
      if (solver == null && sweepsFirst && keepsSweeping(rate, reduction)) {
        return VALUE_ITERATION.advance(values, image, residual, goal);
      }
      if (solver == null) {
        solver = problem.chainSolver();
        if (!problem.isSmall()) {
          solver.skipSweeps();
        }
        solver.follow(choice == null ? Chain.of(moves, policy) : Chain.of(moves, choice), false);
      } else if (hasSolved && rate > 0.5) {
        solver.distrustKrylov();
      }
      hasSolved = true;
      ChainSolver system = solver;
      NewtonStep.take(problem, values, image, residual, rhs -> system.solve(rhs, reduction / 4));
      return true;
    }

    private boolean keepsSweeping(double rate, double reduction) {
      double share = (double) problem.structure().sweepWork() / moves.measures.transitions();
      double affordable = Math.min(Tuning.MAX_PLAIN_SWEEPS, Tuning.PASSES_TO_SOLVE / share);
      return ++sweeps <= Tuning.TRIAL_SWEEPS
          || (sweeps < 2 * affordable && Math.pow(rate, affordable) <= reduction);
    }
  }
}
