package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.List;

/** The one implementation of {@link Solution}. */
final class TabularSolution<S, A> extends TabularEvaluation<S, A> implements Solution<S, A> {
  private TabularSolution(IndexedModel<S, A> mdp, Certified certified, Policy<S, A> policy) {
    super(mdp, certified, policy);
  }

  static <S, A> TabularSolution<S, A> of(IndexedModel<S, A> mdp, Certified certified) {
    ValuesByStep layers = certified.layers();
    Policy<S, A> policy =
        !mdp.criterion().hasHorizon()
            ? Policy.of(s -> chosen(mdp, layers, 0, s))
            : Policy.timed((t, s) -> chosen(mdp, layers, t, s));
    return new TabularSolution<>(
        mdp, certified, TablePolicies.printable(mdp, policy.named("optimal")));
  }

  /** A new array of the pair taken in each state at a step, −1 in terminal ones. */
  int[] choice(int t) {
    return layers.choice(mdp.checkStep(t));
  }

  @Override
  PolicyTable policyTable(int t) {
    return PolicyTable.deterministic(mdp.tables(t), choice(t));
  }

  @Override
  public A action(S state) {
    return !mdp.criterion().hasHorizon()
        ? action(0, state)
        : Steps.common(mdp.criterion().lastStep(), t -> action(t, state));
  }

  @Override
  public A action(int t, S state) {
    return chosen(mdp, layers, t, state);
  }

  @Override
  public List<A> optimalActions(S state) {
    return Steps.common(mdp.criterion().decisionSteps(), t -> optimalActions(t, state));
  }

  @Override
  public List<A> optimalActions(int t, S state) {
    int s = mdp.indexOf(state);
    int chosen = layers.choices.pair(mdp.checkStep(t), s);
    Tables tables = mdp.tables(t);
    double value = values(t)[s];
    List<A> candidates = new ArrayList<>();
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      // Each pair gets its own rounding, so that one huge penalty doesn't blur the rest.
      double magnitude = Math.abs(pairReward(t, pair)) + layers.maxValue;
      double doubt = Rounding.up(2 * layers.bound + certified.accuracy().qRounding(magnitude));
      double q = pairValue(t, s, pair);
      if (pair == chosen || q == value || value - q <= doubt) {
        candidates.add(mdp.actionOf(t, pair));
      }
    }
    return List.copyOf(candidates);
  }

  @Override
  public double policyLossBound() {
    return layers.lossBound;
  }

  @Override
  public Algorithm algorithm() {
    return certified.options().algorithm();
  }

  private static <S, A> A chosen(IndexedModel<S, A> mdp, ValuesByStep layers, int t, S state) {
    int pair = layers.choices.pair(mdp.checkStep(t), mdp.indexOf(state));
    if (pair < 0) {
      throw TablePolicies.noAction(state);
    }
    return mdp.actionOf(t, pair);
  }
}
