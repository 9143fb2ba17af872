package dev.bellman.internal.numeric;

/** The constants of rounding analysis. */
public final class Rounding {
  /** The relative error of one operation on doubles. */
  public static final double UNIT = 0x1p-53;

  private Rounding() {}

  /** A bound computed in doubles, raised past its own rounding and all second-order terms. */
  public static double up(double bound) {
    return bound == 0 ? 0 : bound * (1 + 0x1p-20) + 0x1p-1040;
  }

  /** The relative error of a compensated or double-double sum of so many terms. */
  public static double wide(int terms) {
    double count = terms + 4.0;
    return count * count * DoubleDouble.UNIT;
  }

  /** A number of terms whose {@link #wide} sum has at least the given relative error. */
  public static int termsOf(double relativeError) {
    return (int) Math.ceil(Math.sqrt(relativeError / DoubleDouble.UNIT));
  }

  /** The largest magnitude in an array. */
  public static double maxAbs(double[] values) {
    double largest = 0;
    for (double value : values) {
      if (!(Math.abs(value) <= largest)) {
        // Math.max keeps a NaN, and the test spares most entries its cost.
        largest = Math.max(largest, Math.abs(value));
      }
    }
    return largest;
  }
}
