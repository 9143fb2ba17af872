package dev.bellman.internal.chain;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.horizon.BackwardInduction;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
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
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Whether and when episodes end, by first state. The graph decides what is certain. */
public final class Absorption {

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
      return backwards(1, 0, 1);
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
      return backwards(0, 1, chain.horizon());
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
    Arrays.setAll(high, pair -> policy.weights()[pair] > 0 ? timing.time(pair) : 0);
    Arrays.setAll(low, pair -> policy.weights()[pair] > 0 ? timing.timeLow(pair) : 0);
    return tables.withRewards(high, low, timing.error() * Rounding.maxAbs(high));
  }

  private BitSet terminals() {
    BitSet terminals = new BitSet();
    for (int s = 0; s < tables.states; s++) {
      terminals.set(s, tables.isTerminal(s));
    }
    return terminals;
  }

  /** The total within the horizon of what each step pays, and of what having ended is worth. */
  private CertifiedValues backwards(double ended, double perStep, double limit) {
    IntFunction<TableStructure> steps = BackwardInduction.paying(perStep, chain.tables());
    double[] atHorizon = new double[tables.states];
    terminals().stream().forEach(s -> atHorizon[s] = ended);
    ValuesByStep found =
        new BackwardInduction(steps, chain.horizon(), atHorizon, 1, tolerance, budget)
            .fixingTerminalStates()
            .keepingAtMost(0)
            .evaluate(chain.policy(), chain.varies());
    double[] values = found.values(0);
    Arrays.setAll(values, s -> Math.max(0, Math.min(limit, values[s])));
    return new CertifiedValues(values, found.bound, new int[0], 0);
  }
}
