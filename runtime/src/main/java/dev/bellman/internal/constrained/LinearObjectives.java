package dev.bellman.internal.constrained;

import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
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

  /** The totals of all objectives, when each state takes its choice so often. */
  double[] totals(int[] choice, double[] flows) {
    double[] totals = new double[count()];
    DoubleDouble sum = new DoubleDouble();
    for (int k = 0; k < totals.length; k++) {
      sum.set(0, 0);
      for (int s = 0; s < choice.length; s++) {
        sum.add(choice[s] < 0 ? 0 : flows[s] * reward(k, choice[s]), 0);
      }
      totals[k] = sum.high();
    }
    return totals;
  }

  /** The size of the terms of one such total, to which its rounding is relative. */
  double magnitude(int k, int[] choice, double[] flows) {
    double sum = 0;
    for (int s = 0; s < choice.length; s++) {
      sum += choice[s] < 0 ? 0 : Math.abs(flows[s] * reward(k, choice[s]));
    }
    return sum;
  }

  /** The totals of all objectives, when each pair is taken so often. */
  double[] totals(double[] pairFlows) {
    double[] totals = new double[count()];
    Arrays.setAll(totals, k -> sign[k] * Vectors.dot(pairFlows, tables(k).reward));
    return totals;
  }

  /** The tables that pay a weighted sum of the objectives. */
  Tables weighted(double[] weights) {
    WideVector sum = new WideVector(tables(0).pairs());
    DoubleDouble term = new DoubleDouble();
    double error = 0;
    for (int k = 0; k < weights.length; k++) {
      Tables part = tables(k);
      for (int pair = 0; weights[k] != 0 && pair < part.pairs(); pair++) {
        term.set(part.reward[pair], part.remainders.reward(pair)).multiply(sign[k] * weights[k]);
        sum.add(pair, term.high(), term.low());
      }
      double relative = Rounding.wide(weights.length) + PreciseBackup.relativeError(part);
      double rounding = relative * part.measures.maxReward();
      error += weights[k] * (part.measures.rewardError() + rounding);
    }
    return tables(0).withRewards(sum.high, sum.low, Rounding.up(error));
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
