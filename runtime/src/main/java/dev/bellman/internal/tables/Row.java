package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import java.util.Arrays;

/** One distribution as it is being written: targets with positive chances and own rewards. */
public final class Row {
  // An entry is its target and then these, all in one array so that a row is copied in one go.
  static final int CHANCE = 1;
  static final int REWARD = 2;
  static final int REWARD_LOW = 3;
  static final int ENTRY_LENGTH = 4;

  private static final int HEAD_LENGTH = 4;

  int size;
  double[] entries = new double[8 * ENTRY_LENGTH];

  /** The total of the chances, and what rounding dropped from it. */
  double sum;

  double sumLow;

  /** 0 only if no entry has a reward. */
  double rewardSize;

  /** What even the two parts of the rewards could not hold, in all. */
  double rewardLoss;

  private final DoubleDouble rewardSum = new DoubleDouble();

  /** An empty row. */
  public Row() {}

  public int size() {
    return size;
  }

  public int target(int k) {
    return (int) entries[ENTRY_LENGTH * k];
  }

  public double chance(int k) {
    return entries[ENTRY_LENGTH * k + CHANCE];
  }

  public double reward(int k) {
    return entries[ENTRY_LENGTH * k + REWARD];
  }

  /** The total of the chances, correct to rounding however many there are. */
  public double total() {
    return sum + sumLow;
  }

  public void clear() {
    size = 0;
    sum = 0;
    sumLow = 0;
    rewardSize = 0;
    rewardLoss = 0;
  }

  public void add(int state, double probability, double ownReward) {
    int at = ENTRY_LENGTH * size++;
    if (at == entries.length) {
      grow();
    }
    entries[at] = state;
    entries[at + CHANCE] = probability;
    entries[at + REWARD] = ownReward;
    entries[at + REWARD_LOW] = 0;
    double next = sum + probability;
    sumLow += DoubleDouble.sumError(sum, probability, next);
    sum = next;
    rewardSize += Math.abs(ownReward);
  }

  /** Adds the first so many entries of another row. */
  public void addFirst(int count, Row other) {
    for (int k = 0; k < count; k++) {
      add(other.target(k), other.chance(k), other.reward(k));
    }
  }

  /** Adds a chance that is held in two doubles, as two entries that merging will add up. */
  void addExact(int state, DoubleDouble probability) {
    if (probability.high() > 0) {
      add(state, probability.high(), 0);
      add(state, probability.low(), 0);
    }
  }

  /** The target of entry k if there is one, and it has this chance and reward; else −1. */
  public int targetIfAlike(int k, double probability, double ownReward) {
    int at = ENTRY_LENGTH * k;
    return k < size && entries[at + CHANCE] == probability && entries[at + REWARD] == ownReward
        ? (int) entries[at]
        : -1;
  }

  /** Multiplies the own rewards by 1, −1 or 0. */
  public void scaleRewards(double factor) {
    rewardSize *= Math.abs(factor);
    rewardLoss *= Math.abs(factor);
    for (int at = 0; at < ENTRY_LENGTH * size; at += ENTRY_LENGTH) {
      entries[at + REWARD] = factor * entries[at + REWARD] + 0.0;
      entries[at + REWARD_LOW] = factor * entries[at + REWARD_LOW] + 0.0;
    }
  }

  public boolean hasRewards() {
    return rewardSize > 0;
  }

  /** Divides the chances of a row that was only added to by their total. */
  public void normalize() {
    double total = total();
    int count = size;
    clear();
    for (int k = 0; k < count; k++) {
      add(target(k), Math.max(Double.MIN_VALUE, chance(k) / total), reward(k));
    }
  }

  /** Adds to one outcome's reward, keeping what rounding drops. */
  public void addReward(int k, double amount) {
    int at = ENTRY_LENGTH * k;
    rewardSize += Math.abs(amount);
    if (entries[at + REWARD] == 0) {
      entries[at + REWARD] += amount;
    } else {
      rewardSum.set(entries[at + REWARD], entries[at + REWARD_LOW]);
      rewardLoss += rewardSum.addAndTellLoss(amount);
      entries[at + REWARD] = rewardSum.high();
      entries[at + REWARD_LOW] = rewardSum.low();
    }
  }

  /** Adds to each outcome's reward one of the amounts from the given place on. */
  public void addRewards(double[] amounts, int from) {
    for (int k = 0; k < size; k++) {
      addReward(k, amounts[from + k]);
    }
  }

  /** A copy of a row that was only added to. */
  public Row copy() {
    Row copy = new Row();
    double[] written = new double[writtenLength()];
    write(written, 0);
    copy.read(written, 0);
    return copy;
  }

  /** Whether both have the same entries in the same order. */
  public boolean sameAs(Row other) {
    boolean same = size == other.size;
    for (int at = 0; same && at < ENTRY_LENGTH * size; at++) {
      same = entries[at] == other.entries[at];
    }
    return same;
  }

  /** How many numbers {@link #write} writes. */
  public int writtenLength() {
    return HEAD_LENGTH + ENTRY_LENGTH * size;
  }

  /** Writes a row that was only added to, and returns the place after it. */
  public int write(double[] block, int at) {
    block[at] = size;
    block[at + 1] = sum;
    block[at + 2] = sumLow;
    block[at + 3] = rewardSize;
    System.arraycopy(entries, 0, block, at + HEAD_LENGTH, ENTRY_LENGTH * size);
    return at + HEAD_LENGTH + ENTRY_LENGTH * size;
  }

  /** Becomes the row that was written at a place, and returns the place after it. */
  public int read(double[] block, int at) {
    size = (int) block[at];
    sum = block[at + 1];
    sumLow = block[at + 2];
    rewardSize = block[at + 3];
    rewardLoss = 0;
    if (ENTRY_LENGTH * size > entries.length) {
      grow();
    }
    System.arraycopy(block, at + HEAD_LENGTH, entries, 0, ENTRY_LENGTH * size);
    return at + HEAD_LENGTH + ENTRY_LENGTH * size;
  }

  private void grow() {
    int length = Capacity.grown((long) ENTRY_LENGTH * size);
    entries = Arrays.copyOf(entries, length - length % ENTRY_LENGTH);
  }
}
