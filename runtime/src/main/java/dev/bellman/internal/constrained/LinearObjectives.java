package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import java.util.BitSet;
import java.util.List;

/**
 * The reward and the limited measures, on the same moves. Each is signed so that more is better:
 * number 0 is to be maximised, and every other number k must come to at least {@code floor(k)}.
 */
public final class LinearObjectives {
  private final List<Tables> tables;
  private final double[] sign;
  private final double[] floor;

  /** Objective k is {@code sign[k]} times the rewards of {@code tables.get(k)}. */
  public LinearObjectives(List<Tables> tables, double[] sign, double[] floor) {
    this.tables = tables;
    this.sign = sign;
    this.floor = floor;
  }

  /** The number of objectives, the reward included. */
  int count() {
    return sign.length;
  }

  double floor(int k) {
    return floor[k];
  }

  double sign(int k) {
    return sign[k];
  }

  boolean isSmall() {
    return tables(0).measures.transitions() <= SemiMarkovModel.MAX_SMALL_TRANSITIONS;
  }

  Tables tables(int k) {
    return tables.get(k);
  }

  double reward(int k, int pair) {
    return sign[k] * tables.get(k).reward[pair];
  }

  /** A bound on the error of an objective's stored rewards, where their outcomes cancel. */
  double rewardError(int k) {
    return tables(k).measures.rewardError();
  }

  /** The smallest |reward| other than 0, or 0 if there is none. */
  double leastReward(int k) {
    double least = Tolerance.leastNonZero(tables(k).reward);
    return least < Double.POSITIVE_INFINITY ? least : 0;
  }

  Totals totals(PairFlows flows) {
    Totals totals = Totals.zero(count());
    DoubleDouble sum = new DoubleDouble();
    for (int k = 0; k < count(); k++) {
      sum.set(0, 0);
      double steps = 0;
      double size = 0;
      double largest = 0;
      for (int at = 0; at < flows.pair.length; at++) {
        if (flows.amount[at] != 0) {
          double reward = reward(k, flows.pair[at]);
          sum.add(flows.amount[at] * reward, 0);
          size += flows.amount[at] * Math.abs(reward);
          largest = Math.abs(reward) > largest ? Math.abs(reward) : largest;
          steps += flows.amount[at];
        }
      }
      totals.value()[k] = sum.high();
      totals.size()[k] = size;
      totals.peak()[k] = steps * largest;
    }
    return totals;
  }

  /**
   * The tables that pay a weighted sum of the objectives. Each sum is raised by its own rounding,
   * so that their optimum is an upper bound, which a huge reward elsewhere doesn't loosen.
   */
  Tables weighted(double[] weights) {
    WideVector sum = new WideVector(tables(0).pairs());
    DoubleDouble term = new DoubleDouble();
    double error = 0;
    for (int k = 0; k < weights.length; k++) {
      Tables part = tables(k);
      double relative = 2 * (Rounding.wide(weights.length) + PreciseBackup.relativeError(part));
      for (int pair = 0; weights[k] != 0 && pair < part.pairs(); pair++) {
        term.set(part.reward[pair], part.remainders.reward(pair)).multiply(sign[k] * weights[k]);
        sum.add(pair, term.high(), term.low() + relative * Math.abs(term.high()));
      }
      error += weights[k] * part.measures.rewardError();
    }
    return tables(0).withRewards(sum.high, sum.low, Rounding.up(error));
  }

  /** The same moves, of which only the given pairs pay. */
  static Tables payingOnly(Tables tables, BitSet pairs) {
    WideVector kept = new WideVector(tables.pairs());
    pairs.stream().forEach(p -> kept.set(p, tables.reward[p], tables.remainders.reward(p)));
    boolean exact = pairs.stream().allMatch(tables::paysNothing);
    return tables.withRewards(kept.high, kept.low, exact ? 0 : tables.measures.rewardError());
  }

  /**
   * Weak duality: a bound on the reward of every policy within the limits.
   *
   * @param weights not negative; if the reward's is 0, a negative result shows that there is none
   * @param optimum at least the best total of the weighted sum
   */
  double dualBound(double[] weights, double optimum) {
    DoubleDouble bound = new DoubleDouble().set(optimum, 0);
    double magnitude = Math.abs(optimum);
    for (int k = 1; k < weights.length; k++) {
      bound.addProduct(-weights[k], 0, floor[k], 0);
      magnitude += Math.abs(weights[k] * floor[k]);
    }
    double rounding = Rounding.wide(weights.length) * magnitude;
    return bound.high() + Rounding.up(2 * Rounding.UNIT * Math.abs(bound.high()) + rounding);
  }
}
