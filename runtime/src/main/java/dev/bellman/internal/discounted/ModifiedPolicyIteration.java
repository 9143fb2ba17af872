package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.RandomWalks;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.OrderedPolicy;
import dev.bellman.internal.kernels.PolicySweeps;

/**
 * Modified policy iteration (Puterman and Shin). Each step takes the greedy policy of V, with rows
 * P, and adds to V an approximation of d = (T V − V) + γP d, from a limited number of {@link
 * AcceleratedSweeps}. Once those look like being many, the states are put in a better order.
 */
final class ModifiedPolicyIteration implements ImprovementStep {

  private final DiscountedProblem problem;
  private final OptimalityOperator operator;
  private final boolean givesWay;
  private final ForcingTerm forcing = new ForcingTerm();
  private final RandomWalks walks;
  private PolicySweeps policy;
  private AcceleratedSweeps sweeps;
  private long sweepsBeforeOrder = Tuning.SWEEPS_BEFORE_ORDER;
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
    boolean isLevel =
        solved && Math.abs(residual.span() - levelSpan) < Tuning.LEVEL_WITHIN * levelSpan;
    level = isLevel ? level + 1 : 0;
    levelSpan = isLevel ? levelSpan : residual.span();
    if (givesWay && level >= Tuning.MAX_LEVEL_POLICIES) {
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
    problem.budget().spend((count + Tuning.SWEEPS_TO_FOLLOW) * work);
    if (givesWay && !problem.suitsFloats() && !(left <= enough)) {
      // What is left is a slow part, which these sweeps would only make worse.
      return false;
    }
    sweeps.finish();
    solved = left < Tuning.SHARE_LEFT_IF_SOLVED * first;
    sweepsSinceOrder += count;
    digitsSinceOrder += left > 0 && left < first ? Math.log10(first / left) : 0;
    return true;
  }

  private double reduction(int[] choice, SpanBound residual, double goal) {
    double rough = forcing.reduction(choice, residual, goal);
    sinceHalved = residual.span() < halvedTo / 2 ? 0 : sinceHalved + 1;
    halvedTo = sinceHalved == 0 ? residual.span() : halvedTo;
    // Near a discount of 1, the error of rough evaluations can swing the policy to and fro.
    if (sinceHalved >= Tuning.POLICIES_WITHOUT_HALVING) {
      return Tuning.BEST_REDUCTION;
    }
    return Math.max(Tuning.SURE_REDUCTION, Tuning.ROUGHNESS * rough);
  }

  private long maxSweeps(long work) {
    long improvement = problem.sweeps(1) + problem.tables().pairs();
    long max = Tuning.FREE_SWEEPS + Tuning.IMPROVEMENTS_PER_EVALUATION * improvement / work;
    return forcing.changed() < Tuning.NEARLY_FINAL ? 2 * max : max;
  }

  /** Sweeps that are not in place treat a constant alike everywhere, so any states will do. */
  private int[] visits(int[] choice) {
    int more = policy.isInPlace() ? choice.length / Tuning.STATES_PER_VISIT : 0;
    int count =
        problem.ignoresConstants() ? Math.min(Tuning.MAX_VISITS, Tuning.MIN_VISITS + more) : 0;
    return walks.visits(choice, count);
  }

  private void reorderIfWorthIt(int[] choice, double digitsLeft) {
    double sweepsAhead = digitsLeft * (double) sweepsSinceOrder / Math.max(1, digitsSinceOrder);
    if (sweepsSinceOrder < sweepsBeforeOrder || !(sweepsAhead > Tuning.MIN_SWEEPS_AHEAD)) {
      return;
    }
    if (policy instanceof OrderedPolicy ordered) {
      ordered.reorder(choice);
      sweepsBeforeOrder *= Tuning.GROWTH_OF_WAIT;
    } else if (operator.gainsByCopy() && problem.affordsPolicyCopy()) {
      policy = operator.orderedPolicy();
      sweeps = new AcceleratedSweeps(problem, policy);
    }
    sweepsSinceOrder = 0;
    digitsSinceOrder = 0;
  }
}
