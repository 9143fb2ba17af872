package dev.bellman.internal.graph;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * Dijkstra's algorithm backwards from the ends, on groups of states. A pair is priced as if it were
 * repeated until it hits a settled group. That is exact without chance and a fair guess with it,
 * and since each chosen pair can hit an earlier group, the policy always ends.
 */
public final class Dijkstra {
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
    hits = new double[2 * graph.pairs];
    for (int pair = 0; pair < graph.pairs; pair++) {
      hits[2 * pair + 1] = cost.applyAsDouble(pair);
    }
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
    while (!heap.isEmpty()) {
      double distance = heap.leastKey();
      int group = heap.poll();
      isSettled[group] = true;
      order[settled++] = group;
      for (int m = groups.start[group]; m < groups.start[group + 1]; m++) {
        relaxPairsInto(groups.member[m], distance);
      }
      if (settled % GROUPS_BETWEEN_CHECKS == 0) {
        graph.budget.checkClock();
      }
    }
    return this;
  }

  private void relaxPairsInto(int state, double distance) {
    for (int k = entering.start[state]; k < entering.start[state + 1]; k++) {
      int pair = entering.source[k];
      int group = groups.groupOf[graph.stateOf[pair]];
      if (!isSettled[group] && hits[2 * pair + 1] < Double.POSITIVE_INFINITY) {
        double chance = graph.rankingChance(pair, state);
        hits[2 * pair] += chance;
        hits[2 * pair + 1] = finite(hits[2 * pair + 1] + chance * distance);
        if (heap.offer(group, finite(hits[2 * pair + 1] / hits[2 * pair]))) {
          choice[group] = pair;
        }
      }
    }
  }

  private static double finite(double distance) {
    return Math.min(distance, Double.MAX_VALUE);
  }
}
