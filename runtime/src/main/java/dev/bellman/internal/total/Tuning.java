package dev.bellman.internal.total;

/** The guesses that steer this package's rough solver. They change only the speed. */
final class Tuning {
  /** Values flow along paths if a move's likeliest step has this share, as in two queues. */
  static final double MIN_SHARE_OF_PATHS = 0.4;

  // The round trips of sweeps before a first solve, and the most between two.
  static final int FIRST_ROUND_TRIPS = 3;
  static final int MAX_ROUND_TRIPS = 12;

  private Tuning() {}
}
