package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.ReachabilitySolver;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The totals of a chain, each with an error relative to its own total of |amount|. They are found
 * as chances, which can be proved to any depth. Give a point that pays r ≥ 0 an exit with the odds
 * ε r. The chance p of leaving by such an exit has p (1 + ε r) = ε r + P p, so it is the total of ε
 * r (1 − p). For a tiny ε, p / ε is the total of r. Gains, losses and the errors of the amounts
 * each have an exit of their own.
 */
final class RelativeTotals {
  /** A next point that ends the chain. */
  static final int END = -1;

  /** The largest amount has odds of about 2 to this power. */
  private static final int LARGEST_ODDS = -300;

  private static final double GOAL = 16 * Rounding.UNIT;

  /** Up to this relative error, products of two errors are covered by {@link #SECOND_ORDER}. */
  private static final double MAX_ERROR = 0x1p-20;

  private static final double SECOND_ORDER = 1 + 0x1p-16;

  // These states come before the points.
  private static final int ENDED = 0;
  private static final int GAINED = 1;
  private static final int LOST = 2;
  private static final int DOUBTED = 3;
  private static final int FIRST_POINT = 4;

  private final TableBuilder builder = new TableBuilder(0);
  private final Row row = new Row();

  /** ε is 2 to this power. */
  private final int scale;

  private double leastOdds = 1;

  /** Takes a bound on the size of every amount, and of its error. */
  RelativeTotals(double largest) {
    scale = LARGEST_ODDS - Math.getExponent(largest);
    for (int exit = 0; exit < FIRST_POINT; exit++) {
      builder.endState();
    }
  }

  /** Adds a move from the current point. The chances count relative to their total. */
  void move(int next, DoubleDouble chance) {
    add(next == END ? ENDED : FIRST_POINT + next, chance.high(), chance.low());
  }

  /** The current point pays an amount, known within an error, with some chance. */
  void pay(double chance, double amount, double error) {
    if (amount != 0) {
      add(amount > 0 ? GAINED : LOST, chance * Math.scalb(Math.abs(amount), scale), 0);
    }
    if (error > 0) {
      add(DOUBTED, chance * Math.scalb(error, scale), 0);
    }
  }

  /** Goes on to the next point. One without moves is worth 0. */
  void endPoint() {
    if (row.size() > 0) {
      builder.addPair(0, row);
    }
    builder.endState();
    row.clear();
  }

  private void add(int state, double odds, double low) {
    // Odds that underflow must stay possible.
    double high = Math.max(odds, Double.MIN_VALUE);
    leastOdds = Math.min(leastOdds, high);
    row.add(state, high, 0);
    if (low != 0) {
      row.add(state, low, 0);
    }
  }

  /**
   * The totals, with a bound for each point.
   *
   * @param chanceError a bound on the relative error of each move's chance
   * @throws Stopped if they can't be proved
   */
  CertifiedValues solve(double chanceError, Budget budget) {
    Tables chain = builder.build();
    CertifiedValues gained = chances(chain, GAINED, budget);
    CertifiedValues lost = chances(chain, LOST, budget);
    CertifiedValues doubted = chances(chain, DOUBTED, budget);
    // By the Markov chain tree theorem, a total is a ratio of sums of products with one entry from
    // each row.
    double ofMoves = 4.0 * chain.states * (chanceError + 8 * (Double.MIN_VALUE / leastOdds));
    double ofExits = 2 * (gained.maxValue + lost.maxValue + doubted.maxValue);
    // An amount, its chance, their product and the difference of two totals are each rounded once.
    double relative =
        Math.max(gained.bound, Math.max(lost.bound, doubted.bound))
            + ofMoves
            + ofExits
            + 4 * Rounding.UNIT;
    if (!(relative <= MAX_ERROR)) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    double[] values = new double[chain.states - FIRST_POINT];
    double[] bounds = new double[values.length];
    for (int point = 0; point < values.length; point++) {
      double size = gained.values[point] + lost.values[point] + doubted.values[point];
      double error = relative * (size + 3 * Double.MIN_NORMAL) + doubted.values[point];
      values[point] = Math.scalb(gained.values[point] - lost.values[point], -scale);
      bounds[point] = size == 0 ? 0 : Math.nextUp(Math.scalb(SECOND_ORDER * error, -scale));
    }
    return new CertifiedValues(values, Rounding.maxAbs(bounds), new int[0], 0, bounds);
  }

  /** By point, the chance of leaving by an exit. The bound is relative to each. */
  private static CertifiedValues chances(Tables chain, int exit, Budget budget) {
    BitSet goal = new BitSet();
    goal.set(exit);
    Tolerance tolerance = Tolerance.of(GOAL).polishing(chain).relativeToEach();
    CertifiedValues found =
        ReachabilitySolver.evaluate(
            chain, PolicyTable.uniform(chain), goal, new BitSet(), tolerance, budget.inner(0));
    double[] byPoint = Arrays.copyOfRange(found.values, FIRST_POINT, chain.states);
    return new CertifiedValues(byPoint, found.bound, new int[0], 0);
  }
}
