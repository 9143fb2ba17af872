package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.Portfolio.Entry;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Solves and evaluates models with a discount below 1 and no horizon. */
public final class DiscountedSolver {
  /**
   * A method that was asked for stalls if a tenth of a digit takes both of these: a second or so.
   */
  private static final long WORK_OF_STALL = 1_000_000_000;

  private static final int SWEEPS_OF_STALL = 1000;
  private static final int STALLS_PER_DIGIT = 10;

  /**
   * The ways to solve, which {@code Solving} finds by the names of {@code Algorithm}'s constants.
   */
  public enum Method {
    AUTOMATIC,
    VALUE_ITERATION,
    POLICY_ITERATION,
    MODIFIED_POLICY_ITERATION;

    private ImprovementStep start(DiscountedProblem problem, OptimalityOperator operator) {
      return switch (this) {
        case AUTOMATIC -> new Automatic(problem, operator);
        case VALUE_ITERATION -> ImprovementStep.VALUE_ITERATION;
        case POLICY_ITERATION -> new PolicyIteration(problem, operator, true);
        case MODIFIED_POLICY_ITERATION -> new ModifiedPolicyIteration(problem, operator, false);
      };
    }
  }

  private final TableStructure structure;
  private final double discount;
  private final Tolerance accuracy;
  private final Budget budget;
  private Method method = Method.AUTOMATIC;

  public DiscountedSolver(
      TableStructure structure, double discount, Tolerance accuracy, Budget budget) {
    this.structure = structure;
    this.discount = discount;
    this.accuracy = accuracy;
    this.budget = budget;
  }

  /** The optimum, starting from a guess if there is one; the guess is overwritten. */
  public CertifiedValues solve(Method asked, double @Nullable [] guess) {
    method = asked;
    try (Team team = new Team(budget.threads)) {
      DiscountedProblem problem =
          new DiscountedProblem(structure, discount, team, budget, guess == null);
      BiFunction<Tolerance, double[], CertifiedValues> solver =
          (wanted, start) ->
              new IterativeRefinement<OptimalityOperator>(problem, wanted)
                  .run(
                      new OptimalityOperator(structure, discount, team),
                      operator -> start(problem, operator),
                      start);
      CertifiedValues answer =
          solver.apply(accuracy, guess == null ? new double[structure.tables.states] : guess);
      return new TieBreak(problem, accuracy).settle(answer, solver);
    }
  }

  /** The method that ended the last solve: the one asked for, unless that stalled. */
  public Method method() {
    return method;
  }

  public CertifiedValues evaluate(PolicyTable policy) {
    try (Team team = new Team(budget.threads)) {
      return new PolicyEvaluation(structure.tables, policy, discount, team, budget)
          .of(structure, accuracy, null);
    }
  }

  private ImprovementStep start(DiscountedProblem problem, OptimalityOperator operator) {
    if (method == Method.AUTOMATIC) {
      return method.start(problem, operator);
    }
    long stall = Math.max(WORK_OF_STALL, problem.sweeps(SWEEPS_OF_STALL));
    IntFunction<ImprovementStep> rescue =
        lap -> {
          method = Method.AUTOMATIC;
          return method.start(problem, operator);
        };
    return new Portfolio(
        problem,
        List.of(
            new Entry(lap -> method.start(problem, operator), stall, STALLS_PER_DIGIT * stall),
            new Entry(rescue, Long.MAX_VALUE, 0)));
  }
}
