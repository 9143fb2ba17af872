package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.NEXT_STATE;
import static dev.bellman.formats.CsvColumn.PROBABILITY;
import static dev.bellman.formats.CsvColumn.RATE;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.STEP;
import static dev.bellman.formats.CsvColumn.WEIGHT;
import static dev.bellman.formats.TextFile.quoted;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Reads a list of transitions, or a transition matrix. */
final class TransitionReader<S, A> {
  static final String WANTED_HEADER =
      "the columns state, next state and probability, or a matrix's states across the top";

  /** The name of the one action of a table without actions, as {@code NoAction} prints it. */
  static final String ONLY_ACTION = "STEP";

  /** Stands in place of the next state, without a probability, in a terminal state's row. */
  private static final String TERMINAL = "(terminal)";

  private final CsvTable table;
  private final Amounts amounts;
  private final Transitions<S, A> model;
  private final Leftovers leftovers;
  private final int actionColumn;
  private final int stepColumn;

  private TransitionReader(
      Amounts amounts, IntPredicate eligible, Names<S> states, Names<A> actions, boolean inRates)
      throws IOException {
    this.amounts = amounts;
    table = amounts.table;
    actionColumn = table.column(ACTION, eligible);
    stepColumn = table.column(STEP, eligible);
    if (inRates && table.settings().weights) {
      throw table.header().fault("the numbers are either rates or weights(), but not both");
    }
    leftovers =
        new Leftovers(table, Leftovers.MODEL_CALLS)
            .besides(amounts.and(actionColumn, stepColumn, amounts.passedOver));
    model = new Transitions<>(amounts, states, actions, actionColumn >= 0, inRates);
    model.steps = Steps.in(table, stepColumn);
  }

  static CsvTable find(Path path, CsvSettings settings) throws IOException {
    HeaderSearch search = new HeaderSearch(path, settings.sheet, settings);
    Predicate<CsvTable> named = found -> isList(found) || MatrixLayout.nameColumn(found) >= 0;
    // Below other numbers, what looks like a header is more likely a row of a matrix without names.
    Predicate<CsvTable> topmost = found -> Leftovers.numbersAbove(found).isEmpty();
    return search
        .find(topmost.and(named))
        .or(() -> search.find(topmost.and(MatrixLayout::lacksRowNames)))
        .orElseGet(() -> search.require(named.or(MatrixLayout::lacksRowNames), WANTED_HEADER));
  }

  static <S, A> Transitions<S, A> read(CsvTable table, Names<S> states, Names<A> actions)
      throws IOException {
    CsvSettings settings = table.settings();
    if (isList(table)) {
      boolean inRates = settings.rates || table.has(RATE);
      Amounts amounts = new Amounts(table, column -> true);
      return new TransitionReader<>(amounts, column -> true, states, actions, inRates).list();
    }
    MatrixLayout layout = MatrixLayout.of(table, states);
    return new TransitionReader<>(
            layout.amounts, layout::mayHaveRole, states, actions, settings.rates)
        .matrix(layout);
  }

  private static boolean isList(CsvTable table) {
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

  private Transitions<S, A> list() throws IOException {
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

  private Transitions<S, A> matrix(MatrixLayout layout) throws IOException {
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
    NumberFormat format = layout.format;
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
          matrixRow(layout, row, down, across, format);
        });
    return model.checked(() -> layout.hint(model.addsUpTheOtherWay()));
  }

  private void matrixRow(
      MatrixLayout layout, CsvRow row, int down, int[] across, NumberFormat format) {
    Entries entries = model.entries;
    int first = entries.size;
    double total = 0;
    for (int k = 0; k < across.length; k++) {
      int column = layout.stateColumns[k];
      double number = row.isRest(column) ? Transitions.REST : row.numberOrZero(column, format);
      if (number < 0 && layout.lacksRow(column)) {
        throw Leftovers.unused(row, column, Leftovers.MODEL_CALLS);
      }
      // In rates, a state that is never left has an action all the same, with no event.
      boolean stays = model.inRates && across[k] == down;
      if (number != 0 || stays) {
        int entry =
            layout.byColumns
                ? add(row, across[k], action(row), down)
                : add(row, down, action(row), across[k]);
        entries.chance[entry] = 0;
        if (number != 0) {
          setChance(entry, row, column, format, false);
        }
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

  private int action(CsvRow row) {
    return actionColumn < 0
        ? model.actions.number(row, ONLY_ACTION)
        : model.actions.number(row, actionColumn);
  }

  /** Adds a sure transition. */
  private int add(CsvRow row, int state, int action, int next) {
    model.requireRoom(row.line(), model.entries.size);
    int step = model.steps == null ? 0 : row.step(stepColumn) - model.steps.first();
    return model.entries.add(state, action, step, next, 1, row.line());
  }

  private void setChance(int entry, CsvRow row, int column, NumberFormat format, boolean percent) {
    Entries entries = model.entries;
    if (row.isRest(column) && !model.inRates && !table.settings().weights) {
      entries.chance[entry] = Transitions.REST;
      return;
    }
    double chance = row.number(column, format);
    boolean diagonal = entries.state(entry) == entries.next(entry);
    if (chance < 0 && !(diagonal && model.inRates)) {
      throw row.fault(
          column, diagonal ? "is negative. If the numbers are rates, call rates()" : "is negative");
    }
    int decimals = Math.max(0, Math.min(row.decimals(column, format), 100));
    boolean scaled = percent && !row.cell(column).contains("%");
    entries.chance[entry] = scaled ? chance / 100 : chance;
    entries.decimals[entry] = (byte) (scaled ? decimals + 2 : decimals);
  }
}
