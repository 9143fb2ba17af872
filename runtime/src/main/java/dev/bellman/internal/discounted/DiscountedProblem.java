package dev.bellman.internal.discounted;

import dev.bellman.internal.kernels.PolicySweeps;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;

/**
 * What the algorithms of one discounted call share.
 *
 * @param unguided whether the call started from no guess
 */
record DiscountedProblem(
    TableStructure structure, double discount, Team team, Budget budget, boolean unguided) {
  /** What an iteration costs however small the model is. */
  private static final int OVERHEAD = 2000;

  /** With room to spare, and for the search for an order. */
  private static final long BYTES_PER_COPIED_ENTRY = 40;

  private static final int MAX_HORIZON_OF_FLOATS = 1 << 21;

  private static final long MAX_BYTES = 24L << 30;

  Tables tables() {
    return structure.tables;
  }

  boolean isSmall() {
    return tables().states <= ChainSolver.MAX_SMALL;
  }

  /**
   * Whether values need be right only up to a constant. Without terminal states, adding one shifts
   * T V − V alike everywhere, and the bound takes it out again.
   */
  boolean ignoresConstants() {
    return tables().measures.terminals() == 0;
  }

  /** Otherwise rounding a row to single precision changes its sum as much as the discount does. */
  boolean suitsFloats() {
    return horizon() <= MAX_HORIZON_OF_FLOATS;
  }

  /** The steps ahead that the discount lets count. */
  double horizon() {
    return 1 / (1 - discount);
  }

  /** The work of so many sweeps over all pairs, each with a check of the bound. */
  long sweeps(int count) {
    return count * (structure.sweepWork() + tables().states + OVERHEAD);
  }

  /** The entries of a policy whose rows are of average length. */
  long policyEntries() {
    return tables().measures.transitions() / Math.max(1, tables().pairs()) * tables().states;
  }

  /** The work of one sweep of such a policy. */
  long policySweep() {
    return policyEntries() + (long) PolicySweeps.WORK_PER_STATE * tables().states;
  }

  /** Whether there is room for the longest policy's rows, in single precision. */
  boolean affordsPolicyCopy() {
    long longest = (long) tables().states * tables().measures.longestRow();
    return affords(BYTES_PER_COPIED_ENTRY * Math.min(longest, structure.sweepWork()));
  }

  ChainSolver chainSolver() {
    return new ChainSolver(discount, team, budget);
  }

  /** Whether a method may take so many bytes: half of the heap, and no array over 2^31 entries. */
  static boolean affords(long bytes) {
    return bytes <= Math.min(MAX_BYTES, Budget.workingBytes());
  }
}
