package dev.bellman.internal.graph;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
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
  /** Kept lists take up to about 30 bytes for a transition, and so an eighth of the heap. */
  private static final int HEAP_PER_KEPT_TRANSITION = 256;

  private static final double MAX_REPEATS = 0x1p100;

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
  private final Rows rows;

  /** The graph of all pairs. Unless it is huge, its lists are kept for the next question. */
  public ModelGraph(Tables tables, Budget budget) {
    this(
        tables,
        tables.measures.transitions() > Budget.heapBytes() / HEAP_PER_KEPT_TRANSITION
            ? Rows.of(tables)
            : tables.inMoves(Rows.class, moves -> Optional.of(Rows.of(moves))).get(),
        false,
        budget);
  }

  /** The graph of a policy's chain, in which each state that is not terminal has one pair. */
  public ModelGraph(Tables tables, Chain chain, Budget budget) {
    this(tables, Rows.of(chain), true, budget);
  }

  private ModelGraph(Tables tables, Rows rows, boolean isChain, Budget budget) {
    this.tables = tables;
    this.budget = budget;
    this.isChain = isChain;
    this.rows = rows;
    states = rows.pairStart.length - 1;
    pairStart = rows.pairStart;
    rowStart = rows.rowStart;
    target = rows.target;
    probability = rows.probability;
    probabilityStart = rows.probabilityStart;
    pairs = pairStart[states];
    stateOf = rows.stateOf;
    budget.checkClock();
  }

  /** A graph that is derived from this one, with states and rows of its own. */
  public ModelGraph withRows(int[] pairStart, int[] rowStart, int[] target, double[] probability) {
    return new ModelGraph(
        tables, new Rows(pairStart, rowStart, target, probability, rowStart), true, budget);
  }

  /** The pairs that can lead to each state. */
  public Predecessors entering() {
    Predecessors entering = rows.entering;
    if (entering == null) {
      budget.checkClock();
      entering = new Predecessors(states, rowStart, pairs, target, new double[0]);
      rows.entering = entering;
    }
    return entering;
  }

  /** How often each pair is repeated, on average, until it leaves its state; huge for never. */
  public double[] repeats() {
    double[] repeats = rows.repeats;
    if (repeats == null) {
      repeats = new double[pairs];
      for (int pair = 0; pair < pairs; pair++) {
        double leaving = 0;
        for (int k = rowStart[pair], end = rowStart[pair + 1]; k != end; k++) {
          leaving += target[k] == stateOf[pair] ? 0 : chance(pair, k);
        }
        repeats[pair] = leaving > 1 / MAX_REPEATS ? 1 / leaving : MAX_REPEATS;
      }
      rows.repeats = repeats;
    }
    return repeats;
  }

  /** The probability of {@code target[k]}, in a pair's row. */
  public double chance(int pair, int k) {
    return probability[probabilityStart[pair] + k - rowStart[pair]];
  }

  /** All pairs of the given states. */
  public BitSet pairsOf(BitSet chosen) {
    BitSet found = new BitSet(pairs);
    for (int s = chosen.nextSetBit(0); s >= 0; ) {
      int end = chosen.nextClearBit(s);
      found.set(pairStart[s], pairStart[end]);
      s = chosen.nextSetBit(end);
    }
    return found;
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

  /** The states that are not in a set. */
  public BitSet others(BitSet chosen) {
    BitSet others = (BitSet) chosen.clone();
    others.flip(0, states);
    return others;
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
    clear.andNot(pairsOf(excluded));
    return withoutPairsInto(excluded, clear);
  }

  /** Takes out of a set of pairs those that can lead to an excluded state, and returns it. */
  BitSet withoutPairsInto(BitSet excluded, BitSet chosen) {
    int first = excluded.isEmpty() ? -1 : chosen.nextSetBit(0);
    for (int pair = first; pair >= 0; pair = chosen.nextSetBit(pair + 1)) {
      int k = rowStart[pair];
      while (k != rowStart[pair + 1] && !excluded.get(target[k])) {
        k++;
      }
      if (k != rowStart[pair + 1]) {
        chosen.clear(pair);
      }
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
    int k = rowStart[pair];
    int end = rowStart[pair + 1];
    int at = probabilityStart[pair];
    double sum = 0;
    // Four products wait on one addition, and a loop would cost more than the last few entries.
    for (; (end - k) >> 2 != 0; k += 4, at += 4) {
      sum +=
          (probability[at] * values[target[k]] + probability[at + 1] * values[target[k + 1]])
              + (probability[at + 2] * values[target[k + 2]]
                  + probability[at + 3] * values[target[k + 3]]);
    }
    if (end - k >= 2) {
      sum += probability[at] * values[target[k]] + probability[at + 1] * values[target[k + 1]];
      k += 2;
      at += 2;
    }
    sum += k < end ? probability[at] * values[target[k]] : 0;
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
    return chance(pair, k);
  }

  /** All that depends on the moves alone. Threads may share it. */
  private static final class Rows {
    final int[] pairStart;
    final int[] rowStart;
    final int[] target;
    final double[] probability;
    final int[] probabilityStart;
    final int[] stateOf;
    volatile @Nullable Predecessors entering;
    volatile double @Nullable [] repeats;

    Rows(int[] pairStart, int[] rowStart, int[] target, double[] probability, int[] first) {
      this.pairStart = pairStart;
      this.rowStart = rowStart;
      this.target = target;
      this.probability = probability;
      probabilityStart = first;
      stateOf = new int[pairStart[pairStart.length - 1]];
      for (int pair = 0, s = 0; pair < stateOf.length; pair++) {
        while (pairStart[s + 1] == pair) {
          s++;
        }
        stateOf[pair] = s;
      }
    }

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
