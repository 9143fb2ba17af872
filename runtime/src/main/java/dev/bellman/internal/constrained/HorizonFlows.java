package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * Totals over a horizon. Each step of each state is a point of decision, whose flow is the
 * discounted chance of being there then. A policy that looks at the step has any such flows (Derman
 * and Strauch).
 */
public final class HorizonFlows implements FlowProblem {
  private final LinearObjectives objectives;
  private final int horizon;
  private final int states;
  private final StartVector start;
  private final Budget budget;

  public HorizonFlows(LinearObjectives objectives, StartVector start, Budget budget) {
    this.objectives = objectives;
    this.horizon = objectives.horizon;
    this.states = objectives.tables(0).states;
    this.start = start;
    this.budget = budget;
  }

  /** About the memory that a search takes for each point: its policies, flows and evaluations. */
  public static int bytesPerPoint(int limits) {
    return 80 + (limits + 1) * (8 + (Integer.BYTES + Double.BYTES) * Columns.COLUMNS_PER_OBJECTIVE);
  }

  @Override
  public LinearObjectives objectives() {
    return objectives;
  }

  @Override
  public Optimum optimum(double[] weights, Tolerance tolerance) {
    StepTables paid = objectives.weightedSteps(weights);
    ValuesByStep best = solve(paid, tolerance);
    double bytes = 2.0 * Double.BYTES * horizon * objectives.tables(0).pairs();
    if (bytes > Budget.heapBytes() / 8.0) {
      // The advantages differ from step to step, and would not fit.
      return fromStart(best);
    }
    return Advantages.sharpen(
        fromStart(best),
        best.maxValue,
        tolerance,
        budget,
        finer -> {
          List<Tables> advantages = new ArrayList<>();
          for (int t = 0; t < horizon; t++) {
            advantages.add(
                Advantages.of(
                    paid.tables(t), objectives.discount, best.values(t), best.values(t + 1)));
          }
          ValuesByStep rest = solve(StepTables.of(advantages, true, new double[states]), finer);
          return Advantages.restored(fromStart(rest), start, best.values(0));
        });
  }

  private ValuesByStep solve(StepTables paid, Tolerance tolerance) {
    return new BackwardInduction(
            paid::structure,
            horizon,
            paid.finalValues(),
            objectives.discount,
            tolerance,
            budget.inner(0))
        .solve();
  }

  private Optimum fromStart(ValuesByStep best) {
    int[] choice = new int[horizon * states];
    for (int t = 0; t < horizon; t++) {
      for (int s = 0; s < states; s++) {
        choice[t * states + s] = best.choices.pair(t, s);
      }
    }
    return start.optimum(choice, best.values(0), best::bound);
  }

  @Override
  public double[] visits(PairFlows policy) {
    double[] mass = new double[policy.points()];
    System.arraycopy(start.chances(), 0, mass, 0, states);
    for (int t = 0; t + 1 < horizon; t++) {
      budget.checkClock();
      Tables tables = objectives.steps(0).tables(t);
      for (int point = t * states; point < (t + 1) * states; point++) {
        for (int i = 0; mass[point] > 0 && i < policy.count(point); i++) {
          int pair = policy.pair(point, i);
          double moving = objectives.discount * mass[point] * policy.amount(point, i);
          for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
            mass[(t + 1) * states + tables.target(pair, k)] += moving * tables.probability(k);
          }
        }
      }
    }
    return mass;
  }
}
