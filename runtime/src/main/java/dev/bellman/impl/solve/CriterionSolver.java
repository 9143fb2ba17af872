package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The solver of a criterion. Every solve and every evaluation passes through one of these. A guess
 * holds values by state, signed as the tables are, and only affects the time taken.
 */
interface CriterionSolver {
  /** Below this, error terms underflow, and a bound would be 0 or out of reach. */
  double MIN_SCALE = 1e-250;

  static CriterionSolver of(IndexedModel<?, ?> mdp) {
    Criterion criterion = mdp.criterion();
    if (criterion instanceof Criterion.TotalReward) {
      return new Total();
    }
    if (criterion.isAverage()) {
      return new Average();
    }
    return criterion.hasHorizon() ? new HorizonSolving() : new DiscountedSolving();
  }

  Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options);

  Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options);

  default Certificate evaluateFrom(
      IndexedModel<?, ?> mdp,
      TabulatedPolicy<?, ?> policy,
      double @Nullable [] guess,
      Options options) {
    return evaluate(mdp, policy, options);
  }

  /** Evaluates one of the model's parts or measures. */
  default Certificate measure(
      IndexedModel<?, ?> mdp, String name, TabulatedPolicy<?, ?> policy, Options options) {
    return evaluate(mdp.measure(name), policy, options);
  }

  /** Evaluates several of them ahead of their use, if that is quicker; else gives no result. */
  default Map<String, Certificate> measureTogether(
      IndexedModel<?, ?> mdp, List<String> names, TabulatedPolicy<?, ?> policy, Options options) {
    return Map.of();
  }

  /** Whether {@link #solve} reads its guess. */
  default boolean usesGuess() {
    return false;
  }

  /** The tolerance for a policy without a horizon, or else for any play. */
  static Tolerance tolerance(
      IndexedModel<?, ?> mdp, @Nullable PolicyTable policy, Options options) {
    double asked = options.tolerance().orElse(0);
    Tolerance tolerance =
        policy == null
            ? Tolerance.of(asked, mdp.steps().all())
            : Tolerance.of(asked, mdp.tables(0), policy);
    double scale = tolerance.maxReward();
    if (scale < MIN_SCALE && mdp.criterion().hasHorizon()) {
      scale = Math.max(scale, Rounding.maxAbs(mdp.steps().finalValues()));
    }
    checkScale(scale);
    return tolerance;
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

  /** Neither a discount nor a horizon. */
  final class Total implements CriterionSolver {
    @Override
    public Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      Tolerance tolerance = tolerance(mdp, null, options);
      return SolverRun.certify(
          Progress.Stage.SOLVING,
          options.algorithm(Algorithm.POLICY_ITERATION),
          tolerance,
          budget ->
              Sharpening.of(
                  mdp, null, TotalRewardSolving.solve(mdp, tolerance, budget), options, budget));
    }

    @Override
    public Certificate evaluate(
        IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      String name = policy.policy().name();
      PolicyTable table = policy.table(0);
      Tolerance tolerance = tolerance(mdp, table, options);
      return SolverRun.certify(
          Progress.Stage.EVALUATING,
          options,
          tolerance,
          budget -> {
            CertifiedValues found =
                TotalRewardSolving.evaluate(mdp, name, table, tolerance, budget);
            return Sharpening.of(mdp, table, found, options, budget);
          });
    }
  }

  /** The long run. */
  final class Average implements CriterionSolver {
    @Override
    public Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      return LongRunSolving.solve(mdp, guess, options.algorithm(Algorithm.POLICY_ITERATION));
    }

    @Override
    public Certificate evaluate(
        IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      return evaluateFrom(mdp, policy, null, options);
    }

    @Override
    public Certificate evaluateFrom(
        IndexedModel<?, ?> mdp,
        TabulatedPolicy<?, ?> policy,
        double @Nullable [] guess,
        Options options) {
      return LongRunSolving.evaluate(mdp, policy.table(0), guess, options);
    }

    @Override
    public boolean usesGuess() {
      return true;
    }
  }
}
