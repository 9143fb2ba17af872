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
import java.util.Optional;

/** The one implementation of {@link Solution}: what it adds to an evaluation of any criterion. */
public interface TabularSolution<S, A> extends Solution<S, A> {
  /** This object, as the evaluation that it extends. */
  TabularEvaluation<S, A> evaluation();

  /** The algorithm that the options named. */
  Algorithm asked();

  /** The chosen pair of each state at a step; negative in terminal ones. Nobody may write to it. */
  default int[] choice(int t) {
    return evaluation().layers.choice(t);
  }

  /** The error bound of the state with this number. */
  default double errorBoundAt(int state) {
    return evaluation().certificate.errorBound(state);
  }

  /** Which algorithm ran in place of the one asked for, and why; empty if that one ran. */
  default Optional<String> substitution() {
    if (asked() == Algorithm.AUTOMATIC || asked() == algorithm()) {
      return Optional.empty();
    }
    String why =
        algorithm() == Algorithm.AUTOMATIC
            ? "stalled"
            : "can be chosen only with a discount below 1 or a discount rate, and no horizon";
    return Optional.of(algorithm() + ", since " + asked() + " " + why);
  }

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
    private final Algorithm asked;

    OfSum(IndexedModel<S, A> mdp, Certificate found, Algorithm asked) {
      super(mdp, TabulatedPolicy.choosing(mdp, found.layers()), found);
      this.asked = asked;
    }

    @Override
    public Algorithm asked() {
      return asked;
    }

    @Override
    public TabularEvaluation<S, A> evaluation() {
      return this;
    }
  }

  /** The solution for the long run. */
  final class OfAverage<S, A> extends TabularLongRunEvaluation<S, A>
      implements TabularSolution<S, A>, LongRunSolution<S, A> {
    private final Algorithm asked;

    OfAverage(IndexedModel<S, A> mdp, Certificate found, Algorithm asked) {
      super(mdp, TabulatedPolicy.choosing(mdp, found.layers()), found);
      this.asked = asked;
    }

    @Override
    public Algorithm asked() {
      return asked;
    }

    @Override
    public TabularEvaluation<S, A> evaluation() {
      return this;
    }
  }
}
