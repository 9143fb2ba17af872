package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.numeric.Vectors;

/** Finds the best policy at given prices, and keeps the least bound that any prices have proved. */
final class Pricing {
  /** The first policy only starts the search, so it gets four digits. */
  private static final Tolerance FIRST_TOLERANCE = Tolerance.of(0).share(1e4);

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final Targets targets;

  /** A proved bound on the reward of every policy within the limits. */
  double upper = Double.POSITIVE_INFINITY;

  /** The weights that prove that bound, and the best policy for them. */
  double[] upperWeights;

  int[] upperChoice = {};

  double[] lastWeights = {0};
  boolean lastWasCycle;

  /** Whether the search has a result that will do, so that a slow solve may be given up. */
  boolean isOptional;

  Pricing(FlowProblem problem, Targets targets) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.targets = targets;
    upperWeights = new double[objectives.count()];
    upperWeights[0] = 1;
  }

  /** The policy that starts a search, which pays no heed to the limits. */
  int[] first() {
    if (price(upperWeights, FIRST_TOLERANCE).cycle() != null) {
      // Cycles can only be added to play that ends.
      upperChoice = problem.optimum(new double[objectives.count()], FIRST_TOLERANCE).choice();
    }
    return upperChoice;
  }

  FlowProblem.Optimum price(double[] weights, Tolerance tolerance) {
    FlowProblem.Optimum best =
        isOptional
            ? problem.optimumIfQuick(weights, tolerance)
            : problem.optimum(weights, tolerance);
    lastWeights = weights;
    lastWasCycle = best.cycle() != null;
    double bound = objectives.dualBound(weights, best.upper());
    if (weights[0] > 0 && bound < upper) {
      upper = bound;
      upperWeights = weights;
      upperChoice = best.choice();
    }
    return best;
  }

  /** How much better than the master's mixture one that keeps the same margins may be. */
  double gap(Mix mix) {
    return upperWithinMargins() - mix.totals()[0];
  }

  /** What the weighted sum comes to above the weighted targets. */
  double dualBound(double[] weights, double[] totals) {
    return objectives.dualBound(weights, Vectors.dot(weights, totals)) - targets.cost(weights);
  }

  /** The bound for the policies that also keep the margins. */
  double upperWithinMargins() {
    return upper - targets.cost(upperWeights);
  }
}
