package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.COST;
import static dev.bellman.formats.CsvColumn.PROBABILITY;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.STEP;
import static dev.bellman.formats.CsvColumn.VALUE;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.impl.model.TablePolicies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Reads tables of a policy, of values and of Q. Other columns can't change these, so they pass. */
record ResultTables<S, A>(Path path, CsvSettings settings, Names<S> states, Names<A> actions) {
  /** A row in nested maps weighs as much as this many entries of a model. */
  private static final int ITEMS_PER_ROW = 4;

  private record Place<S>(int step, S state) {}

  private record Choice<A>(int line, Map<A, Double> chances, Rounded sum) {}

  Policy<S, A> policy() throws IOException {
    CsvTable table =
        find(found -> found.has(STATE) && found.has(ACTION), "the columns state and action");
    int stepColumn = table.column(STEP);
    int stateColumn = table.column(STATE);
    int actionColumn = table.column(ACTION);
    int chanceColumn = table.column(PROBABILITY);
    NumberFormat format = table.format(chanceColumn);
    Map<Place<S>, Choice<A>> choices = new LinkedHashMap<>();
    table.forEachRow(
        row -> {
          row.file().requireRoom(row.line(), (long) ITEMS_PER_ROW * choices.size());
          Place<S> place =
              new Place<>(
                  stepColumn < 0 ? 0 : row.step(stepColumn), states.value(row, stateColumn));
          Choice<A> choice =
              choices.computeIfAbsent(
                  place, unused -> new Choice<>(row.line(), new LinkedHashMap<>(2), new Rounded()));
          double chance = chanceColumn < 0 ? 1 : row.chance(chanceColumn, format);
          choice.chances.merge(actions.value(row, actionColumn), chance, Double::sum);
          choice.sum.add(chance, chanceColumn < 0 ? 0 : row.decimals(chanceColumn, format));
        });
    choices.forEach(
        (place, choice) -> {
          double total = choice.sum.total();
          if (settings.weights ? total == 0 : !choice.sum.explainsGap()) {
            throw table
                .file()
                .fault(
                    choice.line,
                    Rounded.wrongTotal("the actions in " + quoted(place.state), total));
          }
          choice.chances.replaceAll((action, chance) -> chance / Rounded.divisor(total));
        });
    Rules.TimedChances<S, A> rule =
        (t, state, chances) -> {
          Choice<A> choice = choices.get(new Place<>(t, state));
          if (choice == null) {
            throw new IllegalArgumentException(
                path + " has no row for " + state + (stepColumn < 0 ? "" : " at step " + t));
          }
          choice.chances.forEach(chances::add);
        };
    return TablePolicies.drawing(String.valueOf(path.getFileName()), stepColumn >= 0, rule);
  }

  Map<S, Double> values(int step) throws IOException {
    CsvTable table = tableOfValues(STATE, "the columns state and value");
    int stateColumn = table.column(STATE);
    Map<S, Double> values = new LinkedHashMap<>();
    // Bellman's own tables, which have error bounds, hold no totals.
    boolean mayHoldTotals = !states.areListed() && table.column("error_bound") < 0;
    forEachValue(
        table,
        step,
        (row, value) -> {
          if (mayHoldTotals && Margins.isTotal(row.cell(stateColumn))) {
            throw row.fault(
                stateColumn,
                "looks like a total. Remove the row, or list the states with states(...)");
          }
          put(values, states.value(row, stateColumn), value, row);
        });
    return Collections.unmodifiableMap(values);
  }

  Map<S, Map<A, Double>> qValues(int step) throws IOException {
    CsvTable table = tableOfValues(ACTION, "the columns state, action and q");
    int stateColumn = table.column(STATE);
    int actionColumn = table.column(ACTION);
    Map<S, Map<A, Double>> values = new LinkedHashMap<>();
    forEachValue(
        table,
        step,
        (row, value) -> {
          Map<A, Double> ofState =
              values.computeIfAbsent(
                  states.value(row, stateColumn), unused -> new LinkedHashMap<>(2));
          put(ofState, actions.value(row, actionColumn), value, row);
        });
    values.replaceAll((state, ofState) -> Collections.unmodifiableMap(ofState));
    return Collections.unmodifiableMap(values);
  }

  private CsvTable tableOfValues(CsvColumn key, String wanted) throws IOException {
    return find(
        found -> found.has(STATE) && found.has(key) && (found.has(VALUE) || found.has(COST)),
        wanted);
  }

  private CsvTable find(Predicate<CsvTable> isHeader, String wanted) throws IOException {
    CsvTable table = new HeaderSearch(path, settings.sheet, settings).require(isHeader, wanted);
    table.requireGivenHeadings();
    return table;
  }

  private static void forEachValue(CsvTable table, int step, BiConsumer<CsvRow, Double> action)
      throws IOException {
    int stepColumn = table.column(STEP);
    int column = table.column(table.has(VALUE) ? VALUE : COST);
    NumberFormat format = table.format(column);
    long[] count = {0};
    table.forEachRow(
        row -> {
          if (stepColumn < 0 || row.step(stepColumn) == step) {
            row.file().requireRoom(row.line(), ITEMS_PER_ROW * ++count[0]);
            String cell = row.cell(column);
            boolean infinite = cell.equals("Infinity") || cell.equals("-Infinity");
            action.accept(
                row,
                cell.equals("undefined")
                    ? Double.NaN
                    : infinite ? Double.parseDouble(cell) : row.anyNumber(column, format));
          }
        });
    if (count[0] == 0) {
      throw table.header().fault("no row is of step " + step);
    }
  }

  private static <K> void put(Map<K, Double> values, K key, double value, CsvRow row) {
    if (values.put(key, value) != null) {
      throw row.fault("an earlier row gives a value for " + quoted(key) + " too. Keep one");
    }
  }
}
