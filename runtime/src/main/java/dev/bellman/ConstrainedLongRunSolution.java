package dev.bellman;

/**
 * The long run of the best policy within some limits. It is best from the start, and need not be
 * from any other state.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface ConstrainedLongRunSolution<S, A>
    extends LongRunEvaluation<S, A>, ConstrainedSolution<S, A> {}
