package dev.bellman.export;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.impl.text.Digits;
import java.util.List;

/**
 * A model as a Graphviz graph. A state leads to a node for each of its actions, and from there each
 * outcome is an arrow with its probability and reward. A terminal state has a double border, and an
 * arrow from a dot marks each start.
 */
public final class Dot {
  private static final int MAX_ARROWS = 100_000;

  private Dot() {}

  /**
   * The graph of a model.
   *
   * @throws IllegalArgumentException past 100,000 states or arrows, or if the model depends on time
   */
  public static <S, A> Document of(Mdp<S, A> model) {
    return draw(Diagram.whole(model, null, "DOT", MAX_ARROWS));
  }

  /**
   * The graph of a result's model, with its values, and its policy in bold.
   *
   * @throws IllegalArgumentException past 100,000 states or arrows, or if there is a horizon
   */
  public static <S, A> Document of(Evaluation<S, A> result) {
    return draw(Diagram.whole(result.model(), result, "DOT", MAX_ARROWS));
  }

  private static Document draw(Diagram diagram) {
    StringBuilder dot =
        new StringBuilder(
            """
            digraph mdp {
              rankdir=LR;
              node [shape=box, style=rounded, fontname="Helvetica"];
              edge [fontname="Helvetica", fontsize=10];
            """);
    if (!diagram.note().isEmpty()) {
      dot.append("  label=\"");
      diagram.note().forEach(sentence -> dot.append(escape(sentence)).append("\\l"));
      dot.append("\";\n");
    }
    for (int s = 0; s < diagram.nodes().size(); s++) {
      Diagram.Node node = diagram.nodes().get(s);
      String label = escape(node.name()) + (node.value().isEmpty() ? "" : "\\n" + node.value());
      String border = node.terminal() ? ", peripheries=2" : "";
      dot.append(String.format("  s%s [label=\"%s\"%s];\n", s, label, border));
      if (node.startChance() > 0) {
        String chance = node.startChance() < 1 ? Digits.chance(node.startChance()) : "";
        dot.append(String.format("  start%s [shape=point, label=\"\"];\n", s));
        dot.append(String.format("  start%s -> s%s [label=\"%s\"];\n", s, s, chance));
      }
    }
    for (List<Diagram.Edge> choice : diagram.choices()) {
      Diagram.Edge first = choice.get(0);
      String id = "s" + first.from() + "a" + first.action();
      String pen =
          "color=\""
              + Palette.category(first.action())
              + (first.chosen() ? "\", penwidth=2.5" : "\"");
      dot.append(
          String.format(
              "  %s [shape=ellipse, fontsize=10, height=0.3, label=\"%s\", %s];\n",
              id, escape(first.actionName()), pen));
      dot.append(String.format("  s%s -> %s [arrowhead=none, %s];\n", first.from(), id, pen));
      for (Diagram.Edge edge : choice) {
        dot.append(
            String.format("  %s -> s%s [label=\"%s\", %s];\n", id, edge.to(), edge.numbers(), pen));
      }
    }
    return Document.of(dot.append("}\n").toString());
  }

  /** Graphviz reads backslash codes and HTML entities even inside quotes. */
  private static String escape(String name) {
    return name.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
