package dev.bellman;

import java.util.List;

/**
 * The optimal gains of a model, and a policy that attains them. The measures, the shares and the
 * bias are that policy's.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface LongRunSolution<S, A> extends LongRunEvaluation<S, A>, Solution<S, A> {
  /**
   * The best action in a state that is not terminal. In a state that the policy leaves for good, it
   * is one that earns most on the way among those that keep the gain.
   */
  @Override
  A action(S state);

  /** The actions whose Q the bounds can't place below the gain, and so below the policy's own. */
  @Override
  List<A> optimalActions(S state);

  /** A proved bound on how far the policy's gain falls short of the optimum, from any state. */
  @Override
  double policyLossBound();
}
