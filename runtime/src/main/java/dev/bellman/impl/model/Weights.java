package dev.bellman.impl.model;

import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Rewards;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.tables.WeightedRewards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The weights on the parts of a reward. A sum is always taken afresh from the parts as they were
 * built, so no rounding piles up, and a huge part with a weight of 0 leaves no trace.
 *
 * @param longestInput the most outcomes of a pair, on which the rounding of those parts depends
 */
record Weights(Map<String, Double> byPart, int longestInput) {
  static final Weights NONE = new Weights(Map.of(), 0);

  /** Within these sizes, a product with a reward keeps all its digits. */
  private static final double MIN_WEIGHT = 1e-100;

  private static final double MAX_WEIGHT = 1e100;

  boolean isEmpty() {
    return byPart.isEmpty();
  }

  double of(String name) {
    return byPart.getOrDefault(name, 1.0);
  }

  /** These weights with one multiplied by a factor, given that part before any weight. */
  Weights times(String part, double factor, Ledger.Entry unweighted, IndexedModel<?, ?> model) {
    double weight = checked(part, of(part) * checked(part, factor));
    checkAmount(part, weight, Math.abs(weight) * unweighted.largestAmount());
    Map<String, Double> all = new HashMap<>(byPart);
    all.put(part, weight);
    return new Weights(
        all,
        isEmpty()
            ? model.steps().all().stream().mapToInt(t -> t.measures.longestInput()).max().orElse(0)
            : longestInput);
  }

  static void checkAmount(String part, double weight, double amount) {
    if (!RewardLimit.allows(amount)) {
      throw new IllegalArgumentException(
          ("with a weight of " + Digits.show(weight) + ", \"" + part + "\" comes to ")
              + RewardLimit.explain(amount));
    }
  }

  /** The weighted sum of some parts. Steps in which they pay alike share one result. */
  Ledger.Entry sum(List<String> names, Function<String, Ledger.Entry> unweighted) {
    List<String> counted = names.stream().filter(n -> of(n) != 0).collect(Collectors.toList());
    List<Ledger.Entry> parts = counted.stream().map(unweighted).collect(Collectors.toList());
    double[] weights = counted.stream().mapToDouble(this::of).toArray();
    Map<List<Rewards>, Rewards> distinct = new HashMap<>();
    List<Rewards> steps = new ArrayList<>();
    int count = parts.stream().mapToInt(part -> part.steps().size()).max().orElse(1);
    while (steps.size() < count) {
      steps.add(
          distinct.computeIfAbsent(
              parts.stream().map(part -> part.step(steps.size())).collect(Collectors.toList()),
              paid -> WeightedRewards.sum(paid::get, weights, longestInput)));
    }
    Timing times = unweighted.apply(names.get(0)).timing();
    return new Ledger.Entry(
        steps,
        parts.stream().anyMatch(Ledger.Entry::hasFinalValues),
        times == null
            ? null
            : times.paying(i -> Objects.requireNonNull(parts.get(i).timing()), weights));
  }

  private static double checked(String part, double weight) {
    double size = Math.abs(weight);
    if (!(size == 0 || (size >= MIN_WEIGHT && size <= MAX_WEIGHT))) {
      throw new IllegalArgumentException(
          ("the weight of \"" + part + "\" must be 0, or from 1e-100 to 1e100 in size, but is ")
              + weight);
    }
    return weight;
  }
}
