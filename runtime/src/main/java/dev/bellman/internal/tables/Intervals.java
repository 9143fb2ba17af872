package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;

/**
 * An interval for the chance of each outcome of some {@link Tables}, as flat arrays that nobody may
 * write to. A pair has a <em>row</em>, which is a base state and a <em>shape</em>: its outcomes'
 * offsets from the base, their intervals and their own rewards. Equal shapes and rows are mostly
 * stored once.
 *
 * <p>A row stands for all distributions within its intervals. If its lower ends add up to more than
 * 1, or its upper ends to less, it stands for those ends divided by their total.
 */
public final class Intervals {
  /** Gives the intervals. It refuses bad ones, since it knows their names. */
  public interface Rule {
    /** Writes the least and the greatest chance of a next state, given its nominal one. */
    void describe(int state, int pair, int next, double chance, double[] ends);

    /** Hears the totals of a pair's ends. */
    void checkTotals(int state, int pair, double low, double high);

    /** Whether pairs with the same outcomes have the same intervals, so that one can be asked. */
    default boolean looksAtChancesAlone() {
      return false;
    }
  }

  /** Gives the whole reward of an outcome, from its nominal one. */
  @FunctionalInterface
  public interface Pay {
    double of(int state, int pair, int next, double reward);
  }

  /** An odd factor that spreads the second half of a key over a hash table. */
  private static final int SCATTER = 40_503;

  public final Tables tables;

  /** By pair: the reward that all its outcomes share. */
  public final double[] reward;

  public final int[] rowOfPair;
  public final int[] baseOfRow;
  public final int[] shapeOfRow;

  /** The entries of shape i run from {@code start[i]} up to {@code start[i + 1]}. */
  public final int[] start;

  public final int[] offset;
  public final double[] low;
  public final double[] high;

  /** What each outcome pays on top of its pair's reward, rounded once; empty if none pays. */
  public final double[] own;

  /** By shape: a bound on the mean of |own reward|; empty with {@link #own}. */
  private final double[] stake;

  // By pair; both are empty if the rewards are the tables' own.
  private final double[] rewardLow;
  private final double[] rewardError;

  private Intervals(
      Tables tables,
      double[] reward,
      double[] rewardLow,
      double[] rewardError,
      int[] shapeOfPair,
      IntervalShapes shapes) {
    this.tables = tables;
    this.reward = reward;
    this.rewardLow = rewardLow;
    this.rewardError = rewardError;
    start = shapes.start;
    offset = shapes.offset;
    low = shapes.low;
    high = shapes.high;
    own = shapes.own;
    stake = shapes.stake;
    rowOfPair = new int[tables.pairs()];
    int[] bases = new int[rowOfPair.length];
    int[] shapeOf = new int[rowOfPair.length];
    int[] recent = IntervalShapes.recentTable(tables.pairs());
    int rows = 0;
    for (int pair = 0; pair < rowOfPair.length; pair++) {
      int slot = (tables.base[pair] + SCATTER * shapeOfPair[pair]) & (recent.length - 1);
      int row = recent[slot];
      if (row >= rows || bases[row] != tables.base[pair] || shapeOf[row] != shapeOfPair[pair]) {
        row = rows++;
        recent[slot] = row;
        bases[row] = tables.base[pair];
        shapeOf[row] = shapeOfPair[pair];
      }
      rowOfPair[pair] = row;
    }
    baseOfRow = Arrays.copyOf(bases, rows);
    shapeOfRow = Arrays.copyOf(shapeOf, rows);
  }

  /** Each chance may be off by a share, from 0 to 1, of itself. */
  public static Intervals within(Tables tables, double share) {
    if (!hasOwnRewards(tables)) {
      IntervalShapes shapes = new IntervalShapes(tables.patterns, share);
      return new Intervals(
          tables, tables.reward, new double[0], new double[0], tables.pattern, shapes);
    }
    return of(
        tables,
        new Rule() {
          @Override
          public void describe(int state, int pair, int next, double chance, double[] ends) {
            ends[0] = chance * (1 - share);
            ends[1] = chance * (1 + share);
          }

          @Override
          public void checkTotals(int state, int pair, double low, double high) {
            // The nominal chances always fit.
          }

          @Override
          public boolean looksAtChancesAlone() {
            return true;
          }
        });
  }

  /** Outcomes with the same next state share its interval in proportion to their chances. */
  public static Intervals of(Tables tables, Rule rule) {
    IntervalShapes shapes = new IntervalShapes(tables.pairs(), hasOwnRewards(tables));
    double[] reward = tables.reward.clone();
    double[] rewardLow = new double[hasOwnRewards(tables) ? reward.length : 0];
    double[] error = new double[rewardLow.length];
    int[] shapeOfPair = new int[reward.length];
    double[] meanOwn = new double[reward.length];
    int[] recent = IntervalShapes.recentTable(reward.length);
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        int alike = rule.looksAtChancesAlone() ? withSameOutcomes(tables, pair, recent) : pair;
        meanOwn[pair] = alike < pair ? meanOwn[alike] : addOutcomes(tables, s, pair, rule, shapes);
        shapeOfPair[pair] = alike < pair ? shapeOfPair[alike] : shapes.end();
        if (rewardLow.length > 0) {
          rewardLow[pair] = tables.remainders.reward(pair);
          error[pair] = errorOfMean(tables, pair);
        }
        if (tables.outcomeRewards.varies(pair)) {
          // A common reward was kept without its remainder. That of a huge one would matter, and
          // is found again from the mean.
          reward[pair] = tables.outcomeRewards.commonReward.get(pair);
          double stake = shapes.stake[shapeOfPair[pair]];
          double ofMean = (2 * tables.measures.longestInput() + 8) * stake;
          boolean huge = Math.abs(reward[pair]) > ofMean;
          rewardLow[pair] =
              huge ? (tables.reward[pair] - reward[pair]) + rewardLow[pair] - meanOwn[pair] : 0;
          error[pair] += Rounding.UNIT * Math.min(Math.abs(reward[pair]), ofMean);
        }
      }
    }
    return new Intervals(tables, reward, rewardLow, error, shapeOfPair, shapes);
  }

  /**
   * Adds a pair's outcomes to the next shape, and returns the nominal mean of their own rewards.
   */
  private static double addOutcomes(
      Tables tables, int state, int pair, Rule rule, IntervalShapes shapes) {
    OutcomeRewards rewards = tables.outcomeRewards;
    RowPatterns outcomes = rewards.patterns(tables, pair);
    int first = outcomes.start[rewards.pattern(tables, pair)];
    double[] ends = new double[2];
    double lowTotal = 0;
    double highTotal = 0;
    double meanOwn = 0;
    int entry = tables.first(pair) - 1;
    for (int k = first; k < outcomes.start[rewards.pattern(tables, pair) + 1]; k++) {
      if (k == first || outcomes.offset[k] != outcomes.offset[k - 1]) {
        entry++;
        rule.describe(state, pair, tables.target(pair, entry), tables.probability(entry), ends);
      }
      double chance = outcomes.probability[k];
      double share = chance / tables.probability(entry);
      double low = Math.max(0, ends[0] * share);
      double high = Math.max(low, Math.min(1, ends[1] * share));
      double own = ownReward(rewards, pair, k, k - first);
      shapes.add(outcomes.offset[k], low, high, own, Math.max(chance, high));
      lowTotal += low;
      highTotal += high;
      meanOwn += chance * own;
    }
    rule.checkTotals(state, pair, lowTotal, highTotal);
    return meanOwn;
  }

  /** A recent pair with the same pattern and own rewards, or else this one. */
  private static int withSameOutcomes(Tables tables, int pair, int[] recent) {
    int law = law(tables.outcomeRewards, pair);
    int slot = (tables.pattern[pair] + SCATTER * law) & (recent.length - 1);
    int other = recent[slot];
    if (tables.pattern[other] != tables.pattern[pair] || law(tables.outcomeRewards, other) != law) {
      recent[slot] = pair;
    }
    return recent[slot];
  }

  private static int law(OutcomeRewards rewards, int pair) {
    return rewards.varies(pair) ? rewards.lawOfPair[pair] : 0;
  }

  private static double ownReward(OutcomeRewards rewards, int pair, int entry, int position) {
    int law = law(rewards, pair);
    if (law > 0) {
      return rewards.splitRows.extra[entry];
    }
    return law == 0 ? 0 : rewards.rewardRows.extra[rewards.rewardRows.start[-law - 1] + position];
  }

  /** The same intervals, with other rewards. */
  public Intervals paying(Pay pay) {
    IntervalShapes shapes = new IntervalShapes(tables.pairs(), true);
    int[] shapeOfPair = new int[tables.pairs()];
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        int shape = shapeOfRow[rowOfPair[pair]];
        for (int k = start[shape]; k < start[shape + 1]; k++) {
          double usual = reward[pair] + (own.length == 0 ? 0 : own[k]);
          double paid = pay.of(s, pair, tables.base[pair] + offset[k], usual);
          shapes.add(offset[k], low[k], high[k], paid, high[k]);
        }
        shapeOfPair[pair] = shapes.end();
      }
    }
    double[] zeros = new double[tables.pairs()];
    return new Intervals(tables, zeros, zeros, zeros, shapeOfPair, shapes);
  }

  public int rows() {
    return baseOfRow.length;
  }

  public int length(int row) {
    return start[shapeOfRow[row] + 1] - start[shapeOfRow[row]];
  }

  /** A bound on the mean of |own reward| under any of a row's distributions. */
  public double stake(int row) {
    return stake.length == 0 ? 0 : stake[shapeOfRow[row]];
  }

  public double maxStake() {
    return Rounding.maxAbs(stake);
  }

  /** What rounding dropped from a pair's {@link #reward}, as far as it was kept. */
  public double rewardLow(int pair) {
    return rewardLow.length == 0 ? tables.remainders.reward(pair) : rewardLow[pair];
  }

  /** A bound on the error of a pair's {@link #reward} with its remainder. */
  public double rewardError(int pair) {
    return rewardError.length == 0 ? errorOfMean(tables, pair) : rewardError[pair];
  }

  private static double errorOfMean(Tables tables, int pair) {
    return 3 * Rounding.wide(tables.measures.longestInput()) * Math.abs(tables.reward[pair])
        + tables.measures.rewardError();
  }

  private static boolean hasOwnRewards(Tables tables) {
    return tables.outcomeRewards.lawOfPair.length > 0;
  }
}
