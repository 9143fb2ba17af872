package dev.bellman.internal.discounted;

/** The guesses that steer this package's methods. They change only the speed. */
final class Tuning {

  // PolicyEvaluation, set by a plant of parts, a slippery grid and two queues in series.

  // The sweeps that an evaluation may take at first, and for each digit, before the linear system.
  static final int EVALUATION_CREDIT = 60;
  static final int EVALUATION_WAGE = 36;

  /** Forming and solving a mixed policy's system takes about this many passes over its pairs. */
  static final int PASSES_TO_SOLVE = 30;

  /** Plain sweeps are tried so many times before their rate is believed. */
  static final int TRIAL_SWEEPS = 3;

  static final int MAX_PLAIN_SWEEPS = 400;

  // Automatic: which method goes first, and on what terms.

  // With a shorter horizon, the discount ends a few sweeps before a special method would pay.
  static final int MIN_HORIZON_FOR_PATHS = 50;
  static final int MAX_HORIZON_OF_SWEEPS = 200;

  // Values follow paths if an action's likeliest move has this share; on a grid, the first.
  static final double MIN_SHARE_ON_GRID = 0.65;
  static final double MIN_SHARE_OF_PATHS = 0.5;

  /** One pass reads every transition, shared or not, and may stack them all. */
  static final int MAX_SWEEPS_PER_PASS = 32;

  // The work that modified policy iteration may spend, in policies of so many sweeps each: on its
  // first turn, on a later one, and for each digit gained. It gets much, as the others cost more.
  static final int SWEEPS_PER_POLICY = 15;
  static final int POLICIES_AT_FIRST = 20;
  static final int POLICIES_ON_RETURN = 30;
  static final int POLICIES_PER_DIGIT = 16;

  /** In a small model whose elimination takes more, modified policy iteration has a short turn. */
  static final int MAX_WORK_TO_ELIMINATE_FIRST = 25_000;

  static final int POLICIES_IF_SMALL = 4;

  // ForcingTerm.

  static final double ROUGH_REDUCTION = 0.1;
  static final double EARLY_REDUCTION = 0.03;
  static final double CHANGE_EXPONENT = 0.8;
  static final double FEW_CHANGES = 0.02;
  static final int POLICIES_WITHOUT_RECORD = 8;
  static final int MAX_CREEPING = 3;
  static final double CREEPING_WITHIN = 0.15;

  // ModifiedPolicyIteration.

  // What single precision mostly reaches in one go, and the most that it ever does.
  static final double SURE_REDUCTION = 1e-4;
  static final double BEST_REDUCTION = 1e-6;

  /** After so many policies that haven't halved the span, each is evaluated as well as can be. */
  static final int POLICIES_WITHOUT_HALVING = 2;

  /** These sweeps are cheap to start again, so they stop sooner than a linear solver would. */
  static final double ROUGHNESS = 2;

  // A policy's sweeps are limited to so many, and so many times the work of improving it.
  static final int FREE_SWEEPS = 8;
  static final int IMPROVEMENTS_PER_EVALUATION = 2;

  /** A policy of which a smaller share has changed gets twice as many. */
  static final double NEARLY_FINAL = 1e-3;

  // In sweeps: following a policy, the wait before a first order, and what an order must save.
  static final int SWEEPS_TO_FOLLOW = 4;
  static final int SWEEPS_BEFORE_ORDER = 24;
  static final int MIN_SWEEPS_AHEAD = 80;

  /** Each new order gains less, so the wait for the next grows by this factor. */
  static final int GROWTH_OF_WAIT = 4;

  static final int STATES_PER_VISIT = 16;
  static final int MAX_VISITS = 1000;
  static final int MIN_VISITS = 16;

  // Policies are solved, and yet the span stays within this share for so many of them.
  static final double LEVEL_WITHIN = 0.25;
  static final int MAX_LEVEL_POLICIES = 4;
  static final double SHARE_LEFT_IF_SOLVED = 0.7;

  // PolicyIteration.

  // Pairs of sweeps that cost about as much as one elimination of a small model.
  static final int GENERATED_LOOKAHEAD = 24;
  static final int SMALL_LOOKAHEAD = 3;

  /** With many actions or long rows, fewer sweeps do. */
  static final int WORK_OF_LOOKAHEAD = 10_000;

  // Relaxation.

  /** A component of at most so many states stays in the cache, and is swept until it rests. */
  static final int MAX_SMALL_COMPONENT = 4096;

  static final int SMALL_ROUND = 2;
  static final int MAX_SMALL_SWEEPS = 64;
  static final int LARGE_ROUND = 8;
  static final int MAX_LARGE_SWEEPS = 512;
  static final int SWEEPS_BETWEEN_CHECKS = 12;
  static final double MIN_COSINE = 0.98;
  static final double SLOWEST_MODE = 0.99;

  /** An order with less backflow than this is not worth improving. */
  static final double LITTLE_BACKFLOW = 0.15;

  /** With more than this the policy diffuses, and sweeps of the policy alone do better. */
  static final double MAX_BACKFLOW = 0.18;

  /** From no guess and with fewer digits gained, the values are worth less than a new estimate. */
  static final double MIN_DIGITS_KEPT = 1.5;

  static final int SWEEPS_TO_COPY = 3;

  // RobustSolver.

  /** Nature's move is still changing, so a plain model's residual need only shrink so far. */
  static final double NOMINAL_REDUCTION = 1e-2;

  static final int MAX_NOMINAL_SWEEPS = 400;

  /** So many plain solves mostly settle the actions, and chains can then do the rest. */
  static final int PLAIN_SOLVES_AT_FIRST = 2;

  // StallDetector.

  static final int CHECKS_WITHOUT_RECORD = 12;
  static final int MAX_REFINEMENTS = 12;

  /** A span of so many roundings is all noise. */
  static final int NOISE = 8;

  /**
   * Methods slow down long before that, so where refinement is sure to be needed it starts at so
   * many. What is left to solve grows with 1 / (1 − γ), so this needs a discount not too near 1.
   */
  static final int NEAR_NOISE = 4096;

  static final double MAX_DISCOUNT_TO_START_EARLY = 1 - 1e-6;

  private Tuning() {}
}
