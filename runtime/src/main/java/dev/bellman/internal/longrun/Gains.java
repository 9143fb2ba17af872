package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.numeric.Rounding;

/**
 * The certified gain of each state. Nobody may write to the arrays.
 *
 * @param values relative values from which to solve a similar model; not certified
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Gains(CertifiedValues certified, double[] values) {
  Gains(double[] gain, double bound, int[] choice, double lossBound, double[] values) {
    this(new CertifiedValues(gain, bound, choice, lossBound), values);
  }

  public double[] gain() {
    return certified.values;
  }

  /** A proved bound on |gain − truth| in every state. */
  public double bound() {
    return certified.bound;
  }

  /** The pair to take in each state, −1 in terminal ones. */
  public int[] choice() {
    return certified.choice;
  }

  /** A proved bound on what taking {@link #choice} loses against the optimum. */
  public double lossBound() {
    return certified.lossBound;
  }

  /** The bound that also covers a mean of the gains over the start. */
  public double reportedBound() {
    double ofMean = isConstant(gain()) ? 0 : Rounding.UNIT + Rounding.wide(gain().length);
    return Rounding.up(bound() + ofMean * certified.maxValue);
  }

  public static boolean isConstant(double[] gains) {
    for (double gain : gains) {
      if (gain != gains[0]) {
        return false;
      }
    }
    return true;
  }
}
