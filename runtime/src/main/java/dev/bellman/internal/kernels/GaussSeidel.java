package dev.bellman.internal.kernels;

import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * Value iteration in place, over ranges of positions in a {@link FlowOrder}. While the actions of a
 * segment are settled most updates try no others, and a segment at rest is visited ever more
 * rarely.
 *
 * <p>A long range is cut into lanes of about equal work, which are swept side by side. Each has its
 * own copy of the values, and sees what the others have written after the sweep.
 */
public final class GaussSeidel {
  private static final int SEGMENT_SHIFT = 6;

  /** The values by position. */
  public final double[] values;

  private final OrderedRows rows;
  private final Team team;
  private final Budget budget;

  /** The first is {@link #values}. The others are made when first needed. */
  private final double[][] valuesOfLane;

  /** The first part of each lane, and then one past the last. */
  private final int[] laneStart;

  /** The work of each part in the last call that swept it. */
  private final long[] lastWork;

  /** How many more updates of each segment keep its actions without trying the others. */
  private final byte[] trusted;

  /** A segment is updated in one sweep of 2 to this power, which grows while nothing moves. */
  private final byte[] rest;

  /** Whether each part has moved in these sweeps. */
  private final boolean[] moved;

  /** Whether the last sweep wrote to each part. */
  private final boolean[] written;

  private int from;
  private int to;
  private int lanes;
  private double threshold;
  private int sweeps;

  /** The sweep that passes over no segment. */
  private int thoroughSweep;

  GaussSeidel(OrderedRows rows, int states, Team team, Budget budget) {
    this.rows = rows;
    this.team = team;
    this.budget = budget;
    values = new double[states];
    valuesOfLane =
        new double[Math.max(2, Math.min(Tuning.MAX_LANES, states / Tuning.STATES_PER_LANE & ~1))]
            [0];
    valuesOfLane[0] = values;
    laneStart = new int[valuesOfLane.length + 1];
    trusted = new byte[(states >> SEGMENT_SHIFT) + 1];
    rest = new byte[trusted.length];
    moved = new boolean[rows.parts.length];
    written = new boolean[rows.parts.length];
    lastWork = new long[rows.parts.length];
  }

  /** Turns to a range of positions, which is at rest where changes are under the threshold. */
  public void select(int first, int end, double restThreshold) {
    from = first;
    to = end;
    threshold = restThreshold;
    sweeps = 0;
    thoroughSweep = 0;
    Arrays.fill(trusted, from >> SEGMENT_SHIFT, ((to - 1) >> SEGMENT_SHIFT) + 1, (byte) 0);
    Arrays.fill(rest, from >> SEGMENT_SHIFT, ((to - 1) >> SEGMENT_SHIFT) + 1, (byte) 0);
    Arrays.fill(lastWork, from >> rows.partShift, ((to - 1) >> rows.partShift) + 1, 1);
  }

  /** Replaces the range's values by a guess that rests on earlier positions. */
  public void estimate() {
    for (int i = from; i < to; i = segmentEnd(i)) {
      rows.parts[i >> rows.partShift].estimate(values, i, segmentEnd(i));
    }
  }

  /** One sweep in one lane, which is exact if every position reads only earlier ones. */
  public void pass() {
    cutIntoLanes(1);
    sweepLane(0);
    settleAccounts();
  }

  /** Sweeps the range so many times, and tells whether it has come to rest. */
  public boolean sweep(int count) {
    cutIntoLanes(valuesOfLane.length);
    for (int i = 0; i < count; i++, sweeps++) {
      if (lanes == 1) {
        sweepLane(0);
      } else {
        team.run(lanes, this::sweepLane);
        exchange();
        budget.checkClock();
      }
    }
    // A segment can have been passed over while those that it reads went on moving.
    boolean atRest = !settleAccounts() && thoroughSweep == sweeps - count;
    thoroughSweep = isAllResting() ? sweeps : thoroughSweep;
    return atRest;
  }

  private void cutIntoLanes(int wanted) {
    int firstPart = from >> rows.partShift;
    int endPart = ((to - 1) >> rows.partShift) + 1;
    lanes = Math.max(1, Math.min(wanted, (endPart - firstPart) / Tuning.MIN_PARTS_PER_LANE));
    long total = 0;
    for (int part = firstPart; part < endPart; part++) {
      total += lastWork[part];
    }
    laneStart[0] = firstPart;
    laneStart[lanes] = endPart;
    long before = 0;
    for (int lane = 1, part = firstPart; lane < lanes; lane++) {
      while (part < endPart && before + lastWork[part] / 2 < total * lane / lanes) {
        before += lastWork[part++];
      }
      laneStart[lane] = part;
      if (valuesOfLane[lane].length == 0) {
        valuesOfLane[lane] = new double[values.length];
      }
      System.arraycopy(values, 0, valuesOfLane[lane], 0, to);
    }
  }

  private void exchange() {
    for (int lane = 0; lane < lanes; lane++) {
      for (int part = laneStart[lane]; part < laneStart[lane + 1]; part++) {
        int first = Math.max(from, rows.parts[part].from);
        int length = Math.min(to, rows.parts[part].to) - first;
        for (int other = 0; written[part] && other < lanes; other++) {
          if (other != lane) {
            System.arraycopy(valuesOfLane[lane], first, valuesOfLane[other], first, length);
          }
        }
        written[part] = false;
      }
    }
  }

  /** Charges the work, and tells whether any part has moved. */
  private boolean settleAccounts() {
    boolean anyMoved = false;
    for (int part = laneStart[0]; part < laneStart[lanes]; part++) {
      lastWork[part] = rows.parts[part].work;
      budget.spend(lastWork[part]);
      rows.parts[part].work = 0;
      anyMoved |= moved[part];
      moved[part] = false;
    }
    return anyMoved;
  }

  private boolean isAllResting() {
    for (int i = from; i < to; i = segmentEnd(i)) {
      if (rest[i >> SEGMENT_SHIFT] == 0) {
        return false;
      }
    }
    return true;
  }

  private void sweepLane(int lane) {
    for (int index = laneStart[lane]; index < laneStart[lane + 1]; index++) {
      OrderedRows.Part part = rows.parts[index];
      long before = part.work;
      for (int i = Math.max(from, part.from); i < Math.min(to, part.to); i = segmentEnd(i)) {
        if (sweeps == thoroughSweep || (sweeps & ((1 << rest[i >> SEGMENT_SHIFT]) - 1)) == 0) {
          update(part, valuesOfLane[lane], i, segmentEnd(i));
        }
      }
      written[index] = part.work > before;
    }
  }

  private void update(OrderedRows.Part part, double[] x, int first, int end) {
    int segment = first >> SEGMENT_SHIFT;
    if (trusted[segment] > 0) {
      boolean quiet = part.evaluate(x, first, end) <= threshold;
      trusted[segment] = (byte) (quiet ? 0 : trusted[segment] - 1);
      return;
    }
    part.changedAction = false;
    boolean quiet = part.improve(x, first, end) <= threshold;
    if (!quiet) {
      moved[first >> rows.partShift] = true;
    }
    trusted[segment] = (byte) (quiet ? 0 : part.changedAction ? 1 : Tuning.TRUSTED_UPDATES);
    rest[segment] =
        (byte) (quiet ? Math.min(Tuning.MAX_REST, rest[segment] + Tuning.REST_STEP) : 0);
  }

  private int segmentEnd(int position) {
    return Math.min(to, (position | ((1 << SEGMENT_SHIFT) - 1)) + 1);
  }
}
