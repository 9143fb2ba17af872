package dev.bellman.internal.tables;

import java.util.Arrays;

/** Fills {@link Tables} state by state from rows that are already known to be valid. */
public final class TableBuilder {
  private final int expectedStates;
  private int[] pairStart;
  private int state;
  private int pairs;
  private int[] action = new int[0];
  private int[] base = new int[0];
  private int[] pattern = new int[0];
  private final RowPatternPool patterns = new RowPatternPool(RowPatternPool.Columns.ROW);
  private final IntColumn inexactRowOfPair = new IntColumn();
  private final RowPatternPool inexactRows = new RowPatternPool(RowPatternPool.Columns.EXTRA);
  private final RewardBuilder rewards = new RewardBuilder(false);
  private final MergedRow merged = new MergedRow();

  /** Whether each state has had its actions in ascending order. */
  private boolean ascending = true;

  private int lastAction;
  private long transitions;
  private int longestRow;
  private int longestInput;
  private int mostActions;
  private int terminals;
  private double probabilityError;

  /** Tables for so many states, or with 0 for a number that is not known yet. */
  public TableBuilder(int expectedStates) {
    this(expectedStates, 0);
  }

  /** The same, with room for so many pairs. */
  public TableBuilder(int expectedStates, int expectedPairs) {
    this.expectedStates = expectedStates;
    pairStart = new int[expectedStates + 1];
    resize(expectedPairs);
  }

  /** Adds a pair, with its outcomes' own rewards, to the current state. */
  public void addPair(int actionIndex, Row row) {
    rewards.endPair(row, addMoves(actionIndex, row));
  }

  /**
   * Adds a pair to the current state, and leaves it to the caller to end it in {@link #rewards}.
   *
   * @param row the outcomes, whose chances are divided by their total
   * @return the row as stored, valid until the next call
   */
  public MergedRow addMoves(int actionIndex, Row row) {
    if (pairs == action.length) {
      resize(Capacity.grown(pairs + 1L, patterns.outlook));
    }
    merged.merge(row);
    ascending &= actionIndex >= lastAction;
    lastAction = actionIndex;
    action[pairs] = actionIndex;
    base[pairs] = merged.base;
    pattern[pairs] = patterns.intern(merged.size, merged.offset, merged.chance, merged.low);
    if (merged.inexact) {
      int id = inexactRows.intern(merged.size, merged.offset, merged.chance, merged.low);
      inexactRowOfPair.set(pairs, id + 1);
    }
    transitions += merged.size;
    longestRow = Math.max(longestRow, merged.size);
    longestInput = Math.max(longestInput, row.size);
    if (merged.error > probabilityError) {
      probabilityError = merged.error;
    }
    pairs++;
    return merged;
  }

  public RewardBuilder rewards() {
    return rewards;
  }

  /** Moves on to the next state. A state without pairs is terminal. */
  public void endState() {
    int actions = pairs - pairStart[state];
    lastAction = 0;
    mostActions = Math.max(mostActions, actions);
    terminals += actions == 0 ? 1 : 0;
    if (++state == pairStart.length) {
      pairStart = Arrays.copyOf(pairStart, Capacity.grown(state + 1L));
    }
    pairStart[state] = pairs;
    // States tend to be alike, so the first few predict the rest.
    patterns.outlook = state < 64 ? 0 : 1.01 * expectedStates / state;
  }

  /** The tables, once every state has ended. */
  public Tables build() {
    if (pairs < action.length) {
      resize(pairs);
    }
    Rewards paid = rewards.build();
    return new Tables(
        pairStart.length == state + 1 ? pairStart : Arrays.copyOf(pairStart, state + 1),
        action,
        paid.high.toArray(pairs),
        base,
        pattern,
        patterns.build(),
        paid.outcomes,
        new Remainders(inexactRowOfPair.build(), inexactRows.build(), paid.low.toArray()),
        new Tables.Measures(
            transitions,
            longestRow,
            Math.max(longestInput, paid.terms),
            mostActions,
            terminals,
            paid.max,
            probabilityError,
            paid.error),
        ascending);
  }

  private void resize(int capacity) {
    action = Arrays.copyOf(action, capacity);
    rewards.reserve(capacity);
    base = Arrays.copyOf(base, capacity);
    pattern = Arrays.copyOf(pattern, capacity);
  }
}
