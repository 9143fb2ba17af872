package dev.bellman.internal.linear;

/** The guesses that steer this package's solvers. They change only the speed. */
final class Tuning {
  /** Ordering a chain and solving it by BiCGSTAB costs about so many plain sweeps at least. */
  static final int MAX_PLAIN_SWEEPS = 64;

  /** The sweeps before their rate is believed. */
  static final int TRIAL_SWEEPS = 4;

  /** A component with this share of the states is solved together with the rest. */
  static final double MIN_GIANT_SHARE = 0.8;

  /** A part of a dissection with so few states is one dense front. */
  static final int LEAF_STATES = 16;

  /** A state with so many times the mean number of neighbours is a hub. */
  static final int HUB_DEGREE = 4;

  /** Multilevel cycles take about as long as so many dense multiplications for each entry. */
  static final int WORK_OF_CYCLES = 2500;

  // Elimination beats a coarse system for more digits than these, on a plane of up to so many
  // states
  // whose widest level, squared, is at most so many times their number. Set by two queues in
  // series.
  static final double MIN_REDUCTION_BY_LUMPING = 1e-4;
  static final int MAX_DISSECTED_STATES = 60_000;
  static final int MAX_SQUARED_WIDTH = 16;

  /** The most multiplications of an elimination that is the last hope: some seconds. */
  static final long MAX_ELIMINATION_WORK = 30_000_000_000L;

  // About what each job costs, in passes over the chain.
  static final int PASSES_TO_ORDER = 10;
  static final int PASSES_TO_FOLLOW = 6;
  static final int PASSES_TO_ELIMINATE = 20;
  static final int PASSES_PER_STEP = 30;

  private Tuning() {}
}
