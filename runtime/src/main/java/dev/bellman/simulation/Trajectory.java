package dev.bellman.simulation;

import static java.util.stream.Collectors.toList;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.impl.model.Discount;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.OutcomeSampler;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One episode (s0, a0, r0, s1, ..., sT), simulated or copied from a log. Immutable. In a model that
 * minimizes, rewards and returns are costs.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Trajectory<S, A> {
  private static final int MAX_STEPS_SHOWN = 8;

  private final List<S> states;
  private final List<A> actions;
  private final double[] rewards;

  /** Empty if every step takes 1. */
  private final double[] durations;

  private final double[] times;
  private final Ending ending;
  private final double finalValue;
  private final @Nullable Discount discount;
  private final boolean minimizes;

  private Trajectory(Builder<S, A> builder, Ending ending, double finalValue) {
    int length = builder.length;
    this.states = first(builder.states, length + 1);
    this.actions = first(builder.actions, length);
    this.rewards = first(builder.rewards, length);
    this.durations = first(builder.durations, builder.durations.length == 0 ? 0 : length);
    this.times = OutcomeSampler.accumulate(durations.clone());
    this.ending = ending;
    this.finalValue = finalValue;
    this.discount = builder.discount;
    this.minimizes = builder.minimizes;
  }

  /** A builder only appends, so an array that is full can be shared with it. */
  private static <T> List<T> first(T[] items, int count) {
    return Collections.unmodifiableList(
        Arrays.asList(items.length == count ? items : Arrays.copyOf(items, count)));
  }

  private static double[] first(double[] numbers, int count) {
    return numbers.length == count ? numbers : Arrays.copyOf(numbers, count);
  }

  /** Starts a trajectory in the given state, at step 0. */
  public static <S, A> Builder<S, A> startingIn(S state) {
    return new Builder<>(state, 0);
  }

  /** The number of steps, T. */
  public int length() {
    return actions.size();
  }

  /** The states s0 to sT: one more than there are steps. */
  public List<S> states() {
    return states;
  }

  /** The action of each step. */
  public List<A> actions() {
    return actions;
  }

  /** A new list of the reward of each step. */
  public List<Double> rewards() {
    return List.copyOf(Arrays.stream(rewards).boxed().collect(toList()));
  }

  /** The state before step {@code t}, for t from 0 to T. */
  public S state(int t) {
    return states.get(t);
  }

  /** The action of step {@code t}. */
  public A action(int t) {
    return actions.get(t);
  }

  /** The reward of step {@code t}, as it is worth when the step begins. */
  public double reward(int t) {
    return rewards[t];
  }

  /** The time that step {@code t} took; 1 unless the process has rates or durations. */
  public double duration(int t) {
    Objects.checkIndex(t, length());
    return takesTime() ? durations[t] : 1;
  }

  /** The time at which state {@code t} was entered, for t from 0 to T. */
  public double time(int t) {
    Objects.checkIndex(t, length() + 1);
    return takesTime() && t > 0 ? times[t - 1] : t;
  }

  /** Whether some step has a {@link #duration} other than 1. */
  public boolean takesTime() {
    return durations.length > 0;
  }

  /** The state sT. */
  public S lastState() {
    return states.get(length());
  }

  /** Why there is no further step. */
  public Ending ending() {
    return ending;
  }

  /** Whether the episode was stopped before its end, so that part of its return is missing. */
  public boolean isCutShort() {
    return ending == Ending.CUT_SHORT;
  }

  /** What the last state was worth, not discounted, if the horizon arrived; otherwise 0. */
  public double finalValue() {
    return finalValue;
  }

  /** Whether the rewards are known to be costs, as those of a model that minimizes are. */
  public boolean minimizes() {
    return minimizes;
  }

  /** The discount of the model that was simulated, or the one given to the builder. */
  public OptionalDouble discount() {
    return discount == null ? OptionalDouble.empty() : OptionalDouble.of(discount.factor());
  }

  /**
   * The return under the trajectory's own {@link #discount}.
   *
   * @throws IllegalStateException if it has none
   */
  public double discountedReturn() {
    if (discount == null) {
      throw new IllegalStateException(
          "this trajectory was built without a discount: call discountedReturn(discount)");
    }
    return returnUnder(discount);
  }

  /**
   * r0 + γ r1 + γ² r2 + ..., plus γ^T times the final value. The exponents are the {@link #time}s.
   */
  public double discountedReturn(double gamma) {
    return returnUnder(Discount.of(gamma));
  }

  private double returnUnder(Discount worth) {
    double sum = finalValue;
    for (int t = rewards.length - 1; t >= 0; t--) {
      sum = rewards[t] + worth.over(duration(t)) * sum;
    }
    return sum;
  }

  /**
   * The sum of the {@link #reward}s over the time taken; NaN without steps. On a long run of a
   * model without a discount rate, it comes near the policy's gain.
   */
  public double averageReward() {
    return Arrays.stream(rewards).sum() / time(length());
  }

  /**
   * p0(s0) times the product of π(a | s) p(r, s' | s, a); for a trajectory that was cut short, the
   * chance that an episode begins so. It is 0 if the model can't take these steps or finish this
   * way, and it underflows for long trajectories, where {@link #logProbability} doesn't.
   *
   * <p>A reward stands for the model's nearest one if they differ only by rounding: by at most
   * 1e-12 of itself plus 1e-15 of the model's largest.
   *
   * @throws IllegalArgumentException if a state or an action is not in the model
   * @throws IllegalStateException if the model has no start
   * @throws InvalidModelException if the policy breaks a rule on the way
   */
  public double probability(Mdp<S, A> mdp, Policy<S, A> policy) {
    return new Likelihood<>(this, IndexedModel.of(mdp), policy, 0).probability();
  }

  /** The natural logarithm of {@link #probability}; −∞ only if the trajectory is impossible. */
  public double logProbability(Mdp<S, A> mdp, Policy<S, A> policy) {
    return logProbability(mdp, policy, 0);
  }

  /**
   * As {@link #logProbability(Mdp, Policy)}, for a log whose rewards were rounded: all outcomes
   * that reach the logged state and pay within {@code rewardTolerance} of the logged reward count.
   */
  public double logProbability(Mdp<S, A> mdp, Policy<S, A> policy, double rewardTolerance) {
    Arguments.require(
        rewardTolerance >= 0, "rewardTolerance must not be negative", rewardTolerance);
    return new Likelihood<>(this, IndexedModel.of(mdp), policy, rewardTolerance).logarithm();
  }

  /** Whether the other records the same steps and the same ending, under whatever discount. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trajectory<?, ?> that
        && states.equals(that.states)
        && actions.equals(that.actions)
        && Arrays.equals(rewards, that.rewards)
        && Arrays.equals(durations, that.durations)
        && ending == that.ending
        && finalValue == that.finalValue;
  }

  @Override
  public int hashCode() {
    return Objects.hash(states, actions, Arrays.hashCode(rewards), ending, finalValue);
  }

  /** The first steps, the last state, the length and the ending. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(state(0));
    for (int t = 0; t < Math.min(length(), MAX_STEPS_SHOWN); t++) {
      text.append(
          " -["
              + action(t)
              + ", "
              + reward(t)
              + (takesTime() ? ", taking " + duration(t) : "")
              + "]-> "
              + state(t + 1));
    }
    if (length() > MAX_STEPS_SHOWN) {
      text.append(" ... ").append(lastState());
    }
    String how =
        switch (ending) {
          case TERMINAL -> "ended";
          case HORIZON -> "reached the horizon, final value " + finalValue;
          case CUT_SHORT -> "cut short";
        };
    return text + " (" + length() + (length() == 1 ? " step, " : " steps, ") + how + ")";
  }

  /**
   * Collects steps, until one of three methods says how the episode finished. It can go on being
   * used after that. Not thread-safe.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  public static final class Builder<S, A> {
    private S[] states;
    private A[] actions;
    private double[] rewards;
    private int length;
    private double[] durations = new double[0];
    private @Nullable Discount discount;
    private boolean minimizes;

    @SuppressWarnings("unchecked") // The arrays never leave this file as arrays.
    Builder(S start, int likelySteps) {
      states = (S[]) new Object[likelySteps + 1];
      actions = (A[]) new Object[likelySteps];
      rewards = new double[likelySteps];
      states[0] = Objects.requireNonNull(start, "the first state is null");
    }

    /** Sets the discount that {@link Trajectory#discountedReturn()} uses. */
    public Builder<S, A> discount(double gamma) {
      return discount(Discount.of(gamma));
    }

    Builder<S, A> discount(Discount worth) {
      discount = worth;
      return this;
    }

    /** Marks the rewards as costs, so that a model estimated from them minimizes. */
    public Builder<S, A> minimize() {
      minimizes = true;
      return this;
    }

    /** Adds a step: the action taken, all that it paid, and the state reached. */
    public Builder<S, A> step(A action, double reward, S next) {
      return step(action, reward, next, 1);
    }

    /** Adds a step that took so much time. */
    public Builder<S, A> step(A action, double reward, S next, double duration) {
      int t = length;
      if (action == null || next == null || !Double.isFinite(reward)) {
        throw new IllegalArgumentException(
            "step "
                + t
                + " needs an action, a finite reward and a next state, but has "
                + Arrays.asList(action, reward, next));
      }
      if (t == rewards.length) {
        rewards = Arrays.copyOf(rewards, t + (t >> 1) + 8);
        actions = Arrays.copyOf(actions, rewards.length);
        states = Arrays.copyOf(states, rewards.length + 1);
      }
      if (duration != 1 || durations.length > 0) {
        keep(t, Arguments.duration(duration));
      }
      rewards[t] = reward + 0.0;
      actions[t] = action;
      states[++length] = next;
      return this;
    }

    private void keep(int t, double duration) {
      int known = durations.length;
      if (known < rewards.length) {
        durations = Arrays.copyOf(durations, rewards.length);
        Arrays.fill(durations, known, durations.length, 1);
      }
      durations[t] = duration;
    }

    /** The trajectory whose last state is terminal. */
    public Trajectory<S, A> ended() {
      return new Trajectory<>(this, Ending.TERMINAL, 0);
    }

    /** The trajectory whose horizon arrived in its last state, which was worth so much. */
    public Trajectory<S, A> reachedHorizon(double finalValue) {
      return new Trajectory<>(this, Ending.HORIZON, Arguments.finite("finalValue", finalValue));
    }

    /** The trajectory that could have gone on from its last state. */
    public Trajectory<S, A> cutShort() {
      return new Trajectory<>(this, Ending.CUT_SHORT, 0);
    }
  }
}
