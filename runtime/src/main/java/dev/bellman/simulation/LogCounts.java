package dev.bellman.simulation;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Counts trajectories, and refuses one that can't come from the same process as the others. */
final class LogCounts<S, A> {
  private final ModelEstimator.Declared<S, A> declared;
  final Set<A> actions;

  /** In the order declared, or else first seen. */
  final Map<S, StateCounts<S, A>> states = new LinkedHashMap<>();

  long episodes;
  long steps;
  boolean minimizes;
  OptionalInt horizon = OptionalInt.empty();
  Interval finalValues = Interval.EMPTY;

  /** Whether one state had two different final values. */
  boolean finalValuesVary;

  private int longest;

  LogCounts(ModelEstimator.Declared<S, A> declared) {
    this.declared = declared;
    this.actions = distinct("action", declared.actions());
    List<S> listed = declared.states();
    if (listed != null) {
      distinct("state", listed);
      listed.forEach(this::register);
    }
  }

  void add(Trajectory<S, A> trajectory) {
    Objects.requireNonNull(trajectory, () -> "trajectory " + episodes + " is null");
    if (trajectory.takesTime()) {
      throw refusal("has steps that take time, but only a model in plain steps can be estimated");
    }
    boolean costs = declared.minimize() || trajectory.minimizes();
    if (episodes > 0 && costs != minimizes) {
      throw refusal(
          (costs
                  ? "holds costs, but earlier ones are not marked so"
                  : "is not marked as costs, but earlier ones are")
              + ": call minimize() if all are costs");
    }
    minimizes = costs;
    StateCounts<S, A> here = visit(trajectory, 0);
    here.starts++;
    for (int t = 0; t < trajectory.length(); t++) {
      A action = trajectory.action(t);
      StateCounts.Tally<S, A> tally = here.tallies.get(action);
      if (tally == null) {
        checkNewPair(here, action, t);
        tally = new StateCounts.Tally<>();
        here.tallies.put(action, tally);
      }
      StateCounts<S, A> known = tally.countAgain(trajectory.state(t + 1), trajectory.reward(t));
      if (known == null) {
        known = visit(trajectory, t + 1);
        checkNewOutcome(trajectory, t);
        tally.countFirst(known, trajectory.reward(t));
      }
      here = known;
    }
    if (trajectory.ending() == Ending.TERMINAL) {
      show(here, true, "ends in " + here.state);
    } else if (trajectory.ending() == Ending.HORIZON) {
      addFinalValue(here, trajectory.finalValue());
    }
    checkLength(trajectory);
    steps += trajectory.length();
    episodes++;
  }

  private StateCounts<S, A> register(S state) {
    StateCounts<S, A> counts = new StateCounts<>(state);
    Predicate<? super S> terminal = declared.terminal();
    counts.terminal = terminal != null && terminal.test(state);
    states.put(state, counts);
    return counts;
  }

  private StateCounts<S, A> visit(Trajectory<S, A> trajectory, int t) {
    S state = trajectory.state(t);
    StateCounts<S, A> counts = states.get(state);
    if (counts == null) {
      if (declared.states() != null) {
        throw refusal("is in " + state + " at step " + t + ", which is not a declared state");
      }
      counts = register(state);
    }
    counts.seen = true;
    return counts;
  }

  private void checkNewPair(StateCounts<S, A> here, A action, int t) {
    String deed = "takes " + action + " in " + here.state + " at step " + t;
    if (!actions.contains(action)) {
      throw refusal(deed + ", which is not a declared action");
    }
    show(here, false, deed);
    if (!declared.available().test(here.state, action)) {
      throw refusal(deed + ", where it is not available");
    }
  }

  private void checkNewOutcome(Trajectory<S, A> trajectory, int t) {
    S state = trajectory.state(t);
    A action = trajectory.action(t);
    S next = trajectory.state(t + 1);
    ModelEstimator.RewardRange<S, A> rewards = declared.rewards();
    String fault = null;
    if (!declared.allows(state, action, next)) {
      fault = ", which is declared not to be possible";
    } else if (rewards != null) {
      Interval range = rewards.of(state, action, next);
      if (!range.containsUpToRounding(trajectory.reward(t))) {
        fault =
            (" for " + trajectory.reward(t) + ", but that step is declared to pay ")
                + (range.width() == 0
                    ? range.low() + ". Use rewardRange if it varies"
                    : "within " + range);
      }
    }
    if (fault != null) {
      throw refusal("takes " + action + " from " + state + " to " + next + " at step " + t + fault);
    }
  }

  private void addFinalValue(StateCounts<S, A> here, double finalValue) {
    if (finalValue != 0) {
      show(here, false, "gives " + here.state + " a final value of " + finalValue);
    }
    finalValues = finalValues.hull(finalValue);
    finalValuesVary |=
        here.horizons > 0 && !Interval.of(here.meanFinalValue).containsUpToRounding(finalValue);
    here.horizons++;
    here.meanFinalValue += (finalValue - here.meanFinalValue) / here.horizons;
  }

  /** Notes that the current trajectory shows a state to be terminal, or not to be. */
  private void show(StateCounts<S, A> here, boolean terminal, String deed) {
    if (here.terminal != terminal && declared.terminal() != null) {
      throw refusal(deed + ", but that state is " + (terminal ? "not " : "") + "declared terminal");
    }
    if (here.witness < 0) {
      here.witness = episodes;
      here.terminal = terminal;
    } else if (here.terminal != terminal) {
      throw refusal(
          deed
              + ", but trajectory "
              + here.witness
              + (terminal ? " shows that state not to be terminal" : " ends there")
              + ". Finish a trajectory that was merely stopped with cutShort(), and give an ending"
              + " that comes by chance a state of its own");
    }
  }

  private void checkLength(Trajectory<S, A> trajectory) {
    int length = trajectory.length();
    boolean atHorizon = trajectory.ending() == Ending.HORIZON;
    int limit = horizon.orElse(Integer.MAX_VALUE);
    String advice = ". Finish a trajectory that was merely stopped with cutShort()";
    if (length > limit) {
      throw refusal("has " + length + " steps, but the horizon came after " + limit + advice);
    }
    if (atHorizon && length < longest) {
      throw refusal(
          "reaches the horizon after " + length + " steps, but another has " + longest + advice);
    }
    longest = Math.max(longest, length);
    if (atHorizon) {
      horizon = OptionalInt.of(length);
    }
  }

  private IllegalArgumentException refusal(String what) {
    return new IllegalArgumentException("trajectory " + episodes + " " + what);
  }

  private static <T> Set<T> distinct(String kind, List<T> values) {
    Set<T> set = new HashSet<>();
    for (T value : values) {
      if (!set.add(value)) {
        throw new IllegalArgumentException("the " + kind + " " + value + " is declared twice");
      }
    }
    return set;
  }
}
