package dev.bellman.spi;

import dev.bellman.BellmanException;
import dev.bellman.Evaluation;
import dev.bellman.NoAction;
import dev.bellman.Rules;
import dev.bellman.Solution;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.impl.generated.Fingerprint;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;

/**
 * A solution or a tree as flat arrays, step by step and within a step state by state. Without a
 * horizon there is one step.
 *
 * @param choices the number of the action to take; −1 in a terminal state
 * @param values one step more than the choices if there is a horizon
 * @param q a number for every action of every state, NaN where it is not available; empty if Q is
 *     left out
 * @param qErrorBounds laid out as q; empty if each of them is the error bound
 * @param errorBound the bound on every value
 * @param policyLossBound the most that the choices can lose
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record Figures(
    int[] choices,
    double[] values,
    double[] q,
    double[] qErrorBounds,
    double errorBound,
    double policyLossBound) {

  /** Q is left out where steps × states × actions is more than this. */
  public static final int MAX_Q = 500_000;

  /** What a model without Q says when asked for one. */
  public static final String NO_Q =
      "Q was left out of this policy, because steps * states * actions is more than 500,000 or"
          + " because Q has no proved bound here. Solve the model to get it";

  private static final double[] NONE = {};

  static <S, A> Figures solve(IndexedModel<S, A> mdp) {
    Solution<S, A> best = TabularMdp.of(mdp).solve();
    return of(mdp, best::action, best, best.policyLossBound());
  }

  static <S, A> Figures of(IndexedModel<S, A> mdp, PolicyTree<S, A> tree) {
    return of(mdp, tree.policy()::action, tree.evaluation(), tree.lossBound());
  }

  private static <S, A> Figures of(
      IndexedModel<S, A> mdp, Rules.TimedChoice<S, A> action, Evaluation<S, A> own, double loss) {
    Figures figures = read(mdp, action, own::value, own.errorBound(), loss);
    if ((long) figures.choices.length * mdp.actions().size() > MAX_Q
        || mdp.actions().get(0) instanceof NoAction) {
      return figures;
    }
    try {
      return figures.withQ(mdp, own::q, own::qErrorBound);
    } catch (BellmanException unproved) {
      // In the long run Q needs a solve of its own, and the policy is right without it.
      return figures;
    }
  }

  static <S, A> Figures read(
      IndexedModel<S, A> mdp,
      Rules.TimedChoice<S, A> action,
      Rules.TimedStateReward<S> value,
      double errorBound,
      double policyLossBound) {
    int horizon = mdp.criterion().horizon().orElse(0);
    int count = mdp.states().size();
    int[] choices = new int[Math.multiplyExact(Math.max(1, horizon), count)];
    double[] values = new double[Math.multiplyExact(horizon + 1, count)];
    for (int s = 0; s < count; s++) {
      S state = mdp.states().get(s);
      for (int t = 0; t <= horizon; t++) {
        values[t * count + s] = value.pay(t, state);
      }
      boolean terminal = mdp.isTerminal(state);
      for (int t = 0; t < Math.max(1, horizon); t++) {
        choices[t * count + s] = terminal ? -1 : mdp.actions().find(action.choose(t, state));
      }
    }
    return new Figures(choices, values, NONE, NONE, errorBound, policyLossBound);
  }

  <S, A> Figures withQ(
      IndexedModel<S, A> mdp, Rules.TimedReward<S, A> value, Rules.TimedReward<S, A> bound) {
    double[] bounds = byAction(mdp, bound);
    boolean alike = Arrays.stream(bounds).noneMatch(each -> each > errorBound);
    return new Figures(
        choices, values, byAction(mdp, value), alike ? NONE : bounds, errorBound, policyLossBound);
  }

  /** A hash of all the numbers. */
  public String digest() {
    Fingerprint digest = new Fingerprint();
    Arrays.stream(choices).forEach(digest::add);
    for (double[] numbers : Arrays.asList(values, q, qErrorBounds)) {
      Arrays.stream(numbers).forEach(digest::add);
    }
    return digest.toString();
  }

  private <S, A> double[] byAction(IndexedModel<S, A> mdp, Rules.TimedReward<S, A> figure) {
    int states = mdp.states().size();
    int actions = mdp.actions().size();
    double[] numbers = new double[Math.multiplyExact(choices.length, actions)];
    Arrays.fill(numbers, Double.NaN);
    for (int entry = 0; entry < choices.length; entry++) {
      int t = entry / states;
      int s = entry % states;
      Tables tables = mdp.tables(t);
      S state = mdp.states().get(s);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        int a = tables.action[pair];
        numbers[entry * actions + a] = figure.pay(t, state, mdp.actions().get(a));
      }
    }
    return numbers;
  }
}
