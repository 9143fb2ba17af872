package dev.bellman.impl.solve;

import dev.bellman.Algorithm;
import dev.bellman.LongRunSolution;
import dev.bellman.Solution;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.List;

/** The one implementation of {@link Solution}: what it adds to an evaluation of any criterion. */
public interface TabularSolution<S, A> extends Solution<S, A> {
  /** This object, as the evaluation that it extends. */
  TabularEvaluation<S, A> evaluation();

  @Override
  default A action(S state) {
    Criterion criterion = evaluation().mdp.criterion();
    return !criterion.hasHorizon()
        ? action(0, state)
        : Steps.common(criterion.lastStep(), t -> action(t, state));
  }

  @Override
  default A action(int t, S state) {
    return TablePolicies.chosen(evaluation().mdp, evaluation().layers.choices, t, state);
  }

  @Override
  default List<A> optimalActions(S state) {
    return Steps.common(
        evaluation().mdp.criterion().decisionSteps(), t -> optimalActions(t, state));
  }

  @Override
  default List<A> optimalActions(int t, S state) {
    TabularEvaluation<S, A> result = evaluation();
    IndexedModel<S, A> mdp = result.mdp;
    int s = mdp.indexOf(state);
    int chosen = result.layers.choices.pair(mdp.checkStep(t), s);
    int[] pairStart = mdp.tables(t).pairStart;
    double value = result.values(t)[s];
    List<A> candidates = new ArrayList<>();
    for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
      double doubt = Rounding.up(result.layers.bound(s) + result.pairBound(t, pair));
      double q = result.pairValue(t, s, pair);
      if (pair == chosen || q == value || value - q <= doubt) {
        candidates.add(mdp.actionOf(t, pair));
      }
    }
    return List.copyOf(candidates);
  }

  @Override
  default double policyLossBound() {
    return evaluation().layers.lossBound;
  }

  @Override
  default Algorithm algorithm() {
    return evaluation().certificate.options().algorithm();
  }

  /** The solution for a sum of rewards. */
  final class OfSum<S, A> extends TabularEvaluation<S, A> implements TabularSolution<S, A> {
    OfSum(IndexedModel<S, A> mdp, Certificate found) {
      super(mdp, TabulatedPolicy.choosing(mdp, found.layers()), found);
    }

    @Override
    public TabularEvaluation<S, A> evaluation() {
      return this;
    }
  }

  /** The solution for the long run. */
  final class OfAverage<S, A> extends TabularLongRunEvaluation<S, A>
      implements TabularSolution<S, A>, LongRunSolution<S, A> {
    OfAverage(IndexedModel<S, A> mdp, Certificate found) {
      super(mdp, TabulatedPolicy.choosing(mdp, found.layers()), found);
    }

    @Override
    public TabularEvaluation<S, A> evaluation() {
      return this;
    }
  }
}
