package dev.bellman.internal.constrained;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * The flows that follow from mass put into a chain, which is discounted or stops. Not certified.
 */
final class FlowBalance {
  private static final double REDUCTION = 1e-10;

  private final Chain chain;
  private final double discount;
  private final ChainSolver solver;

  FlowBalance(Chain chain, double discount, Team team, Budget budget) {
    this.chain = chain;
    this.discount = discount;
    solver = new ChainSolver(discount, team, budget);
    solver.follow(chain, false);
  }

  /** The visits to each state, as exactly as doubles allow; in a terminal one, the arrivals. */
  double[] visits(double[] mass) {
    return Arrays.stream(solve(mass)).map(visits -> Math.max(0, visits)).toArray();
  }

  private double[] solve(double[] mass) {
    double[] visits = solver.visits(mass, REDUCTION);
    double[] residual = mass.clone();
    for (int s = 0; s < chain.states; s++) {
      residual[s] -= visits[s];
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        residual[chain.target[k]] += discount * chain.probability[k] * visits[s];
      }
    }
    // Elimination is already more exact than the residual can tell.
    double noise = 16 * Rounding.UNIT * Rounding.maxAbs(visits);
    if (Rounding.maxAbs(residual) > noise) {
      double reduction = noise / Rounding.maxAbs(residual) / 16;
      Vectors.addScaled(visits, 1, solver.visits(residual, reduction));
    }
    return visits;
  }

  /** The change in the visits that follows from a change in the flows of some pairs. */
  double[] response(Tables tables, PairFlows change) {
    double[] mass = new double[tables.states];
    for (int s = 0; s < tables.states; s++) {
      change.move(s, discount, tables, mass, 0);
    }
    double[] visits = solve(mass);
    for (int s = 0; s < visits.length; s++) {
      visits[s] = chain.isTerminal(s) ? 0 : visits[s];
    }
    return visits;
  }
}
