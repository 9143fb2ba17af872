package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.RandomWalks;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.OrderedPolicy;
import dev.bellman.internal.kernels.PolicySweeps;

/**
 * Puterman and Shin: each greedy policy gets a limited number of sweeps of its own, which here are
 * {@link AcceleratedSweeps}. Once they look like being many, the states are put in a better order.
 */
final class ModifiedPolicyIteration implements ImprovementStep {
  // What single precision mostly reaches in one go, and the most that it ever does.
  private static final double SURE_REDUCTION = 1e-4;
  private static final double MIN_REDUCTION = 1e-6;

  /** After so many policies that haven't halved the span, each is evaluated as well as can be. */
  private static final int PATIENCE = 2;

  /** These sweeps are cheap to start again, so they stop sooner than a linear solver would. */
  private static final double ROUGHNESS = 2;

  // A policy's sweeps are limited to so many, and so many times the work of improving it.
  private static final int FREE_SWEEPS = 8;
  private static final int IMPROVEMENTS_PER_EVALUATION = 2;

  /** A policy of which a smaller share has changed gets twice as many. */
  private static final double NEARLY_FINAL = 1e-3;

  // In sweeps: following a policy, the wait before a first order, and what an order must save.
  private static final int SWEEPS_TO_FOLLOW = 4;
  private static final int SWEEPS_BEFORE_ORDER = 24;
  private static final int MIN_SWEEPS_AHEAD = 80;

  /** Each new order gains less, so the wait for the next grows by this factor. */
  private static final int GROWTH_OF_WAIT = 4;

  private static final int STATES_PER_VISIT = 16;
  private static final int MAX_VISITS = 1000;
  private static final int MIN_VISITS = 16;

  // Policies are solved, and yet the span stays within this share for so many of them.
  private static final double LEVEL_WITHIN = 0.25;
  private static final int MAX_LEVEL = 4;
  private static final double SOLVED = 0.7;

  private final DiscountedProblem problem;
  private final OptimalityOperator operator;
  private final boolean givesWay;
  private final ForcingTerm forcing = new ForcingTerm();
  private final RandomWalks walks;
  private PolicySweeps policy;
  private AcceleratedSweeps sweeps;
  private long sweepsBeforeOrder = SWEEPS_BEFORE_ORDER;
  private long sweepsSinceOrder;
  private double digitsSinceOrder;
  private boolean solved;
  private double levelSpan;
  private int level;
  private double halvedTo = Double.POSITIVE_INFINITY;
  private int sinceHalved;

  /** If it gives way, it stops where improvements spread by only a few states with each policy. */
  ModifiedPolicyIteration(
      DiscountedProblem problem, OptimalityOperator operator, boolean givesWay) {
    problem.budget().record("ModifiedPolicyIteration");
    this.problem = problem;
    this.operator = operator;
    this.givesWay = givesWay;
    walks = new RandomWalks(problem.tables());
    policy = operator.policySweeps(problem.affordsPolicyCopy());
    sweeps = new AcceleratedSweeps(problem, policy);
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
    boolean isLevel = solved && Math.abs(residual.span() - levelSpan) < LEVEL_WITHIN * levelSpan;
    level = isLevel ? level + 1 : 0;
    levelSpan = isLevel ? levelSpan : residual.span();
    if (givesWay && level >= MAX_LEVEL) {
      return false;
    }
    int[] choice = operator.choice();
    double reduction = reduction(choice, residual, goal);
    reorderIfWorthIt(choice, Math.log10(residual.span() / goal));
    long work = policy.follow(choice) + (long) PolicySweeps.WORK_PER_STATE * values.length;
    double first = sweeps.start(values, image, residual, visits(choice));
    double enough = first * reduction;
    double left = Double.POSITIVE_INFINITY;
    int count = 0;
    for (long max = maxSweeps(work); count < max && left > enough; count++) {
      problem.budget().checkClock();
      left = sweeps.step();
    }
    problem.budget().spend((count + SWEEPS_TO_FOLLOW) * work);
    if (givesWay && !problem.suitsFloats() && !(left <= enough)) {
      // What is left is a slow part, which these sweeps would only make worse.
      return false;
    }
    sweeps.finish();
    solved = left < SOLVED * first;
    sweepsSinceOrder += count;
    digitsSinceOrder += left > 0 && left < first ? Math.log10(first / left) : 0;
    return true;
  }

  private double reduction(int[] choice, SpanBound residual, double goal) {
    double rough = forcing.reduction(choice, residual, goal);
    sinceHalved = residual.span() < halvedTo / 2 ? 0 : sinceHalved + 1;
    halvedTo = sinceHalved == 0 ? residual.span() : halvedTo;
    // Near a discount of 1, the error of rough evaluations can swing the policy to and fro.
    if (sinceHalved >= PATIENCE) {
      return MIN_REDUCTION;
    }
    return Math.max(SURE_REDUCTION, ROUGHNESS * rough);
  }

  private long maxSweeps(long work) {
    long improvement = problem.sweeps(1) + problem.tables().pairs();
    long max = FREE_SWEEPS + IMPROVEMENTS_PER_EVALUATION * improvement / work;
    return forcing.changed() < NEARLY_FINAL ? 2 * max : max;
  }

  /** Sweeps that are not in place treat a constant alike everywhere, so any states will do. */
  private int[] visits(int[] choice) {
    int more = policy.isInPlace() ? choice.length / STATES_PER_VISIT : 0;
    int count = problem.ignoresConstants() ? Math.min(MAX_VISITS, MIN_VISITS + more) : 0;
    return walks.visits(choice, count);
  }

  private void reorderIfWorthIt(int[] choice, double digitsLeft) {
    double sweepsAhead = digitsLeft * (double) sweepsSinceOrder / Math.max(1, digitsSinceOrder);
    if (sweepsSinceOrder < sweepsBeforeOrder || !(sweepsAhead > MIN_SWEEPS_AHEAD)) {
      return;
    }
    if (policy instanceof OrderedPolicy ordered) {
      ordered.reorder(choice);
      sweepsBeforeOrder *= GROWTH_OF_WAIT;
    } else if (operator.gainsByCopy() && problem.affordsPolicyCopy()) {
      policy = operator.orderedPolicy();
      sweeps = new AcceleratedSweeps(problem, policy);
    }
    sweepsSinceOrder = 0;
    digitsSinceOrder = 0;
  }
}
