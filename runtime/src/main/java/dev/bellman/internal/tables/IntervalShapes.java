package dev.bellman.internal.tables;

import java.util.Arrays;

/** Gathers the shapes of {@link Intervals}. One that equals a recent one is not stored again. */
final class IntervalShapes {
  private static final int MAX_RECENT = 1 << 18;

  int[] start = new int[2];
  int[] offset = {};
  double[] low = {};
  double[] high = {};
  double[] own = {};
  double[] stake = {};

  private final boolean pays;
  private final int[] recent;
  private int count;

  // Of the entries so far, and of the shape that is being added.
  private int size;
  private long hash;
  private double gross;

  /** For so many pairs. Unless their outcomes pay, no own rewards are kept. */
  IntervalShapes(int pairs, boolean pays) {
    this.pays = pays;
    recent = recentTable(pairs);
  }

  /** A shape for each pattern, whose chances may be off by a share of themselves. */
  IntervalShapes(RowPatterns patterns, double share) {
    this(0, false);
    start = patterns.start;
    offset = patterns.offset;
    low = new double[patterns.probability.length];
    high = new double[low.length];
    for (int k = 0; k < low.length; k++) {
      low[k] = patterns.probability[k] * (1 - share);
      high[k] = patterns.probability[k] * (1 + share);
    }
  }

  /** A hash table that keeps the last number put in each slot. Its length is a power of two. */
  static int[] recentTable(int items) {
    return new int[4 * Integer.highestOneBit(Math.min(MAX_RECENT / 4, items + 1))];
  }

  /**
   * Adds an outcome to the next shape.
   *
   * @param weight what its reward counts with in the stake
   */
  void add(int to, double least, double most, double reward, double weight) {
    if (size == offset.length) {
      offset = Arrays.copyOf(offset, Capacity.grown(size + 1L));
      low = Arrays.copyOf(low, offset.length);
      high = Arrays.copyOf(high, offset.length);
      own = Arrays.copyOf(own, pays ? offset.length : 0);
    }
    offset[size] = to;
    low[size] = least;
    high[size] = most;
    if (pays) {
      own[size] = reward;
    }
    size++;
    gross += weight * Math.abs(reward);
    hash = 31 * hash + to + Double.hashCode(most + reward);
  }

  /** Ends that shape, and returns its number. */
  int end() {
    if (count + 2 >= start.length) {
      start = Arrays.copyOf(start, Capacity.grown(count + 3L));
      stake = Arrays.copyOf(stake, pays ? start.length : 0);
    }
    int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32) & (recent.length - 1);
    if (recent[slot] < count && repeats(recent[slot])) {
      size = start[count];
    } else {
      recent[slot] = count;
      start[++count] = size;
    }
    if (pays) {
      stake[recent[slot]] = Math.max(stake[recent[slot]], gross);
    }
    hash = 0;
    gross = 0;
    return recent[slot];
  }

  private boolean repeats(int shape) {
    boolean same = start[shape + 1] - start[shape] == size - start[count];
    for (int k = start[shape], at = start[count]; same && at < size; k++, at++) {
      same =
          offset[k] == offset[at]
              && low[k] == low[at]
              && high[k] == high[at]
              && (!pays || own[k] == own[at]);
    }
    return same;
  }
}
