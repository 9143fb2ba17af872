package dev.bellman.internal.graph;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.BitSet;

/**
 * Maximal end components: sets of states within which a policy can go anywhere, for ever. Pairs
 * that leave their strongly connected component are dropped until none does. Between rounds, short
 * searches peel off small closed sets, as Chatterjee and Henzinger do, so that a long corridor
 * doesn't take one round for each room.
 */
public final class EndComponents {
  // A search gives up after about the square root of the states, which balances it against a round.
  private static final int MIN_SEARCH = 16;
  private static final int SEARCH_PER_ROOT = 4;

  private final ModelGraph graph;
  private final BitSet live;

  /** Chains the states that are merged beforehand into rings; empty if none are. */
  private final int[] link;

  /** States that have lost a pair since they were last searched from. */
  private final int[] pending;

  private final boolean[] isListed;
  private final boolean[] isPending;
  private final int[] found;
  private final boolean[] isFound;
  private int pendingCount;
  private long work;

  private EndComponents(ModelGraph graph, BitSet live, int[] link) {
    this.graph = graph;
    this.live = live;
    this.link = link;
    pending = new int[graph.states];
    isListed = new boolean[graph.states];
    isPending = new boolean[graph.states];
    found = new int[graph.states];
    isFound = new boolean[graph.states];
  }

  /** The pairs that some policy can take again and again for ever. */
  public static BitSet repeatablePairs(Tables tables) {
    return maximal(new ModelGraph(tables, Budget.unlimited())).internal();
  }

  /** Each maximal end component as one group, and other states on their own. */
  public static Partition maximal(ModelGraph graph) {
    return among(graph, graph.pairsOf(s -> true));
  }

  /** The same with only the given pairs. */
  public static Partition among(ModelGraph graph, BitSet allowed) {
    BitSet live = Attractors.sustainable(graph, allowed, new BitSet());
    return new EndComponents(graph, live, new int[0]).decompose();
  }

  /** The same, if play could jump freely within each of the given groups. */
  public static Partition among(ModelGraph graph, BitSet allowed, Groups merged) {
    int[] link = new int[graph.states];
    for (int group = 0; group < merged.count; group++) {
      for (int m = merged.start[group], end = merged.start[group + 1]; m < end; m++) {
        link[merged.member[m]] = merged.member[m + 1 < end ? m + 1 : merged.start[group]];
      }
    }
    return new EndComponents(graph, (BitSet) allowed.clone(), link).decompose();
  }

  private Partition decompose() {
    while (!live.isEmpty()) {
      Groups components = graph.components(live, link);
      for (int pair = live.nextSetBit(0); pair >= 0; pair = live.nextSetBit(pair + 1)) {
        if (!graph.staysWithin(pair, components.groupOf)) {
          drop(pair);
        }
      }
      if (pendingCount == 0) {
        return new Partition(components, live, graph.statesOf(live));
      }
      peel();
    }
    return new Partition(Groups.singletons(graph.states), live, new BitSet());
  }

  private void drop(int pair) {
    live.clear(pair);
    int s = graph.stateOf[pair];
    isPending[s] = true;
    if (!isListed[s]) {
      isListed[s] = true;
      pending[pendingCount++] = s;
    }
  }

  private void peel() {
    long wasted = 0;
    int reach = MIN_SEARCH + SEARCH_PER_ROOT * (int) Math.sqrt(graph.states);
    while (pendingCount > 0) {
      int s = pending[--pendingCount];
      isListed[s] = false;
      if (!isPending[s]) {
        continue;
      }
      isPending[s] = false;
      work = 0;
      // Once searches have wasted as much as a round costs, only single states are peeled.
      int limit = wasted < graph.target.length ? reach : 1;
      int count = search(s, limit);
      boolean closed = count <= limit;
      if (!closed || !cutOff(count)) {
        wasted += work;
      }
      for (int i = 0; i < count; i++) {
        isFound[found[i]] = false;
        isPending[found[i]] &= !closed;
      }
    }
  }

  /** Collects what live pairs can reach from a state, but at most one more than the limit. */
  private int search(int from, int limit) {
    int count = include(from, 0);
    for (int i = 0; i < count && count <= limit; i++) {
      count = link.length == 0 ? count : include(link[found[i]], count);
      for (int pair = graph.pairStart[found[i]]; pair < graph.pairStart[found[i] + 1]; pair++) {
        int end = live.get(pair) ? graph.rowStart[pair + 1] : 0;
        for (int k = graph.rowStart[pair]; k < end && count <= limit; k++) {
          count = include(graph.target[k], count);
        }
      }
    }
    return count;
  }

  private int include(int state, int count) {
    work++;
    if (isFound[state]) {
      return count;
    }
    isFound[state] = true;
    found[count] = state;
    return count + 1;
  }

  /** Drops the pairs that enter the closed set just found, and says whether there were any. */
  private boolean cutOff(int count) {
    Predecessors entering = graph.entering();
    boolean any = false;
    for (int i = 0; i < count; i++) {
      for (int k = entering.start[found[i]]; k < entering.start[found[i] + 1]; k++) {
        int pair = entering.source[k];
        if (live.get(pair) && !isFound[graph.stateOf[pair]]) {
          drop(pair);
          any = true;
        }
      }
    }
    return any;
  }
}
