package dev.bellman.internal.discounted;

/** The guesses that steer this package's methods. They change only the speed. */
final class Tuning {
  /** 1 − γ of a first proximal step: about the least that sweeps in single precision can take. */
  static final double FIRST_LEAK = 1e-6;

  /** A step that leaves this share of the residual has the leak cut by the ratio. */
  static final double SLOW_PROXIMAL_STEP = 0.25;

  static final double LEAK_RATIO = 16;
  static final double MIN_LEAK = 1e-13;

  /** The share of the residual that one proximal step aims to leave. */
  static final double PROXIMAL_REDUCTION = 1e-5;

  // The sweeps that an evaluation may take at first, and for each digit, before the linear system.
  static final int EVALUATION_CREDIT = 60;
  static final int EVALUATION_WAGE = 36;

  /** Forming and solving a mixed policy's system takes about this many passes over its pairs. */
  static final int PASSES_TO_SOLVE = 30;

  /** Plain sweeps are tried so many times before their rate is believed. */
  static final int TRIAL_SWEEPS = 3;

  static final int MAX_PLAIN_SWEEPS = 400;

  private Tuning() {}
}
