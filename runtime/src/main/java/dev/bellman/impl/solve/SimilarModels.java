package dev.bellman.impl.solve;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries results from one model to a similar one, which need not have all the same states. */
public final class SimilarModels {
  private SimilarModels() {}

  /**
   * Solves from the guess V₁ + reach · (V₁ − V₀), where V₁ is the last solution and V₀ the one
   * before. Optimal values are piecewise linear in a price, so along a sweep of one that guess is
   * exact until the policy changes.
   */
  public static <S, A> Solution<S, A> solve(
      Mdp<S, A> model,
      @Nullable Solution<?, ?> last,
      @Nullable Solution<?, ?> before,
      double reach,
      Options options) {
    IndexedModel<S, A> mdp = IndexedModel.of(model);
    boolean guesses = CriterionSolver.of(mdp).usesGuess();
    double[] guess = guesses ? carried(mdp, last) : null;
    double[] older = guesses ? carried(mdp, before) : null;
    for (int s = 0; guess != null && older != null && s < guess.length; s++) {
      double ahead = guess[s] + reach * (guess[s] - older[s]);
      guess[s] = Double.isFinite(ahead) ? ahead : guess[s];
    }
    return Solving.solveFrom(mdp, guess, options);
  }

  /**
   * The states of the first model in which both solutions choose at step t, and choose differently.
   */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  public static <S, A> IntStream changedStates(Solution<S, A> first, Solution<?, ?> second, int t) {
    TabularEvaluation<S, A> one = ((TabularSolution<S, A>) first).evaluation();
    TabularEvaluation<S, ?> other = alike(one.mdp, second);
    if (other == null || t >= other.mdp.criterion().decisionSteps()) {
      return IntStream.empty();
    }
    int[] pairs = one.layers.choice(t);
    int[] otherPairs = other.layers.choice(t);
    IntStream states = IntStream.range(0, pairs.length);
    if (one.mdp.states() == other.mdp.states()
        && one.mdp.actions() == other.mdp.actions()
        && one.mdp.tables(t).pairStart == other.mdp.tables(t).pairStart) {
      return states.filter(s -> pairs[s] != otherPairs[s]);
    }
    return states.filter(
        s -> {
          int there = other.mdp.states().find(one.mdp.states().get(s));
          return pairs[s] >= 0
              && there >= 0
              && otherPairs[there] >= 0
              && !one.mdp.actionOf(t, pairs[s]).equals(other.mdp.actionOf(t, otherPairs[there]));
        });
  }

  /** What an earlier result makes each state worth, signed as the tables are; 0 if nothing. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  static <S> double @Nullable [] carried(IndexedModel<S, ?> mdp, @Nullable Object result) {
    TabularEvaluation<S, ?> earlier = alike(mdp, result);
    if (earlier == null) {
      return null;
    }
    boolean same = earlier.mdp.states() == mdp.states() && !earlier.mdp.criterion().isAverage();
    double[] known = earlier.values(0);
    double[] values = new double[mdp.states().size()];
    Arrays.setAll(
        values,
        s -> {
          double worth = same ? earlier.mdp.signed(known[s]) : worth(earlier, mdp.states().get(s));
          return Double.isFinite(worth) && !mdp.tables(0).isTerminal(s) ? mdp.signed(worth) : 0;
        });
    return values;
  }

  private static <S> double worth(TabularEvaluation<S, ?> earlier, S state) {
    return earlier.mdp.states().contains(state) ? earlier.worth(state) : 0;
  }

  /** The result, unless its states are of another type. */
  @SuppressWarnings("unchecked") // Tried out here.
  private static <S> @Nullable TabularEvaluation<S, ?> alike(
      IndexedModel<S, ?> mdp, @Nullable Object result) {
    if (!(result instanceof TabularEvaluation<?, ?> earlier)) {
      return null;
    }
    try {
      int unused = earlier.mdp.states().indexOf(mdp.states().get(0));
      return (TabularEvaluation<S, ?>) earlier;
    } catch (ClassCastException otherType) {
      return null;
    }
  }
}
