package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Blocks;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Values x in double-double and a choice of options, with proved bounds on each option's advantage
 * r + P x − x. The advantages, as rewards, make a problem whose solution is the error of x. So a
 * solver in plain doubles refines x. All amounts are in each node's unit.
 */
final class Iterate {
  /** {@link #settle} proves advantages to within this share of its tolerance. */
  static final double PROVED_SHARE = 7.0 / 8;

  /**
   * The rough solver may leave this share twice: in a value, and in an option that it passes over.
   */
  private static final double ROUGH_SHARE = 1.0 / 4;

  /** The share of the tolerance that the error of plain doubles may take. */
  private static final double PLAIN_SHARE = 1.0 / 8;

  /** An advantage this many times its error below 0 needs no more digits. */
  private static final double PLAINLY_NEGATIVE = 0x1p20;

  /** Corrections in a row that may fail to halve the residuals. */
  private static final int MAX_MISSES = 2;

  /** Covers what underflow takes from a sum of fewer than 2^30 terms. */
  private static final double UNDERFLOW = 0x1p-1040;

  final WideVector values;
  final int[] choice;
  private final TopologicalSolver solver;
  private final Quotient model;

  /** What errors are relative to; empty if they are absolute. */
  private final double[] scale;

  Iterate(TopologicalSolver solver, WideVector values, int[] choice, double[] scale) {
    this.solver = solver;
    this.model = solver.model;
    this.values = values;
    this.choice = choice;
    this.scale = scale;
  }

  /** A copy of the choice, with other values. */
  Iterate with(WideVector otherValues) {
    return new Iterate(solver, otherValues, choice.clone(), scale);
  }

  /** Proves each chosen advantage at least, and all at most, about minus the bonus. */
  boolean optimize(double bonus, double tolerance) {
    return settle(bonus, tolerance, true, Double.POSITIVE_INFINITY);
  }

  /** Keeps the choice, and proves its advantages about 0. */
  boolean evaluate(double tolerance) {
    return settle(0, tolerance, false, Double.POSITIVE_INFINITY);
  }

  /** Proves every advantage below −bonus / 8, unless the values must rise by the ceiling for it. */
  boolean raise(double bonus, double ceiling) {
    return settle(bonus, bonus, true, ceiling);
  }

  /**
   * The options whose advantage is proved to be at least minus the tolerance. The chosen ones must
   * have been settled to that tolerance.
   */
  BitSet tied(double tolerance) {
    BitSet tied = new BitSet(model.moveOf.length);
    Advantage advantage = new Advantage(tolerance);
    for (int node = 1; node < model.nodes && model.hasChoices(); node++) {
      for (int option = model.optionStart[node]; option < model.optionStart[node + 1]; option++) {
        advantage.compute(node, option, tolerance);
        tied.set(option, advantage.value >= advantage.error);
      }
    }
    Arrays.stream(choice, 1, model.nodes).forEach(tied::set);
    return tied;
  }

  private boolean settle(double bonus, double tolerance, boolean improves, double ceiling) {
    double[] residuals = new double[model.moveOf.length];
    double record = Double.POSITIVE_INFINITY;
    for (int round = 0, misses = 0; ; round++) {
      double worst = measure(residuals, bonus, tolerance, improves);
      // A slow chain's first correction may well raise the residuals, so the record starts after
      // it.
      misses = round == 0 || worst < record / 2 ? 0 : misses + 1;
      record = round == 0 ? record : Math.min(record, worst);
      if (worst <= PROVED_SHARE * tolerance || misses == MAX_MISSES) {
        return worst <= PROVED_SHARE * tolerance;
      }
      double[] correction = new double[model.nodes];
      if (!solver.solve(
          new RoughProblem(
              residuals,
              0,
              correction,
              choice,
              scale,
              improves,
              ROUGH_SHARE * tolerance,
              ceiling))) {
        return false;
      }
      for (int node = 1; node < model.nodes; node++) {
        values.add(node, correction[node], 0);
      }
    }
  }

  /** Fills in advantage plus bonus, and bounds how far that is on a side where it may not be. */
  private double measure(double[] residuals, double bonus, double tolerance, boolean improves) {
    model.rows.budget.checkClock();
    Blocks blocks = new Blocks(model.nodes, model.target.length);
    double[] worst = new double[blocks.count];
    solver.team.run(
        blocks.count,
        block -> {
          Advantage advantage = new Advantage(tolerance);
          double most = 0;
          for (int node = Math.max(blocks.start(block), 1), end = blocks.start(block + 1);
              node < end;
              node++) {
            most = Math.max(most, measure(node, advantage, residuals, bonus, improves));
          }
          worst[block] = most;
        });
    return Rounding.up(Rounding.maxAbs(worst));
  }

  private double measure(
      int node, Advantage advantage, double[] residuals, double bonus, boolean improves) {
    int first = improves ? model.optionStart[node] : choice[node];
    int end = improves ? model.optionStart[node + 1] : first + 1;
    double worst = 0;
    for (int option = first; option < end; option++) {
      advantage.compute(node, option, bonus);
      residuals[option] = advantage.value;
      boolean bothSides = option == choice[node] && bonus <= 0;
      double excess = (bothSides ? Math.abs(advantage.value) : advantage.value) + advantage.error;
      worst = excess <= worst ? worst : Math.max(worst, excess);
    }
    return worst / unit(node);
  }

  private double unit(int node) {
    return scale.length > 0 ? Tolerance.relativeUnit(scale[node]) : 1;
  }

  /** Computes from differences of values, so that the error is relative to those. */
  private final class Advantage {
    double value;
    double error;
    private final double tolerance;
    private final PreciseRow row = new PreciseRow();
    private final DoubleDouble gap = new DoubleDouble();

    Advantage(double tolerance) {
      this.tolerance = tolerance;
    }

    /** In plain doubles where they will do, and otherwise in double-double. */
    void compute(int node, int option, double bonus) {
      double[] high = values.high;
      double[] low = values.low;
      double sum = model.reward[option];
      // The lower halves differ by under two units of x, and their difference is rounded too.
      double variation = 4 * Rounding.UNIT * Math.abs(high[node]);
      for (int k = model.rowStart[option], end = model.rowStart[option + 1]; k < end; k++) {
        int next = model.target[k];
        double step = model.weight[k] * ((high[next] - high[node]) + (low[next] - low[node]));
        sum += step;
        variation += Math.abs(step);
      }
      value = sum;
      error = model.relativeError(option) * variation + model.rewardError[option];
      double unit = unit(node);
      if (!(error <= PLAIN_SHARE * tolerance * unit
          || value + bonus * unit < -PLAINLY_NEGATIVE * error)) {
        computePrecisely(node, option);
      }
      value += bonus * unit;
      error += UNDERFLOW;
    }

    private void computePrecisely(int node, int option) {
      DoubleDouble sum = model.read(node, option, row).reward;
      double leaving = 0;
      double variation = 0;
      for (int k = 0; k < row.size; k++) {
        int next = row.target[k];
        gap.set(values.high[next], -values.high[node]).add(values.low[next] - values.low[node], 0);
        sum.addProduct(row.high[k], row.low[k], gap.high(), gap.low());
        leaving += row.high[k];
        variation += row.high[k] * Math.abs(gap.high());
      }
      value = sum.high() / leaving;
      // The last two terms are for the lower halves' difference, and for the division.
      error =
          (2 * row.relativeError * variation + 2 * row.rewardError) / leaving
              + DoubleDouble.UNIT * Math.abs(values.high[node])
              + (row.size + 3) * Rounding.UNIT * Math.abs(value);
      error = leaving < Moves.MIN_SAFE_PROBABILITY ? Double.POSITIVE_INFINITY : error;
    }
  }
}
