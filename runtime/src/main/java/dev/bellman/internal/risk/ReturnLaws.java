package dev.bellman.internal.risk;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Two laws between which that of a return lies in the stochastic order, found on ever finer grids.
 * Every spacing is the rewards' common unit times a power of two, so that rewards need no rounding
 * once it is fine enough.
 */
public record ReturnLaws(DiscreteLaw lower, DiscreteLaw upper) {
  /** The default aim for the {@link #gap}, as a share of the distance between outer percentiles. */
  private static final double DEFAULT_GAP = 1e-4;

  /** Without a tolerance, no grid is tried that would take the work past this. */
  private static final double DEFAULT_WORK = 8e9;

  /** The first grid has about so many cells between 0 and the largest return. */
  private static final int FIRST_CELLS = 16;

  /** Further than this, the work of one grid says too little of the next. */
  private static final int MAX_REFINEMENT = 64;

  /** Rounding without bias pays where a return has at least so many steps that matter. */
  private static final int MIN_UNBIASED_STEPS = 10;

  /** Rounding outwards keeps extremes and exact returns apart, so it first gets this much work. */
  private static final double MIN_OUTWARD_WORK = 2e7;

  /** Keeps the numbers of cells whole in a double. */
  private static final double MIN_RELATIVE_SPACING = 0x1p-48;

  /**
   * Times √n, the cells that a useful histogram has. It spans 17 standard deviations, and rounding
   * n times blurs it by 2.5 √n cells.
   */
  private static final double USEFUL_CELLS = 42;

  /** A reward of more units than this is unlikely to fit a grid without rounding. */
  private static final double MAX_EXACT_CELLS = 1e6;

  /** Without a horizon or a discount, episodes are followed until so few are left. */
  private static final double NEGLIGIBLE_SHARE = 1e-13;

  /** Without a tolerance, they are followed for at most so many outcomes. */
  private static final double MAX_OUTCOMES_FOLLOWED = 2e7;

  /** For a return of which only the range is known. */
  public static ReturnLaws between(double least, double most) {
    return new ReturnLaws(DiscreteLaw.at(least), DiscreteLaw.at(most));
  }

  /** The distance between the means, which is also the mean distance between like quantiles. */
  public double gap() {
    return upper.lowerTailMean(1, 1) - lower.lowerTailMean(1, -1);
  }

  /** The laws of the negated return. */
  public ReturnLaws negated() {
    return new ReturnLaws(upper.negated(), lower.negated());
  }

  /**
   * Refines the grid until the gap meets the tolerance.
   *
   * @param tolerance 0 for the default, which gives way where work or memory would run out
   * @throws Stopped if a tolerance can't be met, or the budget ends
   */
  public static ReturnLaws of(PolicyOutcomes outcomes, double tolerance, Budget budget) {
    return outcomes.horizon.isPresent() || outcomes.discount < 1
        ? refined(outcomes, tolerance, budget)
        : untilTheEnd(outcomes, tolerance, budget);
  }

  /** The return of the first n steps is the whole, unless more can be paid after them. */
  private static ReturnLaws untilTheEnd(PolicyOutcomes outcomes, double tolerance, Budget budget) {
    BitSet paying = outcomes.paying();
    Chain chain = outcomes.chain().stoppedAt(s -> !paying.get(s));
    double[] going = new double[chain.states];
    paying.stream().forEach(s -> going[s] = 1);
    double most =
        tolerance > 0
            ? Integer.MAX_VALUE - 1
            : MAX_OUTCOMES_FOLLOWED / (chain.target.length + chain.states);
    int steps = 0;
    double left = 1;
    for (; steps == 0 || (left > NEGLIGIBLE_SHARE && steps < most); steps++) {
      budget.checkClock();
      double[] later = going.clone();
      Arrays.setAll(going, s -> chain.mean(s, later));
      left = 0;
      for (int k = 0; k < outcomes.start.size(); k++) {
        left += outcomes.start.chance(k) * going[outcomes.start.target(k)];
      }
    }
    ReturnLaws first = refined(outcomes.first(steps, budget), tolerance, budget);
    double chance = Rounding.up(left * Math.exp((steps + 1.0) * outcomes.sumError()));
    return new ReturnLaws(
        first.lower.lowered(chance), first.upper.negated().lowered(chance).negated());
  }

  private static ReturnLaws refined(PolicyOutcomes outcomes, double tolerance, Budget budget) {
    if (tolerance == 0 && isBeyondAnyGrid(outcomes)) {
      return between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    double unit = outcomes.unit > 0 ? outcomes.unit : 1;
    double coarsest = Math.max(outcomes.maxReturn(), unit) / FIRST_CELLS;
    double spacing = Math.scalb(unit, Math.getExponent(coarsest) - Math.getExponent(unit));
    boolean canBeExact = outcomes.discount == 1 || outcomes.largest == 0;
    ReturnLaws laws = null;
    while (true) {
      budget.allowIteration(Long.MAX_VALUE);
      long workBefore = budget.work();
      boolean exact = canBeExact && spacing <= unit;
      boolean unbiased =
          !exact && outcomes.length() >= MIN_UNBIASED_STEPS && workBefore > MIN_OUTWARD_WORK;
      DistributionalBackup backup = new DistributionalBackup(outcomes, spacing, budget);
      ReturnLaws found = unbiased ? backup.roundingWithoutBias() : backup.roundingOutwards();
      laws = laws == null || !unbiased ? found : laws.intersect(found);
      double spread = laws.upper.quantile(0.99) - laws.lower.quantile(0.01);
      double aim = tolerance > 0 ? tolerance : DEFAULT_GAP * spread;
      budget.iterated(laws.gap(), aim);

      double room = (double) DistributionalBackup.MAX_CELLS / backup.peakCells;
      double possible = Math.min(room, spacing / (MIN_RELATIVE_SPACING * outcomes.maxReturn()));
      if (tolerance == 0) {
        double share = (DEFAULT_WORK - budget.work()) / (budget.work() - workBefore);
        possible = Math.min(possible, affordableRefinement(outcomes, spacing, unbiased, share));
      }
      double wanted =
          canBeExact && spacing / unit <= possible
              ? spacing / unit
              : laws.gap() <= aim ? 1 : 2 * Math.min(MAX_REFINEMENT / 2.0, laws.gap() / aim);
      double refinement = Math.min(wanted, possible);
      if (refinement < 2) {
        if (tolerance > 0 && laws.gap() > tolerance) {
          throw new Stopped(exact || room >= 2 ? Stopped.Reason.STALL : Stopped.Reason.MEMORY);
        }
        return laws;
      }
      spacing = Math.scalb(spacing, -Math.getExponent(refinement));
    }
  }

  /** Whether a grid that says more than the mean and the variance do would be too much work. */
  private static boolean isBeyondAnyGrid(PolicyOutcomes outcomes) {
    if (outcomes.discount == 1 && outcomes.largest <= MAX_EXACT_CELLS * outcomes.unit) {
      return false;
    }
    double steps = Math.min(outcomes.horizon.orElse(Integer.MAX_VALUE), 4 * outcomes.length());
    double cells = USEFUL_CELLS * Math.sqrt(outcomes.length());
    return 2 * steps * outcomes.meanCount() * cells > DEFAULT_WORK;
  }

  ReturnLaws intersect(ReturnLaws other) {
    return new ReturnLaws(
        lower.max(other.lower), upper.negated().max(other.upper.negated()).negated());
  }

  /** The largest power of two by which a grid can be refined for {@code share} times its work. */
  private static double affordableRefinement(
      PolicyOutcomes outcomes, double spacing, boolean unbiased, double share) {
    double steps = DistributionalBackup.steps(outcomes, spacing, unbiased);
    double factor = 1;
    while (2 * factor * DistributionalBackup.steps(outcomes, spacing / (2 * factor), true)
        <= share * steps) {
      factor *= 2;
    }
    return factor;
  }
}
