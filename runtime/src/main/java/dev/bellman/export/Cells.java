package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  record Axis(String name, List<String> ticks) {
    int size() {
      return ticks.size();
    }
  }

  /** The states in one place. */
  static final class Cell {
    /** Only a state's likeliest actions are counted, so that a wide policy can't fill the heap. */
    private static final int MAX_ACTIONS = 16;

    private final Map<Integer, Double> chanceOfAction = new TreeMap<>();
    private int states;
    private double sum;
    private boolean start;

    private <S, A> void add(ResultSheet<S, A> sheet, Column<S> numbers, int t, S state) {
      states++;
      sum += numbers.at(t, state);
      List<A> actions = sheet.model.actions();
      sheet.chances(t, state).entrySet().stream()
          .sorted(Map.Entry.<A, Double>comparingByValue().reversed())
          .limit(MAX_ACTIONS)
          .forEach(
              choice ->
                  chanceOfAction.merge(
                      actions.indexOf(choice.getKey()), choice.getValue(), Double::sum));
    }

    boolean isEmpty() {
      return states == 0;
    }

    boolean isTerminal() {
      return states > 0 && chanceOfAction.isEmpty();
    }

    boolean isInfinite() {
      return states > 0 && !Double.isFinite(sum);
    }

    boolean isStart() {
      return start;
    }

    double value() {
      return sum / states;
    }

    /** The actions that one state may take, or the commonest of several states. */
    List<Integer> actions() {
      if (states > 1 && !chanceOfAction.isEmpty()) {
        double most = Collections.max(chanceOfAction.values());
        return chanceOfAction.entrySet().stream()
            .filter(entry -> entry.getValue() == most)
            .map(Map.Entry::getKey)
            .limit(1)
            .collect(toList());
      }
      return List.copyOf(chanceOfAction.keySet());
    }
  }

  /** The states by their coordinates, at one step. Neighbours merge until the map fits. */
  static <S, A> Cells onGrid(
      ResultSheet<S, A> sheet, Column<S> numbers, int t, Coordinates places, int most) {
    List<S> states = sheet.model.states();
    Arrows arrows = Arrows.of(sheet.model, places);
    int rowSpan = (places.rows().size() - 1) / most + 1;
    int columnSpan = (places.columns().size() - 1) / most + 1;
    Axis rows = axis(places.rows(), rowSpan, arrows.upsideDown());
    Axis columns = axis(places.columns(), columnSpan, false);
    List<Cell> cells = empty(rows, columns);
    Map<S, Double> start = t == 0 ? sheet.model.initial() : Map.of();
    for (int s = 0; s < states.size(); s++) {
      int row = places.rows().of(s) / rowSpan;
      row = arrows.upsideDown() ? rows.size() - 1 - row : row;
      Cell cell = cells.get(row * columns.size() + places.columns().of(s) / columnSpan);
      S state = states.get(s);
      cell.add(sheet, numbers, t, state);
      cell.start |= start.size() == 1 && start.containsKey(state);
    }
    int fullest = cells.stream().mapToInt(cell -> cell.states).max().orElse(0);
    String summary =
        fullest > 1
            ? "Each cell stands for up to "
                + Digits.count(fullest)
                + " states: their mean value and commonest action."
            : "";
    return new Cells(numbers, rows, columns, cells, arrows, summary);
  }

  /** A row for each state and a column for each step of the horizon, or a sample of them. */
  static <S, A> Cells overTime(ResultSheet<S, A> sheet, Column<S> numbers, int most) {
    List<S> states = sheet.model.states();
    int horizon = sheet.horizon().getAsInt();
    int[] shown = Sampling.evenly(states.size(), most);
    int[] steps = Sampling.evenly(horizon, most);
    Labels<S> names = Labels.among(states, IntStream.of(shown)).within(22);
    Axis rows = new Axis("state", IntStream.of(shown).mapToObj(names::at).collect(toList()));
    Axis columns =
        new Axis("step", IntStream.of(steps).mapToObj(Integer::toString).collect(toList()));
    List<Cell> cells = empty(rows, columns);
    for (int i = 0; i < cells.size(); i++) {
      cells
          .get(i)
          .add(sheet, numbers, steps[i % steps.length], states.get(shown[i / steps.length]));
    }
    String summary =
        shown.length < states.size() || steps.length < horizon
            ? String.format(
                "It shows %s of %s and %s of %s, evenly spaced.",
                shown.length,
                Digits.count(states.size(), "state"),
                steps.length,
                Digits.count(horizon, "step"))
            : "";
    return new Cells(numbers, rows, columns, cells, Arrows.NONE, summary);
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

  private static Axis axis(Coordinates.Ranks ranks, int span, boolean reversed) {
    List<String> ticks = new ArrayList<>();
    for (int rank = 0; rank < ranks.size(); rank += span) {
      ticks.add(Integer.toString(ranks.coordinate(rank)));
    }
    if (reversed) {
      Collections.reverse(ticks);
    }
    return new Axis(Labels.readable(ranks.name), ticks);
  }
}
