package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.COST;
import static dev.bellman.formats.CsvColumn.COST_RATE;
import static dev.bellman.formats.CsvColumn.REWARD;
import static dev.bellman.formats.CsvColumn.REWARD_RATE;
import static dev.bellman.formats.TextFile.quoted;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a table holds rewards or costs, measures and durations, and where the entries keep them.
 */
final class Amounts {
  /** The slot of {@link Entries} for durations. */
  static final int DURATION = 0;

  /** The account of the reward or cost. The measures follow it. */
  static final int OBJECTIVE = 0;

  // When an amount is paid. Each account has a slot for each.
  static final int ON_OUTCOME = 0;
  static final int ON_STEP = 1;
  static final int OVER_TIME = 2;

  private static final Pattern PER = Pattern.compile("(?i)/|\\bper\\b");

  /** A column, and its slots for a row that names the next state and for one that doesn't. */
  record Column(int position, int outcomeSlot, int stepSlot) {}

  final CsvTable table;
  final List<Column> columns = new ArrayList<>();
  final boolean areCosts;

  /** The column of the reward or cost that is paid once, or −1. */
  final int objective;

  /** The same for each unit of time. */
  private final int objectiveRate;

  /** The plain cost where the caller chose the reward, or the other way round; or −1. */
  final int passedOver;

  private boolean paidOnStep;

  Amounts(CsvTable table, IntPredicate eligible) {
    this.table = table;
    int reward = table.column(REWARD, eligible);
    int cost = table.column(COST, eligible);
    int anyReward = Math.max(reward, table.column(REWARD_RATE, eligible));
    int anyCost = Math.max(cost, table.column(COST_RATE, eligible));
    boolean costChosen = isGiven(COST) || isGiven(COST_RATE);
    boolean oneChosen = costChosen != (isGiven(REWARD) || isGiven(REWARD_RATE));
    if (!oneChosen && anyReward >= 0 && anyCost >= 0) {
      throw table.rivals(anyReward, anyCost, "what is to be optimised");
    }
    areCosts = oneChosen ? costChosen : anyCost >= 0;
    objective = areCosts ? cost : reward;
    objectiveRate = table.column(areCosts ? COST_RATE : REWARD_RATE, eligible);
    int other = areCosts ? reward : cost;
    passedOver = (areCosts ? REWARD : COST).isUsual(table.header().cell(other)) ? other : -1;

    add(objective, OBJECTIVE, false);
    add(objectiveRate, OBJECTIVE, true);
    List<String> measures = table.settings().measures;
    for (int k = 0; k < measures.size(); k++) {
      String name = measures.get(k);
      add(table.column(name), OBJECTIVE + 1 + k, table.settings().measureRates.contains(name));
    }
    columns.add(new Column(table.column(CsvColumn.DURATION, eligible), DURATION, DURATION));
    columns.removeIf(column -> column.position < 0);
  }

  private boolean isGiven(CsvColumn role) {
    return table.settings().headings.containsKey(role);
  }

  private void add(int position, int account, boolean overTime) {
    columns.add(
        new Column(
            position,
            slot(account, overTime ? OVER_TIME : ON_OUTCOME),
            slot(account, overTime ? OVER_TIME : ON_STEP)));
  }

  static int slot(int account, int when) {
    return DURATION + 1 + account * (OVER_TIME + 1) + when;
  }

  /** How many slots there are. */
  static int slots(CsvSettings settings) {
    return slot(OBJECTIVE + 1 + settings.measures.size(), ON_OUTCOME);
  }

  boolean hasObjective() {
    return objective >= 0 || objectiveRate >= 0;
  }

  /** These columns and some others. */
  int[] and(int... others) {
    return IntStream.concat(IntStream.of(others), columns.stream().mapToInt(Column::position))
        .toArray();
  }

  /** A row's amount in each of the {@link #columns}. */
  double[] read(CsvRow row, NumberFormat format) {
    double[] amounts = new double[columns.size()];
    for (int k = 0; k < amounts.length; k++) {
      amounts[k] = read(row, columns.get(k).position, format);
    }
    return amounts;
  }

  double read(CsvRow row, int column, NumberFormat format) {
    if (row.isBlank(column) && !table.settings().blanksAreZero) {
      throw row.fault(column, "gives no amount. Fill it in, or call blanksAreZero()");
    }
    return row.numberOrZero(column, format);
  }

  void pay(Entries entries, int entry, double[] amounts, boolean namesNext) {
    paidOnStep |= !namesNext;
    for (int k = 0; k < amounts.length; k++) {
      Column column = columns.get(k);
      entries.pay(namesNext ? column.outcomeSlot : column.stepSlot, entry, amounts[k]);
    }
  }

  void requireNone(CsvRow row, NumberFormat format) {
    for (Column column : columns) {
      if (column.stepSlot != DURATION && row.numberOrZero(column.position, format) != 0) {
        throw row.fault("this row pays something, but has no transition on which to pay it");
      }
    }
  }

  /** Where steps take time, refuses an amount that could be paid once or for each unit of time. */
  void requireClearTiming(boolean inRates) {
    CsvColumn role = areCosts ? COST : REWARD;
    String heading = table.header().cell(objective);
    boolean plain = role.isUsual(heading) && !PER.matcher(heading).find();
    if (objective >= 0 && !isGiven(role) && (!plain || (inRates && paidOnStep))) {
      throw table
          .header()
          .fault(
              ("%1$s could be paid for each unit of time, or once for each step. Call"
                      + " column(CsvColumn.%2$s_RATE, %1$s) or column(CsvColumn.%2$s, %1$s)")
                  .formatted(quoted(heading), role));
    }
  }
}
