package dev.bellman.internal.total;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ModelGraph;
import java.util.BitSet;

/**
 * The greatest or least chance of ever reaching a goal. The graph gives the states where it is
 * exactly 0 or 1. For the others it is a total reward, with a prize for the step that makes it 1.
 */
public final class ReachabilitySolver {
  /**
   * Rounding to a double, scaling into the subnormal range, and twice that for moving off 0 or 1.
   */
  private static final int ROUNDINGS = 4;

  private final Moves moves;
  private final ModelGraph graph;
  private final BitSet goal;
  private final BitSet usable;
  private final int[] choice;
  private BitSet possible = new BitSet();
  private BitSet certain = new BitSet();

  private ReachabilitySolver(Moves moves, BitSet goal, BitSet avoided) {
    this.moves = moves;
    this.graph = moves.graph;
    this.goal = goal;
    usable = graph.pairsOf(s -> !goal.get(s) && !avoided.get(s));
    choice = new int[graph.states];
    for (int s = 0; s < graph.states; s++) {
      choice[s] = graph.pairStart[s] < graph.pairStart[s + 1] ? graph.pairStart[s] : -1;
    }
  }

  /**
   * The chances, and a move for each state that attains them. A chance is given as 0 or 1 only if
   * it is exactly that. The bounds are in the target's unit.
   *
   * @param avoided states that end the attempt, unless they are goals
   */
  public static CertifiedValues solve(
      Moves moves, BitSet goal, BitSet avoided, boolean greatest, Tolerance target) {
    ReachabilitySolver solver = new ReachabilitySolver(moves, goal, avoided);
    if (greatest && !moves.followsPolicy()) {
      solver.decideGreatest();
    } else {
      solver.decideLeast();
    }
    return solver.solveRest(greatest ? 1 : -1, target);
  }

  /** Keeps a chance that is neither 0 nor 1 from being rounded to either. */
  public static double strictlyInside(double chance) {
    return Math.max(Double.MIN_VALUE, Math.min(chance, Math.nextDown(1.0)));
  }

  private void decideGreatest() {
    possible = Attractors.possiblyReaching(graph, goal, usable);
    certain = Attractors.surelyReaching(graph, goal, usable);
    BitSet safe = graph.pairsClearOf(complement(certain), usable);
    int[] route = Dijkstra.toward(graph, goal::get, safe::get);
    graph.statesOf(safe).stream().forEach(s -> choice[s] = route[s]);
  }

  private void decideLeast() {
    BitSet impossible = FiniteValues.ends(moves, usable);
    impossible.andNot(goal);
    BitSet evading = Attractors.sustainable(graph, usable, impossible);
    BitSet evaders = graph.statesOf(evading);
    evaders.stream().forEach(s -> choice[s] = graph.firstPair(s, evading));
    impossible.or(evaders);
    possible = complement(impossible);
    certain = complement(Attractors.possiblyReaching(graph, impossible, usable));
  }

  private CertifiedValues solveRest(int sign, Tolerance target) {
    double prize = sign * (target.relative() ? Tolerance.RELATIVE_ONE : 1);
    BitSet open = graph.pairsOf(s -> possible.get(s) && !certain.get(s));
    FiniteValues rest =
        FiniteValues.solve(moves.paying(Payoff.onArrival(certain, prize)), open, target);
    double[] chances = rest.values;
    for (int s = 0; s < graph.states; s++) {
      boolean solved = rest.choice[s] >= 0;
      chances[s] = solved ? strictlyInside(chances[s] / prize) : certain.get(s) ? 1 : 0;
      choice[s] = solved ? rest.choice[s] : choice[s];
    }
    graph.budget.iterated(target.reportedUnrounded(rest.error, 1), target.aim(1));
    double bound = open.isEmpty() ? 0 : Tolerance.rounded(rest.error, ROUNDINGS);
    return new CertifiedValues(chances, bound, choice, rest.loss);
  }

  private BitSet complement(BitSet states) {
    BitSet others = (BitSet) states.clone();
    others.flip(0, graph.states);
    return others;
  }
}
