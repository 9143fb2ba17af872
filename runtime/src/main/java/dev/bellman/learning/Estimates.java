package dev.bellman.learning;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Play;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The estimates of the states met so far. */
final class Estimates<S, A> {
  /** What a state offers at a step, in a list that never changes. */
  @FunctionalInterface
  interface Actions<S, A> {
    List<A> at(int t, S state);
  }

  private static final int MAX_NUMBERED = 1 << 24;

  private record Key<S>(int t, S state) {}

  final boolean byStep;

  /** −1 for costs, and otherwise 1. */
  final int sign;

  private final Actions<S, A> actions;
  private final boolean forEachAction;
  private final double initial;
  private final Map<Key<S>, ActionValues<A>> known = new LinkedHashMap<>();

  /** The same by the number of a model's state, after those of the steps before. */
  private final List<@Nullable ActionValues<A>> byNumber = new ArrayList<>();

  private final int states;

  /** By {@link ActionValues#index}. */
  private int[] greedy = new int[16];

  /**
   * Without {@code forEachAction}, a state has one estimate, which is that of its value.
   *
   * @param states how many the model has; 0 without one
   */
  Estimates(
      Actions<S, A> actions, int states, boolean forEachAction, boolean byStep, int sign, double initial) {
    this.actions = actions;
    this.states = states;
    this.forEachAction = forEachAction;
    this.byStep = byStep;
    this.sign = sign;
    this.initial = sign * initial;
  }

  /** The estimates of the present state, which are kept from now on. */
  ActionValues<A> visit(Play<S, A> play) {
    long number = play.stateNumber() + (byStep ? (long) play.t * states : 0);
    if (states == 0 || number >= MAX_NUMBERED) {
      return visit(play.t, play.state());
    }
    while (byNumber.size() <= number) {
      byNumber.add(null);
    }
    ActionValues<A> values = byNumber.get((int) number);
    if (values == null) {
      values = visit(play.t, play.state());
      byNumber.set((int) number, values);
    }
    return values;
  }

  void set(ActionValues<A> values, int action, double value) {
    values.set(action, value);
    greedy[values.index] = values.greedy();
  }

  private ActionValues<A> visit(int t, S state) {
    ActionValues<A> values = known.computeIfAbsent(key(t, state), key -> fresh(t, state));
    if (values.actions.isEmpty()) {
      throw new IllegalArgumentException(
          state + " has no action, but the environment did not end the episode there");
    }
    greedy = known.size() <= greedy.length ? greedy : Arrays.copyOf(greedy, 2 * greedy.length);
    return values;
  }

  /** A state's estimates, or the initial ones if it was never met. */
  ActionValues<A> read(int t, S state) {
    ActionValues<A> values = known.get(key(t, state));
    return values != null ? values : fresh(t, state);
  }

  /** A state's best estimate, in the user's sign. */
  double value(int t, S state) {
    return sign * read(t, state).max() + 0.0;
  }

  /** The greedy action of each state, by {@link ActionValues#index}. */
  int[] greedy() {
    return Arrays.copyOf(greedy, known.size());
  }

  /** The states met, at step 0 if steps are told apart. */
  List<S> states() {
    return known.keySet().stream().filter(key -> key.t == 0).map(Key::state).collect(toList());
  }

  /** The step of a query that names none. */
  int anyStep() {
    if (byStep) {
      throw new IllegalStateException(
          "the answer depends on the step: pass t as the first argument");
    }
    return 0;
  }

  private Key<S> key(int t, S state) {
    return new Key<>(byStep ? t : 0, Objects.requireNonNull(state, "state"));
  }

  private ActionValues<A> fresh(int t, S state) {
    List<A> offered = actions.at(t, state);
    return offered.isEmpty()
        ? ActionValues.end(0)
        : new ActionValues<>(offered, forEachAction ? offered.size() : 1, initial, known.size());
  }
}
