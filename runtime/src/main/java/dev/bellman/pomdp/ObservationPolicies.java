package dev.bellman.pomdp;

import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.internal.pomdp.MemorylessPolicy;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Asks a policy about each observation that can precede an action. */
final class ObservationPolicies {
  private ObservationPolicies() {}

  static <S, A, O> MemorylessPolicy tabulate(TabularPomdp<S, A, O> pomdp, Policy<O, A> policy) {
    IndexedModel<S, A> mdp = pomdp.mdp;
    PolicyChecker.requireHorizonIfTimed(mdp, policy);
    int first = pomdp.firstObservation().map(pomdp.observations::find).orElse(-1);
    Map<Integer, int[]> atStart = statesByObservation(pomdp, first);
    Map<Integer, int[]> later = statesByObservation(pomdp, -1);
    PolicyChecker<O, A> checker =
        new PolicyChecker<>(
                mdp,
                policy,
                (t, seen) ->
                    Objects.requireNonNull(
                        (t == 0 ? atStart : later).get(pomdp.observations.find(seen))))
            .askingTwice();
    List<Map<Integer, Row>> steps = new ArrayList<>();
    int count = policy.dependsOnTime() ? mdp.criterion().lastStep() : mdp.steps().distinct();
    for (int t = 0; t < count; t++) {
      Map<Integer, Row> choices = new HashMap<>();
      for (int seen : (t == 0 ? atStart : later).keySet()) {
        Row row = checker.tryAsk(t, pomdp.observations.get(seen));
        if (row != null) {
          choices.put(seen, row.copy());
        }
      }
      checker.throwIfFaulty();
      if (t == 0 || policy.dependsOnTime()) {
        steps.add(choices);
      }
    }
    return new MemorylessPolicy(pomdp.sensor, steps, first);
  }

  /**
   * The states, terminal ones aside, in which each observation can be made.
   *
   * @param first an observation that is also made in every start state, or −1
   */
  private static Map<Integer, int[]> statesByObservation(TabularPomdp<?, ?, ?> pomdp, int first) {
    Map<Integer, IntStream.Builder> found = new TreeMap<>();
    IntFunction<IntStream.Builder> of = o -> found.computeIfAbsent(o, key -> IntStream.builder());
    if (first >= 0) {
      pomdp.mdp.start().states().forEach(of.apply(first));
    }
    IntPredicate live = s -> !pomdp.model.isTerminal(s);
    Tables rows = pomdp.sensor.rows();
    for (int s : IntStream.range(0, rows.states).filter(live).toArray()) {
      for (int row = rows.pairStart[s]; row < rows.pairStart[s + 1]; row++) {
        rows.forEachOutcome(row, (seen, chance, reward) -> of.apply(seen).add(s));
      }
    }
    Map<Integer, int[]> states = new TreeMap<>();
    found.forEach((seen, all) -> states.put(seen, all.build().filter(live).distinct().toArray()));
    return states;
  }
}
