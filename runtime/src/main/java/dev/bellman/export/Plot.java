package dev.bellman.export;

import dev.bellman.impl.text.Digits;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * A pair of axes in SVG, and marks placed by their data. Places across are percentages, so a plot
 * fits any width while its text keeps its size.
 */
final class Plot {
  static final String ACCENT = "var(--accent)";
  static final String DASHED = "var(--ink);stroke-opacity:.7;stroke-width:1.5;stroke-dasharray:5 5";

  private static final double HEIGHT = 200;
  private static final double LINE = 17;

  /** The characters that fit across a plot on a phone. */
  private static final int NARROW = 36;

  private final Markup out;
  private final String xName;
  private final Axis across;
  private final Axis up;
  private int notes;

  /** A range, with a labelled tick at each multiple of the step. */
  record Axis(double low, double high, double step, DoubleFunction<String> label) {
    /** Round ends that hold a range. */
    static Axis around(double least, double most, double bound) {
      double largest = Math.max(Math.abs(least), Math.abs(most));
      // An axis finer than the bound would show noise as a trend.
      double span = Math.max(most - least, 20 * bound);
      return inSteps(least, most, roundStep(largest == 0 ? 1 : Math.max(span, 1e-3 * largest)));
    }

    /** Round ends that hold some finite numbers, with whole ticks if they are all whole. */
    static Axis around(DoubleStream numbers) {
      double[] all = numbers.toArray();
      DoubleSummaryStatistics range = Arrays.stream(all).summaryStatistics();
      Axis axis = around(range.getMin(), range.getMax(), 0);
      boolean whole = Arrays.stream(all).allMatch(number -> number % 1 == 0);
      return whole && axis.step < 1 ? inSteps(range.getMin(), range.getMax(), 1) : axis;
    }

    private static Axis inSteps(double least, double most, double step) {
      double first = Math.floor(least / step + 1e-9);
      double last = Math.max(Math.ceil(most / step - 1e-9), first + 1);
      return new Axis(first * step, last * step, step, tick -> Digits.marked(tick, 8));
    }

    Axis labelled(DoubleFunction<String> text) {
      return new Axis(low, high, step, text);
    }

    Axis from(double newLow, double newHigh) {
      return new Axis(newLow, newHigh, step, label);
    }

    private double[] ticks() {
      long first = (long) Math.ceil(low / step - 1e-6);
      long last = (long) Math.floor(high / step + 1e-6);
      return LongStream.rangeClosed(first, last).mapToDouble(i -> i * step).toArray();
    }

    private int longestLabel() {
      return Arrays.stream(ticks()).mapToInt(tick -> label.apply(tick).length()).max().orElse(0);
    }

    private double share(double number) {
      return (Math.max(low, Math.min(number, high)) - low) / (high - low);
    }
  }

  Plot(Markup out, String caption, String xName, Axis across, Axis up) {
    this(out, caption, xName, across, up, 0);
  }

  /** Leaves room above the axes for so many {@link #note}s. */
  Plot(Markup out, String caption, String xName, Axis across, Axis up, int noteCount) {
    this.out = out;
    this.xName = xName;
    this.across = across;
    this.up = up;
    String padding =
        Markup.number(12 + LINE * noteCount)
            + ("px " + (across.longestLabel() / 2 + 1) + "ch 26px ")
            + (Math.max(up.longestLabel(), 4) + 2)
            + "ch";
    out.open("figure", "class", "plot").element("figcaption", caption);
    out.open("div", "style", "padding:" + padding);
    out.open("svg", "role", "img", "aria-label", caption, "width", "100%", "height", HEIGHT);
    for (double tick : up.ticks()) {
      out.shape("line", "class", "rule", "x2", "100%", "y1", y(tick), "y2", y(tick));
      out.label(up.label.apply(tick), -8, y(tick), "end");
    }
    double[] ticks = across.ticks();
    boolean crowded = ticks.length * (across.longestLabel() + 1) > NARROW;
    out.open("g", "text-anchor", "middle");
    for (int i = 0; i < ticks.length; i++) {
      String x = x(ticks[i]);
      String kind = crowded && Math.round(ticks[i] / across.step) % 2 != 0 ? "minor" : "";
      out.shape("line", "class", "rule", "x1", x, "x2", x, "y1", HEIGHT, "y2", HEIGHT + 5);
      out.element("text", across.label.apply(ticks[i]), "x", x, "y", HEIGHT + 16, "class", kind);
    }
    out.close("g");
  }

  /** 1, 2 or 5 times a power of ten, such that a span holds at most seven steps. */
  static double roundStep(double span) {
    double power = Math.pow(10, Math.floor(Math.log10(span / 7)));
    double least = span / 7 / power;
    return power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
  }

  /** A line through the points, kept within the axes, with a gap where one is not finite. */
  void curve(String colour, double[] xs, double[] ys) {
    StringBuilder path = new StringBuilder();
    boolean joins = false;
    for (int i = 0; i < xs.length; i++) {
      boolean finite = Double.isFinite(xs[i]) && Double.isFinite(ys[i]);
      if (finite) {
        path.append(joins ? "L" : "M").append(point(xs[i], ys[i]));
      }
      joins = finite;
    }
    stretched("path", "class", "curve", "style", "stroke:" + colour, "d", path);
  }

  /** The area between two lines. */
  void band(double[] xs, double[] lower, double[] upper) {
    StringJoiner points = new StringJoiner(" ");
    for (int i = 0; i < 2 * xs.length; i++) {
      int k = i < xs.length ? i : 2 * xs.length - 1 - i;
      points.add(point(xs[k], i < xs.length ? lower[k] : upper[k]));
    }
    stretched("polygon", "class", "band", "points", points);
  }

  void dot(double x, double y, double radius, String colour, String tooltip) {
    out.open("circle", "cx", x(x), "cy", y(y), "r", radius, "fill", colour);
    out.element("title", tooltip).close("circle");
  }

  /** A column of some width round x, from one height to another. */
  void column(double x, double width, double from, double to, String colour, String tooltip) {
    String wide = Markup.number(Math.max(0.3, 90 * width / (across.high - across.low))) + "%";
    double tall = y(from) - y(to);
    out.open(
        "rect",
        "x",
        x(x - 0.45 * width),
        "y",
        y(to),
        "width",
        wide,
        "height",
        tall,
        "fill",
        colour);
    out.element("title", tooltip).close("rect");
  }

  /** A dashed line up to a line of its own above the axes, which names it. */
  void note(double x, String text) {
    double top = -LINE * ++notes;
    double share = across.share(x);
    String anchor = share < 0.3 ? "start" : share > 0.7 ? "end" : "middle";
    out.shape(
        "line", "style", "stroke:" + DASHED, "x1", x(x), "x2", x(x), "y1", top + 9, "y2", HEIGHT);
    out.element("text", text, "class", "mark", "x", x(x), "y", top, "text-anchor", anchor);
  }

  void close() {
    out.close("svg").close("div").element("p", xName, "class", "key").close("figure");
  }

  /** The points of a path can't be percentages, so it gets a frame that is stretched to fit. */
  private void stretched(String tag, Object... attributes) {
    out.open("svg", "viewBox", "0 0 " + Markup.point(1000, HEIGHT), "preserveAspectRatio", "none");
    out.shape(tag, attributes).close("svg");
  }

  private String point(double x, double y) {
    return Markup.point(1000 * across.share(x), y(y));
  }

  private String x(double number) {
    return Markup.number(100 * across.share(number)) + "%";
  }

  private double y(double number) {
    return HEIGHT * (1 - up.share(number));
  }
}
