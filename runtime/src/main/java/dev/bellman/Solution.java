package dev.bellman;

import java.util.List;

/**
 * The optimal values of a model, and a policy that attains them.
 *
 * <pre>{@code
 * Solution<Wear, Job> best = machine.solve();
 * Job job = best.action(Wear.WORN);
 * double worth = best.value(Wear.WORN); // within best.errorBound() of the truth
 * System.out.println(best); // a table of states, values and actions
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Solution<S, A> extends Evaluation<S, A> {
  /**
   * The best action in a non-terminal state; of several equally good, the first declared. In a very
   * large model, or with very little discount, a tie between actions whose outcomes differ may fall
   * to any of the {@link #optimalActions}.
   */
  A action(S state);

  /** The best action at step {@code t}. */
  A action(int t, S state);

  /**
   * The actions that the error bound can't rule out. Every optimal action is among them, but for
   * the long run see {@link LongRunSolution}.
   */
  List<A> optimalActions(S state);

  /** The actions at step {@code t} that the error bound can't rule out. */
  List<A> optimalActions(int t, S state);

  /** The policy that takes {@link #action}. */
  @Override
  Policy<S, A> policy();

  /** A proved bound on what {@link #policy} can lose against the optimum, from any state. */
  double policyLossBound();

  /**
   * The algorithm that gave this result: value iteration with a horizon, policy iteration without
   * discount and in the long run, and otherwise the one asked for, or the automatic one if that one
   * stalled.
   */
  Algorithm algorithm();
}
