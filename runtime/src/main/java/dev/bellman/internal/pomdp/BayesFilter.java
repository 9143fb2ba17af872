package dev.bellman.internal.pomdp;

import dev.bellman.internal.numeric.WideExponent;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * An immutable distribution over states, and Bayes' rule on it: b′(s′) ∝ Σₛ b(s) P(s′, o | s, a).
 * Chances are {@link WideExponent}, so a long history neither drifts nor loses a state that later
 * evidence could bring back.
 */
public final class BayesFilter {
  private final int[] states;
  private final WideExponent[] chances;

  private BayesFilter(SortedMap<Integer, WideExponent> weights) {
    states = weights.keySet().stream().mapToInt(Integer::intValue).toArray();
    WideExponent total =
        weights.values().stream().reduce(WideExponent::plus).orElse(WideExponent.ONE);
    chances =
        weights.values().stream().map(weight -> weight.over(total)).toArray(WideExponent[]::new);
  }

  /** The distribution of a valid row whose targets are states. */
  public static BayesFilter of(Row row) {
    SortedMap<Integer, WideExponent> weights = new TreeMap<>();
    ExactRows.forEach(
        row, WideExponent.ONE, (chance, s) -> weights.merge(s, chance, WideExponent::plus));
    return new BayesFilter(weights);
  }

  /** The number of possible states; 0 after something impossible. */
  public int size() {
    return states.length;
  }

  public int state(int position) {
    return states[position];
  }

  /** The possible states, ascending. */
  public IntStream stream() {
    return IntStream.of(states);
  }

  /** The chance of a state, which is positive for every possible one. */
  public double chanceOf(int state) {
    int position = Arrays.binarySearch(states, state);
    return position < 0 ? 0 : Math.max(Double.MIN_VALUE, chances[position].rounded());
  }

  /**
   * The distribution after an action and what was seen of it. The action must be available in every
   * state, and none may be terminal.
   */
  public BayesFilter update(HiddenModel model, int t, int action, int observation) {
    return given(observation, visitor -> forEachOutcome(model, t, action, visitor));
  }

  /** The distribution given what a sensor that ignores the action shows of the present state. */
  public BayesFilter observe(Sensor sensor, int observation) {
    return given(observation, visitor -> forEachSighting(sensor, 0, visitor));
  }

  /** The chance of each observation that can follow an action, as for {@link #update}. */
  public SortedMap<Integer, Double> observationChances(HiddenModel model, int t, int action) {
    Map<Integer, WideExponent> sums = new TreeMap<>();
    forEachOutcome(model, t, action, (state, seen, w) -> sums.merge(seen, w, WideExponent::plus));
    SortedMap<Integer, Double> rounded = new TreeMap<>();
    sums.forEach((seen, sum) -> rounded.put(seen, Math.max(Double.MIN_VALUE, sum.rounded())));
    return rounded;
  }

  /** The part of this distribution in which the episode goes on. */
  public UnnormalizedBelief live(HiddenModel model) {
    int[] live = IntStream.of(states).filter(s -> !model.isTerminal(s)).toArray();
    return new UnnormalizedBelief(
        new Support(live), IntStream.of(live).mapToDouble(this::chanceOf).toArray());
  }

  /** The distribution given that the episode goes on. */
  public BayesFilter goingOn(HiddenModel model) {
    if (IntStream.of(states).noneMatch(model::isTerminal)) {
      return this;
    }
    SortedMap<Integer, WideExponent> weights = new TreeMap<>();
    for (int i = 0; i < states.length; i++) {
      if (!model.isTerminal(states[i])) {
        weights.put(states[i], chances[i]);
      }
    }
    return new BayesFilter(weights);
  }

  /** {@link #live}, split by what a sensor that ignores the action shows. */
  public List<UnnormalizedBelief> liveByObservation(HiddenModel model) {
    SortedMap<Integer, SortedMap<Integer, Double>> parts = new TreeMap<>();
    forEachSighting(
        model.sensor,
        0,
        (state, seen, weight) -> {
          if (!model.isTerminal(state)) {
            parts.computeIfAbsent(seen, key -> new TreeMap<>()).put(state, weight.rounded());
          }
        });
    List<UnnormalizedBelief> beliefs = new ArrayList<>();
    for (SortedMap<Integer, Double> part : parts.values()) {
      beliefs.add(
          new UnnormalizedBelief(
              new Support(part.keySet().stream().mapToInt(Integer::intValue).toArray()),
              part.values().stream().mapToDouble(Double::doubleValue).toArray()));
    }
    return beliefs;
  }

  private interface SightingVisitor {
    void visit(int state, int observation, WideExponent chanceOfBoth);
  }

  private static BayesFilter given(int observation, Consumer<SightingVisitor> sightings) {
    SortedMap<Integer, WideExponent> weights = new TreeMap<>();
    sightings.accept(
        (state, seen, weight) -> {
          if (seen == observation) {
            weights.merge(state, weight, WideExponent::plus);
          }
        });
    return new BayesFilter(weights);
  }

  private void forEachOutcome(HiddenModel model, int t, int action, SightingVisitor visitor) {
    Tables tables = model.tables(t);
    Sensor sensor = model.sensor;
    // Where the state left makes no difference, arrivals are added up before they are observed.
    SortedMap<Integer, WideExponent> arrivals = new TreeMap<>();
    for (int i = 0; i < states.length; i++) {
      int state = states[i];
      ExactRows.forEach(
          tables,
          tables.pair(state, action),
          chances[i],
          (chance, next) -> {
            if (sensor.dependsOnState()) {
              int row = sensor.row(state, action, next);
              ExactRows.forEach(sensor.rows(), row, chance, (w, o) -> visitor.visit(next, o, w));
            } else {
              arrivals.merge(next, chance, WideExponent::plus);
            }
          });
    }
    new BayesFilter(arrivals).forEachSighting(sensor, action, visitor);
  }

  private void forEachSighting(Sensor sensor, int action, SightingVisitor visitor) {
    for (int i = 0; i < states.length; i++) {
      int state = states[i];
      int row = sensor.row(0, action, state);
      ExactRows.forEach(sensor.rows(), row, chances[i], (w, seen) -> visitor.visit(state, seen, w));
    }
  }
}
