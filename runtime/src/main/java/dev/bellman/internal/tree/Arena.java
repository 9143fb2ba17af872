package dev.bellman.internal.tree;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Optimum.Limit;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the trials of one search share. A small leak stands in for a discount of 1. */
final class Arena {
  final Decisions decisions;
  final Optimum optimum;

  /** The chance of starting in each state; null to judge by the worst. */
  final double @Nullable [] start;

  final double discount;

  /** The largest finite value, or 1 if all are 0. */
  final double scale;

  final double hugeRegret;
  final Budget budget;
  private final ChainSolver solver;
  private @Nullable Chain followed;

  Arena(Decisions decisions, Optimum optimum, double @Nullable [] start, Budget budget) {
    this.decisions = decisions;
    this.optimum = optimum;
    this.start = start;
    this.budget = budget;
    discount = optimum.isTotal() || optimum.isLongRun() ? 1 - Tuning.LEAK : optimum.discount();
    double largest = largest(optimum.values()[0]);
    double[] gains = optimum.gains();
    largest += gains == null ? 0 : largest(gains) / Tuning.LEAK;
    scale = largest > 0 ? largest : 1;
    hugeRegret = Tuning.HUGE_REGRET * scale;
    solver = new ChainSolver(discount, new Team(1), budget);
  }

  Trial trial(Tree tree) {
    budget.checkClock();
    int[] choice = new int[decisions.points()];
    for (int t = 0, point = 0; t < decisions.steps; t++) {
      for (int s = 0; s < decisions.states; s++, point++) {
        choice[point] = optimum.choice()[point] < 0 ? -1 : decisions.pair(tree, t, s);
      }
    }
    return new Trial(this, choice);
  }

  ChainSolver solverOf(Chain chain) {
    if (!chain.equals(followed)) {
      solver.follow(chain, false);
      followed = chain;
    }
    return solver;
  }

  double largestUse(Limit limit) {
    return Math.max(limit.rewards().tables(0).measures.maxReward(), Double.MIN_NORMAL);
  }

  /** Whether the tree has a choice to make at a point. */
  boolean hasChoice(int t, int state) {
    Tables tables = decisions.tables.tables(t);
    return optimum.choice()[t * decisions.states + state] >= 0
        && tables.pairStart[state + 1] - tables.pairStart[state] > 1;
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).filter(Double::isFinite).map(Math::abs).max().orElse(0);
  }
}
