package dev.bellman.internal.tables;

import java.util.Arrays;
import java.util.BitSet;

/** Fills tables, state by state, with exact copies of other tables' pairs whose targets shift. */
public final class PairSelection {
  private final Tables source;
  private final int[] pairStart;
  private int[] pairs;
  private int[] bases;
  private int state;
  private int count;
  private int lastAction;
  private boolean ascending = true;
  private int terminals;
  private long transitions;

  public PairSelection(Tables source, int states) {
    this.source = source;
    pairStart = new int[states + 1];
    pairs = new int[states];
    bases = new int[states];
  }

  /** The tables in which each state has only its chosen pair, or none where that is negative. */
  public static Tables of(Tables source, int[] choice) {
    PairSelection selection = new PairSelection(source, source.states);
    for (int pair : choice) {
      if (pair >= 0) {
        selection.add(pair, 0);
      }
      selection.endState();
    }
    return selection.build(0);
  }

  /** The tables in which all but the given states are terminal. Those keep all their pairs. */
  public static Tables of(Tables source, BitSet running) {
    PairSelection selection = new PairSelection(source, source.states);
    for (int s = 0; s < source.states; s++) {
      int end = running.get(s) ? source.pairStart[s + 1] : 0;
      for (int pair = source.pairStart[s]; pair < end; pair++) {
        selection.add(pair, 0);
      }
      selection.endState();
    }
    return selection.build(0);
  }

  /** Gives the current state a pair of the source. */
  public void add(int pair, int shift) {
    ascending &= count == pairStart[state] || source.action[pair] >= lastAction;
    lastAction = source.action[pair];
    if (count == pairs.length) {
      pairs = Arrays.copyOf(pairs, Capacity.grown(2L * count));
      bases = Arrays.copyOf(bases, pairs.length);
    }
    pairs[count] = pair;
    bases[count++] = source.base[pair] + shift;
    transitions += source.end(pair) - source.first(pair);
  }

  /** Moves on to the next state. It may have no more pairs than a state of the source. */
  public void endState() {
    terminals += count == pairStart[state] ? 1 : 0;
    pairStart[++state] = count;
  }

  /**
   * The tables, once every state has ended.
   *
   * @param extraTerms makes certificates allow for policies whose chances are themselves
   *     double-double sums of products, with so many terms to a side
   */
  public Tables build(int extraTerms) {
    int[] chosen = Arrays.copyOf(pairs, count);
    int[] action = new int[count];
    double[] reward = new double[count];
    int[] pattern = new int[count];
    for (int i = 0; i < count; i++) {
      action[i] = source.action[chosen[i]];
      reward[i] = source.reward[chosen[i]];
      pattern[i] = source.pattern[chosen[i]];
    }
    Tables.Measures old = source.measures;
    return new Tables(
        pairStart,
        action,
        reward,
        Arrays.copyOf(bases, count),
        pattern,
        source.patterns,
        outcomeRewards(chosen),
        source.remainders.select(chosen),
        new Tables.Measures(
            transitions,
            old.longestRow(),
            old.longestInput() + extraTerms,
            old.mostActions(),
            terminals,
            old.maxReward(),
            old.probabilityError(),
            old.rewardError()),
        ascending);
  }

  private OutcomeRewards outcomeRewards(int[] chosen) {
    OutcomeRewards all = source.outcomeRewards;
    if (all.lawOfPair.length == 0 && all.averaged.isEmpty()) {
      return all;
    }
    IntColumn law = new IntColumn();
    DoubleColumn common = new DoubleColumn(true);
    BitSet averaged = new BitSet();
    for (int i = 0; i < chosen.length; i++) {
      averaged.set(i, all.averaged.get(chosen[i]));
      if (all.varies(chosen[i])) {
        law.set(i, all.lawOfPair[chosen[i]]);
        common.set(i, all.commonReward.get(chosen[i]));
      }
    }
    return new OutcomeRewards(
        law.build(), common.trim(), all.splitRows, all.rewardRows, averaged, all.cancelExactly);
  }
}
