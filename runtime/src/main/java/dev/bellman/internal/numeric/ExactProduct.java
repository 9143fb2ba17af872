package dev.bellman.internal.numeric;

/** The error-free product of two doubles, for double-double arithmetic in local variables. */
public final class ExactProduct {
  private ExactProduct() {}

  /** The exact amount by which {@code product}, the rounded x × y, falls short. */
  public static double productError(double x, double y, double product) {
    return NewerJdk.productError(x, y, product);
  }
}
