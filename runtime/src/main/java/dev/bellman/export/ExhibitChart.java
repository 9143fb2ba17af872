package dev.bellman.export;

import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Chart.Mark;
import dev.bellman.impl.text.Chart.Point;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws the chart of an analysis. */
final class ExhibitChart {
  private static final int MAX_DOTS = 80;
  private static final int BINS_PER_TICK = 5;
  private static final String MARK = "var(--soft);stroke-dasharray:6 7";

  private ExhibitChart() {}

  static void draw(Markup out, Chart chart) {
    if (chart instanceof Chart.Lines lines) {
      lines(out, lines);
    } else if (chart instanceof Chart.Histogram histogram) {
      histogram(out, histogram);
    } else if (chart instanceof Chart.Ranges ranges) {
      ranges(out, ranges);
    }
  }

  private static void lines(Markup out, Chart.Lines chart) {
    Point[] finite =
        chart.series().stream()
            .flatMap(series -> series.points().stream())
            .filter(point -> Double.isFinite(point.x()) && Double.isFinite(point.y()))
            .toArray(Point[]::new);
    if (finite.length == 0) {
      return;
    }
    Plot.Axis x = around(Arrays.stream(finite).mapToDouble(Point::x));
    Plot.Axis y = around(Arrays.stream(finite).mapToDouble(Point::y));
    Plot plot = open(out, chart.xName(), x, chart.yName(), y, chart.marks());
    for (int i = 0; i < chart.series().size(); i++) {
      Chart.Series series = chart.series().get(i);
      List<Point> points = series.points();
      if (series.joined()) {
        plot.curve(
            Palette.category(i),
            points.stream().mapToDouble(Point::x).toArray(),
            points.stream().mapToDouble(Point::y).toArray());
      }
      for (int p : Sampling.evenly(points.size(), series.joined() ? MAX_DOTS : 4 * MAX_DOTS)) {
        Point point = points.get(p);
        if (Double.isFinite(point.x()) && Double.isFinite(point.y())) {
          String place = Digits.brief(point.x(), 4) + ", " + Digits.brief(point.y(), 4);
          plot.dot(point.x(), point.y(), Palette.category(i), (place + "\n" + point.note()).trim());
        }
      }
    }
    plot.close();
    out.open("p", "class", "key");
    for (int i = 0; chart.series().size() > 1 && i < chart.series().size(); i++) {
      ActionKey.swatch(out, Palette.category(i), Labels.readable(chart.series().get(i).name()));
    }
    key(out, chart.marks());
  }

  private static void histogram(Markup out, Chart.Histogram chart) {
    double[] sample =
        chart.sample().stream().mapToDouble(x -> x).filter(Double::isFinite).toArray();
    if (sample.length == 0) {
      return;
    }
    Plot.Axis x = around(Arrays.stream(sample));
    double width = x.step() / BINS_PER_TICK;
    double[] percent = new double[(int) Math.round((x.high() - x.low()) / width)];
    for (double drawn : sample) {
      percent[Math.min((int) ((drawn - x.low()) / width), percent.length - 1)] +=
          100.0 / sample.length;
    }
    Plot.Axis y = around(DoubleStream.concat(DoubleStream.of(0), Arrays.stream(percent)));
    Plot plot = open(out, chart.name(), x, "% of draws", y, chart.marks());
    double[] xs = new double[2 * percent.length];
    double[] tops = new double[xs.length];
    Arrays.setAll(xs, i -> x.low() + width * (i - (i >> 1)));
    Arrays.setAll(tops, i -> percent[i / 2]);
    plot.band(xs, new double[xs.length], tops);
    plot.close();
    key(out.open("p", "class", "key"), chart.marks());
  }

  /** Plain HTML, so that long names and a phone's width do no harm. */
  private static void ranges(Markup out, Chart.Ranges chart) {
    DoubleSummaryStatistics ends =
        chart.ranges().stream()
            .flatMapToDouble(range -> DoubleStream.of(range.first(), range.last(), chart.base()))
            .filter(Double::isFinite)
            .summaryStatistics();
    double percent = ends.getMax() > ends.getMin() ? 100 / (ends.getMax() - ends.getMin()) : 0;
    String base = Markup.number((chart.base() - ends.getMin()) * percent);
    out.element("h3", Labels.capitalized(Labels.visible(chart.name())));
    out.open("div", "class", "ranges", "style", "--base:" + base + "%");
    for (Chart.Range range : chart.ranges()) {
      out.element("b", Labels.readable(range.name())).open("div");
      double[] figures = {range.first(), range.last()};
      for (int end = 0; end < 2; end++) {
        double figure = Double.isFinite(figures[end]) ? figures[end] : chart.base();
        String left = Markup.number((Math.min(figure, chart.base()) - ends.getMin()) * percent);
        String width = Markup.number(Math.abs(figure - chart.base()) * percent);
        String place = "margin-left:" + left + "%;width:" + width + "%";
        out.shape("i", "style", place + ";background:" + Palette.category(end));
      }
      out.close("div").open("div").element("span", Labels.visible(range.firstText()));
      out.element("span", Labels.visible(range.lastText())).close("div");
    }
    out.close("div").open("p", "class", "key");
    ActionKey.swatch(out, Palette.category(0), chart.firstName());
    ActionKey.swatch(out, Palette.category(1), chart.lastName());
    out.element("span", "The line is at " + Digits.brief(chart.base(), 4) + ".").close("p");
  }

  private static Plot.Axis around(DoubleStream numbers) {
    DoubleSummaryStatistics range = numbers.summaryStatistics();
    return Plot.Axis.around(range.getMin(), range.getMax(), 0);
  }

  private static Plot open(
      Markup out, String xName, Plot.Axis x, String yName, Plot.Axis y, List<Mark> marks) {
    String caption = Labels.capitalized(Labels.visible(yName));
    out.element("h3", caption);
    Plot plot = new Plot(out, caption, x.low(), x.high(), y.low(), y.high());
    plot.yTicks(y.step(), tick -> tick(tick, y));
    boolean wide = Math.max(tick(x.low() + x.step(), x).length(), tick(x.high(), x).length()) > 6;
    plot.xTicks(Labels.readable(xName), wide ? 2 * x.step() : x.step(), tick -> tick(tick, x));
    for (Mark mark : marks) {
      if (mark.x() >= x.low() && mark.x() <= x.high()) {
        plot.curve(MARK, new double[] {mark.x(), mark.x()}, new double[] {y.low(), y.high()});
      }
    }
    return plot;
  }

  private static String tick(double place, Plot.Axis axis) {
    return Digits.brief(Math.abs(place) < axis.step() / 2 ? 0 : place, 6);
  }

  private static void key(Markup out, List<Mark> marks) {
    for (Mark mark : marks) {
      out.element("span", "┆ " + Labels.visible(mark.name()) + ": " + Digits.brief(mark.x(), 4));
    }
    out.close("p");
  }
}
