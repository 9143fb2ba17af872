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
  private static final int MAX_LABEL = 30;

  /** A map over time reads about this many states in all, and so may show fewer steps. */
  private static final int MAX_READINGS = 300_000;

  record Axis(String name, List<String> ticks) {
    int size() {
      return ticks.size();
    }
  }

  /** Some levels of a feature as rows or columns, each of a span of neighbouring levels. */
  private record Scale(Feature feature, Levels levels, int span, boolean reversed) {
    /** A long scale is cut to where the time is spent, if that is a small part of it. */
    static Scale of(Feature feature, TimeSpent<?, ?> time, int most, boolean reversed) {
      Levels levels = new Levels(0, feature.levelCount() - 1);
      if (levels.size() > most) {
        Levels busy = Levels.busy(feature, time, most / 2);
        levels = busy.size() < levels.size() / 2 ? busy : levels;
      }
      return new Scale(feature, levels, (levels.size() - 1) / most + 1, reversed);
    }

    /** The row or column of the state with this number, or -1. */
    int of(int s) {
      int level = feature.levelOf(s);
      if (!levels.has(level)) {
        return -1;
      }
      int place = (level - levels.first()) / span;
      return reversed ? (levels.size() - 1) / span - place : place;
    }

    Axis axis() {
      List<String> ticks = new ArrayList<>();
      for (int level = levels.first(); level <= levels.last(); level += span) {
        ticks.add(Labels.shortened(feature.label(level), MAX_LABEL));
      }
      if (reversed) {
        Collections.reverse(ticks);
      }
      return new Axis(Labels.readable(feature.name()), ticks);
    }

    String cut() {
      return levels.size() < feature.levelCount()
          ? "The scale of " + axis().name() + " is cut to where the time is spent."
          : "";
    }
  }

  /** The states by their coordinates, at one step. Neighbours merge until the map fits. */
  static <S, A> Cells onGrid(
      ResultSheet<S, A> sheet, TimeSpent<S, A> time, int t, Coordinates places, int most) {
    List<S> states = sheet.model.states();
    Column<S> numbers = sheet.drawn();
    Arrows arrows = Arrows.of(sheet.model, places);
    Scale down = Scale.of(places.rows(), time, most, arrows.upsideDown());
    Scale across = Scale.of(places.columns(), time, most, false);
    Axis rows = down.axis();
    Axis columns = across.axis();
    List<Cell> cells = empty(rows, columns);
    // The shares are of the whole horizon, and would mislead at any one step.
    boolean weighs = time.isKnown() && !sheet.horizon().isPresent();
    Start start = IndexedModel.of(sheet.model).start();
    for (int s = 0; s < states.size(); s++) {
      int row = down.of(s);
      int column = across.of(s);
      if (row >= 0 && column >= 0) {
        Cell cell = cells.get(row * columns.size() + column);
        cell.add(weighs ? time.share(s) : 0, numbers.at(t, states.get(s)), time.choices(t, s));
        if (t == 0 && start.size() == 1 && start.state(0) == s) {
          cell.markStart();
        }
      }
    }
    String summary = Wording.sentences(merging(cells, weighs), down.cut(), across.cut());
    return new Cells(numbers, rows, columns, cells, arrows, summary);
  }

  /** A row for each level of a feature, and a column for each step of the horizon or for some. */
  static <S, A> Cells overTime(
      ResultSheet<S, A> sheet, TimeSpent<S, A> time, Feature feature, int most) {
    List<S> states = sheet.model.states();
    Column<S> numbers = sheet.drawn();
    Scale down = Scale.of(feature, time, most, false);
    int[] shown = IntStream.range(0, states.size()).filter(s -> down.of(s) >= 0).toArray();
    int horizon = sheet.horizon().getAsInt();
    int[] steps =
        Sampling.evenly(horizon, Math.max(3, Math.min(most, MAX_READINGS / (shown.length + 1))));
    Axis rows = down.axis();
    List<String> ticks = IntStream.of(steps).mapToObj(Integer::toString).collect(toList());
    Axis columns = new Axis(new Wording<>(sheet).stepName(), ticks);
    List<Cell> cells = empty(rows, columns);
    for (int column = 0; column < steps.length; column++) {
      int t = steps[column];
      for (int s : shown) {
        Cell cell = cells.get(down.of(s) * steps.length + column);
        cell.add(0, numbers.at(t, states.get(s)), time.choices(t, s));
      }
    }
    String sample =
        steps.length < horizon
            ? "It shows " + steps.length + " of " + Digits.count(horizon, "step") + "."
            : "";
    String summary = Wording.sentences(merging(cells, false), down.cut(), sample);
    return new Cells(numbers, rows, columns, cells, Arrows.NONE, summary);
  }

  private static String merging(List<Cell> cells, boolean weighed) {
    int fullest = cells.stream().mapToInt(Cell::states).max().orElse(0);
    return fullest > 1
        ? ("Each cell stands for up to " + Digits.count(fullest, "state"))
            + ": their mean value and commonest action"
            + (weighed ? ", by the time spent in them." : ".")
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
}
