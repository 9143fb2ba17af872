package dev.bellman.internal.risk;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The distributional Bellman operator Z(s) = r + γ Z(s') on a grid. The operator is monotone in the
 * stochastic order, so rounding down gives a law that is at most the true return's, and doing so
 * with negated rewards gives the bound from above. Over many steps, rounding without bias gives
 * closer bounds: see {@link RoundingNoise}.
 */
final class DistributionalBackup {
  /** The work of finding an outcome's cell, and of discounting a cell, in additions. */
  private static final int OUTCOME_WORK = 64;

  private static final int DISCOUNT_WORK = 8;

  /** The cells that all states may hold together; two steps of them fill a quarter of the heap. */
  static final long MAX_CELLS = Math.min(1 << 26, Budget.heapBytes() / 64);

  private final PolicyOutcomes outcomes;
  private final double spacing;
  private final Budget budget;

  /** One state's outcomes. */
  private final Row row = new Row();

  // How the pass under way rounds.
  private int sign = 1;
  private boolean unbiased;

  /** The most cells that one step has held. */
  long peakCells = 1;

  DistributionalBackup(PolicyOutcomes outcomes, double spacing, Budget budget) {
    this.outcomes = outcomes;
    this.spacing = spacing;
    this.budget = budget;
  }

  /** The horizon, or the steps after which the rest is no more than the rounding of the others. */
  static long steps(PolicyOutcomes outcomes, double spacing, boolean unbiased) {
    if (outcomes.horizon.isPresent()) {
      return outcomes.horizon.getAsInt();
    }
    double negligible = unbiased ? spacing * Math.sqrt(1 - outcomes.discount) / 4 : spacing;
    double shrinkage = Math.log(Math.min(1, negligible / outcomes.largest));
    return (long) (2 + shrinkage / Math.log(outcomes.discount));
  }

  ReturnLaws roundingOutwards() {
    DiscreteLaw lower = pass(1, false).lowerLaw(spacing, massError());
    return new ReturnLaws(lower, pass(-1, false).lowerLaw(spacing, massError()).negated());
  }

  /** Laws that put a little mass at infinity. */
  ReturnLaws roundingWithoutBias() {
    Histogram noisy = pass(1, true);
    double discount = outcomes.discount;
    double steps = steps(outcomes, spacing, true);
    int roundings = (spacing > outcomes.unit ? 1 : 0) + (discount < 1 ? 1 : 0);
    double squares = roundings * Math.min(steps + 1, 1 / ((1 - discount) * (1 + discount)));
    double maxCell = outcomes.maxReturn() / spacing;
    // The last values are rounded down twice, and without a horizon the true rest is within twice
    // the largest return of them. Each product of a cell and the discount is rounded too.
    double last = Math.pow(discount, steps) * (outcomes.horizon.isPresent() ? 0 : 2 * maxCell) + 2;
    double products = steps * (maxCell + 2 * steps) * Rounding.UNIT;
    RoundingNoise noise = new RoundingNoise(squares, last + products);
    return new ReturnLaws(
        noise.lowerLaw(noisy, spacing, massError()),
        noise.lowerLaw(noisy.negated(), spacing, massError()).negated());
  }

  private Histogram pass(int rewardSign, boolean withoutBias) {
    sign = rewardSign;
    unbiased = withoutBias;
    Histogram[] later = afterLastStep();
    for (long step = steps(outcomes, spacing, unbiased) - 1; step >= 0; step--) {
      int t = outcomes.horizon.isPresent() ? (int) step : 0;
      later = backUp(t, later, step == 0 ? 1 : outcomes.discount);
    }
    return mix(outcomes.start, later);
  }

  /** Bounds the sum of |mass − true mass| after the last pass. */
  private double massError() {
    // A mass is a sum over outcomes, and then over the cells that the discount brings together.
    // Splitting doubles the terms of both, and rounds each share three times.
    double terms = outcomes.longest + Math.min((double) peakCells, 2 + 1 / outcomes.discount);
    double rounding = (unbiased ? 2 * terms + 8 : terms + 2) * Rounding.UNIT;
    double perStep = rounding + 2 * Histogram.NEGLIGIBLE + outcomes.chanceError;
    double startError = (outcomes.start.size() + 3) * Rounding.UNIT;
    return Math.expm1((steps(outcomes, spacing, unbiased) + 1) * perStep + startError);
  }

  /** The discounted final values, or the least that the steps not taken could add. */
  private Histogram[] afterLastStep() {
    Histogram[] rest = new Histogram[outcomes.steps.tables(0).states];
    Arrays.fill(rest, Histogram.ZERO);
    boolean[] mayLose = outcomes.horizon.isPresent() ? null : outcomes.mayOppose(sign);
    for (int s : outcomes.reached(Integer.MAX_VALUE).stream().toArray()) {
      double least =
          mayLose == null
              ? sign * outcomes.steps.finalValue(s)
              : mayLose[s] ? -outcomes.maxReturn() : 0;
      rest[s] = Histogram.at(Histogram.cellBelow(least, spacing)).discounted(outcomes.discount);
    }
    return rest;
  }

  private Histogram[] backUp(int t, Histogram[] later, double discount) {
    Histogram[] now = new Histogram[later.length];
    Arrays.fill(now, Histogram.ZERO);
    budget.spend(now.length);
    budget.checkClock();
    long cells = 0;
    BitSet states = outcomes.reached(t);
    for (int s = states.nextSetBit(0); s >= 0; s = states.nextSetBit(s + 1)) {
      row.clear();
      outcomes.forEach(t, s, row::add);
      Histogram mixed = mix(row, later);
      now[s] = unbiased ? mixed.discountedWithoutBias(discount) : mixed.discounted(discount);
      budget.spend((long) (discount == 1 ? 1 : DISCOUNT_WORK) * mixed.mass.length);
      cells += mixed.mass.length;
      requireRoom(cells);
    }
    return now;
  }

  /** The mixture of the targets' histograms, each moved by its reward. */
  private Histogram mix(Row law, Histogram[] later) {
    long[] shift = new long[law.size()];
    long first = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    long floor = Long.MAX_VALUE;
    for (int k = 0; k < shift.length; k++) {
      Histogram next = later[law.target(k)];
      shift[k] = Histogram.cellBelow(sign * law.reward(k), spacing);
      first = Math.min(first, shift[k] + next.first);
      end = Math.max(end, shift[k] + next.first + next.mass.length + (unbiased ? 1 : 0));
      floor = Math.min(floor, shift[k] + next.floor);
    }
    requireRoom(end - first);
    double[] mass = new double[(int) (end - first)];
    for (int k = 0; k < shift.length; k++) {
      Histogram next = later[law.target(k)];
      int offset = (int) (shift[k] + next.first - first);
      double above = unbiased ? shareAbove(law.reward(k)) : 0;
      addShifted(mass, offset, law.chance(k) * (1 - above), next.mass);
      if (above > 0) {
        addShifted(mass, offset + 1, law.chance(k) * above, next.mass);
      }
      budget.spend(OUTCOME_WORK + (above > 0 ? 2L : 1L) * next.mass.length);
    }
    budget.spend(mass.length);
    return new Histogram(first, mass, floor).trimmed();
  }

  /** How far a reward lies on the way from the cell below it to the next. */
  private double shareAbove(double reward) {
    double share = (reward % spacing) / spacing;
    return reward % spacing < 0 ? 1 + share : share;
  }

  private static void addShifted(double[] sum, int offset, double factor, double[] term) {
    for (int i = 0; i < term.length; i++) {
      sum[offset + i] += factor * term[i];
    }
  }

  private void requireRoom(long cells) {
    peakCells = Math.max(peakCells, cells);
    if (cells > MAX_CELLS) {
      throw new Stopped(Stopped.Reason.MEMORY);
    }
  }
}
