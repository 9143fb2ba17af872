package dev.bellman.impl.solve;

import dev.bellman.BellmanException;
import dev.bellman.PolicyResult;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A result of any kind as an aligned table of states, followed by its figures from the start. */
public final class ResultText {
  private static final int MAX_ROWS = 30;
  private static final int ROWS_AT_EACH_END = 10;

  /** The parts take an evaluation, which printing a larger model should not start. */
  private static final int MAX_STATES_SPLIT = 10_000;

  private ResultText() {}

  /** Shows step 0 of a horizon, and only the two ends of a long list of states. */
  public static <S, A> String of(PolicyResult<S, A> result) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    TextTable table = byState(sheet);
    if (sheet.hasStart()) {
      table.line(sheet.startName() + " " + sheet.start());
      if (sheet.model.states().size() <= MAX_STATES_SPLIT / sheet.horizon().orElse(1)) {
        addTotals(table, "Parts: ", sheet.parts(), sheet);
        addTotals(table, "Measures: ", sheet.measures(), sheet);
      }
    }
    sheet.substitution().ifPresent(which -> table.line("Solved by " + which));
    sheet.estimate().ifPresent(note -> note.sentences().forEach(table::line));
    return table.toString();
  }

  private static <S, A> TextTable byState(ResultSheet<S, A> sheet) {
    List<S> states = sheet.model.states();
    int skipped = states.size() > MAX_ROWS ? states.size() - 2 * ROWS_AT_EACH_END : 0;
    int[] shown =
        IntStream.range(0, states.size() - skipped)
            .map(i -> i < ROWS_AT_EACH_END ? i : i + skipped)
            .toArray();
    List<S> shownStates = IntStream.of(shown).mapToObj(states::get).collect(Collectors.toList());
    List<Column<S>> columns = new ArrayList<>(sheet.columns());
    if (skipped == 0) {
      // Printing must not fail. A column that can't be had is left out, and asking for it says why.
      columns.addAll(sheet.furtherColumns(why -> {}));
    }
    List<String> header = new ArrayList<>(List.of("state"));
    List<Column.Cells<S>> cells = new ArrayList<>();
    for (Column<S> column : columns) {
      header.add(column.name());
      cells.add(column.cells(new int[] {0}, shownStates));
    }
    header.add(sheet.isChain() ? "" : "action");

    Labels<S> names = Labels.among(states, IntStream.of(shown));
    Labels<A> actions = Labels.of(sheet.model.actions());
    TextTable table = new TextTable("<" + TextTable.repeat('>', columns.size()) + "<");
    table.line(sheet.heading()).row(header);
    for (int s : shown) {
      List<String> row = new ArrayList<>(List.of(names.at(s)));
      cells.forEach(column -> row.add(column.at(0, states.get(s))));
      row.add(sheet.choice(actions, 0, states.get(s)));
      table.row(row);
      if (skipped > 0 && s == ROWS_AT_EACH_END - 1) {
        table.line("... " + Digits.count(skipped) + " more states");
      }
    }
    return table;
  }

  private static void addTotals(
      TextTable table, String caption, List<String> names, ResultSheet<?, ?> sheet) {
    if (!names.isEmpty()) {
      table.line(caption + Labels.firstFew(names.size(), i -> total(sheet, names.get(i))));
    }
  }

  private static String total(ResultSheet<?, ?> sheet, String name) {
    try {
      ResultSheet<?, ?> part = sheet.measure(name);
      return Labels.readable(name) + " " + (part.hasStart() ? part.start() : "by state");
    } catch (BellmanException noFigure) {
      // Printing must not fail. Asking for the measure says why it has no figure.
      return Labels.readable(name) + " unknown";
    }
  }
}
