package dev.bellman.internal.pomdp;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Hauskrecht's fast informed bound: the values of an agent that learns each state one step late,
 * Q(s, a) = r(s, a) + γ Σₒ maxₐ′ Σ P(s′, o | s, a) Q(s′, a′). It gives V(b) ≤ maxₐ Σ b(s) Q(s, a).
 * Every sweep maps upper bounds to upper bounds, so it may stop at any time.
 */
final class FastInformedBound {
  private final HiddenModel model;
  private final OutwardRounding rounding;
  private final Budget budget;
  private final Search search;
  private final int actions;

  /** By observation and next action; zero between calls. */
  private final double[] sums;

  private final boolean[] isSeen;
  private final int[] seen;

  FastInformedBound(Search search) {
    this.search = search;
    model = search.model();
    rounding = search.rounding();
    budget = search.budget();
    actions = model.actions;
    isSeen = new boolean[model.sensor.observations()];
    seen = new int[isSeen.length];
    sums = new double[Math.multiplyExact(isSeen.length, actions)];
  }

  /** The bound of each step up to the horizon. */
  List<SawtoothBound> backwards() {
    SawtoothBound[] layers = new SawtoothBound[model.layers()];
    double[] later = spread(model.steps::finalValue);
    layers[model.horizon.getAsInt()] = layer(later);
    for (int t = model.horizon.getAsInt() - 1; t >= 0; t--) {
      double[] q = spread(s -> Double.POSITIVE_INFINITY);
      sweep(model.tables(t), later, q);
      layers[t] = layer(q);
      later = q;
    }
    return List.of(layers);
  }

  /** The bound of a model without a horizon, from one on what each state is worth if seen. */
  List<SawtoothBound> below(double[] ceiling) {
    double[] q = spread(s -> ceiling[s]);
    long limit = budget.work() + Tuning.MAX_FIRST_WORK;
    boolean moving = sweep(model.tables(0), q, q);
    for (int i = 1; moving && i < Tuning.MAX_FIRST_SWEEPS && search.mayPolish(limit); i++) {
      moving = sweep(model.tables(0), q, q);
    }
    return List.of(layer(q));
  }

  private SawtoothBound layer(double[] q) {
    search.storage().add(1, q.length + model.states);
    return new SawtoothBound(q, search);
  }

  private double[] spread(IntToDoubleFunction value) {
    double[] q = new double[model.states * actions];
    for (int s = 0; s < model.states; s++) {
      Arrays.fill(q, s * actions, (s + 1) * actions, rounding.up(value.applyAsDouble(s)));
    }
    return q;
  }

  /** Lowers q to the backup of {@code later}, and says whether any bound fell by much. */
  private boolean sweep(Tables tables, double[] later, double[] q) {
    boolean moved = false;
    for (int s = 0; s < model.states; s++) {
      if (s % 256 == 0) {
        budget.checkClock();
      }

      for (int a = 0, at = s * actions; a < actions; a++, at++) {
        int pair = tables.pair(s, a);
        if (pair >= 0) {
          double future = model.discount * future(tables, s, pair, later);
          double bound = rounding.up(rounding.gainUp(tables, pair) + future);
          moved |= q[at] - bound > Tuning.FIRST_SETTLED * Math.abs(bound);
          q[at] = Math.min(q[at], bound);
        } else {
          q[at] = Double.NEGATIVE_INFINITY;
        }
      }
    }
    return moved;
  }

  private double future(Tables tables, int state, int pair, double[] later) {
    Tables rows = model.sensor.rows();
    int kinds = 0;
    for (int k = tables.first(pair); k < tables.end(pair); k++) {
      int next = tables.target(pair, k);
      if (tables.isTerminal(next)) {
        continue;
      }
      int row = model.sensor.row(state, tables.action[pair], next);
      for (int j = rows.first(row); j < rows.end(row); j++) {
        int observation = rows.target(row, j);
        if (!isSeen[observation]) {
          isSeen[observation] = true;
          seen[kinds++] = observation;
        }
        double chance = tables.probability(k) * rows.probability(j);
        for (int a = 0; a < actions; a++) {
          sums[observation * actions + a] += chance * later[next * actions + a];
        }
        budget.spend(16 + actions);
      }
    }
    double total = 0;
    for (int i = 0; i < kinds; i++) {
      double best = Double.NEGATIVE_INFINITY;
      for (int at = seen[i] * actions, end = at + actions; at < end; at++) {
        // An unavailable action shows as −∞, or as NaN if its chance underflowed.
        if (sums[at] > best) {
          best = sums[at];
        }
        sums[at] = 0;
      }
      isSeen[seen[i]] = false;
      // With no action left no policy comes this way, and any number is a bound.
      total += best == Double.NEGATIVE_INFINITY ? 0 : best;
    }
    return total;
  }
}
