package dev.bellman.analysis;

import dev.bellman.PolicyResult;

/**
 * A policy's values in the worst case, or in the best, over all the models of a {@link Robust}.
 * Immutable, thread-safe, and not for implementing.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface RobustValues<S, A> extends PolicyResult<S, A> {
  /**
   * The expected return, or cost, from a state.
   *
   * @throws IllegalStateException if it depends on the step
   */
  double value(S state);

  /** The same from step {@code t} on, discounted to that step. */
  double value(int t, S state);

  /**
   * The mean of the values over the start distribution, good to the error bound.
   *
   * @throws IllegalStateException if the model has no start
   */
  double expectedReturn();
}
