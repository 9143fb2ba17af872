package dev.bellman.internal.linear;

import java.util.Optional;

/** Solves the system of one {@link Block}, exactly or roughly. */
@FunctionalInterface
interface BlockSolver {
  /** Overwrites {@code x}. An iterative method aims for no residual above {@code tolerance}. */
  void solve(double[] rhs, double[] x, double tolerance);

  /** A solver of the transposed system, if this one has factors to share with it. */
  default Optional<BlockSolver> transposed() {
    return Optional.empty();
  }
}
