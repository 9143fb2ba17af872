package dev.bellman.internal.total;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What can be done in each state, and what it pays. A move is a pair of the model or, under a
 * policy, a state's one mixture of pairs. So evaluating is solving with nothing to choose.
 */
public final class Moves {
  /** Products and quotients of probabilities may underflow if one of them is below this. */
  static final double MIN_SAFE_PROBABILITY = 0x1p-900;

  /** An entry may be rounded when it is rescaled, mixed, multiplied and added. */
  private static final double UNDERFLOW_PER_ENTRY = 4 * Double.MIN_VALUE;

  /** Its pairs are the moves. */
  public final ModelGraph graph;

  final Payoff payoff;

  /** The moves of which every outcome pays exactly 0. A fair bet is not one. */
  final BitSet free;

  /** The only moves to which play may keep for ever; null if it may to any that are free. */
  @Nullable BitSet resting;

  /** By move, in plain doubles. */
  final double[] reward;

  /** A bound on the relative error of each probability in the graph, and of a reward's terms. */
  public final double relativeError;

  /** What underflow may take from a move's chance of the prize, or of states worth as much. */
  private final double underflow;

  private final Tables tables;
  private final @Nullable PolicyTable policy;

  /** By move; in size, the sum of the sizes of the terms of its reward. */
  private final double[] gross;

  Moves(ModelGraph graph, @Nullable PolicyTable policy, Payoff payoff) {
    this.graph = graph;
    this.tables = graph.tables;
    this.policy = policy;
    this.payoff = payoff;
    relativeError = relativeError(tables, policy);
    boolean stored = policy == null && payoff.rewards();
    free = new BitSet(graph.pairs);
    free.set(0, graph.pairs, !stored && payoff.perStep() == 0);
    reward = stored ? tables.reward : new double[graph.pairs];
    gross = stored || !payoff.rewards() ? reward : new double[graph.pairs];
    for (int move = 0; move < graph.pairs; move++) {
      if (stored) {
        if (tables.paysNothing(move)) {
          free.set(move);
        }
      } else if (payoff.rewards()) {
        mixRewards(move);
      } else {
        reward[move] = payoff.perStep() + payoff.prize() * chanceOfGoal(move);
      }
    }
    boolean tiny =
        payoff.prize() != 0
            && Arrays.stream(graph.probability).anyMatch(p -> p < MIN_SAFE_PROBABILITY);
    double entries = (double) tables.measures.longestRow() * tables.measures.mostActions();
    underflow = tiny ? Math.abs(payoff.prize()) * UNDERFLOW_PER_ENTRY * entries : 0;
  }

  static double relativeError(Tables tables, @Nullable PolicyTable policy) {
    // A policy's own error, and a product and a sum for each pair that it mixes.
    double mixing =
        policy == null ? 0 : policy.error + 2.0 * tables.measures.mostActions() * Rounding.UNIT;
    return 2 * Rounding.UNIT + tables.measures.probabilityError() + mixing;
  }

  /**
   * Makes play leave every free cycle but some. Every state with a usable move must be able to make
   * sure of coming to one of those, or to an end.
   *
   * @param cycles the moves of some free end components
   */
  public Moves restingOnlyIn(BitSet cycles) {
    resting = cycles;
    return this;
  }

  /** The model's own pairs. */
  public static Moves of(Tables tables, Payoff payoff, Budget budget) {
    return new Moves(new ModelGraph(tables, budget), null, payoff);
  }

  /** What a policy does. */
  public static Moves under(Tables tables, PolicyTable policy, Payoff payoff, Budget budget) {
    return new Moves(new ModelGraph(tables, Chain.of(tables, policy), budget), policy, payoff);
  }

  boolean followsPolicy() {
    return policy != null;
  }

  BitSet freeAmong(BitSet moves) {
    BitSet found = (BitSet) moves.clone();
    found.and(free);
    return found;
  }

  BitSet payingAmong(BitSet moves) {
    BitSet found = (BitSet) moves.clone();
    found.andNot(free);
    return found;
  }

  /** Whether each of the moves is free or provably has the given {@link #sign}. */
  boolean allHaveSign(BitSet moves, int sign) {
    for (int move = moves.nextSetBit(0); move >= 0; move = moves.nextSetBit(move + 1)) {
      if (!free.get(move) && sign(move) != sign) {
        return false;
      }
    }
    return true;
  }

  /** The least |reward| if all moves gain or all lose, and otherwise 0. */
  double leastRewardOfOneSign() {
    double sign = Math.signum(reward[0]);
    double least = Double.MAX_VALUE;
    for (double paid : reward) {
      least = sign * paid < least ? sign * paid : least;
    }
    return Math.max(0, least);
  }

  /** Whether any of the free moves among these can lead to another state that has one. */
  boolean hasFreeSequence(BitSet moves) {
    BitSet chosen = freeAmong(moves);
    BitSet owners = graph.statesOf(chosen);
    for (int move = chosen.nextSetBit(0); move >= 0; move = chosen.nextSetBit(move + 1)) {
      for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
        if (graph.target[k] != graph.stateOf[move] && owners.get(graph.target[k])) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a move is neither free nor provably a loss. */
  boolean mayNotLose(int move) {
    return !free.get(move) && sign(move) >= 0;
  }

  /** Whether any of the given moves takes a pair of the model. */
  boolean takes(BitSet moves, int pair) {
    int move = policy == null ? pair : graph.pairStart[tables.stateOf(pair)];
    return moves.get(move) && share(pair) > 0;
  }

  /** A bound on the error of {@link #reward}, if each of its terms has the given relative error. */
  double rewardError(int move, double relative) {
    boolean rounded = payoff.rewards() && !free.get(move);
    return relative * Math.abs(gross[move]) + (rounded ? tables.measures.rewardError() : underflow);
  }

  /** 1 or −1 where a move's expected reward provably has that sign, and otherwise 0. */
  int sign(int move) {
    if (Math.abs(reward[move]) > rewardError(move, 2 * relativeError)) {
      return reward[move] > 0 ? 1 : -1;
    }
    if (free.get(move) || !payoff.rewards()) {
      return free.get(move) ? 0 : (int) Math.signum(payoff.prize());
    }
    PreciseRow row = read(move, new PreciseRow());
    return Math.abs(row.reward.high()) > row.rewardError ? (int) Math.signum(row.reward.high()) : 0;
  }

  /** Fills a buffer with a move's true probabilities and reward. */
  PreciseRow read(int move, PreciseRow row) {
    row.clear();
    double terms = 0;
    for (int pair = firstPair(move), end = endPair(move); pair < end; pair++) {
      terms += share(pair) > 0 ? read(pair, row, policy) : 0;
    }
    row.relativeError = PreciseBackup.relativeError(tables) + Rounding.wide(row.size);
    row.rewardError = row.relativeError * terms + rewardError(move, 0);
    return row;
  }

  /** Adds a pair's share to a row, and returns the size of what that adds to the reward. */
  private double read(int pair, PreciseRow row, @Nullable PolicyTable mixture) {
    DoubleDouble total = tables.exactTotal(pair, new DoubleDouble());
    DoubleDouble factor = new DoubleDouble().set(1, 0);
    if (mixture != null) {
      factor.set(mixture.weights()[pair], mixture.low(pair)).divide(total);
      total.set(mixture.weights()[pair], mixture.low(pair));
    }
    double paid = payoff.rewards() ? tables.reward[pair] : payoff.perStep();
    double paidLow = payoff.rewards() ? tables.remainders.reward(pair) : 0;
    row.reward.addProduct(paid, paidLow, total.high(), total.low());
    double terms = Math.abs(paid) * total.high();
    DoubleDouble chance = new DoubleDouble();
    for (int first = tables.first(pair), k = first; k < tables.end(pair); k++) {
      double low = tables.remainders.probability(pair, k - first);
      chance.set(0, 0).addProduct(tables.probability(k), low, factor.high(), factor.low());
      row.add(tables.target(pair, k), chance);
      if (payoff.goal().get(tables.target(pair, k))) {
        row.reward.addProduct(chance.high(), chance.low(), payoff.prize(), 0);
        terms += Math.abs(chance.high() * payoff.prize());
      }
    }
    return terms;
  }

  private void mixRewards(int move) {
    for (int pair = firstPair(move), end = endPair(move); pair < end; pair++) {
      if (share(pair) > 0 && !tables.paysNothing(pair)) {
        free.clear(move);
        reward[move] += share(pair) * tables.reward[pair];
        gross[move] += share(pair) * Math.abs(tables.reward[pair]);
      }
    }
  }

  private double chanceOfGoal(int move) {
    double chance = 0;
    for (int k = graph.rowStart[move]; payoff.prize() != 0 && k < graph.rowStart[move + 1]; k++) {
      if (payoff.goal().get(graph.target[k])) {
        free.clear(move);
        chance += graph.chance(move, k);
      }
    }
    return chance;
  }

  private int firstPair(int move) {
    return policy == null ? move : tables.pairStart[graph.stateOf[move]];
  }

  private int endPair(int move) {
    return policy == null ? move + 1 : tables.pairStart[graph.stateOf[move] + 1];
  }

  private double share(int pair) {
    return policy == null ? 1 : policy.weights()[pair];
  }
}
