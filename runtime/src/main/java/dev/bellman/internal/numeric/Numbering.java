package dev.bellman.internal.numeric;

import java.util.Arrays;

/** Numbers keys from 0 in the order in which they first come, by open addressing. */
public final class Numbering {
  private long[] keys = new long[4];
  private int count;

  /** One more than the number of the key in each slot. */
  private int[] slots = new int[2 * keys.length];

  /** The number of a key, which is {@link #count} if it is new. */
  public int of(long key) {
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, 2 * count);
      slots = new int[Math.multiplyExact(2, keys.length)];
      for (int i = 0; i < count; i++) {
        slots[slotOf(keys[i])] = i + 1;
      }
    }
    int slot = slotOf(key);
    if (slots[slot] == 0) {
      keys[count] = key;
      slots[slot] = ++count;
    }
    return slots[slot] - 1;
  }

  public int count() {
    return count;
  }

  /** The keys by number. */
  public long[] keys() {
    return Arrays.copyOf(keys, count);
  }

  private int slotOf(long key) {
    int mask = slots.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
