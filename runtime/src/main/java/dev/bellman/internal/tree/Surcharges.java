package dev.bellman.internal.tree;

import dev.bellman.internal.tree.Optimum.Limit;
import java.util.Arrays;
import java.util.List;

/**
 * What is added to the price of each limit. The optimum's prices leave a tree on either side of a
 * limit, so each goes up after a tree that passed it and down after one that didn't. The step grows
 * while the side stays the same, and is halved when it changes.
 */
final class Surcharges {
  private final Arena arena;
  private final List<Limit> limits;
  private final double[] amounts;
  private final double[] lastSteps;

  Surcharges(Arena arena) {
    this.arena = arena;
    limits = arena.optimum.limits();
    amounts = new double[limits.size()];
    lastSteps = new double[limits.size()];
  }

  boolean any() {
    return Arrays.stream(amounts).anyMatch(amount -> amount != 0);
  }

  double of(int t, int pair) {
    double sum = 0;
    for (int i = 0; i < amounts.length; i++) {
      sum += amounts[i] * limits.get(i).use(t, pair);
    }
    return sum;
  }

  void follow(Trial trial) {
    for (int i = 0; i < amounts.length; i++) {
      Limit limit = limits.get(i);
      double size = Math.max(Math.abs(limit.bound()), arena.largestUse(limit));
      double least = Tuning.PRICE_STEP * Math.max(limit.price(), Math.abs(trial.loss) / size);
      least = least > 0 ? least : Tuning.LIMIT_SLACK * arena.scale / size;
      double side = trial.excess[i] > Tuning.LIMIT_SLACK ? 1 : -1;
      double step = Math.abs(lastSteps[i]) * (side * lastSteps[i] > 0 ? 2 : 0.5);
      double next = Math.max(-limit.price() / 2, amounts[i] + side * Math.max(step, least));
      lastSteps[i] = next - amounts[i];
      amounts[i] = next;
    }
  }
}
