package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A policy as the chance of each pair of some {@link Tables}. The true chance is {@code
 * weight(pair) + low(pair)} over the state's total of such sums. A policy that never mixes pairs is
 * held as its choices alone.
 */
public final class PolicyTable {
  private static final double[] NONE = {};

  /** A bound, for any state, on the sum of |weight − true chance|. */
  public final double error;

  private final int pairs;

  /** The pair of each state, −1 where it has none; null if any state mixes pairs. */
  private final int @Nullable [] choice;

  // By pair. Both are empty where there are choices.
  private final double[] weight;
  private final double[] low;

  /** The choices as weights, once they are asked for. */
  private volatile double @Nullable [] ones;

  private PolicyTable(
      Tables tables, int @Nullable [] choice, double[] weight, double[] low, double error) {
    this.pairs = tables.pairs();
    this.choice = choice;
    this.weight = weight;
    this.low = low;
    this.error = error;
  }

  /** The policy that takes the given pair in each state; −1 stands in terminal states. */
  public static PolicyTable deterministic(Tables tables, int[] choice) {
    return new PolicyTable(tables, choice.clone(), NONE, NONE, 0);
  }

  /** The policy that gives each pair of a state the same chance. */
  public static PolicyTable uniform(Tables tables) {
    double[] weight = new double[tables.pairs()];
    for (int s = 0; s < tables.states; s++) {
      int from = tables.pairStart[s];
      int to = tables.pairStart[s + 1];
      Arrays.fill(weight, from, to, 1.0 / (to - from));
    }
    return of(tables, weight, NONE, Rounding.UNIT);
  }

  /** The pair of each state, −1 in terminal ones; null if any state mixes pairs. */
  public int @Nullable [] choice(Tables tables) {
    return choice == null ? null : choice.clone();
  }

  /** The chance of each pair, which nobody may write to. {@link #weight} needs no such array. */
  public double[] weights() {
    double[] all = choice == null ? weight : ones;
    if (all == null) {
      all = new double[pairs];
      for (int pair : Objects.requireNonNull(choice)) {
        if (pair >= 0) {
          all[pair] = 1;
        }
      }
      ones = all;
    }
    return all;
  }

  /** Whether no state mixes pairs. */
  public boolean isCertain() {
    return choice != null;
  }

  /** The first pair of a state that may have a chance. */
  public int first(Tables tables, int state) {
    return choice == null ? tables.pairStart[state] : choice[state];
  }

  /** One past the last. Loops between the two skip what a deterministic policy doesn't take. */
  public int end(Tables tables, int state) {
    return choice == null
        ? tables.pairStart[state + 1]
        : choice[state] < 0 ? -1 : choice[state] + 1;
  }

  /** The chance of a pair from {@link #first} up to {@link #end} of its state. */
  public double weight(int pair) {
    return choice == null ? weight[pair] : 1;
  }

  private static PolicyTable of(Tables tables, double[] weight, double[] low, double error) {
    int[] choice = new int[tables.states];
    for (int s = 0; s < choice.length; s++) {
      choice[s] = -1;
      for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair != end; pair++) {
        if (weight[pair] > 0) {
          if (choice[s] >= 0) {
            return new PolicyTable(tables, null, weight, low, error);
          }
          choice[s] = pair;
        }
      }
    }
    return deterministic(tables, choice);
  }

  /** This policy in the given states, and no action in the others. */
  public PolicyTable within(Tables tables, BitSet running) {
    double[] kept = new double[pairs];
    for (int s = running.nextSetBit(0); s >= 0; ) {
      int end = running.nextClearBit(s);
      int first = tables.pairStart[s];
      System.arraycopy(weights(), first, kept, first, tables.pairStart[end] - first);
      s = running.nextSetBit(end);
    }
    return of(tables, kept, low, error);
  }

  /** What rounding dropped from a weight. */
  public double low(int pair) {
    return pair < low.length ? low[pair] : 0;
  }

  /** Fills a table state by state, in ascending order. */
  public static final class Builder {
    private final Tables tables;
    private final double[] weight;
    private final DoubleColumn low = new DoubleColumn(false);
    private final MergedRow merged = new MergedRow();
    private double error;

    public Builder(Tables tables) {
      this.tables = tables;
      weight = new double[tables.pairs()];
    }

    /** Sets the chances of one state, from a valid row whose targets are pairs. */
    public void add(Row row) {
      merged.merge(row);
      for (int k = 0; k < merged.size; k++) {
        weight[merged.target(k)] = merged.chance[k];
        low.set(merged.target(k), merged.low[k]);
      }
      error = Math.max(error, merged.error);
    }

    public PolicyTable build() {
      return of(tables, weight, low.toArray(), error);
    }
  }
}
