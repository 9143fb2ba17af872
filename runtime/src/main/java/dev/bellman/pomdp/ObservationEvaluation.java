package dev.bellman.pomdp;

import dev.bellman.Policy;
import dev.bellman.Progress;
import java.util.List;

/**
 * The values of a policy that sees only the last observation, by the state that it doesn't see.
 * Immutable and thread-safe.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <O> the type of observations
 */
public interface ObservationEvaluation<S, A, O> {
  /** The model that these values belong to. */
  Pomdp<S, A, O> model();

  /** The policy that these values belong to. */
  Policy<O, A> policy();

  /**
   * The expected return from the start distribution.
   *
   * @throws IllegalStateException if the model has no start
   */
  double expectedReturn();

  /** Whether every action that the policy may begin with is available in the given state. */
  boolean canStartIn(S start);

  /**
   * The expected return of an episode that starts in the given state.
   *
   * @throws IllegalArgumentException unless the policy {@link #canStartIn} it
   */
  double value(S start);

  /** The expected return of taking an available action in a state, and following the policy. */
  double q(S state, A action);

  /** The same at step {@code t}, which a model with a horizon needs. */
  double q(int t, S state, A action);

  /** A proved bound on |returned − true| for all of these, rounding included. */
  double errorBound();

  /**
   * The values of one of the hidden model's parts or measures under the same policy, with a bound
   * of their own. Rewards that depend on what is seen belong to no part.
   *
   * @throws IllegalArgumentException if the hidden model has none of that name
   */
  ObservationEvaluation<S, A, O> measure(String name);

  /** The bound as the iterations went by. */
  List<Progress> history();
}
