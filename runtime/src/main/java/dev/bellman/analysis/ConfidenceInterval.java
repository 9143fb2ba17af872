package dev.bellman.analysis;

import dev.bellman.impl.text.Digits;

/**
 * A figure from a sample, between two ends that hold the true one with a stated chance. Unlike an
 * error bound, that is no proof.
 *
 * @param estimate the sample's own figure, or the nearer end if that lies outside
 * @param lower the lower end, which may be infinite
 * @param upper the upper end, which may be infinite
 */
public record ConfidenceInterval(double estimate, double lower, double upper) {
  /** Whether the number lies between the ends. */
  public boolean contains(double number) {
    return lower <= number && number <= upper;
  }

  /** The distance between the ends. */
  public double width() {
    return lower == upper ? 0 : upper - lower;
  }

  @Override
  public String toString() {
    return Digits.brief(estimate, 6)
        + ", in ["
        + Digits.brief(lower, 6)
        + ", "
        + Digits.brief(upper, 6)
        + "]";
  }
}
