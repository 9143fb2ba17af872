package dev.bellman;

/**
 * The optimal gains of a model, and a policy that attains them. The measures, the shares and the
 * bias are that policy's.
 *
 * <p>In a state that the policy leaves for good, the {@link #action} is one that earns most on the
 * way among those that keep the gain. The {@link #optimalActions} are those whose Q the bounds
 * can't place below the gain. The {@link #policyLossBound} is one on the gain.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface LongRunSolution<S, A> extends LongRunEvaluation<S, A>, Solution<S, A> {}
