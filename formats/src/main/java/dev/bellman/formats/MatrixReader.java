package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a transition matrix, whose layout is known. */
final class MatrixReader<S, A> extends TransitionReader<S, A> {
  private final MatrixLayout layout;

  MatrixReader(MatrixLayout layout, Names<S> states, Names<A> actions) throws IOException {
    super(
        layout.amounts,
        layout::mayHaveRole,
        states,
        actions,
        layout.amounts.table.settings().rates);
    this.layout = layout;
  }

  Transitions<S, A> read() throws IOException {
    int[] columns = layout.stateColumns;
    CsvRow header = table.header();
    int[] across = new int[columns.length];
    BitSet heading = new BitSet();
    for (int k = 0; k < across.length; k++) {
      across[k] = model.states.number(header, layout.columnName(columns[k]));
      if (heading.get(across[k])) {
        throw header.fault(columns[k], "heads two columns. " + CsvTable.ONE_TABLE);
      }
      heading.set(across[k]);
      if (layout.byColumns) {
        model.origin(across[k]);
      }
    }
    Map<List<Integer>, Integer> lines = new HashMap<>();
    leftovers.besides(columns).besides(layout.totalColumns).besides(layout.nameColumn);
    leftovers.forEachRow(
        row -> {
          if (layout.passesOver(row)) {
            return;
          }
          int down = layout.rowState(row, lines.size(), model.states);
          if (!layout.byColumns && !heading.get(model.origin(down)) && !model.states.areListed()) {
            throw row.fault(
                "%s has a row but no column. If it is a state, give it a column. If not, %s"
                    .formatted(
                        quoted(model.states.get(down)),
                        Leftovers.dismissal(row.cell(layout.nameColumn))));
          }
          Integer earlier =
              lines.put(
                  List.of(
                      down,
                      row.cell(actionColumn).isEmpty() ? -1 : action(row),
                      row.cell(stepColumn).isEmpty() ? -1 : row.step(stepColumn)),
                  row.line());
          if (earlier != null) {
            throw row.fault(
                "%s has a row on line %d too. If a column tells them apart, name it with column(CsvColumn.ACTION, heading) or as STEP"
                    .formatted(quoted(model.states.get(down)), earlier));
          }
          readRow(row, down, across);
        });
    return model.checked(() -> layout.hint(model.addsUpTheOtherWay()));
  }

  private void readRow(CsvRow row, int down, int[] across) {
    NumberFormat format = layout.format;
    Entries entries = model.entries;
    int first = entries.size;
    double total = 0;
    for (int k = 0; k < across.length; k++) {
      int column = layout.stateColumns[k];
      double number = row.isRest(column) ? Transitions.REST : row.numberOrZero(column, format);
      if (number < 0 && layout.lacksRow(column)) {
        throw Leftovers.unused(row, column, Leftovers.MODEL_CALLS);
      }
      // In rates, a 0 on the diagonal gives a state that is never left an action with no event.
      boolean stays = model.inRates && across[k] == down && !row.isBlank(column);
      if (number != 0 || stays) {
        int entry =
            layout.byColumns
                ? add(row, across[k], action(row), down)
                : add(row, down, action(row), across[k]);
        setChance(entry, row, column, format, false);
        total += number;
      }
    }
    layout.checkTotals(row, total);
    if (entries.size == first) {
      amounts.requireNone(row, format);
    } else {
      double[] paid = amounts.read(row, format);
      for (int entry = first; entry < entries.size; entry++) {
        amounts.pay(entries, entry, paid, false);
      }
    }
  }
}
