package dev.bellman;

import java.util.List;

/**
 * The values of the best policy within some limits. It is best from the start, and need not be from
 * any other state.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface ConstrainedSolution<S, A> extends Evaluation<S, A>, ConstrainedOptimum {
  /** The states in which the policy chooses by chance, at some step if there is a horizon. */
  List<S> randomizedStates();
}
