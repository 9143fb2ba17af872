package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the long-run solver, and lets no result out whose bounds miss the tolerance. */
final class LongRunSolving {
  private LongRunSolving() {}

  static SemiMarkovModel semiMarkov(IndexedModel<?, ?> mdp) {
    return SemiMarkovModel.of(mdp.tables(0), mdp.timing());
  }

  static Certificate solve(IndexedModel<?, ?> mdp, double @Nullable [] guess, Options options) {
    SemiMarkovModel model = semiMarkov(mdp);
    return certify(
        Progress.Stage.SOLVING,
        model,
        options,
        (tolerance, budget) ->
            new LongRunSolver(model.tables, budget).solve(model, guess, tolerance, budget));
  }

  static Certificate evaluate(
      IndexedModel<?, ?> mdp, PolicyTable policy, double @Nullable [] guess, Options options) {
    SemiMarkovModel model = semiMarkov(mdp);
    return certify(
        Progress.Stage.EVALUATING,
        model,
        options,
        (tolerance, budget) -> LongRunSolver.evaluate(model, policy, guess, tolerance, budget));
  }

  /** The methods after the first need a graph or a chain, whose size only trying tells. */
  private static <T> T withinHeap(Supplier<T> solver) {
    try {
      return solver.get();
    } catch (OutOfMemoryError full) {
      throw new Stopped(Stopped.Reason.MEMORY);
    }
  }

  static Certificate certify(
      Progress.Stage stage,
      SemiMarkovModel model,
      Options options,
      BiFunction<Tolerance, Budget, Gains> solver) {
    CriterionSolver.checkScale(model.maxRate);
    Tolerance tolerance = Tolerance.of(options.tolerance().orElse(0));
    SolverRun run = new SolverRun(stage, options);
    Gains gains = run.run(budget -> withinHeap(() -> solver.apply(tolerance, budget)));
    CertifiedValues values =
        new CertifiedValues(
            gains.gain(),
            gains.reportedBound(),
            gains.choice(),
            gains.lossBound(),
            gains.certified().boundByState);
    return new Certificate(ValuesByStep.of(values), tolerance, run.history(), options);
  }
}
