package dev.bellman.internal.total;

import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ForwardSearch;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Numbers the groups of a partition as nodes, so that values flow from low numbers to high ones.
 * Node 0 stands for all terminal states. Strongly connected components follow their successors,
 * level by level, and within each the nodes go by the cost of ending. With the order comes a proper
 * policy: one that ends, or stays for free, with probability 1.
 */
final class SweepOrder {
  /** The group of the partition that each node stands for; −1 for node 0. */
  final int[] groupAt;

  /** For each group a move of a proper policy; −1 to stay for ever. */
  final int[] firstMove;

  /** The first node of each component, and at last the number of nodes. */
  final int[] componentStart;

  /** The first component of each level, likewise. Those of one level can't reach each other. */
  final int[] levelStart;

  /** Whether most moves are free, so that values come from a few prizes and not from path costs. */
  final boolean mostlyFree;

  private final Moves moves;
  private final ModelGraph graph;
  private final BitSet usable;

  /** Each group must be able to reach a terminal state or a place to stay. */
  SweepOrder(Moves moves, BitSet usable, Partition partition, Workers workers) {
    this.moves = moves;
    this.graph = moves.graph;
    this.usable = usable;
    BitSet paying = moves.payingAmong(usable);
    mostlyFree = moves.payoff.prize() != 0 || paying.cardinality() < usable.cardinality() / 2;
    BitSet running = graph.statesOf(usable);
    Groups groups = partition.groups();

    Paths[] paths = new Paths[1];
    Levels[] found = new Levels[1];
    Runnable[] searches = {
      () -> paths[0] = paths(partition, running, paying), () -> found[0] = levels(running)
    };
    workers.run(searches.length, graph.target.length, i -> searches[i].run());

    Groups components = found[0].components;
    Groups levels = found[0].levels;
    int[] rank = new int[components.count];
    Arrays.fill(rank, -1);
    for (int i = 0; i < levels.member.length; i++) {
      rank[levels.member[i]] = i;
    }
    int[] order = paths[0].order;
    int[] rankAt = new int[groups.count];
    Arrays.setAll(rankAt, i -> rank[components.groupOf[groups.member[groups.start[order[i]]]]]);
    Groups sorted = new Groups(rankAt, levels.member.length);
    groupAt = new int[sorted.member.length + 1];
    Arrays.setAll(groupAt, node -> node == 0 ? -1 : order[sorted.member[node - 1]]);
    componentStart = Arrays.stream(sorted.start).map(index -> index + 1).toArray();
    levelStart = levels.start;
    firstMove = paths[0].choice;
  }

  /** The components of states, and those that are not terminal grouped by level. */
  private record Levels(Groups components, Groups levels) {}

  private Levels levels(BitSet running) {
    Groups components = graph.components(usable);
    int[] level = new int[components.count];
    int count = 0;
    for (int c = 0; c < components.count; c++) {
      if (!running.get(components.member[components.start[c]])) {
        level[c] = -1;
      } else if (components.size(c) > graph.states / 2) {
        // So large a component gains nothing from company, and this spares reading its rows.
        level[c] = count;
      } else {
        for (int m = components.start[c]; m < components.start[c + 1]; m++) {
          level[c] = Math.max(level[c], levelAbove(components.member[m], components, level));
        }
      }
      count = Math.max(count, level[c] + 1);
    }
    return new Levels(components, new Groups(level, count));
  }

  /** The lowest level above all other components that a state can lead to. */
  private int levelAbove(int state, Groups components, int[] level) {
    int above = 0;
    for (int move = graph.pairStart[state]; move < graph.pairStart[state + 1]; move++) {
      int end = usable.get(move) ? graph.rowStart[move + 1] : 0;
      for (int k = graph.rowStart[move]; k < end; k++) {
        int next = components.groupOf[graph.target[k]];
        if (next != components.groupOf[state]) {
          above = Math.max(above, level[next] + 1);
        }
      }
    }
    return above;
  }

  /** The groups in an order, and a move for each. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Paths(int[] order, int[] choice) {}

  /** The user's own order serves the linear solver best, unless values flow along paths. */
  private Paths paths(Partition partition, BitSet running, BitSet paying) {
    BitSet ends = (BitSet) running.clone();
    ends.flip(0, graph.states);
    BitSet prizes = prizes(paying);
    prizes.and(ends);
    if (partition.internal().isEmpty() && partition.canStay().isEmpty() && !followsPaths(running)) {
      ForwardSearch search = new ForwardSearch(graph, usable);
      int[] route = search.routes();
      if ((prizes.isEmpty() || search.add(prizes).growByAnyPair())
          && search.add(ends).growByAnyPair()) {
        Groups groups = partition.groups();
        int[] choice = new int[groups.count];
        Arrays.setAll(choice, group -> route[groups.member[group]]);
        return new Paths(groups.groupOf, choice);
      }
    }
    return shortestPaths(partition, ends, prizes, paying);
  }

  private boolean followsPaths(BitSet running) {
    return running.cardinality() > ChainSolver.MAX_SMALL
        && usable.cardinality() > running.cardinality()
        && TableStructure.likeliestShare(graph.tables) >= Tuning.MIN_SHARE_OF_PATHS;
  }

  /** Where most moves are free, the states that the others can lead to. */
  private BitSet prizes(BitSet paying) {
    BitSet prizes = new BitSet();
    for (int move = paying.nextSetBit(0);
        mostlyFree && move >= 0;
        move = paying.nextSetBit(move + 1)) {
      for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
        prizes.set(graph.target[k]);
      }
    }
    if (!moves.payoff.goal().isEmpty()) {
      prizes.and(moves.payoff.goal());
    }
    return prizes;
  }

  private Paths shortestPaths(Partition partition, BitSet ends, BitSet prizes, BitSet paying) {
    double cheapest = Double.POSITIVE_INFINITY;
    for (int move = paying.nextSetBit(0); move >= 0; move = paying.nextSetBit(move + 1)) {
      double cost = -moves.reward[move];
      cheapest = cost > 0 && cost < cheapest ? cost : cheapest;
    }
    // Free and gaining moves get a small price, so that the first policy ends soon.
    double least = cheapest == Double.POSITIVE_INFINITY ? 1 : cheapest;
    Dijkstra search =
        new Dijkstra(
                graph,
                partition.groups(),
                move ->
                    usable.get(move)
                        ? Math.max(-moves.reward[move], least)
                        : Double.POSITIVE_INFINITY)
            .spreadFrom(prizes::get)
            .spreadFrom(ends::get)
            .spreadFrom(partition.canStay()::get);
    return new Paths(search.order, search.choice);
  }
}
