package dev.bellman.internal.linear;

/** The guesses that steer this package's solvers. They change only the speed. */
final class Tuning {
  /** Ordering a chain and solving it by BiCGSTAB costs about so many plain sweeps at least. */
  static final int MAX_PLAIN_SWEEPS = 64;

  /** The sweeps before their rate is believed. */
  static final int TRIAL_SWEEPS = 4;

  /** A component with this share of the states is solved together with the rest. */
  static final double MIN_GIANT_SHARE = 0.8;

  // About what each job costs, in passes over the chain.
  static final int PASSES_TO_ORDER = 10;
  static final int PASSES_TO_FOLLOW = 6;
  static final int PASSES_TO_ELIMINATE = 20;
  static final int PASSES_PER_STEP = 30;

  private Tuning() {}
}
