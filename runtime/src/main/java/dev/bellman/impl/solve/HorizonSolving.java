package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.HorizonLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.internal.bounds.Focus;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Solves and evaluates over a horizon, by backward induction. */
final class HorizonSolving implements CriterionSolver {
  @Override
  public Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
    Options used = options.algorithm(Algorithm.VALUE_ITERATION);
    Tolerance tolerance = CriterionSolver.tolerance(mdp, null, options);
    return certify(mdp, Progress.Stage.SOLVING, used, tolerance, BackwardInduction::solve);
  }

  @Override
  public Certificate evaluate(
      IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
    return certify(
        mdp,
        Progress.Stage.EVALUATING,
        options,
        CriterionSolver.tolerance(mdp, null, options),
        induction -> follow(mdp, policy, induction));
  }

  static ValuesByStep follow(
      IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, BackwardInduction induction) {
    PolicyTable first = policy.table(0);
    if (policy.varies()) {
      // Recomputing a step would mean tabulating the policy again.
      HorizonLimit.check(mdp.states().size(), mdp.criterion().lastStep());
      induction.keepingAtMost(Long.MAX_VALUE);
    }
    return induction.evaluate(
        t -> policy.varies() && t > 0 ? policy.table(t) : first, policy.varies());
  }

  /**
   * The only error is rounding. Where a huge value elsewhere blurs what the start is worth, a
   * second pass has a finer tolerance, which brings double-double.
   */
  static Certificate certify(
      IndexedModel<?, ?> mdp,
      Progress.Stage stage,
      Options options,
      Tolerance tolerance,
      Function<BackwardInduction, ValuesByStep> pass) {
    return SolverRun.certify(
        stage,
        options,
        tolerance,
        budget -> {
          ValuesByStep found = pass.apply(induction(mdp, tolerance, budget));
          double size = leastAtStart(mdp.start(), found.values(0));
          boolean blurred = found.bound > Math.max(Focus.BLURRED * size, tolerance.goal(0));
          Tolerance finer = tolerance.withTolerance(tolerance.goal(size));
          return blurred ? pass.apply(induction(mdp, finer, budget)) : found;
        });
  }

  /** The least magnitude but 0 of a value at the start, or without a start anywhere; else 0. */
  private static double leastAtStart(Start start, double[] values) {
    double least =
        Tolerance.leastNonZero(
            start.size() > 0 ? start.states().mapToDouble(s -> values[s]).toArray() : values);
    return least < Double.POSITIVE_INFINITY ? least : 0;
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
}
