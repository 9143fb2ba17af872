package dev.bellman.internal.pomdp;

/**
 * The guesses that steer the search. They change how fast the gap closes; no bound rests on one.
 */
final class Tuning {
  // A first bound is improved for so many sweeps and so much work, or until none moves by the
  // share.
  static final int MAX_FIRST_SWEEPS = 2000;
  static final long MAX_FIRST_WORK = 1_000_000_000;
  static final double FIRST_SETTLED = 1e-7;

  /** Each trial tries to bring the gap down to this share of what it is. */
  static final double TARGET_SHARE = 0.6;

  /** Trials in a row that change nothing, each twice as demanding, before the search gives up. */
  static final int MAX_IDLE_TRIALS = 4;

  /** The most arithmetic that trials get between sweeps, in sweeps. */
  static final int MAX_PATIENCE = 16;

  // The depth at which a trial is cut short, at first and at most.
  static final int MIN_DEPTH_LIMIT = 32;
  static final int MAX_DEPTH_LIMIT = 100_000;

  /** A trial also bounds the certainty of a state that has this chance. */
  static final double NEARLY_CERTAIN = 0.9;

  /** Up to so many possible states, mixing several points pays for its cost. */
  static final int MAX_STATES_TO_MIX = 12;

  /** A controller is evaluated until it is right to this share of the gap. */
  static final double CONTROLLER_PRECISION = 1e-3;

  /**
   * Of trials and the graph, the one behind gets one part of the work for so many of the other's.
   */
  static final int LEADER_SHARE = 8;

  // What one growth of the belief graph adds in nodes and backs up in vectors, and its sweeps.
  static final int MIN_GRAPH_GROWTH = 32;
  static final int MIN_GRAPH_BACKUPS = 32;
  static final int MAX_GRAPH_SWEEPS = 500;
  static final int MAX_OCCUPANCY_SWEEPS = 16;

  /** Value iteration on the graph stops once a sweep moves no bound by this share of the gap. */
  static final double GRAPH_SETTLED = 1e-4;

  /** Gains that add up to less than this share of the gap are not worth their vectors. */
  static final double FORGONE_SHARE = 0.05;

  /** Weights that agree but for so many last bits mostly share a hash, and so a node. */
  static final int IGNORED_BITS = 18;

  /** Following a link of the graph, in multiplications. */
  static final int LINK_WORK = 16;

  private Tuning() {}
}
