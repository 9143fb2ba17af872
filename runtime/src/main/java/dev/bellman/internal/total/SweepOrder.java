package dev.bellman.internal.total;

import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Numbers the groups of a partition as nodes, so that values flow from low numbers to high ones.
 * Node 0 stands for all terminal states. Strongly connected components follow their successors, and
 * within each the nodes go by the cost of ending. With the order comes a proper policy: one that
 * ends, or stays for free, with probability 1.
 */
final class SweepOrder {
  /** The group of the partition that each node stands for; −1 for node 0. */
  final int[] groupAt;

  /** For each group a move of a proper policy; −1 to stay for ever. */
  final int[] firstMove;

  /** The first node of each component, and at last the number of nodes. */
  final int[] componentStart;

  /** Whether most moves are free, so that values come from a few prizes and not from path costs. */
  final boolean mostlyFree;

  /** Each group must be able to reach a terminal state or a place to stay. */
  SweepOrder(Moves moves, BitSet usable, Partition partition) {
    ModelGraph graph = moves.graph;
    BitSet paying = moves.payingAmong(usable);
    mostlyFree = moves.payoff.prize() != 0 || paying.cardinality() < usable.cardinality() / 2;
    BitSet ends = FiniteValues.ends(moves, usable);
    BitSet prizes = mostlyFree ? prizes(moves, paying) : new BitSet();
    prizes.and(ends);
    Groups groups = partition.groups();
    Dijkstra paths =
        byCost(moves, usable, groups)
            .spreadFrom(prizes::get)
            .spreadFrom(ends::get)
            .spreadFrom(partition.canStay()::get);
    firstMove = paths.choice;

    // The user's own order serves the linear solver best, unless values flow along paths.
    int running = graph.states - ends.cardinality();
    boolean flows = usable.cardinality() > running && followsPaths(graph, running);
    boolean ownOrder = partition.internal().isEmpty() && !flows;
    int[] order = ownOrder ? groups.groupOf : paths.order;
    Groups components = graph.components(usable);
    int[] componentAt = new int[groups.count];
    for (int i = 0; i < groups.count; i++) {
      int s = groups.member[groups.start[order[i]]];
      componentAt[i] = ends.get(s) ? -1 : components.groupOf[s];
    }
    Groups sorted = new Groups(componentAt, components.count);
    groupAt = new int[sorted.member.length + 1];
    Arrays.setAll(groupAt, node -> node == 0 ? -1 : order[sorted.member[node - 1]]);
    componentStart =
        IntStream.rangeClosed(0, sorted.count)
            .filter(c -> c == sorted.count || sorted.size(c) > 0)
            .map(c -> sorted.start[c] + 1)
            .toArray();
  }

  /** Whether a model is large and its moves mostly lead where they aim, as on a slippery grid. */
  static boolean followsPaths(ModelGraph graph, int running) {
    return running > ChainSolver.MAX_SMALL
        && TableStructure.likeliestShare(graph.tables) >= Tuning.MIN_SHARE_OF_PATHS;
  }

  /** The states that paying moves can lead to. */
  private static BitSet prizes(Moves moves, BitSet paying) {
    ModelGraph graph = moves.graph;
    BitSet prizes = new BitSet();
    for (int move = paying.nextSetBit(0); move >= 0; move = paying.nextSetBit(move + 1)) {
      Arrays.stream(graph.target, graph.rowStart[move], graph.rowStart[move + 1])
          .forEach(prizes::set);
    }
    if (!moves.payoff.goal().isEmpty()) {
      prizes.and(moves.payoff.goal());
    }
    return prizes;
  }

  /** A search in which free and gaining moves get a small price, so that its policy ends soon. */
  static Dijkstra byCost(Moves moves, BitSet usable, Groups groups) {
    double cheapest = Double.POSITIVE_INFINITY;
    for (int move = usable.nextSetBit(0); move >= 0; move = usable.nextSetBit(move + 1)) {
      double cost = -moves.reward[move];
      cheapest = cost > 0 && cost < cheapest ? cost : cheapest;
    }
    double least = cheapest == Double.POSITIVE_INFINITY ? 1 : cheapest;
    return new Dijkstra(
        moves.graph,
        groups,
        move -> usable.get(move) ? Math.max(-moves.reward[move], least) : Double.POSITIVE_INFINITY);
  }
}
