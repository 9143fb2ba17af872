package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.NEXT_STATE;
import static dev.bellman.formats.CsvColumn.PROBABILITY;
import static dev.bellman.formats.CsvColumn.RATE;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.WEIGHT;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads a table that has a row for each transition. */
final class ListReader<S, A> extends TransitionReader<S, A> {
  /** Stands in place of the next state, without a probability, in a terminal state's row. */
  private static final String TERMINAL = "(terminal)";

  ListReader(CsvTable table, Names<S> states, Names<A> actions) throws IOException {
    super(
        new Amounts(table, column -> true),
        column -> true,
        states,
        actions,
        table.settings().rates || table.has(RATE));
  }

  static boolean fits(CsvTable table) {
    if (!table.has(STATE) || !table.has(NEXT_STATE)) {
      return false;
    }
    if (table.has(PROBABILITY) || table.has(RATE) || table.firstRows().isEmpty()) {
      return true;
    }
    // A matrix may have "from" and "to" as a line above its header, or as names of states.
    CsvRow first = table.firstRows().get(0);
    int next = table.column(NEXT_STATE);
    String below = first.cell(table.column(STATE));
    boolean upperTier =
        table.header().filled().count() == 2 && (below.isEmpty() || STATE.fits(below));
    if (upperTier && first.cells().size() > next + 1 && !first.isBlank(next + 1)) {
      return false;
    }
    return !(first.isNumber(next) || first.isBlank(next)) || MatrixLayout.nameColumn(table) < 0;
  }

  Transitions<S, A> read() throws IOException {
    int stateColumn = table.column(STATE);
    int nextColumn = table.column(NEXT_STATE);
    int chanceColumn = chanceColumn();
    NumberFormat format = table.format(amounts.and(chanceColumn));
    boolean percent = table.header().cell(chanceColumn).contains("%");
    Predicate<String> dismissed = table.dismissedLabels();
    HiddenActions hidden = new HiddenActions();
    leftovers.besides(stateColumn, nextColumn, chanceColumn);
    leftovers.forEachRow(
        row -> {
          if (dismissed.test(row.cell(stateColumn))
              || dismissed.test(row.cell(actionColumn))
              || dismissed.test(row.cell(nextColumn))) {
            return;
          }
          int state = model.origin(model.states.number(row, stateColumn));
          if (row.cell(nextColumn).equals(TERMINAL) && row.isBlank(chanceColumn)) {
            amounts.requireNone(row, format);
            model.terminal.set(state);
            return;
          }
          int action = action(row);
          int entry = add(row, state, action, model.states.number(row, nextColumn));
          if (chanceColumn >= 0) {
            setChance(entry, row, chanceColumn, format, percent);
          }
          amounts.pay(model.entries, entry, amounts.read(row, format), true);
          hidden.add(row, state);
        });
    hidden.refuseAny();
    return model.checked(
        () ->
            chanceColumn < 0 ? "The table has no probability column, so each row counts as 1" : "");
  }

  private int chanceColumn() {
    int probability = table.column(PROBABILITY);
    if (model.inRates) {
      int rate = table.column(RATE);
      if (rate < 0) {
        throw table.header().fault("no column holds rates. Call column(CsvColumn.RATE, heading)");
      }
      if (probability >= 0) {
        throw table.rivals(probability, rate, "how often a transition is made");
      }
      return rate;
    }
    if (!table.has(WEIGHT) || (probability >= 0 && !table.settings().weights)) {
      return probability;
    }
    if (!table.settings().weights) {
      throw table
          .header()
          .fault(
              table.column(WEIGHT), "is no probability. To read counts or weights, call weights()");
    }
    return table.column(WEIGHT);
  }

  /**
   * Counts and rates have no sum to check, so the rows of two actions would merge unseen. Without
   * an action column, this refuses a column of text that is always filled and differs in a state.
   */
  private final class HiddenActions {
    private final Map<List<Integer>, String> firstText = new HashMap<>();
    private final Map<Integer, CsvRow> differing = new HashMap<>();
    private final BitSet suspects = new BitSet();

    HiddenActions() {
      boolean unchecked = model.inRates || table.settings().weights;
      suspects.set(0, table.width(), unchecked && actionColumn < 0 && !model.actions.areListed());
    }

    void add(CsvRow row, int state) {
      if (suspects.isEmpty()) {
        return;
      }
      suspects.and(leftovers.text(row).collect(BitSet::new, BitSet::set, BitSet::or));
      for (int column : suspects.stream().toArray()) {
        String first = firstText.putIfAbsent(List.of(state, column), row.cell(column));
        if (first != null && !first.equals(row.cell(column))) {
          differing.putIfAbsent(column, row);
        }
      }
    }

    void refuseAny() {
      differing.forEach(
          (column, row) -> {
            if (suspects.get(column)) {
              throw Leftovers.mayHold(ACTION, row, column);
            }
          });
    }
  }
}
