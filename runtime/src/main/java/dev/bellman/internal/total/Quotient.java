package dev.bellman.internal.total;

import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A model with each group of a {@link Partition} as one node, in a {@link SweepOrder}. A node's
 * options are its moves that can leave it and, where play can stay for ever, stopping for 0. An
 * option stands for repeating its move until that leaves the node, so its row has no loop.
 */
final class Quotient {
  /** The move of an option that stays for ever. */
  static final int STAY = -1;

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

  /** The nodes and options as a graph, and the numbers of the nodes in order. */
  final ModelGraph rows;

  final int[] numbers;
  final boolean mostlyFree;

  /** Whether one free move can follow another, so that a policy may find ways to wait for free. */
  final boolean mayWait;

  private final ModelGraph graph;

  /**
   * Orders and copies the usable moves.
   *
   * @throws NonLosingCycles if a move that never leaves its node is neither free nor a loss
   */
  Quotient(Moves moves, BitSet usable, Partition partition) {
    this.moves = moves;
    this.graph = moves.graph;
    this.partition = partition;
    SweepOrder order = new SweepOrder(moves, usable, partition);
    componentStart = order.componentStart;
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

    int[] leaving = countLeaving(usable);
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
    for (int option = 0; option < options; option++) {
      if (moveOf[option] == STAY) {
        weight[rowStart[option]] = 1;
      } else {
        copyMove(moveOf[option], option);
      }
    }
    firstChoice = new int[nodes];
    firstChoice[0] = -1;
    for (int node = 1; node < nodes; node++) {
      int move = order.firstMove[order.groupAt[node]];
      firstChoice[node] = move < 0 ? optionStart[node + 1] - 1 : optionOf[move];
    }
    rows = graph.withRows(optionStart, rowStart, target, weight);
    numbers = IntStream.range(0, nodes).toArray();
  }

  private int[] countLeaving(BitSet usable) {
    int[] leaving = new int[graph.pairs];
    for (int move = usable.nextSetBit(0); move >= 0; move = usable.nextSetBit(move + 1)) {
      for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
        leaving[move] += nodeOf[graph.target[k]] == nodeOf[graph.stateOf[move]] ? 0 : 1;
      }
    }
    return leaving;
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

  private void copyMove(int move, int option) {
    int node = nodeOf[graph.stateOf[move]];
    int end = rowStart[option];
    double leaving = 0;
    for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
      if (nodeOf[graph.target[k]] != node) {
        target[end] = nodeOf[graph.target[k]];
        weight[end++] = graph.chance(move, k);
        leaving += graph.chance(move, k);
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

  /** Whether a class of nodes, which a choice never leaves, may gain or break even. */
  boolean mayNotLose(int[] members, int[] choice) {
    return Arrays.stream(members).map(node -> moveOf[choice[node]]).anyMatch(moves::mayNotLose);
  }
}
