package dev.bellman.internal.constrained;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one policy of a search leaves for the next, with a discount or in the long run: a solver,
 * its visits, and rough values for each objective. The reward's values follow from the others' and
 * the last priced optimum. So an error in the others counts only times a change in the weights.
 */
final class PolicyTrail {
  /** A measure's values will do once their residual is this share of its largest amount. */
  private static final double ROUGH = 1e-3;

  /** A policy is like the last if no more than this share of its choices differ. */
  private static final double ALIKE = 0.02;

  private final LinearObjectives objectives;
  private final Tables tables;
  private final ChainSolver solver;
  private final double[][] values;

  /** Marks each limit that has had a price or been missed. Others can wait. */
  private final BitSet counted = new BitSet();

  private @Nullable FlowBalance balance;
  private int[] choice = {};
  private double @Nullable [] visits;
  private double[] weights = {0};
  private double[] optimum = {};

  PolicyTrail(LinearObjectives objectives, Team team, Budget budget) {
    this.objectives = objectives;
    this.tables = objectives.tables(0);
    solver = new ChainSolver(objectives.discount, team, budget);
    values = new double[objectives.count()][tables.states];
  }

  /** Notes the optimal values for some weights. */
  void priced(double[] used, double[] found) {
    weights = used[0] > 0 ? used : weights;
    optimum = used[0] > 0 ? found : optimum;
  }

  /** Values from which to solve for other weights. */
  double @Nullable [] guess(double[] wanted) {
    if (weights[0] == 0 || wanted[0] == 0) {
      return null;
    }
    double[] guess = optimum.clone();
    for (int k = 1; k < wanted.length; k++) {
      Vectors.addScaled(guess, wanted[k] - weights[k], values[k]);
    }
    return guess;
  }

  /** Moves on to a policy whose chain is discounted or stops. */
  void follow(int[] taken, Chain chain) {
    int changes = 0;
    for (int s = 0; s < choice.length; s++) {
      changes += taken[s] == choice[s] ? 0 : 1;
    }
    boolean alike = changes < ALIKE * choice.length;
    balance = new FlowBalance(chain, alike, objectives.discount, solver);
    choice = taken;
  }

  /** That policy's visits from some mass. */
  double[] visits(double[] mass) {
    double[] found =
        Objects.requireNonNull(balance).visits(mass, objectives.isSmall() ? null : visits);
    visits = found.clone();
    return found;
  }

  /**
   * Rough Q under the last policy; null unless that is the given one.
   *
   * @param gains by objective, what a unit of time is charged
   */
  FlowProblem.@Nullable ActionValues actionValues(int[] taken, double[] totals, double[] gains) {
    if (balance == null || weights[0] == 0 || !Arrays.equals(taken, choice)) {
      return null;
    }
    values[0] = optimum.clone();
    for (int k = 0; k < values.length; k++) {
      counted.set(k, counted.get(k) || weights[k] > 0 || totals[k] < objectives.floor(k));
    }
    for (int k = counted.nextSetBit(1); k > 0; k = counted.nextSetBit(k + 1)) {
      double[] residual = new double[tables.states];
      double largest = 0;
      for (int s = 0; s < residual.length; s++) {
        if (!balance.chain.isTerminal(s)) {
          residual[s] = q(k, choice[s], gains[k]) - values[k][s];
          largest = Math.max(largest, Math.abs(objectives.reward(k, choice[s])));
        }
      }
      double reduction = ROUGH * largest / Rounding.maxAbs(residual);
      if (reduction < 1) {
        Vectors.addScaled(values[k], 1, solver.solve(residual, reduction));
      }
      Vectors.addScaled(values[0], -weights[k], values[k]);
    }
    return (k, pair) -> k == 0 || counted.get(k) ? q(k, pair, gains[k]) : 0;
  }

  private double q(int k, int pair, double gain) {
    double paid = objectives.reward(k, pair) - gain * objectives.time(pair);
    return paid + objectives.discount * tables.mean(pair, values[k]);
  }
}
