package dev.bellman.internal.linear;

import java.util.function.IntConsumer;

/**
 * A system A x = b as {@link BiCgStab} sees it. Vectors are held by ranges of rows, for threads.
 */
interface Preconditioner {
  double[][] newVector();

  /** Writes the right-hand side by range, times any matrix by which A is multiplied too. */
  void load(double[] b, double[][] loaded);

  /**
   * Writes a rough solution of A z = b to {@code z}, and the exact A z to {@code product}.
   *
   * @param then what to do with each range of the product, while it is still in the cache
   */
  void apply(double[][] b, double[][] z, double[][] product, IntConsumer then);

  /** About the multiplications of one {@link #apply}. */
  long work();
}
