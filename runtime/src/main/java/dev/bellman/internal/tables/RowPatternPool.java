package dev.bellman.internal.tables;

import java.util.Arrays;

/** Collects {@link RowPatterns}, giving equal rows the same number. */
final class RowPatternPool {
  /** Which columns a pool keeps and compares. */
  enum Columns {
    ROW,
    EXTRA,
    BOTH
  }

  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final boolean keepsRow;
  private final boolean keepsExtra;

  /** See {@link Capacity#grown(long, double)}. */
  double outlook;

  private int count;
  private int capacity;
  private int[] start = new int[16];
  private int[] offset = {};
  private double[] probability = {};
  private double[] extra = {};

  /**
   * Open addressing on the top bits of a hash. A slot has a pattern's number plus one in the bits
   * of {@code slots.length - 1}, and its hash in the others.
   */
  private long[] slots = new long[32];

  RowPatternPool(Columns columns) {
    this.keepsRow = columns != Columns.EXTRA;
    this.keepsExtra = columns != Columns.ROW;
  }

  /**
   * The number of the pattern of a row whose offsets ascend from 0. At over 325 bytes of bytecode,
   * this is compiled once and not again in each caller.
   */
  int intern(int length, int[] offsets, double[] chances, double[] extras) {
    if (count + 2 > start.length) {
      rehash();
    }
    long mixed = keepsRow ? mixRow(length, offsets, chances) : length;
    mixed = keepsExtra ? mixExtras(mixed, length, extras) : mixed;
    int mask = slots.length - 1;
    long hash = (mixed ^ (mixed >>> 32)) * MIXER & ~mask;
    int first = start[count];
    int at = home(hash);
    for (long slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
      if ((slot & ~mask) == hash) {
        int pattern = (int) (slot & mask) - 1;
        int from = start[pattern];
        if (start[pattern + 1] - from == length
            && (!keepsRow || hasRow(from, length, offsets, chances))
            && (!keepsExtra || hasExtras(from, length, extras))) {
          return pattern;
        }
      }
    }
    slots[at] = hash | (count + 1);
    if (length > capacity - first) {
      resize(Capacity.grown((long) first + length, outlook));
    }
    if (keepsRow) {
      System.arraycopy(offsets, 0, offset, first, length);
      System.arraycopy(chances, 0, probability, first, length);
    }
    if (keepsExtra) {
      System.arraycopy(extras, 0, extra, first, length);
    }
    start[count + 1] = first + length;
    return count++;
  }

  RowPatterns build() {
    slots = new long[0];
    resize(start[count]);
    return new RowPatterns(Arrays.copyOf(start, count + 1), offset, probability, extra);
  }

  private static long mixRow(int length, int[] offsets, double[] chances) {
    long mixed = length;
    for (int k = 0; k < length; k++) {
      long entry = Double.doubleToRawLongBits(chances[k]) + offsets[k];
      mixed = (Long.rotateLeft(mixed, 29) ^ entry) * MIXER;
    }
    return mixed;
  }

  private static long mixExtras(long seed, int length, double[] extras) {
    long mixed = seed;
    for (int k = 0; k < length; k++) {
      mixed = (Long.rotateLeft(mixed, 29) ^ Double.doubleToRawLongBits(extras[k])) * MIXER;
    }
    return mixed;
  }

  private boolean hasRow(int from, int length, int[] offsets, double[] chances) {
    int k = 0;
    while (k < length && offset[from + k] == offsets[k] && probability[from + k] == chances[k]) {
      k++;
    }
    return k == length;
  }

  private boolean hasExtras(int from, int length, double[] extras) {
    int k = 0;
    while (k < length && extra[from + k] == extras[k]) {
      k++;
    }
    return k == length;
  }

  private int home(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  /** One array at a time, so that only one is ever held twice. */
  private void resize(int entries) {
    capacity = entries;
    offset = Arrays.copyOf(offset, keepsRow ? entries : 0);
    probability = Arrays.copyOf(probability, keepsRow ? entries : 0);
    extra = Arrays.copyOf(extra, keepsExtra ? entries : 0);
  }

  private void rehash() {
    if (slots.length >= 1 << 30) {
      throw new Capacity.Exceeded();
    }
    long[] old = slots;
    slots = new long[2 * old.length];
    start = Arrays.copyOf(start, old.length);
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int at = home(slot);
        while (slots[at] != 0) {
          at = (at + 1) & mask;
        }
        slots[at] = slot & ~old.length;
      }
    }
  }
}
