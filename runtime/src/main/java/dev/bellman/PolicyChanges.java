package dev.bellman;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Finds where two policies decide differently, over all the states and steps that either has. */
final class PolicyChanges<S, A> {
  private final Policy<S, A> before;
  private final Policy<S, A> after;
  private final Set<S> statesBefore = new LinkedHashSet<>();
  private final Set<S> statesAfter = new LinkedHashSet<>();

  PolicyChanges(Policy<S, A> before, Policy<S, A> after) {
    this.before = before;
    this.after = after;
    before.states().forEach(statesBefore::add);
    after.states().forEach(statesAfter::add);
  }

  /** At most so many changes, by step and then in the later policy's order of states. */
  List<Policy.Change<S, A>> first(int most) {
    Set<S> states = new LinkedHashSet<>(statesAfter);
    states.addAll(statesBefore);
    boolean timed = before.dependsOnTime() || after.dependsOnTime();
    int steps = timed ? Math.max(before.steps(), after.steps()) : 1;
    List<Policy.Change<S, A>> changes = new ArrayList<>();
    for (int t = 0; t < steps; t++) {
      for (S state : states) {
        Map<A, Double> old = chances(before, statesBefore, t, state);
        Map<A, Double> now = chances(after, statesAfter, t, state);
        if (DifferenceScan.differ(old, now)) {
          OptionalInt step = timed ? OptionalInt.of(t) : OptionalInt.empty();
          changes.add(new Policy.Change<>(step, state, old, now));
          if (changes.size() == most) {
            return List.copyOf(changes);
          }
        }
      }
    }
    return List.copyOf(changes);
  }

  private Map<A, Double> chances(Policy<S, A> policy, Set<S> known, int t, S state) {
    boolean decides = known.contains(state) && (!policy.dependsOnTime() || t < policy.steps());
    return decides ? policy.chances(t, state) : Map.of();
  }
}
