package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The optimal total reward of a stochastic shortest path problem: every state can end, or stop
 * paying, with probability 1. The graph gives the values that are exactly 0, free end components
 * become single nodes, and the rest is bracketed.
 */
final class FiniteValues {
  /** By state, rounded. */
  final double[] values;

  /** A move for each state; −1 where none is usable. */
  final int[] choice;

  /** A bound on each error before rounding, in the target's unit. */
  double error;

  /** A bound on what the choice loses against the optimum, likewise. */
  double loss;

  private final Moves moves;
  private final ModelGraph graph;
  private final Tolerance target;

  private FiniteValues(Moves moves, Tolerance target) {
    this.moves = moves;
    this.graph = moves.graph;
    this.target = target;
    values = new double[graph.states];
    choice = new int[graph.states];
    Arrays.fill(choice, -1);
  }

  /**
   * Solves with the usable moves alone.
   *
   * @param guess by state; empty for none
   * @param mayWiden asked if double-double won't do. If it says no, the error is infinite.
   * @throws NonLosingCycles if there are policies that go on for ever without losing
   */
  static FiniteValues solve(
      Moves moves, BitSet usable, double[] guess, Tolerance target, BooleanSupplier mayWiden) {
    FiniteValues result = new FiniteValues(moves, target);
    BitSet open = moves.resting == null ? result.withoutZeros(usable) : usable;
    Partition components = EndComponents.among(moves.graph, moves.freeAmong(open));
    if (moves.resting != null) {
      components.canStay().and(moves.graph.statesOf(moves.resting));
    } else if (!components.canStay().isEmpty() && leavingBeatsStaying(moves, open)) {
      components = new Partition(components.groups(), components.internal(), new BitSet());
    }
    result.bracket(open, components, guess, mayWiden);
    return result;
  }

  /** Whether no move loses and every state can end, so that the option to stay is needless. */
  private static boolean leavingBeatsStaying(Moves moves, BitSet usable) {
    return moves.allHaveSign(usable, 1)
        && Attractors.possiblyReaching(moves.graph, ends(moves, usable), usable).cardinality()
            == moves.graph.states;
  }

  /** Solves as if play could stop for 0 in every state, which shows whether all cycles lose. */
  static void requireLoss(Moves moves, BitSet usable, Tolerance target) {
    Partition components = EndComponents.among(moves.graph, moves.freeAmong(usable));
    BitSet all = moves.graph.statesOf(usable);
    new FiniteValues(moves, target)
        .bracket(
            usable,
            new Partition(components.groups(), components.internal(), all),
            new double[0],
            () -> true);
  }

  /** The free moves after which a policy never needs to pay, or be paid, again. */
  static BitSet idleMoves(Moves moves, BitSet usable) {
    BitSet free = moves.freeAmong(usable);
    return free.isEmpty() ? free : Attractors.sustainable(moves.graph, free, ends(moves, usable));
  }

  /** The states without a usable move. */
  static BitSet ends(Moves moves, BitSet usable) {
    return moves.graph.others(moves.graph.statesOf(usable));
  }

  /** Chooses for the states that the graph shows to be worth 0, and leaves out their moves. */
  private BitSet withoutZeros(BitSet usable) {
    if (!usable.intersects(moves.free)) {
      return usable;
    }
    BitSet best;
    if (moves.allHaveSign(usable, -1)) {
      best = idleMoves(moves, usable);
    } else {
      BitSet mayPay =
          Attractors.possiblyReaching(graph, graph.statesOf(moves.payingAmong(usable)), usable);
      best = graph.pairsOf(s -> !mayPay.get(s));
      best.and(usable);
    }
    BitSet zero = graph.statesOf(best);
    zero.stream().forEach(s -> choice[s] = graph.firstPair(s, best));
    BitSet open = graph.pairsOf(s -> !zero.get(s));
    open.and(usable);
    return open;
  }

  private void bracket(
      BitSet usable, Partition partition, double[] guess, BooleanSupplier mayWiden) {
    if (usable.isEmpty()) {
      return;
    }
    graph.budget.record("Quotient");
    Quotient model;
    Bracket bracket;
    int[] proper;
    try (Team team = new Team(graph.budget.threads)) {
      model = new Quotient(moves, usable, partition);
      BonusProof proof = new BonusProof(model, usable, target, team);
      bracket = proof.find(guess);
      proper = proof.choice;
    }
    if (bracket == null
        || !target.acceptsUnrounded(bracket.error(), target.size(bracket.values()))) {
      if (!mayWiden.getAsBoolean()) {
        error = Double.POSITIVE_INFINITY;
        return;
      }
      bracket = widen(model, proper, bracket);
    }
    for (int s = 0; s < graph.states; s++) {
      values[s] = bracket.values().high[model.nodeOf[s]] + 0.0;
    }
    ProperPolicy.choose(model, bracket.options(), choice);
    error = bracket.error();
    loss = Rounding.up(bracket.below() + bracket.above());
  }

  private Bracket widen(Quotient model, int[] proper, @Nullable Bracket known) {
    if (known != null) {
      graph.budget.settle(target.reportedUnrounded(known.error(), target.size(known.values())));
    }
    Bracket wide = new WideProof(model, target, graph.budget).find(proper);
    return known == null || wide.error() < known.error() ? wide : known;
  }
}
