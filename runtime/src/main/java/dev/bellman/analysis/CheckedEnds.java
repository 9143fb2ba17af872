package dev.bellman.analysis;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.tables.Intervals;
import java.util.function.Supplier;

/** Asks a user's rules for the intervals of step t, and refuses those that nothing fits. */
record CheckedEnds<S, A>(IndexedModel<S, A> mdp, int t, Robust.End<S, A> low, Robust.End<S, A> high)
    implements Intervals.Rule {
  /** As for the chances of a model. */
  private static final double SUM_TOLERANCE = 1e-7;

  @Override
  public void describe(int s, int pair, int next, double chance, double[] ends) {
    S state = mdp.states().get(s);
    A action = mdp.actionOf(t, pair);
    S target = mdp.states().get(next);
    ends[0] = low.of(state, action, target, chance);
    ends[1] = high.of(state, action, target, chance);
    if (!(ends[0] <= ends[1] && ends[0] <= 1 + SUM_TOLERANCE && ends[1] >= 0)) {
      throw refusal(
          s,
          pair,
          ("the chance of " + Labels.readable(target) + " can't be from ")
              + (Digits.exact(ends[0]) + " to " + Digits.exact(ends[1])));
    }
  }

  @Override
  public void checkTotals(int s, int pair, double least, double most) {
    if (least > 1 + SUM_TOLERANCE) {
      throw refusal(s, pair, "the lower ends add up to " + Digits.show(least) + ", more than 1");
    }
    if (most < 1 - SUM_TOLERANCE) {
      throw refusal(
          s,
          pair,
          ("the upper ends add up to " + Digits.show(most) + ", less than 1")
              + " (only next states with a chance in the model count)");
    }
  }

  /** Reads the rules as those of rewards, and gives the worse end of each or else the better. */
  Intervals.Pay pay(boolean worse) {
    return (s, pair, next, reward) -> {
      S state = mdp.states().get(s);
      S target = mdp.states().get(next);
      double least = low.of(state, mdp.actionOf(t, pair), target, mdp.signed(reward));
      double most = high.of(state, mdp.actionOf(t, pair), target, mdp.signed(reward));
      checkAmounts(
          least,
          most,
          () -> "what " + place(s, pair) + " pays on reaching " + Labels.readable(target));
      return mdp.signed(worse == mdp.minimizes() ? most : least);
    };
  }

  static void checkAmounts(double least, double most, Supplier<String> what) {
    if (!(least <= most && Double.isFinite(least) && Double.isFinite(most))) {
      throw new IllegalArgumentException(
          (what.get() + " can't be from " + Digits.exact(least) + " to " + Digits.exact(most))
              + ": give finite ends, the lower first");
    }
  }

  private IllegalArgumentException refusal(int s, int pair, String why) {
    return new IllegalArgumentException(
        "no distribution fits the intervals of " + place(s, pair) + ": " + why);
  }

  /** A pair in a message, such as "RUN in state UP at t = 2". */
  private String place(int s, int pair) {
    return Labels.readable(mdp.actionOf(t, pair))
        + (" in state " + Labels.readable(mdp.states().get(s)))
        + (mdp.dependsOnTime() ? " at t = " + t : "");
  }
}
