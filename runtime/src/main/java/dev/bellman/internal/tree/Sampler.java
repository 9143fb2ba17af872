package dev.bellman.internal.tree;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Sample.Points;
import dev.bellman.internal.tree.Tree.Leaf;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Makes the {@link Sample} of a round: its points, its leaves and their costs. */
final class Sampler {
  private final Arena arena;
  private final Decisions decisions;
  private final Optimum optimum;
  private final boolean[] reachedByOptimum;
  private final double[] optimalWeights;
  private final Surcharges surcharges;
  private final Random random;

  /** Without a discount, the expected steps in states of positive value; otherwise empty. */
  private final double[] stepsLeft;

  Sampler(Arena arena, Trial optimal, Surcharges surcharges, Random random) {
    this.arena = arena;
    this.surcharges = surcharges;
    this.random = random;
    decisions = arena.decisions;
    optimum = arena.optimum;
    reachedByOptimum = optimal.reached;
    optimalWeights = optimal.weights;
    double[] values = optimum.values()[0];
    stepsLeft =
        optimum.isTotal() && Arrays.stream(values).anyMatch(value -> value > 0)
            ? optimal.ahead((t, s) -> values[s] > 0 ? 1 : 0)
            : new double[0];
  }

  /** Each error costs 1 at a point that can be reached. As many points are taken as fit. */
  Sample ofErrors(Tree tree, Trial trial) {
    double[] weights = new double[decisions.points()];
    double slight = Tuning.UNREACHED_WEIGHT / weights.length;
    Arrays.setAll(weights, point -> trial.reached[point] || reachedByOptimum[point] ? 1 : slight);
    int size = Math.min(weights.length, Tuning.MAX_COSTS / Tuning.COMMON_ACTIONS);
    return draw(tree, trial, weights, size, true, Math::signum);
  }

  /**
   * Each error costs 1, under the optimal visits. Where small regrets add up to losing everything,
   * as in a race against a deadline, their sizes say little.
   */
  Sample ofDepartures(Tree tree, Trial trial, int leaves) {
    return draw(tree, trial, optimalWeights, size(leaves), true, Math::signum);
  }

  private static int size(int leaves) {
    return Math.max(Tuning.SAMPLED_POINTS, Tuning.SAMPLED_POINTS_PER_LEAF * leaves);
  }

  /** Each action costs its regret or, in a close round, what it adds to the tree's own loss. */
  Sample ofLosses(Tree tree, Trial trial, double[] weights, int leaves, boolean wide) {
    int size = size(leaves);
    DoubleUnaryOperator finite = regret -> Double.isFinite(regret) ? regret : arena.hugeRegret;
    return draw(tree, trial, weights, wide ? size : Tuning.CLOSE_FACTOR * size, wide, finite);
  }

  private Sample draw(
      Tree tree,
      Trial trial,
      double[] weights,
      int size,
      boolean wide,
      DoubleUnaryOperator charge) {
    double[] importance = importance(weights, trial, charge);
    Points points = Points.draw(weights, importance, size, random);
    List<Leaf> candidates = LeafCandidates.of(arena, points, tree, trial.regret);
    int room = Tuning.MAX_COSTS / candidates.size();
    if (room < points.numbers().length) {
      points = Points.draw(weights, importance, room, random);
    }
    return new Sample(decisions, points, candidates, cost(trial, wide, charge));
  }

  /** Half of a sample goes by weight, and half by what the tree loses at each point. */
  private double[] importance(double[] weights, Trial trial, DoubleUnaryOperator charge) {
    double weight = 0;
    double lost = 0;
    double[] importance = new double[weights.length];
    for (int t = 0, point = 0; t < decisions.steps; t++) {
      for (int s = 0; s < decisions.states; s++, point++) {
        importance[point] = arena.hasChoice(t, s) ? weights[point] : 0;
        weight += importance[point];
        lost += importance[point] * charge.applyAsDouble(trial.regret[point]);
      }
    }
    for (int point = 0; lost > 0 && point < weights.length; point++) {
      importance[point] *= 1 + charge.applyAsDouble(trial.regret[point]) / lost * weight;
    }
    return importance;
  }

  private Sample.Cost cost(Trial trial, boolean wide, DoubleUnaryOperator charge) {
    double[] ahead = wide ? new double[0] : trial.regretAhead();
    Trial.ByPoint charges = (t, point) -> surcharges.of(t, trial.choice[point]);
    double[] pricedAhead = surcharges.any() ? trial.ahead(charges) : new double[0];
    // In the long run, time that passes costs the mean rate anyway.
    double rate =
        optimum.timing() == null
            ? 0
            : (wide ? 0 : trial.total((t, point) -> trial.regret[point])) + trial.total(charges);
    return (t, s, pair) -> {
      Tables tables = decisions.tables.tables(t);
      double regret = optimum.regret(tables, t, s, pair);
      return charge.applyAsDouble(regret == 0 ? dawdling(tables, s, pair) : regret)
          + surcharges.of(t, pair)
          - rate * optimum.duration(pair)
          + arena.discount * (next(t, pair, ahead) + next(t, pair, pricedAhead));
    };
  }

  /** The mean after a pair of some numbers by point; 0 if there are none. */
  private double next(int t, int pair, double[] byPoint) {
    int first = optimum.hasHorizon() ? (t + 1) * decisions.states : 0;
    Tables tables = decisions.tables.tables(t);
    double sum = 0;
    for (int k = tables.first(pair); first < byPoint.length && k < tables.end(pair); k++) {
      sum += tables.probability(k) * byPoint[first + tables.target(pair, k)];
    }
    return sum;
  }

  /**
   * Without a discount, pairs without regret can form a cycle that never collects the value. There
   * is none among the pairs that bring the optimal policy's end nearer, so the others are charged.
   */
  private double dawdling(Tables tables, int state, int pair) {
    double value = optimum.values()[0][state];
    return stepsLeft.length > 0
            && value > 0
            && pair != optimum.choice()[state]
            && tables.mean(pair, stepsLeft) > stepsLeft[state] - 0.1
        ? Tuning.DAWDLING * Math.min(value, arena.scale)
        : 0;
  }
}
