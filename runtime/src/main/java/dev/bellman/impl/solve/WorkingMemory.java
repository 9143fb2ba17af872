package dev.bellman.impl.solve;

import dev.bellman.InvalidModelException;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.function.Supplier;

/**
 * Refuses a question without discount whose solver can't fit in the heap. That solver lists every
 * transition, even those that the tables share.
 */
public final class WorkingMemory {
  private static final long MAX_TRANSITIONS = 1_000_000_000;

  // What the graph, the quotient and the vectors take at their peak, with room for the collector.
  private static final int BYTES_PER_TRANSITION = 22;
  private static final int BYTES_PER_PAIR = 56;
  private static final int BYTES_PER_STATE = 110;

  private WorkingMemory() {}

  /** Runs a solver that works on all pairs. */
  public static <T> T forPairs(Tables tables, Supplier<T> solver) {
    long transitions = tables.measures.transitions();
    if (transitions > MAX_TRANSITIONS) {
      throw Faults.single(
          "too-large",
          "without a discount the solver lists all "
              + Digits.count(transitions, "transition")
              + ", and the limit is "
              + Digits.count(MAX_TRANSITIONS)
              + ": use a discount below 1 or a horizon");
    }
    return run(tables.states, tables.pairs(), transitions, solver);
  }

  /** Runs a solver that works on one policy, which takes at least a pair in each state. */
  public static <T> T forChain(Tables tables, Supplier<T> solver) {
    int moves = tables.states - tables.measures.terminals();
    return run(tables.states, moves, moves, solver);
  }

  private static <T> T run(long states, long pairs, long transitions, Supplier<T> solver) {
    long bytes =
        BYTES_PER_STATE * states + BYTES_PER_PAIR * pairs + BYTES_PER_TRANSITION * transitions;
    if (!Budget.hasFree(bytes)) {
      throw tooLarge(states, "needs at least " + (bytes >> 20) + " MiB, more than is free in");
    }
    try {
      return solver.get();
    } catch (OutOfMemoryError full) {
      throw tooLarge(states, "has filled");
    }
  }

  private static InvalidModelException tooLarge(long states, String need) {
    return Faults.outOfHeap(
        "without a discount, the solver for "
            + Digits.count(states, "state")
            + " "
            + need
            + " the heap of "
            + (Budget.heapBytes() >> 20)
            + " MiB: raise -Xmx, or use a discount below 1 or a horizon");
  }
}
