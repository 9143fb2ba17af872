package dev.bellman.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The frame of a report: its sections, their tables, and the list of what was left out. */
final class Page {
  final Markup body = new Markup();
  private final List<String> omissions = new ArrayList<>();

  private final String title;

  Page(String title) {
    this.title = title;
    body.element("h1", title);
  }

  /** Opens a section, whose heading is left out if the page has the same. */
  void openSection(String heading, String explanation) {
    body.constant("\n").open("section");
    if (!heading.equals(title)) {
      body.element("h2", heading);
    }
    note(explanation);
  }

  /** A section's finding. */
  void verdict(String sentence) {
    body.element("p", sentence, "class", "verdict");
  }

  /** What the reader must know before trusting the figures that follow. */
  void warning(List<String> sentences) {
    if (!sentences.isEmpty()) {
      body.element("p", String.join(" ", sentences), "class", "warning");
    }
  }

  void note(String text) {
    if (!text.isEmpty()) {
      body.element("p", text, "class", "note");
    }
  }

  /** Adds some content, which if folded shows only after a click on its name. */
  void foldedIf(boolean folded, String name, Runnable content) {
    if (folded) {
      body.open("details").element("summary", name);
    }
    content.run();
    if (folded) {
      body.close("details");
    }
  }

  void closeSection() {
    body.close("section");
  }

  void leaveOut(String what) {
    omissions.add(what);
  }

  void openFigures() {
    body.open("dl", "class", "figures");
  }

  void figure(String name, Object value) {
    body.open("div").element("dt", name).element("dd", value.toString()).close("div");
  }

  void closeFigures() {
    body.close("dl");
  }

  /**
   * A table that sorts by a click on a heading.
   *
   * @param rows the headings, and then the cells
   * @param alignment a character for each column: {@code >} for numbers, {@code <} for text
   */
  void table(List<List<String>> rows, String alignment) {
    table(rows, alignment, new double[0]);
  }

  /** The same with a bar behind the second cell of each row, if there are sizes for them. */
  void table(List<List<String>> rows, String alignment, double[] sizes) {
    IntFunction<String> kind = column -> alignment.charAt(column) == '>' ? "n" : "";
    double largest = Arrays.stream(sizes).max().orElse(0);
    body.open("div", "class", "scroll", "tabindex", 0).open("table").open("thead").open("tr");
    for (int c = 0; c < alignment.length(); c++) {
      body.open("th", "scope", "col", "class", kind.apply(c));
      body.element("button", rows.get(0).get(c), "type", "button").close("th");
    }
    body.close("tr").close("thead").open("tbody");
    for (int r = 1; r < rows.size(); r++) {
      body.constant("\n").open("tr");
      for (int c = 0; c < alignment.length(); c++) {
        boolean hasBar = c == 1 && largest > 0;
        String bar = hasBar ? "--bar:" + Markup.number(100 * sizes[r - 1] / largest) + "%" : "";
        body.element("td", rows.get(r).get(c), "class", kind.apply(c), "style", bar);
      }
      body.close("tr");
    }
    body.close("tbody").close("table").close("div");
  }

  /** Ends the page, and gives its text. */
  String finish() {
    if (!omissions.isEmpty()) {
      body.open("section").element("h2", "Left out").open("ul");
      omissions.forEach(omission -> body.element("li", omission));
      body.close("ul").close("section");
    }
    Markup html = new Markup().constant(PageAssets.HEAD).element("title", title);
    html.open("style").constant(PageAssets.STYLE).close("style").close("head");
    html.open("body").open("main").add(body).close("main");
    html.open("script").constant(PageAssets.SCRIPT).close("script");
    return html.close("body").close("html") + "\n";
  }
}
