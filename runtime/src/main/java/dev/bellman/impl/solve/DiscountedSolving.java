package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Uniformization;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.discounted.PolicyEvaluation;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Solves and evaluates with a discount or a discount rate. For a rate, the model's {@link
 * Uniformization} has the same values and pairs, and carries the rounding of its derivation, so its
 * certificate is the model's.
 */
final class DiscountedSolving implements CriterionSolver {
  @Override
  public Certificate solve(IndexedModel<?, ?> given, double @Nullable [] guess, Options options) {
    IndexedModel<?, ?> mdp = given.inEqualSteps();
    Tolerance tolerance = CriterionSolver.tolerance(mdp, null, options);
    SolverRun run = new SolverRun(Progress.Stage.SOLVING, options);
    return run.run(
            budget -> {
              DiscountedSolver solver =
                  new DiscountedSolver(mdp.steps().structure(0), mdp.discount(), tolerance, budget);
              CertifiedValues values =
                  solver.solve(
                      DiscountedSolver.Method.valueOf(options.algorithm().name()),
                      guess == null ? null : startingValues(mdp, guess));
              return run.accept(Sharpening.of(mdp, null, values, options, budget), tolerance)
                  .with(options.algorithm(Algorithm.valueOf(solver.method().name())));
            })
        .with(run.history());
  }

  @Override
  public Certificate evaluate(
      IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
    return together(List.of(mdp.inEqualSteps()), inEqualSteps(mdp, policy), options).get(0);
  }

  @Override
  public Certificate measure(
      IndexedModel<?, ?> mdp, String name, TabulatedPolicy<?, ?> policy, Options options) {
    return Objects.requireNonNull(measureTogether(mdp, List.of(name), policy, options).get(name));
  }

  /** The moves are uniformised only once, for the whole reward. */
  @Override
  public Map<String, Certificate> measureTogether(
      IndexedModel<?, ?> mdp, List<String> names, TabulatedPolicy<?, ?> policy, Options options) {
    List<IndexedModel<?, ?>> paid =
        names.stream().map(mdp.inEqualSteps()::measure).collect(Collectors.toList());
    Iterator<Certificate> results = together(paid, inEqualSteps(mdp, policy), options).iterator();
    Map<String, Certificate> found = new HashMap<>();
    names.forEach(name -> found.put(name, results.next()));
    return found;
  }

  @Override
  public boolean usesGuess() {
    return true;
  }

  /** One run for several rewards on the same moves, which share the policy's order and factors. */
  private static List<Certificate> together(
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
              Tolerance tolerance = CriterionSolver.tolerance(paid, table, options);
              CertifiedValues values = shared.of(paid.steps().structure(0), tolerance, null);
              found.add(run.accept(Sharpening.of(paid, table, values, options, budget), tolerance));
            }
            return found;
          }
        });
    found.replaceAll(certificate -> certificate.with(run.history()));
    return found;
  }

  private static PolicyTable inEqualSteps(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy) {
    boolean byTime = mdp.criterion().discountRate().isPresent();
    return byTime ? mdp.uniformized().policy(policy.table(0)) : policy.table(0);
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
