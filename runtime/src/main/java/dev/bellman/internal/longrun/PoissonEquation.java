package dev.bellman.internal.longrun;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * Solves g τ + h = r + P h for a policy with one recurrent class, as a correction to given values.
 * With the chain stopped at a reference state, let u be the total residual and t the time until
 * then. The gain is off by the residual of a round trip over its time, δ, and h by u − δ t.
 */
final class PoissonEquation {
  /** The most of its residual that a correction leaves. */
  private static final double MAX_REDUCTION = 0.01;

  /** The times serve every correction for a policy, so their error limits each. */
  private static final double REDUCTION_OF_TIMES = 1e-6;

  /** A policy that changes in less than this share of the states is much like the last. */
  private static final double FEW_CHANGES = 0.02;

  private final SemiMarkovModel model;
  private final ChainSolver system;
  private final double[] stepTime;
  private Chain chain = new Chain(new int[1], new int[0], new double[0]);
  private double[] timeToReference = {};
  private int[] recurrent = {};
  private int reference = -1;
  private boolean referenceChecked;
  private boolean eliminates;

  PoissonEquation(SemiMarkovModel model, Team team, Budget budget) {
    this.model = model;
    system = new ChainSolver(1, team, budget);
    stepTime = new double[model.tables.states];
  }

  /** Sets the policy, which differs from the one before in so many states. */
  void follow(int[] choice, Unichain.Repaired policy, int changes) {
    chain = policy.chain();
    recurrent = policy.recurrent();
    Arrays.setAll(stepTime, s -> model.time(choice[s]));
    boolean recurs = Arrays.binarySearch(recurrent, reference) >= 0;
    int start = recurs ? reference : recurrent[0];
    stopAt(
        recurs && referenceChecked ? reference : ReferenceStates.byWalk(chain, start),
        changes < FEW_CHANGES * chain.states && !policy.rerouted());
    referenceChecked = false;
  }

  /** Turns to a surer method after corrections failed. False if none is left. */
  boolean tryHarder() {
    timeToReference = new double[0];
    if (!eliminates) {
      system.distrustKrylov();
      eliminates = true;
      return true;
    }
    if (referenceChecked) {
      return false;
    }
    // A walk misses the rare moves that lead to where the chain spends its steps.
    double[] mass = new double[chain.states];
    for (int k = chain.start[reference]; k < chain.start[reference + 1]; k++) {
      mass[chain.target[k]] += chain.probability[k];
    }
    stopAt(ReferenceStates.mostVisited(recurrent, system.visits(mass, 0)), false);
    referenceChecked = true;
    return true;
  }

  /**
   * Corrects the values.
   *
   * @param rate each state's (r + P h − h) / τ under the policy
   * @param spread how far apart the rates may stay
   */
  void correct(WideVector values, double[] rate, double spread) {
    double[] residual = new double[chain.states];
    Arrays.setAll(residual, s -> (rate[s] - rate[reference]) * stepTime[s]);
    double share = spread * model.minTime / (4 * Rounding.maxAbs(residual));
    double reduction = share > 0 ? Math.min(share, MAX_REDUCTION) : 0;
    double[] total = system.solve(residual, reduction);
    if (timeToReference.length == 0) {
      double[] times = stepTime.clone();
      times[reference] = 0;
      timeToReference = system.solve(times, Math.min(reduction, REDUCTION_OF_TIMES));
    }
    total[reference] = 0;
    timeToReference[reference] = 0;
    double roundTripTime =
        stepTime[reference] + Math.max(0, chain.mean(reference, timeToReference));
    double gainError = chain.mean(reference, total) / roundTripTime;
    for (int s = 0; s < total.length; s++) {
      values.add(s, total[s] - gainError * timeToReference[s], 0);
    }
  }

  private void stopAt(int state, boolean alike) {
    timeToReference = new double[0];
    system.follow(chain.stoppedAt(s -> s == state), alike && state == reference);
    reference = state;
  }
}
