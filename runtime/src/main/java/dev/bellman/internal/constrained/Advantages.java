package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.FlowProblem.Optimum;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.function.Function;

/**
 * Sharpens an optimum that is blurred by a huge value, to which the best play comes seldom or
 * never. For any values V, let each pair pay its advantage r + γ P V − V. Every policy's total then
 * falls by V at the start. If V is nearly optimal, the new model's values are only the errors of V,
 * and its bound is relative to those.
 */
final class Advantages {
  /** The start is blurred only by a value that is so many times its own. */
  private static final double FAR_LARGER = 64;

  private Advantages() {}

  /**
   * An optimum, or a finer one if its error is far above the tolerance.
   *
   * @param ofAdvantages solves for the advantages under the values that gave the first
   */
  static Optimum sharpen(
      Optimum coarse,
      double maxValue,
      Tolerance tolerance,
      Budget budget,
      Function<Tolerance, Optimum> ofAdvantages) {
    double goal = Math.max(tolerance.goal(Math.abs(coarse.value())), Double.MIN_NORMAL);
    if (coarse.error() <= 4 * goal || maxValue <= FAR_LARGER * Math.abs(coarse.value())) {
      return coarse;
    }
    try {
      Optimum fine = ofAdvantages.apply(Tolerance.rough(goal));
      return fine.error() < coarse.error() / 2 ? fine : coarse;
    } catch (Stopped unproved) {
      budget.checkClock();
      return coarse;
    }
  }

  /** The optimum of a model, from that of its advantages under some values. */
  static Optimum restored(Optimum rest, StartVector start, double[] values) {
    Optimum base = start.optimum(rest.choice(), values, s -> 0);
    double sum = base.value() + rest.value();
    double error = base.error() + rest.error() + 2 * Rounding.UNIT * Math.abs(sum);
    return new Optimum(rest.choice(), sum, Rounding.up(error));
  }

  /**
   * The tables that pay the advantages, each raised by its own rounding.
   *
   * @param now 0 in terminal states, as is {@code later}
   */
  static Tables of(Tables paying, double discount, double[] now, double[] later) {
    PreciseBackup backup = new PreciseBackup(paying, discount);
    double raise = 2 * PreciseBackup.relativeError(paying);
    WideVector advantages = new WideVector(paying.pairs());
    for (int s = 0; s < paying.states; s++) {
      for (int pair = paying.pairStart[s]; pair < paying.pairStart[s + 1]; pair++) {
        double size = Math.abs(paying.reward[pair]) + Math.abs(now[s]);
        // A free cycle must stay free.
        boolean free = discount == 1 && paying.paysNothing(pair);
        for (int k = paying.first(pair); k < paying.end(pair); k++) {
          double next = later[paying.target(pair, k)];
          size += discount * paying.probability(k) * Math.abs(next);
          free &= next == now[s];
        }
        if (!free) {
          DoubleDouble advantage = backup.q(pair, later).add(-now[s], 0).add(raise * size, 0);
          advantages.set(pair, advantage.high(), advantage.low());
        }
      }
    }
    return paying.withRewards(advantages.high, advantages.low, paying.measures.rewardError());
  }
}
