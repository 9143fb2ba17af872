package dev.bellman.export;

import static java.util.stream.Collectors.joining;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import java.util.ArrayList;
import java.util.List;

/** The report's section on an analysis: its answer, figures, chart and table. */
final class ExhibitSection {
  private static final int MAX_ROWS = 200;

  /** A longer table is folded away, if a chart shows the same. */
  private static final int MAX_OPEN_ROWS = 12;

  private ExhibitSection() {}

  static void addTo(Page page, Exhibit exhibit) {
    List<String> sentences = exhibit.sentences();
    page.openSection(exhibit.title(), "");
    page.warning(exhibit.note());
    sentences.stream().limit(1).forEach(page::verdict);
    page.note(sentences.stream().skip(1).collect(joining(" ")));
    if (!exhibit.listing().isEmpty()) {
      page.body.element("pre", exhibit.listing());
    }
    exhibit.chart().ifPresent(chart -> ExhibitChart.draw(page.body, chart));
    if (!exhibit.figures().isEmpty()) {
      page.openFigures();
      exhibit.figures().forEach(page::figure);
      page.closeFigures();
    }
    List<List<Object>> rows = exhibit.rows();
    if (!rows.isEmpty()) {
      List<List<String>> table = new ArrayList<>(List.of(Exhibit.rounded(exhibit.headings())));
      for (int r : Sampling.evenly(rows.size(), MAX_ROWS)) {
        table.add(Exhibit.rounded(rows.get(r)));
      }
      boolean folded =
          exhibit.chart().isPresent()
              && (rows.size() > MAX_OPEN_ROWS || !exhibit.listing().isEmpty());
      page.foldedIf(folded, "The figures", () -> page.table(table, exhibit.alignment()));
    }
    page.closeSection();
    if (rows.size() > MAX_ROWS) {
      page.leaveOut(
          String.format(
              "The table of “%s” shows %s of %s. Csv.of has them all.",
              exhibit.title(), MAX_ROWS, Digits.count(rows.size(), "row")));
    }
  }
}
