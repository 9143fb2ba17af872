package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Numbering;
import dev.bellman.internal.tables.RowPatterns;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the mean of each distinct row of some states, for many sweeps. Thread-safe. */
final class RowMeans {
  /** Each pair's row, for the pairs of those states. */
  final int[] rowOfPair;

  final int count;
  private final RowPatterns patterns;

  /** The base in the upper half, the pattern in the lower. */
  private final long[] rows;

  private final long entries;

  /** A copy of the rows, unless they are long or too many. */
  private final @Nullable SlicedRows sliced;

  /** Those of all states are kept with the moves, and serve unless many are not wanted. */
  static RowMeans of(Tables tables, BitSet stopped) {
    return stopped.cardinality() > Tuning.MAX_UNWANTED_SHARE * tables.states
        ? new RowMeans(tables, stopped)
        : tables.inMoves(RowMeans.class, all -> Optional.of(new RowMeans(all, new BitSet()))).get();
  }

  private RowMeans(Tables tables, BitSet stopped) {
    patterns = tables.patterns;
    rowOfPair = new int[tables.pairs()];
    Numbering numbering = new Numbering();
    for (int s = stopped.nextClearBit(0); s < tables.states; s = stopped.nextClearBit(s + 1)) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        rowOfPair[pair] = numbering.of((long) tables.base[pair] << 32 | tables.pattern[pair]);
      }
    }
    long[] distinct = numbering.keys();
    count = distinct.length;
    int[] length = new int[count];
    Arrays.setAll(length, row -> patterns.length((int) distinct[row]));
    entries = Arrays.stream(length).asLongStream().sum();
    int[] place = SlicedRows.sort(length);
    rows = new long[count];
    for (int row = 0; row < count; row++) {
      rows[place[row]] = distinct[row];
    }
    for (int pair = 0; pair < rowOfPair.length && count > 0; pair++) {
      rowOfPair[pair] = place[rowOfPair[pair]];
    }
    long most = Math.min(Tuning.MAX_SLICED_ENTRIES, (long) Tuning.MAX_SLICED_LENGTH * count);
    sliced = entries <= most ? copy(length, tables.states) : null;
  }

  private SlicedRows copy(int[] length, int states) {
    SlicedRows copy = new SlicedRows(length, states);
    for (int row = 0; row < count; row++) {
      int first = patterns.start[(int) rows[row]];
      for (int k = first; k < first + length[row]; k++) {
        copy.add(row, (int) (rows[row] >> 32) + patterns.offset[k], patterns.probability[k]);
      }
    }
    return copy;
  }

  /** A vector for the means. Its entry at {@link #count} stays 0. */
  double[] newVector() {
    return sliced == null ? new double[count + 1] : sliced.newVector();
  }

  /** Brings the means up to date, from those of some earlier values if there are any. */
  void take(double @Nullable [] earlier, double[] values, double[] means, Team team) {
    if (sliced != null) {
      long zones = earlier == null ? SlicedRows.ALL_ZONES : sliced.differing(earlier, values);
      sliced.multiply(values, means, zones, team);
    } else {
      team.split(count, entries, (from, to) -> take(values, means, from, to));
    }
  }

  private void take(double[] values, double[] means, int from, int to) {
    for (int row = from; row < to; row++) {
      means[row] = RowMean.of(patterns, (int) rows[row], (int) (rows[row] >> 32), values);
    }
  }
}
