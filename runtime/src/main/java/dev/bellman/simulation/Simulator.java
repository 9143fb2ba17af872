package dev.bellman.simulation;

import dev.bellman.CheckReturnValue;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.impl.model.Discount;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.ModelPlay;
import dev.bellman.impl.model.Play;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * Plays episodes. Generators in the same state give the same trajectories. Immutable: setters
 * return a copy. A simulator of a model can be shared between threads that each have their own
 * generator.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Simulator<S, A> {
  /** The steps after which an episode is cut short, unless the model has a longer horizon. */
  public static final int DEFAULT_STEP_LIMIT = 100_000;

  /** By step limit. */
  private final IntFunction<Play<S, A>> plays;

  private final int stepLimit;

  private Simulator(IntFunction<Play<S, A>> plays, int stepLimit) {
    this.plays = plays;
    this.stepLimit = stepLimit;
  }

  /**
   * Plays a model from its start. For another first state, pass {@link Mdp#withInitial}.
   *
   * @throws IllegalStateException if the model has no start
   */
  public static <S, A> Simulator<S, A> of(Mdp<S, A> mdp) {
    return of(IndexedModel.of(mdp));
  }

  static <S, A> Simulator<S, A> of(IndexedModel<S, A> tabular) {
    int limit = Math.max(DEFAULT_STEP_LIMIT, tabular.criterion().decisionSteps());
    return new Simulator<>(ModelPlay.factory(tabular), limit);
  }

  /** Plays an environment, one episode at a time, and gives its trajectories this discount. */
  public static <S, A> Simulator<S, A> of(Environment<S, A> environment, double discount) {
    Objects.requireNonNull(environment, "environment");
    Discount worth = Discount.of(discount);
    return new Simulator<>(
        limit -> new EnvironmentPlay<>(environment, worth, limit), DEFAULT_STEP_LIMIT);
  }

  /** Cuts an episode short if it is not over after so many steps. */
  @CheckReturnValue
  public Simulator<S, A> stepLimit(int steps) {
    Arguments.require(steps > 0, "stepLimit must be positive", steps);
    return new Simulator<>(plays, steps);
  }

  /**
   * An environment for the caller's own loop, which keeps to the step limit. For a model, each call
   * gives a new one, and an action that is not available throws {@link IllegalArgumentException}
   * and leaves the episode as it was.
   */
  public Environment<S, A> environment() {
    return new PlayedEnvironment<>(open());
  }

  /**
   * Plays one episode.
   *
   * @throws InvalidModelException if the policy breaks a rule in a state that is visited
   */
  public Trajectory<S, A> run(Policy<S, A> policy, RandomGenerator random) {
    return run(policy, 1, random).get(0);
  }

  /**
   * Plays one episode with an agent that is asked once for each step, in order. Unlike a policy it
   * may remember and draw, and its exceptions pass unchanged.
   */
  public Trajectory<S, A> play(Rules.TimedChoice<S, A> agent, RandomGenerator random) {
    Play<S, A> play = open();
    Play.Agent<A> asking =
        () -> {
          A action = agent.choose(play.t, play.state());
          play.take(action, random);
          return action;
        };
    return record(play, asking, Objects.requireNonNull(random, "random"), 0);
  }

  /** Plays so many episodes, one after the other. */
  public List<Trajectory<S, A>> run(Policy<S, A> policy, int episodes, RandomGenerator random) {
    Arguments.require(episodes >= 0, "episodes must not be negative", episodes);
    Play<S, A> play = open();
    Play.Agent<A> agent = play.following(policy, Objects.requireNonNull(random, "random"));
    List<Trajectory<S, A>> played = new ArrayList<>();
    for (int n = 0; n < episodes; n++) {
      played.add(record(play, agent, random, play.t));
    }
    return Collections.unmodifiableList(played);
  }

  Play<S, A> open() {
    return plays.apply(stepLimit);
  }

  private Trajectory<S, A> record(
      Play<S, A> play, Play.Agent<A> agent, RandomGenerator random, int likelySteps) {
    play.reset(random);
    Trajectory.Builder<S, A> trajectory =
        new Trajectory.Builder<S, A>(play.state(), likelySteps).discount(play.discount);
    if (play.minimizes()) {
      trajectory.minimize();
    }
    while (play.isUnderWay()) {
      A action = agent.step();
      trajectory.step(action, play.reward, play.state(), play.duration);
    }
    return switch (play.status) {
      case TERMINAL -> trajectory.ended();
      case HORIZON -> trajectory.reachedHorizon(play.finalValue);
      case CUT_SHORT, UNDER_WAY -> trajectory.cutShort();
    };
  }
}
