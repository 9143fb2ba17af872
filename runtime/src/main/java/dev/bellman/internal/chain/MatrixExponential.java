package dev.bellman.internal.chain;

import static dev.bellman.internal.chain.NonNegativeMatrix.ONE;

import dev.bellman.internal.kernels.SlicedRows;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;

/**
 * Multiplies a vector of chances by e^(Qt) = Σ Poisson(k; Λt) P^k, where P = I + Q / Λ is a {@link
 * UniformizedChain} or its transpose. No term is negative, so each entry of the result has a small
 * relative error. An entry below the least normal double has that error relative to that double.
 *
 * <p>The series takes about Λt sparse products, which is too many for a stiff chain. There the
 * series gives the dense matrix for the time t / 2^j, with Λt / 2^j below 1, and j squarings give
 * the rest. Each doubles the error, so they are done in double-double. The method with less counted
 * work is used, among those that meet the tolerance.
 */
final class MatrixExponential {
  // Tuning: no proof rests on these.
  private static final int WORK_PER_WIDE_PRODUCT = 8;
  private static final int TERMS_OF_SHORT_SERIES = 200;
  private static final double NEGLIGIBLE_WORK = 2e6;
  private static final long DEFAULT_WORK_LIMIT = 100_000_000_000L;
  private static final int MAX_DENSE_SIZE = 2000;
  private static final int TICKS_BETWEEN_CHECKS = 16;

  private final List<NonNegativeMatrix> factors;
  private final int size;
  private final double entryError;
  private final DoubleDouble ticks;
  private final int squarings;
  private final Budget budget;
  private final boolean squares;

  /** The bound on the relative error of each entry of a product. */
  final double error;

  /**
   * Chooses the method, before any work is done.
   *
   * @param factors their product, the last on the left, is P
   * @param ticks Λt
   * @throws Stopped if neither method has an error that will do
   */
  MatrixExponential(
      List<NonNegativeMatrix> factors,
      double entryError,
      DoubleDouble ticks,
      DoublePredicate willDo,
      Budget budget) {
    this.factors = factors;
    this.size = factors.get(factors.size() - 1).rows;
    this.entryError = entryError;
    this.ticks = ticks;
    this.budget = budget;
    squarings = Math.max(0, Math.getExponent(ticks.high()) + 1);
    double ofSeries = seriesError();
    double ofSquaring = squaringError();
    double seriesWork = (ticks.high() + 8 * Math.sqrt(ticks.high()) + 20) * productWork();
    // A series that looks too long may yet settle early.
    double worthSquaring = Math.min(Math.max(seriesWork, NEGLIGIBLE_WORK), DEFAULT_WORK_LIMIT);
    squares = willDo.test(ofSquaring) && (!willDo.test(ofSeries) || squaringWork() < worthSquaring);
    error = squares ? ofSquaring : ofSeries;
    if (!willDo.test(error)) {
      budget.settle(Math.min(1, Math.min(ofSeries, ofSquaring)));
      throw new Stopped(Stopped.Reason.STALL);
    }
  }

  /** The product with chances, which like the result are times {@link NonNegativeMatrix#ONE}. */
  WideVector times(WideVector chances) {
    try (Team team = new Team(budget.threads)) {
      return squares ? bySquaring(chances, team) : bySeries(chances.high, team);
    }
  }

  /** Each term adds the error of a product and of a sum. The rest is for the weights and tails. */
  private double seriesError() {
    double terms = PoissonWeights.last(ticks.high());
    double product = factors.stream().mapToDouble(NonNegativeMatrix::plainError).sum();
    double each = product + entryError + Rounding.UNIT;
    return terms < Integer.MAX_VALUE
        ? withRounding(terms * each + PoissonWeights.error(ticks.high()) + 4 * Rounding.UNIT)
        : Double.POSITIVE_INFINITY;
  }

  private double squaringError() {
    double product = factors.stream().mapToDouble(NonNegativeMatrix::wideError).sum();
    double series =
        PoissonWeights.last(1) * (product + entryError + 4 * DoubleDouble.UNIT)
            + PoissonWeights.error(1);
    double dense = 4.0 * (size + 1) * DoubleDouble.UNIT;
    return size <= MAX_DENSE_SIZE
        ? withRounding(Math.scalb(series + dense, squarings))
        : Double.POSITIVE_INFINITY;
  }

  /** Leaves room for a draw of the policy, for underflow and for rounding the result. */
  private static double withRounding(double logarithm) {
    return Rounding.up(Math.expm1(logarithm + 8 * Rounding.UNIT));
  }

  private long productWork() {
    return factors.stream().mapToLong(NonNegativeMatrix::work).sum();
  }

  private double squaringWork() {
    double column = (double) TERMS_OF_SHORT_SERIES * productWork() + 1.0 * squarings * size * size;
    return WORK_PER_WIDE_PRODUCT * column * size;
  }

  private WideVector bySeries(double[] chances, Team team) {
    PoissonWeights weights = new PoissonWeights(ticks);
    WideVector sum = new WideVector(size);
    SlicedRows[] sliced =
        factors.stream().map(NonNegativeMatrix::sliced).toArray(SlicedRows[]::new);
    double[] between = sliced[0].newVector();
    double[] next = sliced[sliced.length - 1].newVector();
    double[] power = Arrays.copyOf(chances, next.length);
    long work = productWork();
    // Once a product changes nothing, all later ones would compute the same again.
    boolean settled = false;
    for (int k = 0; k <= weights.last; k = settled ? Math.max(k + 1, weights.first) : k + 1) {
      budget.allowWork(DEFAULT_WORK_LIMIT);
      boolean checks = k % TICKS_BETWEEN_CHECKS == 0;
      if (k >= weights.first) {
        addMultiple(sum.high, weights.at(k), power);
        if (checks && weights.tailAfter(k) * ONE <= Rounding.UNIT * least(sum.high)) {
          break;
        }
      }
      if (!settled) {
        if (factors.size() > 1) {
          sliced[0].multiply(1, power, between, SlicedRows.ALL_ZONES, team);
        }
        sliced[sliced.length - 1].multiply(
            1, sliced.length > 1 ? between : power, next, SlicedRows.ALL_ZONES, team);
        NonNegativeMatrix.dropNegligible(next);
        settled = checks && Arrays.equals(power, next);
        double[] spare = power;
        power = next;
        next = spare;
        budget.spend(work);
      }
      budget.advanced(Double.POSITIVE_INFINITY, (k + 1.0) / (weights.last + 1.0));
    }
    Arrays.setAll(sum.high, i -> sum.high[i] / ONE);
    return sum;
  }

  private WideVector bySquaring(WideVector chances, Team team) {
    budget.spend((long) squaringWork());
    budget.allowWork(DEFAULT_WORK_LIMIT);
    PoissonWeights weights =
        new PoissonWeights(
            new DoubleDouble()
                .set(ticks.high(), ticks.low())
                .multiply(Math.scalb(1.0, -squarings)));
    Team workers = squaringWork() < NEGLIGIBLE_WORK ? new Team(1) : team;
    WideVector[] columns = new WideVector[size];
    workers.run(size, j -> columns[j] = column(j, weights));
    for (int done = 0; done < squarings; done++) {
      budget.allowIteration(Long.MAX_VALUE);
      WideVector[] root = columns.clone();
      workers.run(size, j -> columns[j] = product(root, root[j]));
      budget.advanced(Double.POSITIVE_INFINITY, (done + 1.0) / squarings);
    }
    return product(columns, chances);
  }

  /** A column of the series for a mean below 1. */
  private WideVector column(int j, PoissonWeights weights) {
    WideVector power = new WideVector(size);
    power.high[j] = ONE;
    WideVector sum = new WideVector(size);
    DoubleDouble weight = new DoubleDouble();
    for (int k = 0; k <= weights.last; k++) {
      addMultiple(sum, weights.get(k, weight), power);
      for (NonNegativeMatrix factor : factors) {
        power = factor.times(power);
      }
    }
    return rescaled(sum);
  }

  private WideVector product(WideVector[] columns, WideVector x) {
    WideVector sum = new WideVector(size);
    DoubleDouble factor = new DoubleDouble();
    for (int j = 0; j < size; j++) {
      if (x.high[j] > 0) {
        addMultiple(sum, factor.set(x.high[j], x.low[j]), columns[j]);
      }
    }
    return rescaled(sum);
  }

  /** Both factors of a product stood for 1 by the same large number. */
  private static WideVector rescaled(WideVector product) {
    for (int i = 0; i < product.high.length; i++) {
      product.set(i, product.high[i] / ONE, product.low[i] / ONE);
    }
    return product;
  }

  private static void addMultiple(WideVector sum, DoubleDouble factor, WideVector x) {
    DoubleDouble entry = new DoubleDouble();
    for (int i = 0; i < x.high.length; i++) {
      entry.set(sum.high[i], sum.low[i]);
      entry.addProduct(factor.high(), factor.low(), x.high[i], x.low[i]);
      sum.high[i] = entry.high();
      sum.low[i] = entry.low();
    }
  }

  private static void addMultiple(double[] sum, double factor, double[] x) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * x[i];
    }
  }

  private static double least(double[] numbers) {
    return Arrays.stream(numbers).min().orElse(0);
  }
}
