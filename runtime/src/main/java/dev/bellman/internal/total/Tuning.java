package dev.bellman.internal.total;

/** The guesses that steer this package's searches. They change only the speed. */
final class Tuning {
  // PlainSolver.

  /** Episodes are first taken to last so many steps, times the root of the number of states. */
  static final int STEPS_PER_ROOT = 48;

  /** They are taken to last so many times as long where sweeps were too slow. */
  static final int SLOW_STEPS = 16;

  /** After a gap that was too wide, they are taken to last so many times as long as it showed. */
  static final int STEPS_TO_SPARE = 4;

  /** Values are scaled to find U unless that counts so many times as many steps. */
  static final int MAX_SCALED_STEPS = 64;

  static final int MAX_PLAIN_ROUNDS = 3;
  static final int MAX_PLAIN_ITERATIONS = 64;

  /** The size of the values is judged once they change by this share of a reward. */
  static final double ROUGH_SHARE = 1e-2;

  /** Values that have not come so far are taken to grow by this factor. */
  static final int GROWTH = 4;

  /** The sweeps before their pace is believed. */
  static final int TRIAL_SWEEPS = 12;

  static final int TRIAL_SWEEPS_WITH_CHOICE = 60;

  /** About what setting up and solving a policy's equations costs. */
  static final int SWEEPS_PER_SOLVE = 40;

  /** The same for a small model, whose equations are eliminated. */
  static final int SWEEPS_PER_SMALL_SOLVE = 14;

  /** The sweeps that a model of paths gets, times the root of the number of states. */
  static final int SWEEPS_PER_ROOT = 8;

  /** A small model is worked to the last digit if more than one value in so many looks round. */
  static final int STATES_PER_ROUND_VALUE = 64;

  // PlainProof.

  /** The sweeps in which U must come to hold: for chances times the root of the states. */
  static final int RAISES_PER_ROOT = 32;

  static final int MAX_PAID_RAISES = 64;

  /** The sweeps of U before the graph is reversed. */
  static final int FULL_RAISES = 3;

  /** A chance is raised too far by at most this share of its move's variation. */
  static final double SPARE_SHARE = 1.0 / 16;

  // ExtrapolatedSweeps.

  /** The first sweeps all compare moves. */
  static final int OPENING_SWEEPS = 2;

  /** A policy is followed until this share of the change is left, or that of the moves replaced. */
  static final double MAX_FORCING = 0.1;

  /** The pace is taken over so many sweeps. */
  static final int SWEEPS_PER_LOOK = 4;

  /** Sweeps at a promising pace may cost so many times as much as the next method. */
  static final int MAX_PATIENCE = 4;

  /** Smaller relative changes are mostly rounding. */
  static final double MIN_TELLING_CHANGE = 1e-13;

  /** The states from which the direction of a policy is judged. */
  static final int SAMPLED_STATES = 64;

  // SweepOrder and Renewal.

  /** Values flow along paths if a move's likeliest step has this share, which two queues lack. */
  static final double MIN_SHARE_OF_PATHS = 0.6;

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

  /** How often a round tries narrower plateaus. */
  static final int MAX_NARROWINGS = 2;

  // PolicyIteration.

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

  /** A scaled system is kept until its logarithms have moved so far. */
  static final double MAX_DRIFT = 1e-4;

  // PolicyHistory.

  /** Iterations in a row that may neither find a new policy nor halve the change. */
  static final int MAX_MISSES = 3;

  static final int MAX_LOGARITHMIC_MISSES = 24;

  /** Ever new policies can go round in circles too. The change then jumps by this factor. */
  static final double SETBACK = 1000;

  static final int MAX_SETBACKS = 16;

  /** A solve for an unchanged policy should cut the change to this share at least. */
  static final double EXPECTED_SHARE = 1e-2;

  // Sweeps, set by slippery grids.

  /** The most sweeps that a node gets, on average, before the wave has reached the last. */
  static final int WAVE_SWEEPS = 128;

  /** The wave compares moves in one sweep of so many, and else keeps to its choices. */
  static final int WAVE_CYCLE = 3;

  /** The same for sweeps out and back. It is odd, so that those which compare go both ways. */
  static final int WINDING_CYCLE = 7;

  /** A guess repeats an option no more often than this. */
  static final double MAX_GUESSED_REPEATS = 1024;

  // TopologicalSolver.

  /** The equations of a component are kept if it has more than one node in so many. */
  static final int MAX_KEPT_SYSTEMS = 16;

  private Tuning() {}
}
