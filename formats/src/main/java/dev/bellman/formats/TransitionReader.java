package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.STEP;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** What reading a list of transitions and reading a matrix have in common. */
abstract class TransitionReader<S, A> {
  static final String WANTED_HEADER =
      "the columns state, next state and probability, or a matrix's states across the top";

  /** The name of the one action of a table without actions, as {@code NoAction} prints it. */
  static final String ONLY_ACTION = "STEP";

  final CsvTable table;
  final Amounts amounts;
  final Transitions<S, A> model;
  final Leftovers leftovers;
  final int actionColumn;
  final int stepColumn;

  TransitionReader(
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
    Predicate<CsvTable> named =
        found -> ListReader.fits(found) || MatrixLayout.nameColumn(found) >= 0;
    // Below other numbers, what looks like a header is more likely a row of a matrix without names.
    Predicate<CsvTable> topmost = found -> Leftovers.numbersAbove(found).isEmpty();
    return search
        .find(topmost.and(named))
        .or(() -> search.find(topmost.and(MatrixLayout::lacksRowNames)))
        .orElseGet(() -> search.require(named.or(MatrixLayout::lacksRowNames), WANTED_HEADER));
  }

  static <S, A> Transitions<S, A> read(CsvTable table, Names<S> states, Names<A> actions)
      throws IOException {
    return ListReader.fits(table)
        ? new ListReader<>(table, states, actions).read()
        : new MatrixReader<>(MatrixLayout.of(table, states), states, actions).read();
  }

  int action(CsvRow row) {
    return actionColumn < 0
        ? model.actions.number(row, ONLY_ACTION)
        : model.actions.number(row, actionColumn);
  }

  /** Adds a sure transition. */
  int add(CsvRow row, int state, int action, int next) {
    model.requireRoom(row.line(), model.entries.size);
    int step = model.steps == null ? 0 : row.step(stepColumn) - model.steps.first();
    return model.entries.add(state, action, step, next, 1, row.line());
  }

  void setChance(int entry, CsvRow row, int column, NumberFormat format, boolean percent) {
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
