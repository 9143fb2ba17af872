package dev.bellman.internal.total;

/** The guesses that steer this package's rough solver. They change only the speed. */
final class Tuning {
  /** Values flow along paths if a move's likeliest step has this share, as in two queues. */
  static final double MIN_SHARE_OF_PATHS = 0.4;

  // The round trips of sweeps before a first solve, and the most between two.
  static final int FIRST_ROUND_TRIPS = 3;
  static final int MAX_ROUND_TRIPS = 12;

  /** A chain of fewer states is eliminated exactly sooner than it is solved three times. */
  static final int MIN_STATES_TO_RENEW = 500;

  /** How many states a chain may be stopped at, each for one place where it lingers. */
  static final int MAX_RENEWALS = 2;

  /** The sweeps in which mass is to gather where a chain lingers. */
  static final int SWEEPS_TO_GATHER = 64;

  private Tuning() {}
}
