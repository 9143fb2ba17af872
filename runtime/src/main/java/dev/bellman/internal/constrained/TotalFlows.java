package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LimitingBehaviour;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.RecurrentClasses;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.EndlessCycle;
import dev.bellman.internal.total.Moves;
import dev.bellman.internal.total.Payoff;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Totals without a discount. The flows are the expected visits of play that ends, or that comes to
 * rest where no objective pays. Such flows are unbounded where play can go round a cycle any number
 * of times. So at prices for which a cycle gains, the optimum is that cycle: an extreme ray, of
 * which a mixture may take any multiple.
 */
public final class TotalFlows implements FlowProblem {
  /** The flow that marks a state in which play rests. It adds nothing to any total. */
  private static final double RESTING = 0x1p-900;

  private final LinearObjectives objectives;
  private final Tables tables;
  private final StartVector start;
  private final Team team;
  private final Budget budget;
  private final BitSet starts = new BitSet();

  /** The pairs of the cycles in which no objective pays. */
  private final BitSet resting;

  /** The pairs after which play can be sure to end or to rest. */
  private final BitSet usable;

  /** Those that play from the start can take again and again. */
  private final BitSet repeatable;

  /**
   * Finds where play can go.
   *
   * @throws Unbounded if it can't be sure to end or to rest
   */
  public TotalFlows(LinearObjectives objectives, StartVector start, Team team, Budget budget) {
    this.objectives = objectives;
    this.tables = objectives.tables(0);
    this.start = start;
    this.team = team;
    this.budget = budget;
    IntStream.of(start.states()).forEach(starts::set);
    ModelGraph graph = new ModelGraph(tables, budget);
    BitSet all = graph.pairsOf(s -> true);
    BitSet free = new BitSet();
    all.stream().filter(objectives::paysNothing).forEach(free::set);
    resting = EndComponents.among(graph, free).internal();
    BitSet ends = graph.statesOf(resting);
    IntStream.range(0, tables.states).filter(tables::isTerminal).forEach(ends::set);
    BitSet trapped = Attractors.surelyReaching(graph, ends, all);
    trapped.flip(0, tables.states);
    if (trapped.intersects(starts)) {
      throw new Unbounded(/* inescapable= */ true);
    }
    usable = graph.pairsClearOf(trapped, all);
    BitSet reached = graph.pairsOf(Attractors.possiblyReached(graph, starts, usable)::get);
    reached.and(usable);
    repeatable = EndComponents.among(graph, reached).internal();
  }

  /** Whether a mixture rests or takes a cycle, which a policy may be unable to do as it does. */
  public static boolean mayNeedMemory(Mixture mixture) {
    return mixture.parts().stream()
        .anyMatch(
            part -> part.isCycle() || Arrays.stream(part.visits()).anyMatch(v -> v == RESTING));
  }

  @Override
  public LinearObjectives objectives() {
    return objectives;
  }

  @Override
  public Optimum optimum(double[] weights, Tolerance tolerance) {
    return optimum(weights, objectives.weighted(weights), tolerance);
  }

  /** A cycle whose amounts cancel adds nothing, so each is lowered by its rounding. */
  @Override
  public Optimum attainable(double[] weights, Tolerance tolerance) {
    Optimum lowered = optimum(weights, objectives.weighted(weights, 0, -Totals.NOISE), tolerance);
    if (lowered.cycle() != null) {
      return lowered;
    }
    // Over a very long episode the lowering adds up, so the policy's own total is given.
    Totals own = totals(PairFlows.of(lowered.choice()));
    double rounding = Totals.NOISE * Vectors.dot(weights, own.size());
    return new Optimum(lowered.choice(), Vectors.dot(weights, own.value()), rounding);
  }

  private Optimum optimum(double[] weights, Tables weighted, Tolerance tolerance) {
    CertifiedValues best;
    try {
      best = solve(weighted, tolerance);
    } catch (EndlessCycle gains) {
      return bestCycle(weights);
    }
    Optimum coarse = fromStart(best);
    try {
      return Advantages.sharpen(
          coarse, best.maxValue, tolerance, budget, finer -> byAdvantages(weighted, best, finer));
    } catch (EndlessCycle losesTooLittle) {
      return coarse;
    }
  }

  private Optimum byAdvantages(Tables weighted, CertifiedValues best, Tolerance tolerance) {
    double[] values = new double[tables.states];
    Arrays.setAll(values, s -> Double.isFinite(best.values[s]) ? best.values[s] : 0);
    // To rest is then worth the state's value in place of 0, which must not lower the optimum.
    resting.stream().map(tables::stateOf).forEach(s -> values[s] = Math.max(0, values[s]));
    CertifiedValues rest = solve(Advantages.of(weighted, 1, values, values), tolerance);
    Optimum fine = Advantages.restored(fromStart(rest), start, values);
    // For the same reason, a choice to rest would not be the best.
    return resting.isEmpty()
        ? fine
        : new Optimum(fromStart(best).choice(), fine.value(), fine.error());
  }

  private Optimum fromStart(CertifiedValues best) {
    int[] choice = best.choice.clone();
    Arrays.setAll(
        choice, s -> choice[s] >= 0 || tables.isTerminal(s) ? choice[s] : tables.pairStart[s]);
    return start.optimum(choice, best.values, best::bound);
  }

  private CertifiedValues solve(Tables paying, Tolerance tolerance) {
    Moves moves = Moves.of(paying, Payoff.REWARDS, budget.inner(0)).restingOnlyIn(resting);
    return TotalRewardSolver.solve(moves, usable, starts, tolerance);
  }

  /** The best long run among the repeatable pairs. A cycle whose rewards cancel must show too. */
  private Optimum bestCycle(double[] weights) {
    Tables raised = objectives.weighted(weights, 0, Totals.NOISE / 4);
    SemiMarkovModel model =
        SemiMarkovModel.of(LinearObjectives.payingOnly(raised, repeatable), null);
    Budget inner = budget.inner(0);
    Gains best = new LongRunSolver(tables, inner).solve(model, null, Tolerance.of(0), inner);
    int[] choice = best.choice();
    // The start may come to the cycle too rarely for it to show.
    int richest = tables.stateOf(repeatable.nextSetBit(0));
    for (int s = 0; s < tables.states; s++) {
      boolean repeats = choice[s] >= 0 && repeatable.get(choice[s]);
      richest = repeats && best.gain()[s] >= best.gain()[richest] ? s : richest;
    }
    WideVector from = new WideVector(tables.states);
    from.set(richest, 1, 0);
    SemiMarkovModel chain = model.under(PolicyTable.deterministic(tables, choice));
    double[] shares = new LimitingBehaviour(chain).shares(from, inner).values;
    Arrays.setAll(shares, s -> choice[s] >= 0 && repeatable.get(choice[s]) ? shares[s] : 0);
    return new Optimum(choice, Double.POSITIVE_INFINITY, 0, Double.POSITIVE_INFINITY, shares);
  }

  @Override
  public double[] visits(PairFlows policy) {
    Chain chain = policy.chain(tables);
    int[] classOf = new RecurrentClasses(chain).groups.groupOf;
    double[] visits =
        new FlowBalance(chain.stoppedAt(s -> classOf[s] >= 0), 1, team, budget)
            .visits(start.chances(), null);
    BitSet entered = new BitSet();
    IntStream.range(0, tables.states)
        .filter(s -> classOf[s] >= 0 && visits[s] > 0 && !tables.isTerminal(s))
        .forEach(s -> entered.set(classOf[s]));
    Arrays.setAll(visits, s -> classOf[s] < 0 ? visits[s] : entered.get(classOf[s]) ? RESTING : 0);
    return visits;
  }
}
