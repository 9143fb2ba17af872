package dev.bellman.export;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.learning.LearningCurve;
import dev.bellman.learning.LearningCurve.Point;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The report's learning curves, against the true optimum. */
final class LearningSection {
  static final String TITLE = "Learning curves";

  private static final String OPTIMUM = "var(--soft)";

  /** The first episodes can be far worse than the rest, and would flatten it. */
  private static final double SHARE_OFF_THE_SCALE = 0.1;

  private final List<LearningCurve> curves;
  private final double optimum;

  LearningSection(LearningCurve... curves) {
    this.curves = List.of(curves);
    if (curves.length == 0) {
      throw new IllegalArgumentException("there is no learning curve to draw");
    }
    optimum = curves[0].optimum();
    for (LearningCurve curve : curves) {
      if (!Digits.brief(curve.optimum(), 6).equals(Digits.brief(optimum, 6))) {
        throw new IllegalArgumentException(
            "these curves have different optima: draw each model's in a call of its own");
      }
    }
  }

  void addTo(Page page) {
    String word = curves.get(0).minimizes() ? "cost" : "return";
    page.openSection(
        TITLE,
        "The dashed line is the true optimum. A curve that runs along an edge is off the scale, and a gap is a policy that never ends.");
    draw(page.body, "Mean " + word + " while learning, exploration included", Point::meanReturn);
    draw(page.body, "True expected " + word + " of the greedy policy", Point::greedyValue);
    page.body.open("p", "class", "key");
    for (int i = 0; i < curves.size(); i++) {
      ActionKey.swatch(page.body, Palette.category(i), Labels.readable(curves.get(i).name()));
    }
    ActionKey.swatch(page.body, OPTIMUM, "optimum, " + Digits.marked(optimum));
    page.body.close("p");
    page.closeSection();
  }

  private void draw(Markup out, String caption, ToDoubleFunction<Point> figure) {
    int episodes =
        curves.stream()
            .flatMap(curve -> curve.points().stream())
            .mapToInt(Point::episodes)
            .max()
            .orElse(1);
    DoubleSummaryStatistics range =
        curves.stream()
            .flatMap(
                curve ->
                    curve.points().stream()
                        .skip((long) (SHARE_OFF_THE_SCALE * curve.points().size())))
            .mapToDouble(figure)
            .filter(Double::isFinite)
            .summaryStatistics();
    range.accept(optimum);
    // A margin, so that only what is off the scale lies on an edge.
    double margin = (range.getMax() - range.getMin()) / 50;
    Plot.Axis y =
        Plot.Axis.around(
            range.getMin() - margin, range.getMax() + margin, 1e-3 * Math.abs(optimum));
    Plot.Axis x = Plot.Axis.around(DoubleStream.of(0, episodes)).from(0, episodes);
    Plot plot = new Plot(out, caption, "episodes", x, y);
    plot.curve(Plot.DASHED, new double[] {0, episodes}, new double[] {optimum, optimum});
    for (int i = 0; i < curves.size(); i++) {
      List<Point> points = curves.get(i).points();
      plot.curve(
          Palette.category(i),
          points.stream().mapToDouble(Point::episodes).toArray(),
          points.stream().mapToDouble(figure).toArray());
      for (Point point : points) {
        double value = figure.applyAsDouble(point);
        if (value >= y.low() && value <= y.high()) {
          plot.dot(
              point.episodes(),
              value,
              3,
              Palette.category(i),
              Digits.count(point.episodes(), "episode") + ": " + Digits.marked(value));
        }
      }
    }
    plot.close();
  }
}
