package dev.bellman.export;

import dev.bellman.BellmanException;
import dev.bellman.ConstrainedOptimum;
import dev.bellman.MeasureLimit;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The report's parts of the reward, as bars, and its measures. */
final class PartsSection {
  /** Each takes an evaluation. */
  private static final int MAX_NAMES = 20;

  private PartsSection() {}

  /** Adds the sections that apply: for a result's limits, for several parts, and for measures. */
  static void addTo(Page page, ResultSheet<?, ?> sheet) {
    if (!sheet.hasStart()) {
      if (!sheet.parts().isEmpty() || !sheet.measures().isEmpty()) {
        page.leaveOut(
            "The parts of the reward and the measures, which are shown from the start: give the model one.");
      }
      return;
    }
    sheet.measureFirst(MAX_NAMES);
    String meaning = sheet.totalsMeaning();
    Map<String, ResultSheet<?, ?>> parts = figures(page, sheet.parts(), sheet);
    Map<String, ResultSheet<?, ?>> measures = figures(page, sheet.measures(), sheet);
    if (sheet.result instanceof ConstrainedOptimum optimum) {
      limits(page, optimum, sheet);
    }
    if (!parts.isEmpty()) {
      page.openSection(sheet.showsCosts() ? "Parts of the cost" : "Parts of the reward", meaning);
      double bound = parts.values().stream().mapToDouble(ResultSheet::startBound).max().orElse(0);
      Digits digits =
          Digits.of(parts.values().stream().mapToDouble(part -> part.result.fromStart()), bound);
      Bars bars = new Bars();
      parts.forEach(
          (name, part) -> {
            double total = part.result.fromStart();
            bars.add(name, total, digits.format(total), Palette.category(total < 0 ? 1 : 0));
          });
      bars.draw(page.body);
      page.closeSection();
    }
    if (!measures.isEmpty()) {
      page.openSection("Measures", meaning + " They are tracked, but not optimised.");
      page.openFigures();
      measures.forEach((name, measure) -> page.figure(name, measure.start()));
      page.closeFigures();
      page.closeSection();
    }
  }

  private static void limits(Page page, ConstrainedOptimum optimum, ResultSheet<?, ?> sheet) {
    page.openSection(
        "Limits", "The shadow price is the most that easing a limit by one unit can gain.");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("measure", "limit", "attained", "shadow price"));
    for (int i = 0; i < optimum.limits().size(); i++) {
      MeasureLimit limit = optimum.limits().get(i);
      rows.add(
          List.of(
              Labels.readable(limit.measure()),
              (limit.isAtMost() ? "at most " : "at least ") + Digits.show(limit.limit()),
              sheet.measure(limit.measure()).start(),
              Digits.brief(optimum.shadowPrices().get(i), 4)));
    }
    page.table(rows, "<<>>");
    page.closeSection();
  }

  private static Map<String, ResultSheet<?, ?>> figures(
      Page page, List<String> names, ResultSheet<?, ?> sheet) {
    Map<String, ResultSheet<?, ?>> figures = new LinkedHashMap<>();
    Labels<String> labels = Labels.of(names);
    for (int i = 0; i < Math.min(names.size(), MAX_NAMES); i++) {
      try {
        ResultSheet<?, ?> measured = sheet.measure(names.get(i));
        if (measured.hasStart()) {
          figures.put(labels.at(i), measured);
        } else {
          page.leaveOut("The figure for " + labels.at(i) + ", which depends on the first state.");
        }
      } catch (BellmanException noFigure) {
        page.leaveOut("The figure for " + labels.at(i) + ": " + noFigure.getMessage());
      }
    }
    if (names.size() > MAX_NAMES) {
      page.leaveOut(
          "The figures for "
              + Labels.firstFew(names.size() - MAX_NAMES, i -> labels.at(MAX_NAMES + i))
              + ".");
    }
    return figures;
  }
}
