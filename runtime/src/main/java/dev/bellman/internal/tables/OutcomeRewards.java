package dev.bellman.internal.tables;

import java.util.Arrays;
import java.util.BitSet;

/** The joint law of next state and reward, for the pairs whose outcomes pay differently. */
public final class OutcomeRewards {
  /** For tables in which all outcomes of a pair pay the same. */
  static final OutcomeRewards NONE = new RewardBuilder(true).build().outcomes;

  /**
   * 0, or past the end, for a pair with one reward. Otherwise one more than its place in {@link
   * #splitRows}, or the negative of that for {@link #rewardRows}.
   */
  final int[] lawOfPair;

  /** The part of the reward that all outcomes of a pair share. */
  final DoubleColumn commonReward;

  /** The outcomes of pairs that name a next state twice, with their own rewards as the extra. */
  final RowPatterns splitRows;

  /** Only the own rewards, for pairs whose outcomes are just the entries of their row. */
  final RowPatterns rewardRows;

  /** The pairs whose outcomes pay differently, but of which only the mean was kept. */
  final BitSet averaged;

  /** Whether the only rewards that cancel are bets whose mean is exactly 0, as stored. */
  final boolean cancelExactly;

  OutcomeRewards(
      int[] lawOfPair,
      DoubleColumn commonReward,
      RowPatterns splitRows,
      RowPatterns rewardRows,
      BitSet averaged,
      boolean cancelExactly) {
    this.cancelExactly = cancelExactly;
    this.averaged = averaged;
    this.lawOfPair = lawOfPair;
    this.commonReward = commonReward;
    this.splitRows = splitRows;
    this.rewardRows = rewardRows;
  }

  /** For tables that keep only mean rewards, where the given pairs' outcomes paid differently. */
  static OutcomeRewards averaging(BitSet pairs) {
    return new OutcomeRewards(
        NONE.lawOfPair, NONE.commonReward, NONE.splitRows, NONE.rewardRows, pairs, false);
  }

  /** Whether the reward of a pair is left to chance, even if only its mean is kept. */
  public boolean isRandom(int pair) {
    return varies(pair) || averaged.get(pair);
  }

  /** Whether the reward of a pair depends on its outcome. */
  public boolean varies(int pair) {
    return law(pair) != 0;
  }

  /** The patterns that hold a pair's outcomes. */
  RowPatterns patterns(Tables tables, int pair) {
    return law(pair) > 0 ? splitRows : tables.patterns;
  }

  /** Which of {@link #patterns} is the pair's. */
  int pattern(Tables tables, int pair) {
    return law(pair) > 0 ? law(pair) - 1 : tables.pattern[pair];
  }

  /** Visits the outcome at an entry of the pair's {@link #pattern}. */
  void visit(Tables tables, int pair, int entry, Tables.OutcomeVisitor visitor) {
    RowPatterns patterns = patterns(tables, pair);
    double reward = tables.reward[pair];
    if (law(pair) > 0) {
      reward = commonReward.get(pair) + splitRows.extra[entry];
    } else if (law(pair) < 0) {
      int first = rewardRows.start[-law(pair) - 1];
      reward = commonReward.get(pair) + rewardRows.extra[first + entry - tables.first(pair)];
    }
    visitor.visit(tables.base[pair] + patterns.offset[entry], patterns.probability[entry], reward);
  }

  boolean sameAs(OutcomeRewards other) {
    return Arrays.equals(lawOfPair, other.lawOfPair)
        && Arrays.equals(commonReward.toArray(), other.commonReward.toArray())
        && cancelExactly == other.cancelExactly
        && averaged.equals(other.averaged)
        && splitRows.sameAs(other.splitRows)
        && rewardRows.sameAs(other.rewardRows);
  }

  private int law(int pair) {
    return pair < lawOfPair.length ? lawOfPair[pair] : 0;
  }
}
