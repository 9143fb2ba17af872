package dev.bellman.internal.graph;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * Dijkstra's algorithm backwards from the ends, on groups of states. A pair is priced as if it were
 * repeated until it hits a settled group. That is exact without chance and a fair guess with it,
 * and since each chosen pair can hit an earlier group, the policy always ends.
 *
 * <p>Each group that is settled lies far in memory from the last. So groups of about the same
 * distance are settled as a batch, in short loops whose cache misses overlap.
 */
public final class Dijkstra {
  private static final int GROUPS_AT_ONCE = 64;
  private static final int EDGES_AT_ONCE = 1024;
  private static final int GROUPS_BETWEEN_CHECKS = 4096;

  /** The groups in the order they were settled. */
  public final int[] order;

  /** The pair chosen for each group; −1 for an end, or until it is reached. */
  public final int[] choice;

  private final boolean[] isSettled;
  private int settled;

  private final ModelGraph graph;
  private final Predecessors entering;
  private final Groups groups;

  private final Heap heap;

  /**
   * Two figures for each pair: the chance of hitting a settled group, and the pair's cost plus each
   * such chance times that group's distance.
   */
  private final double[] hits;

  /** Less than any cost, so that no group of a batch is on another's shortest path. */
  private final double batchWidth;

  private final double[] distances = new double[GROUPS_AT_ONCE];

  // The edges into the batch that are yet to be relaxed: from a pair of a group, to a state.
  private final int[] edgePair;
  private final int[] edgeGroup;
  private final int[] edgeState;
  private final double[] edgeDistance;
  private int edges;

  /** Only there to keep the JIT from dropping the reads that fill the cache. */
  double touched;

  /** A pair's cost is positive, and infinite if it may not be used. */
  public Dijkstra(ModelGraph graph, Groups groups, IntToDoubleFunction cost) {
    this.graph = graph;
    this.entering = graph.entering();
    this.groups = groups;

    order = new int[groups.count];
    choice = new int[groups.count];
    Arrays.fill(choice, -1);
    isSettled = new boolean[groups.count];
    heap = new Heap(groups.count);
    edgePair = new int[Math.min(EDGES_AT_ONCE, graph.target.length)];
    edgeGroup = new int[edgePair.length];
    edgeState = new int[edgePair.length];
    edgeDistance = new double[edgePair.length];
    hits = new double[2 * graph.pairs];
    double cheapest = Double.MAX_VALUE;
    for (int pair = 0; pair < graph.pairs; pair++) {
      double price = cost.applyAsDouble(pair);
      hits[2 * pair + 1] = price;
      cheapest = price < cheapest ? price : cheapest;
    }
    batchWidth = cheapest / 4;
  }

  /**
   * For each state an allowed pair that heads for a goal; −1 in the goals, and where none can be
   * reached. If no allowed pair can lead astray, these pairs come to a goal with probability 1.
   */
  public static int[] toward(ModelGraph graph, IntPredicate goal, IntPredicate allowed) {
    IntToDoubleFunction cost = pair -> allowed.test(pair) ? 1 : Double.POSITIVE_INFINITY;
    return new Dijkstra(graph, Groups.singletons(graph.states), cost).spreadFrom(goal).choice;
  }

  /** Makes ends of the given states that are not settled yet, and settles all that reach them. */
  public Dijkstra spreadFrom(IntPredicate isEnd) {
    for (int s = 0; s < graph.states; s++) {
      int group = groups.groupOf[s];
      if (!isSettled[group] && isEnd.test(s)) {
        heap.offer(group, 0);
      }
    }
    for (int checked = settled; !heap.isEmpty(); ) {
      settleBatch();
      if (settled - checked >= GROUPS_BETWEEN_CHECKS) {
        checked = settled;
        graph.budget.checkClock();
      }
    }
    return this;
  }

  /** About the greatest distance so far. */
  public double furthest() {
    return distances[0];
  }

  private void settleBatch() {
    int first = settled;
    double furthest = heap.leastKey() + batchWidth;
    while (settled - first < GROUPS_AT_ONCE && !heap.isEmpty() && heap.leastKey() <= furthest) {
      distances[settled - first] = heap.leastKey();
      order[settled] = heap.poll();
      isSettled[order[settled++]] = true;
    }
    touchEnteringPairs(first);
    for (int i = first; i < settled; i++) {
      for (int m = groups.start[order[i]]; m < groups.start[order[i] + 1]; m++) {
        listEdgesInto(groups.member[m], distances[i - first]);
      }
    }
    relaxEdges();
  }

  private void listEdgesInto(int state, double distance) {
    for (int k = entering.start[state]; k < entering.start[state + 1]; k++) {
      if (edges == edgePair.length) {
        relaxEdges();
      }
      edgePair[edges] = entering.source[k];
      edgeState[edges] = state;
      edgeDistance[edges++] = distance;
    }
  }

  private void relaxEdges() {
    dropEdgesFromSettledGroups();
    touchRows();
    for (int e = 0; e < edges; e++) {
      int pair = edgePair[e];
      if (hits[2 * pair + 1] < Double.POSITIVE_INFINITY) {
        double chance = graph.rankingChance(pair, edgeState[e]);
        hits[2 * pair] += chance;
        hits[2 * pair + 1] = finite(hits[2 * pair + 1] + chance * edgeDistance[e]);
        if (heap.offer(edgeGroup[e], finite(hits[2 * pair + 1] / hits[2 * pair]))) {
          choice[edgeGroup[e]] = pair;
        }
      }
    }
    edges = 0;
  }

  /** Every edge is written and the count moves past those that stay, which takes no branch. */
  private void dropEdgesFromSettledGroups() {
    for (int e = 0; e < edges; e++) {
      edgeGroup[e] = graph.stateOf[edgePair[e]];
    }
    for (int e = 0; e < edges; e++) {
      edgeGroup[e] = groups.groupOf[edgeGroup[e]];
    }
    int kept = 0;
    for (int e = 0; e < edges; e++) {
      int group = edgeGroup[e];
      edgePair[kept] = edgePair[e];
      edgeGroup[kept] = group;
      edgeState[kept] = edgeState[e];
      edgeDistance[kept] = edgeDistance[e];
      kept += isSettled[group] ? 0 : 1;
    }
    edges = kept;
  }

  private void touchEnteringPairs(int first) {
    int sum = 0;
    for (int i = first; i < settled; i++) {
      int k = entering.start[groups.member[groups.start[order[i]]]];
      sum += k < graph.target.length ? entering.source[k] : 0;
    }
    touched = sum;
  }

  private void touchRows() {
    double sum = 0;
    for (int e = 0; e < edges; e++) {
      int pair = edgePair[e];
      sum += hits[2 * pair] + graph.target[graph.rowStart[pair]] + graph.probabilityStart[pair];
    }
    touched = sum;
  }

  private static double finite(double distance) {
    return Math.min(distance, Double.MAX_VALUE);
  }
}
