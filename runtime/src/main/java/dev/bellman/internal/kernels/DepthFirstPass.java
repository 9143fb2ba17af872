package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;

/**
 * Backward induction over a model whose only cycles are states that stay where they are. A search
 * in depth values each state after its successors, and stops at the first longer cycle.
 */
final class DepthFirstPass {
  private static final byte OPEN = 1;
  private static final byte VALUED = 2;
  private static final int STEPS_BETWEEN_CHECKS = 1 << 14;

  private final Tables tables;
  private final double[] reward;
  private final double discount;
  private final double[] values;
  private final byte[] mark;

  /** The states that wait for a value. One that is open is an ancestor of all above it. */
  private int[] stack = new int[64];

  private int size;
  private boolean cyclic;

  DepthFirstPass(Tables tables, double[] reward, double discount) {
    this.tables = tables;
    this.reward = reward;
    this.discount = discount;
    values = new double[tables.states];
    mark = new byte[tables.states];
  }

  /** Writes the values, unless there is a cycle, and tells whether it did. */
  boolean run(double[] out, Budget budget) {
    // Found by reachability, successors mostly come later, and then no state has to wait.
    int root = tables.states;
    for (int steps = 1; !cyclic && (size > 0 || root > 0); steps++) {
      visit(size > 0 ? stack[--size] : --root);
      if (steps % STEPS_BETWEEN_CHECKS == 0) {
        budget.checkClock();
      }
    }
    budget.spend(cyclic ? 0 : tables.measures.transitions());
    System.arraycopy(values, 0, out, 0, cyclic ? 0 : out.length);
    return !cyclic;
  }

  /** Values a state, or else stacks it under the successors that it lacks. */
  private void visit(int s) {
    if (mark[s] == VALUED) {
      return;
    }
    int before = size;
    push(s);
    double best = tables.isTerminal(s) ? 0 : Double.NEGATIVE_INFINITY;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      best = Math.max(best, q(s, pair));
    }
    if (size == before + 1) {
      size = before;
      values[s] = best;
      mark[s] = VALUED;
    } else {
      mark[s] = OPEN;
    }
  }

  private double q(int s, int pair) {
    double sum = 0;
    double stay = 0;
    for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
      int next = tables.target(pair, k);
      if (mark[next] == VALUED) {
        sum += tables.probability(k) * values[next];
      } else if (next == s) {
        stay = tables.probability(k);
      } else {
        cyclic |= mark[next] == OPEN;
        push(next);
      }
    }
    double q = reward[pair] + discount * sum;
    return stay == 0 ? q : q / (1 - discount * stay);
  }

  private void push(int s) {
    if (size == stack.length) {
      stack = Arrays.copyOf(stack, Math.multiplyExact(2, size));
    }
    stack[size++] = s;
  }
}
