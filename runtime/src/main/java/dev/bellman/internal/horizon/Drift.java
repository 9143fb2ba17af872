package dev.bellman.internal.horizon;

import dev.bellman.internal.numeric.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * Steps that need no sweep. T(V + c) = T V + γc for a constant c, so once a step has added the same
 * d to every value, the next adds γd, then γ²d, and the choices stay. If the step added d ± h, each
 * of these is within h of a true step. Beside a state that keeps its value, d must be 0.
 */
final class Drift {
  /** How far a state's change may be from d, over its value. A guess, on which no proof rests. */
  private static final double MAX_DEVIATION = 0x1p-46;

  /**
   * In units of the largest value: 2 for measuring h, 4 for the sum and the product that make a
   * shift, 1 each for adding it in this step and the one before, and 2 to spare.
   */
  private static final int ROUNDINGS = 10;

  private final double[] origin;
  private final double discount;
  private final double change;
  private final double deviation;
  private double shift;

  private Drift(double[] origin, double discount, double change, double deviation) {
    this.origin = origin;
    this.discount = discount;
    this.change = change;
    this.deviation = deviation;
  }

  /** The drift after a step from {@code later} to {@code now}, if h is within the limit. */
  static @Nullable Drift find(
      double[] later, double[] now, double discount, boolean anchored, double limit) {
    double change = anchored ? 0 : now[0] - later[0];
    double deviation = 0;
    for (int s = 0; s < now.length; s++) {
      double off = Math.abs(now[s] - later[s] - change);
      if (!(off <= MAX_DEVIATION * Math.abs(now[s]) && off <= limit)) {
        return null;
      }
      deviation = off > deviation ? off : deviation;
    }
    return new Drift(now.clone(), discount, change, deviation);
  }

  /** Writes the values of one more step back. */
  void step(double[] now) {
    shift = discount * (change + shift);
    for (int s = 0; s < now.length; s++) {
      now[s] = origin[s] + shift;
    }
  }

  /** What such a step adds to the error of the sweep that it was found after. */
  double error(double maxValue) {
    boolean repeats = change == 0 && deviation == 0;
    return repeats ? 0 : Rounding.up(deviation + ROUNDINGS * Rounding.UNIT * maxValue);
  }
}
