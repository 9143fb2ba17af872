package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.export.Plot.Axis;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Chart.Mark;
import dev.bellman.impl.text.Chart.Point;
import dev.bellman.impl.text.Chart.Series;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Draws a {@link Chart}. */
final class ExhibitChart {
  /** A line of more points than this has no dots. */
  private static final int MAX_DOTS_ON_A_LINE = 64;

  private static final int MAX_DOTS = 400;
  private static final int MAX_LINE_POINTS = 2_000;
  private static final int BINS_PER_TICK = 5;

  /** More marks, or longer names, go below the chart. */
  private static final int MAX_NOTES = 4;

  private static final int MAX_NOTE_LENGTH = 36;

  private ExhibitChart() {}

  static void draw(Markup out, Chart chart) {
    out.open("div");
    if (chart instanceof Chart.Lines lines) {
      lines(out, lines);
    } else if (chart instanceof Chart.Shares shares) {
      shares(out, shares, Palette::category);
    } else if (chart instanceof Chart.Histogram histogram) {
      shares(out, binned(histogram), Palette::category);
    } else if (chart instanceof Chart.Ranges ranges) {
      ranges(out, ranges);
    }
    out.close("div");
  }

  private static void lines(Markup out, Chart.Lines chart) {
    List<Point> all = finite(chart.series());
    if (all.isEmpty()) {
      return;
    }
    Axis x = Axis.around(all.stream().mapToDouble(Point::x));
    Axis y = Axis.around(all.stream().mapToDouble(Point::y));
    DoubleSummaryStatistics xs = all.stream().mapToDouble(Point::x).summaryStatistics();
    double margin = Math.max(xs.getMax() - xs.getMin(), x.step()) / 50;
    x =
        xs.getMax() - xs.getMin() > 2 * x.step()
            ? x.from(xs.getMin() - margin, xs.getMax() + margin)
            : x;
    Plot plot = open(out, chart.xName(), x, chart.yName(), y, chart.marks());
    for (int i = 0; i < chart.series().size(); i++) {
      Series series = chart.series().get(i);
      List<Point> points = sample(series.points(), series.joined() ? MAX_LINE_POINTS : MAX_DOTS);
      if (series.joined()) {
        plot.curve(
            Palette.category(i),
            points.stream().mapToDouble(Point::x).toArray(),
            points.stream().mapToDouble(Point::y).toArray());
      }
      if (!series.joined() || points.size() <= MAX_DOTS_ON_A_LINE) {
        // A lone point is there to be noticed.
        double radius = points.size() == 1 ? 5 : 3;
        for (Point point : points) {
          if (isFinite(point)) {
            String place = Digits.marked(point.x()) + ": " + Digits.marked(point.y());
            plot.dot(point.x(), point.y(), radius, Palette.category(i), tooltip(place, point));
          }
        }
      }
    }
    close(plot, x, y, chart.marks());
    key(
        out,
        chart.series().size() > 1 ? chart.series() : List.of(),
        Palette::category,
        chart.marks(),
        x);
  }

  /** Draws stacked columns, in a colour for each series by its place. */
  static void shares(Markup out, Chart.Shares chart, IntFunction<String> colour) {
    Map<Double, Double> heights = new HashMap<>();
    finite(chart.series()).forEach(point -> heights.merge(point.x(), point.y(), Double::sum));
    if (heights.isEmpty()) {
      return;
    }
    double margin = 0.5 * chart.width();
    double first = Collections.min(heights.keySet());
    double last = Collections.max(heights.keySet());
    Axis x = Axis.around(heights.keySet().stream().mapToDouble(place -> place));
    x = x.from(first - margin, last + margin);
    Axis y =
        Axis.around(0, Collections.max(heights.values()), 0)
            .labelled(tick -> Digits.brief(100 * tick, 6) + "%");
    Plot plot = open(out, chart.xName(), x, chart.yName(), y, chart.marks());
    heights.clear();
    for (int i = 0; i < chart.series().size(); i++) {
      for (Point point : chart.series().get(i).points()) {
        if (isFinite(point) && point.y() > 0) {
          double top = heights.merge(point.x(), point.y(), Double::sum);
          String tooltip = tooltip(Digits.percent(point.y(), 0), point);
          plot.column(point.x(), chart.width(), top - point.y(), top, colour.apply(i), tooltip);
        }
      }
    }
    close(plot, x, y, chart.marks());
    key(out, chart.series(), colour, chart.marks(), x);
  }

  private static Chart.Shares binned(Chart.Histogram chart) {
    double[] sample =
        chart.sample().stream().mapToDouble(x -> x).filter(Double::isFinite).sorted().toArray();
    List<Point> bins = new ArrayList<>();
    double width = 1;
    if (sample.length > 0) {
      width = Axis.around(sample[0], sample[sample.length - 1], 0).step() / BINS_PER_TICK;
    }
    for (int first = 0, end = 0; first < sample.length; first = end) {
      double bin = Math.floor(sample[first] / width);
      while (end < sample.length && Math.floor(sample[end] / width) == bin) {
        end++;
      }
      String range = Digits.marked(bin * width, 8) + " to " + Digits.marked((bin + 1) * width, 8);
      bins.add(
          new Point((bin + 0.5) * width, (double) (end - first) / chart.sample().size(), range));
    }
    List<Series> series = List.of(new Series("", bins, false));
    return new Chart.Shares(chart.name(), "share of draws", width, series, chart.marks());
  }

  /** Plain HTML, so that long names and a phone's width do no harm. */
  private static void ranges(Markup out, Chart.Ranges chart) {
    DoubleSummaryStatistics ends =
        chart.ranges().stream()
            .flatMapToDouble(range -> DoubleStream.of(range.first(), range.last(), chart.base()))
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = ends.getMin();
    double span = ends.getMax() - low;
    DoubleUnaryOperator place =
        figure ->
            span > 0 && !Double.isNaN(figure)
                ? 100 * Math.max(0, Math.min((figure - low) / span, 1))
                : 50;
    double base = place.applyAsDouble(chart.base());
    out.open("figure", "class", "ranges", "style", "--base:" + Markup.number(base) + "%");
    out.element("figcaption", caption(chart.name()));
    for (Chart.Range range : chart.ranges()) {
      double[] places = {place.applyAsDouble(range.first()), place.applyAsDouble(range.last())};
      boolean rises = places[0] <= places[1];
      out.open("div").element("b", Labels.readable(range.name()));
      out.element("span", Labels.visible(rises ? range.firstText() : range.lastText())).open("p");
      // Where both ends lie on one side, the shorter bar goes on top.
      int longer = Math.abs(places[0] - base) >= Math.abs(places[1] - base) ? 0 : 1;
      for (int end : new int[] {longer, 1 - longer}) {
        String left = Markup.number(Math.min(places[end], base));
        String width = Markup.number(Math.abs(places[end] - base));
        String colour = Palette.category(end);
        out.shape("i", "style", "left:" + left + "%;width:" + width + "%;background:" + colour);
      }
      out.close("p").element("span", Labels.visible(rises ? range.lastText() : range.firstText()));
      out.close("div");
    }
    out.open("p", "class", "key");
    ActionKey.swatch(out, Palette.category(0), Labels.readable(chart.firstName()));
    ActionKey.swatch(out, Palette.category(1), Labels.readable(chart.lastName()));
    if (Double.isFinite(chart.base())) {
      out.element("span", "The line is at " + Digits.marked(chart.base()) + ".");
    }
    out.close("p").close("figure");
  }

  private static Plot open(
      Markup out, String xName, Axis x, String yName, Axis y, List<Mark> marks) {
    int notes = notesFit(marks, x) ? marks.size() : 0;
    return new Plot(out, caption(yName), Labels.visible(xName), x, y, notes);
  }

  /** Draws the marks last, so that no column hides them. */
  private static void close(Plot plot, Axis x, Axis y, List<Mark> marks) {
    boolean noted = notesFit(marks, x);
    for (Mark mark : marks) {
      if (noted) {
        plot.note(mark.x(), text(mark));
      } else if (isOn(mark, x)) {
        plot.curve(
            Plot.DASHED, new double[] {mark.x(), mark.x()}, new double[] {y.low(), y.high()});
      }
    }
    plot.close();
  }

  private static void key(
      Markup out, List<Series> series, IntFunction<String> colour, List<Mark> marks, Axis x) {
    out.open("p", "class", "key");
    for (int i = 0; i < series.size(); i++) {
      if (!series.get(i).name().isEmpty() && !series.get(i).points().isEmpty()) {
        ActionKey.swatch(out, colour.apply(i), Labels.readable(series.get(i).name()));
      }
    }
    if (!notesFit(marks, x)) {
      marks.forEach(mark -> out.element("span", "┆ " + text(mark)));
    }
    out.close("p");
  }

  private static boolean notesFit(List<Mark> marks, Axis x) {
    return marks.size() <= MAX_NOTES
        && marks.stream().allMatch(mark -> isOn(mark, x) && text(mark).length() <= MAX_NOTE_LENGTH);
  }

  private static boolean isOn(Mark mark, Axis x) {
    return mark.x() >= x.low() && mark.x() <= x.high();
  }

  private static String text(Mark mark) {
    return Labels.visible(mark.name()) + ": " + Digits.marked(mark.x());
  }

  private static String caption(String name) {
    return name.isEmpty() ? name : Labels.capitalized(Labels.visible(name));
  }

  private static String tooltip(String place, Point point) {
    return (place + "\n" + Labels.visible(point.note())).trim();
  }

  private static List<Point> sample(List<Point> points, int most) {
    return IntStream.of(Sampling.evenly(points.size(), most))
        .mapToObj(points::get)
        .collect(toList());
  }

  private static List<Point> finite(List<Series> series) {
    return series.stream()
        .flatMap(one -> one.points().stream())
        .filter(ExhibitChart::isFinite)
        .collect(toList());
  }

  private static boolean isFinite(Point point) {
    return Double.isFinite(point.x()) && Double.isFinite(point.y());
  }
}
