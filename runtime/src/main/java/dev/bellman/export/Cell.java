package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Some states taken together: a place on a map, or a level of a feature. They count by the time
 * spent in them or, if none is spent in any, alike.
 */
final class Cell {
  /** Only a state's likeliest actions are counted, so that a wide policy can't fill the heap. */
  private static final int MAX_ACTIONS = 16;

  private final Map<Integer, Double> weightOfAction = new TreeMap<>();
  private int states;
  private double share;
  private double weight;
  private double deciding;
  private double sum;
  private boolean start;

  /** Adds a state with its share of time, its value, and the chances of its actions by number. */
  void add(double shareOfState, double value, Map<Integer, Double> chances) {
    states++;
    if (share == 0 && shareOfState > 0) {
      weight = 0;
      deciding = 0;
      sum = 0;
      weightOfAction.clear();
    }
    share += shareOfState;
    double added = share > 0 ? shareOfState : 1;
    if (added > 0) {
      weight += added;
      deciding += chances.isEmpty() ? 0 : added;
      sum += added * value;
      for (var choice : chances.size() > MAX_ACTIONS ? likeliest(chances) : chances.entrySet()) {
        weightOfAction.merge(choice.getKey(), added * choice.getValue(), Double::sum);
      }
    }
  }

  void markStart() {
    start = true;
  }

  int states() {
    return states;
  }

  boolean isEmpty() {
    return states == 0;
  }

  boolean isTerminal() {
    return states > 0 && weightOfAction.isEmpty();
  }

  boolean isInfinite() {
    return states > 0 && !Double.isFinite(sum);
  }

  boolean isStart() {
    return start;
  }

  double share() {
    return share;
  }

  double value() {
    return sum / weight;
  }

  /** The actions that one state may take, or the commonest of several states. */
  List<Integer> actions() {
    return states > 1 && !isTerminal()
        ? List.of(likeliest(weightOfAction).get(0).getKey())
        : List.copyOf(weightOfAction.keySet());
  }

  /** The share of the cell's decisions that each action has, the commonest first. */
  Map<Integer, Double> mix() {
    Map<Integer, Double> mix = new LinkedHashMap<>();
    likeliest(weightOfAction).forEach(part -> mix.put(part.getKey(), part.getValue() / deciding));
    return mix;
  }

  private static List<Map.Entry<Integer, Double>> likeliest(Map<Integer, Double> weights) {
    return weights.entrySet().stream()
        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
        .limit(MAX_ACTIONS)
        .collect(toList());
  }
}
