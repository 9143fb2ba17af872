package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import org.jspecify.annotations.Nullable;

/** Discounted totals. The flows are the occupancy measure, and a stationary policy has any such. */
public final class DiscountedFlows implements FlowProblem {
  private final LinearObjectives objectives;
  private final Tables tables;
  private final double discount;
  private final StartVector start;
  private final Team team;
  private final Budget budget;
  private final PolicyTrail trail;
  private double @Nullable [] lastValues;

  public DiscountedFlows(LinearObjectives objectives, StartVector start, Team team, Budget budget) {
    this.objectives = objectives;
    this.tables = objectives.tables(0);
    this.discount = objectives.discount;
    this.start = start;
    this.team = team;
    this.budget = budget;
    trail = new PolicyTrail(objectives, team, budget);
  }

  @Override
  public LinearObjectives objectives() {
    return objectives;
  }

  @Override
  public Optimum optimum(double[] weights, Tolerance tolerance) {
    return optimumFrom(weights, tolerance, trail.guess(weights));
  }

  @Override
  public double @Nullable [] lastValues() {
    return lastValues;
  }

  @Override
  public Optimum optimumFrom(double[] weights, Tolerance tolerance, double @Nullable [] guess) {
    Tables weighted = objectives.weighted(weights);
    CertifiedValues best = solve(weighted, guess, tolerance);
    lastValues = best.values;
    trail.priced(weights, best.values);
    return Advantages.sharpen(
        start.optimum(best.choice, best.values, best::bound),
        best.maxValue,
        tolerance,
        budget,
        finer -> {
          Tables advantages = Advantages.of(weighted, discount, best.values, best.values);
          CertifiedValues rest = solve(advantages, null, finer);
          return Advantages.restored(
              start.optimum(rest.choice, rest.values, rest::bound), start, best.values);
        });
  }

  private CertifiedValues solve(Tables paying, double @Nullable [] guess, Tolerance tolerance) {
    return new DiscountedSolver(
            new TableStructure(paying, null), discount, tolerance, budget.inner(0))
        .solve(DiscountedSolver.Method.AUTOMATIC, guess);
  }

  @Override
  public double[] visits(int[] choice) {
    trail.follow(choice, Chain.of(tables, choice));
    return trail.visits(start.chances());
  }

  @Override
  public @Nullable ActionValues actionValues(int[] choice, double[] totals) {
    return trail.actionValues(choice, totals, new double[totals.length]);
  }

  @Override
  public double[] visits(PairFlows policy) {
    return new FlowBalance(policy.chain(tables), discount, team, budget)
        .visits(start.chances(), null);
  }
}
