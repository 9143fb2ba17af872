package dev.bellman.internal.chain;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A model with rates under a policy, as the chain P = I + Q / Λ that moves at the ticks of one
 * Poisson clock of rate Λ (Jensen, 1953).
 *
 * <p>A random policy keeps the action that it drew until the next event. So the chain's nodes are
 * the pairs that the policy takes, and a state that doesn't move has one node. To keep P as sparse
 * as the model, it is then held as two factors: an event, and the draw that follows it.
 */
final class UniformizedChain {
  /** Λ over the greatest rate. It keeps each chance of staying far from cancelling. */
  private static final double HEADROOM = 1.02;

  /** The slowest rate that a model may have. It keeps Λ times a mean time in range. */
  private static final double SLOWEST_CLOCK = 1e-50;

  /** Covers that a chance of staying is 1 less a sum that is up to 50 times as large. */
  private static final int CANCELLATION = 64;

  /** Below this, a chance in double-double loses digits to underflow. */
  private static final double LEAST_WIDE_CHANCE = 0x1p-900;

  /** The nodes of state s run from {@code firstNode[s]} up to {@code firstNode[s + 1]}. */
  final int[] firstNode;

  final int nodes;

  /** Λ. */
  final double rate;

  /** Multiplying a vector by each in turn multiplies it by P. */
  final List<NonNegativeMatrix> factors;

  private final Tables tables;
  private final Timing timing;
  private final PolicyTable policy;
  private final IntPredicate moves;
  private double leastChance = 1;

  /**
   * The chain on the kept states. What moves to another state is lost.
   *
   * @param moves accepts the kept states that the process may leave
   */
  UniformizedChain(
      Tables tables, Timing timing, PolicyTable policy, IntPredicate kept, IntPredicate moves) {
    this.tables = tables;
    this.timing = timing;
    this.policy = policy;
    this.moves = moves;
    firstNode = new int[tables.states + 1];
    boolean draws = false;
    for (int s = 0; s < tables.states; s++) {
      int count = moves.test(s) ? pairsTaken(s) : kept.test(s) ? 1 : 0;
      firstNode[s + 1] = firstNode[s] + count;
      draws |= count > 1;
    }
    nodes = firstNode[tables.states];
    rate = HEADROOM * greatestRate();
    factors = draws ? List.of(draw(nodes), events(nodes + tables.states)) : List.of(events(nodes));
  }

  /** The chance of each node in each state, a row for each state. */
  NonNegativeMatrix draw() {
    return draw(0);
  }

  /** The relative error of an entry of P or of {@link #draw()}, in double-double. */
  double entryError() {
    double sums =
        Rounding.wide(2 * tables.measures.longestInput())
            + Rounding.wide(2 * tables.measures.mostActions());
    // Underflow costs 2^-1074 an operation, which is two roundings of the least normal chance.
    double underflow =
        leastChance < LEAST_WIDE_CHANCE
            ? 16 * Rounding.UNIT * (tables.measures.longestRow() + tables.measures.mostActions())
            : 0;
    return CANCELLATION * (timing.error() + 4 * sums) + underflow;
  }

  private int pairsTaken(int s) {
    int count = 0;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      count += policy.weights()[pair] > 0 ? 1 : 0;
    }
    return count;
  }

  /** An event that leads back to its own node changes nothing, so it needs no tick. */
  private double greatestRate() {
    double greatest = SLOWEST_CLOCK;
    for (int s = 0; s < tables.states; s++) {
      int end = moves.test(s) ? tables.pairStart[s + 1] : 0;
      for (int pair = tables.pairStart[s]; pair < end; pair++) {
        double leaving = 0;
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          leaving += stays(s, tables.target(pair, k)) ? 0 : tables.probability(k);
        }
        greatest = Math.max(greatest, policy.weights()[pair] > 0 ? leaving / timing.time(pair) : 0);
      }
    }
    return greatest;
  }

  private boolean stays(int s, int next) {
    return next == s && firstNode[s + 1] - firstNode[s] == 1;
  }

  /** So many rows of the identity, and then a row for each state. */
  private NonNegativeMatrix draw(int copied) {
    NonNegativeMatrix.Builder rows = new NonNegativeMatrix.Builder(copied + tables.states, nodes);
    DoubleDouble chance = new DoubleDouble();
    DoubleDouble total = new DoubleDouble();
    for (int node = 0; node < copied; node++) {
      rows.add(node, chance.set(1, 0));
      rows.endRow();
    }
    for (int s = 0; s < tables.states; s++) {
      int node = firstNode[s];
      if (firstNode[s + 1] - node == 1) {
        rows.add(node, chance.set(1, 0));
      } else if (firstNode[s + 1] > node) {
        total.set(0, 0);
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          total.add(policy.weights()[pair], policy.low(pair));
        }
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          if (policy.weights()[pair] > 0) {
            add(rows, node++, chance.set(policy.weights()[pair], policy.low(pair)).divide(total));
          }
        }
      }
      rows.endRow();
    }
    return rows.build();
  }

  /** A row for each node. The columns past the nodes are the states, before their draw. */
  private NonNegativeMatrix events(int columns) {
    NonNegativeMatrix.Builder rows = new NonNegativeMatrix.Builder(nodes, columns);
    for (int s = 0; s < tables.states; s++) {
      int node = firstNode[s];
      if (moves.test(s)) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          if (policy.weights()[pair] > 0) {
            addEvents(rows, s, pair, node++);
          }
        }
      } else if (firstNode[s + 1] > node) {
        rows.add(node, new DoubleDouble().set(1, 0));
        rows.endRow();
      }
    }
    return rows.build();
  }

  private void addEvents(NonNegativeMatrix.Builder rows, int s, int pair, int node) {
    DoubleDouble total = tables.exactTotal(pair, new DoubleDouble());
    DoubleDouble ticksPerStep =
        new DoubleDouble()
            .addProduct(timing.time(pair), timing.timeLow(pair), total.high(), total.low())
            .multiply(rate);
    DoubleDouble staying = new DoubleDouble().set(1, 0);
    DoubleDouble chance = new DoubleDouble();
    for (int first = tables.first(pair), k = first; k < tables.end(pair); k++) {
      int next = tables.target(pair, k);
      if (!stays(s, next)) {
        leastChance = Math.min(leastChance, tables.probability(k));
        chance.set(tables.probability(k), tables.remainders.probability(pair, k - first));
        chance.divide(ticksPerStep);
        staying.add(-chance.high(), -chance.low());
        int count = firstNode[next + 1] - firstNode[next];
        if (count > 0) {
          add(rows, count == 1 ? firstNode[next] : nodes + next, chance);
        }
      }
    }
    rows.add(node, staying);
    rows.endRow();
  }

  private void add(NonNegativeMatrix.Builder rows, int column, DoubleDouble chance) {
    leastChance = Math.min(leastChance, chance.high());
    rows.add(column, chance);
  }
}
