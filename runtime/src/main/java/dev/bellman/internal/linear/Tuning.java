package dev.bellman.internal.linear;

import dev.bellman.internal.linear.BiCgStab.Pace;

/** The guesses that steer this package's solvers. They change only the speed. */
final class Tuning {
  // Elimination within the envelope is cheap if it takes so many multiplications and numbers for
  // each entry, and some more for any chain.
  static final int CHEAP_WORK_PER_ENTRY = 48;
  static final int CHEAP_STORAGE_PER_ENTRY = 8;
  static final int CHEAP_STORAGE = 40_000;

  /** The states whose rows tell whether a model is narrow. */
  static final int SAMPLED_STATES = 64;

  /** The multiplications more that beat even quick sweeps. */
  static final int WORK_OF_SWEEPS = 20_000;

  /** Those that beat any other method. They do for all chains of {@link ChainSolver#MAX_SMALL}. */
  static final int WORK_OF_SMALL = 400_000;

  // What each preconditioner gets before the next is set up.
  static final Pace PACE_OF_SINGLE_SWEEPS = Pace.of(14, 6);

  /** A chain diffuses if the share of its steps to later states is so near to a half. */
  static final double MAX_DRIFT = 0.25;

  /** Single sweeps get less where it does so on a plane, which is cheap to eliminate. */
  static final Pace PACE_AGAINST_ELIMINATION = Pace.of(3, 3);

  static final Pace PACE_OF_TWO_SWEEPS = Pace.of(4, 5);
  static final Pace PACE_OF_CYCLES = Pace.of(48, 60);
  static final int MAX_ITERATIONS = 150;
  static final int LAST_RESORT_SWEEPS = 200;

  // Threads share a two-level cycle by ranges of states.
  static final int STATES_PER_RANGE = 20_000;
  static final int MAX_RANGES = 16;

  /** A component with this share of the states is solved together with the rest. */
  static final double MIN_GIANT_SHARE = 0.8;

  /** One with this share is taken to be why sweeps over the whole chain were slow. */
  static final double MIN_SLOW_SHARE = 0.3;

  /** A part of a dissection with so few states is one dense front. */
  static final int LEAF_STATES = 16;

  /** A state with so many times the mean number of neighbours is a hub. */
  static final int HUB_DEGREE = 4;

  /** Multilevel cycles take about as long as so many dense multiplications for each entry. */
  static final int WORK_OF_CYCLES = 2500;

  // Elimination beats a coarse system for more digits than these, on a plane of up to so many
  // states whose widest level, squared, is at most so many times their number. Set by two queues in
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
  static final int PASSES_PER_CYCLE = 12;

  private Tuning() {}
}
