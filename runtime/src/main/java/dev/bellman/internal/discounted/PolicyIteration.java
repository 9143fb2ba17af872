package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.Sweep;
import dev.bellman.internal.linear.ChainSolver;
import org.jspecify.annotations.Nullable;

/**
 * Howard's policy iteration. Each step takes the greedy policy of V, with rows P, and adds to V the
 * solution d of (I − γP) d = T V − V, which gives that policy's values. This is Newton's method on
 * T V = V (Puterman and Brumelle), so the system need only be solved as far as {@link ForcingTerm}
 * says.
 */
final class PolicyIteration implements ImprovementStep {

  // About what a policy's system takes.
  private static final long BYTES_PER_ENTRY = 30;
  private static final long BYTES_PER_STATE = 120;

  private final DiscountedProblem problem;
  private final Sweep operator;
  private final boolean exact;
  private final ChainSolver solver;

  private final ForcingTerm forcing = new ForcingTerm();
  private @Nullable Chain chain;

  /**
   * If not exact, a policy is evaluated only as far as {@link ForcingTerm} says, and in a small
   * model a few sweeps come first, each of which lets the policy see one step further.
   */
  PolicyIteration(DiscountedProblem problem, Sweep operator, boolean exact) {
    this.problem = problem;
    this.operator = operator;
    this.exact = exact;
    this.solver = problem.chainSolver();

    if (!exact) {
      solver.skipSweeps();
    }
    if (problem.structure().isRegularGrid()) {
      // Its own order keeps neighbours together, which lumping and the sweeps both rely on.
      solver.keepOrder();
    }
  }

  static boolean fits(DiscountedProblem problem) {
    return DiscountedProblem.affords(
        BYTES_PER_ENTRY * problem.policyEntries() + BYTES_PER_STATE * problem.tables().states);
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound checked, double goal) {
    if (!exact && !problem.isSmall() && forcing.isCreeping()) {
      return false;
    }
    problem.budget().record("PolicyIteration");
    SpanBound residual = lookAhead(values, image, checked);

    int[] choice = operator.choice();
    double rough = forcing.reduction(choice, residual, goal);
    double reduction = problem.isSmall() ? 0 : exact ? residual.reductionFor(goal) : rough;
    if (forcing.isStuck()) {
      solver.distrustKrylov();
    }
    chain = operator.chosenRows(chain);
    solver.follow(chain, forcing.isSettling());
    NewtonStep.take(problem, values, image, residual, rhs -> solver.solve(rhs, reduction));
    return true;
  }

  private SpanBound lookAhead(double[] values, double[] image, SpanBound residual) {
    int usual =
        problem.structure().isGenerated()
            ? Tuning.GENERATED_LOOKAHEAD
            : (int)
                Math.min(
                    Tuning.SMALL_LOOKAHEAD,
                    Tuning.WORK_OF_LOOKAHEAD / (2 * problem.structure().sweepWork() + 1));
    int pairs = exact || !problem.isSmall() ? 0 : usual;
    for (int i = 0; i < pairs; i++) {
      problem.budget().checkClock();
      operator.apply(image, values);
      operator.apply(values, image);
    }
    problem.budget().spend(problem.sweeps(2 * pairs));
    return pairs == 0 ? residual : SpanBound.of(operator, problem.discount(), values, image);
  }
}
