package dev.bellman.internal.constrained;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/**
 * The best mixture of the policies found so far: a linear program with a row for each limit. A
 * shortfall, common to all limits, is allowed at a price above any reward. Near the optimum the
 * policies differ only in their last digits, so the simplex method works in decimals.
 */
final class MasterProgram {
  private static final MathContext DIGITS = new MathContext(100);
  private static final BigDecimal SHORTFALL_PRICE = new BigDecimal("1e30");

  /** Smaller entries of the scaled tableau are rounding. */
  private static final BigDecimal NOISE = new BigDecimal("1e-45");

  /** A weight is divided by its objective's scale, and must not overflow. */
  private static final double MIN_SCALE = 0x1p-800;

  /** The chance of each policy. */
  final double[] chances;

  /** The mixture's total of each objective. */
  final double[] totals;

  /** The dual solution: a weight for each objective. The reward's is 1, or 0 during a shortfall. */
  final double[] weights;

  /** Row 0 holds the reduced costs, row k limit k, and the last row the sum of the chances. */
  private final BigDecimal[][] tableau;

  private final int[] basic;
  private final int shortfall;
  private final int rhs;

  /**
   * Solves the program.
   *
   * @param policies the totals of each
   * @param floor by objective, the least total allowed; the reward's is ignored
   */
  MasterProgram(List<double[]> policies, double[] floor) {
    double[] scale = new double[floor.length];
    Arrays.setAll(scale, k -> scale(policies, k, k == 0 ? 0 : floor[k]));
    int rows = floor.length + 1;
    shortfall = policies.size();
    rhs = shortfall + floor.length;
    tableau = new BigDecimal[rows][rhs + 1];
    basic = new int[rows];
    fill(policies, floor, scale);
    pivot(rows - 1, 0);
    int worst = 1;
    for (int k = 1; k < floor.length; k++) {
      worst = tableau[k][rhs].compareTo(tableau[worst][rhs]) < 0 ? k : worst;
    }
    if (tableau[worst][rhs].signum() < 0) {
      pivot(worst, shortfall);
    }
    optimize();
    dropEmptyShortfall();
    chances = new double[policies.size()];
    totals = new double[floor.length];
    boolean falls = false;
    for (int row = 1; row < rows; row++) {
      boolean positive = tableau[row][rhs].compareTo(NOISE) > 0;
      falls |= positive && basic[row] == shortfall;
      if (positive && basic[row] < shortfall) {
        chances[basic[row]] = tableau[row][rhs].doubleValue();
      }
    }
    for (int k = 0; k < totals.length; k++) {
      for (int i = 0; i < chances.length; i++) {
        totals[k] += chances[i] * policies.get(i)[k];
      }
    }
    weights = new double[floor.length];
    weights[0] = falls ? 0 : 1;
    for (int k = 1; k < weights.length; k++) {
      double dual = tableau[0][shortfall + k].doubleValue();
      // During a shortfall the reward's part in a dual is next to nothing.
      double share = falls ? dual / SHORTFALL_PRICE.doubleValue() : dual * scale[0];
      weights[k] = dual > (falls ? 1e15 : 1e-30) ? share / scale[k] : 0;
    }
  }

  /** Whether no mixture of these policies is within the limits. */
  boolean fallsShort() {
    return weights[0] == 0;
  }

  /** A positive number of about the size of an objective's totals. */
  private static double scale(List<double[]> policies, int k, double floor) {
    double size =
        policies.stream().mapToDouble(p -> Math.abs(p[k])).reduce(Math.abs(floor), Math::max);
    return size > 0 ? Math.max(size, MIN_SCALE) : 1;
  }

  private void fill(List<double[]> policies, double[] floor, double[] scale) {
    int sum = floor.length;
    Arrays.stream(tableau).forEach(row -> Arrays.fill(row, ZERO));
    for (int k = 0; k < sum; k++) {
      BigDecimal unit = new BigDecimal(-scale[k]);
      for (int i = 0; i < policies.size(); i++) {
        tableau[k][i] = new BigDecimal(policies.get(i)[k]).divide(unit, DIGITS);
        tableau[sum][i] = ONE;
      }
      if (k > 0) {
        tableau[k][shortfall] = ONE.negate();
        tableau[k][shortfall + k] = ONE;
        tableau[k][rhs] = new BigDecimal(floor[k]).divide(unit, DIGITS);
        basic[k] = shortfall + k;
      }
    }
    tableau[0][shortfall] = SHORTFALL_PRICE;
    tableau[sum][rhs] = ONE;
  }

  private void optimize() {
    for (int column = entering(); column >= 0; column = entering()) {
      pivot(leaving(column), column);
    }
  }

  /** A shortfall of 0 in the basis would put its price into the duals. */
  private void dropEmptyShortfall() {
    for (int row = 1; row < basic.length; row++) {
      if (basic[row] == shortfall && tableau[row][rhs].compareTo(NOISE) <= 0) {
        // The shortfall's column is minus the sum of the slacks', so some slack can take its place.
        int slack = shortfall + 1;
        while (tableau[row][slack].abs().compareTo(NOISE) <= 0) {
          slack++;
        }
        pivot(row, slack);
        optimize();
        return;
      }
    }
  }

  /** Bland's rule, which can't cycle, with the newest policies first since they are the best. */
  private int entering() {
    int column = rhs - 1;
    while (column >= 0 && tableau[0][column].negate().compareTo(NOISE) <= 0) {
      column--;
    }
    return column;
  }

  private int leaving(int column) {
    int leaving = -1;
    BigDecimal least = ZERO;
    for (int row = 1; row < tableau.length; row++) {
      if (tableau[row][column].compareTo(NOISE) > 0) {
        BigDecimal ratio = tableau[row][rhs].divide(tableau[row][column], DIGITS);
        BigDecimal saving = least.subtract(ratio);
        boolean tie = saving.abs().compareTo(NOISE) <= 0;
        if (leaving < 0 || (tie ? basic[row] > basic[leaving] : saving.signum() > 0)) {
          leaving = row;
          least = ratio;
        }
      }
    }
    return leaving;
  }

  private void pivot(int row, int column) {
    BigDecimal[] source = tableau[row];
    BigDecimal inverse = ONE.divide(source[column], DIGITS);
    Arrays.setAll(source, j -> j == column ? ONE : source[j].multiply(inverse, DIGITS));
    for (BigDecimal[] other : tableau) {
      BigDecimal factor = other[column];
      for (int j = 0; other != source && factor.signum() != 0 && j <= rhs; j++) {
        if (source[j].signum() != 0) {
          other[j] = other[j].subtract(factor.multiply(source[j]), DIGITS);
        }
      }
    }
    basic[row] = column;
  }
}
