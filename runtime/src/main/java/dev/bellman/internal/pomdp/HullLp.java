package dev.bellman.internal.pomdp;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.List;

/**
 * The convex hull of a {@link SawtoothBound}'s points bⱼ with the improvements dⱼ: the greatest Σ
 * λⱼ dⱼ such that λ ≥ 0 and Σ λⱼ bⱼ ≤ b in every state, by the revised simplex method. The shares λ
 * are checked and shrunk to fit, so an error in a pivot can only make the result smaller.
 */
final class HullLp {
  private static final double NEGLIGIBLE = 1e-12;

  /** Points on the same states, and where those stand in the belief. */
  static final class Columns {
    private final List<Point> points;
    private final int[] positions;

    Columns(List<Point> points, int[] positions) {
      this.points = points;
      this.positions = positions;
    }
  }

  private final double[] weight;
  private final List<Columns> columns;
  private final Budget budget;
  private final int size;

  // Each constraint is divided by its weight, so that the right-hand side is all ones.
  private final double[][] inverse;
  private final double[] share;
  private final double[] price;

  /**
   * The scaled column and improvement of what is basic in each row; improvement 0 for unused
   * weight.
   */
  private final double[][] basic;

  private final double[] improvement;

  /** All weights must be positive. */
  HullLp(double[] weight, List<Columns> columns, Budget budget) {
    this.weight = weight;
    this.columns = columns;
    this.budget = budget;
    size = weight.length;
    inverse = new double[size][size];
    basic = new double[size][0];
    share = new double[size];
    price = new double[size];
    improvement = new double[size];
    for (int i = 0; i < size; i++) {
      inverse[i][i] = 1;
      share[i] = 1;
    }
  }

  /** The improvement that the best packing found proves, but for the rounding of two sums. */
  double solve() {
    int pivots = 0;
    while (pivots < 4 * size + 8 && improve()) {
      pivots++;
    }
    double[] used = new double[size];
    double total = 0;
    for (int row = 0; row < size; row++) {
      if (improvement[row] > 0 && share[row] > 0) {
        total += share[row] * improvement[row];
        for (int i = 0; i < size; i++) {
          used[i] += share[row] * basic[row][i];
        }
      }
    }
    double proved = total / Math.max(1, Arrays.stream(used).max().orElse(1));
    return Double.isFinite(proved) ? proved : 0;
  }

  private boolean improve() {
    double[] unitPrice = new double[size];
    double bestGain = 0;
    double enteringImprovement = 0;
    double[] entering = new double[size];
    for (Columns group : columns) {
      int[] positions = group.positions;
      for (int i = 0; i < positions.length; i++) {
        unitPrice[i] = price[positions[i]] / weight[positions[i]];
      }
      Point winner = null;
      for (Point point : group.points) {
        double gain = point.improvement - Vectors.dot(point.weight, unitPrice);
        if (gain > bestGain && gain > NEGLIGIBLE * point.improvement) {
          bestGain = gain;
          winner = point;
        }
      }
      if (winner != null) {
        enteringImprovement = winner.improvement;
        Arrays.fill(entering, 0);
        for (int i = 0; i < positions.length; i++) {
          entering[positions[i]] = winner.weight[i] / weight[positions[i]];
        }
      }
      budget.spend((group.points.size() + 4L) * (positions.length + 4));
    }
    for (int i = 0; i < size; i++) {
      if (-price[i] / weight[i] > bestGain) {
        bestGain = -price[i] / weight[i];
        enteringImprovement = 0;
        Arrays.fill(entering, 0);
        entering[i] = 1 / weight[i];
      }
    }
    return bestGain > 0 && pivot(entering, enteringImprovement, bestGain);
  }

  private boolean pivot(double[] entering, double enteringImprovement, double gain) {
    budget.spend(2L * size * size + 64);
    double[] direction = new double[size];
    double largest = 0;
    for (int row = 0; row < size; row++) {
      direction[row] = Vectors.dot(inverse[row], entering);
      largest = Math.max(largest, direction[row]);
    }
    int leaving = -1;
    double step = Double.POSITIVE_INFINITY;
    for (int row = 0; row < size; row++) {
      if (direction[row] > NEGLIGIBLE * largest && share[row] / direction[row] < step) {
        step = share[row] / direction[row];
        leaving = row;
      }
    }
    if (leaving < 0) {
      return false;
    }
    double[] pivotRow = inverse[leaving];
    for (int i = 0; i < size; i++) {
      pivotRow[i] /= direction[leaving];
      price[i] += gain * pivotRow[i];
    }
    for (int row = 0; row < size; row++) {
      if (row != leaving) {
        share[row] = Math.max(0, share[row] - step * direction[row]);
        for (int i = 0; i < size; i++) {
          inverse[row][i] -= direction[row] * pivotRow[i];
        }
      }
    }
    share[leaving] = step;
    basic[leaving] = entering;
    improvement[leaving] = enteringImprovement;
    return true;
  }
}
