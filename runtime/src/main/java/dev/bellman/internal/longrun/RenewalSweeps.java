package dev.bellman.internal.longrun;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;

/**
 * Gauss-Seidel value iteration on the round trip from a reference state, after Bertsekas. With h =
 * 0 there, each other state takes h = max(r − g τ + P h), and the time t = τ + P t of the same
 * pair. If the round trip then earns e in the time T, Newton's step adds δ = e / T to g and takes δ
 * t from h. This is quick where play keeps coming back to one state, however long and regular the
 * way round, which is where plain sweeps are slowest. It copies nothing of the model.
 */
final class RenewalSweeps {
  private static final int SAMPLE = 61;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final int[] choice;
  private final double[] time;
  private int reference = -1;
  private double gain;

  /** Takes over a policy, from which the first reference state is found. */
  RenewalSweeps(SemiMarkovModel model, int[] choice) {
    this.model = model;
    this.tables = model.tables;
    this.choice = choice;
    time = new double[tables.states];
  }

  /** Whether play mostly moves on as intended, by a sample of the pairs. */
  static boolean suits(Tables tables) {
    double total = 0;
    for (int i = 0; i < SAMPLE; i++) {
      int s = (int) ((i + 0.5) / SAMPLE * tables.states);
      int pair = tables.pairStart[s] + i % (tables.pairStart[s + 1] - tables.pairStart[s]);
      double likeliest = 0;
      for (int k = tables.first(pair); k < tables.end(pair); k++) {
        likeliest = Math.max(likeliest, tables.target(pair, k) == s ? 0 : tables.probability(k));
      }
      total += likeliest;
    }
    return total >= Tuning.CHANCE_ALONG_PATHS * SAMPLE;
  }

  /** Sweeps so many times, in both directions in turn. */
  void improve(double[] values, int sweeps) {
    int common = ReferenceStates.byWalk(Chain.of(tables, choice), Math.max(0, reference));
    if (common != reference) {
      reference = common;
      Arrays.fill(time, 0);
    }
    double origin = values[reference];
    Arrays.setAll(values, s -> values[s] - origin);
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int i = 0, last = tables.states - 1; i <= last; i++) {
        int s = sweep % 2 == 0 ? last - i : i;
        if (s != reference) {
          update(s, values);
        }
      }
      update(reference, values);
      double change = values[reference] / time[reference];
      gain += change;
      for (int s = 0; s < values.length; s++) {
        values[s] -= change * time[s];
      }
      values[reference] = 0;
      time[reference] = 0;
    }
  }

  private void update(int s, double[] values) {
    double best = Double.NEGATIVE_INFINITY;
    int chosen = choice[s];
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair < end; pair++) {
      double q = tables.reward[pair] - gain * model.time(pair) + tables.mean(pair, values);
      if (q > best) {
        best = q;
        chosen = pair;
      }
    }
    choice[s] = chosen;
    values[s] = best;
    time[s] = model.time(chosen) + tables.mean(chosen, time);
  }
}
