package dev.bellman.internal.total;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The greatest or least chance of ever reaching a goal. The graph gives the states where it is
 * exactly 0 or 1. For the others it is a total reward, with a prize for the step that makes it 1.
 * Only the rows of states in which the attempt goes on are read.
 *
 * <p>A chance is given as 0 or 1 only if it is exactly that. Bounds are in the tolerance's unit.
 * Avoided states end the attempt, unless they are goals.
 */
public final class ReachabilitySolver {
  /**
   * Rounding to a double, scaling into the subnormal range, and twice that for moving off 0 or 1.
   */
  private static final int ROUNDINGS = 4;

  private final ModelGraph graph;
  private final @Nullable PolicyTable policy;
  private final BitSet goal;
  private final BitSet usable;

  /** A pair of the graph for each state; −1 where it has none. */
  private final int[] choice;

  /** At how many states the chain was stopped, for a part of a {@link Renewal}. */
  private int renewals;

  private @Nullable CertifiedValues renewed;
  private BitSet possible = new BitSet();
  private BitSet certain = new BitSet();

  private ReachabilitySolver(
      ModelGraph graph, @Nullable PolicyTable policy, BitSet goal, BitSet running) {
    this.graph = graph;
    this.policy = policy;
    this.goal = goal;
    usable = graph.pairsOf(running);
    choice = new int[graph.states];
    for (int s = 0; s < choice.length; s++) {
      choice[s] = graph.pairStart[s] < graph.pairStart[s + 1] ? graph.pairStart[s] : -1;
    }
  }

  /** The greatest or least chances. Their choice attains them once it is {@link #completed}. */
  public static CertifiedValues optimize(
      Tables tables,
      BitSet goal,
      BitSet avoided,
      boolean greatest,
      Tolerance target,
      Budget budget) {
    ReachabilitySolver solver =
        new ReachabilitySolver(
            new ModelGraph(tables, budget), null, goal, running(tables, goal, avoided));
    if (greatest) {
      solver.decideGreatest();
    } else {
      solver.decideLeast();
    }
    return solver.solveRest(greatest ? 1 : -1, target);
  }

  /**
   * The choice of {@link #optimize}, with pairs for the states where the best chance is certain: 1
   * if it is the greatest, and else 0.
   */
  public static int[] completed(
      Tables tables, BitSet goal, BitSet avoided, boolean greatest, double[] chances, int[] found) {
    ModelGraph graph = new ModelGraph(tables, Budget.unlimited());
    BitSet doubtful = new BitSet();
    IntStream.range(0, chances.length)
        .filter(s -> chances[s] != (greatest ? 1 : 0))
        .forEach(doubtful::set);
    BitSet safe = graph.pairsClearOf(doubtful, graph.pairsOf(running(tables, goal, avoided)));
    int[] route = greatest && !safe.isEmpty() ? Dijkstra.toward(graph, goal::get, safe::get) : null;
    int[] choice = found.clone();
    graph.statesOf(safe).stream()
        .forEach(s -> choice[s] = route == null ? graph.firstPair(s, safe) : route[s]);
    return choice;
  }

  /** The chances under a policy. */
  public static CertifiedValues evaluate(
      Tables tables,
      PolicyTable policy,
      BitSet goal,
      BitSet avoided,
      Tolerance target,
      Budget budget) {
    return following(tables, policy, goal, avoided, budget).solveRest(1, target);
  }

  private static ReachabilitySolver following(
      Tables tables, PolicyTable policy, BitSet goal, BitSet avoided, Budget budget) {
    BitSet running = running(tables, goal, avoided);
    ModelGraph graph = new ModelGraph(tables, Chain.of(tables, policy, running), budget);
    ReachabilitySolver solver = new ReachabilitySolver(graph, policy, goal, running);
    solver.decideLeast();
    return solver;
  }

  /** Keeps a chance that is neither 0 nor 1 from being rounded to either. */
  public static double strictlyInside(double chance) {
    return Math.max(Double.MIN_VALUE, Math.min(chance, Math.nextDown(1.0)));
  }

  /** The states in which an attempt is not over. */
  static BitSet running(Tables tables, BitSet goal, BitSet avoided) {
    BitSet running = (BitSet) goal.clone();
    running.or(avoided);
    running.flip(0, tables.states);
    return running;
  }

  private void decideGreatest() {
    possible = Attractors.possiblyReaching(graph, goal, usable);
    certain = Attractors.surelyReaching(graph, goal, usable, possible);
  }

  private void decideLeast() {
    BitSet lost = graph.others(graph.statesOf(usable));
    lost.andNot(goal);
    BitSet impossible = Attractors.avoiding(graph, usable, lost);
    possible = graph.others(impossible);
    certain = graph.others(Attractors.possiblyReaching(graph, impossible, usable));
  }

  private CertifiedValues solveRest(int sign, Tolerance target) {
    double prize = sign * (target.relative() ? Tolerance.RELATIVE_ONE : 1);
    BitSet undecided = (BitSet) possible.clone();
    undecided.andNot(certain);
    PlainSolver plain = new PlainSolver(graph, null, prize, undecided, target, choice);
    fill(plain.values, certain, prize);
    if (undecided.isEmpty()
        || (target.relative() && plain.solve(Moves.relativeError(graph.tables, policy)))) {
      return certified(plain.values, prize, undecided, plain.error, 2 * plain.error, target);
    }
    double[] guess = plain.settled && !target.polished() ? plain.values : new double[0];
    BitSet open = graph.pairsOf(undecided);
    Moves moves = new Moves(graph, policy, Payoff.onArrival(certain, prize));
    FiniteValues rest =
        FiniteValues.solve(moves, open, guess, target, () -> needsWidening(moves, open, target));
    undecided.stream().filter(s -> rest.choice[s] >= 0).forEach(s -> choice[s] = rest.choice[s]);
    CertifiedValues parts = renewed;
    return parts == null
        ? certified(rest.values, prize, undecided, rest.error, rest.loss, target)
        : certified(parts.values, 1, undecided, parts.bound, parts.lossBound, target);
  }

  /** Turns the values of the undecided states into chances, and adds those that are exact. */
  private CertifiedValues certified(
      double[] values,
      double prize,
      BitSet undecided,
      double error,
      double loss,
      Tolerance target) {
    double[] chances = new double[graph.states];
    fill(chances, certain, 1);
    for (int s = undecided.nextSetBit(0); s >= 0; s = undecided.nextSetBit(s + 1)) {
      chances[s] = strictlyInside(values[s] / prize);
    }
    graph.budget.iterated(target.reportedUnrounded(error, 1), target.aim(1));
    double bound = undecided.isEmpty() ? 0 : Tolerance.rounded(error, ROUNDINGS);
    return new CertifiedValues(chances, bound, choice, loss);
  }

  private static void fill(double[] values, BitSet states, double value) {
    for (int s = states.nextSetBit(0); s >= 0; ) {
      int end = states.nextClearBit(s);
      Arrays.fill(values, s, end, value);
      s = states.nextSetBit(end);
    }
  }

  /** Tries a renewal on a large chain, whose exact elimination could fill the heap. */
  private boolean needsWidening(Moves moves, BitSet open, Tolerance target) {
    int states = graph.statesOf(open).cardinality();
    if (states >= Tuning.MIN_STATES_TO_RENEW
        && states == open.cardinality()
        && renewals < Tuning.MAX_RENEWALS) {
      CertifiedValues found =
          Renewal.solve(moves, certain, graph.others(possible), target, this::part);
      renewed = found != null && target.acceptsUnrounded(found.bound, 1) ? found : null;
    }
    return renewed == null && renewals == 0;
  }

  private @Nullable CertifiedValues part(BitSet won, BitSet avoided, Tolerance tolerance) {
    PolicyTable only = policy == null ? PolicyTable.uniform(graph.tables) : policy;
    ReachabilitySolver part = following(graph.tables, only, won, avoided, graph.budget.inner(0));
    part.renewals = renewals + 1;
    CertifiedValues found = part.solveRest(1, tolerance);
    return found.bound < 1 ? found : null;
  }
}
