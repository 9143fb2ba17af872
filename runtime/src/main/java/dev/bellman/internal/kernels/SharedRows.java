package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Numbering;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.Optional;

/**
 * The distinct rows of a model in which many pairs lead to the same distribution, as all orders
 * that fill a shelf to the same level do. A sweep then takes each mean once.
 */
final class SharedRows {

  /** Each pair's row; empty if that is its base plus the {@link #shift} of its pattern. */
  private final int[] rowOfPair;

  private final int[] shift;

  /** The entries of all distinct rows. */
  final long entries;

  private final Tables tables;

  /** The base in the upper half, the pattern in the lower. */
  private final long[] rows;

  private SharedRows(Tables tables, long[] rows, int[] rowOfPair, int[] shift, long entries) {
    this.tables = tables;
    this.rows = rows;
    this.rowOfPair = rowOfPair;
    this.shift = shift;
    this.entries = entries;
  }

  /** The distinct rows, if there are few enough. */
  static Optional<SharedRows> find(Tables tables) {
    double maxEntries =
        Tuning.MAX_SHARED_WORK * (double) tables.measures.transitions() - tables.pairs();
    Optional<SharedRows> shifts = ofShifts(tables, Math.min(maxEntries, tables.pairs() / 2.0));
    boolean rowsAreShort =
        tables.measures.transitions() < (long) Tuning.MIN_MEAN_LENGTH * tables.pairs();
    return shifts.isPresent() || rowsAreShort ? shifts : ofDistinct(tables, maxEntries);
  }

  /**
   * Each pattern at every base from its lowest to its highest, if that makes far fewer entries than
   * there are pairs. It needs no hashing and no memory for a pair, so it pays for short rows too.
   */
  private static Optional<SharedRows> ofShifts(Tables tables, double maxEntries) {
    if (tables.patterns.offset.length > maxEntries) {
      return Optional.empty();
    }
    int[] lowest = new int[tables.patterns.start.length - 1];
    int[] count = new int[lowest.length];
    Arrays.fill(lowest, tables.states);
    for (int pair = 0; pair < tables.pairs(); pair++) {
      int pattern = tables.pattern[pair];
      lowest[pattern] = Math.min(lowest[pattern], tables.base[pair]);
      count[pattern] = Math.max(count[pattern], tables.base[pair] + 1);
    }
    long entries = 0;
    int total = 0;
    for (int pattern = 0; pattern < count.length && entries <= maxEntries; pattern++) {
      count[pattern] = Math.max(0, count[pattern] - lowest[pattern]);
      entries += (long) count[pattern] * tables.patterns.length(pattern);
      total += count[pattern];
    }
    if (entries > maxEntries) {
      return Optional.empty();
    }
    long[] rows = new long[total];
    int[] shift = new int[count.length];
    for (int pattern = 0, row = 0; pattern < count.length; pattern++) {
      shift[pattern] = row - lowest[pattern];
      for (int i = 0; i < count[pattern]; i++) {
        rows[row++] = (long) (lowest[pattern] + i) << 32 | pattern;
      }
    }
    return Optional.of(new SharedRows(tables, rows, new int[0], shift, entries));
  }

  static Optional<SharedRows> ofDistinct(Tables tables, double maxEntries) {
    if (tables.patterns.offset.length > maxEntries) {
      return Optional.empty();
    }
    Numbering numbering = new Numbering();
    int[] rowOfPair = new int[tables.pairs()];
    long entries = 0;
    for (int pair = 0; pair < rowOfPair.length && entries <= maxEntries; pair++) {
      int known = numbering.count();
      rowOfPair[pair] = numbering.of((long) tables.base[pair] << 32 | tables.pattern[pair]);
      entries += rowOfPair[pair] == known ? tables.patterns.length(tables.pattern[pair]) : 0;
    }
    return entries > maxEntries
        ? Optional.empty()
        : Optional.of(new SharedRows(tables, numbering.keys(), rowOfPair, new int[0], entries));
  }

  int rowOf(int pair) {
    return rowOfPair.length > 0 ? rowOfPair[pair] : shift[tables.pattern[pair]] + tables.base[pair];
  }

  /** For a kernel that looks up every pair. Nobody may write to it. */
  int[] rowOfEachPair() {
    if (rowOfPair.length > 0) {
      return rowOfPair;
    }
    int[] all = new int[tables.pairs()];
    for (int pair = 0; pair < all.length; pair++) {
      all[pair] = rowOf(pair);
    }
    return all;
  }

  int count() {
    return rows.length;
  }

  int pattern(int row) {
    return (int) rows[row];
  }

  int base(int row) {
    return (int) (rows[row] >> 32);
  }

  /** Takes the means of all rows, times a factor. */
  void means(double factor, double[] values, double[] out, Team team) {
    team.split(
        rows.length,
        entries,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            out[row] = factor * RowMean.of(tables.patterns, pattern(row), base(row), values);
          }
        });
  }
}
