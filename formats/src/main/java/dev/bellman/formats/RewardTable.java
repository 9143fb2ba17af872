package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.NEXT_STATE;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.STEP;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.formats.Entries.Range;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a second table's amounts to the transitions that its rows name. */
final class RewardTable {
  private final Transitions<?, ?> model;
  private final Entries entries;
  private final CsvTable table;
  private final Amounts amounts;
  private final Leftovers leftovers;
  private final NumberFormat format;
  private final int stateColumn;
  private final int actionColumn;
  private final int nextColumn;
  private final int stepColumn;
  private final @Nullable Steps steps;

  /** For rows with and without an action and a next state: the transitions that one has paid. */
  private final BitSet[] paid = {new BitSet(), new BitSet(), new BitSet(), new BitSet()};

  /** For each column of amounts, the transitions that some row gives one for. */
  private final List<BitSet> covered;

  private RewardTable(CsvTable table, Transitions<?, ?> model) throws IOException {
    this.model = model;
    this.table = table;
    entries = model.entries;
    amounts = new Amounts(table, column -> true);
    format = table.format(amounts.and());
    stateColumn = table.column(STATE);
    actionColumn = table.column(ACTION);
    nextColumn = table.column(NEXT_STATE);
    stepColumn = table.column(STEP);
    steps = Steps.in(table, stepColumn);
    covered = Stream.generate(BitSet::new).limit(amounts.columns.size()).toList();
    leftovers =
        new Leftovers(table, Leftovers.MODEL_CALLS)
            .besides(
                amounts.and(stateColumn, actionColumn, nextColumn, stepColumn, amounts.passedOver));
  }

  /** Any second column will do, so that an unknown heading is refused by name. */
  static CsvTable find(Path path, CsvSettings settings) throws IOException {
    return new HeaderSearch(path, settings.rewardSheet, settings)
        .require(
            found -> found.has(STATE) && found.header().filled().count() > 1,
            "the columns state and reward, or state and cost");
  }

  /** Reads the table, and says which amounts it held. */
  static Amounts addTo(Transitions<?, ?> model, CsvTable table) throws IOException {
    RewardTable rewards = new RewardTable(table, model);
    rewards.requireAgreement();
    rewards.leftovers.forEachRow(rewards::add);
    rewards.requireAllCovered();
    return rewards.amounts;
  }

  private void requireAgreement() {
    CsvRow header = table.header();
    if (amounts.hasObjective()
        && model.amounts.hasObjective()
        && amounts.areCosts != model.amounts.areCosts) {
      throw header.fault("one table has rewards and the other costs. Choose one with column(...)");
    }
    if (table.has(CsvColumn.DURATION) && entries.has(Amounts.DURATION)) {
      throw header.fault("both tables have durations. Keep one column");
    }
    if (steps != null && model.steps == null) {
      model.requireRoom(header.line(), (long) entries.size * steps.count());
      entries.repeat(Math.max(1, steps.count()));
      model.steps = steps;
    } else if (steps != null && !steps.equals(model.steps)) {
      throw header.fault(
          "this table has the steps %s, but the transitions have %s".formatted(steps, model.steps));
    }
  }

  private void add(CsvRow row) {
    int state = known(row, stateColumn, model.states);
    leftovers.text(row).forEach(column -> refuseKnownName(row, column));
    boolean anyAction = row.cell(actionColumn).isEmpty();
    boolean anyNext = row.cell(nextColumn).isEmpty();
    Range rows =
        anyAction
            ? entries.find(state)
            : entries.find(state, known(row, actionColumn, model.actions));
    int next = anyNext ? -1 : known(row, nextColumn, model.states);
    int step = steps == null ? -1 : row.step(stepColumn) - steps.first();
    int[] fitting = fitting(rows, step, next).toArray();
    if (rows.isEmpty()) {
      amounts.requireNone(row, format);
      return;
    }
    // A blank beside another amount leaves its column to a more general row.
    boolean allBlank = IntStream.of(amounts.and()).allMatch(row::isBlank);
    double[] amount =
        allBlank
            ? amounts.read(row, format)
            : IntStream.of(amounts.and()).mapToDouble(c -> row.numberOrZero(c, format)).toArray();
    BitSet done = paid[(anyAction ? 2 : 0) + (anyNext ? 1 : 0)];
    for (int entry : fitting) {
      if (done.get(entry)) {
        throw row.fault("an earlier row is about the same step. Keep one");
      }
      done.set(entry);
      amounts.pay(entries, entry, amount, !anyNext);
      for (int k = 0; k < amount.length; k++) {
        if (!row.isBlank(amounts.columns.get(k).position())) {
          covered.get(k).set(entry);
        }
      }
    }
  }

  /** Those of a state's entries that have the step and the next state; −1 stands for any. */
  private IntStream fitting(Range rows, int step, int next) {
    IntStream.Builder found = IntStream.builder();
    for (int from = rows.from(); from < rows.to(); ) {
      int state = entries.state(from);
      int action = entries.action(from);
      int first = Math.max(step, 0);
      int end = step >= 0 || model.steps == null ? first + 1 : model.steps.count();
      for (int t = first; t < end; t++) {
        (next < 0 ? entries.find(state, action, t) : entries.find(state, action, t, next))
            .stream().forEach(found);
      }
      from = entries.find(state, action).to();
    }
    return found.build();
  }

  /** Under an unknown heading, an action or a next state would not narrow what its row pays on. */
  private void refuseKnownName(CsvRow row, int column) {
    String name = row.name(column);
    if (actionColumn < 0 && model.actions.knows(name)) {
      throw Leftovers.mayHold(ACTION, row, column);
    }
    if (nextColumn < 0 && model.states.knows(name) && !name.equals(row.name(stateColumn))) {
      throw Leftovers.mayHold(NEXT_STATE, row, column);
    }
  }

  private void requireAllCovered() {
    if (covered.isEmpty()) {
      throw table.header().fault("no column holds a reward, a cost, a measure or a duration");
    }
    for (int k = 0; k < covered.size() && !table.settings().blanksAreZero; k++) {
      for (int entry = 0; entry < entries.size; entry++) {
        if (!covered.get(k).get(entry) && (entries.chance[entry] > 0 || model.inRates)) {
          throw table
              .header()
              .fault(
                  "no row gives an amount in %s for %s%s (line %d of %s). Add it, or call blanksAreZero()"
                      .formatted(
                          table.header().place(amounts.columns.get(k).position()),
                          model.name(entry),
                          nextColumn < 0
                              ? ""
                              : " to " + quoted(model.states.get(entries.next(entry))),
                          entries.line[entry],
                          model.table.file().name()));
        }
      }
    }
  }

  private int known(CsvRow row, int column, Names<?> names) {
    int count = names.size();
    int number = names.number(row, column);
    if (number >= count) {
      throw row.fault(
          column,
          "is not in %s. Mend the name, or if the row doesn't matter, %s"
              .formatted(model.table.file().name(), Leftovers.dismissal(row.label())));
    }
    return number;
  }
}
