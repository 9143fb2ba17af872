package dev.bellman.internal.horizon;

import dev.bellman.internal.kernels.Chooser;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.numeric.Rounding;
import org.jspecify.annotations.Nullable;

/** The bounds of backward induction. Each step adds its own rounding to γ times the next step's. */
final class StepErrors {
  private final double discount;
  private double error;
  private double loss;

  /** The largest |value| of the step done last. */
  private double maxNext;

  double worstError;
  double worstLoss;
  double maxValue;

  StepErrors(double discount, double[] finalValues) {
    this.discount = discount;
    maxNext = Rounding.maxAbs(finalValues);
    maxValue = maxNext;
  }

  /** How far apart the next step can compute two actions that truly tie. */
  double noise(Operator operator) {
    return 2 * (error + operator.rounding(maxNext, maxNext));
  }

  /** Books a step by the operator, or by a drift that stands in for it. */
  void add(Operator operator, @Nullable Drift drift, double[] values, double tieSlack) {
    double maxNow = Rounding.maxAbs(values);
    maxValue = Math.max(maxValue, maxNow);
    double rounding =
        drift == null
            ? operator.rounding(maxNext, maxNow)
            : operator.rounding(maxValue, maxValue) + drift.error(maxValue);
    // Rounding.up on each step would compound over a long horizon.
    error = rounding + error == 0 ? 0 : Math.nextUp(rounding + Math.nextUp(discount * error));
    // The computed values stand between the optimum and the policy's, a rounding from each.
    loss = Chooser.maxShortfall(tieSlack, rounding) + 2 * rounding + discount * loss;
    worstError = Math.max(worstError, error);
    worstLoss = Math.max(worstLoss, loss);
    maxNext = maxNow;
  }
}
