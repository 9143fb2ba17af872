package dev.bellman.analysis;

import dev.bellman.Analysis;
import dev.bellman.Solution;
import java.util.List;

/**
 * The nominal optimum's policy beside the robust one: the range of each, and where they decide
 * differently. Immutable, and not for implementing.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface RobustComparison<S, A> extends Analysis {
  /** The optimum of the model as it was given. */
  Solution<S, A> nominal();

  /** The best policy for the worst case. */
  RobustSolution<S, A> robust();

  /** The {@linkplain Robust#range range} of the nominal policy. */
  Enclosure nominalRange();

  /** The range of the robust policy. */
  Enclosure robustRange();

  /**
   * The states in which, at some step, the robust policy takes another action and has a better
   * worst case. Those where it gains most come first.
   */
  List<S> differences();
}
