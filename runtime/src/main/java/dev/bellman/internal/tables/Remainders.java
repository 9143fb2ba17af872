package dev.bellman.internal.tables;

import java.util.Arrays;

/**
 * What rounding dropped from the tables when outcomes were merged, rescaled or averaged. With it, a
 * certificate can be about the doubles that the user supplied.
 */
public final class Remainders {
  /** One more than each pair's pattern; 0, or past the end, for a row stored exactly. */
  private final int[] rowOfPair;

  /** The extra column holds the remainders. */
  private final RowPatterns rows;

  /** Ends at the last pair that has a remainder. */
  final double[] rewardLow;

  Remainders(int[] rowOfPair, RowPatterns rows, double[] rewardLow) {
    this.rowOfPair = rowOfPair;
    this.rows = rows;
    this.rewardLow = rewardLow;
  }

  /** The remainder of a pair's expected reward. */
  public double reward(int pair) {
    return pair < rewardLow.length ? rewardLow[pair] : 0;
  }

  /**
   * The remainder of the probability at a position, from 0, in a pair's row. The true probability
   * is the stored one plus this, over the row's total of such sums.
   */
  public double probability(int pair, int position) {
    int row = pair < rowOfPair.length ? rowOfPair[pair] : 0;
    return row == 0 ? 0 : rows.extra[rows.start[row - 1] + position];
  }

  Remainders withRewards(double[] newRewardLow) {
    return new Remainders(rowOfPair, rows, newRewardLow);
  }

  /** The remainders of the given pairs, numbered in that order. */
  Remainders select(int[] pairs) {
    int[] row = new int[rowOfPair.length == 0 ? 0 : pairs.length];
    Arrays.setAll(row, i -> pairs[i] < rowOfPair.length ? rowOfPair[pairs[i]] : 0);
    double[] low = new double[rewardLow.length == 0 ? 0 : pairs.length];
    Arrays.setAll(low, i -> reward(pairs[i]));
    return new Remainders(row, rows, low);
  }

  boolean sameAs(Remainders other) {
    return Arrays.equals(rowOfPair, other.rowOfPair)
        && Arrays.equals(rewardLow, other.rewardLow)
        && rows.sameAs(other.rows);
  }
}
