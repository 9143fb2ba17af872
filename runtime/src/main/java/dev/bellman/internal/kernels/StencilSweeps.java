package dev.bellman.internal.kernels;

import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Value iteration in place, forwards and backwards by turns, so that a change crosses many states
 * in one sweep. A segment is passed over until the segments that it reads have moved by the
 * threshold, and while its actions are settled most updates try no others.
 */
public final class StencilSweeps {
  /** Movement is counted in whole units, so that small steps are never lost beside large ones. */
  private static final int UNITS_PER_THRESHOLD = 16;

  private static final double MAX_UNITS = 0x1p50;

  // The updates that try no other actions: after one that kept them all, and after one that didn't.
  private static final byte TRUSTED_UPDATES = 8;
  private static final byte TRUSTED_AFTER_CHANGE = 2;

  private final Segments segments;
  private final InPlaceUpdate forwards;
  private final InPlaceUpdate backwards;
  private final Team team;
  private final double[] values;
  private final double unit;

  /** How far each segment has moved in all. Sums may wrap round; only differences matter. */
  private final long[] moved;

  /** The total movement of what each segment reads, when it was last updated. */
  private final long[] seen;

  /** How many more updates of each segment keep its actions without trying the others. */
  private final byte[] trusted;

  private final InPlaceUpdate.Changes[] changesOfPart;

  /** Whether the last sweep changed a value of each part by the threshold. */
  private final boolean[] activeParts;

  private final int[] updatedOfPart;
  private final IntConsumer sweepPart = this::sweepPart;
  private int[] wave = {};
  private int sweeps;

  /** Whether this sweep tries every action of every state. */
  private boolean thorough = true;

  StencilSweeps(
      TableStructure structure,
      double[] reward,
      double discount,
      Team team,
      double[] values,
      double threshold) {
    this.segments = structure.segments();
    int[] held = new int[values.length];
    this.forwards =
        new InPlaceUpdate(structure.tables, structure.stencils(), reward, discount, 1, held);
    this.backwards =
        new InPlaceUpdate(structure.tables, structure.stencils(), reward, discount, -1, held);
    this.team = team;
    this.values = values;
    this.unit = threshold / UNITS_PER_THRESHOLD;
    this.moved = new long[segments.count];
    this.seen = new long[segments.count];
    this.trusted = new byte[segments.count];
    this.changesOfPart = new InPlaceUpdate.Changes[segments.parts];
    Arrays.setAll(changesOfPart, part -> new InPlaceUpdate.Changes());
    this.activeParts = new boolean[segments.parts];
    this.updatedOfPart = new int[segments.parts];
  }

  /** Sweeps once, and tells whether the values have come to rest. */
  public boolean sweep() {
    for (int i = 0; i < segments.waves.length; i++) {
      wave = segments.waves[isForwards() ? i : segments.waves.length - 1 - i];
      team.run(wave.length, sweepPart);
    }
    sweeps++;
    boolean quiet = IntStream.range(0, activeParts.length).noneMatch(part -> activeParts[part]);
    boolean atRest = quiet && thorough;
    thorough = quiet;
    return atRest;
  }

  /** Moves each value further, by a multiple of how far it has come from an earlier one. */
  public void extrapolate(double[] earlier, double multiple) {
    for (int segment = 0; segment < segments.count; segment++) {
      int from = segment << Segments.SHIFT;
      double largest = 0;
      for (int s = from; s < Math.min(values.length, from + Segments.LENGTH); s++) {
        double change = multiple * (values[s] - earlier[s]);
        values[s] += change;
        largest = Math.abs(change) > largest ? Math.abs(change) : largest;
      }
      record(segment, largest);
    }
  }

  /** The share of segments that the last sweep updated. */
  public double updatedShare() {
    return (double) Arrays.stream(updatedOfPart).sum() / segments.count;
  }

  private boolean isForwards() {
    return sweeps % 2 == 0;
  }

  private void sweepPart(int index) {
    int part = wave[index];
    int first = segments.start(part);
    int last = segments.start(part + 1) - 1;
    boolean active = false;
    int updated = 0;
    for (int i = first; i <= last; i++) {
      int segment = isForwards() ? i : first + last - i;
      if (isDue(segment) || thorough) {
        active |= record(segment, update(segment, changesOfPart[part])) >= UNITS_PER_THRESHOLD;
        updated++;
      }
    }
    activeParts[part] = active;
    updatedOfPart[part] = updated;
  }

  /** Updates a segment, and returns the largest change. */
  private double update(int segment, InPlaceUpdate.Changes changes) {
    int from = segment << Segments.SHIFT;
    int to = from + Math.min(values.length - from, Segments.LENGTH);
    boolean challenge = thorough || trusted[segment] == 0;
    changes.largest = 0;
    changes.ofAction = false;
    (isForwards() ? forwards : backwards).update(values, from, to, challenge, changes);
    trusted[segment] =
        (byte)
            (changes.ofAction
                ? TRUSTED_AFTER_CHANGE
                : challenge ? TRUSTED_UPDATES : trusted[segment] - 1);
    return changes.largest;
  }

  private boolean isDue(int segment) {
    int[] reads = segments.reads[segment];
    if (reads.length == 0) {
      return true;
    }
    long total = 0;
    for (int read : reads) {
      total += moved[read];
    }
    boolean due = total - seen[segment] > UNITS_PER_THRESHOLD;
    if (due) {
      seen[segment] = total;
    }
    return due;
  }

  private long record(int segment, double change) {
    long units = (long) Math.min(MAX_UNITS, Math.ceil(change / unit));
    moved[segment] += units;
    return units;
  }
}
