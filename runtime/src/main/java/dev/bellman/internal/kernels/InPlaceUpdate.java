package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;

/**
 * Replaces values by their state's best Q, one after another in one direction. A pair that can stay
 * where it is has its own value solved for, rather than crept towards.
 *
 * <p>Each state waits for the one before, so what counts is the length of that chain. The last best
 * action is computed first, and the others only challenge it, in a branch that is seldom taken.
 * States with a {@link Stencils stencil} also load each neighbour once for all their actions.
 */
final class InPlaceUpdate {
  private final Tables tables;
  private final double[] reward;
  private final double discount;
  private final int step;

  private final short[] stencilOf;

  /** By stencil, with the state just written last. */
  private final int[][] distances;

  /** By stencil; for each pair the factor on its reward, then one for each distance. */
  private final double[][] weights;

  /** Each state's last best action, counted from its first pair. */
  private final int[] held;

  /** Sweeps in steps of 1 or −1. */
  InPlaceUpdate(
      Tables tables, Stencils stencils, double[] reward, double discount, int step, int[] held) {
    this.tables = tables;
    this.reward = reward;
    this.discount = discount;
    this.step = step;
    this.held = held;

    this.stencilOf = stencils.ofState;
    this.distances = new int[stencils.examples.size()][];
    this.weights = new double[distances.length][];
    for (int stencil = 0; stencil < weights.length; stencil++) {
      distances[stencil] = stencils.distances(stencil, -step);
      weights[stencil] = weigh(stencils.examples.get(stencil), distances[stencil]);
    }
  }

  /** What the updates of one thread have done since it last looked. */
  static final class Changes {
    double largest;
    boolean ofAction;
  }

  /**
   * Updates the states from {@code from} up to {@code to}.
   *
   * @param challenge whether to try other actions than the last best
   */
  void update(double[] values, int from, int to, boolean challenge, Changes changes) {

    for (int s = step > 0 ? from : to - 1, end = step > 0 ? to : from - 1; s != end; ) {
      int stencil = stencilOf[s];
      int stop = s + step;
      while (stop != end && stencilOf[stop] == stencil) {
        stop += step;
      }
      if (stencil == Stencils.NONE) {
        general(values, s, stop, challenge, changes);

      } else if (challenge) {
        improve(values, s, stop, stencil, changes);
      } else {
        evaluate(values, s, stop, stencil, changes);
      }
      s = stop;
    }
  }

  private void improve(double[] v, int from, int stop, int stencil, Changes changes) {
    double[] w = weights[stencil];
    int d0 = distances[stencil][0];
    int d1 = distances[stencil][1];
    int d2 = distances[stencil][2];
    int d3 = distances[stencil][3];
    int actions = w.length / (Stencils.WIDTH + 1);
    int first = tables.pairStart[from];
    double largest = changes.largest;
    for (int left = (stop - from) * step, s = from; left > 0; left--, s += step) {
      double a = v[s + d0];
      double b = v[s + d1];
      double c = v[s + d2];
      double e = v[s + d3];
      double best =
          weighted(w, (Stencils.WIDTH + 1) * held[s], reward[first + held[s]], a, b, c, e);
      for (int k = 0, pair = first; k != w.length; k += Stencils.WIDTH + 1, pair++) {
        double q = weighted(w, k, reward[pair], a, b, c, e);
        if (q > best) {
          best = q;
          held[s] = pair - first;
          changes.ofAction = true;
        }
      }
      largest = store(v, s, best, largest);
      first += step * actions;
    }
    changes.largest = largest;
  }

  private void evaluate(double[] v, int from, int stop, int stencil, Changes changes) {
    double[] w = weights[stencil];
    int d0 = distances[stencil][0];
    int d1 = distances[stencil][1];
    int d2 = distances[stencil][2];
    int d3 = distances[stencil][3];
    int pairStep = step * (w.length / (Stencils.WIDTH + 1));
    int first = tables.pairStart[from];
    double largest = changes.largest;
    double last = v[from + d3];
    boolean chained = d3 == -step;
    for (int left = (stop - from) * step, s = from; left > 0; left--, s += step) {
      int action = held[s];
      int k = (Stencils.WIDTH + 1) * action;
      last = chained ? last : v[s + d3];
      last = weighted(w, k, reward[first + action], v[s + d0], v[s + d1], v[s + d2], last);
      largest = store(v, s, last, largest);
      first += pairStep;
    }
    changes.largest = largest;
  }

  private void general(double[] v, int from, int stop, boolean challenge, Changes changes) {
    for (int s = from; s != stop; s += step) {
      int first = tables.pairStart[s];
      int incumbent = first + held[s];
      double best = tables.isTerminal(s) ? 0 : solved(incumbent, s, v);
      for (int pair = first, end = challenge ? tables.pairStart[s + 1] : 0; pair < end; pair++) {
        double q = pair == incumbent ? best : solved(pair, s, v);
        if (q > best) {
          best = q;
          held[s] = pair - first;
          changes.ofAction = true;
        }
      }
      changes.largest = store(v, s, best, changes.largest);
    }
  }

  private static double weighted(
      double[] w, int k, double pay, double a, double b, double c, double e) {
    return ((w[k] * pay + w[k + 1] * a) + (w[k + 2] * b + w[k + 3] * c)) + w[k + 4] * e;
  }

  private double solved(int pair, int s, double[] v) {
    int[] offset = tables.patterns.offset;
    double[] probability = tables.patterns.probability;
    double sum = 0;
    double stay = 0;
    for (int k = tables.first(pair), end = tables.end(pair), base = tables.base[pair];
        k < end;
        k++) {
      if (base + offset[k] == s) {
        stay = probability[k];
      } else {
        sum += probability[k] * v[base + offset[k]];
      }
    }
    double q = reward[pair] + discount * sum;
    return stay == 0 ? q : q / (1 - discount * stay);
  }

  private static double store(double[] v, int s, double value, double largest) {
    double change = Math.abs(value - v[s]);
    v[s] = value;
    return change > largest ? change : largest;
  }

  private double[] weigh(int s, int[] reads) {
    int first = tables.pairStart[s];
    double[] w = new double[(tables.pairStart[s + 1] - first) * (reads.length + 1)];
    for (int k = 0, pair = first; k < w.length; pair++) {
      double factor = 1 / (1 - discount * tables.probabilityOf(pair, s));
      w[k++] = factor;
      for (int distance : reads) {
        w[k++] = distance == 0 ? 0 : factor * discount * tables.probabilityOf(pair, s + distance);
      }
    }
    return w;
  }
}
