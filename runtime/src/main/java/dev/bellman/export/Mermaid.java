package dev.bellman.export;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.impl.text.Digits;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model as a Mermaid flowchart, for a Markdown page, laid out as {@link Dot} lays it out. The
 * limits are Mermaid's defaults.
 */
public final class Mermaid {
  private static final int MAX_ARROWS = 500;
  private static final int MAX_CHARACTERS = 50_000;

  /**
   * Mermaid reads HTML, Markdown, TeX and its own commands inside quotes, so all is written as a
   * character code but letters, digits, and the punctuation of numbers and of SNAKE_CASE. A line
   * that holds "direction LR" anywhere is taken for that command.
   */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "(?<=direction) |[-+.](?![0-9])|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|[^-+.,_ \\p{L}\\p{M}0-9]");

  private Mermaid() {}

  /**
   * The flowchart of a model.
   *
   * @throws IllegalArgumentException past 500 states or arrows or 50,000 characters, or if the
   *     model depends on time
   */
  public static <S, A> Document of(Mdp<S, A> model) {
    return draw(Diagram.whole(model, null, "Mermaid", MAX_ARROWS));
  }

  /**
   * The flowchart of a result's model, with its values, and its policy in bold.
   *
   * @throws IllegalArgumentException past the same limits, or if there is a horizon
   */
  public static <S, A> Document of(Evaluation<S, A> result) {
    return draw(Diagram.whole(result.model(), result, "Mermaid", MAX_ARROWS));
  }

  private static Document draw(Diagram diagram) {
    StringBuilder chart = new StringBuilder("flowchart LR\n");
    if (!diagram.note().isEmpty()) {
      chart.append("  estimate[\"" + escape(String.join(" ", diagram.note())) + "\"]\n");
    }
    for (int s = 0; s < diagram.nodes().size(); s++) {
      Diagram.Node node = diagram.nodes().get(s);
      String label = escape(node.name()) + (node.value().isEmpty() ? "" : "<br>" + node.value());
      chart.append(
          String.format(node.terminal() ? "  s%s[[\"%s\"]]\n" : "  s%s(\"%s\")\n", s, label));
      if (node.startChance() > 0) {
        String chance =
            node.startChance() < 1 ? "|\"" + Digits.chance(node.startChance()) + "\"|" : "";
        chart.append(String.format("  start((\"start\")) -->%s s%s\n", chance, s));
      }
    }
    // A node for each choice also keeps loops apart: Mermaid 11 draws only one loop on a node.
    for (List<Diagram.Edge> choice : diagram.choices()) {
      Diagram.Edge first = choice.get(0);
      String id = "s" + first.from() + "a" + first.action();
      chart.append(
          String.format(
              "  s%s %s %s{{\"%s\"}}\n",
              first.from(), first.chosen() ? "===" : "---", id, escape(first.actionName())));
      for (Diagram.Edge edge : choice) {
        chart.append(
            String.format(
                "  %s %s|\"%s\"| s%s\n",
                id, edge.chosen() ? "==>" : "-->", edge.numbers(), edge.to()));
      }
    }
    if (chart.length() > MAX_CHARACTERS) {
      throw new IllegalArgumentException(
          String.format(
              "a Mermaid diagram may have %s characters, and this one needs %s. Write DOT instead",
              Digits.count(MAX_CHARACTERS), Digits.count(chart.length())));
    }
    return Document.of(chart.toString());
  }

  private static String escape(String name) {
    // Mermaid holds codes as "\ufb02°...¶ß" while it works, so a word joiner breaks up look-alikes.
    String joined = name.replace("\ufb02°", "\ufb02\u2060°").replace("¶ß", "¶\u2060ß");
    StringBuilder escaped = new StringBuilder();
    int end = 0;
    for (Matcher match = SPECIAL.matcher(joined); match.find(); end = match.end()) {
      escaped.append(joined, end, match.start()).append("#" + match.group().codePointAt(0) + ";");
    }
    return escaped + joined.substring(end);
  }
}
