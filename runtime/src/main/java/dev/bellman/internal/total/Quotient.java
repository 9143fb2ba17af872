package dev.bellman.internal.total;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A model with each group of a {@link Partition} as one node, in a {@link SweepOrder}. A node's
 * options are its moves that can leave it and, where play can stay for ever, stopping for 0. An
 * option stands for repeating its move until that leaves the node, so its row has no loop.
 */
final class Quotient {
  /** The move of an option that stays for ever. */
  static final int STAY = -1;

  private static final int MAX_NARROW_WIDTH = 32;

  final Moves moves;
  final Partition partition;
  final int nodes;
  final int[] nodeOf;
  final int[] optionStart;
  final int[] moveOf;
  final int[] rowStart;

  /** A row may repeat a target. */
  final int[] target;

  final double[] weight;
  final double[] reward;

  /** A bound on the error of each reward; infinite where the weights may have underflowed. */
  final double[] rewardError;

  /** An option for each node, in a proper policy; −1 for node 0. */
  final int[] firstChoice;

  final int[] componentStart;
  final int[] levelStart;
  final boolean mostlyFree;

  /** Whether one free move can follow another, so that a policy may find ways to wait for free. */
  final boolean mayWait;

  private final ModelGraph graph;

  /**
   * Orders and copies the usable moves.
   *
   * @throws NonLosingCycles if a move that never leaves its node is neither free nor a loss
   */
  Quotient(Moves moves, BitSet usable, Partition partition, Workers workers) {
    this.moves = moves;
    this.graph = moves.graph;
    this.partition = partition;
    SweepOrder order = new SweepOrder(moves, usable, partition, workers);
    componentStart = order.componentStart;
    levelStart = order.levelStart;
    mostlyFree = order.mostlyFree;
    mayWait = moves.hasFreeSequence(usable);
    nodes = order.groupAt.length;
    Groups groups = partition.groups();
    int[] nodeOfGroup = new int[groups.count];
    for (int node = 1; node < nodes; node++) {
      nodeOfGroup[order.groupAt[node]] = node;
    }
    nodeOf = new int[graph.states];
    Arrays.setAll(nodeOf, s -> nodeOfGroup[groups.groupOf[s]]);

    // Counted in the order of the states, which reads the graph from front to back.
    int[] leaving = new int[graph.pairs];
    long work = graph.target.length;
    workers.overRanges(graph.pairs, work, (from, to) -> countLeaving(from, to, usable, leaving));
    optionStart = new int[nodes + 1];
    int[] optionOf = listOptions(usable, leaving);
    int options = optionStart[nodes];
    moveOf = new int[options];
    Arrays.fill(moveOf, STAY);
    rowStart = new int[options + 1];
    layOutRows(optionOf, leaving);
    target = new int[rowStart[options]];
    weight = new double[target.length];
    reward = new double[options];
    rewardError = new double[options];
    // In the order of the options, since scattered reads overlap better than scattered writes.
    workers.overRanges(options, work, this::copyMoves);
    firstChoice = new int[nodes];
    firstChoice[0] = -1;
    for (int node = 1; node < nodes; node++) {
      int last = optionStart[node + 1] - 1;
      if (moveOf[last] == STAY) {
        weight[rowStart[last]] = 1;
      }
      int move = order.firstMove[order.groupAt[node]];
      firstChoice[node] = move < 0 ? last : optionOf[move];
    }
  }

  private void countLeaving(int from, int to, BitSet usable, int[] leaving) {
    for (int move = from; move < to; move++) {
      int node = nodeOf[graph.stateOf[move]];
      int end = usable.get(move) ? graph.rowStart[move + 1] : 0;
      for (int k = graph.rowStart[move]; k < end; k++) {
        leaving[move] += nodeOf[graph.target[k]] == node ? 0 : 1;
      }
    }
  }

  /** Fills {@link #optionStart}, and returns the option of each move, or −1. */
  private int[] listOptions(BitSet usable, int[] leaving) {
    NonLosingCycles loops = new NonLosingCycles(partition.internal());
    partition.canStay().stream().forEach(s -> optionStart[nodeOf[s] + 1] = 1);
    for (int move = 0; move < graph.pairs; move++) {
      if (leaving[move] > 0) {
        optionStart[nodeOf[graph.stateOf[move]] + 1]++;
      } else if (usable.get(move) && moves.mayNotLose(move)) {
        loops.add(moves.sign(move) > 0, move);
      }
    }
    loops.throwIfAny();
    for (int node = 0; node < nodes; node++) {
      optionStart[node + 1] += optionStart[node];
    }
    int[] next = optionStart.clone();
    int[] optionOf = new int[graph.pairs];
    Arrays.setAll(optionOf, move -> leaving[move] > 0 ? next[nodeOf[graph.stateOf[move]]]++ : -1);
    return optionOf;
  }

  private void layOutRows(int[] optionOf, int[] leaving) {
    Arrays.fill(rowStart, 1, rowStart.length, 1);
    for (int move = 0; move < graph.pairs; move++) {
      if (optionOf[move] >= 0) {
        moveOf[optionOf[move]] = move;
        rowStart[optionOf[move] + 1] = leaving[move];
      }
    }
    for (int option = 0; option < moveOf.length; option++) {
      rowStart[option + 1] += rowStart[option];
    }
  }

  private void copyMoves(int from, int to) {
    for (int option = from; option < to; option++) {
      if (moveOf[option] != STAY) {
        copyMove(moveOf[option], option);
      }
    }
  }

  private void copyMove(int move, int option) {
    int node = nodeOf[graph.stateOf[move]];
    int end = rowStart[option];
    double leaving = 0;
    int shift = graph.probabilityStart[move] - graph.rowStart[move];
    for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
      if (nodeOf[graph.target[k]] != node) {
        target[end] = nodeOf[graph.target[k]];
        weight[end++] = graph.probability[k + shift];
        leaving += graph.probability[k + shift];
      }
    }
    double repeats = 1 / Math.max(leaving, Double.MIN_NORMAL);
    for (int k = rowStart[option]; k < end; k++) {
      weight[k] *= repeats;
    }
    reward[option] = moves.reward[move] * repeats;
    rewardError[option] =
        leaving < Moves.MIN_SAFE_PROBABILITY
            ? Double.POSITIVE_INFINITY
            : moves.rewardError(move, relativeError(option)) * repeats;
  }

  /**
   * A bound on the relative error of each term in a sum over an option's row in plain doubles. The
   * chance of leaving and the sum each round once for an entry. The reciprocal, two products and
   * the difference of two values account for the rest.
   */
  double relativeError(int option) {
    int length = rowStart[option + 1] - rowStart[option];
    return (2.0 * length + 8) * Rounding.UNIT + 2 * moves.relativeError;
  }

  /** One past the last node that any of a range of nodes can lead to. */
  int endOfSuccessors(int from, int to) {
    int last = 0;
    for (int k = rowStart[optionStart[from]], end = rowStart[optionStart[to]]; k < end; k++) {
      last = Math.max(last, target[k]);
    }
    return last + 1;
  }

  /** Whether a step within a range of nodes can lead so far ahead that elimination may be dear. */
  boolean isWide(int from, int to) {
    for (int node = from; node < to - MAX_NARROW_WIDTH; node++) {
      if (endOfSuccessors(node, node + 1) > node + MAX_NARROW_WIDTH) {
        return true;
      }
    }
    return false;
  }

  boolean hasChoices() {
    return moveOf.length > nodes - 1;
  }

  /** Fills a buffer with an option's true row, by node. It is not divided by its total. */
  PreciseRow read(int node, int option, PreciseRow row) {
    if (moveOf[option] == STAY) {
      row.clear();
      row.relativeError = DoubleDouble.UNIT;
      row.add(0, new DoubleDouble().set(1, 0));
    } else {
      moves.read(moveOf[option], row).leaving(node, nodeOf);
    }
    return row;
  }

  /**
   * The chain of a choice within a range of nodes that only leads to itself and earlier ones. State
   * i is node {@code from + i}, and one more, terminal state stands for all earlier nodes.
   *
   * @param leak a further chance of going there, in a last entry of each row unless it is 0
   */
  Chain chain(int[] choice, int from, int to, double leak) {
    int size = to - from;
    int[] start = new int[size + 2];
    for (int i = 0; i < size; i++) {
      int option = choice[from + i];
      start[i + 1] = start[i] + rowStart[option + 1] - rowStart[option] + (leak > 0 ? 1 : 0);
    }
    start[size + 1] = start[size];
    int[] next = new int[start[size]];
    double[] chance = new double[next.length];
    for (int i = 0; i < size; i++) {
      next[start[i + 1] - 1] = size;
      chance[start[i + 1] - 1] = leak;
      int option = choice[from + i];
      for (int at = start[i], k = rowStart[option]; k < rowStart[option + 1]; at++, k++) {
        next[at] = target[k] < from ? size : target[k] - from;
        chance[at] = weight[k] * (1 - leak);
      }
    }
    return new Chain(start, next, chance);
  }

  /** Whether a class of nodes, which a choice never leaves, may gain or break even. */
  boolean mayNotLose(int[] members, int[] choice) {
    return Arrays.stream(members).map(node -> moveOf[choice[node]]).anyMatch(moves::mayNotLose);
  }
}
