package dev.bellman.internal.graph;

import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The transition matrix of a policy, which only its maker may write to. The entries of state s run
 * from {@code start[s]} up to {@code start[s + 1]}, in any order. A state without entries is
 * terminal; every other row is taken to add up to exactly 1.
 */
public final class Chain {
  public final int states;
  public final int[] start;
  public final int[] target;
  public final double[] probability;

  /** Takes over the rows, in which a target may repeat. */
  public Chain(int[] start, int[] target, double[] probability) {
    this.states = start.length - 1;
    this.start = start;
    this.target = target;
    this.probability = probability;
  }

  /** The chain that takes the given pair in each state, and stops where that is negative. */
  public static Chain of(Tables tables, int[] choice) {
    return of(tables, choice, null);
  }

  /**
   * The same, in the arrays of a chain that is no longer in use, where they have the right size.
   */
  public static Chain of(Tables tables, int[] choice, @Nullable Chain spare) {
    int[] start = spare == null ? new int[tables.states + 1] : spare.start;
    for (int s = 0; s < tables.states; s++) {
      int length = choice[s] < 0 ? 0 : tables.end(choice[s]) - tables.first(choice[s]);
      start[s + 1] = Math.addExact(start[s], length);
    }
    int entries = start[tables.states];
    Chain chain =
        spare != null && spare.target.length == entries
            ? spare
            : new Chain(start, new int[entries], new double[entries]);
    for (int s = 0; s < tables.states; s++) {
      if (choice[s] >= 0) {
        chain.copyRow(s, tables, choice[s]);
      }
    }
    return chain;
  }

  private void copyRow(int state, Tables tables, int pair) {
    int base = tables.base[pair];
    for (int at = start[state], end = start[state + 1], k = tables.first(pair);
        at != end;
        at++, k++) {
      target[at] = base + tables.patterns.offset[k];
      probability[at] = tables.patterns.probability[k];
    }
  }

  /** The chain that mixes each state's pairs as the policy does. */
  public static Chain of(Tables tables, PolicyTable policy) {
    int[] choice = policy.choice(tables);
    if (choice != null) {
      return of(tables, choice);
    }
    RowMerger rows =
        new RowMerger(
            tables.states, (int) Math.min(4L * tables.states, tables.measures.transitions()));
    for (int s = 0; s < tables.states; s++) {
      int first = tables.pairStart[s];
      int end = tables.pairStart[s + 1];
      double[] weight = policy.weights();
      if (tables.isShiftOfPrevious(s) && repeatsPrevious(weight, first, end)) {
        rows.addLastRowShifted();
      } else {
        for (int pair = first; pair < end; pair++) {
          if (weight[pair] > 0) {
            rows.addRow(tables, pair, weight[pair]);
          }
        }
      }
      rows.endRow();
    }
    return new Chain(rows.start, rows.columns(), rows.weights());
  }

  /** The same in the given states. The others are terminal. */
  public static Chain of(Tables tables, PolicyTable policy, BitSet running) {
    int[] choice = policy.choice(tables);
    if (choice == null) {
      return of(tables, policy.within(tables, running));
    }
    for (int s = running.nextClearBit(0); s < choice.length; s = running.nextClearBit(s + 1)) {
      choice[s] = -1;
    }
    return of(tables, choice);
  }

  private static boolean repeatsPrevious(double[] weight, int first, int end) {
    for (int pair = first; pair < end; pair++) {
      if (weight[pair] != weight[pair - (end - first)]) {
        return false;
      }
    }
    return true;
  }

  /** This chain with the given states made terminal. */
  public Chain stoppedAt(IntPredicate stop) {
    int[] keptStart = new int[states + 1];
    int[] keptTarget = new int[target.length];
    double[] keptProbability = new double[target.length];
    for (int s = 0; s < states; s++) {
      int length = stop.test(s) ? 0 : start[s + 1] - start[s];
      System.arraycopy(target, start[s], keptTarget, keptStart[s], length);
      System.arraycopy(probability, start[s], keptProbability, keptStart[s], length);
      keptStart[s + 1] = keptStart[s] + length;
    }
    int size = keptStart[states];
    return new Chain(
        keptStart, Arrays.copyOf(keptTarget, size), Arrays.copyOf(keptProbability, size));
  }

  /** The transposed matrix, for sums over predecessors. Its rows don't add up to 1. */
  public Chain transposed() {
    Predecessors entering = new Predecessors(this);
    return new Chain(entering.start, entering.source, entering.chance);
  }

  public boolean isTerminal(int state) {
    return start[state] == start[state + 1];
  }

  /** The mean of {@code values} over a state's next states; 0 for a terminal state. */
  public double mean(int state, double[] values) {
    double sum = 0;
    for (int k = start[state], end = start[state + 1]; k < end; k++) {
      sum += probability[k] * values[target[k]];
    }
    return sum;
  }
}
