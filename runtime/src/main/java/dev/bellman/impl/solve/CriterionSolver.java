package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.HorizonLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Uniformization;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.discounted.PolicyEvaluation;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The solver of each criterion. Every solve and every evaluation passes through one of these. A
 * guess holds values by state, signed as the tables are, and only affects the time taken.
 */
enum CriterionSolver {
  DISCOUNT {
    @Override
    Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      AtomicReference<Algorithm> used = new AtomicReference<>();
      Certificate found =
          certify(
              mdp,
              Progress.Stage.SOLVING,
              options,
              (tolerance, budget) -> {
                DiscountedSolver solver =
                    new DiscountedSolver(
                        mdp.steps().structure(0), mdp.discount(), tolerance, budget);
                CertifiedValues answer =
                    solver.solve(
                        DiscountedSolver.Method.valueOf(options.algorithm().name()),
                        guess == null ? null : startingValues(mdp, guess));
                used.set(Algorithm.valueOf(solver.method().name()));
                return Sharpening.of(mdp, null, answer, options, budget);
              });
      return found.with(options.algorithm(Objects.requireNonNull(used.get())));
    }

    @Override
    Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      return together(List.of(mdp), policy.table(0), options).get(0);
    }

    @Override
    void measure(
        IndexedModel<?, ?> mdp,
        List<String> names,
        TabulatedPolicy<?, ?> policy,
        Options options,
        Map<String, Certificate> found) {
      List<IndexedModel<?, ?>> paid = names.stream().map(mdp::measure).collect(Collectors.toList());
      Iterator<Certificate> results = together(paid, policy.table(0), options).iterator();
      names.forEach(name -> found.put(name, results.next()));
    }

    /**
     * One run for several rewards on the same moves, which share the policy's order and factors.
     */
    private List<Certificate> together(
        List<IndexedModel<?, ?>> rewards, PolicyTable table, Options options) {
      IndexedModel<?, ?> first = rewards.get(0);
      SolverRun run = new SolverRun(Progress.Stage.EVALUATING, options);
      List<Certificate> found = new ArrayList<>();
      run.run(
          budget -> {
            try (Team team = new Team(budget.threads)) {
              PolicyEvaluation shared =
                  new PolicyEvaluation(first.tables(0), table, first.discount(), team, budget);
              for (IndexedModel<?, ?> paid : rewards) {
                Tolerance tolerance = tolerance(paid, table, options);
                CertifiedValues values = shared.of(paid.steps().structure(0), tolerance, null);
                found.add(
                    run.accept(Sharpening.of(paid, table, values, options, budget), tolerance));
              }
              return found;
            }
          });
      found.replaceAll(certificate -> certificate.with(run.history()));
      return found;
    }
  },

  /**
   * The model's {@link Uniformization} has the same values and pairs, and carries the rounding of
   * its derivation, so that model's certificate is this one's.
   */
  DISCOUNT_RATE {
    @Override
    Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      return DISCOUNT.solve(mdp.uniformized().model(), guess, options);
    }

    @Override
    Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      return DISCOUNT.evaluate(mdp.uniformized().model(), inSteps(mdp, policy), options);
    }

    /** The moves are uniformised only once, for the whole reward. */
    @Override
    void measure(
        IndexedModel<?, ?> mdp,
        List<String> names,
        TabulatedPolicy<?, ?> policy,
        Options options,
        Map<String, Certificate> found) {
      DISCOUNT.measure(mdp.uniformized().model(), names, inSteps(mdp, policy), options, found);
    }

    private <S, A> TabulatedPolicy<S, A> inSteps(
        IndexedModel<?, ?> mdp, TabulatedPolicy<S, A> timed) {
      return new TabulatedPolicy<>(
          timed.policy(), t -> mdp.uniformized().policy(timed.table(0)), false);
    }
  },

  TOTAL {
    @Override
    Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      return certify(
          mdp,
          Progress.Stage.SOLVING,
          options.algorithm(Algorithm.POLICY_ITERATION),
          (tolerance, budget) ->
              Sharpening.of(
                  mdp, null, TotalRewardSolving.solve(mdp, tolerance, budget), options, budget));
    }

    @Override
    Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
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
  },

  HORIZON {
    @Override
    Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      return certify(
          mdp,
          Progress.Stage.SOLVING,
          options.algorithm(Algorithm.VALUE_ITERATION),
          (tolerance, budget) ->
              Sharpening.ofHorizon(
                  mdp, tolerance, wanted -> induction(mdp, wanted, budget).solve()));
    }

    @Override
    Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      return certify(
          mdp,
          Progress.Stage.EVALUATING,
          options,
          (tolerance, budget) ->
              Sharpening.ofHorizon(
                  mdp, tolerance, wanted -> evaluate(mdp, policy, wanted, budget)));
    }

    private ValuesByStep evaluate(
        IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Tolerance tolerance, Budget budget) {
      PolicyTable first = policy.table(0);
      BackwardInduction induction = induction(mdp, tolerance, budget);
      if (policy.varies()) {
        // Recomputing a step would mean tabulating the policy again.
        HorizonLimit.check(mdp.states().size(), mdp.criterion().lastStep());
        induction.keepingAtMost(Long.MAX_VALUE);
      }
      return induction.evaluate(t -> policy.varies() && t > 0 ? policy.table(t) : first);
    }
  },

  AVERAGE {
    @Override
    Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
      return LongRunSolving.solve(mdp, guess, options.algorithm(Algorithm.POLICY_ITERATION));
    }

    @Override
    Certificate evaluate(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
      return evaluateFrom(mdp, policy, null, options);
    }

    @Override
    Certificate evaluateFrom(
        IndexedModel<?, ?> mdp,
        TabulatedPolicy<?, ?> policy,
        double @Nullable [] guess,
        Options options) {
      return LongRunSolving.evaluate(mdp, policy.table(0), guess, options);
    }
  };

  /** Below this, error terms underflow, and a bound would be 0 or out of reach. */
  private static final double MIN_SCALE = 1e-250;

  static CriterionSolver of(IndexedModel<?, ?> mdp) {
    Criterion criterion = mdp.criterion();
    if (criterion instanceof Criterion.Discounted) {
      return DISCOUNT;
    }
    if (criterion instanceof Criterion.DiscountRate) {
      return DISCOUNT_RATE;
    }
    return criterion.hasHorizon() ? HORIZON : criterion.isAverage() ? AVERAGE : TOTAL;
  }

  abstract Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options);

  abstract Certificate evaluate(
      IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options);

  Certificate evaluateFrom(
      IndexedModel<?, ?> mdp,
      TabulatedPolicy<?, ?> policy,
      double @Nullable [] guess,
      Options options) {
    return evaluate(mdp, policy, options);
  }

  /** Evaluates one of the model's parts or measures. */
  final Certificate measure(
      IndexedModel<?, ?> mdp, String name, TabulatedPolicy<?, ?> policy, Options options) {
    Map<String, Certificate> found = new HashMap<>();
    measure(mdp, List.of(name), policy, options, found);
    return Objects.requireNonNull(found.get(name));
  }

  /** Evaluates some of the model's parts or measures, and adds them to those found. */
  void measure(
      IndexedModel<?, ?> mdp,
      List<String> names,
      TabulatedPolicy<?, ?> policy,
      Options options,
      Map<String, Certificate> found) {
    names.forEach(name -> found.put(name, evaluate(mdp.measure(name), policy, options)));
  }

  /** Whether {@link #solve} reads its guess. */
  boolean usesGuess() {
    return this != TOTAL && this != HORIZON;
  }

  private static Certificate certify(
      IndexedModel<?, ?> mdp,
      Progress.Stage stage,
      Options options,
      BiFunction<Tolerance, Budget, ValuesByStep> solver) {
    Tolerance tolerance = tolerance(mdp, null, options);
    return SolverRun.certify(stage, options, tolerance, budget -> solver.apply(tolerance, budget));
  }

  /** The tolerance for a policy without a horizon, or else for any play. */
  private static Tolerance tolerance(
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

  private static BackwardInduction induction(
      IndexedModel<?, ?> mdp, Tolerance tolerance, Budget budget) {
    StepTables steps = mdp.steps();
    int horizon = mdp.criterion().lastStep();
    BackwardInduction induction =
        new BackwardInduction(
            steps::structure, horizon, steps.finalValues(), mdp.discount(), tolerance, budget);
    HorizonLimit.check(mdp.states().size(), horizon, induction.bytes());
    return induction;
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
