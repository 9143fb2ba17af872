package dev.bellman.export;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/** A table of the report with a row for each item, built column by column. */
final class Table<T> {
  private final List<T> items;
  private final List<List<String>> rows = new ArrayList<>();
  private final StringBuilder alignment = new StringBuilder();
  private double[] bars = new double[0];

  Table(List<T> items) {
    this.items = items;
    while (rows.size() <= items.size()) {
      rows.add(new ArrayList<>());
    }
  }

  void text(String heading, Function<T, String> cell) {
    add('<', heading, cell);
  }

  void numbers(String heading, Function<T, String> cell) {
    add('>', heading, cell);
  }

  /** Adds the shares of time with their bars, if they are known. It must be the second column. */
  void shares(TimeSpent<?, ?> time, ToDoubleFunction<T> share, ToIntFunction<T> states) {
    if (time.isKnown()) {
      numbers(
          "share of time",
          item -> time.percent(share.applyAsDouble(item), states.applyAsInt(item)));
      bars = items.stream().mapToDouble(share).toArray();
    }
  }

  void addTo(Page page) {
    page.table(rows, alignment.toString(), bars);
  }

  private void add(char side, String heading, Function<T, String> cell) {
    alignment.append(side);
    rows.get(0).add(heading);
    for (int i = 0; i < items.size(); i++) {
      rows.get(i + 1).add(cell.apply(items.get(i)));
    }
  }
}
