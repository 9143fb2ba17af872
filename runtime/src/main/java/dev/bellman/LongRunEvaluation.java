package dev.bellman;

/**
 * What a policy does in the long run, with proved bounds. Immutable and thread-safe.
 *
 * <p>The {@link #value} of a state is its gain. The {@link #q} of an action is the rate at which it
 * earns if a change of {@link #bias} h counts as earned: (r + E h(s') − h(s)) / τ, where τ is the
 * action's mean duration. That is the gain for an action that the policy surely takes, and more for
 * one that would improve it. It is infinite for an action that is proved to change the gain itself.
 * Each Q has its own {@link #qErrorBound}.
 *
 * <p>Measures, shares, Q and the bias are computed when first asked for, with the same options, so
 * those calls can throw {@link NotConvergedException} too.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface LongRunEvaluation<S, A> extends Evaluation<S, A> {
  /** The model that these figures belong to. */
  @Override
  LongRun<S, A> model();

  /** The expected long-run average from a state, for each step or unit of time. */
  default double gain(S state) {
    return value(state);
  }

  /**
   * The expected long-run average from the start.
   *
   * @throws IllegalStateException if that depends on the state, and the model has no start
   */
  default double gain() {
    return expectedReturn();
  }

  /** A proved bound on |returned − true| for every gain, rounding included. */
  @Override
  double errorBound();

  /**
   * A part of the reward or a measure, under the same policy.
   *
   * @throws IllegalArgumentException if the model has none of that name
   */
  @Override
  LongRunEvaluation<S, A> measure(String name);

  /**
   * The expected long-run share of time in a state, from the start.
   *
   * @throws IllegalStateException if that depends on the first state, and the model has no start
   */
  double share(S state);

  /** A proved bound on the errors of all shares together, and so of any sum of them. */
  double shareErrorBound();

  /**
   * How much more than its gain the policy earns in all, when it starts in the given state. Its
   * long-run mean is 0 from every state.
   */
  double bias(S state);

  /** A proved bound on |returned − true| for every bias. */
  double biasErrorBound();
}
