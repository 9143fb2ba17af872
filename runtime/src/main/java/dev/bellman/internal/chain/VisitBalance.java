package dev.bellman.internal.chain;

import dev.bellman.internal.bounds.Refinement;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;

/**
 * Solves visits = mass + γ Pᵀ visits, in the states where a chain has not stopped. {@link #refine}
 * bounds the mass that is out of balance, in all. Each unit of that errs by the steps that it would
 * go on to take.
 */
public final class VisitBalance extends Refinement {
  /** 0 where the chain has stopped. */
  public final WideVector visits;

  private final Chain chain;
  private final double discount;
  private final ChainSolver solver;
  private final ForwardOperator forward;
  private final WideVector mass;
  private final double dataError;
  private final double[] residuals;
  private WideVector inflow;

  /** The error of the chain's rows while residuals are computed from them; otherwise 0. */
  private double rowError;

  /**
   * Starts from no visits.
   *
   * @param solver follows the chain, at the discount
   * @param forward the same moves, in double-double
   * @param dataError the relative error of the mass and of those moves
   */
  public VisitBalance(
      Chain chain,
      double discount,
      ChainSolver solver,
      ForwardOperator forward,
      WideVector mass,
      double dataError) {
    this.chain = chain;
    this.discount = discount;
    this.solver = solver;
    this.forward = forward;
    this.mass = mass;
    this.dataError = dataError;
    visits = new WideVector(chain.states);
    residuals = new double[chain.states];
    inflow = mass;
  }

  /** What enters each state, and so the arrivals where the chain stops. */
  public WideVector inflow() {
    return inflow;
  }

  /**
   * Refines in plain doubles first, and in double-double only if that misses the goal.
   *
   * @param probabilityError a bound, for any row of the chain, on the sum of its errors
   */
  public double refineCheaply(double goal, double probabilityError) {
    // A visit drops its low part, and the products with the discount and the chance are rounded.
    rowError = probabilityError + 3 * Rounding.UNIT;
    double imbalance = refine(goal);
    rowError = 0;
    return imbalance <= goal ? imbalance : refine(goal);
  }

  @Override
  protected double measure() {
    inflow = rowError > 0 ? new WideVector(chain.states) : forward.step(visits, discount);
    double ofSums = rowError > 0 ? Rounding.UNIT * flowInDoubles(inflow.high) : 0;
    double total = 0;
    double size = 0;
    for (int s = 0; s < chain.states; s++) {
      inflow.add(s, mass.high[s], mass.low[s]);
      total += Math.abs(visits.high[s]) + mass.high[s];
      if (!chain.isTerminal(s)) {
        residuals[s] = (inflow.high[s] - visits.high[s]) + (inflow.low[s] - visits.low[s]);
        size += Math.abs(residuals[s]);
      }
    }
    // The inflow has a step's error once, and adding it up with the mass and the visits once more.
    noise = Rounding.up(total * (2 * (forward.relativeError() + dataError) + rowError) + ofSums);
    return Rounding.up(size + noise);
  }

  /**
   * Adds up the inflow, and returns the total of all sums on the way, for a running error bound.
   */
  private double flowInDoubles(double[] into) {
    double partialSums = 0;
    for (int s = 0; s < chain.states; s++) {
      double leaving = discount * visits.high[s];
      for (int k = chain.start[s], end = leaving == 0 ? k : chain.start[s + 1]; k < end; k++) {
        into[chain.target[k]] += leaving * chain.probability[k];
        partialSums += Math.abs(into[chain.target[k]]);
      }
    }
    return partialSums;
  }

  @Override
  protected void correct(double share) {
    double[] correction = solver.visits(residuals, share);
    for (int s = 0; s < chain.states; s++) {
      visits.add(s, chain.isTerminal(s) ? 0 : correction[s], 0);
    }
  }
}
