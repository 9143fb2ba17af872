package dev.bellman.export;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.Outcome;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The transition graph of one step, in words, for Graphviz, Mermaid and the report to draw. */
record Diagram(List<Node> nodes, List<Edge> edges, List<String> note) {
  /** The value is empty without a result; the chance of starting there is 0 for most states. */
  record Node(String name, String value, double startChance, boolean terminal) {}

  /** One outcome. It is chosen if the result's policy may take its action. */
  record Edge(int from, int to, int action, String actionName, Outcome<?> outcome, boolean chosen) {
    /** The probability and the reward, such as "0.4, -5". A reward of 0 is left out. */
    String numbers() {
      double reward = outcome.reward();
      return Digits.chance(outcome.probability())
          + (reward == 0 ? "" : (reward > 0 ? ", +" : ", ") + Digits.brief(reward, 6));
    }
  }

  /** The edges, grouped by state and action. */
  Collection<List<Edge>> choices() {
    return edges.stream()
        .collect(groupingBy(edge -> List.of(edge.from, edge.action), LinkedHashMap::new, toList()))
        .values();
  }

  /** The arrows of a drawing in which each choice is a node between its state and its outcomes. */
  private long arrows() {
    return edges.size() + choices().size() + nodes.stream().filter(n -> n.startChance > 0).count();
  }

  /** The whole model, or a refusal that names the format's limit. */
  static <S, A> Diagram whole(
      Mdp<S, A> model, @Nullable Evaluation<S, A> result, String format, int most) {
    requireSameSteps(model, format);
    if (result != null && model.horizon().isPresent()) {
      throw new IllegalArgumentException(
          "this result differs from step to step, and "
              + format
              + " shows only one: export its model, or write a Report");
    }
    return upTo(
            most, model, result == null ? null : ResultSheet.of(result), /* onlyChosen= */ false)
        .filter(diagram -> diagram.arrows() <= most)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    String.join(
                        " ",
                        "a " + format + " diagram may have",
                        Digits.count(most),
                        "states and as many arrows, one for each start, choice and outcome; this model of",
                        Digits.count(model.states().size(), "state"),
                        "needs more. Write a Report or PRISM files instead")));
  }

  static void requireSameSteps(Mdp<?, ?> model, String format) {
    if (model.dependsOnTime()) {
      throw new IllegalArgumentException(
          "this model differs from step to step, and "
              + format
              + " holds only one: export model.atStep(t)");
    }
  }

  /** Step 0 of a model, unless it has more than so many states or arrows. */
  static <S, A> Optional<Diagram> upTo(
      int most, Mdp<S, A> model, @Nullable ResultSheet<S, A> sheet, boolean onlyChosen) {
    List<S> states = model.states();
    if (states.size() > most) {
      return Optional.empty();
    }
    Map<S, Double> start = model.initial();
    Labels<A> actions = Labels.of(model.actions());
    List<Edge> edges = new ArrayList<>();
    for (int s = 0; s < states.size(); s++) {
      S state = states.get(s);
      Map<A, Double> chances = sheet == null ? Map.of() : sheet.chances(0, state);
      for (A action : model.actions(0, state)) {
        boolean chosen = chances.containsKey(action);
        if (onlyChosen && !chosen) {
          continue;
        }
        int a = model.actions().indexOf(action);
        for (Outcome<S> outcome : model.outcomes(0, state, action)) {
          edges.add(new Edge(s, states.indexOf(outcome.next()), a, actions.at(a), outcome, chosen));
        }
        if (edges.size() > most) {
          return Optional.empty();
        }
      }
    }
    Labels<S> names = Labels.of(states);
    List<Node> nodes = new ArrayList<>();
    Column<S> numbers = sheet == null ? null : sheet.drawn();
    for (S state : states) {
      String value =
          numbers == null || model.isTerminal(state)
              ? ""
              : numbers.symbol()
                  + " = "
                  + Column.text(numbers.at(0, state), numbers.bound().applyAsDouble(state));
      nodes.add(
          new Node(
              names.at(nodes.size()),
              value,
              start.getOrDefault(state, 0.0),
              model.isTerminal(state)));
    }
    Optional<EstimateNote> estimate = sheet == null ? EstimateNote.of(model) : sheet.estimate();
    return Optional.of(
        new Diagram(nodes, edges, estimate.map(EstimateNote::sentences).orElse(List.of())));
  }
}
