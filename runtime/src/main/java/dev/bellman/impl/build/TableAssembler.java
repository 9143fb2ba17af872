package dev.bellman.impl.build;

import dev.bellman.impl.model.Account;
import dev.bellman.impl.model.Ledger;
import dev.bellman.internal.tables.MergedRow;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts, merges, hashes and stores the answers that a {@link StepTabulator} wrote. It runs no code
 * of the user's, so any one thread may call it.
 *
 * <p>A pair's record holds its action, its duration, and the amount of each payment that doesn't
 * look at the next state. Its {@link Row} follows, and then for each payment on arrival the amount
 * of each outcome. Amounts are signed as the tables are, but the row's own rewards are not.
 */
final class TableAssembler {
  static final int END_OF_STATE = -1;
  static final int END_OF_STEP = -2;
  static final int HEAD_LENGTH = 2;

  private final ModelDefinition<?, ?> model;
  private final int expectedStates;
  private final int expectedPairs;
  private final int headLength;
  private final int arrivals;
  private final Row row = new Row();
  private final Timing.@Nullable Builder times;
  private final AccountBuilder whole;
  private final List<AccountBuilder> accounts = new ArrayList<>();
  private final List<Tables> steps = new ArrayList<>();
  private final Map<Integer, Tables> stepsByHash = new HashMap<>();
  private TableBuilder tables;

  /** For so many states and pairs a step, with 0 for a number that is not known yet. */
  TableAssembler(ModelDefinition<?, ?> model, int expectedStates, int expectedPairs) {
    this.expectedPairs = expectedPairs;
    this.model = model;
    this.expectedStates = expectedStates;
    arrivals = model.countPayments(Payment.When.ARRIVING);
    headLength = HEAD_LENGTH + model.payments.size() - arrivals;
    times = model.takesTime() ? new Timing.Builder(model.hasRates) : null;
    tables = new TableBuilder(expectedStates, expectedPairs);
    whole = new AccountBuilder(Account.UNNAMED, model, times);
    whole.begin(tables.rewards());
    for (Account account : withOther(model.accounts)) {
      accounts.add(new AccountBuilder(account, model, times));
    }
  }

  void read(double[] block, int length) {
    for (int at = 0; at < length; ) {
      at = readRecord(block, at);
    }
  }

  List<Tables> steps() {
    return steps;
  }

  @Nullable Timing timing() {
    return whole.timing();
  }

  Ledger ledger() {
    if (accounts.isEmpty()) {
      return Ledger.EMPTY;
    }
    List<String> parts = new ArrayList<>();
    List<String> measures = new ArrayList<>();
    Map<String, Ledger.Entry> entries = new HashMap<>();
    for (int i = 0; i < accounts.size(); i++) {
      AccountBuilder builder = accounts.get(i);
      String name = builder.account.name();
      boolean hasFinalValues = name.equals(Account.OTHER) && model.finalValue != null;
      if (i < model.accounts.size() || hasFinalValues || builder.paysAnything()) {
        (builder.account.isMeasure() ? measures : parts).add(name);
        entries.put(name, new Ledger.Entry(builder.steps, hasFinalValues, builder.timing()));
      }
    }
    if (parts.size() == 1) {
      entries.remove(parts.get(0));
    }
    return new Ledger(parts, measures, entries::get);
  }

  /** A method of its own for each record, so that the JIT compiles it early and not in a loop. */
  private int readRecord(double[] block, int at) {
    int action = (int) block[at];
    if (action == END_OF_STATE) {
      tables.endState();
      return at + 1;
    }
    if (action == END_OF_STEP) {
      endStep();
      return at + 1;
    }
    int rowEnd = row.read(block, at + headLength);
    MergedRow merged = tables.addMoves(action, row);
    if (times != null && model.hasRates) {
      times.addRates(row, merged);
    } else if (times != null) {
      times.addDuration(block[at + 1]);
    }
    whole.addPair(block, at, rowEnd, row, merged);
    for (int i = 0; i < accounts.size(); i++) {
      row.read(block, at + headLength);
      accounts.get(i).addPair(block, at, rowEnd, row, merged);
    }
    return rowEnd + arrivals * row.size();
  }

  private void endStep() {
    Tables step = tables.build();
    if (model.distinctSteps() > 1) {
      // Seasons come round again, so look for a twin among all the earlier steps.
      int hash = Arrays.hashCode(step.reward) * 31 + Arrays.hashCode(step.patterns.probability);
      Tables previous = steps.isEmpty() ? step : steps.get(steps.size() - 1);
      step = step.sharing(stepsByHash.getOrDefault(hash, previous));
      stepsByHash.put(hash, step);
    }
    steps.add(step);
    if (steps.size() < model.distinctSteps()) {
      tables = new TableBuilder(expectedStates, expectedPairs);
      whole.begin(tables.rewards());
    }
    for (AccountBuilder account : accounts) {
      account.endStep();
    }
  }

  /** The named accounts and, if any is a part, the part for whatever has no name. */
  private static List<Account> withOther(List<Account> named) {
    List<Account> all = new ArrayList<>(named);
    boolean hasParts = false;
    boolean hasOther = false;
    for (Account account : named) {
      hasParts |= !account.isMeasure();
      hasOther |= account.name().equals(Account.OTHER);
    }
    if (hasParts && !hasOther) {
      all.add(Account.part(Account.OTHER));
    }
    return all;
  }
}
