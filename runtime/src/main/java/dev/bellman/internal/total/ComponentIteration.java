package dev.bellman.internal.total;

import org.jspecify.annotations.Nullable;

/**
 * Policy iteration for a stochastic shortest path problem (Bertsekas and Tsitsiklis), on one
 * strongly connected component and in plain doubles. Sweeps x(s) ← max(r + P x) improve the policy.
 * Then its system (I − P) d = r + P x − x is solved: roughly while the policy still changes much,
 * then fully. The policy is always proper when it is evaluated, so that the system has a solution.
 */
final class ComponentIteration {

  private final Quotient model;
  private final Workers workers;
  private final RoughProblem goal;
  private final NonLosingCycles cycles;
  private final TopologicalSolver solver;
  private final boolean alone;
  private final int from;
  private final int to;
  private final Sweeps sweeps;

  private final ProperChoice proper;
  private final PolicyHistory history = new PolicyHistory();
  private @Nullable PolicyEquations equations;

  /** The goal, or that with a higher penalty. */
  private RoughProblem problem;

  /** Whether that penalty has yet to fall. */
  private boolean staged;

  /** One that runs {@code alone}, on the calling thread, may use all threads. */
  ComponentIteration(
      TopologicalSolver solver,
      RoughProblem problem,
      int from,
      int to,
      boolean alone,
      NonLosingCycles cycles) {
    this.model = solver.model;
    this.workers = solver.workers;
    this.problem = problem;
    this.solver = solver;
    this.alone = alone;
    this.goal = problem;
    this.cycles = cycles;
    this.from = from;
    this.to = to;
    sweeps = new Sweeps(model, problem, workers);
    proper = new ProperChoice(model, problem.choice(), from, to);
  }

  /** Iterates until the values settle or stall. False if they leave the useful range. */
  boolean run() {
    if (goal.isFirst(model) && goal.improves() && !model.mostlyFree && !goal.relative()) {
      sweeps.wave(from, to);
    }
    // Where values come from prizes, the first policy must bring them before options are compared.
    int firstToCompare = goal.isFirst(model) && goal.improves() && model.mostlyFree ? 1 : 0;
    for (int iteration = 0; iteration < Tuning.MAX_ITERATIONS; iteration++) {
      double change = relax(goal.improves() && iteration >= firstToCompare);
      if (sweeps.switches > 0 && proper.restore(cycles)) {
        return true;
      }
      sweeps.switches = 0;
      double switched = proper.accept();
      if (!(sweeps.largest < goal.ceiling()) || Double.isNaN(change)) {
        return false;
      }
      if (!staged && iteration >= firstToCompare) {
        history.add(proper.fingerprint(), change);
        if (change <= sweeps.tolerance() || history.hasStalled(goal.hasOwnScale())) {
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
    if (equations == null) {
      equations = solver.equations(from, to, alone);
    }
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
    if (goal.bonus() < 0 && model.mayWait && (iteration == 0 || staged)) {
      double least = Math.max(-goal.bonus(), Tuning.MIN_PENALTY * sweeps.largest);
      double last = iteration == 0 ? Double.POSITIVE_INFINITY : -problem.bonus();
      double penalty =
          model.isWide(from, to) ? Math.min(last, Tuning.PENALTY_PER_RESIDUAL * residual) : 0;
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
    return iteration >= Tuning.MAX_LOOSE_ITERATIONS ? 0 : switched;
  }

  /** The share of the future that a solve cuts off at each step, which keeps it in range. */
  private double leak() {
    if (goal.ceiling() < Double.POSITIVE_INFINITY) {
      // A slow policy's bonus, which is four times the tolerance, still adds up to the ceiling.
      return Math.min(goal.tolerance() / goal.ceiling(), Tuning.MAX_SHARE);
    }
    double leak = problem.bonus() < 0 ? -problem.bonus() / sweeps.largest : Tuning.DEFAULT_LEAK;
    return !history.wasSlow() && goal.improves() && model.hasChoices()
        ? Math.min(leak, Tuning.MAX_SHARE)
        : 0;
  }

  /** Sweeps while that pays, and returns the last change in units. */
  private double relax(boolean compares) {
    double earlier = Double.POSITIVE_INFINITY;
    for (int trip = 1; ; trip++) {
      workers.checkpoint();
      int switches = sweeps.switches;
      double change = sweeps.sweep(from, to - 1, compares);
      if (change > sweeps.tolerance()) {
        change = sweeps.sweep(to - 1, from, compares);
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
    if (to - from > model.nodes / 2) {
      workers.budget.iterated(Double.POSITIVE_INFINITY, 0);
      workers.budget.allowIteration(Long.MAX_VALUE);
    }
  }

  private boolean isWidelySpread() {
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int node = from; node < to; node++) {
      least = Math.min(least, problem.unit(node));
      most = Math.max(most, problem.unit(node));
    }
    return most > Tuning.MAX_UNSCALED_SPREAD * least;
  }
}
