package dev.bellman.learning;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Play;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The estimates of the states met so far. A model's are found by number, and others by hash. */
final class Estimates<S, A> {
  /** Limits the array by number, which has a place for every state at every step reached. */
  private static final int MAX_NUMBERED = 1 << 24;

  private record Key<S>(int t, S state) {}

  final boolean byStep;

  /** −1 for costs, and otherwise 1. */
  final int sign;

  final @Nullable IndexedModel<S, A> model;
  private final Function<? super S, List<A>> actions;
  private final boolean forEachAction;
  private final double initial;
  private final int modelSize;
  private final List<@Nullable ActionValues<A>> byNumber = new ArrayList<>();
  private final Map<Key<S>, ActionValues<A>> byHash = new HashMap<>();
  private final List<S> firstStates = new ArrayList<>();
  private int met;

  /** By {@link ActionValues#index}. */
  private int[] greedy = new int[16];

  /**
   * Without {@code forEachAction}, a state has one estimate, which is that of its value.
   *
   * @param actions asked only without a model
   */
  Estimates(
      @Nullable IndexedModel<S, A> model,
      Function<? super S, List<A>> actions,
      boolean forEachAction,
      boolean byStep,
      int sign,
      double initial) {
    this.model = model;
    this.actions = actions;
    this.forEachAction = forEachAction;
    this.byStep = byStep;
    this.sign = sign;
    this.initial = sign * initial;
    modelSize = model == null ? 0 : model.states().size();
  }

  /** The estimates of the present state, which are kept from now on. */
  ActionValues<A> visit(Play<S, A> play) {
    int place = place(play.t, play.stateNumber());
    ActionValues<A> values = place < 0 ? byHash.get(key(play.t, play.state())) : numbered(place);
    return values != null ? values : keep(play, place);
  }

  void set(ActionValues<A> values, int action, double value) {
    int before = values.greedy();
    values.set(action, value);
    if (values.greedy() != before) {
      greedy[values.index] = values.greedy();
    }
  }

  /** A state's estimates, or the initial ones if it was never met. */
  ActionValues<A> read(int t, S state) {
    Key<S> key = key(t, state);
    int number = model == null ? -1 : model.indexOf(state);
    int place = place(t, number);
    ActionValues<A> values = place < 0 ? byHash.get(key) : numbered(place);
    return values != null ? values : fresh(t, state, number);
  }

  /** A state's best estimate, in the user's sign. */
  double value(int t, S state) {
    return sign * read(t, state).max() + 0.0;
  }

  /** The greedy action of each state, by {@link ActionValues#index}. */
  int[] greedy() {
    return Arrays.copyOf(greedy, met);
  }

  /** The states met, at step 0 if steps are told apart. */
  List<S> states() {
    return firstStates;
  }

  /** The step of a query that names none. */
  int anyStep() {
    if (byStep) {
      throw new IllegalStateException(
          "the answer depends on the step: pass t as the first argument");
    }
    return 0;
  }

  /** Negative for a state that is found by hash. */
  private int place(int t, int number) {
    long place = number + (byStep ? (long) t * modelSize : 0);
    return number >= 0 && place >= 0 && place < MAX_NUMBERED ? (int) place : -1;
  }

  private @Nullable ActionValues<A> numbered(int place) {
    return place < byNumber.size() ? byNumber.get(place) : null;
  }

  private Key<S> key(int t, S state) {
    return new Key<>(byStep ? t : 0, Objects.requireNonNull(state, "state"));
  }

  private ActionValues<A> keep(Play<S, A> play, int place) {
    S state = play.state();
    ActionValues<A> values = fresh(play.t, state, play.stateNumber());
    if (values.index < 0) {
      throw new IllegalArgumentException(
          state + " has no action, but the environment did not end the episode there");
    }
    while (byNumber.size() <= place) {
      byNumber.add(null);
    }
    if (place < 0) {
      byHash.put(key(play.t, state), values);
    } else {
      byNumber.set(place, values);
    }
    if (!byStep || play.t == 0) {
      firstStates.add(state);
    }
    greedy = ++met <= greedy.length ? greedy : Arrays.copyOf(greedy, 2 * met);
    return values;
  }

  private ActionValues<A> fresh(int t, S state, int number) {
    List<A> offered =
        model == null ? List.copyOf(actions.apply(state)) : model.actionsAt(t, number);
    return offered.isEmpty()
        ? ActionValues.end(0)
        : new ActionValues<>(offered, forEachAction ? offered.size() : 1, initial, met);
  }
}
