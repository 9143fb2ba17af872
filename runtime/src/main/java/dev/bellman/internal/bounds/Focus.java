package dev.bellman.internal.bounds;

import dev.bellman.internal.graph.Attractors;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a huge value, such as that of a forbidden state, from blurring the states that never come
 * to it. A solver's bound is relative to the largest value. But by MacQueen's test, a pair whose Q
 * is more than two bounds below V is not optimal. Call a state <em>near</em> if the other pairs
 * can't take it to a large value. Near states keep their values if all other states pay nothing and
 * the pairs ruled out pay a small penalty. That model has no large value, and is solved in turn.
 */
public final class Focus {
  /** A value is blurred if the bound is more than this share of it. */
  public static final double BLURRED = 2.5e-7;

  /** A value is large from this share of the largest on. */
  private static final double LARGE = 1.0 / 64;

  private final Tables tables;
  private final double discount;
  private final @Nullable PolicyTable policy;
  private final Budget budget;
  private final CertifiedValues coarse;

  /** The bound above which every value is blurred, whatever its size. */
  private double goal = Double.POSITIVE_INFINITY;

  /**
   * Takes a solver's result for some tables.
   *
   * @param policy null for the optimum
   */
  public Focus(
      Tables tables,
      double discount,
      @Nullable PolicyTable policy,
      CertifiedValues coarse,
      Budget budget) {
    this.tables = tables;
    this.discount = discount;
    this.policy = policy;
    this.coarse = coarse;
    this.budget = budget;
  }

  /** For a caller that needs a finer bound than users do. */
  public Focus aimingFor(double bound) {
    goal = bound;
    return this;
  }

  /**
   * The result, with finer values and bounds where a start would gain by that.
   *
   * @param starts empty if play may start anywhere
   * @param solver answers the same question for other rewards
   */
  public CertifiedValues sharpen(int[] starts, Function<Tables, CertifiedValues> solver) {
    if (!(starts.length > 0 ? helpsAny(starts) : helpsMost())) {
      return coarse;
    }
    ModelGraph graph = new ModelGraph(tables, budget);
    BitSet possible = new BitSet();
    BitSet large = new BitSet();
    for (int s = 0; s < tables.states; s++) {
      large.set(s, isLarge(s));
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        possible.set(pair, mayTake(s, pair));
      }
    }
    BitSet near = Attractors.possiblyReaching(graph, large, discount > 0 ? possible : new BitSet());
    near.flip(0, tables.states);
    try {
      Tables small = payingOnly(near, possible);
      Focus next = new Focus(small, discount, policy, solver.apply(small), budget);
      // Even a result that is no finer may hide a further large value, without which it would be.
      boolean shrunk =
          next.coarse.bound < coarse.bound / 2 || next.coarse.maxValue < coarse.maxValue / 2;
      CertifiedValues fine = shrunk ? next.aimingFor(goal).sharpen(starts, solver) : coarse;
      BitSet finer = new BitSet();
      near.stream().filter(s -> fine.bound(s) < coarse.bound / 2).forEach(finer::set);
      return finer.isEmpty() ? coarse : spliced(finer, fine);
    } catch (Stopped stopped) {
      budget.checkClock();
      return coarse;
    }
  }

  private boolean helpsAny(int[] states) {
    BitSet seen = new BitSet();
    for (int s : states) {
      if (isBlurred(s) && !seen.get(s) && isNear(s, seen)) {
        return true;
      }
    }
    return false;
  }

  /** Many models have a few values near 0, which alone are not worth a search. */
  private boolean helpsMost() {
    int blurred = 0;
    for (int s = 0; s < tables.states; s++) {
      blurred += isBlurred(s) ? 1 : 0;
    }
    return 2 * blurred >= tables.states - tables.measures.terminals()
        && helpsAny(IntStream.range(0, tables.states).toArray());
  }

  /** Searches depth first, and gives up at a large value or at a state of an earlier search. */
  private boolean isNear(int from, BitSet earlier) {
    BitSet seen = new BitSet();
    int[] stack = {from};
    seen.set(from);
    for (int size = 1; size > 0; ) {
      int s = stack[--size];
      if (isLarge(s) || earlier.get(s)) {
        earlier.or(seen);
        return false;
      }
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        for (int k = tables.first(pair),
                end = discount > 0 && mayTake(s, pair) ? tables.end(pair) : k;
            k < end;
            k++) {
          int next = tables.target(pair, k);
          if (!seen.get(next)) {
            seen.set(next);
            stack = size < stack.length ? stack : Arrays.copyOf(stack, 2 * size);
            stack[size++] = next;
          }
        }
      }
    }
    return true;
  }

  private boolean isBlurred(int s) {
    return coarse.bound > Math.min(goal, BLURRED * Math.abs(coarse.values[s]))
        && !tables.isTerminal(s);
  }

  private boolean isLarge(int s) {
    return !(Math.abs(coarse.values[s]) < LARGE * coarse.maxValue);
  }

  private boolean mayTake(int s, int pair) {
    if (policy != null) {
      return policy.isCertain() ? pair == policy.first(tables, s) : policy.weights()[pair] > 0;
    }
    double mean = 0;
    for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
      mean += tables.patterns.probability[k] * coarse.values[tables.target(pair, k)];
    }
    double rounding =
        2 * tables.measures.rowError() * (Math.abs(tables.reward[pair]) + coarse.maxValue);
    double doubt = Rounding.up(2 * coarse.bound + rounding + tables.measures.rewardError());
    return pair == coarse.choice[s]
        || !(tables.reward[pair] + discount * mean + doubt < coarse.values[s]);
  }

  private Tables payingOnly(BitSet near, BitSet possible) {
    double largest = near.stream().mapToDouble(s -> Math.abs(coarse.values[s])).max().orElse(0);
    // More than any two values of the new model can differ by.
    double penalty = 4 * (largest + coarse.bound);
    double[] high = new double[tables.pairs()];
    double[] low = new double[high.length];
    for (int s = near.nextSetBit(0); s >= 0; s = near.nextSetBit(s + 1)) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        high[pair] = possible.get(pair) ? tables.reward[pair] : -penalty;
        low[pair] = possible.get(pair) ? tables.remainders.reward(pair) : 0;
      }
    }
    return tables.withRewards(high, low, tables.measures.rewardError());
  }

  private CertifiedValues spliced(BitSet near, CertifiedValues fine) {
    double[] values = coarse.values.clone();
    int[] choice = coarse.choice.clone();
    double[] bounds = new double[tables.states];
    for (int s = 0; s < tables.states; s++) {
      bounds[s] = near.get(s) ? fine.bound(s) : coarse.bound;
      if (near.get(s)) {
        values[s] = fine.values[s];
        if (policy == null) {
          if (fine.choice[s] >= 0 && !mayTake(s, fine.choice[s])) {
            return coarse;
          }
          choice[s] = fine.choice[s];
        }
      }
    }
    // Play from another state follows the old choices until it comes to a near one.
    double loss = Rounding.up(coarse.lossBound + fine.lossBound);
    return new CertifiedValues(values, coarse.bound, choice, loss, bounds);
  }
}
