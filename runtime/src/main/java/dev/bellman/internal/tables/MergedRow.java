package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;

/**
 * A {@link Row} with repeated targets added up and the total brought to 1. The true probability of
 * entry k is {@code chance[k] + low[k]} over the sum of all such terms.
 */
public final class MergedRow {
  /** Past so many moves for each entry, insertion gives way to the library's sort. */
  private static final int MAX_MOVES = 16;

  /** Follows the last key of {@link #order}. */
  private static final long END = -1;

  int size;

  /** The lowest target, from which the others are offsets. */
  int base;

  int[] offset = new int[16];
  double[] chance = new double[16];
  double[] low = new double[16];

  /** False only if every entry of {@link #low} is zero. */
  boolean inexact;

  /** A bound on the sum of |chance − true probability|. */
  double error;

  /**
   * From 1 on, the row's entries by ascending target: the target in the upper half, and the entry's
   * place in {@link Row#entries} in the lower. The 0 before them stops an insertion.
   */
  long[] order = new long[16];

  private int orderSize;

  final DoubleDouble total = new DoubleDouble();
  private final DoubleDouble entry = new DoubleDouble();

  /** An empty row. */
  public MergedRow() {}

  public int size() {
    return size;
  }

  public int target(int k) {
    return base + offset[k];
  }

  public double chance(int k) {
    return chance[k];
  }

  /** The chance of a target, which may be none of the row's. */
  public double chanceOf(int target) {
    int k = Arrays.binarySearch(offset, 0, size, target - base);
    return k < 0 ? 0 : chance[k];
  }

  public double low(int k) {
    return low[k];
  }

  /**
   * Takes over a row that is not empty. At over 325 bytes of bytecode, this is compiled once and
   * not again in each caller.
   */
  public void merge(Row row) {
    if (row.size != orderSize) {
      resetOrder(row.size);
    }
    sort(row.entries);
    long[] keys = order;
    base = (int) (keys[1] >> 32);
    int last = -1;
    int count = 0;
    double lowSize = 0;
    for (int k = 1; keys[k] != END; k++) {
      int next = (int) (keys[k] >> 32) - base;
      double p = row.entries[(int) keys[k] + Row.CHANCE];
      if (next == last) {
        keep(count - 1, entry.set(chance[count - 1], low[count - 1]).add(p, 0));
        lowSize += Math.abs(entry.low());
      } else {
        offset[count] = next;
        chance[count] = p;
        low[count++] = 0;
      }
      last = next;
    }
    size = count;
    total.set(row.sum, row.sumLow);
    double defect = Math.abs((total.high() - 1) + total.low());
    // A total that is off only by rounding stays, so that users read back what they wrote.
    if (defect > (size == 1 ? 0 : size + 2) * Rounding.UNIT) {
      lowSize = 0;
      for (int k = 0; k < size; k++) {
        keep(k, entry.set(chance[k], low[k]).divide(total));
        lowSize += Math.abs(low[k]);
      }
      defect = 0;
    }
    inexact = lowSize > 0;
    error = defect + (inexact ? Rounding.UNIT : 0) + Rounding.wide(row.size);
  }

  private void resetOrder(int count) {
    if (order.length < count + 2) {
      order = new long[Capacity.grown(count)];
      offset = new int[order.length];
      chance = new double[order.length];
      low = new double[order.length];
    }
    orderSize = count;
    for (int k = 0; k < count; k++) {
      order[k + 1] = (long) Row.ENTRY_LENGTH * k;
    }
    order[count + 1] = END;
  }

  /** By insertion from the last row's order, since a rule mostly writes its outcomes one way. */
  private void sort(double[] entries) {
    long[] keys = order;
    long movesLeft = (long) MAX_MOVES * orderSize;
    for (int k = 1; keys[k] != END; k++) {
      int place = (int) keys[k];
      long key = (long) entries[place] << 32 | place;
      int j = k;
      for (; keys[j - 1] > key && movesLeft-- > 0; j--) {
        keys[j] = keys[j - 1];
      }
      keys[j] = key;
    }
    if (movesLeft < 0) {
      Arrays.sort(keys, 1, orderSize + 1);
    }
  }

  private void keep(int k, DoubleDouble value) {
    chance[k] = value.high();
    low[k] = value.low();
  }
}
