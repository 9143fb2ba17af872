package dev.bellman.internal.constrained;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The best mixture of the policies found so far. With t(i, k) the total of objective k under policy
 * i, it maximises Σ p(i) t(i, 0) subject to Σ p(i) = 1 and Σ p(i) t(i, k) ≥ floor(k). While no
 * mixture can do that, it minimises a shortfall that is common to all limits, each in its own unit.
 *
 * <p>Near the optimum the policies differ only in their last digits, and a penalty may dwarf all
 * other numbers. So this is the revised simplex method in whole numbers, which is exact: it keeps
 * the basis's inverse times its determinant (Edmonds). Each solve starts from the last basis.
 */
final class MasterProgram {
  /** Any weights give a true bound, and greater ones could overflow. */
  private static final double MAX_WEIGHT = 0x1p400;

  private static final int FRACTION_BITS = 52;

  /**
   * A solution.
   *
   * @param chances the chance of each policy
   * @param totals the mixture's total of each objective
   * @param weights the duals, by objective. The reward's is 1, or 0 during a shortfall.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Mix(double[] chances, double[] totals, double[] weights) {
    /** Whether no mixture of these policies is within the limits. */
    boolean fallsShort() {
      return weights[0] == 0;
    }
  }

  /** A variable's coefficient in each row and then its reward, over a common power of two. */
  private static final class Column {
    final BigInteger[] entry;
    final int exponent;

    Column(double[] numbers) {
      int least = Integer.MAX_VALUE;
      for (double number : numbers) {
        least = number == 0 ? least : Math.min(least, Math.getExponent(number) - FRACTION_BITS);
      }
      exponent = least;
      entry = new BigInteger[numbers.length];
      for (int i = 0; i < entry.length; i++) {
        int own = Math.getExponent(numbers[i]) - FRACTION_BITS;
        entry[i] = BigInteger.valueOf((long) Math.scalb(numbers[i], -own)).shiftLeft(own - least);
      }
    }
  }

  /** Row 0 adds up the chances, and row k is limit k with its signs changed. */
  private final int rows;

  /** Number 0 is the shortfall, k is the slack of limit k, and the policies follow. */
  private final List<Column> columns = new ArrayList<>();

  private final List<double[]> policies = new ArrayList<>();
  private final double[] floor;
  private final Column rightSide;
  private final int[] basic;
  private final BigInteger[][] adjugate;
  private BigInteger determinant = ONE;

  /** Takes the least total allowed of each objective. The reward's is ignored. */
  MasterProgram(double[] floor) {
    this.floor = floor;
    rows = floor.length;
    rightSide = column(1, floor);
    basic = new int[rows];
    adjugate = new BigInteger[rows][rows];
    for (int row = 0; row < rows; row++) {
      Arrays.fill(adjugate[row], ZERO);
      adjugate[row][row] = ONE;
      basic[row] = row;
      columns.add(column(0, new double[rows]));
      columns.get(row).entry[row] = ONE;
    }
  }

  /**
   * Adds the totals of a policy or of a cycle, whose multiple is no part of the sum of chances. The
   * first must be a policy's.
   */
  void add(double[] totals, boolean isCycle) {
    policies.add(totals);
    columns.add(column(isCycle ? 0 : 1, totals));
    if (policies.size() == 1) {
      startFrom(totals);
    }
  }

  private void startFrom(double[] first) {
    double[] unit = new double[rows];
    Arrays.setAll(
        unit, k -> k == 0 ? 0 : Math.abs(floor[k] != 0 ? floor[k] : first[k] != 0 ? first[k] : 1));
    columns.set(0, column(0, unit));
    pivot(0, rows);
    // The shortfall enters by as much as the limit that is missed most asks for.
    BigInteger[] value = inBasis(rightSide);
    BigInteger[] relief = inBasis(columns.get(0));
    int worst = -1;
    for (int k = 1; k < rows; k++) {
      if (value[k].signum() < 0 && (worst < 0 || compareRatios(value, relief, k, worst) > 0)) {
        worst = k;
      }
    }
    if (worst > 0) {
      pivot(worst, 0);
    }
  }

  private Column column(double chance, double[] totals) {
    double[] numbers = new double[rows + 1];
    Arrays.setAll(numbers, row -> row == 0 ? chance : row == rows ? totals[0] : -totals[row]);
    return new Column(numbers);
  }

  /**
   * The optimum.
   *
   * @throws Unbounded if cycles gain without limit
   */
  Mix solve() {
    BigInteger[] duals = duals();
    for (int entering = entering(duals); entering > 0; entering = entering(duals)) {
      pivot(leaving(entering), entering);
      duals = duals();
    }
    double[] chances = new double[policies.size()];
    double[] totals = new double[rows];
    BigInteger[] value = inBasis(rightSide);
    for (int row = 0; row < rows; row++) {
      int i = basic[row] - rows;
      if (i >= 0) {
        int power = rightSide.exponent - columns.get(basic[row]).exponent;
        chances[i] = ratio(value[row], determinant, power);
        for (int k = 0; k < rows; k++) {
          totals[k] += chances[i] * policies.get(i)[k];
        }
      }
    }
    BigInteger unit =
        fallsShort() ? Arrays.stream(duals, 1, rows).reduce(ZERO, BigInteger::max) : determinant;
    double[] weights = new double[rows];
    weights[0] = fallsShort() ? 0 : 1;
    for (int k = 1; k < rows; k++) {
      weights[k] = Math.min(ratio(duals[k], unit, 0), MAX_WEIGHT);
    }
    return new Mix(chances, totals, weights);
  }

  /** The shortfall leaves the basis as soon as it is 0, and never comes back. */
  private boolean fallsShort() {
    return Arrays.stream(basic).anyMatch(variable -> variable == 0);
  }

  private BigInteger reward(int variable, boolean fallsShort) {
    return !fallsShort ? columns.get(variable).entry[rows] : variable == 0 ? ONE.negate() : ZERO;
  }

  /** By row, times the determinant. */
  private BigInteger[] duals() {
    BigInteger[] duals = new BigInteger[rows];
    Arrays.fill(duals, ZERO);
    boolean fallsShort = fallsShort();
    for (int row = 0; row < rows; row++) {
      BigInteger reward = reward(basic[row], fallsShort);
      for (int k = 0; reward.signum() != 0 && k < rows; k++) {
        duals[k] = duals[k].add(reward.multiply(adjugate[row][k]));
      }
    }
    return duals;
  }

  /** Bland's rule, which can't cycle, with the newest policies first since they are the best. */
  private int entering(BigInteger[] duals) {
    boolean fallsShort = fallsShort();
    int variable = columns.size() - 1;
    for (; variable > 0; variable--) {
      BigInteger reward = reward(variable, fallsShort).multiply(determinant);
      if (reward.compareTo(dot(duals, columns.get(variable))) > 0) {
        break;
      }
    }
    return variable;
  }

  private int leaving(int entering) {
    BigInteger[] value = inBasis(rightSide);
    BigInteger[] fall = inBasis(columns.get(entering));
    int leaving = -1;
    for (int row = 0; row < rows; row++) {
      if (fall[row].signum() > 0) {
        int order = leaving < 0 ? -1 : compareRatios(value, fall, row, leaving);
        boolean winsTie =
            order == 0 && basic[leaving] != 0 && (basic[row] == 0 || basic[row] > basic[leaving]);
        leaving = order < 0 || winsTie ? row : leaving;
      }
    }
    if (leaving < 0) {
      throw new Unbounded(/* inescapable= */ false);
    }
    return leaving;
  }

  private void pivot(int row, int entering) {
    BigInteger[] fall = inBasis(columns.get(entering));
    boolean negative = fall[row].signum() < 0;
    BigInteger divisor = negative ? determinant.negate() : determinant;
    for (int other = 0; other < rows; other++) {
      for (int k = 0; other != row && k < rows; k++) {
        BigInteger scaled = adjugate[other][k].multiply(fall[row]);
        adjugate[other][k] =
            scaled.subtract(adjugate[row][k].multiply(fall[other])).divide(divisor);
      }
    }
    Arrays.setAll(adjugate[row], k -> negative ? adjugate[row][k].negate() : adjugate[row][k]);
    determinant = fall[row].abs();
    basic[row] = entering;
  }

  /** A column as a sum of the basic ones, times the determinant. */
  private BigInteger[] inBasis(Column column) {
    BigInteger[] factors = new BigInteger[rows];
    Arrays.setAll(factors, row -> dot(adjugate[row], column));
    return factors;
  }

  private static BigInteger dot(BigInteger[] factors, Column column) {
    BigInteger sum = ZERO;
    for (int row = 0; row < factors.length; row++) {
      sum = sum.add(factors[row].multiply(column.entry[row]));
    }
    return sum;
  }

  /** Compares two entries of top / bottom, where the bottoms have the same sign. */
  private static int compareRatios(BigInteger[] top, BigInteger[] bottom, int one, int other) {
    return top[one].multiply(bottom[other]).compareTo(top[other].multiply(bottom[one]));
  }

  /** The quotient times 2 to a power, rounded to nearest. */
  private static double ratio(BigInteger top, BigInteger bottom, int power) {
    int shift = 2 * Long.SIZE + bottom.bitLength() - top.bitLength();
    return Math.scalb(top.shiftLeft(shift).divide(bottom).doubleValue(), power - shift);
  }
}
