package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The totals of all policies, to first order about one. Another policy's total of objective k is
 * greater by Σ x(s) (Q(k, s, a′) − Q(k, s, a)), where x are the other's visits (the performance
 * difference lemma of Kakade and Langford). With this policy's visits in their place, each state
 * chooses on its own, so the best policy at any prices needs no linear solve.
 */
final class LinearModel {
  /** A state with a smaller share of the flows changes no total by more than rounding. */
  private static final double RARE = 0x1p-46;

  private final Mixture.Part base;
  private final int count;
  private final int[] visited;

  /** By visited state, its range of the pairs that are better for some objective. */
  private final int[] start;

  private final int[] pairs;

  /** For each of those pairs, what taking it adds to each total. */
  private final double[] change;

  LinearModel(Tables tables, Mixture.Part base, FlowProblem.ActionValues q) {
    this.base = base;
    double[] visits = base.visits();
    double rare = RARE * Vectors.sum(visits);
    count = base.totals().value().length;
    visited =
        IntStream.range(0, visits.length)
            .filter(s -> visits[s] > rare && base.choice()[s] >= 0)
            .toArray();
    start = new int[visited.length + 1];
    pairs =
        new int
            [IntStream.of(visited)
                .map(s -> tables.pairStart[s + 1] - tables.pairStart[s] - 1)
                .sum()];
    change = new double[Math.multiplyExact(pairs.length, count)];
    double[] own = new double[count];
    for (int i = 0, size = 0; i < visited.length; start[++i] = size) {
      int s = visited[i];
      Arrays.setAll(own, k -> q.of(k, base.choice()[s]));
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        boolean helps = false;
        for (int k = 0; k < count && pair != base.choice()[s]; k++) {
          change[size * count + k] = visits[s] * (q.of(k, pair) - own[k]);
          helps |= change[size * count + k] > 0;
        }
        if (helps) {
          pairs[size++] = pair;
        }
      }
    }
  }

  /** The totals of the best policy for some weights. */
  double[] totals(double[] weights) {
    double[] sum = new double[count];
    for (int i = 0; i < visited.length; i++) {
      for (int best = best(i, weights), k = 0; best >= 0 && k < count; k++) {
        sum[k] += change[best * count + k];
      }
    }
    Vectors.addScaled(sum, 1, base.totals().value());
    return sum;
  }

  /** That policy. Where hardly any flow goes, it makes the given choices. */
  int[] policy(double[] weights, int[] otherwise) {
    int[] policy = otherwise.clone();
    for (int i = 0; i < visited.length; i++) {
      int best = best(i, weights);
      policy[visited[i]] = best < 0 ? base.choice()[visited[i]] : pairs[best];
    }
    return policy;
  }

  /** The place of the best pair, or −1 if none is better than the base policy's. */
  private int best(int i, double[] weights) {
    int best = -1;
    double most = 0;
    for (int at = start[i]; at < start[i + 1]; at++) {
      double gain = 0;
      for (int k = 0; k < count; k++) {
        gain += weights[k] * change[at * count + k];
      }
      best = gain > most ? at : best;
      most = gain > most ? gain : most;
    }
    return best;
  }
}
