package dev.bellman.internal.linear;

/** Solves the system of one {@link Block}, exactly or roughly. */
interface BlockSolver {
  /**
   * Replaces a right-hand side by the solution.
   *
   * @param tolerance the {@link BiCgStab#size size} of the residual that an iterative method aims
   *     for
   */
  void solve(double[] x, boolean transposed, double tolerance);
}
