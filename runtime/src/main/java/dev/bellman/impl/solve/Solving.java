package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.ValueFunction;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves and evaluates a model of any criterion, and gives the result that suits it. */
public final class Solving {
  private Solving() {}

  /** Evaluates a user's policy. */
  public static <S, A> TabularEvaluation<S, A> evaluate(
      IndexedModel<S, A> mdp, Policy<S, A> policy, Options options) {
    return ResultLog.noted(evaluateFrom(mdp, TabulatedPolicy.asking(mdp, policy), null, options));
  }

  /** Evaluates from values by state, or from a bias, signed as the tables are. */
  public static <S, A> TabularEvaluation<S, A> evaluateFrom(
      IndexedModel<S, A> mdp,
      TabulatedPolicy<S, A> policy,
      double @Nullable [] guess,
      Options options) {
    if (mdp.criterion().isAverage() && guess == null) {
      PolicyLongRun behaviour = new PolicyLongRun(mdp, policy, options);
      return new TabularLongRunEvaluation<>(mdp, policy, behaviour.gains(mdp), behaviour);
    }
    Certificate found = CriterionSolver.of(mdp).evaluateFrom(mdp, policy, guess, options);
    return mdp.criterion().isAverage()
        ? new TabularLongRunEvaluation<>(mdp, policy, found)
        : new TabularEvaluation<>(mdp, policy, found);
  }

  public static <S, A> TabularSolution<S, A> solve(
      IndexedModel<S, A> mdp, @Nullable ValueFunction<S> guess, Options options) {
    boolean usable = CriterionSolver.of(mdp).usesGuess();
    return solveFrom(mdp, guess != null && usable ? tabulate(mdp, guess) : null, options);
  }

  /** Solves from values by state, or from a bias, signed as the tables are. */
  static <S, A> TabularSolution<S, A> solveFrom(
      IndexedModel<S, A> mdp, double @Nullable [] guess, Options options) {
    Certificate found = CriterionSolver.of(mdp).solve(mdp, guess, options);
    return ResultLog.noted(solution(mdp, found, options));
  }

  /**
   * The solution that makes exactly the given choices, with a proved bound on what they lose. It is
   * quick if the choices and the guess, of values or of a bias, are an earlier solution's.
   */
  public static <S, A> Solution<S, A> adopt(
      IndexedModel<S, A> mdp,
      double @Nullable [] guess,
      ValuesByStep.Choices choices,
      Options options) {
    CriterionSolver solver = CriterionSolver.of(mdp);
    Certificate optimal = solver.solve(mdp, guess, options);
    ValuesByStep best = optimal.layers();
    ValuesByStep given = best.withChoices(choices, Double.POSITIVE_INFINITY);
    int steps = mdp.criterion().decisionSteps();
    if (IntStream.range(0, steps).allMatch(t -> Arrays.equals(best.choice(t), given.choice(t)))) {
      return solution(mdp, optimal, options);
    }
    ValuesByStep attained =
        solver.evaluateFrom(mdp, TabulatedPolicy.choosing(mdp, given), guess, options).layers();
    double loss = Rounding.up(largestGap(best, attained, steps) + best.bound + attained.bound);
    return solution(mdp, optimal.with(best.withChoices(choices, loss)), options);
  }

  private static <S, A> TabularSolution<S, A> solution(
      IndexedModel<S, A> mdp, Certificate found, Options asked) {
    return mdp.criterion().isAverage()
        ? new TabularSolution.OfAverage<>(mdp, found, asked.algorithm())
        : new TabularSolution.OfSum<>(mdp, found, asked.algorithm());
  }

  private static double largestGap(ValuesByStep above, ValuesByStep below, int steps) {
    double gap = 0;
    for (int t = 0; t < steps; t++) {
      double[] high = above.values(t);
      double[] low = below.values(t);
      for (int s = 0; s < high.length; s++) {
        // Equal infinities leave no gap.
        gap = high[s] > low[s] ? Math.max(gap, high[s] - low[s]) : gap;
      }
    }
    return gap;
  }

  private static <S> double @Nullable [] tabulate(IndexedModel<S, ?> mdp, ValueFunction<S> guess) {
    return guess instanceof TabularEvaluation<S, ?>
        ? SimilarModels.carried(mdp, guess)
        : TypedOperators.tabulate(mdp, guess);
  }
}
