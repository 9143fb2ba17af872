package dev.bellman.analysis;

/**
 * The policy whose worst case is best, with its values in that worst case.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface RobustSolution<S, A> extends RobustValues<S, A> {
  /**
   * The action in a non-terminal state.
   *
   * @throws IllegalStateException if it depends on the step
   */
  A action(S state);

  /** The action at step {@code t}. */
  A action(int t, S state);

  /** A proved bound on how far the policy's worst case is from the best one, in any state. */
  double policyLossBound();
}
