package dev.bellman.internal.chain;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.kernels.Advantages;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.total.Moves;
import dev.bellman.internal.total.Payoff;
import dev.bellman.internal.total.ReachabilitySolver;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Whether and when episodes end, by first state. The graph decides what is certain. */
public final class Absorption {
  /**
   * An advantage's error is relative to 4 |x|. Adding to it, and adding it to x, err by as much.
   */
  private static final int MAGNITUDE_PER_LIMIT = 8;

  private final InducedChain chain;
  private final Tables tables;
  private final Tolerance tolerance;
  private final Budget budget;

  public Absorption(InducedChain chain, Tolerance tolerance, Budget budget) {
    this.chain = chain;
    this.tables = chain.tables().apply(0);
    this.tolerance = tolerance;
    this.budget = budget;
    budget.checkClock();
  }

  /** The chance of reaching a terminal state, within the horizon if there is one. */
  public CertifiedValues probability() {
    if (chain.horizon() > 0) {
      WideVector chance = new WideVector(tables.states);
      chance.fill(tables::isTerminal, 1);
      return backwards(chance, 0, 1);
    }
    return ReachabilitySolver.evaluate(
        tables,
        chain.policy().apply(0),
        terminals(),
        new BitSet(),
        tolerance.polishing(tables),
        budget);
  }

  /**
   * The expected time or number of steps; infinite where there is no horizon and it may never end.
   */
  public CertifiedValues duration(@Nullable Timing timing) {
    if (chain.horizon() > 0) {
      return backwards(new WideVector(tables.states), 1, chain.horizon());
    }
    PolicyTable policy = chain.policy().apply(0);
    Moves moves =
        timing == null
            ? Moves.under(tables, policy, Payoff.STEPS, budget)
            : Moves.under(payingTime(timing, policy), policy, Payoff.REWARDS, budget);
    BitSet ending =
        Attractors.surelyReaching(moves.graph, terminals(), moves.graph.pairsOf(s -> true));
    CertifiedValues steps =
        TotalRewardSolver.solve(moves, moves.graph.pairsOf(ending::get), new BitSet(), tolerance);
    Arrays.setAll(steps.values, s -> ending.get(s) ? steps.values[s] : Double.POSITIVE_INFINITY);
    return steps;
  }

  /** The tables in which each pair that the policy takes pays its mean time. */
  private Tables payingTime(Timing timing, PolicyTable policy) {
    double[] high = new double[tables.pairs()];
    double[] low = new double[high.length];
    Arrays.setAll(high, pair -> policy.weight[pair] > 0 ? timing.time(pair) : 0);
    Arrays.setAll(low, pair -> policy.weight[pair] > 0 ? timing.timeLow(pair) : 0);
    return tables.withRewards(high, low, timing.error() * Rounding.maxAbs(high));
  }

  private BitSet terminals() {
    BitSet terminals = new BitSet();
    for (int s = 0; s < tables.states; s++) {
      terminals.set(s, tables.isTerminal(s));
    }
    return terminals;
  }

  /** A step averages the errors of the next, so the steps' own errors just add up. */
  private CertifiedValues backwards(WideVector atHorizon, double perStep, double limit) {
    WideVector later = atHorizon;
    double error = 0;
    for (int t = chain.horizon() - 1; t >= 0; t--) {
      budget.allowIteration(Long.MAX_VALUE);
      Tables step = chain.tables().apply(t);
      PolicyTable policy = chain.policy().apply(t);
      Advantages advantages = new Advantages(step);
      WideVector now = later.copy();
      for (int s = 0; s < step.states; s++) {
        if (!step.isTerminal(s)) {
          DoubleDouble gain = advantages.of(s, policy, later, false).add(perStep, 0);
          now.add(s, gain.high(), gain.low());
        }
      }
      error += Advantages.noise(step, MAGNITUDE_PER_LIMIT * (limit + perStep), false);
      later = now;
      budget.advanced(Double.POSITIVE_INFINITY, 1 - (double) t / chain.horizon());
    }
    return CertifiedValues.nonNegative(later, Rounding.up(error), limit);
  }
}
