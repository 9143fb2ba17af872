package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.BitSet;

/** Fills {@link Rewards} pair by pair, and keeps account of what its sums lose to rounding. */
public final class RewardBuilder {
  /** A reward that is less exact than a wide sum of so many terms counts as having cancelled. */
  private static final int MAX_TERMS = 256;

  /** From this size on, the product of two doubles is the sum of two. */
  private static final double LEAST_EXACT_PRODUCT = 0x1p-900;

  private final DoubleColumn high;
  private final DoubleColumn low;
  private final IntColumn lawOfPair = new IntColumn();
  private final DoubleColumn commonReward = new DoubleColumn(true);
  private final RowPatternPool splitRows = new RowPatternPool(RowPatternPool.Columns.BOTH);
  private final RowPatternPool rewardRows = new RowPatternPool(RowPatternPool.Columns.EXTRA);
  private final BitSet rounded = new BitSet();
  private final DoubleDouble expected = new DoubleDouble();
  private final DoubleDouble common = new DoubleDouble();

  // The outcomes of the current pair, by ascending target.
  private int[] offsets = {};
  private double[] chances = {};
  private double[] ownRewards = {};

  private int pairs;
  private double max;
  private double error;
  private int mostTerms;
  private boolean cancelExactly = true;

  /**
   * A bound on what the sums of the next pair's rewards have lost. It stays, even if they then
   * cancel.
   */
  private double loss;

  /** Packed rewards take less memory, and must be unpacked before a solver can read them. */
  public RewardBuilder(boolean packed) {
    high = new DoubleColumn(packed);
    low = new DoubleColumn(packed);
  }

  /** Adds to the reward that all outcomes of the next pair get on top of their own. */
  public void addCommon(double amount) {
    loss += common.addAndTellLoss(amount);
  }

  /** Adds a common reward at a rate, over a time that has the given relative error. */
  public void addOverTime(double rate, DoubleDouble time, double timeError) {
    double magnitude = Math.abs(rate * time.high());
    if (magnitude > 0) {
      loss += timeError * magnitude + Rounding.wide(1) * (magnitude + Math.abs(common.high()));
      common.addProduct(rate, 0, time.high(), time.low());
    }
  }

  /** Ends a pair whose outcomes have no rewards of their own. */
  public void endPair() {
    endEvenPair(0, 0);
  }

  /** Ends a pair with the given outcomes, which have just been merged. */
  public void endPair(Row row, MergedRow merged) {
    loss += row.rewardLoss;
    if (row.hasRewards() && !paysEvenly(row)) {
      endUnevenPair(row, merged);
    } else {
      endEvenPair(row.entries[Row.REWARD], row.entries[Row.REWARD_LOW]);
    }
  }

  public Rewards build() {
    OutcomeRewards outcomes =
        new OutcomeRewards(
            lawOfPair.build(),
            commonReward.trim(),
            splitRows.build(),
            rewardRows.build(),
            new BitSet(),
            error > 0 && cancelExactly);
    return new Rewards(high.trim(pairs), low.trim(), outcomes, max, error, mostTerms, rounded);
  }

  /** Makes room for so many pairs at once, which spares the copies of growing step by step. */
  void reserve(int capacity) {
    high.resize(capacity);
  }

  /** Ends a pair whose outcomes all have the same own reward. */
  private void endEvenPair(double own, double ownLow) {
    expected.set(own, ownLow);
    if (common.low() != 0 || ownLow != 0 || loss > 0) {
      loss += Rounding.wide(1) * (Math.abs(common.high()) + Math.abs(own));
    }
    store(1, false);
  }

  private static boolean paysEvenly(Row row) {
    double[] entries = row.entries;
    int at = Row.ENTRY_LENGTH * (row.size - 1);
    while (at > 0
        && entries[at + Row.REWARD] == entries[Row.REWARD]
        && entries[at + Row.REWARD_LOW] == entries[Row.REWARD_LOW]) {
      at -= Row.ENTRY_LENGTH;
    }
    return at == 0;
  }

  /** Stores the mean reward, and the joint law of next state and reward. */
  private void endUnevenPair(Row row, MergedRow merged) {
    if (chances.length < row.size) {
      offsets = new int[merged.order.length];
      chances = new double[offsets.length];
      ownRewards = new double[offsets.length];
    }
    double total = merged.total.high();
    double divisor = Math.abs(total - 1) > (row.size + 2) * Rounding.UNIT ? total : 1;
    double magnitude = 0;
    expected.set(0, 0);
    for (int k = 0; k < row.size; k++) {
      int at = (int) merged.order[k + 1];
      double chance = row.entries[at + Row.CHANCE];
      double own = row.entries[at + Row.REWARD];
      expected.addProduct(chance, 0, own, row.entries[at + Row.REWARD_LOW]);
      magnitude += chance * Math.abs(own);
      offsets[k] = (int) row.entries[at] - merged.base;
      chances[k] = chance / divisor;
      ownRewards[k] = own + 0.0;
    }
    boolean fair =
        cancelExactly && expected.high() == 0 && common.high() == 0 && loss == 0 && isFair(row);
    expected.divide(merged.total);
    loss += Rounding.wide(row.size) * (Math.abs(common.high()) + magnitude / total);
    boolean split = row.size > merged.size;
    int law = 1 + (split ? splitRows : rewardRows).intern(row.size, offsets, chances, ownRewards);
    lawOfPair.set(pairs, split ? law : -law);
    commonReward.set(pairs, common.high());
    store(row.size, fair);
  }

  /** Whether the outcomes' own rewards have a mean of exactly 0, with no digit lost in the sum. */
  private static boolean isFair(Row row) {
    DoubleDouble sum = new DoubleDouble();
    DoubleDouble term = new DoubleDouble();
    double lost = 0;
    for (int at = 0; at < Row.ENTRY_LENGTH * row.size; at += Row.ENTRY_LENGTH) {
      double own = row.entries[at + Row.REWARD];
      term.set(row.entries[at + Row.CHANCE], 0).multiply(own);
      boolean underflows = own != 0 && Math.abs(term.high()) < LEAST_EXACT_PRODUCT;
      if (underflows || row.entries[at + Row.REWARD_LOW] != 0) {
        return false;
      }
      lost += sum.addAndTellLoss(term.high()) + sum.addAndTellLoss(term.low());
    }
    return lost == 0 && sum.high() == 0;
  }

  private void store(int terms, boolean fair) {
    expected.add(common.high(), common.low());
    if (loss > 0) {
      rounded.set(pairs);
    }
    high.set(pairs, expected.high());
    low.set(pairs++, expected.low());
    if (Math.abs(expected.high()) > max) {
      max = Math.abs(expected.high());
    }
    // Where nothing cancelled, the loss is within the share of the reward that solvers allow for.
    if (loss > 0 && Rounding.up(loss) > 2 * Rounding.wide(terms) * Math.abs(expected.high())) {
      // A relative error is kept as one, so that a huge reward blurs no other.
      double relative = Rounding.up(loss) / Math.abs(expected.high());
      if (relative <= Rounding.wide(MAX_TERMS)) {
        mostTerms = Math.max(mostTerms, Rounding.termsOf(relative));
      } else {
        error = Math.max(error, Rounding.up(loss));
        cancelExactly &= fair;
      }
    }
    common.set(0, 0);
    loss = 0;
  }
}
