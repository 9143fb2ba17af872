package dev.bellman.internal.total;

/**
 * Policy iteration for a stochastic shortest path problem (Bertsekas and Tsitsiklis), on a {@link
 * Region} and in plain doubles. Sweeps x(s) ← max(r + P x) improve the policy. Then its system (I −
 * P) d = r + P x − x is solved: roughly while the policy still changes much, then fully. The policy
 * is always proper when it is evaluated, so that the system has a solution.
 */
final class PolicyIteration {
  /** Whether the values have come to within the tolerance. */
  boolean converged;

  private final Region region;
  private final RoughProblem goal;
  private final Sweeps sweeps;
  private final ProperChoice proper;
  private final PolicyEquations equations;
  private final PolicyHistory history = new PolicyHistory();

  /** The goal, or that with a higher penalty. */
  private RoughProblem problem;

  /** Whether that penalty has yet to fall. */
  private boolean staged;

  PolicyIteration(
      Region region, RoughProblem goal, PolicyEquations equations, ProperChoice proper) {
    this.region = region;
    this.goal = goal;
    this.equations = equations;
    this.proper = proper;
    problem = goal;
    sweeps = new Sweeps(region, goal);
  }

  /**
   * Iterates until the values settle or stall. False if they leave the useful range.
   *
   * @param firstToCompare the first iteration that may change the policy
   */
  boolean run(int firstToCompare, int maxIterations) {
    for (int iteration = 0; iteration < maxIterations; iteration++) {
      double change = relax(goal.improves() && region.hasChoices && iteration >= firstToCompare);
      if (!proper.restore()) {
        return true;
      }
      double switched = proper.accept();
      if (!(sweeps.largest < goal.ceiling()) || Double.isNaN(change)) {
        return false;
      }
      if (!staged && iteration >= firstToCompare) {
        history.add(proper.fingerprint(), change);
        converged = change <= sweeps.tolerance();
        if (converged || history.hasStalled(goal.hasOwnScale())) {
          return true;
        }
      }
      countIteration();
      evaluate(iteration, change, switched);
    }
    return true;
  }

  private void evaluate(int iteration, double change, double switched) {
    double residual = Math.max(Math.max(change, -problem.bonus()), sweeps.tolerance());
    setPenalty(residual, iteration);
    boolean hasScale = problem.relative() && (iteration > 0 || !problem.hasOwnScale());
    equations.follow(problem, leak(), hasScale && isWidelySpread());
    double share =
        Math.max(sweeps.tolerance() / 4 / residual, looseness(iteration, change, switched));
    if (history.wasSlow()) {
      equations.distrustKrylov();
    }

    equations.correct(problem, Math.max(Tuning.MIN_SHARE, Math.min(Tuning.MAX_SHARE, share)));
  }

  /**
   * Among free steps, values that overshoot draw the policy into places that it never leaves. So
   * solves must be as exact as the penalty is small, and a wide component lowers it in stages.
   */
  private void setPenalty(double residual, int iteration) {
    if (goal.bonus() < 0 && region.mayWait() && (iteration == 0 || staged)) {
      double least = Math.max(-goal.bonus(), Tuning.MIN_PENALTY * sweeps.largest);
      double last = iteration == 0 ? Double.POSITIVE_INFINITY : -problem.bonus();
      double penalty = region.isWide() ? Math.min(last, Tuning.PENALTY_PER_RESIDUAL * residual) : 0;
      staged = penalty > least;
      problem = goal.withPenalty(Math.max(penalty, least));
      sweeps.turnTo(problem);
    }
  }

  /** The share of the residuals that a solve may leave because the next will differ anyway. */
  private double looseness(int iteration, double change, double switched) {
    if (goal.hasOwnScale() && !goal.improves() && iteration > 0) {
      // A step of Newton's method leaves about the square of the change.
      return change;
    }
    boolean penalized = problem.bonus() < 0 && region.mayWait();
    return iteration >= Tuning.MAX_LOOSE_ITERATIONS || penalized ? 0 : switched;
  }

  /** The share of the future that a solve cuts off at each step, which keeps it in range. */
  private double leak() {
    if (goal.ceiling() < Double.POSITIVE_INFINITY) {
      // A slow policy's bonus, which is four times the tolerance, still adds up to the ceiling.
      return Math.min(goal.tolerance() / goal.ceiling(), Tuning.MAX_SHARE);
    }
    double leak = problem.bonus() < 0 ? -problem.bonus() / sweeps.largest : Tuning.DEFAULT_LEAK;
    return !history.wasSlow() && (goal.improves() || region.quotient == null) && region.hasChoices
        ? Math.min(leak, Tuning.MAX_SHARE)
        : 0;
  }

  /** Sweeps while that pays, and returns the last change in units. */
  private double relax(boolean compares) {
    double earlier = Double.POSITIVE_INFINITY;
    for (int trip = 1; ; trip++) {
      int switches = sweeps.switches;
      double change = sweeps.sweep(true, compares);
      if (change > sweeps.tolerance()) {
        change = sweeps.sweep(false, compares);
      }
      boolean switching = sweeps.switches > switches && trip < Tuning.MAX_ROUND_TRIPS;
      boolean contracting = trip > 1 && change < Tuning.GOOD_CONTRACTION * earlier;
      if (!(change > sweeps.tolerance() && (switching || contracting))) {
        return change;
      }
      earlier = change;
    }
  }

  /** Only a component with most of the nodes counts, or many small ones would use up a cap. */
  private void countIteration() {
    if (region.quotient == null || region.size() > region.graph.states / 2) {
      region.graph.budget.iterated(Double.POSITIVE_INFINITY, 0);
      region.graph.budget.allowIteration(Long.MAX_VALUE);
    }
  }

  private boolean isWidelySpread() {
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int at = region.from; at < region.to; at++) {
      double unit = problem.unit(region.order[at]);
      least = unit < least ? unit : least;
      most = unit > most ? unit : most;
    }
    return most > Tuning.MAX_UNSCALED_SPREAD * least;
  }
}
