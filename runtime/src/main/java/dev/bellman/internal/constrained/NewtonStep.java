package dev.bellman.internal.constrained;

import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The optimum within the limits, to first order about one policy. Another policy's total of
 * objective k is greater by Σ x(s) (Q(k, s, a′) − Q(k, s, a)), where x are the other's visits (the
 * performance difference lemma of Kakade and Langford). With this policy's visits in their place,
 * each state chooses on its own, so column generation needs no linear solve. Its prices are a step
 * of Newton's method on the dual. Near the optimum its policies are the very ones to mix, and
 * differ in no more states than there are limits.
 */
final class NewtonStep {
  /** A state with a smaller share of the flows changes no total by more than rounding. */
  private static final double RARE = 0x1p-46;

  private static final int MAX_ITERATIONS_PER_OBJECTIVE = 50;

  private final int[] pairStart;
  private final int[] choice;
  private final double[] visits;
  private final double[] totals;
  private final int[] visited;

  /** By objective and pair. */
  private final double[][] q;

  /** The weights for which each policy of the program is best. */
  private final List<double[]> weights = new ArrayList<>();

  /** The solution. */
  final Mix mix;

  /**
   * Solves the program.
   *
   * @param done says of a mixture, and of what the next policy would add to it, that it will do
   */
  NewtonStep(
      Tables tables,
      Mixture.Part policy,
      double[] totals,
      double[][] q,
      double[] floors,
      BiPredicate<Mix, Double> done) {
    this.pairStart = tables.pairStart;
    this.choice = policy.choice();
    this.visits = policy.visits();
    this.totals = totals;
    this.q = q;
    double rare = RARE * Arrays.stream(visits).sum();
    visited =
        IntStream.range(0, visits.length).filter(s -> visits[s] > rare && choice[s] >= 0).toArray();
    MasterProgram program = new MasterProgram(totals, floors);
    weights.add(new double[totals.length]);
    Mix found = program.solve();
    while (weights.size() < MAX_ITERATIONS_PER_OBJECTIVE * totals.length) {
      double[] best = bestTotals(found.weights());
      if (done.test(
          found,
          Vectors.dot(found.weights(), best) - Vectors.dot(found.weights(), found.totals()))) {
        break;
      }
      program.add(best, false);
      weights.add(found.weights());
      found = program.solve();
    }
    mix = found;
  }

  private double[] bestTotals(double[] used) {
    double[] change = new double[totals.length];
    for (int s : visited) {
      int best = best(s, used);
      for (int k = 0; best != choice[s] && k < change.length; k++) {
        change[k] += visits[s] * (q[k][best] - q[k][choice[s]]);
      }
    }
    Vectors.addScaled(change, 1, totals);
    return change;
  }

  /** The policy's own pair, unless another is better. */
  private int best(int s, double[] used) {
    int best = choice[s];
    double most = Double.NEGATIVE_INFINITY;
    for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
      double sum = 0;
      for (int k = 0; k < used.length; k++) {
        sum += used[k] * q[k][pair];
      }
      if (sum > most || (sum == most && pair == choice[s])) {
        best = pair;
        most = sum;
      }
    }
    return best;
  }

  /** The policies that are mixed. Where hardly any flow goes, they make the given choices. */
  List<int[]> policies(int[] otherwise) {
    List<int[]> policies = new ArrayList<>();
    for (int i = 0; i < weights.size(); i++) {
      if (mix.chances()[i] > 0) {
        int[] policy = otherwise.clone();
        for (int s : visited) {
          policy[s] = best(s, weights.get(i));
        }
        policies.add(policy);
      }
    }
    return policies;
  }
}
