package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The report's last section: the size of the model, the proved bounds, and how they came about. */
final class SolverSection {
  private static final int MAX_DOTS = 60;

  private SolverSection() {}

  static void addTo(Page page, ResultSheet<?, ?> sheet) {
    Mdp<?, ?> model = sheet.model;
    long transitions = IndexedModel.of(model).tables(0).measures.transitions();
    List<Progress> history = sheet.history();
    long last = history.isEmpty() ? 0 : history.get(history.size() - 1).iteration();
    page.openSection(
        "How it was solved",
        ("The model has " + Digits.count(model.states().size(), "state"))
            + (sheet.isChain() ? "" : ", " + Digits.count(model.actions().size(), "action"))
            + (" and " + Digits.count(transitions, "transition"))
            + (model.dependsOnTime() ? " at step 0." : ".")
            + (history.isEmpty()
                ? ""
                : " After " + Digits.count(last, "iteration") + ", " + sheet.claim()));
    page.openFigures();
    if (sheet.hasStart()) {
      page.figure(sheet.startName(), sheet.start());
    }
    sheet.figures().forEach(page::figure);
    page.closeFigures();
    List<Progress> points =
        history.stream()
            .filter(p -> p.errorBound() > 0 && Double.isFinite(p.errorBound()))
            .collect(toList());
    if (points.size() > 1) {
      page.foldedIf(true, "Error bound by iteration", () -> draw(points, last, page.body));
    }
    page.closeSection();
  }

  private static void draw(List<Progress> points, long last, Markup out) {
    double[] iterations = points.stream().mapToDouble(p -> (double) p.iteration()).toArray();
    double[] logs = points.stream().mapToDouble(p -> Math.log10(p.errorBound())).toArray();
    Plot.Axis x = Plot.Axis.around(DoubleStream.of(0, (double) last)).from(0, (double) last);
    Plot.Axis y =
        Plot.Axis.around(
                Arrays.stream(logs)
                    .flatMap(log -> DoubleStream.of(Math.floor(log), Math.ceil(log))))
            .labelled(power -> "1e" + Math.round(power));
    Plot plot = new Plot(out, "Error bound", "iteration", x, y);
    plot.curve(Plot.ACCENT, iterations, logs);
    for (int i = 0; points.size() <= MAX_DOTS && i < logs.length; i++) {
      Progress point = points.get(i);
      String tip = "iteration " + point.iteration() + ": " + Digits.bound(point.errorBound());
      plot.dot(iterations[i], logs[i], 3, Plot.ACCENT, tip);
    }
    plot.close();
  }
}
