package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Groups;
import java.util.Arrays;

/** A coarser block whose states are groups of strongly coupled states (Notay's pairwise scheme). */
final class Aggregation {
  private static final int ALONE = -2;
  private static final int LEFT_OUT = -1;
  private static final double MIN_SHARE = 1e-12;

  /** Enough to gather the visits in the small loops where a policy waits. */
  private static final int VISIT_ROUNDS = 6;

  private static final int LEAKY_VISIT_ROUNDS = 2;

  /** A smaller leak still lets a policy wait for many thousands of steps. */
  private static final double MIN_DISCOUNT_LEAK = 5e-5;

  /** Each state's group; negative for one that leaks so much that sweeps settle it. */
  final int[] groupOf;

  /** How much each state's equation counts in that of its group. */
  final double[] share;

  final Block coarse;

  private Aggregation(int[] groupOf, double[] share, Block coarse) {
    this.groupOf = groupOf;
    this.share = share;
    this.coarse = coarse;
  }

  /** Pairs of pairs: at most a quarter as many states. */
  static Aggregation pairwise(Block block) {
    Aggregation first = pairs(block, visits(block));
    Aggregation second = pairs(first.coarse, ones(first.coarse.size));
    int[] groupOf = first.groupOf;
    for (int i = 0; i < block.size; i++) {
      groupOf[i] = groupOf[i] < 0 ? LEFT_OUT : second.groupOf[groupOf[i]];
    }
    return new Aggregation(groupOf, first.share, second.coarse);
  }

  /**
   * Roughly how often each state is visited, next to its neighbours. Where a drift piles the chain
   * up against a wall, equal shares would give a coarse chain that moves quite differently.
   */
  private static double[] visits(Block block) {
    Block inflow = block.transposed();
    double[] visits = ones(block.size);
    // Where every state leaks, as under a discount, no loop gathers many visits.
    int rounds =
        Arrays.stream(block.leak).allMatch(leak -> leak > MIN_DISCOUNT_LEAK)
            ? LEAKY_VISIT_ROUNDS
            : VISIT_ROUNDS;
    for (int round = 0; round < rounds; round++) {
      inflow.sweep(block.leak, visits, true);
      inflow.sweep(block.leak, visits, false);
    }
    Arrays.setAll(visits, i -> Math.max(visits[i], MIN_SHARE));
    return visits;
  }

  private static double[] ones(int size) {
    double[] ones = new double[size];
    Arrays.fill(ones, 1);
    return ones;
  }

  private static Aggregation pairs(Block block, double[] share) {
    int[] groupOf = new int[block.size];
    for (int i = 0; i < block.size; i++) {
      groupOf[i] = block.leak[i] > 0.5 * block.diagonal[i] ? LEFT_OUT : ALONE;
    }
    int[] strongest = new int[block.size];
    int count = 0;
    for (int i = 0; i < block.size; i++) {
      if (groupOf[i] != ALONE) {
        continue;
      }
      double most = 0;
      double mostFree = 0;
      int partner = -1;
      strongest[i] = -1;
      for (int k = block.start[i]; k < block.start[i + 1]; k++) {
        int j = block.column[k];
        if (groupOf[j] != LEFT_OUT && block.weight[k] > most) {
          most = block.weight[k];
          strongest[i] = j;
        }
        // The margin keeps rounding from breaking up a regular pattern.
        if (groupOf[j] == ALONE && block.weight[k] > 1.01 * mostFree) {
          mostFree = block.weight[k];
          partner = j;
        }
      }
      if (partner >= 0 && mostFree >= 0.25 * most) {
        groupOf[i] = count;
        groupOf[partner] = count++;
      }
    }
    for (int i = 0; i < block.size; i++) {
      if (groupOf[i] == ALONE) {
        groupOf[i] = strongest[i] < 0 ? LEFT_OUT : groupOf[strongest[i]];
      }
    }
    Block coarse = block.lumped(new Groups(groupOf, count), i -> share[i]);
    return new Aggregation(groupOf, share, coarse);
  }
}
