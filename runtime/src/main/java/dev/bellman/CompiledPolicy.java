package dev.bellman;

/**
 * The optimal action and value of each state as a plain lookup, which neither solves nor allocates.
 * It comes from the class generated for a model with {@code compilePolicy = true}. Immutable and
 * thread-safe. The generated {@code XEvaluator} gives the same figures without this library.
 *
 * <p>With {@code maxLeaves} or {@code maxLoss}, the actions, values and Q are those of the tree,
 * and {@link #policyLossBound} is the tree's loss.
 *
 * <p>With a horizon, a query without {@code t} throws {@link IllegalStateException} where its
 * answer depends on the step. A state outside the model gives {@link IllegalArgumentException}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface CompiledPolicy<S, A> {
  /** The best action in a non-terminal state; of several equally good, the first declared. */
  A action(S state);

  /** The best action at step {@code t}. */
  A action(int t, S state);

  /**
   * The optimal value of a state, or its cost in a model that minimizes, or its gain in a long-run
   * model.
   */
  double value(S state);

  /** The optimal value from step {@code t} on. */
  double value(int t, S state);

  /**
   * The value of taking an available action, and acting optimally afterwards.
   *
   * @throws UnsupportedOperationException if steps × states × actions is more than 500,000
   */
  double q(S state, A action);

  /** Q at step {@code t}. */
  double q(int t, S state, A action);

  /** A proved bound on the error of one {@link #q}. */
  double qErrorBound(S state, A action);

  /** A proved bound on the error of one Q at step {@code t}. */
  double qErrorBound(int t, S state, A action);

  /** Whether this is a state of the model. */
  boolean contains(S state);

  /** Whether the state ends the episode, and so has no action. */
  boolean isTerminal(S state);

  /** A proved bound on |returned − true| for every value. */
  double errorBound();

  /** A proved bound on what following {@link #action} can lose against the optimum. */
  double policyLossBound();

  /** The actions as a policy, for evaluation or simulation. */
  Policy<S, A> policy();
}
