package dev.bellman.fuzz;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;

/** A true bound is still a failure if it is far wider than the answer's own size. */
final class Usefulness {
  /** Ten times the default tolerance. */
  private static final double WIDEST = 1e-7;

  /** Terms that cancel count as an answer of this share of their size, which is then exact. */
  static final double CANCELLED = 1e-8;

  private Usefulness() {}

  /**
   * The largest |number| of an answer. One that is 0, or nearly, need only be right to within the
   * rounding of the smallest term, and to 20 digits of the largest that went into it.
   *
   * @param truth null where there is no finite number
   * @param leastTerm the smallest in the model other than 0; infinite if there is none
   */
  static double size(BigDecimal[] truth, double largestTermUsed, double leastTerm) {
    double rounding = leastTerm < Double.POSITIVE_INFINITY ? 1e-15 * leastTerm : 0;
    return Math.max(largest(truth), Math.max(rounding, 1e-20 * largestTermUsed) / WIDEST);
  }

  static double largest(BigDecimal[] truth) {
    return Arrays.stream(truth)
        .filter(Objects::nonNull)
        .mapToDouble(number -> Math.abs(number.doubleValue()))
        .reduce(0, Math::max);
  }

  static void require(String what, double bound, double size) {
    if (!(bound <= WIDEST * size)) {
      throw new AssertionError(what + " has a bound of " + bound + " at a size of " + size);
    }
  }
}
