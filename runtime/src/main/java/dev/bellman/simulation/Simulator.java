package dev.bellman.simulation;

import static java.util.stream.Collectors.toList;

import dev.bellman.CheckReturnValue;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.impl.model.Discount;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.impl.solve.Clocks;
import dev.bellman.impl.solve.TabularMdp;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

  private final Supplier<Environment<S, A>> environments;
  private final @Nullable IndexedModel<S, A> mdp;
  private final Discount discount;
  private final int stepLimit;

  private Simulator(
      Supplier<Environment<S, A>> environments,
      @Nullable IndexedModel<S, A> mdp,
      Discount discount,
      int stepLimit) {
    this.environments = environments;
    this.mdp = mdp;
    this.discount = discount;
    this.stepLimit = stepLimit;
  }

  /**
   * Plays a model from its start. For another first state, pass {@link Mdp#withInitial}.
   *
   * @throws IllegalStateException if the model has no start
   */
  public static <S, A> Simulator<S, A> of(Mdp<S, A> mdp) {
    IndexedModel<S, A> tabular = TabularMdp.indexed(mdp);
    int limit = Math.max(DEFAULT_STEP_LIMIT, tabular.criterion().decisionSteps());
    return new Simulator<>(
        ModelEnvironment.factory(tabular), tabular, Discount.of(tabular.criterion()), limit);
  }

  /** Plays an environment, one episode at a time, and gives its trajectories this discount. */
  public static <S, A> Simulator<S, A> of(Environment<S, A> environment, double discount) {
    Objects.requireNonNull(environment, "environment");
    return new Simulator<>(() -> environment, null, Discount.of(discount), DEFAULT_STEP_LIMIT);
  }

  /** Cuts an episode short if it is not over after so many steps. */
  @CheckReturnValue
  public Simulator<S, A> stepLimit(int steps) {
    Arguments.require(steps > 0, "stepLimit must be positive", steps);
    return new Simulator<>(environments, mdp, discount, steps);
  }

  /**
   * An environment for the caller's own loop, which keeps to the step limit. For a model, each call
   * gives a new one, and an action that is not available throws {@link IllegalArgumentException}
   * and leaves the episode as it was.
   */
  public Environment<S, A> environment() {
    return open();
  }

  /**
   * Plays one episode.
   *
   * @throws InvalidModelException if the policy breaks a rule in a state that is visited
   */
  public Trajectory<S, A> run(Policy<S, A> policy, RandomGenerator random) {
    return play(agent(policy, random), random);
  }

  /**
   * Plays one episode with an agent that is asked once for each step, in order. Unlike a policy it
   * may remember and draw, and its exceptions pass unchanged.
   */
  public Trajectory<S, A> play(Rules.TimedChoice<S, A> agent, RandomGenerator random) {
    LimitedEnvironment<S, A> environment = open();
    S state = environment.reset(Objects.requireNonNull(random, "random"));
    Trajectory.Builder<S, A> trajectory = Trajectory.<S, A>startingIn(state).discount(discount);
    if (!environment.isUnderWay()) {
      return trajectory.ended();
    }
    for (int t = 0; ; t++) {
      A action = agent.choose(t, state);
      Step<S> step = environment.step(action, random);
      state = step.next();
      trajectory.step(action, step.reward(), state, step.duration());
      if (step.isLast()) {
        return switch (step.ending().get()) {
          case TERMINAL -> trajectory.ended();
          case HORIZON -> trajectory.reachedHorizon(step.finalValue());
          case CUT_SHORT -> trajectory.cutShort();
        };
      }
    }
  }

  /** Plays so many episodes, one after the other. */
  public List<Trajectory<S, A>> run(Policy<S, A> policy, int episodes, RandomGenerator random) {
    Arguments.require(episodes >= 0, "episodes must not be negative", episodes);
    Rules.TimedChoice<S, A> agent = agent(policy, random);
    return List.copyOf(
        IntStream.range(0, episodes).mapToObj(i -> play(agent, random)).collect(toList()));
  }

  LimitedEnvironment<S, A> open() {
    return new LimitedEnvironment<>(environments.get(), stepLimit);
  }

  Rules.TimedChoice<S, A> agent(Policy<S, A> policy, RandomGenerator random) {
    Clocks.requireUntimed(mdp, policy);
    PolicyChecker<S, A> checker = PolicyChecker.of(mdp, policy);
    DoubleSupplier uniform = Objects.requireNonNull(random, "random")::nextDouble;
    return (t, state) -> checker.draw(t, state, uniform);
  }

  boolean hasModel() {
    return mdp != null;
  }

  Discount discount() {
    return discount;
  }

  ReturnRange<S> returnRange(Policy<S, A> policy) {
    return mdp == null ? ReturnRange.unknown() : ReturnRange.of(mdp, policy);
  }
}
