package dev.bellman.simulation;

import dev.bellman.CheckReturnValue;
import dev.bellman.Rules;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a model from logged trajectories, by counting. All steps are pooled, so a process that
 * changes with time needs the time in its state. Immutable: setters return a copy.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class ModelEstimator<S, A> {
  private final Declared<S, A> declared;

  /**
   * Says whether a step can happen.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  @FunctionalInterface
  public interface Possible<S, A> {
    /** Whether the action can lead from the state to {@code next}, however seldom. */
    boolean allows(S state, A action, S next);
  }

  /** The least and the most that each step pays. */
  record RewardRange<S, A>(Rules.ArrivalReward<S, A> least, Rules.ArrivalReward<S, A> most) {
    Interval of(S state, A action, S next) {
      Interval range = new Interval(least.pay(state, action, next), most.pay(state, action, next));
      if (!range.isBounded() || range.isEmpty()) {
        throw new IllegalArgumentException(
            ("the reward of " + action + " from " + state + " to " + next + " is declared as ")
                + (range + ", but must be finite, with the least first"));
      }
      return range;
    }
  }

  /** What the user knows of the process. Null stands for "not declared". */
  record Declared<S, A>(
      @Nullable List<S> states,
      List<A> actions,
      BiPredicate<? super S, ? super A> available,
      @Nullable Predicate<? super S> terminal,
      boolean minimize,
      @Nullable Possible<S, A> possible,
      @Nullable BiFunction<? super S, ? super A, ? extends List<? extends S>> successors,
      @Nullable RewardRange<S, A> rewards) {
    Declared(@Nullable List<S> states, List<A> actions) {
      this(states, List.copyOf(actions), (s, a) -> true, null, false, null, null, null);
    }

    Declared<S, A> withRules(
        BiPredicate<? super S, ? super A> pairs,
        @Nullable Predicate<? super S> ends,
        boolean costs) {
      return new Declared<>(states, actions, pairs, ends, costs, possible, successors, rewards);
    }

    Declared<S, A> withSteps(
        @Nullable Possible<S, A> rule,
        @Nullable BiFunction<? super S, ? super A, ? extends List<? extends S>> lists,
        @Nullable RewardRange<S, A> paid) {
      return new Declared<>(states, actions, available, terminal, minimize, rule, lists, paid);
    }

    boolean allows(S state, A action, S next) {
      return (successors == null || successors.apply(state, action).contains(next))
          && (possible == null || possible.allows(state, action, next));
    }
  }

  private ModelEstimator(Declared<S, A> declared) {
    this.declared = declared;
  }

  /** For a process with these states and actions. A log that names another is refused. */
  public static <S, A> ModelEstimator<S, A> over(List<S> states, List<A> actions) {
    return new ModelEstimator<>(new Declared<>(List.copyOf(states), actions));
  }

  /** For a process with these actions, and whatever states the logs show. */
  public static <S, A> ModelEstimator<S, A> over(List<A> actions) {
    return new ModelEstimator<>(new Declared<S, A>(null, actions));
  }

  /**
   * Says which actions each state has, so that no others are reported as unseen. With several
   * calls, an action must pass all.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> available(BiPredicate<? super S, ? super A> rule) {
    Objects.requireNonNull(rule);
    BiPredicate<S, A> both = (s, a) -> declared.available.test(s, a) && rule.test(s, a);
    return new ModelEstimator<>(declared.withRules(both, declared.terminal, declared.minimize));
  }

  /**
   * Says which states end an episode. If unset, those do in which a trajectory ended. Several calls
   * each add their states.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> terminal(Predicate<? super S> rule) {
    Objects.requireNonNull(rule);
    Predicate<? super S> earlier = declared.terminal;
    Predicate<S> either = s -> (earlier != null && earlier.test(s)) || rule.test(s);
    return new ModelEstimator<>(declared.withRules(declared.available, either, declared.minimize));
  }

  /**
   * Reads the logged rewards as costs, even if they are not {@link Trajectory#minimizes marked}.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> minimize() {
    return new ModelEstimator<>(declared.withRules(declared.available, declared.terminal, true));
  }

  /**
   * Says what can happen, though the logs may not show it. If unset, every action can lead to every
   * state. An action that can lead nowhere is not available. With several calls, a step must pass
   * all.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> possible(Possible<S, A> rule) {
    Objects.requireNonNull(rule);
    Possible<S, A> earlier = declared.possible;
    Possible<S, A> both =
        earlier == null
            ? rule
            : (s, a, next) -> earlier.allows(s, a, next) && rule.allows(s, a, next);
    return new ModelEstimator<>(declared.withSteps(both, declared.successors, declared.rewards));
  }

  /**
   * Lists the states that each action can lead to. That says the same as {@link #possible}, without
   * a question for every two states.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> successors(
      BiFunction<? super S, ? super A, ? extends List<? extends S>> rule) {
    Objects.requireNonNull(rule);
    return new ModelEstimator<>(declared.withSteps(declared.possible, rule, declared.rewards));
  }

  /**
   * Says what each step pays, or costs if the logs hold costs, so that nothing is assumed of it.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> rewards(Rules.ArrivalReward<S, A> rule) {
    return rewardRange(rule, rule);
  }

  /** Says between which amounts each step pays, for rewards that vary or are not known exactly. */
  @CheckReturnValue
  public ModelEstimator<S, A> rewardRange(
      Rules.ArrivalReward<S, A> least, Rules.ArrivalReward<S, A> most) {
    RewardRange<S, A> range =
        new RewardRange<>(Objects.requireNonNull(least), Objects.requireNonNull(most));
    return new ModelEstimator<>(declared.withSteps(declared.possible, declared.successors, range));
  }

  /**
   * Counts the steps of the trajectories, which are read once and not kept.
   *
   * @throws IllegalArgumentException if there is none, or one contradicts another or what was
   *     declared; the message gives its position, from 0
   */
  public ModelEstimate<S, A> estimate(Iterable<Trajectory<S, A>> trajectories) {
    LogCounts<S, A> counts = new LogCounts<>(declared);
    for (Trajectory<S, A> trajectory : trajectories) {
      counts.add(trajectory);
    }
    if (counts.episodes == 0) {
      throw new IllegalArgumentException("there are no trajectories to estimate a model from");
    }
    return new ModelEstimate<>(counts, declared);
  }
}
