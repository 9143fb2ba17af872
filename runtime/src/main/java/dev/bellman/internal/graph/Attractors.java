package dev.bellman.internal.graph;

import java.util.BitSet;

/** What is possible, certain or avoidable by the graph alone, with only the given pairs. */
public final class Attractors {
  private Attractors() {}

  /** The states from which some policy may reach a goal, in no steps or more. */
  public static BitSet possiblyReaching(ModelGraph graph, BitSet goal, BitSet usable) {
    ForwardSearch search = new ForwardSearch(graph, usable, goal);
    if (search.grow(graph.statesOf(usable), false)) {
      return search.found();
    }
    Predecessors entering = graph.entering();
    Worklist found = new Worklist(graph.states, search.found());
    while (!found.isEmpty()) {
      int s = found.take();
      for (int k = entering.start[s]; k < entering.start[s + 1]; k++) {
        if (usable.get(entering.source[k])) {
          found.add(graph.stateOf[entering.source[k]]);
        }
      }
    }
    return found.added;
  }

  /** The states that some policy may reach from a source, in no steps or more. */
  public static BitSet possiblyReached(ModelGraph graph, BitSet sources, BitSet usable) {
    Worklist found = new Worklist(graph.states, sources);
    while (!found.isEmpty()) {
      int s = found.take();
      for (int pair = graph.pairStart[s]; pair < graph.pairStart[s + 1]; pair++) {
        for (int k = graph.rowStart[pair]; usable.get(pair) && k < graph.rowStart[pair + 1]; k++) {
          found.add(graph.target[k]);
        }
      }
    }
    return found.added;
  }

  /** The states from which some policy reaches a goal with probability 1. */
  public static BitSet surelyReaching(ModelGraph graph, BitSet goal, BitSet usable) {
    return surelyReaching(graph, goal, usable, possiblyReaching(graph, goal, usable));
  }

  /** The same, given the states that are {@link #possiblyReaching} a goal. */
  public static BitSet surelyReaching(
      ModelGraph graph, BitSet goal, BitSet usable, BitSet hopeful) {
    BitSet open = (BitSet) hopeful.clone();
    if (hopeful.cardinality() == graph.states) {
      return open;
    }
    open.andNot(goal);
    BitSet safe = graph.pairsOf(open);
    safe.and(usable);
    BitSet sure = avoiding(graph, safe, goal);
    if (!sure.equals(goal)) {
      keepWithin(graph, safe, sure);
      if (!possiblyReaching(graph, goal, safe).equals(sure)) {
        // With each end component as one state, whatever avoids the dead ends must come to a goal.
        Partition components = EndComponents.among(graph, safe);
        safe.andNot(components.internal());
        sure = graph.others(deadEnds(graph, safe, goal, components.groups()));
      }
    }
    return sure;
  }

  /** Those of the pairs after which play can keep to them for ever, or until it comes to an end. */
  public static BitSet sustainable(ModelGraph graph, BitSet allowed, BitSet ends) {
    BitSet kept = (BitSet) allowed.clone();
    return kept.isEmpty() ? kept : keepWithin(graph, kept, avoiding(graph, kept, ends));
  }

  /** The ends, and the states that have a {@link #sustainable} pair. */
  public static BitSet avoiding(ModelGraph graph, BitSet allowed, BitSet ends) {
    BitSet owners = graph.statesOf(allowed);
    owners.or(ends);
    ForwardSearch search = new ForwardSearch(graph, allowed, graph.others(owners));
    owners.andNot(ends);
    return graph.others(
        search.grow(owners, true)
            ? search.found()
            : deadEnds(graph, allowed, ends, Groups.singletons(graph.states)));
  }

  private static BitSet keepWithin(ModelGraph graph, BitSet pairs, BitSet states) {
    pairs.and(graph.pairsOf(states));
    return graph.withoutPairsInto(graph.others(states), pairs);
  }

  /** The states whose group is not exempt, and has only pairs that can lead to such dead ends. */
  private static BitSet deadEnds(ModelGraph graph, BitSet pairs, BitSet exempt, Groups groups) {
    Predecessors entering = graph.entering();
    int[] left = new int[groups.count];
    boolean[] kept = new boolean[graph.pairs];
    for (int pair = pairs.nextSetBit(0); pair >= 0; pair = pairs.nextSetBit(pair + 1)) {
      left[groups.groupOf[graph.stateOf[pair]]]++;
      kept[pair] = true;
    }
    exempt.stream().forEach(s -> left[groups.groupOf[s]]++);
    Worklist dead = new Worklist(graph.states, new BitSet());
    for (int s = 0; s < graph.states; s++) {
      if (left[groups.groupOf[s]] == 0) {
        dead.add(s);
      }
    }
    while (!dead.isEmpty()) {
      int s = dead.take();
      for (int k = entering.start[s]; k < entering.start[s + 1]; k++) {
        int pair = entering.source[k];
        if (kept[pair] && --left[groups.groupOf[graph.stateOf[pair]]] == 0) {
          dead.addGroup(groups, groups.groupOf[graph.stateOf[pair]]);
        }
        kept[pair] = false;
      }
    }
    return dead.added;
  }

  /** Takes each state once, and the latest first: its neighbours are still in the cache. */
  private static final class Worklist {
    final int[] items;
    final BitSet added;
    int size;

    Worklist(int states, BitSet first) {
      items = new int[states];
      added = new BitSet(states);
      first.stream().forEach(this::add);
    }

    boolean isEmpty() {
      return size == 0;
    }

    int take() {
      return items[--size];
    }

    void add(int state) {
      if (!added.get(state)) {
        added.set(state);
        items[size++] = state;
      }
    }

    void addGroup(Groups groups, int group) {
      for (int m = groups.start[group]; m < groups.start[group + 1]; m++) {
        add(groups.member[m]);
      }
    }
  }
}
