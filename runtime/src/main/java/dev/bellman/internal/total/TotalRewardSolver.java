package dev.bellman.internal.total;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.EndlessCycle.Kind;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The total reward without discount, of a policy or at its optimum. A state that can't make sure of
 * an end to its losses is worth −∞. One that can reach a cycle which does not lose is worth +∞ or
 * has no value, which is NaN. All others go to {@link FiniteValues}. None of this is looked for if
 * the {@link PlainSolver} succeeds, since its proof rules them out.
 */
public final class TotalRewardSolver {
  private final Moves moves;
  private final ModelGraph graph;
  private final Tolerance target;
  private final BitSet starts;
  private final BitSet given;

  /** The states that can reach a cycle which does not lose. */
  private final BitSet unbounded = new BitSet();

  /** The moves of the cycles that gain, and the free moves that connect them. */
  private final BitSet gaining = new BitSet();

  private final BitSet connecting = new BitSet();

  /** By state; empty for none. */
  private double[] guess = {};

  private TotalRewardSolver(Moves moves, BitSet given, BitSet starts, Tolerance accuracy) {
    this.moves = moves;
    this.graph = moves.graph;
    this.given = given;
    this.starts = starts;
    target = accuracy.polishing(graph.tables);
  }

  /** The certified optimum of a model without a start, and a policy that attains it. */
  public static CertifiedValues solve(Tables tables, Tolerance accuracy, Budget budget) {
    Moves moves = Moves.of(tables, Payoff.REWARDS, budget);
    return solve(moves, moves.graph.pairsOf(s -> true), new BitSet(), accuracy);
  }

  /**
   * The certified optimum over the usable moves, and a move for each state that attains it.
   *
   * @param starts the states that must have finite values. With none, some state that is not
   *     terminal must, and every cycle must lose or be free.
   * @throws EndlessCycle if they don't
   */
  public static CertifiedValues solve(
      Moves moves, BitSet usable, BitSet starts, Tolerance accuracy) {
    TotalRewardSolver solver = new TotalRewardSolver(moves, usable, starts, accuracy);
    CertifiedValues plain = solver.solvePlainly();
    if (plain != null) {
      return plain;
    }
    BitSet bounded = usable;
    while (true) {
      try {
        return solver.solve(bounded);
      } catch (NonLosingCycles cycles) {
        solver.setAside(cycles);
        bounded = moves.graph.pairsClearOf(solver.unbounded, usable);
      }
    }
  }

  /** Null unless every cycle loses, every state can end, and plain doubles prove it. */
  private @Nullable CertifiedValues solvePlainly() {
    BitSet running = graph.statesOf(given);
    if (!graph.pairsOf(running).equals(given)) {
      return null;
    }
    int[] choice = new int[graph.states];
    Arrays.fill(choice, -1);
    PlainSolver plain = new PlainSolver(graph, moves, 0, running, target, choice);
    if (plain.solve(moves.relativeError)) {
      return certified(plain.values, plain.error, choice, 2 * plain.error);
    }
    guess = plain.settled && !target.polished() ? plain.values : guess;
    return null;
  }

  private CertifiedValues certified(double[] values, double error, int[] choice, double loss) {
    double size = Rounding.maxAbs(values);
    graph.budget.iterated(target.reportedUnrounded(error, size), target.aim(size));
    return new CertifiedValues(values, Tolerance.rounded(error, size), choice, loss);
  }

  private CertifiedValues solve(BitSet usable) {
    BitSet ends = FiniteValues.ends(moves, usable);
    BitSet resting = graph.statesOf(FiniteValues.idleMoves(moves, usable));
    resting.or(ends);
    BitSet trapped = graph.others(Attractors.surelyReaching(graph, resting, usable));
    if (!trapped.isEmpty()) {
      requireLossWithin(trapped, usable);
      boolean allTrapped = trapped.cardinality() + ends.cardinality() == graph.states;
      if (starts.isEmpty() ? allTrapped : starts.intersects(trapped)) {
        throw trap(resting, usable);
      }
    }
    FiniteValues finite =
        FiniteValues.solve(moves, graph.pairsClearOf(trapped, usable), guess, target, () -> true);
    CertifiedValues result = certified(finite.values, finite.error, finite.choice, finite.loss);
    if (!trapped.isEmpty()) {
      int[] route = Dijkstra.toward(graph, resting::get, usable::get);
      trapped.stream().forEach(s -> set(result, s, Double.NEGATIVE_INFINITY, route[s]));
    }
    if (!unbounded.isEmpty()) {
      markUnbounded(result);
    }
    return result;
  }

  /** Throws {@link NonLosingCycles} if the trapped states hold any. */
  private void requireLossWithin(BitSet trapped, BitSet usable) {
    BitSet inside = graph.pairsOf(trapped::get);
    inside.and(usable);
    if (!moves.allHaveSign(inside, -1)) {
      BitSet repeatable = EndComponents.among(graph, inside).internal();
      if (!moves.allHaveSign(repeatable, -1)) {
        FiniteValues.requireLoss(moves, repeatable, target);
      }
    }
  }

  /** Marks all that can reach the cycles, unless that leaves a start without a value. */
  private void setAside(NonLosingCycles cycles) {
    BitSet cyclic = (BitSet) cycles.gaining.clone();
    cyclic.or(cycles.cancelling);
    BitSet reached = reachable();
    int move = cyclic.stream().filter(m -> reached.get(graph.stateOf[m])).findFirst().orElse(-1);
    if (move >= 0) {
      cyclic.or(cycles.internal);
      Kind kind = cycles.gaining.get(move) ? Kind.GAINS : Kind.CANCELS;
      throw cycle(kind, graph.components(cyclic), graph.stateOf[move], cyclic);
    }
    unbounded.or(Attractors.possiblyReaching(graph, graph.statesOf(cyclic), given));
    gaining.or(cycles.gaining);
    connecting.or(cycles.internal);
  }

  /** +∞ is where some policy may come to gain for ever, and is sure to do no worse than stop. */
  private void markUnbounded(CertifiedValues result) {
    BitSet onCycle = graph.statesOf(gaining);
    BitSet good = graph.statesOf(FiniteValues.idleMoves(moves, given));
    good.or(onCycle);
    for (int s = unbounded.nextClearBit(0); s < graph.states; s = unbounded.nextClearBit(s + 1)) {
      good.set(s, Double.isFinite(result.values[s]));
    }
    BitSet risky = graph.others(Attractors.surelyReaching(graph, good, given));
    BitSet safe = graph.pairsClearOf(risky, given);
    // Within a cycle's own end components, play must come to the moves that make it gain.
    int[] inner = Dijkstra.toward(graph, onCycle::get, connecting::get);
    int[] route = Dijkstra.toward(graph, s -> onCycle.get(s) || inner[s] >= 0, safe::get);
    for (int s = unbounded.nextSetBit(0); s >= 0; s = unbounded.nextSetBit(s + 1)) {
      int move = onCycle.get(s) ? graph.firstPair(s, gaining) : Math.max(inner[s], route[s]);
      set(result, s, move >= 0 ? Double.POSITIVE_INFINITY : Double.NaN, move);
    }
  }

  private void set(CertifiedValues result, int state, double value, int move) {
    result.values[state] = value;
    result.choice[state] = move >= 0 ? move : graph.firstPair(state, given);
  }

  private BitSet reachable() {
    return starts.isEmpty()
        ? graph.others(starts)
        : Attractors.possiblyReached(graph, starts, given);
  }

  /** The first stranded component is closed, since what it leads to is stranded and earlier. */
  private EndlessCycle trap(BitSet resting, BitSet usable) {
    BitSet stranded = reachable();
    stranded.andNot(Attractors.possiblyReaching(graph, resting, usable));
    Groups components = graph.components(usable);
    int first = Arrays.stream(components.member).filter(stranded::get).findFirst().getAsInt();
    return cycle(Kind.INESCAPABLE, components, first, usable);
  }

  private EndlessCycle cycle(Kind kind, Groups components, int state, BitSet taken) {
    return new EndlessCycle(
        moves.followsPolicy() ? Kind.FOLLOWED : kind,
        graph.tables,
        components.members(components.groupOf[state]).toArray(),
        pair -> moves.takes(taken, pair));
  }
}
