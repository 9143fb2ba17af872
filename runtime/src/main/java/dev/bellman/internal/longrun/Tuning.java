package dev.bellman.internal.longrun;

/** The guesses that steer this package's solvers. They change only the speed. */
final class Tuning {
  /** A turn that narrows the bracket by less than this factor hands over to the next method. */
  static final double GOOD_TURN = 4;

  // In the first turn of a model of up to so many states, a proximal step must gain this factor.
  // If not, the model mixes so slowly that a few policies cost less than the steps to come.
  static final int MAX_STATES_OF_CHEAP_POLICIES = 60_000;
  static final double GOOD_FIRST_STEP = 1e4;

  /** The least work of a turn, in sweeps. Two queues of 140 in series need about half of it. */
  static final int MIN_SWEEPS_OF_TURN = 1024;

  /** Values must cross a grid several times, so a turn is also so many times its width. */
  static final int SWEEPS_PER_WIDTH = 12;

  /** What a renewal sweep costs, in the engine's sweeps. */
  static final int COST_OF_RENEWAL_SWEEP = 6;

  /** Play follows paths if a pair's likeliest move has this chance, as on a slippery grid. */
  static final double CHANCE_ALONG_PATHS = 0.65;

  /** The policies without a better bound that end a turn of the first round. */
  static final int POLICIES_OF_TURN = 4;

  /** Each round doubles the work of a turn. */
  static final int MAX_ROUNDS = 6;

  /** 1 − γ of a proximal step: about the least that sweeps in single precision can tell from 0. */
  static final double LEAK = 1e-6;

  /** The residual at which a proximal step stops, as a share of the bracket's width. */
  static final double REDUCTION_OF_STEP = 1e-5;

  /** The renewal sweeps between two checks of the bracket and of the reference state. */
  static final int SWEEPS_PER_CHECK = 16;

  // A small model looks ahead for so many sweeps, or until so many in a row change no action.
  static final int MAX_LOOK_AHEAD = 16;
  static final int CALM_SWEEPS = 3;

  // It counts this share of a chance to stay, and at least this chance to leave.
  static final double DAMPING = 0.9;
  static final double MIN_LEAVING = 0.2;

  /** The gain of a model of up to so many transitions always gets all its digits. */
  static final int MAX_POLISHED_TRANSITIONS = 200;

  /** What one evaluation leaves of a small model's bracket, as a share of the gain. */
  static final double USUAL_WIDTH = 0x1p-36;

  private Tuning() {}
}
