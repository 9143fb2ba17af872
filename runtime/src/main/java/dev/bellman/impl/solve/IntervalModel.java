package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.discounted.RobustSolver;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.RobustOperator;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A model with a discount or a horizon, and an interval for each chance. Its results hold values
 * and choices; their Q and measures are the nominal model's, and must not be shown.
 */
public final class IntervalModel<S, A> {
  private final IndexedModel<S, A> mdp;
  private final Map<Tables, Intervals> intervals = new HashMap<>();

  /** Asks for the intervals of each step whose tables differ from those before. */
  public IntervalModel(IndexedModel<S, A> mdp, IntFunction<Intervals> ofStep) {
    this.mdp = mdp;
    for (int t = 0; t < mdp.steps().distinct(); t++) {
      if (!intervals.containsKey(mdp.tables(t))) {
        intervals.put(mdp.tables(t), ofStep.apply(t));
      }
    }
  }

  /** This model with other rewards at each step, which follow from those of another. */
  public IntervalModel<S, A> paying(IntervalModel<S, A> source, IntFunction<Intervals.Pay> ofStep) {
    return new IntervalModel<>(mdp, t -> source.at(t).paying(ofStep.apply(t)));
  }

  /** The same with other values at the horizon, signed as the tables are. */
  public IntervalModel<S, A> endingWith(double[] finalValues) {
    StepTables steps = StepTables.of(mdp.steps().all(), mdp.steps().timed(), finalValues);
    return new IntervalModel<>(mdp.withSteps(steps), this::at);
  }

  /** The best policy for the worst case. */
  public TabularSolution<S, A> solve(Options options) {
    Certificate found = certify(null, 1, Progress.Stage.SOLVING, options);
    return new TabularSolution.OfSum<>(mdp, found, Algorithm.AUTOMATIC);
  }

  /** A policy's values in the worst case, or else in the best. */
  public TabularEvaluation<S, A> evaluate(
      TabulatedPolicy<S, A> policy, boolean worst, Options options) {
    Certificate found = certify(policy, worst ? 1 : -1, Progress.Stage.EVALUATING, options);
    return new TabularEvaluation<>(mdp, policy, found);
  }

  private Certificate certify(
      @Nullable TabulatedPolicy<S, A> policy, int sign, Progress.Stage stage, Options options) {
    PolicyTable table = policy == null || mdp.criterion().hasHorizon() ? null : policy.table(0);
    Tolerance tolerance =
        CriterionSolver.tolerance(mdp, table, options).accepting(roundingOfOutcomes());
    if (mdp.criterion().hasHorizon()) {
      BackwardInduction.Operators operators =
          (t, mixture, lows, team) ->
              new RobustOperator(at(t), mixture, sign, mdp.discount(), lows, team);
      return HorizonSolving.certify(
          mdp,
          stage,
          options,
          tolerance,
          induction ->
              policy == null
                  ? induction.using(operators).solve()
                  : HorizonSolving.follow(mdp, policy, induction.using(operators)));
    }
    return SolverRun.certify(
        stage,
        options,
        tolerance,
        budget -> {
          try (Team team = new Team(budget.threads)) {
            RobustSolver solver =
                new RobustSolver(
                    mdp.steps().structure(0), at(0), table, sign, mdp.discount(), team, budget);
            CertifiedValues found = solver.solve(tolerance);
            int[] starts = mdp.start().states().toArray();
            return ValuesByStep.of(solver.sharpen(found, starts, tolerance));
          }
        });
  }

  /** Rewards by outcome are kept as doubles, whose rounding recurs in every step. */
  private double roundingOfOutcomes() {
    double stake = intervals.values().stream().mapToDouble(Intervals::maxStake).max().orElse(0);
    double steps = Math.min(mdp.criterion().lastStep(), 1 / (1 - mdp.discount()));
    return 4 * Rounding.UNIT * stake * steps;
  }

  private Intervals at(int t) {
    return Objects.requireNonNull(intervals.get(mdp.tables(t)));
  }
}
