package dev.bellman.internal.constrained;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The flows that follow from mass put into a chain that is discounted or stops. They are refined
 * until their residual is rounding, but not certified.
 */
final class FlowBalance {
  /** The sum of the residuals that will do, as a share of the flows. */
  private static final double ROUNDING = 0x1p-49;

  private static final int MAX_SOLVES = 4;

  private final ChainSolver solver;
  private final double discount;
  final Chain chain;

  FlowBalance(Chain chain, double discount, Team team, Budget budget) {
    this(chain, false, discount, new ChainSolver(discount, team, budget));
  }

  /** Moves a solver on from another chain, which may be alike in all but a few states. */
  FlowBalance(Chain chain, boolean alike, double discount, ChainSolver solver) {
    this.chain = chain;
    this.discount = discount;
    this.solver = solver;
    solver.follow(chain, alike);
  }

  /**
   * The visits to each state; in a terminal one, the arrivals.
   *
   * @param guess overwritten. Without one, elimination gives even the least flow all its digits.
   */
  double[] visits(double[] mass, double @Nullable [] guess) {
    double[] visits = guess == null ? new double[chain.states] : guess;
    for (int solves = 0; solves < MAX_SOLVES; solves++) {
      double[] residual = mass.clone();
      for (int s = 0; s < chain.states; s++) {
        double moving = discount * visits[s];
        residual[s] -= visits[s];
        for (int k = chain.start[s], end = moving == 0 ? k : chain.start[s + 1]; k < end; k++) {
          residual[chain.target[k]] += chain.probability[k] * moving;
        }
      }
      double left = sumOfSizes(residual);
      double goal = ROUNDING * Math.max(sumOfSizes(visits), sumOfSizes(mass));
      if (left <= (solves > 1 ? 8 * goal : goal)) {
        break;
      }
      Vectors.addScaled(visits, 1, solver.visits(residual, goal / left / 4));
    }
    Arrays.setAll(visits, s -> visits[s] > 0 ? visits[s] : 0);
    return visits;
  }

  private static double sumOfSizes(double[] numbers) {
    double sum = 0;
    for (double number : numbers) {
      sum += Math.abs(number);
    }
    return sum;
  }
}
