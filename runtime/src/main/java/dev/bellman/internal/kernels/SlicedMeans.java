package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Optional;

/** A model's distinct rows as {@link SlicedRows}, which repay the copying over a run of sweeps. */
final class SlicedMeans {
  private static final long BYTES_PER_ENTRY = 16;

  final int[] rowOfPair;
  final SlicedRows rows;

  private SlicedMeans(Tables tables, SharedRows distinct) {
    int[] length = new int[distinct.count()];
    for (int row = 0; row < length.length; row++) {
      length[row] = tables.patterns.length(distinct.pattern(row));
    }
    int[] place = SlicedRows.sort(length);
    rows = new SlicedRows(length, tables.states);
    for (int row = 0; row < place.length; row++) {
      int first = tables.patterns.start[distinct.pattern(row)];
      for (int k = first; k < first + length[place[row]]; k++) {
        rows.add(place[row], distinct.base(row) + tables.patterns.offset[k], tables.probability(k));
      }
    }
    rowOfPair = new int[tables.pairs()];
    for (int pair = 0; pair < rowOfPair.length; pair++) {
      rowOfPair[pair] = place[distinct.rowOf(pair)];
    }
  }

  /** The copy, unless the rows are long or too many. */
  static Optional<SlicedMeans> find(Tables tables) {
    long most = Math.min(Tuning.MAX_SLICED_ENTRIES, Budget.heapBytes() / 16 / BYTES_PER_ENTRY);
    SharedRows rows =
        tables.pairs() > most ? null : SharedRows.ofDistinct(tables, (double) most).orElse(null);
    return rows == null || rows.entries > (long) Tuning.MAX_SLICED_LENGTH * rows.count()
        ? Optional.empty()
        : Optional.of(new SlicedMeans(tables, rows));
  }
}
