package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.LongRunSolution;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.LongRunSolving.CertifiedGains;
import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.List;

/** The one implementation of {@link LongRunSolution}. */
final class TabularLongRunSolution<S, A> extends TabularLongRunEvaluation<S, A>
    implements LongRunSolution<S, A> {
  TabularLongRunSolution(PolicyLongRun<S, A> behaviour, CertifiedGains certified) {
    super(behaviour, null, certified);
  }

  @Override
  public A action(S state) {
    return TablePolicies.chosen(behaviour.mdp, 0, gains.choice(), state);
  }

  @Override
  public A action(int t, S state) {
    mdp.checkStep(t);
    return action(state);
  }

  @Override
  public List<A> optimalActions(S state) {
    return optimalActions(0, state);
  }

  @Override
  public List<A> optimalActions(int t, S state) {
    int s = mdp.indexOf(state);
    int[] pairStart = mdp.tables(mdp.checkStep(t)).pairStart;
    List<A> candidates = new ArrayList<>();
    for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
      double doubt = Rounding.up(errorBound() + policyLossBound() + pairBound(t, pair));
      if (pair == gains.choice()[s] || values(t)[s] - pairValue(t, s, pair) <= doubt) {
        candidates.add(mdp.actionOf(t, pair));
      }
    }
    return List.copyOf(candidates);
  }

  @Override
  public Algorithm algorithm() {
    return Algorithm.POLICY_ITERATION;
  }

  @Override
  public double policyLossBound() {
    return gains.lossBound();
  }
}
