package dev.bellman.formats;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The chances that a file gives, each with its line and what it pays. They are kept in primitive
 * columns, since there may be tens of millions. A search sorts them by their four keys.
 */
final class Entries {
  // The keys, in the order of sorting.
  static final int STATE = 0;
  static final int ACTION = 1;
  static final int STEP = 2;
  static final int NEXT = 3;

  /** The entries from one position up to, but without, another. */
  record Range(int from, int to) {
    boolean isEmpty() {
      return from == to;
    }

    int last() {
      return to - 1;
    }

    IntStream stream() {
      return IntStream.range(from, to);
    }
  }

  int size;
  final int[][] keys = new int[NEXT + 1][0];
  int[] line = {};
  double[] chance = {};

  /** How many decimals each chance was written with. */
  byte[] decimals = {};

  /** By slot. One that nothing was paid into is empty. */
  private final double[][] amounts;

  /** Where each state's entries begin, from the least state on. Empty until they are sorted. */
  private int[] stateStart = {};

  Entries(int slots) {
    amounts = new double[slots][0];
  }

  int add(int state, int action, int step, int next, double value, int atLine) {
    if (size == line.length) {
      resize(size + (size >> 2) + 16);
    }
    if (stateStart.length > 0) {
      stateStart = new int[0];
    }
    keys[STATE][size] = state;
    keys[ACTION][size] = action;
    keys[STEP][size] = step;
    keys[NEXT][size] = next;
    chance[size] = value;
    line[size] = atLine;
    return size++;
  }

  int state(int entry) {
    return keys[STATE][entry];
  }

  int action(int entry) {
    return keys[ACTION][entry];
  }

  int step(int entry) {
    return keys[STEP][entry];
  }

  int next(int entry) {
    return keys[NEXT][entry];
  }

  boolean has(int slot) {
    return amounts[slot].length > 0;
  }

  double amount(int slot, int entry) {
    return has(slot) ? amounts[slot][entry] : 0;
  }

  void pay(int slot, int entry, double amount) {
    if (!has(slot)) {
      amounts[slot] = new double[line.length];
    }
    amounts[slot][entry] += amount;
  }

  /** Turns entries that are all of step 0 into a copy for each of so many steps. */
  void repeat(int steps) {
    int once = size;
    rearrange(IntStream.range(0, once * steps).map(entry -> entry % once).toArray());
    Arrays.setAll(keys[STEP], entry -> entry / once);
    stateStart = new int[0];
  }

  /** The entries whose first keys are these. */
  Range find(int... key) {
    sort();
    int state = size == 0 ? -1 : key[STATE] - state(0);
    if (state < 0 || state + 1 >= stateStart.length) {
      return new Range(0, 0);
    }
    int from = search(stateStart[state], stateStart[state + 1], key, 0);
    return new Range(from, search(from, stateStart[state + 1], key, 1));
  }

  /** Visits the outcomes of each state, action and step. */
  void forEachChoice(Consumer<Range> visitor) {
    sort();
    split(new Range(0, size), STEP, visitor);
  }

  /** Visits the runs of a range that agree in all keys up to the given one. */
  void split(Range range, int lastKey, Consumer<Range> visitor) {
    int from = range.from;
    for (int entry = from + 1; entry <= range.to; entry++) {
      boolean ends = entry == range.to;
      for (int k = 0; k <= lastKey && !ends; k++) {
        ends = keys[k][entry] != keys[k][from];
      }
      if (ends) {
        visitor.accept(new Range(from, entry));
        from = entry;
      }
    }
  }

  /** The first entry whose comparison with the key gives at least the given sign. */
  private int search(int low, int high, int[] key, int sign) {
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = 0;
      for (int k = ACTION; k < key.length && order == 0; k++) {
        order = Integer.compare(keys[k][middle], key[k]);
      }
      if (order < sign) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A stable counting sort by each key, the last first. */
  private void sort() {
    if (stateStart.length > 0 || size == 0) {
      return;
    }
    int[] order = IntStream.range(0, size).toArray();
    for (int k = NEXT; k >= STATE; k--) {
      int[] key = keys[k];
      var span = Arrays.stream(key, 0, size).summaryStatistics();
      int[] start = new int[span.getMax() - span.getMin() + 2];
      for (int entry = 0; entry < size; entry++) {
        start[key[entry] - span.getMin() + 1]++;
      }
      Arrays.parallelPrefix(start, Integer::sum);
      stateStart = k == STATE ? start.clone() : stateStart;
      int[] sorted = new int[size];
      for (int entry : order) {
        sorted[start[key[entry] - span.getMin()]++] = entry;
      }
      order = sorted;
    }
    rearrange(order);
  }

  /** Keeps the given entries, in the given order. */
  private void rearrange(int[] order) {
    size = order.length;
    Arrays.setAll(keys, k -> picked(keys[k], order));
    Arrays.setAll(amounts, slot -> has(slot) ? picked(amounts[slot], order) : amounts[slot]);
    line = picked(line, order);
    chance = picked(chance, order);
    byte[] before = decimals;
    decimals = new byte[size];
    for (int entry = 0; entry < size; entry++) {
      decimals[entry] = before[order[entry]];
    }
  }

  private static int[] picked(int[] column, int[] order) {
    return IntStream.of(order).map(entry -> column[entry]).toArray();
  }

  private static double[] picked(double[] column, int[] order) {
    return IntStream.of(order).mapToDouble(entry -> column[entry]).toArray();
  }

  private void resize(int capacity) {
    Arrays.setAll(keys, k -> Arrays.copyOf(keys[k], capacity));
    Arrays.setAll(amounts, slot -> Arrays.copyOf(amounts[slot], has(slot) ? capacity : 0));
    line = Arrays.copyOf(line, capacity);
    chance = Arrays.copyOf(chance, capacity);
    decimals = Arrays.copyOf(decimals, capacity);
  }
}
