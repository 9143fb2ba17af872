package dev.bellman.internal.tree;

/** Tuned guesses. They decide which tree is found, and no proof rests on them. */
final class Tuning {
  // Trials.

  /** The chance of stopping in each step that stands in for no discount. */
  static final double LEAK = 1e-7;

  /** The share of a value that plain doubles may get wrong in one backup. */
  static final double ROUNDING = 1e-13;

  /** How far the residuals of a tree's visits and values are brought down. */
  static final double REDUCTION = 1e-6;

  /** The share of the weight that is spread evenly over the points that a tree reaches. */
  static final double EVEN_WEIGHT = 1e-4;

  /** What a point that is never reached weighs, against the least of those that are. */
  static final double UNREACHED_WEIGHT = 1e-6;

  /** An infinite regret counts as so many times the largest value. */
  static final double HUGE_REGRET = 1e3;

  /** The share of a value that a tie is charged if it brings the end of play no nearer. */
  static final double DAWDLING = 1e-3;

  /** Regrets too small to be seen must not add up to more than this share of the values. */
  static final double EXACT_SHARE = 1e-4;

  /** The share of a limit by which a rough figure may pass it. */
  static final double LIMIT_SLACK = 1e-6;

  // Samples.

  static final int SAMPLED_POINTS = 2000;
  static final int SAMPLED_POINTS_PER_LEAF = 100;

  /** A close round looks for small savings, so its sample is so many times as large. */
  static final int CLOSE_FACTOR = 2;

  /** The most points times leaves in a sample. */
  static final int MAX_COSTS = 4_000_000;

  /** So many actions are tried in every leaf, beside those that a leaf's own points suggest. */
  static final int COMMON_ACTIONS = 16;

  static final int MAX_PREFERENCES = 3;

  // The search on one sample.

  /** The additions that it may take. */
  static final long SEARCH_WORK = 30_000_000;

  static final int CHANGES_PER_LEAF = 4;

  /** A change stops at a node of n leaves with this over n as its chance. */
  static final int STOP_ODDS = 3;

  /** A split is taken to save at least this share of its cost, with the splits below it. */
  static final double PROMISE = 0.02;

  // Rounds.

  /** Trees are tried until their chains have had so many entries, within the next two limits. */
  static final long ENTRIES_TRIED = 3_000_000;

  static final int MIN_ROUNDS = 10;
  static final int MAX_ROUNDS = 40;

  /** The least rounds for each size, while a tree grows. */
  static final int ROUNDS_OF_A_SIZE = 4;

  /** Rounds go on, up to twice as long, while they save this share of the loss. */
  static final double GOOD_PROGRESS = 0.02;

  /** Where a tree loses this share of the largest value, copying the optimum is tried too. */
  static final double LOST_SHARE = 0.5;

  static final double LEAST_DAMPING = 0.05;
  static final int MAX_NUDGES = 100;

  /** The least step of a surcharge, as a share of the price. */
  static final double PRICE_STEP = 0.03;

  /** A search ends once so many rounds have found only trees that it knew. */
  static final int STALE_ROUNDS = 8;

  static final int FIRST_WIDE_ROUNDS = 3;
  static final int WIDE_EVERY = 5;

  /** One in so many close rounds changes the shape of the tree. */
  static final int BOLD_EVERY = 2;

  /** The share of the weights that the visits of the latest tree get. */
  static final double MIX = 0.3;

  /** A leaf must save this share of the loss. */
  static final double LEAST_SAVING = 1e-3;

  /** Beyond so many leaves, little effort goes into saving one. */
  static final int FEW_LEAVES = 32;

  private Tuning() {}
}
