package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Groups;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A chain lumped into so few groups of neighbouring states that it can be eliminated for the price
 * of some sweeps. It carries the smooth part of an error, which sweeps remove only slowly. The
 * groups are found once and serve later policies too.
 */
final class CoarseSystem {
  private static final int WORK_PER_ENTRY = 24;

  /** Each state's group, or {@link #count} for one that is in none. */
  final int[] slotOf;

  final int count;
  private final Groups groups;
  private Gth solver;

  CoarseSystem(Block fine, Runnable checkpoint) {
    int[] groupOf = IntStream.range(0, fine.size).toArray();
    long entries = (long) fine.entries() + fine.size;
    Block block = fine;
    Gth factors;
    while ((factors = Gth.within(block, WORK_PER_ENTRY * entries, entries, checkpoint)) == null) {
      checkpoint.run();
      Aggregation coarser = Aggregation.pairwise(block);
      Arrays.setAll(groupOf, s -> groupOf[s] < 0 ? -1 : coarser.groupOf[groupOf[s]]);
      block = coarser.coarse;
    }
    int size = block.size;
    count = size;
    groups = new Groups(groupOf, size);
    slotOf = Arrays.stream(groupOf).map(group -> group < 0 ? size : group).toArray();
    solver = factors;
  }

  /** Follows a new policy, unless that would make elimination dear. Any thread may call it. */
  void update(Block fine) {
    long entries = 4 * ((long) fine.entries() + fine.size);
    Gth factors =
        Gth.within(fine.lumped(groups, s -> 1), WORK_PER_ENTRY * entries, entries, () -> {});
    solver = factors == null ? solver : factors;
  }

  /** Turns a right-hand side that is summed by group into a value for each group. */
  void solve(double[] sums, boolean transposed) {
    solver.solve(sums, transposed, 0);
  }
}
