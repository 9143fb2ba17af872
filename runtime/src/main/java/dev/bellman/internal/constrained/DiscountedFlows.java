package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Focus;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Discounted totals. The flows are the occupancy measure, and a stationary policy has any such. */
public final class DiscountedFlows implements FlowProblem {
  /** About how far the largest residual exceeds their mean, which is what a total is off by. */
  private static final double PEAK = 8;

  private final LinearObjectives objectives;
  private final Tables tables;
  private final double discount;
  private final StartVector start;
  private final Team team;
  private final Budget budget;
  private final ChainSolver solver;

  /** By objective, the values of the last policy whose totals were estimated. */
  private final double[][] values;

  private int[] lastChoice = {};
  private double[] lastWeights = {};
  private double[] lastOptimum = {};

  public DiscountedFlows(LinearObjectives objectives, StartVector start, Team team, Budget budget) {
    this.objectives = objectives;
    this.tables = objectives.tables(0);
    this.discount = objectives.discount;
    this.start = start;
    this.team = team;
    this.budget = budget;
    solver = new ChainSolver(discount, team, budget);
    values = new double[objectives.count()][tables.states];
  }

  @Override
  public LinearObjectives objectives() {
    return objectives;
  }

  @Override
  public Optimum optimum(double[] weights, Tolerance tolerance) {
    Tables weighted = objectives.weighted(weights);
    CertifiedValues best = solve(weighted, guess(weights), tolerance);
    double goal = tolerance.goal(Math.abs(start.mean(best.values)));
    best =
        new Focus(weighted, discount, null, best, budget)
            .aimingFor(4 * goal)
            .sharpen(start.states(), near -> solve(near, null, tolerance));
    lastWeights = weights;
    lastOptimum = best.values;
    return start.optimum(best.choice, best.values, best::bound);
  }

  private CertifiedValues solve(Tables paying, double @Nullable [] guess, Tolerance tolerance) {
    return new DiscountedSolver(
            new TableStructure(paying, null), discount, tolerance, budget.inner(0))
        .solve(DiscountedSolver.Method.AUTOMATIC, guess);
  }

  /** The last optimal values, moved by what the measures' values say of the change in weights. */
  private double @Nullable [] guess(double[] weights) {
    if (lastWeights.length == 0 || lastWeights[0] != weights[0]) {
      return null;
    }
    double[] guess = lastOptimum.clone();
    for (int k = 1; k < weights.length; k++) {
      Vectors.addScaled(guess, weights[k] - lastWeights[k], values[k]);
    }
    return guess;
  }

  @Override
  public double[] totals(int[] choice, double[] tolerances) {
    Chain chain = Chain.of(tables, choice);
    solver.follow(chain, isAlike(choice));
    lastChoice = choice;
    double[] totals = new double[values.length];
    // The policy's weighted total is about the optimum, which spares the reward a solve.
    boolean derived = lastWeights[0] > 0;
    double rest = start.mean(lastOptimum);
    for (int k = derived ? 1 : 0; k < totals.length; k++) {
      totals[k] = total(k, chain, choice, tolerances[k]);
      rest -= lastWeights[k] * totals[k];
    }
    totals[0] = derived ? rest : totals[0];
    return totals;
  }

  private double total(int k, Chain chain, int[] choice, double tolerance) {
    double[] residual = new double[tables.states];
    for (int s = 0; s < residual.length; s++) {
      double reward = choice[s] < 0 ? 0 : objectives.reward(k, choice[s]);
      residual[s] = reward + discount * chain.mean(s, values[k]) - values[k][s];
    }
    double reduction = PEAK * tolerance * (1 - discount) / Rounding.maxAbs(residual);
    if (reduction < 1) {
      Vectors.addScaled(values[k], 1, solver.solve(residual, reduction));
    }
    return start.mean(values[k]);
  }

  @Override
  public double[] visits(PairFlows policy) {
    return new FlowBalance(policy.chain(tables), discount, team, budget).visits(start.chances());
  }

  @Override
  public List<Supplier<PairFlows>> policies(Mixture mixture) {
    return Purification.policies(
        objectives,
        mixture,
        policy -> {
          FlowBalance balance = new FlowBalance(policy.chain(tables), discount, team, budget);
          return change -> balance.response(tables, change);
        });
  }

  private boolean isAlike(int[] choice) {
    int changes = 0;
    for (int s = 0; s < lastChoice.length; s++) {
      changes += choice[s] == lastChoice[s] ? 0 : 1;
    }
    return changes < 0.02 * lastChoice.length;
  }
}
