package dev.bellman.impl.solve;

import dev.bellman.MeasureLimit;
import dev.bellman.Options;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.internal.constrained.DichotomicSearch;
import dev.bellman.internal.constrained.PairFlows;
import dev.bellman.internal.constrained.Sandwich;
import dev.bellman.internal.constrained.Unbounded;

/** The search for a frontier, with the solves and the evaluations that a limit would use. */
public final class FrontierRun {
  private FrontierRun() {}

  /**
   * The curve, on which more is better in both the reward and the measure.
   *
   * @param tolerance negative for the default
   */
  public static <S, A> Sandwich of(
      IndexedModel<S, A> mdp, String measure, boolean lowering, double tolerance, Options options) {
    MeasureLimit side = new MeasureLimit(measure, 0, lowering);
    double absolute = options.tolerance().orElse(Double.POSITIVE_INFINITY);
    try {
      return LimitsRun.runUnchecked(
          Limits.none(mdp).and(side),
          options,
          run -> {
            DichotomicSearch.Evaluator evaluator =
                (choice, wanted) -> {
                  LimitsCandidate<S, A> found =
                      run.evaluate(PairFlows.of(choice), "a corner's policy", k -> wanted[k]);
                  found.sharpen();
                  Figure reward = found.figures.get(0);
                  Figure measured = found.figures.get(1);
                  return new double[][] {
                    {mdp.signed(reward.value()), reward.error()},
                    {Limits.oriented(side, measured.value()), measured.error()}
                  };
                };
            return DichotomicSearch.of(run.problem, evaluator, tolerance, absolute, run.budget);
          });
    } catch (Unbounded endless) {
      throw new UndefinedValueException(
          "the frontier has no end at discount 1: "
              + (endless.inescapable
                  ? "no policy can be sure to end the episode, or to stop both its rewards and "
                      + measure
                  : "a policy can go on for ever, with a total of the objective or of "
                      + measure
                      + " that keeps improving or never settles")
              + ". Make every cycle end, or use a discount below 1 or a horizon");
    }
  }
}
