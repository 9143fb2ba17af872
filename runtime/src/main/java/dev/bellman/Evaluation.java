package dev.bellman;

import java.util.List;
import java.util.Map;

/**
 * The values of a policy, with a proved bound on their error. Immutable and thread-safe.
 *
 * <p>With a horizon T, values exist for t from 0 to T and actions for t below T. A query without
 * {@code t} throws {@link IllegalStateException} where its answer depends on the step. For what V
 * and Q are in the long run, see {@link LongRunEvaluation}.
 *
 * <pre>{@code
 * Evaluation<Wear, Job> cautious = machine.evaluate(Policy.of(wear -> Job.SERVICE));
 * double worth = cautious.value(Wear.NEW); // within cautious.errorBound() of the truth
 * double gained = cautious.advantage(Wear.NEW, Job.RUN); // by running once instead
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Evaluation<S, A> extends PolicyResult<S, A>, ValueFunction<S>, QFunction<S, A> {
  /** The model that these values belong to. */
  Mdp<S, A> model();

  /** The policy that these values belong to, as it answered when it was evaluated. */
  @Override
  Policy<S, A> policy();

  /** The {@link #value} of a state at step 0. */
  @Override
  default double from(S state) {
    return value(0, state);
  }

  /** The {@link #expectedReturn}. */
  @Override
  default double fromStart() {
    return expectedReturn();
  }

  /** V(s): the expected discounted return from a state. */
  @Override
  double value(S state);

  /** V(t, s): the expected return from step {@code t} on, discounted to that step. */
  double value(int t, S state);

  /** Q(s, a): the expected return of taking an available action and then following the policy. */
  @Override
  double q(S state, A action);

  /** Q(t, s, a). */
  double q(int t, S state, A action);

  /** Q(s, a) − V(s), good to twice the error bound. For costs, negative is better. */
  double advantage(S state, A action);

  /** Q(t, s, a) − V(t, s). */
  double advantage(int t, S state, A action);

  /**
   * The mean of V over the start distribution, from step 0, good to the error bound.
   *
   * @throws IllegalStateException if the model has no start
   */
  double expectedReturn();

  /**
   * A proved bound on |returned − true|, rounding included, for every V, and for every Q but those
   * of huge rewards: see {@link #qErrorBound}. An infinite value is exact.
   */
  @Override
  double errorBound();

  /**
   * A proved bound on the error of one Q. It is {@link #errorBound}, unless the action's reward is
   * so huge, such as a penalty of 1e18, that a double can't hold its Q that finely.
   */
  double qErrorBound(S state, A action);

  /** A proved bound on the error of Q(t, s, a). */
  double qErrorBound(int t, S state, A action);

  /**
   * The values of one of the model's {@linkplain Mdp#parts parts} or {@linkplain Mdp#measures
   * measures} under the same policy, with a bound of their own. They are computed on the first
   * call, with the options of this result.
   *
   * @throws IllegalArgumentException if the model has no such part or measure
   */
  Evaluation<S, A> measure(String name);

  /** The policy's value in a state, split into the model's {@linkplain Mdp#parts parts}. */
  Map<String, Double> valueParts(S state);

  /** V(t, s) by part. */
  Map<String, Double> valueParts(int t, S state);

  /** The policy's Q of an action, split into the model's {@linkplain Mdp#parts parts}. */
  Map<String, Double> qParts(S state, A action);

  /** Q(t, s, a) by part. */
  Map<String, Double> qParts(int t, S state, A action);

  /** The bound as the iterations went by, thinned to at most 512 entries. */
  List<Progress> history();
}
