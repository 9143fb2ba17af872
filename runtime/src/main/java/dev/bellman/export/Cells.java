package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A result laid out in rows and columns of limited number, for the heat map and the text grid.
 *
 * @param all the cells, row by row
 * @param summary how a large model was made to fit; empty if nothing was left out
 */
record Cells(
    Column<?> numbers,
    Cells.Axis rows,
    Cells.Axis columns,
    List<Cell> all,
    Arrows arrows,
    String summary) {
  static final int MAX_LABEL = 22;

  /** A map over time reads about this many states in all, and so may show fewer steps. */
  private static final int MAX_READINGS = 1_000_000;

  record Axis(String name, List<String> ticks) {
    int size() {
      return ticks.size();
    }
  }

  /** The states by their coordinates, at one step. Neighbours merge until the map fits. */
  static <S, A> Cells onGrid(
      ResultSheet<S, A> sheet, TimeSpent<S, A> time, int t, Coordinates places, int most) {
    List<S> states = sheet.model.states();
    Column<S> numbers = sheet.drawn();
    Arrows arrows = Arrows.of(sheet.model, places);
    int rowSpan = span(places.rows(), most);
    int columnSpan = span(places.columns(), most);
    Axis rows = axis(places.rows(), rowSpan, arrows.upsideDown());
    Axis columns = axis(places.columns(), columnSpan, false);
    List<Cell> cells = empty(rows, columns);
    Start start = IndexedModel.of(sheet.model).start();
    for (int s = 0; s < states.size(); s++) {
      if (places.has(s)) {
        int row = places.rows().levelOf(s) / rowSpan;
        row = arrows.upsideDown() ? rows.size() - 1 - row : row;
        Cell cell = cells.get(row * columns.size() + places.columns().levelOf(s) / columnSpan);
        var choices = sheet.horizon().isPresent() ? time.choices(t, s) : time.choices(s);
        cell.add(time.share(s), numbers.at(t, states.get(s)), choices);
        if (t == 0 && start.size() == 1 && start.state(0) == s) {
          cell.markStart();
        }
      }
    }
    return new Cells(numbers, rows, columns, cells, arrows, merging(cells, time));
  }

  /** A row for each level of a feature, and a column for each step of the horizon or for some. */
  static <S, A> Cells overTime(
      ResultSheet<S, A> sheet, TimeSpent<S, A> time, Feature feature, int most) {
    List<S> states = sheet.model.states();
    Column<S> numbers = sheet.drawn();
    int[] shown =
        IntStream.range(0, states.size())
            .filter(s -> feature.levelOf(s) != Feature.ABSENT)
            .toArray();
    int horizon = sheet.horizon().getAsInt();
    int[] steps =
        Sampling.evenly(horizon, Math.max(3, Math.min(most, MAX_READINGS / shown.length)));
    int span = span(feature, most);
    Axis rows = axis(feature, span, false);
    List<String> ticks = IntStream.of(steps).mapToObj(Integer::toString).collect(toList());
    Axis columns = new Axis(new Wording<>(sheet).stepName(), ticks);
    List<Cell> cells = empty(rows, columns);
    for (int column = 0; column < steps.length; column++) {
      int t = steps[column];
      for (int s : shown) {
        Cell cell = cells.get(feature.levelOf(s) / span * steps.length + column);
        cell.add(time.share(s), numbers.at(t, states.get(s)), time.choices(t, s));
      }
    }
    String sample =
        steps.length < horizon
            ? "It shows " + steps.length + " of " + Digits.count(horizon, "step") + "."
            : "";
    String summary = Wording.sentences(merging(cells, time), sample);
    return new Cells(numbers, rows, columns, cells, Arrows.NONE, summary);
  }

  private static String merging(List<Cell> cells, TimeSpent<?, ?> time) {
    int fullest = cells.stream().mapToInt(Cell::states).max().orElse(0);
    return fullest > 1
        ? ("Each cell stands for up to " + Digits.count(fullest, "state"))
            + ": their mean value and commonest action"
            + (time.isKnown() ? ", by the time spent in them." : ".")
        : "";
  }

  Cell at(int row, int column) {
    return all.get(row * columns.size() + column);
  }

  /** The finite values of the cells in which something is decided; just 0 if there are none. */
  DoubleSummaryStatistics range() {
    DoubleSummaryStatistics range =
        all.stream()
            .filter(c -> !c.isEmpty() && !c.isTerminal())
            .mapToDouble(Cell::value)
            .filter(Double::isFinite)
            .summaryStatistics();
    return range.getCount() > 0 ? range : DoubleStream.of(0).summaryStatistics();
  }

  /** The largest magnitude of a value, or 0 if the bound can't tell any from 0. */
  double largest() {
    return Digits.largest(DoubleStream.of(range().getMin(), range().getMax()), bound());
  }

  double bound() {
    return numbers.largestBound();
  }

  private static List<Cell> empty(Axis rows, Axis columns) {
    return Stream.generate(Cell::new).limit((long) rows.size() * columns.size()).collect(toList());
  }

  /** The levels that merge into one row or column. */
  private static int span(Feature feature, int most) {
    return (feature.levelCount() - 1) / most + 1;
  }

  private static Axis axis(Feature feature, int span, boolean reversed) {
    List<String> ticks = new ArrayList<>();
    for (int level = 0; level < feature.levelCount(); level += span) {
      ticks.add(Labels.shortened(feature.label(level), MAX_LABEL + 8));
    }
    if (reversed) {
      Collections.reverse(ticks);
    }
    return new Axis(Labels.readable(feature.name()), ticks);
  }
}
