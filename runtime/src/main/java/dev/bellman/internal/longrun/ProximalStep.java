package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Corrects relative values by a discounted solve in which each pair pays its present rate. The
 * rates then differ by 1 − γ times the correction. Unlike policy iteration, this is not troubled by
 * policies that trap play for astronomical times, or by many places that are equally good to stay.
 */
final class ProximalStep {
  private static final double FIRST_LEAK = 1e-4;
  private static final double MIN_LEAK = 1e-10;
  private static final double LEAK_RATIO = 16;

  /** The residual to stop at, as a share of the bracket's width. */
  private static final double RESIDUAL = 3e-3;

  // The terms of a sharp step: about the most that sweeps in single precision can do.
  private static final double SHARP_LEAK = 1e-6;
  private static final double SHARP_RESIDUAL = 1e-5;

  private static final int MAX_MIXING_STEPS = 128;
  private static final int MAX_ITERATIONS = 200;

  private final SemiMarkovModel model;
  private final Tables moves;
  private final Budget budget;

  /** 1 − γ of a step that is not sharp. */
  private double roughLeak = FIRST_LEAK;

  /** The span of the last correction over the bracket's width: about the steps it takes to mix. */
  private double mixingSteps = Double.POSITIVE_INFINITY;

  ProximalStep(SemiMarkovModel model, Budget budget) {
    this.model = model;
    this.budget = budget;
    moves = model.isTimed() ? uniformized(model) : model.tables;
  }

  /** Looks further ahead from now on. */
  void lengthen() {
    roughLeak /= LEAK_RATIO;
  }

  boolean isExhausted() {
    return roughLeak < MIN_LEAK;
  }

  /** Whether further steps beat policy iteration. On a line, elimination makes that cheap. */
  boolean suitsAlone() {
    return mixingSteps <= MAX_MIXING_STEPS && !TableStructure.isLine(moves);
  }

  /** Corrects the values that proved a bracket, given their rate for each pair. */
  void correct(WideVector values, double[] rates, GainBracket bracket) {
    correct(values, rates, bracket, roughLeak, RESIDUAL);
  }

  /** The same by up to five digits, or as far as the aim needs. */
  void correctSharply(WideVector values, double[] rates, GainBracket bracket, double aim) {
    double residual = Math.max(SHARP_RESIDUAL, aim / bracket.width() / 4);
    correct(values, rates, bracket, SHARP_LEAK, residual);
  }

  private void correct(
      WideVector values, double[] rates, GainBracket bracket, double leak, double residual) {
    // Near 1, the rewards neither overflow nor vanish, and pairs that are far off can't blur them.
    double unit = bracket.width();
    Arrays.setAll(rates, pair -> Math.max((rates[pair] - bracket.middle()) / unit, -16 / leak));
    Tables tables = moves.withRewards(rates, new double[0], 0);
    Tolerance accuracy = Tolerance.of(residual / leak, List.of(tables));
    try {
      double[] correction =
          new DiscountedSolver(
                  new TableStructure(tables, null),
                  1 - leak,
                  accuracy,
                  budget.inner(MAX_ITERATIONS))
              .solve(DiscountedSolver.Method.AUTOMATIC, null)
              .values;
      DoubleSummaryStatistics range = Arrays.stream(correction).summaryStatistics();
      mixingSteps = range.getMax() - range.getMin();
      for (int s = 0; s < correction.length; s++) {
        values.add(s, (correction[s] - correction[0]) * unit * model.minTime, 0);
      }
    } catch (Stopped stopped) {
      budget.checkClock();
    }
  }

  /** Schweitzer's transformation to steps of the shortest time, which keeps the rates. */
  private static Tables uniformized(SemiMarkovModel model) {
    Tables tables = model.tables;
    TableBuilder builder = new TableBuilder(tables.states);
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        double moving = model.minTime / model.time(pair);
        row.clear();
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          double chance = Math.max(Double.MIN_VALUE, moving * tables.probability(k));
          row.add(tables.target(pair, k), chance, 0);
        }
        if (moving < 1) {
          row.add(s, 1 - moving, 0);
        }
        builder.addPair(pair - tables.pairStart[s], row);
      }
      builder.endState();
    }
    return builder.build();
  }
}
