package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Refinement;
import dev.bellman.internal.chain.ForwardOperator;
import dev.bellman.internal.chain.VisitBalance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.Advantages;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.function.IntPredicate;

/**
 * A model without choices, stopped at the reference state of each recurrent class, and its totals
 * and visits until then in double-double. Each error is a residual times {@link #longestTime}.
 */
final class StoppedChain {
  /** A proved bound on the expected time until the chain stops; infinite if none was found. */
  final double longestTime;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final Chain chain;
  private final Budget budget;
  private final ChainSolver solver;
  private final ForwardOperator forward;

  /** Roughly the expected time until the chain stops, from each state. */
  private final double[] timeLeft;

  /** Stops at the given states, which must include the references. */
  StoppedChain(SemiMarkovModel model, IntPredicate stops, Team team, Budget budget) {
    this.model = model;
    this.tables = model.tables;
    this.budget = budget;
    int[] pairs = new int[tables.states];
    double[] times = new double[tables.states];
    for (int s = 0; s < tables.states; s++) {
      pairs[s] = tables.isTerminal(s) || stops.test(s) ? -1 : tables.pairStart[s];
      times[s] = pairs[s] < 0 ? 0 : model.time(pairs[s]);
    }
    chain = Chain.of(tables, pairs);
    solver = new ChainSolver(1, team, budget);
    solver.follow(chain, false);
    solver.expectReduction(0);
    forward = new ForwardOperator(tables, PolicyTable.deterministic(tables, model.firstPairs()));
    timeLeft = solver.solve(times, model.minTime / Rounding.maxAbs(times) / 4);
    for (int s = 0; s < tables.states; s++) {
      timeLeft[s] = pairs[s] < 0 ? 0 : timeLeft[s];
    }
    double miscount = miscount(times);
    if (!(miscount <= 0.5)) {
      WideVector time = new WideVector(tables.states);
      WideVector one = new WideVector(tables.states);
      one.fill(s -> true, 1);
      miscount = new Totals(time, one, false).refine(1.0 / 16);
      System.arraycopy(time.high, 0, timeLeft, 0, timeLeft.length);
    }
    // If each step's time is counted to within some share, so is their sum.
    longestTime =
        miscount <= 0.5
            ? Rounding.up(Rounding.maxAbs(timeLeft) / (1 - miscount))
            : Double.POSITIVE_INFINITY;
  }

  /** A bound, in plain doubles, on the share of any step's time that is counted wrongly. */
  private double miscount(double[] times) {
    double[] residuals = new double[tables.states];
    for (int s = 0; s < tables.states; s++) {
      residuals[s] = times[s] > 0 ? (chain.mean(s, timeLeft) - timeLeft[s]) / times[s] + 1 : 0;
    }
    double rounding = 2 * (tables.measures.rowError() + model.entryError);
    return Rounding.up(
        Rounding.maxAbs(residuals) + rounding * (1 + Rounding.maxAbs(timeLeft) / model.minTime));
  }

  /** Roughly the expected time until the chain stops, after a step of a pair. */
  double timeAfter(int pair) {
    return tables.mean(pair, timeLeft);
  }

  /**
   * Brings x to the expected total until the chain stops, plus x there. Returns a bound on the
   * error.
   *
   * @param rate what each state earns per unit of time, beside the rewards if those are paid
   * @param goal the error per unit of time that will do
   */
  double totals(WideVector x, WideVector rate, boolean paid, double goal) {
    return Rounding.up(new Totals(x, rate, paid).refine(goal) * longestTime);
  }

  /** The visits that follow from some mass, still to be refined. */
  VisitBalance visits(WideVector mass) {
    return new VisitBalance(chain, 1, solver, forward, mass, model.entryError);
  }

  /** Where mass is after one step of the chain that doesn't stop. */
  WideVector step(WideVector mass) {
    return forward.step(mass, 1);
  }

  private final class Totals extends Refinement {
    private final WideVector x;
    private final WideVector rate;
    private final boolean paid;
    private final double[] residuals = new double[tables.states];

    Totals(WideVector x, WideVector rate, boolean paid) {
      this.x = x;
      this.rate = rate;
      this.paid = paid;
    }

    @Override
    protected double measure() {
      budget.checkClock();
      Advantages advantages = new Advantages(tables);
      double largest = 0;
      for (int s = 0; s < tables.states; s++) {
        if (!chain.isTerminal(s)) {
          int pair = tables.pairStart[s];
          residuals[s] =
              advantages
                  .of(s, pair, x, paid)
                  .addProduct(rate.high[s], rate.low[s], model.time(pair), model.timeLow(pair))
                  .high();
          largest = Math.max(largest, Math.abs(residuals[s]) / model.time(pair));
        }
      }
      double magnitude = 4 * x.maxAbs() / model.minTime + rate.maxAbs();
      noise =
          model.entryError * (magnitude + (paid ? model.maxRate : 0))
              + (paid ? model.rateError() : 0);
      return Rounding.up(largest + noise);
    }

    @Override
    protected void correct(double share) {
      // The solver watches the largest residual, but the shortest step's counts most.
      double[] correction = solver.solve(residuals, model.isTimed() ? share * share : share);
      for (int s = 0; s < tables.states; s++) {
        x.add(s, chain.isTerminal(s) ? 0 : correction[s], 0);
      }
    }
  }
}
