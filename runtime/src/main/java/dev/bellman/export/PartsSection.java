package dev.bellman.export;

import dev.bellman.BellmanException;
import dev.bellman.ConstrainedOptimum;
import dev.bellman.LongRunEvaluation;
import dev.bellman.MeasureLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Units;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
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
    Map<String, ResultSheet<?, ?>> parts = figures(page, sheet.parts(), sheet);
    Map<String, ResultSheet<?, ?>> measures = figures(page, sheet.measures(), sheet);
    Wording<?, ?> words = new Wording<>(sheet);
    String meaning =
        sheet.result instanceof LongRunEvaluation<?, ?>
            ? "Averages " + words.perTime() + "."
            : "Expected totals from the start" + (words.isDiscounted() ? ", discounted." : ".");
    if (sheet.result instanceof ConstrainedOptimum optimum) {
      limits(page, optimum, sheet);
      optimum.limits().forEach(limit -> measures.remove(Labels.readable(limit.measure())));
    }
    if (!parts.isEmpty()) {
      page.openSection(sheet.showsCosts() ? "Parts of the cost" : "Parts of the reward", meaning);
      double bound = parts.values().stream().mapToDouble(ResultSheet::startBound).max().orElse(0);
      Digits digits =
          Digits.forReader(parts.values().stream().mapToDouble(p -> p.result.fromStart()), bound);
      Units units = IndexedModel.of(sheet.model).legend().units();
      Bars bars = new Bars();
      parts.forEach(
          (name, part) -> {
            double total = part.result.fromStart();
            String text = units.withUnit(digits.format(total));
            bars.add(name, total, text, Palette.category(total < 0 ? 1 : 0));
          });
      bars.draw(page.body);
      page.closeSection();
    }
    if (!measures.isEmpty()) {
      page.openSection("Measures", meaning + " They are tracked, but not optimised.");
      page.openFigures();
      measures.forEach((name, measure) -> page.figure(name, fromStart(measure)));
      page.closeFigures();
      page.closeSection();
    }
  }

  private static void limits(Page page, ConstrainedOptimum optimum, ResultSheet<?, ?> sheet) {
    page.openSection(
        "Limits", "The shadow price is the most that easing a limit by one unit can gain.");
    List<MeasureLimit> limits = optimum.limits();
    Wording<?, ?> words = new Wording<>(sheet);
    Table<MeasureLimit> table = new Table<>(limits);
    table.text("measure", limit -> Labels.readable(limit.measure()));
    table.text(
        "limit",
        limit -> (limit.isAtMost() ? "at most " : "at least ") + Digits.marked(limit.limit(), 12));
    table.numbers("attained", limit -> fromStart(sheet.measure(limit.measure())));
    table.numbers(
        "shadow price",
        limit -> words.difference(optimum.shadowPrices().get(limits.indexOf(limit)), 0));
    table.addTo(page);
    page.closeSection();
  }

  private static String fromStart(ResultSheet<?, ?> measure) {
    return Digits.rounded(measure.result.fromStart(), measure.startBound());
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
