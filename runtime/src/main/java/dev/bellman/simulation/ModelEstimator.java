package dev.bellman.simulation;

import dev.bellman.CheckReturnValue;
import java.util.List;
import java.util.Objects;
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

  /** What the user knows of the process. Null stands for "as the logs show". */
  record Declared<S, A>(
      @Nullable List<S> states,
      List<A> actions,
      BiPredicate<? super S, ? super A> available,
      @Nullable Predicate<? super S> terminal,
      boolean minimize) {}

  private ModelEstimator(Declared<S, A> declared) {
    this.declared = declared;
  }

  /** For a process with these states and actions. A log that names another is refused. */
  public static <S, A> ModelEstimator<S, A> over(List<S> states, List<A> actions) {
    return new ModelEstimator<>(
        new Declared<>(List.copyOf(states), List.copyOf(actions), (s, a) -> true, null, false));
  }

  /** For a process with these actions, and whatever states the logs show. */
  public static <S, A> ModelEstimator<S, A> over(List<A> actions) {
    return new ModelEstimator<>(
        new Declared<S, A>(null, List.copyOf(actions), (s, a) -> true, null, false));
  }

  /**
   * Says which actions each state has, so that no others are reported as unseen. With several
   * calls, an action must pass all.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> available(BiPredicate<? super S, ? super A> rule) {
    Objects.requireNonNull(rule);
    BiPredicate<S, A> both = (s, a) -> declared.available.test(s, a) && rule.test(s, a);
    return with(both, declared.terminal, declared.minimize);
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
    return with(declared.available, either, declared.minimize);
  }

  /**
   * Reads the logged rewards as costs, even if they are not {@link Trajectory#minimizes marked}.
   */
  @CheckReturnValue
  public ModelEstimator<S, A> minimize() {
    return with(declared.available, declared.terminal, true);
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

  private ModelEstimator<S, A> with(
      BiPredicate<? super S, ? super A> available,
      @Nullable Predicate<? super S> terminal,
      boolean minimize) {
    return new ModelEstimator<>(
        new Declared<>(declared.states, declared.actions, available, terminal, minimize));
  }
}
