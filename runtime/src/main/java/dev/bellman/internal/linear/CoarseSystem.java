package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.RowMerger;
import java.util.Arrays;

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
  private final double discount;
  private final boolean transposed;
  private BlockSolver solver;

  CoarseSystem(Chain chain, double discount, boolean transposed, Runnable checkpoint) {
    this.transposed = transposed;
    this.discount = discount;
    int[] groupOf = new int[chain.states];
    Arrays.setAll(groupOf, s -> s);
    Block block = lump(chain, new Groups(groupOf, chain.states));
    long entries = (long) block.entries() + block.size;
    while (!Gth.fits(block, WORK_PER_ENTRY * entries, entries)) {
      checkpoint.run();
      Aggregation coarser = Aggregation.pairwise(block);
      Arrays.setAll(groupOf, s -> groupOf[s] < 0 ? -1 : coarser.groupOf[groupOf[s]]);
      block = coarser.coarse;
    }
    int size = block.size;
    count = size;
    groups = new Groups(groupOf, size);
    slotOf = Arrays.stream(groupOf).map(group -> group < 0 ? size : group).toArray();
    solver = new Gth(block, transposed, checkpoint);
  }

  /** Follows a new policy, unless that would make elimination dear. Any thread may call it. */
  void update(Chain chain) {
    Block block = lump(chain, groups);
    long entries = (long) chain.target.length + chain.states;
    if (Gth.fits(block, 4 * WORK_PER_ENTRY * entries, 4 * entries)) {
      solver = new Gth(block, transposed, () -> {});
    }
  }

  /** Turns a right-hand side that is summed by group into a value for each group. */
  void solve(double[] sums, double[] values) {
    solver.solve(sums, values, 0);
  }

  private Block lump(Chain chain, Groups into) {
    RowMerger rows = new RowMerger(into.count, 4 * into.count);
    double[] leak = new double[into.count];
    for (int group = 0; group < into.count; group++) {
      for (int m = into.start[group]; m < into.start[group + 1]; m++) {
        int s = into.member[m];
        leak[group] += chain.isTerminal(s) ? 1 : 1 - discount;
        for (int k = chain.start[s], end = chain.start[s + 1]; k < end; k++) {
          int to = into.groupOf[chain.target[k]];
          if (to < 0) {
            leak[group] += discount * chain.probability[k];
          } else if (to != group) {
            rows.add(to, discount * chain.probability[k]);
          }
        }
      }
      rows.endRow();
    }
    return Block.of(rows, leak);
  }
}
