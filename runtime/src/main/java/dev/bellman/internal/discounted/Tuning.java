package dev.bellman.internal.discounted;

/** The guesses that steer this package's methods. They change only the speed. */
final class Tuning {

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
