package dev.bellman.internal.total;

/** The guesses that steer this package's searches. They change only the speed. */
final class Tuning {
  // SweepOrder and Renewal.

  /** Values flow along paths if a move's likeliest step has this share, as in two queues. */
  static final double MIN_SHARE_OF_PATHS = 0.4;

  /** A chain of fewer states is eliminated exactly sooner than it is solved three times. */
  static final int MIN_STATES_TO_RENEW = 500;

  /** How many states a chain may be stopped at, each for one place where it lingers. */
  static final int MAX_RENEWALS = 2;

  /** The sweeps in which mass is to gather where a chain lingers. */
  static final int SWEEPS_TO_GATHER = 64;

  // BonusProof: which bonus to try. Whichever it is, the advantages are then checked.

  static final int MAX_ROUNDS = 6;

  /**
   * The first bonus suits episodes of about this many steps. A smaller one would need
   * double-double.
   */
  static final double FIRST_STEPS = 0x1p14;

  /** By this factor the bonus falls after a round that proved nothing. */
  static final double SHARPENING = 0x1p-12;

  /** The first search for U is given up once tied policies take this many times as long. */
  static final double MAX_HURRIED_DELAY = 16;

  /** A search for U is given up once the gap is this many times what is needed. */
  static final double USELESS_GAP = 64;

  // ComponentIteration.

  /** Sweeps out and back go on while the policy changes, up to this many. Set by three queues. */
  static final int MAX_ROUND_TRIPS = 3;

  static final int MAX_ITERATIONS = 100_000;

  /** Sweeps out and back go on without a linear solve while each cuts the change to this share. */
  static final double GOOD_CONTRACTION = 0.25;

  /** A solve leaves this share of the residuals at most, and this at least. */
  static final double MAX_SHARE = 1e-2;

  static final double MIN_SHARE = 1e-12;

  /** Loose solves can keep a policy from settling, so after so many all are exact. */
  static final int MAX_LOOSE_ITERATIONS = 16;

  /** Gives a hopelessly slow policy the values of about a billion steps. */
  static final double DEFAULT_LEAK = 0x1p-30;

  /** A staged penalty is this share of the residuals, so each solve needs four or five digits. */
  static final double PENALTY_PER_RESIDUAL = 1e-4;

  /** A penalty below this share of the values would be lost in their rounding. */
  static final double MIN_PENALTY = 0x1p-45;

  /** Relative errors need a scaled system once the values differ by more than this factor. */
  static final double MAX_UNSCALED_SPREAD = 0x1p20;

  // PolicyEquations.

  /** The solver keeps what it has learnt while no more than one option in so many changes. */
  static final int ALIKE = 64;

  /** The share of the largest correction that the others may be off by, however exact the solve. */
  static final double MIN_NOISE = 0x1p-26;

  // PolicyHistory.

  /** Iterations in a row that may neither find a new policy nor halve the change. */
  static final int MAX_MISSES = 3;

  static final int MAX_LOGARITHMIC_MISSES = 24;

  /** Ever new policies can go round in circles too. The change then jumps by this factor. */
  static final double SETBACK = 1000;

  static final int MAX_SETBACKS = 16;

  /** A solve for an unchanged policy should cut the change to this share at least. */
  static final double EXPECTED_SHARE = 1e-2;

  // The wave of Sweeps, set by slippery grids.

  /** The most sweeps that a node gets, on average, before the wave has reached the last. */
  static final int WAVE_SWEEPS = 128;

  /** The wave compares options in one sweep of so many, and else keeps to its choices. */
  static final int WAVE_CYCLE = 3;

  /** A guess repeats an option no more often than this. */
  static final double MAX_GUESSED_REPEATS = 1024;

  // TopologicalSolver.

  /** The sweeps that a component is taken to need, in deciding whether threads are worth it. */
  static final int TYPICAL_SWEEPS = 16;

  static final int MAX_KEPT_SYSTEMS = 16;

  private Tuning() {}
}
