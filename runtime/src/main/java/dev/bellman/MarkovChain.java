package dev.bellman;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularChain;
import java.util.Map;

/**
 * What a model does under a policy, rewards aside. Thread-safe, and not for implementing.
 *
 * <p>Each query computes its numbers with a proved bound, or throws {@link NotConvergedException}.
 * The tolerance applies as it does to values. A query that needs the start throws {@link
 * IllegalStateException} if there is none. One that counts steps throws {@link
 * InvalidModelException} if the model has rates or durations.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface MarkovChain<S, A> {
  /** The chain of a model in which nothing is chosen, with the default options. */
  static <S> MarkovChain<S, NoAction> of(Mdp<S, NoAction> chain) {
    return of(chain, chain.uniformPolicy());
  }

  /** The chain of a policy, with the default options. */
  static <S, A> MarkovChain<S, A> of(Mdp<S, A> mdp, Policy<S, A> policy) {
    return of(mdp, policy, Options.defaults());
  }

  /**
   * The chain of a policy. The options hold for each query on its own; with a horizon or a step to
   * reach, each step counts as an iteration.
   *
   * @throws InvalidModelException if the policy breaks a rule; a query throws it for later steps
   */
  static <S, A> MarkovChain<S, A> of(Mdp<S, A> mdp, Policy<S, A> policy, Options options) {
    return TabularChain.of(IndexedModel.of(mdp), policy, options);
  }

  /** This chain, always starting in the given state. */
  MarkovChain<S, A> startingIn(S state);

  /** The chance of reaching a terminal state: ever, or by the horizon. The discount is ignored. */
  ByStart<S> endingProbability();

  /**
   * The expected number of steps until a terminal state or the horizon. It is infinite where the
   * episode may never end. The discount is ignored.
   */
  ByStart<S> episodeLength();

  /**
   * The expected time until a terminal state, in a model with rates or durations. In any other,
   * each step takes 1. It is infinite where the episode may never end. The discount is ignored.
   */
  ByStart<S> episodeDuration();

  /**
   * Where the chain is after {@code t} steps from the start. An episode that has ended stays in its
   * terminal state. Asking for ascending steps carries on from the last.
   */
  StateDistribution<S> distributionAt(int t);

  /**
   * Where a model with rates is at the given time from the start. An episode that has ended stays
   * in its terminal state.
   *
   * @throws InvalidModelException if the model has no rates
   */
  StateDistribution<S> distributionAtTime(double time);

  /**
   * The steps, or the time, spent in each state and on each action, from the start and discounted.
   */
  Occupancy<S, A> occupancy();

  /**
   * A number that depends on the state at step 0.
   *
   * @param <S> the type of states
   */
  interface ByStart<S> {
    /** The number for an episode that starts in the given state. */
    double from(S state);

    /** The mean over the start distribution. */
    double fromStart();

    /** A proved bound on |returned − true| for each finite number. An infinite one is exact. */
    double errorBound();
  }

  /**
   * The chance of each state at one step or moment.
   *
   * @param <S> the type of states
   */
  interface StateDistribution<S> {
    /** The chance of being in a state. */
    double probability(S state);

    /** The states with a chance above 0, in the order declared. */
    Map<S, Double> toMap();

    /** A proved bound on |returned − true| for each chance. */
    double errorBound();
  }

  /**
   * Expected counts of steps, where step t counts γ^t. They are not normalised: the sum of count
   * times reward is the expected return, final values aside. No step leaves a terminal state.
   * Without discount or horizon, what recurs for ever has an infinite count.
   *
   * <p>In a model with rates or durations, each count is the time that those steps take, where the
   * moment t counts e^(−r t). The sum of count times reward rate is then what the rates pay.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  interface Occupancy<S, A> {
    /** The steps that leave a state. */
    double of(S state);

    /** The steps that take an action in a state, where it must be available at some step. */
    double of(S state, A action);

    /** The steps that take an action, in any state. */
    double ofAction(A action);

    /** A proved bound on |returned − true| for each finite count. An infinite one is exact. */
    double errorBound();
  }
}
