package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.NewerJdk;
import dev.bellman.internal.numeric.Numbering;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * A weighted sum of rewards that were made for the same moves. The means are added in
 * double-double, and the result carries their rounding as a built model does. It keeps the joint
 * law of next state and reward.
 */
public final class WeightedRewards {
  /** A sum whose terms are so many times its size counts as having cancelled. */
  private static final int MAX_CANCELLING = 1024;

  /** So many pairs are added at a time, in arrays that stay in the cache. */
  private static final int BLOCK = 256;

  private final Rewards[] parts;
  private final double[] weights;
  private final double[] partHigh = new double[BLOCK];
  private final double[] partLow = new double[BLOCK];
  private final double[] sumHigh = new double[BLOCK];
  private final double[] sumLow = new double[BLOCK];

  /** The total of the sizes of each sum's terms. */
  private final double[] size = new double[BLOCK];

  /** The largest ratio of that size to the sum, among the sums that didn't cancel. */
  private double termsPerSum = 1;

  /** The largest size among those that did, and lost digits. */
  private double cancelled;

  private WeightedRewards(Rewards[] parts, double[] weights) {
    this.parts = parts;
    this.weights = weights;
  }

  /**
   * The sum of {@code weights[i]} times part i.
   *
   * @param longestInput that of the moves; see {@link Tables.Measures#longestInput}
   */
  public static Rewards sum(IntFunction<Rewards> parts, double[] weights, int longestInput) {
    Rewards[] all = new Rewards[weights.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = parts.apply(i);
    }
    return new WeightedRewards(all, weights).sum(longestInput);
  }

  private Rewards sum(int longestInput) {
    int pairs = 0;
    int terms = longestInput;
    double inherited = 0;
    boolean cancelExactly = true;
    for (int i = 0; i < parts.length; i++) {
      pairs = Math.max(pairs, parts[i].high.length());
      terms = Math.max(terms, parts[i].terms);
      inherited += Math.abs(weights[i]) * parts[i].error;
      cancelExactly &= parts[i].error == 0 || parts[i].outcomes.cancelExactly;
    }
    // A sum errs by this share of the sizes of its terms.
    double relative = 2 * Rounding.wide(terms) + Rounding.wide(parts.length);
    double[] high = new double[pairs];
    double[] low = new double[pairs];
    for (int from = 0; from < pairs; from += BLOCK) {
      int count = Math.min(BLOCK, pairs - from);
      Arrays.fill(sumHigh, 0);
      Arrays.fill(sumLow, 0);
      Arrays.fill(size, 0);
      for (int i = 0; i < parts.length; i++) {
        addToBlock(parts[i], weights[i], from, count);
      }
      storeBlock(from, count, high, low);
    }
    return new Rewards(
        new DoubleColumn(high),
        new DoubleColumn(low),
        outcomes(inherited > 0 && cancelExactly && cancelled == 0),
        Rounding.maxAbs(high),
        Rounding.up(inherited + relative * cancelled),
        Rounding.termsOf(relative * termsPerSum / 2),
        null);
  }

  private void addToBlock(Rewards part, double weight, int from, int count) {
    part.high.read(from, count, partHigh);
    part.low.read(from, count, partLow);
    for (int k = 0; k < count; k++) {
      double term = weight * partHigh[k];
      double termLow = NewerJdk.productError(weight, partHigh[k], term) + weight * partLow[k];
      double sum = sumHigh[k] + term;
      sumLow[k] += DoubleDouble.sumError(sumHigh[k], term, sum) + termLow;
      sumHigh[k] = sum;
      size[k] += Math.abs(term);
    }
  }

  /** Unless the terms cancel, the error stays a relative one, so a huge reward blurs no other. */
  private void storeBlock(int from, int count, double[] high, double[] low) {
    for (int k = 0; k < count; k++) {
      double sum = sumHigh[k] + sumLow[k];
      high[from + k] = sum;
      low[from + k] = DoubleDouble.sumError(sumHigh[k], sumLow[k], sum);
      if (size[k] > MAX_CANCELLING * Math.abs(sum)) {
        DoubleDouble again = new DoubleDouble();
        cancelled = addsExactly(from + k, again) ? cancelled : Math.max(cancelled, size[k]);
        high[from + k] = again.high() + 0.0;
        low[from + k] = again.low();
      } else if (size[k] > termsPerSum * Math.abs(sum)) {
        termsPerSum = size[k] / Math.abs(sum);
      }
    }
  }

  /** Adds up a pair again, and says whether no digit was lost, here or in any part. */
  private boolean addsExactly(int pair, DoubleDouble sum) {
    DoubleDouble term = new DoubleDouble();
    boolean exact = true;
    for (int i = 0; i < parts.length; i++) {
      exact &= parts[i].isExact(pair);
      for (double amount : new double[] {parts[i].high.get(pair), parts[i].low.get(pair)}) {
        term.set(amount, 0).multiply(weights[i]);
        exact &= sum.addAndTellLoss(term.high()) + sum.addAndTellLoss(term.low()) == 0;
      }
    }
    return exact;
  }

  private OutcomeRewards outcomes(boolean cancelExactly) {
    Laws laws = null;
    for (int i = 0; i < parts.length; i++) {
      if (parts[i].outcomes.lawOfPair.length > 0) {
        Laws own = Laws.of(parts[i].outcomes, weights[i]);
        laws = laws == null ? own : laws.plus(own);
      }
    }
    if (laws == null) {
      return OutcomeRewards.NONE;
    }
    double[] common = new double[laws.ofPair.length];
    DoubleDouble sum = new DoubleDouble();
    for (int pair = 0; pair < common.length; pair++) {
      sum.set(0, 0);
      for (int i = 0; laws.ofPair[pair] != 0 && i < parts.length; i++) {
        Rewards part = parts[i];
        if (part.outcomes.varies(pair)) {
          sum.addProduct(weights[i], 0, part.outcomes.commonReward.get(pair), 0);
        } else {
          sum.addProduct(weights[i], 0, part.high.get(pair), part.low.get(pair));
        }
      }
      common[pair] = sum.high() + 0.0;
    }
    return new OutcomeRewards(
        laws.ofPair, new DoubleColumn(common), laws.split, laws.plain, new BitSet(), cancelExactly);
  }

  /** The outcomes' own rewards, as {@link OutcomeRewards} keeps them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Laws(int[] ofPair, RowPatterns split, RowPatterns plain) {
    static Laws of(OutcomeRewards part, double weight) {
      return new Laws(part.lawOfPair, part.splitRows.times(weight), part.rewardRows.times(weight));
    }

    /** Each two laws that meet are added once, however many pairs have them. */
    Laws plus(Laws other) {
      RowPatternPool splitSums = new RowPatternPool(RowPatternPool.Columns.BOTH);
      RowPatternPool plainSums = new RowPatternPool(RowPatternPool.Columns.EXTRA);
      Numbering met = new Numbering();
      int[] sums = new int[Math.max(ofPair.length, other.ofPair.length)];
      int[] sumOfMet = new int[sums.length];
      for (int pair = 0; pair < sums.length; pair++) {
        int mine = pair < ofPair.length ? ofPair[pair] : 0;
        int theirs = pair < other.ofPair.length ? other.ofPair[pair] : 0;
        if (mine != 0 || theirs != 0) {
          int known = met.count();
          int number = met.of(((long) mine << 32) + theirs);
          if (number == known) {
            RowPatternPool pool = mine > 0 || theirs > 0 ? splitSums : plainSums;
            sumOfMet[number] =
                mine != 0 ? add(mine, other, theirs, pool) : other.add(theirs, this, 0, pool);
          }
          sums[pair] = sumOfMet[number];
        }
      }
      return new Laws(sums, splitSums.build(), plainSums.build());
    }

    /** All parts list a pair's outcomes in one order. The law is 0 if they come to pay alike. */
    private int add(int law, Laws other, int otherLaw, RowPatternPool pool) {
      RowPatterns rows = law > 0 ? split : plain;
      RowPatterns otherRows = law > 0 ? other.split : other.plain;
      int from = rows.start[Math.abs(law) - 1];
      int to = rows.start[Math.abs(law)];
      double[] own = Arrays.copyOfRange(rows.extra, from, to);
      boolean even = true;
      for (int k = 0; k < own.length; k++) {
        own[k] += otherLaw == 0 ? 0 : otherRows.extra[otherRows.start[Math.abs(otherLaw) - 1] + k];
        even &= own[k] == own[0];
      }
      if (even) {
        return 0;
      }
      if (law < 0) {
        return -1 - pool.intern(own.length, rows.offset, rows.probability, own);
      }
      int[] offsets = Arrays.copyOfRange(rows.offset, from, to);
      double[] chances = Arrays.copyOfRange(rows.probability, from, to);
      return 1 + pool.intern(own.length, offsets, chances, own);
    }
  }
}
