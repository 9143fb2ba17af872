package dev.bellman.impl.text;

import java.util.List;

/** What the chart of an {@link Exhibit} shows. The report decides how. */
public sealed interface Chart {
  /** A place in a chart. The note, if any, is shown on hovering. */
  record Point(double x, double y, String note) {}

  /** Points of one colour, joined by a line or not. One that is not finite leaves a gap. */
  record Series(String name, List<Point> points, boolean joined) {}

  /** A named place on the horizontal axis, such as a break-even point. */
  record Mark(double x, String name) {}

  /** The figures at the two ends of something, each with a text such as "at 0.05: 43.1". */
  record Range(String name, double first, String firstText, double last, String lastText) {}

  /** One figure against another. */
  record Lines(String xName, String yName, List<Series> series, List<Mark> marks)
      implements Chart {}

  /** Shares from 0 to 1, as columns of a width. The series are stacked. */
  record Shares(String xName, String yName, double width, List<Series> series, List<Mark> marks)
      implements Chart {}

  /** Bars to either side of a base, as in a tornado chart. The two ends have colours and names. */
  record Ranges(String name, double base, String firstName, String lastName, List<Range> ranges)
      implements Chart {}

  /** How often a figure takes each size. */
  record Histogram(String name, List<Double> sample, List<Mark> marks) implements Chart {}
}
