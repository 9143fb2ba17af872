package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.discounted.Portfolio.Entry;
import dev.bellman.internal.graph.RandomWalks;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The default. A model without cycles takes one pass. Any other gets a {@link Portfolio} of {@link
 * ModifiedPolicyIteration}, {@link Relaxation}, {@link PolicyIteration} and {@link
 * PrioritizedSweeping}. The model's shape decides only which has the first turn: relaxation where
 * values travel along long paths, policy iteration on a grid where they diffuse and in a small
 * model that is cheap to eliminate, and otherwise the first. Counted work decides how long each
 * goes on.
 */
final class Automatic implements ImprovementStep {

  private final DiscountedProblem problem;
  private final OptimalityOperator operator;
  private @Nullable Portfolio portfolio;
  private boolean passTried;

  Automatic(DiscountedProblem problem, OptimalityOperator operator) {
    this.problem = problem;
    this.operator = operator;
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
    if (!passTried) {
      passTried = true;
      if (solveIfAcyclic(values)) {
        return true;
      }
    }
    if (portfolio == null) {
      portfolio = new Portfolio(problem, entries());
    }
    return portfolio.advance(values, image, residual, goal);
  }

  private boolean solveIfAcyclic(double[] values) {
    long transitions = problem.tables().measures.transitions();
    return !problem.isSmall()
        && transitions <= problem.sweeps(Tuning.MAX_SWEEPS_PER_PASS)
        && DiscountedProblem.affords(2L * Integer.BYTES * transitions)
        && operator.solveIfAcyclic(values, problem.budget());
  }

  private List<Entry> entries() {
    if (problem.isSmall()) {
      return eliminationWork() > Tuning.MAX_WORK_TO_ELIMINATE_FIRST && problem.suitsFloats()
          ? List.of(
              modifiedPolicyIteration(true, Tuning.POLICIES_IF_SMALL, 1),
              policyIteration(1000),
              prioritizedSweeping())
          : List.of(policyIteration(1000), prioritizedSweeping());
    }
    boolean grid = problem.structure().isRegularGrid();
    boolean paths =
        grid && TableStructure.likeliestShare(problem.tables()) >= Tuning.MIN_SHARE_ON_GRID;
    boolean longPaths = problem.horizon() >= Tuning.MIN_HORIZON_FOR_PATHS;
    boolean solvable = PolicyIteration.fits(problem);
    int divisor = creditDivisor();
    List<Entry> entries = new ArrayList<>();
    // It needs the least memory, so it stays if the full kind won't fit.
    entries.add(modifiedPolicyIteration(solvable, Tuning.POLICIES_AT_FIRST, divisor));
    if (paths) {
      entries.add(longPaths ? 0 : 1, stencilRelaxation());
    } else if (Relaxation.fits(problem)) {
      entries.add(longPaths && endIsFar() ? 0 : 1, relaxation(divisor));
    }
    if (problem.suitsFloats()) {
      // It may have given way to sweeps that suit the model less.
      entries.add(modifiedPolicyIteration(false, Tuning.POLICIES_ON_RETURN, divisor));
    }
    if (solvable) {
      boolean diffuses = grid && !paths && problem.ignoresConstants();
      boolean first = diffuses && problem.horizon() > Tuning.MAX_HORIZON_OF_SWEEPS;
      entries.add(first ? 0 : entries.size(), policyIteration(12));
    }
    if (PrioritizedSweeping.fits(problem)) {
      entries.add(prioritizedSweeping());
    }
    return entries;
  }

  /** About the multiplications that eliminate the greedy policy's rows within their envelope. */
  private long eliminationWork() {
    Tables tables = problem.tables();
    int[] choice = operator.choice();
    long work = 0;
    for (int s = 0, last = 0; s < choice.length; s++) {
      if (choice[s] >= 0) {
        last = Math.max(last, tables.target(choice[s], tables.end(choice[s]) - 1));
        work += (long) Math.max(0, s - tables.base[choice[s]]) * Math.max(0, last - s);
      }
    }
    return work;
  }

  /** Whether values must spread along paths, from an end that a first policy doesn't find. */
  private boolean endIsFar() {
    RandomWalks walks = new RandomWalks(problem.tables());
    return problem.unguided()
        && walks.canEnd()
        && TableStructure.likeliestShare(problem.tables()) >= Tuning.MIN_SHARE_OF_PATHS
        && !walks.endsSoon(operator.choice());
  }

  private Entry modifiedPolicyIteration(boolean givesWay, int policies, int divisor) {
    long policy = problem.sweeps(1) + Tuning.SWEEPS_PER_POLICY * problem.policySweep();
    return new Entry(
        lap -> new ModifiedPolicyIteration(problem, operator, givesWay),
        policies * policy / divisor,
        Tuning.POLICIES_PER_DIGIT * policy / divisor);
  }

  private Entry relaxation(int divisor) {
    return new Entry(
        lap -> new Relaxation(problem, operator, lap),
        problem.sweeps(80) / divisor,
        problem.sweeps(30));
  }

  /** Values must first cross the grid, which takes about half as many sweeps as it is wide. */
  private Entry stencilRelaxation() {
    return new Entry(
        lap -> new StencilRelaxation(problem, operator, lap),
        problem.sweeps((int) Math.sqrt(problem.tables().states) / 2),
        problem.sweeps(130));
  }

  /** Its first policies often gain nothing that shows in the residual. */
  private Entry policyIteration(int sweeps) {
    long credit = problem.sweeps(sweeps) + 400 * problem.policySweep();
    return new Entry(lap -> new PolicyIteration(problem, operator, false), credit, credit / 3);
  }

  private Entry prioritizedSweeping() {
    return new Entry(
        lap -> PrioritizedSweeping.of(problem, operator), problem.sweeps(1), problem.sweeps(40));
  }

  /**
   * Sweeps get less work in two cases. On a line, elimination makes policy iteration cheap. And
   * very near a discount of 1, a dozen calls that gain nothing are taken for rounding and the
   * solver starts again, so policy iteration must have had its turn by then.
   */
  private int creditDivisor() {
    boolean longLine =
        problem.horizon() > Tuning.MAX_HORIZON_OF_SWEEPS && TableStructure.isLine(problem.tables());
    return longLine || !problem.suitsFloats() ? 8 : 1;
  }
}
