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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
          run ->
              DichotomicSearch.of(
                  run.problem,
                  choice ->
                      evaluator(
                          run.candidate(PairFlows.of(choice), "a corner's policy"), mdp, side),
                  tolerance,
                  absolute,
                  run.budget));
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

  private static <S, A> DichotomicSearch.Evaluator evaluator(
      LimitsCandidate<S, A> policy, IndexedModel<S, A> mdp, MeasureLimit side) {
    boolean discounted = !mdp.criterion().hasHorizon() && mdp.inEqualSteps().discount() < 1;
    return (k, wanted, guess) -> {
      double sign = k == 0 ? 1 : mdp.signed(Limits.oriented(side, 1));
      policy.evaluate(k == 0 ? null : side.measure(), wanted, times(sign, guess));
      int last = policy.figures.size() - 1;
      policy.sharpenIfRough(last);
      Figure figure = policy.figures.get(last);
      return new DichotomicSearch.Evaluated(
          sign * mdp.signed(figure.value()),
          figure.error(),
          discounted ? times(sign, policy.results.get(last).values(0)) : null);
    };
  }

  private static double @Nullable [] times(double sign, double @Nullable [] values) {
    return values == null ? null : Arrays.stream(values).map(value -> sign * value).toArray();
  }
}
