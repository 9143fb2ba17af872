package dev.bellman.internal.numeric;

/** The only calls that Android lacks at API 26. Each is tried once, and the JIT drops the test. */
@GuardedNewerApi
public final class NewerJdk {
  private static final boolean PRESENT = isPresent();

  /** Multiplying by 2^27 + 1 splits a double into halves whose products are exact (Veltkamp). */
  private static final double SPLITTER = 0x1p27 + 1;

  private NewerJdk() {}

  /** The exact amount by which {@code product}, the rounded x y, falls short, underflow aside. */
  public static double productError(double x, double y, double product) {
    return PRESENT ? Math.fma(x, y, -product) : splitProductError(x, y, product);
  }

  /** Tells the processor that this thread is waiting in a loop. */
  public static void onSpinWait() {
    if (PRESENT) {
      Thread.onSpinWait();
    }
  }

  /** Dekker's TwoProduct, for factors under 1e300. */
  static double splitProductError(double x, double y, double product) {
    double xHigh = SPLITTER * x - (SPLITTER * x - x);
    double yHigh = SPLITTER * y - (SPLITTER * y - y);
    double xLow = x - xHigh;
    double yLow = y - yHigh;
    return ((xHigh * yHigh - product) + xHigh * yLow + xLow * yHigh) + xLow * yLow;
  }

  private static boolean isPresent() {
    try {
      Thread.onSpinWait();
      return Math.fma(1.0, 1.0, 1.0) == 2;
    } catch (LinkageError absent) {
      return false;
    }
  }
}
