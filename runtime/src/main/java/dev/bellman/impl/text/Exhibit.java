package dev.bellman.impl.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What there is to show of an analysis: its words, headline figures, table and chart. Text, CSV and
 * HTML are all rendered from it, and each keeps users' names as text.
 */
public final class Exhibit {
  private static final int MAX_PRINTED_ROWS = 40;
  private static final int PRINTED_AT_EACH_END = 15;

  private final String title;
  private final List<String> sentences = new ArrayList<>();
  private final List<String> note = new ArrayList<>();
  private final Map<String, String> figures = new LinkedHashMap<>();
  private final List<String> headings = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();
  private String listing = "";
  private @Nullable Chart chart;

  /** An analysis, which brings its own exhibit. */
  public interface Source {
    Exhibit exhibit();
  }

  /** A cell whose number is proved to within a bound, and is printed no finer than that. */
  public record Proved(double number, double bound) {}

  public Exhibit(String title) {
    this.title = Labels.visible(title);
  }

  public static Exhibit of(Object analysis) {
    if (analysis instanceof Source source) {
      return source.exhibit();
    }
    throw new IllegalArgumentException("an analysis must come from one of Bellman's own calls");
  }

  /** Adds a sentence. The first should be the answer, in a manager's words. */
  public Exhibit say(String sentence) {
    sentences.add(Labels.visible(sentence));
    return this;
  }

  /** Adds what every form must say of the figures' origin, such as that they are estimates. */
  public Exhibit note(List<String> lines) {
    lines.forEach(line -> note.add(Labels.visible(line)));
    return this;
  }

  public List<String> note() {
    return note;
  }

  public Exhibit figure(String name, String text) {
    figures.put(Labels.visible(name), Labels.visible(text));
    return this;
  }

  /** Sets lines whose indentation matters, such as rules. */
  public Exhibit listing(String lines) {
    listing = Stream.of(lines.split("\n")).map(Labels::visible).collect(joining("\n"));
    return this;
  }

  public Exhibit columns(List<String> names) {
    headings.addAll(names);
    return this;
  }

  /** Adds a row. A cell is a {@link Proved}, a number, or anything else as text; "" is a blank. */
  public Exhibit row(List<?> cells) {
    if (cells.size() != headings.size()) {
      throw new IllegalArgumentException(
          "the row " + cells + " doesn't fit the columns " + headings);
    }
    rows.add(List.copyOf(cells));
    return this;
  }

  public Exhibit chart(Chart drawn) {
    chart = drawn;
    return this;
  }

  public String title() {
    return title;
  }

  public List<String> sentences() {
    return sentences;
  }

  public Map<String, String> figures() {
    return figures;
  }

  public String listing() {
    return listing;
  }

  public List<String> headings() {
    return headings;
  }

  public List<List<Object>> rows() {
    return rows;
  }

  public Optional<Chart> chart() {
    return Optional.ofNullable(chart);
  }

  /** A character for each column: {@code >} if it has a number, and otherwise {@code <}. */
  public String alignment() {
    StringBuilder sides = new StringBuilder();
    for (int c = 0; c < headings.size(); c++) {
      int column = c;
      boolean numeric =
          rows.stream()
              .map(row -> row.get(column))
              .anyMatch(cell -> cell instanceof Number || cell instanceof Proved);
      sides.append(numeric ? '>' : '<');
    }
    return sides.toString();
  }

  /** Cells as a page shows them, with numbers rounded for a reader. */
  public static List<String> rounded(List<?> cells) {
    return texts(cells, proved -> Digits.rounded(proved.number, proved.bound), Digits::marked);
  }

  private static List<String> printed(List<?> cells) {
    return texts(
        cells,
        proved -> Digits.within(proved.number, proved.bound),
        number -> Digits.marked(number, 6).replace(",", ""));
  }

  private static List<String> texts(
      List<?> cells, Function<Proved, String> ofProved, DoubleFunction<String> ofNumber) {
    List<String> texts = new ArrayList<>();
    for (Object cell : cells) {
      if (cell instanceof Proved proved) {
        texts.add(ofProved.apply(proved));
      } else {
        texts.add(cell instanceof Double x ? ofNumber.apply(x) : Labels.visible(cell.toString()));
      }
    }
    return texts;
  }

  @Override
  public String toString() {
    TextTable text = new TextTable(alignment()).line(title);
    note.forEach(text::line);
    sentences.forEach(text::line);
    if (!listing.isEmpty()) {
      text.line(listing);
    }
    if (!rows.isEmpty()) {
      text.row(printed(headings));
    }
    int skipped = rows.size() > MAX_PRINTED_ROWS ? rows.size() - 2 * PRINTED_AT_EACH_END : 0;
    for (int r = 0; r < rows.size(); r++) {
      if (r == PRINTED_AT_EACH_END && skipped > 0) {
        text.line("... " + Digits.count(skipped, "more row"));
      } else if (r < PRINTED_AT_EACH_END || r >= PRINTED_AT_EACH_END + skipped) {
        text.row(printed(rows.get(r)));
      }
    }
    figures.forEach((name, figure) -> text.line(name + ": " + figure));
    return text.toString();
  }
}
