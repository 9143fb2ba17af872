package dev.bellman.internal.graph;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Grows a set of states backwards along a graph's edges without listing them backwards. It passes
 * over the other states, up and down by turns, and leaves each at the first edge that decides. Most
 * graphs need a few such passes. It gives up once they have cost as much as that list would.
 */
public final class ForwardSearch {
  private static final int MAX_PASSES_OVER_EDGES = 3;

  private final ModelGraph graph;
  private final BitSet usable;
  private final boolean[] found;
  private final int[] pending;
  private int @Nullable [] route;
  private long workLeft;

  /** An empty set, and the pairs that count. */
  public ForwardSearch(ModelGraph graph, BitSet usable) {
    this.graph = graph;
    this.usable = usable;
    found = new boolean[graph.states];
    pending = new int[graph.states];
    workLeft = MAX_PASSES_OVER_EDGES * ((long) graph.target.length + graph.pairs);
  }

  /**
   * From now on, gives each state that joins the pair that is likeliest to lead into the set. Those
   * pairs come to the states that were {@link #add added} with probability 1, if all states join.
   */
  public int[] routes() {
    route = new int[graph.states];
    Arrays.fill(route, -1);
    return route;
  }

  public ForwardSearch add(BitSet states) {
    for (int s = states.nextSetBit(0); s >= 0; s = states.nextSetBit(s + 1)) {
      found[s] = true;
    }
    return this;
  }

  /** Takes in each state of which some pair can lead into the set. False if it gave up. */
  public boolean growByAnyPair() {
    return grow(false, new BitSet());
  }

  /** The same where every pair can, but for the exempt states. */
  boolean growByEveryPair(BitSet exempt) {
    return grow(true, exempt);
  }

  BitSet found() {
    BitSet set = new BitSet(found.length);
    for (int from = 0, to = 0; from < found.length; from = ++to) {
      while (to < found.length && found[to]) {
        to++;
      }
      set.set(from, to);
    }
    return set;
  }

  private boolean grow(boolean byEveryPair, BitSet exempt) {
    graph.budget.checkClock();
    int first = 0;
    int end = 0;
    for (int s = 0; s < found.length; s++) {
      if (!found[s] && !exempt.get(s)) {
        pending[end++] = s;
      }
    }
    for (int step = 1; workLeft > 0; step = -step) {
      int before = end - first;
      int kept = step > 0 ? first : end - 1;
      for (int i = kept, left = before; left > 0; left--, i += step) {
        int s = pending[i];
        found[s] = byEveryPair ? everyPairHits(s) : anyPairHits(s);
        pending[kept] = s;
        kept += found[s] ? 0 : step;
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

  private boolean everyPairHits(int s) {
    for (int pair = graph.pairStart[s]; pair < graph.pairStart[s + 1]; pair++) {
      if (usable.get(pair) && !hits(pair)) {
        return false;
      }
    }
    return true;
  }

  private boolean anyPairHits(int s) {
    for (int pair = graph.pairStart[s]; pair < graph.pairStart[s + 1]; pair++) {
      if (usable.get(pair) && hits(pair)) {
        if (route != null) {
          route[s] = likeliestFrom(pair, graph.pairStart[s + 1]);
        }
        return true;
      }
    }
    return false;
  }

  private boolean hits(int pair) {
    int first = graph.rowStart[pair];
    int end = graph.rowStart[pair + 1];
    int k = first;
    while (k != end && !found[graph.target[k]]) {
      k++;
    }
    workLeft -= k - first;
    return k != end;
  }

  private int likeliestFrom(int first, int end) {
    int best = first;
    double most = 0;
    for (int pair = first; first + 1 < end && pair < end; pair++) {
      double chance = 0;
      int shift = graph.probabilityStart[pair] - graph.rowStart[pair];
      for (int k = graph.rowStart[pair]; k != graph.rowStart[pair + 1]; k++) {
        chance += found[graph.target[k]] ? graph.probability[k + shift] : 0;
      }
      if (chance > most && usable.get(pair)) {
        most = chance;
        best = pair;
      }
    }
    return best;
  }
}
