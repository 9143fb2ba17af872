package dev.bellman.internal.numeric;

/** Loops over whole arrays. */
public final class Vectors {
  private Vectors() {}

  public static void addScaled(double[] sum, double factor, double[] term) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * term[i];
    }
  }

  /** In four sums, which don't wait on each other. */
  public static double dot(double[] x, double[] y) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = 0;
    for (; i < x.length - 3; i += 4) {
      a += x[i] * y[i];
      b += x[i + 1] * y[i + 1];
      c += x[i + 2] * y[i + 2];
      d += x[i + 3] * y[i + 3];
    }
    for (; i < x.length; i++) {
      a += x[i] * y[i];
    }
    return (a + b) + (c + d);
  }

  public static double sum(double[] x) {
    double sum = 0;
    for (double term : x) {
      sum += term;
    }
    return sum;
  }

  public static void subtract(double[] x, double[] y, double[] difference) {
    for (int i = 0; i < difference.length; i++) {
      difference[i] = x[i] - y[i];
    }
  }
}
