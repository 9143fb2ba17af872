package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Brackets the optimum in double-double. If every option has a negative advantage under values U,
 * no policy earns more than U, and every endless one loses. If a policy's options have positive
 * advantages under L, it then ends and earns at least L. The optimal values with a small bonus for
 * each step are such a U, ties or no ties, and those with a small penalty are such an L.
 */
final class BonusProof {

  /** A bonus below this share of the values drowns in the rounding of double-double. */
  private static final double FINEST = 0x1p-92;

  /** A small model's bonus is just above the rounding of the user's doubles: 0.1 + 0.2 ties 0.3. */
  private static final double POLISHED = 0x1p-41;

  /**
   * Under U each advantage is below −bonus / 8. So one of at least −bonus / 32 under x is at least
   * bonus / 8 − 2 bonus / 32 under 2 x − U, which is positive.
   */
  private static final double TIE = (1 - Iterate.PROVED_SHARE) / 4;

  private final Quotient model;
  private final BitSet usable;
  private final Tolerance target;
  private final TopologicalSolver solver;
  private @Nullable Bracket best;

  /** A proper policy; the best that is known. */
  final int[] choice;

  BonusProof(Quotient model, BitSet usable, Tolerance target, Team team) {
    this.model = model;
    this.usable = usable;
    this.target = target;
    solver = new TopologicalSolver(model, team);
    choice = model.firstChoice.clone();
  }

  /**
   * The closest bracket that it finds; null for none.
   *
   * @param guess by state; empty for none
   * @throws NonLosingCycles if it meets policies that go on for ever without losing
   */
  @Nullable Bracket find(double[] guess) {
    double bonus = target.needed(target.relative() ? 1 : 0) / Tuning.FIRST_STEPS;
    WideVector values = new WideVector(model.nodes);
    for (int s = 0; s < guess.length; s++) {
      values.high[model.nodeOf[s]] = model.nodeOf[s] == 0 ? 0 : guess[s];
    }
    double[] scale = target.relative() ? values.high : new double[0];
    double penalty = model.hasChoices() ? bonus : 0;
    if (!solver.solve(
        new RoughProblem(
            model.reward,
            -penalty,
            values.high,
            choice,
            scale,
            model.hasChoices(),
            bonus / 4,
            Double.POSITIVE_INFINITY))) {
      return null;
    }
    bonus = Math.max(bonus, target.needed(target.size(values)) / Tuning.FIRST_STEPS);
    for (int round = 0; round < Tuning.MAX_ROUNDS && bonus > 0; round++) {
      bonus = round(values, bonus, round);
    }
    return best;
  }

  /** Tries one bonus, and returns the next to try; 0 for none. */
  private double round(WideVector values, double wanted, int round) {
    double size = target.size(values);
    double needed = target.needed(size);
    double bonus = target.polished() && size > 0 ? Math.min(wanted, POLISHED * size) : wanted;
    bonus = Math.max(bonus, FINEST * size);
    double[] scale = target.relative() ? values.high.clone() : new double[0];
    Iterate lower = new Iterate(solver, values, choice, scale);
    if (!lower.optimize(-bonus, bonus)) {
      return 0;
    }
    Iterate own = lower.with(values.copy());
    if (!own.evaluate(TIE * bonus)) {
      return 0;
    }
    double gap = target.mostAbove(own.values, values);
    if (gap <= needed || bonus <= FINEST * size) {
      gap = bracket(lower, own, bonus, gap, round);
    }
    if (isCloseEnough() || bonus <= FINEST * size) {
      return 0;
    }
    model.rows.budget.iterated(Double.POSITIVE_INFINITY, 0);
    model.rows.budget.allowIteration(Long.MAX_VALUE);
    return bonus
        * (gap < Double.POSITIVE_INFINITY ? Math.min(needed / gap, 1) / 4 : Tuning.SHARPENING);
  }

  /**
   * Tries the ways to U, the cheapest first. Returns the gap without plateaus; infinite for none.
   */
  private double bracket(Iterate lower, Iterate own, double bonus, double penalties, int round) {
    double needed = target.needed(target.size(own.values));
    double useless = Tuning.USELESS_GAP * Math.max(penalties, needed);
    // Policies that wait for long are dear to evaluate, and plateaus may make that needless.
    boolean hurried = model.mayWait && model.hasChoices() && !target.polished();
    double ceiling =
        hurried
            ? Math.min(useless, Tuning.MAX_HURRIED_DELAY * Math.max(penalties, bonus))
            : useless;
    double gap = bracketDirectly(lower, own, bonus, ceiling);
    if (gap <= needed || !model.hasChoices()) {
      return gap;
    }
    double width = Math.scalb(needed, -2 - 2 * round);
    double above = bracketOnPlateaus(lower, own, bonus, width, useless);
    boolean merged = !Double.isNaN(above);
    // Each visit to a plateau may gain its width, so narrower ones narrow the gap in proportion.
    for (int i = 0; i < Tuning.MAX_NARROWINGS && above > needed; i++) {
      width *= Math.max(needed / above / 8, Tuning.SHARPENING);
      above = bracketOnPlateaus(lower, own, bonus, width, useless);
    }
    return merged || ceiling == useless ? gap : bracketDirectly(lower, own, bonus, useless);
  }

  /** Finds U, and returns how far it is above x. Then 2 x − U is an L for all tied options. */
  private double bracketDirectly(Iterate lower, Iterate own, double bonus, double ceiling) {
    WideVector x = own.values;
    Iterate upper = own.with(x.copy());
    for (int node = 1; node < model.nodes; node++) {
      double penalties =
          (x.high[node] - lower.values.high[node]) + (x.low[node] - lower.values.low[node]);
      upper.values.add(node, penalties, 0);
    }
    if (!upper.raise(bonus, ceiling)) {
      return Double.POSITIVE_INFINITY;
    }
    double gap = target.mostAbove(upper.values, x);
    keep(own, new Bracket(x, gap, gap, own.tied(TIE * bonus)));
    return gap;
  }

  /**
   * Looks for U with more states merged, which can only raise it. Returns how far it is above x:
   * infinite for no U, and NaN if nothing was merged.
   */
  private double bracketOnPlateaus(
      Iterate lower, Iterate own, double bonus, double width, double ceiling) {
    Partition coarser = Plateaus.merge(model, usable, own.values.high, width, target.relative());
    if (coarser == null) {
      return Double.NaN;
    }
    // Off the plateaus a step can lose as little as their width, so episodes can be that long.
    double size = target.size(own.values);
    double finer = target.needed(size) * width / Math.max(width, size) / 4;
    finer = Math.min(bonus, Math.max(finer, FINEST * size));
    WideVector upper =
        Plateaus.raise(
            model, usable, coarser, own.values, finer, ceiling, target.relative(), solver.team);
    if (upper == null) {
      return Double.POSITIVE_INFINITY;
    }
    BitSet chosen = new BitSet();
    Arrays.stream(own.choice, 1, model.nodes).forEach(chosen::set);
    double above = target.mostAbove(upper, own.values);
    keep(own, new Bracket(own.values, target.mostAbove(own.values, lower.values), above, chosen));
    return above;
  }

  private void keep(Iterate estimate, Bracket found) {
    if (best == null || found.error() < best.error()) {
      best = target.polished() ? polish(estimate, found) : found;
    }
  }

  /** Evaluates afresh to the last digit, so that a value of 0 or 4 is given as exactly that. */
  private Bracket polish(Iterate estimate, Bracket found) {
    Iterate fresh = estimate.with(new WideVector(model.nodes));
    double size = target.size(found.values());
    fresh.evaluate(FINEST * size);
    double below = Rounding.up(found.below() + target.mostAbove(fresh.values, found.values()));
    double above = Rounding.up(found.above() + target.mostAbove(found.values(), fresh.values));
    Bracket polished = new Bracket(fresh.values, below, above, found.options());
    return polished.error() <= Math.max(target.needed(size), 1.01 * found.error())
        ? polished
        : found;
  }

  private boolean isCloseEnough() {
    return best != null && best.error() <= target.needed(target.size(best.values()));
  }
}
