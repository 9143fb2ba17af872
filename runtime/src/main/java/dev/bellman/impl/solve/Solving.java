package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Evaluation;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.Solution;
import dev.bellman.ValueFunction;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.HorizonLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicySnapshot;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.Accuracy;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the solver for a model, and lets no result out whose bound misses the tolerance. */
public final class Solving {
  /** Below this, error terms underflow, and a bound would be 0 or out of reach. */
  private static final double MIN_SCALE = 1e-250;

  private Solving() {}

  /** Evaluates a user's policy, by the model's criterion. */
  public static <S, A> Evaluation<S, A> evaluate(
      IndexedModel<S, A> mdp, Policy<S, A> policy, Options options) {
    boolean varies = policy.dependsOnTime() || mdp.dependsOnTime();
    if (policy.equals(mdp.uniformPolicy())) {
      return evaluateTables(mdp, policy, t -> mdp.tabulate(policy, t), varies, options);
    }
    PolicySnapshot<S, A> snapshot = new PolicySnapshot<>(mdp, policy);
    return evaluateTables(mdp, snapshot.policy(), snapshot::take, varies, options);
  }

  /**
   * Evaluates a policy that is given as tables, by the model's criterion.
   *
   * @param varies whether any step but the first must be asked for
   */
  public static <S, A> TabularResult<S, A> evaluateTables(
      IndexedModel<S, A> mdp,
      Policy<S, A> policy,
      IntFunction<PolicyTable> tables,
      boolean varies,
      Options options) {
    if (mdp.criterion().isAverage()) {
      return LongRunSolving.evaluate(
          new PolicyLongRun<>(mdp, policy, tables.apply(0), options), null, options);
    }
    return mdp.criterion() instanceof Criterion.DiscountRate
        ? DiscountRateSolving.evaluate(mdp, policy, tables.apply(0), options)
        : evaluate(mdp, policy, tables, varies, options);
  }

  /** The same for a sum of rewards over plain steps. */
  static <S, A> TabularEvaluation<S, A> evaluate(
      IndexedModel<S, A> mdp,
      Policy<S, A> policy,
      IntFunction<PolicyTable> tables,
      boolean varies,
      Options options) {
    Accuracy accuracy = accuracy(mdp, options);
    Function<Budget, ValuesByStep> solver =
        budget -> {
          PolicyTable first = tables.apply(0);
          if (mdp.criterion().hasHorizon()) {
            BackwardInduction induction = induction(mdp, accuracy, budget);
            if (varies) {
              // Recomputing would ask the policy again, after it may have changed.
              HorizonLimit.check(mdp.states().size(), mdp.criterion().lastStep());
              induction.keepingAtMost(Long.MAX_VALUE);
            }
            return induction.evaluate(t -> varies && t > 0 ? tables.apply(t) : first);
          }
          return ValuesByStep.of(
              mdp.criterion() instanceof Criterion.TotalReward
                  ? TotalRewardSolving.evaluate(mdp, policy.name(), first, accuracy, budget)
                  : discounted(mdp, accuracy, budget).evaluate(first));
        };
    return new TabularEvaluation<>(
        mdp, SolverRun.certify(Progress.Stage.EVALUATING, options, accuracy, solver), policy);
  }

  /** Solves a model by its criterion. */
  public static <S, A> Solution<S, A> solve(
      IndexedModel<S, A> mdp, @Nullable ValueFunction<S> guess, Options options) {
    if (mdp.criterion().isAverage()) {
      return LongRunSolving.solve(mdp, guess == null ? null : tabulate(mdp, guess), options);
    }
    return mdp.criterion() instanceof Criterion.DiscountRate
        ? TabularSolution.of(mdp, solveSteps(mdp.uniformized().model(), guess, options).certified)
        : solveSteps(mdp, guess, options);
  }

  private static <S, A> TabularSolution<S, A> solveSteps(
      IndexedModel<S, A> mdp, @Nullable ValueFunction<S> guess, Options options) {
    boolean usesGuess = mdp.criterion() instanceof Criterion.Discounted;
    return solveFrom(mdp, guess != null && usesGuess ? tabulate(mdp, guess) : null, options);
  }

  /** Solves from values by state, signed as the tables are. Only a discount below 1 uses them. */
  public static <S, A> TabularSolution<S, A> solveFrom(
      IndexedModel<S, A> mdp, double @Nullable [] guess, Options options) {
    Accuracy accuracy = accuracy(mdp, options);
    AtomicReference<Algorithm> used = new AtomicReference<>();
    Function<Budget, ValuesByStep> solver =
        budget -> {
          if (mdp.criterion().hasHorizon()) {
            used.set(Algorithm.VALUE_ITERATION);
            return induction(mdp, accuracy, budget).solve();
          }
          if (mdp.criterion() instanceof Criterion.TotalReward) {
            used.set(Algorithm.POLICY_ITERATION);
            return ValuesByStep.of(TotalRewardSolving.solve(mdp, accuracy, budget));
          }
          DiscountedSolver discounted = discounted(mdp, accuracy, budget);
          CertifiedValues answer =
              discounted.solve(
                  DiscountedSolver.Method.valueOf(options.algorithm().name()),
                  guess == null ? null : startingValues(mdp, guess));
          used.set(Algorithm.valueOf(discounted.method().name()));
          return ValuesByStep.of(answer);
        };
    Certified found = SolverRun.certify(Progress.Stage.SOLVING, options, accuracy, solver);
    return TabularSolution.of(
        mdp, found.with(options.algorithm(Objects.requireNonNull(used.get()))));
  }

  /**
   * The solution that makes exactly the given choices, with a proved bound on what they lose. It is
   * quick if the guess and the choices are an earlier solution's.
   */
  public static <S, A> Solution<S, A> adopt(
      IndexedModel<S, A> mdp,
      double @Nullable [] guess,
      ValuesByStep.Choices choices,
      Options options) {
    IndexedModel<S, A> plain =
        mdp.criterion() instanceof Criterion.DiscountRate ? mdp.uniformized().model() : mdp;
    TabularSolution<S, A> optimal = solveFrom(plain, guess, options);
    ValuesByStep best = optimal.certified.layers();
    int steps = mdp.criterion().decisionSteps();
    int states = mdp.states().size();
    IntFunction<int[]> pairs =
        t -> IntStream.range(0, states).map(s -> choices.pair(t, s)).toArray();
    if (IntStream.range(0, steps).allMatch(t -> Arrays.equals(best.choice(t), pairs.apply(t)))) {
      return TabularSolution.of(mdp, optimal.certified);
    }
    IntFunction<PolicyTable> tables =
        t -> PolicyTable.deterministic(plain.tables(t), pairs.apply(t));
    ValuesByStep attained =
        evaluate(plain, optimal.policy(), tables, steps > 1, options).certified.layers();
    double loss = Rounding.up(largestGap(best, attained, steps) + best.bound + attained.bound);
    ValuesByStep adopted = new ValuesByStep(best::values, choices, best.bound, loss, best.maxValue);
    return TabularSolution.of(mdp, optimal.certified.with(adopted));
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

  private static Accuracy accuracy(IndexedModel<?, ?> mdp, Options options) {

    Accuracy accuracy = Accuracy.of(options.tolerance().orElse(0), mdp.steps().all());
    double scale = accuracy.maxReward();
    if (scale < MIN_SCALE && mdp.criterion().hasHorizon()) {
      scale = Math.max(scale, Rounding.maxAbs(mdp.steps().finalValues()));
    }
    checkScale(scale);
    return accuracy;
  }

  /** Refuses rewards whose largest size is too small for any bound. */
  static void checkScale(double scale) {
    if (scale > 0 && scale < MIN_SCALE) {
      throw Faults.single(
          "reward-value",
          "the largest reward is "
              + Digits.show(scale)
              + " in size, and no bound can be proved below 1e-250: use a smaller unit");
    }
  }

  private static DiscountedSolver discounted(
      IndexedModel<?, ?> mdp, Accuracy accuracy, Budget budget) {
    return new DiscountedSolver(mdp.steps().structure(0), mdp.discount(), accuracy, budget);
  }

  private static BackwardInduction induction(
      IndexedModel<?, ?> mdp, Accuracy accuracy, Budget budget) {
    StepTables steps = mdp.steps();
    int horizon = mdp.criterion().lastStep();
    BackwardInduction induction =
        new BackwardInduction(
            steps::structure, horizon, steps.finalValues(), mdp.discount(), accuracy, budget);
    HorizonLimit.check(mdp.states().size(), horizon, induction.bytes());
    return induction;
  }

  private static <S> double[] tabulate(IndexedModel<S, ?> mdp, ValueFunction<S> guess) {
    ValueFunction<S> total = guess;
    if (guess instanceof TabularResult<S, ?> earlier) {
      total =
          s -> {
            double value = earlier.model().states().contains(s) ? earlier.worth(s) : 0;
            return Double.isFinite(value) ? value : 0;
          };
    }
    return TypedOperators.tabulate(mdp, total);
  }

  /** No true value lies outside this range, and a wild guess would only cost digits. */
  private static double[] startingValues(IndexedModel<?, ?> mdp, double[] guess) {
    Tables tables = mdp.tables(0);
    double limit = Rounding.up(tables.measures.maxReward() / (1 - mdp.discount()));
    double[] values = new double[tables.states];
    for (int s = 0; s < values.length; s++) {
      boolean unusable = tables.isTerminal(s) || Double.isNaN(guess[s]);
      values[s] = unusable ? 0 : Math.max(-limit, Math.min(limit, guess[s]));
    }
    return values;
  }
}
