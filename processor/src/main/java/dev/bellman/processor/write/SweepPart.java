package dev.bellman.processor.write;

import dev.bellman.spi.Inspection.Pair;
import dev.bellman.spi.Inspection.Transition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The straight-line body of one method that backs up a run of states. It loads each value once and
 * computes each distinct row once. No sum has more roundings than a plain loop over its row, so the
 * solvers' error analysis holds.
 */
final class SweepPart {
  /** A longer sum is split in halves. */
  private static final int TERMS_IN_A_ROW = 4;

  private final List<List<Pair>> states;
  private final IntFunction<String> labels;
  private final StringBuilder body = new StringBuilder();
  private final Set<Integer> loaded = new HashSet<>();
  private final Map<List<Transition>, String> meanOfRow = new HashMap<>();

  SweepPart(List<List<Pair>> states, IntFunction<String> labels) {
    this.states = states;
    this.labels = labels;
  }

  /** An upper bound on the bytecode that a state adds to either sweep. */
  static int maxBytes(List<Pair> pairs) {
    return 10 + pairs.stream().mapToInt(pair -> 36 + 20 * pair.row().size()).sum();
  }

  String body() {
    return body.toString();
  }

  /** Adds the statements that write a state's largest Q. */
  void addOptimal(int state) {
    body.append("// ").append(labels.apply(state)).append('\n');
    // Rounding is monotonic, so of actions with one reward only the largest mean matters.
    Map<Double, List<String>> meansByReward = new LinkedHashMap<>();
    for (Pair pair : states.get(state)) {
      List<String> means = meansByReward.computeIfAbsent(pair.reward(), r -> new ArrayList<>());
      String mean = mean(pair);
      if (!means.contains(mean)) {
        means.add(mean);
      }
    }
    List<String> candidates = new ArrayList<>();
    meansByReward.forEach((reward, means) -> candidates.add(q(reward, largest(means))));
    store(state, candidates.isEmpty() ? "0" : largest(candidates));
  }

  /** Adds the statements that write a state's weighted mean of Q. */
  void addExpected(int state, int firstPair) {
    body.append("// ").append(labels.apply(state)).append('\n');
    List<Pair> pairs = states.get(state);
    boolean unpaid = pairs.stream().allMatch(pair -> pair.reward() == 0);
    List<String> terms = new ArrayList<>();
    for (Pair pair : pairs) {
      String q = unpaid ? mean(pair) : "(" + q(pair.reward(), mean(pair)) + ")";
      terms.add("weight[" + (firstPair + terms.size()) + "] * " + q);
    }
    String sum = terms.isEmpty() ? "0" : sum(terms);
    store(state, unpaid && !terms.isEmpty() ? "discount * (" + sum + ")" : sum);
  }

  private void store(int state, String value) {
    body.append("out[").append(state).append("] = ").append(value).append(";\n");
  }

  private static String q(double reward, String mean) {
    if (mean.equals("0.0")) {
      return Double.toString(reward);
    }
    return (reward == 0 ? "" : reward + " + ") + "discount * " + mean;
  }

  /** The variable or constant that is the mean value of a pair's next states. */
  private String mean(Pair pair) {
    List<Transition> row = pair.row();
    String known = meanOfRow.get(row);
    if (known == null) {
      List<String> terms = terms(row);
      known = terms.isEmpty() ? "0.0" : sum(terms);
      if (known.contains(" ")) {
        String variable = "m" + meanOfRow.size();
        body.append("double ").append(variable).append(" = ").append(known).append(";\n");
        known = variable;
      }
      meanOfRow.put(row, known);
    }
    return known;
  }

  /** The row's products, with equal probabilities factored out. Terminal states are worth 0. */
  private List<String> terms(List<Transition> row) {
    Map<Double, List<String>> valuesByChance = new LinkedHashMap<>();
    for (Transition transition : row) {
      if (!states.get(transition.next()).isEmpty()) {
        valuesByChance
            .computeIfAbsent(transition.probability(), p -> new ArrayList<>())
            .add(load(transition.next()));
      }
    }
    List<String> terms = new ArrayList<>();
    valuesByChance.forEach(
        (chance, values) -> {
          String sum = values.size() == 1 ? values.get(0) : "(" + sum(values) + ")";
          terms.add(chance == 1 ? sum : chance + " * " + sum);
        });
    return terms;
  }

  /** A balanced tree keeps javac's recursion shallow, and lets the processor overlap the work. */
  private static String largest(List<String> values) {
    int half = values.size() / 2;
    if (half == 0) {
      return values.get(0);
    }
    String left = largest(values.subList(0, half));
    return "max(" + left + ", " + largest(values.subList(half, values.size())) + ")";
  }

  private static String sum(List<String> terms) {
    int half = terms.size() / 2;
    if (terms.size() <= TERMS_IN_A_ROW) {
      return String.join(" + ", terms);
    }
    return "("
        + sum(terms.subList(0, half))
        + ") + ("
        + sum(terms.subList(half, terms.size()))
        + ")";
  }

  private String load(int state) {
    if (loaded.add(state)) {
      body.append("double v").append(state).append(" = values[").append(state).append("];\n");
    }
    return "v" + state;
  }
}
