package dev.bellman;

/**
 * A number for each state, the policy that it belongs to, and a proved bound on its error. Values,
 * long-run averages and chances of reaching a target are all results of this kind, and each can be
 * printed, reported and exported. Immutable, thread-safe, and not for implementing.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface PolicyResult<S, A> extends MarkovChain.ByStart<S> {
  /** The policy that the numbers belong to. */
  Policy<S, A> policy();

  /**
   * A proved bound on the error of one state's number. It is at most {@link #errorBound()}, and far
   * less where that is set by a huge number elsewhere.
   */
  default double errorBound(S state) {
    return errorBound();
  }
}
