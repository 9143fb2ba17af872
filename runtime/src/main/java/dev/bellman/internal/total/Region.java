package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ModelGraph;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The states whose values are sought together, in the order of a sweep: the running states of a
 * model's own graph, or a component of a {@link Quotient}. They have the positions from one up to
 * another. All else that they lead to has a lower position, and its value is known.
 */
final class Region {
  private static final int MAX_NARROW_WIDTH = 32;

  final ModelGraph graph;

  /** The state at each position, and the position of each state. */
  final int[] order;

  final int[] position;
  final int from;
  final int to;

  /** What a chance of 1 stands for; 0 where moves pay rewards. */
  final double prize;

  final boolean hasChoices;

  /** Null in a model's own graph. */
  final @Nullable Quotient quotient;

  Region(ModelGraph graph, BitSet running, double prize) {
    this.graph = graph;
    this.prize = prize;
    quotient = null;
    from = 1;
    to = 1 + running.cardinality();
    order = new int[to];
    position = new int[graph.states];
    int moves = 0;
    for (int at = from, s = -1; at < to; at++) {
      s = running.nextSetBit(s + 1);
      order[at] = s;
      position[s] = at;
      moves += graph.pairStart[s + 1] - graph.pairStart[s];
    }
    hasChoices = moves > size();
  }

  Region(Quotient quotient, int from, int to) {
    this.quotient = quotient;
    this.from = from;
    this.to = to;
    graph = quotient.rows;
    prize = quotient.moves.payoff.prize();
    order = quotient.numbers;
    position = quotient.numbers;
    hasChoices = quotient.hasChoices();
  }

  int size() {
    return to - from;
  }

  /** Whether one free move can follow another, so that a policy may find ways to wait for free. */
  boolean mayWait() {
    return quotient == null ? prize != 0 && hasChoices : quotient.mayWait;
  }

  /** Takes the order and the choices of some paths. False unless all states have one. */
  boolean follow(Dijkstra paths, int[] choice) {
    for (int at = from; at < to; at++) {
      if (paths.choice[order[at]] < 0) {
        return false;
      }
    }
    for (int i = 0, at = from; at < to; i++) {
      int s = paths.order[i];
      if (position[s] >= from) {
        choice[s] = paths.choice[s];
        position[s] = at;
        order[at++] = s;
      }
    }
    return true;
  }

  /** One past the last position that any of a range of positions can lead to. */
  int endOfSuccessors(int first, int end) {
    int last = 0;
    for (int at = first; at < end; at++) {
      int stop = graph.rowStart[graph.pairStart[order[at] + 1]];
      for (int k = graph.rowStart[graph.pairStart[order[at]]]; k < stop; k++) {
        last = Math.max(last, position[graph.target[k]]);
      }
    }
    return last + 1;
  }

  /** Whether a step can lead so far ahead that elimination may be dear. */
  boolean isWide() {
    for (int at = from; at < to - MAX_NARROW_WIDTH; at++) {
      if (endOfSuccessors(at, at + 1) > at + MAX_NARROW_WIDTH) {
        return true;
      }
    }
    return false;
  }

  /**
   * The chain of a choice, in which each move is repeated until it leaves its state. State i has
   * the position {@code from + i}, and one more, terminal state stands for all that are known.
   *
   * @param leak a further chance of going there
   * @param chances unless empty, each row is conditioned on winning: weighted by these
   */
  Chain chain(int[] choice, IntToDoubleFunction leak, double[] chances) {
    int size = size();
    int entries = size;
    for (int at = from; at < to; at++) {
      entries += graph.rowStart[choice[order[at]] + 1] - graph.rowStart[choice[order[at]]];
    }
    int[] start = new int[size + 2];
    int[] next = new int[entries];
    double[] weight = new double[entries];
    for (int i = 0; i < size; i++) {
      start[i + 1] =
          copyRow(choice[order[from + i]], leak.applyAsDouble(i), chances, next, weight, start[i]);
    }
    start[size + 1] = start[size];
    return new Chain(start, Arrays.copyOf(next, start[size]), Arrays.copyOf(weight, start[size]));
  }

  private int copyRow(
      int move, double leak, double[] chances, int[] next, double[] weight, int first) {
    // In a quotient, the prize is the move's reward and not a state's value.
    double known = chances.length > 0 && quotient != null ? Math.abs(quotient.reward[move]) : 0;
    boolean leaves = leak > 0;
    double total = 0;
    int end = first;
    for (int k = graph.rowStart[move], stop = graph.rowStart[move + 1]; k != stop; k++) {
      int t = graph.target[k];
      double chance = graph.chance(move, k);
      chance *= chances.length > 0 ? Tolerance.relativeUnit(chances[t]) : 1;
      if (position[t] < from) {
        known += chance;
        leaves = true;
      } else if (t != graph.stateOf[move]) {
        next[end] = position[t] - from;
        weight[end++] = chance;
        total += chance;
      }
    }
    double factor = (1 - leak) / Math.max(total + known, Double.MIN_NORMAL);
    for (int k = first; k != end; k++) {
      weight[k] *= factor;
    }
    if (leaves) {
      next[end] = size();
      weight[end++] = known * factor + leak;
    }
    return end;
  }
}
