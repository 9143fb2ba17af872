package dev.bellman.export;

import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.List;

/** The frame of a report: its sections, their tables, and the list of what was left out. */
final class Page {
  final Markup body = new Markup();
  private final List<String> omissions = new ArrayList<>();

  /** Opens the page with its title, what kind of result it shows, and the size of the model. */
  void heading(String title, ResultSheet<?, ?> sheet) {
    Mdp<?, ?> model = sheet.model;
    String kind = sheet.title();
    long transitions = IndexedModel.of(model).tables(0).measures.transitions();
    String size =
        Digits.count(model.states().size(), "state")
            + (sheet.isChain() ? "" : " · " + Digits.count(model.actions().size(), "action"))
            + (" · " + Digits.count(transitions, "transition"))
            + (model.dependsOnTime() ? " at step 0" : "");
    body.element("h1", title);
    body.element("p", title.equals(kind) ? size : kind + " · " + size, "class", "note");
  }

  void openSection(String heading, String explanation) {
    body.constant("\n").open("section").element("h2", heading);
    body.element("p", explanation, "class", "note");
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
   * Starts a table that sorts by a click on a heading.
   *
   * @param alignment a character for each column: {@code >} for numbers, {@code <} for text
   */
  void openTable(List<String> headings, String alignment) {
    body.open("div", "class", "scroll", "tabindex", 0).open("table").open("thead").open("tr");
    for (int i = 0; i < headings.size(); i++) {
      body.open("th", "scope", "col", "class", alignment.charAt(i) == '>' ? "n" : "");
      body.element("button", headings.get(i), "type", "button").close("th");
    }
    body.close("tr").close("thead").open("tbody");
  }

  void row(List<String> cells, String alignment, boolean stressed) {
    body.constant("\n").open("tr", "class", stressed ? "taken" : "");
    for (int i = 0; i < cells.size(); i++) {
      body.element("td", cells.get(i), "class", alignment.charAt(i) == '>' ? "n" : "");
    }
    body.close("tr");
  }

  void closeTable() {
    body.close("tbody").close("table").close("div");
  }

  /** A whole table, whose first row holds the headings. */
  void table(List<List<String>> rows, String alignment) {
    openTable(rows.get(0), alignment);
    rows.stream().skip(1).forEach(row -> row(row, alignment, false));
    closeTable();
  }

  /** Ends the page, and gives its text. */
  String finish(String title) {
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
