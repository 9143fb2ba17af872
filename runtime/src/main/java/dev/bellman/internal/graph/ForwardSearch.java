package dev.bellman.internal.graph;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Grows a set of states backwards along a graph's edges without listing them backwards. It passes
 * over the other states, up and down by turns, and leaves each at the first edge that decides. Most
 * graphs need a few such passes. It gives up once they have cost as much as that list would.
 */
final class ForwardSearch {
  private static final int MAX_PASSES_OVER_EDGES = 3;

  private final ModelGraph graph;
  private final BitSet usable;
  private final long[] found;
  private long workLeft;

  /** Starts from a set, with the pairs that count. */
  ForwardSearch(ModelGraph graph, BitSet usable, BitSet first) {
    this.graph = graph;
    this.usable = usable;
    found = Arrays.copyOf(first.toLongArray(), graph.states / Long.SIZE + 1);
    workLeft = MAX_PASSES_OVER_EDGES * ((long) graph.target.length + graph.pairs);
  }

  BitSet found() {
    return BitSet.valueOf(found);
  }

  /**
   * Takes in each candidate of which some pair, or every pair, can lead into the set. False if it
   * gave up.
   */
  boolean grow(BitSet candidates, boolean byEveryPair) {
    graph.budget.checkClock();
    int[] pending = new int[candidates.cardinality()];
    int first = 0;
    int end = 0;
    for (int s = candidates.nextSetBit(0); s >= 0; s = candidates.nextSetBit(s + 1)) {
      pending[end] = s;
      end += has(s) ? 0 : 1;
    }
    for (int step = 1; workLeft > 0; step = -step) {
      int before = end - first;
      int kept = step > 0 ? first : end - 1;
      for (int i = kept, left = before; left > 0; left--, i += step) {
        int s = pending[i];
        if (joins(s, byEveryPair)) {
          found[s / Long.SIZE] |= 1L << s;
        } else {
          pending[kept] = s;
          kept += step;
        }
      }
      first = step > 0 ? first : kept + 1;
      end = step > 0 ? kept : end;
      workLeft -= before;
      if (end == first || end - first == before) {
        return true;
      }
    }
    return false;
  }

  private boolean has(int s) {
    return (found[s >> 6] & 1L << s) != 0;
  }

  private boolean joins(int s, boolean byEveryPair) {
    for (int pair = graph.pairStart[s], end = graph.pairStart[s + 1]; pair != end; pair++) {
      if (usable.get(pair) && hits(pair) != byEveryPair) {
        return !byEveryPair;
      }
    }
    return byEveryPair;
  }

  private boolean hits(int pair) {
    int first = graph.rowStart[pair];
    int end = graph.rowStart[pair + 1];
    int k = first;
    while (k != end && !has(graph.target[k])) {
      k++;
    }
    workLeft -= k - first;
    return k != end;
  }
}
