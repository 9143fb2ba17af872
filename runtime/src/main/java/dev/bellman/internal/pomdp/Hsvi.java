package dev.bellman.internal.pomdp;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Heuristic search value iteration (Smith and Simmons). An iteration is one {@link Trial} from the
 * start, or one growth of the {@link BeliefGraph}: mostly the one whose upper bound is heading
 * lower. Sweeps over the beliefs met spread what trials find. The bounds hold after every update,
 * so the search may end at any time.
 */
public final class Hsvi {
  /** The budget of a search that has neither a timeout nor a cap on iterations. */
  private static final long DEFAULT_WORK = 20_000_000_000L;

  /** The default gap, as a share of the value. */
  private static final double DEFAULT_GAP = 5e-4;

  /**
   * What to solve.
   *
   * @param t the step to start at; 0 without a horizon
   * @param starts the beliefs that may be the first, none empty, weighted by their chances
   * @param ceiling bounds on each state's value if states were seen; not asked with a horizon
   */
  public record Problem(
      HiddenModel model,
      int t,
      List<UnnormalizedBelief> starts,
      Function<Budget, double[]> ceiling) {}

  private final Problem problem;
  private final double tolerance;
  private final Budget budget;
  private final Search search;
  private final OutwardRounding rounding;
  private final Bounds bounds;
  private final Trial trial;
  private final double smallestReward;
  private long sweepCost;
  private long workAfterSweep;
  private double gapAfterSweep;
  private int patience = 1;
  private boolean stalled;
  private int graphBackups = Tuning.MIN_GRAPH_BACKUPS;
  private final BoundByWork trials = new BoundByWork();
  private final BoundByWork graph = new BoundByWork();
  private double lower = Double.NEGATIVE_INFINITY;
  private double upperOfTrials = Double.POSITIVE_INFINITY;
  private double upperOfGraph = Double.POSITIVE_INFINITY;

  /**
   * Finds the first bounds.
   *
   * @param tolerance the gap to reach, or 0 for the default
   * @throws Unsolvable if there are none
   * @throws Stopped if the budget ends first
   */
  public Hsvi(Problem problem, double tolerance, Budget budget) {
    this.problem = problem;
    this.tolerance = tolerance;
    this.budget = budget;
    search = Search.of(problem.model(), new OutwardRounding(problem.model()), budget);

    rounding = search.rounding();
    bounds = FirstBounds.of(problem, search);
    trial = new Trial(search, bounds);
    smallestReward = smallestReward(problem.model());
    measure();
  }

  /** Narrows the gap until it is small enough, or returns why it could not. */
  public Optional<Stopped.Reason> search() {
    try {
      narrow();
      return Optional.empty();
    } catch (Stopped stopped) {
      stalled = stopped.reason == Stopped.Reason.STALL;
      measure();
      return isClosed() ? Optional.empty() : Optional.of(stopped.reason);
    }
  }

  /**
   * Adds stored plans to the lower bound, if each is at most its own backup.
   *
   * @return the position of a plan that is not, or −1
   */
  public int adopt(List<Plan> plans) {
    Search checking = Search.of(problem.model(), rounding.withoutSpare(), budget);
    for (int i = 0; i < plans.size(); i++) {
      if (!PlanBackup.proves(checking, plans.get(i))) {
        return i;
      }
    }
    plans.forEach(plan -> bounds.lower.get(plan.t).add(plan, budget));
    measure();
    return -1;
  }

  public Bounds bounds() {
    return bounds;
  }

  /** What the policy earns at least from the start. */
  public double lower() {
    return lower;
  }

  /** What no policy can beat from the start. */
  public double upper() {
    return Math.min(upperOfTrials, upperOfGraph);
  }

  public double gap() {
    return Rounding.up(upper() - lower);
  }

  public boolean isClosed() {
    // As for a fully observed model, the default gives way where rounding stops it.
    boolean excused = stalled && tolerance == 0 && gap() <= 1e-8 * rounding.maxReward;
    return gap() <= aim() || excused;
  }

  /** The gap that counts as closed. */
  public double aim() {
    if (tolerance > 0) {
      return tolerance;
    }
    // The value is at least this far from 0, whatever the search finds later.
    double magnitude = Math.max(lower, -upper());
    return DEFAULT_GAP * Math.max(magnitude, smallestReward);
  }

  private void narrow() {
    int idle = 0;
    while (gap() > aim()) {
      if (idle == Tuning.MAX_IDLE_TRIALS) {
        throw new Stopped(Stopped.Reason.STALL);
      }
      if (search.storage().room() < 0) {
        throw new Stopped(Stopped.Reason.MEMORY);
      }
      budget.allowWork(DEFAULT_WORK);
      long before = budget.work();
      if (!problem.model().hasHorizon() && bounds.graph.hasRoom() && graph.isDueBefore(trials)) {
        growGraph();
        graph.record(budget.work() - before, upperOfGraph);
      } else {
        double target =
            Math.scalb(Math.max(0.95 * aim(), Tuning.TARGET_SHARE * gapOfTrials()), -idle);
        idle = trial.run(problem.t(), problem.starts(), target) ? 0 : idle + 1;
        measure();
        sweepIfDue();
        trials.record(budget.work() - before, upperOfTrials);
      }
      budget.iterated(gap(), aim());
    }
  }

  /** Grows the graph, and improves the policy at its most visited beliefs. */
  private void growGraph() {
    long before = budget.work();
    double lowerBefore = lower;
    double upperBefore = upperOfGraph;
    bounds.graph.grow(problem.starts(), bounds.lower.get(0), gap());
    long onUpper = budget.work() - before;
    measure();
    List<BeliefNode> visited = bounds.graph.mostVisited(graphBackups);
    for (int i = visited.size() - 1; i >= 0; i--) {
      budget.checkClock();
      BeliefNode node = visited.get(i);
      trial.tightenLower(
          node.belief, node.q, Tuning.FORGONE_SHARE * gap() / (visited.size() * node.occupancy));
    }
    long onLower = budget.work() - before - onUpper;
    improvePolicy(onUpper / 2 + onLower);
    // Backups get up to the graph's own work while they narrow the gap more, and else an eighth.
    boolean paid = (lower - lowerBefore) * onUpper > (upperBefore - upperOfGraph) * onLower;
    boolean more = onLower < (paid ? onUpper : onUpper / 8);
    graphBackups =
        Math.max(Tuning.MIN_GRAPH_BACKUPS, more ? 2 * visited.size() : visited.size() / 2);
    workAfterSweep += budget.work() - before;
  }

  private void improvePolicy(long work) {
    PolicyGraph.improve(search, bounds.lower.get(0), problem.starts(), gap(), work);
    measure();
  }

  /** Sweeps get at most as much arithmetic as trials, and less while they narrow the gap less. */
  private void sweepIfDue() {
    long onTrials = budget.work() - workAfterSweep;
    if (onTrials < patience * sweepCost) {
      return;
    }
    double gapBefore = gapOfTrials();
    trial.sweep(problem.t());
    improvePolicy(onTrials / 2);
    sweepCost = budget.work() - workAfterSweep - onTrials;
    boolean paid = (gapBefore - gapOfTrials()) * onTrials > (gapAfterSweep - gapBefore) * sweepCost;
    patience = paid ? 1 : Math.min(Tuning.MAX_PATIENCE, 2 * patience);
    workAfterSweep = budget.work();
    gapAfterSweep = gapOfTrials();
  }

  private double gapOfTrials() {
    return upperOfTrials - lower;
  }

  private void measure() {
    int t = problem.t();
    lower = Math.max(lower, atStart(start -> rounding.down(bounds.lower(t, start))));
    upperOfTrials =
        Math.min(
            upperOfTrials, atStart(start -> rounding.up(bounds.upper.get(t).value(start, budget))));
    upperOfGraph = Math.min(upperOfGraph, atStart(start -> rounding.up(bounds.graph.upper(start))));
  }

  private double atStart(ToDoubleFunction<UnnormalizedBelief> bound) {
    double sum = 0;
    for (UnnormalizedBelief start : problem.starts()) {
      sum += bound.applyAsDouble(start);
    }
    return sum;
  }

  /** The smallest |reward| or |final value| that is not 0; 0 if there is none. */
  private static double smallestReward(HiddenModel model) {
    double smallest = Tolerance.leastNonZero(model.finalValues());
    for (Tables tables : model.steps.all()) {
      smallest = Math.min(smallest, tables.leastReward());
    }
    return smallest == Double.POSITIVE_INFINITY ? 0 : smallest;
  }
}
