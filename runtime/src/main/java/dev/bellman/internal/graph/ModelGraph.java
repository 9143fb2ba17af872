package dev.bellman.internal.graph;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A model's transitions, listed forwards and, once that is asked for, backwards. Nobody may write
 * to the arrays. State s has the pairs from {@code pairStart[s]} up to {@code pairStart[s + 1]}. A
 * pair can lead to {@code target[k]} for k from {@code rowStart[pair]} up to {@code rowStart[pair +
 * 1]}.
 *
 * <p>Algorithms take the set of pairs that may be used. A state without any of them is terminal.
 */
public final class ModelGraph {
  public final Tables tables;
  public final Budget budget;
  public final int states;
  public final int pairs;
  public final int[] pairStart;
  public final int[] stateOf;
  public final int[] rowStart;
  public final int[] target;

  /** Those of a pair's row begin at {@code probabilityStart[pair]}. Rows may share them. */
  public final double[] probability;

  public final int[] probabilityStart;

  private final boolean isChain;
  private @Nullable Predecessors entering;

  /** The graph of all pairs. */
  public ModelGraph(Tables tables, Budget budget) {
    this(tables, Rows.of(tables), false, budget);
  }

  /** The graph of a policy's chain, in which each state that is not terminal has one pair. */
  public ModelGraph(Tables tables, Chain chain, Budget budget) {
    this(tables, Rows.of(chain), true, budget);
  }

  private ModelGraph(Tables tables, Rows rows, boolean isChain, Budget budget) {
    this.tables = tables;
    this.budget = budget;
    this.isChain = isChain;
    states = tables.states;
    pairStart = rows.pairStart;
    rowStart = rows.rowStart;
    target = rows.target;
    probability = rows.probability;
    probabilityStart = rows.probabilityStart;
    pairs = pairStart[states];
    stateOf = new int[pairs];
    for (int s = 0; s < states; s++) {
      for (int pair = pairStart[s], end = pairStart[s + 1]; pair != end; pair++) {
        stateOf[pair] = s;
      }
    }
    budget.checkClock();
  }

  /** The pairs that can lead to each state. */
  public Predecessors entering() {
    if (entering == null) {
      budget.checkClock();
      entering = new Predecessors(states, rowStart, pairs, target, new double[0]);
    }
    return entering;
  }

  /** All pairs of the chosen states. */
  public BitSet pairsOf(IntPredicate chosen) {
    BitSet found = new BitSet(pairs);
    for (int from = 0, to = 0; from < states; from = ++to) {
      while (to < states && chosen.test(to)) {
        to++;
      }
      found.set(pairStart[from], pairStart[to]);
    }
    return found;
  }

  /** The states that have any of the given pairs. */
  public BitSet statesOf(BitSet chosen) {
    BitSet found = new BitSet(states);
    for (int pair = chosen.nextSetBit(0); pair >= 0; ) {
      found.set(stateOf[pair]);
      pair = chosen.nextSetBit(pairStart[stateOf[pair] + 1]);
    }
    return found;
  }

  /** A state's first pair among the given ones; −1 if it has none. */
  public int firstPair(int state, BitSet chosen) {
    for (int pair = pairStart[state]; pair < pairStart[state + 1]; pair++) {
      if (chosen.get(pair)) {
        return pair;
      }
    }
    return -1;
  }

  /** The given pairs, less those that belong or can lead to an excluded state. */
  public BitSet pairsClearOf(BitSet excluded, BitSet chosen) {
    BitSet clear = (BitSet) chosen.clone();
    for (int s = excluded.nextSetBit(0); s >= 0; ) {
      int end = excluded.nextClearBit(s);
      clear.clear(pairStart[s], pairStart[end]);
      s = excluded.nextSetBit(end);
    }
    return excluded.isEmpty() ? clear : withoutPairsInto(excluded, clear);
  }

  /** Takes out of a set of pairs those that can lead to an excluded state, and returns it. */
  BitSet withoutPairsInto(BitSet excluded, BitSet chosen) {
    for (int pair = chosen.nextSetBit(0); pair >= 0; pair = chosen.nextSetBit(pair + 1)) {
      int k = rowStart[pair];
      while (k != rowStart[pair + 1] && !excluded.get(target[k])) {
        k++;
      }
      chosen.set(pair, k == rowStart[pair + 1]);
    }
    return chosen;
  }

  /** The strongly connected components over the given pairs, successors first. */
  public Groups components(BitSet taken) {
    if (taken.cardinality() < pairs) {
      return components(taken, new int[0]);
    }
    int[] start = new int[states + 1];
    Arrays.setAll(start, s -> rowStart[pairStart[s]]);
    return Tarjan.components(start, target);
  }

  /** The same, with one more edge from each state to its link, unless there are no links. */
  Groups components(BitSet taken, int[] link) {
    budget.checkClock();
    int[] start = new int[states + 1];
    int edges = link.length;
    for (int pair = taken.nextSetBit(0); pair >= 0; pair = taken.nextSetBit(pair + 1)) {
      edges += rowStart[pair + 1] - rowStart[pair];
    }
    int[] next = new int[edges];
    for (int s = 0; s < states; s++) {
      int size = start[s];
      if (link.length > 0) {
        next[size++] = link[s];
      }
      start[s + 1] = copyTargets(s, taken, next, size);
    }
    return Tarjan.components(start, next);
  }

  private int copyTargets(int state, BitSet taken, int[] into, int at) {
    int size = at;
    for (int pair = pairStart[state]; pair < pairStart[state + 1]; pair++) {
      for (int k = rowStart[pair], end = taken.get(pair) ? rowStart[pair + 1] : k; k < end; k++) {
        into[size++] = target[k];
      }
    }
    return size;
  }

  /** The mean of {@code values} over a pair's next states. */
  public double mean(int pair, double[] values) {
    double sum = 0;
    for (int k = rowStart[pair], at = probabilityStart[pair]; k < rowStart[pair + 1]; k++, at++) {
      sum += probability[at] * values[target[k]];
    }
    return sum;
  }

  /** Whether all that a pair can lead to has the same label as its own state. */
  public boolean staysWithin(int pair, int[] label) {
    int own = label[stateOf[pair]];
    for (int k = rowStart[pair]; k < rowStart[pair + 1]; k++) {
      if (label[target[k]] != own) {
        return false;
      }
    }
    return true;
  }

  /** The chance of a transition, for ranking a state's pairs. A chain has nothing to rank. */
  double rankingChance(int pair, int next) {
    int first = rowStart[pair];
    if (isChain || rowStart[pair + 1] == first + 1) {
      return 1;
    }
    int k = Arrays.binarySearch(target, first, rowStart[pair + 1], next);
    return probability[probabilityStart[pair] + k - first];
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rows(
      int[] pairStart, int[] rowStart, int[] target, double[] probability, int[] probabilityStart) {
    static Rows of(Tables tables) {
      int[] rowStart = new int[tables.pairs() + 1];
      int[] first = new int[tables.pairs()];
      int[] target = new int[Math.toIntExact(tables.measures.transitions())];
      for (int pair = 0; pair < first.length; pair++) {
        first[pair] = tables.first(pair);
        rowStart[pair + 1] = copyRow(tables, pair, target, rowStart[pair]);
      }
      return new Rows(tables.pairStart, rowStart, target, tables.patterns.probability, first);
    }

    static Rows of(Chain chain) {
      int[] pairStart = new int[chain.states + 1];
      int[] rowStart = new int[chain.states + 1];
      for (int s = 0; s < chain.states; s++) {
        pairStart[s + 1] = pairStart[s] + (chain.isTerminal(s) ? 0 : 1);
        rowStart[pairStart[s + 1]] = chain.start[s + 1];
      }
      return new Rows(pairStart, rowStart, chain.target, chain.probability, rowStart);
    }

    private static int copyRow(Tables tables, int pair, int[] into, int at) {
      int size = at;
      for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
        into[size++] = tables.target(pair, k);
      }
      return size;
    }
  }
}
