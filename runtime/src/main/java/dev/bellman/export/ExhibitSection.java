package dev.bellman.export;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import java.util.List;

/** The report's section on an analysis: its answer, figures, chart and table. */
final class ExhibitSection {
  private static final int MAX_ROWS = 200;
  private static final int DIGITS = 4;

  private ExhibitSection() {}

  static void addTo(Page page, Exhibit exhibit) {
    List<String> sentences = exhibit.sentences();
    page.openSection(exhibit.title(), sentences.isEmpty() ? "" : sentences.get(0));
    if (!exhibit.figures().isEmpty()) {
      page.openFigures();
      exhibit.figures().forEach(page::figure);
      page.closeFigures();
    }
    if (!exhibit.listing().isEmpty()) {
      page.body.element("pre", exhibit.listing());
    }
    exhibit.chart().ifPresent(chart -> ExhibitChart.draw(page.body, chart));
    List<List<Object>> rows = exhibit.rows();
    if (!rows.isEmpty()) {
      String alignment = exhibit.alignment();
      page.openTable(Exhibit.shown(exhibit.headings(), DIGITS), alignment);
      for (int r : Sampling.evenly(rows.size(), MAX_ROWS)) {
        page.row(Exhibit.shown(rows.get(r), DIGITS), alignment, false);
      }
      page.closeTable();
    }
    sentences.stream().skip(1).forEach(line -> page.body.element("p", line, "class", "note"));
    page.closeSection();
    if (rows.size() > MAX_ROWS) {
      page.leaveOut(
          String.format(
              "The table of “%s” shows %s of %s. Csv.of has them all.",
              exhibit.title(), MAX_ROWS, Digits.count(rows.size(), "row")));
    }
  }
}
