package dev.bellman.internal.tables;

import java.util.BitSet;
import java.util.stream.IntStream;

/** Fills tables, state by state, with exact copies of other tables' pairs whose targets shift. */
public final class PairSelection {
  private final Tables source;
  private final int[] pairStart;
  private final IntStream.Builder pairs = IntStream.builder();
  private final IntStream.Builder bases = IntStream.builder();
  private int state;
  private int count;
  private int lastAction;
  private boolean ascending = true;
  private int terminals;
  private long transitions;

  public PairSelection(Tables source, int states) {
    this.source = source;
    pairStart = new int[states + 1];
  }

  /** Gives the current state a pair of the source. */
  public void add(int pair, int shift) {
    ascending &= count == pairStart[state] || source.action[pair] >= lastAction;
    lastAction = source.action[pair];
    pairs.add(pair);
    bases.add(source.base[pair] + shift);
    count = Math.incrementExact(count);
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
    int[] chosen = pairs.build().toArray();
    Tables.Measures old = source.measures;
    return new Tables(
        pairStart,
        IntStream.of(chosen).map(pair -> source.action[pair]).toArray(),
        IntStream.of(chosen).mapToDouble(pair -> source.reward[pair]).toArray(),
        bases.build().toArray(),
        IntStream.of(chosen).map(pair -> source.pattern[pair]).toArray(),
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
    return new OutcomeRewards(law.build(), common.trim(), all.splitRows, all.rewardRows, averaged);
  }
}
