package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The robust Bellman operator (Iyengar; Nilim and El Ghaoui): T V(s) = max over a of min over P of
 * r + γ P V, where P runs over a pair's {@link Intervals}. Under a policy, its mean takes the place
 * of the maximum. Like the plain operator it is monotone, and adding c to V adds γc to T V, so the
 * same bounds hold.
 */
public final class RobustOperator implements StateOperator<RobustOperator>, Sweep {
  private final Intervals intervals;
  private final Tables tables;
  private final @Nullable PolicyTable policy;
  private final Team team;
  private final WorstRows rows;
  private final int[] choice;
  private final Blocks blocks;
  private final double[] errorOfBlock;

  /** The lower halves of the values, which each application replaces; none in plain doubles. */
  private final double[] lows;

  private final @Nullable WideVector origin;
  private double tieSlack;

  /**
   * An operator on values.
   *
   * @param policy null for the optimum
   * @param sign 1 for the worst case, and −1 for the best
   * @param lows empty for plain doubles. Otherwise it works as a {@link PreciseStep} does, and
   *     keeps the lower halves there.
   */
  public RobustOperator(
      Intervals intervals,
      @Nullable PolicyTable policy,
      int sign,
      double discount,
      double[] lows,
      Team team) {
    this(
        intervals,
        policy,
        new WorstRows(intervals, usedRows(intervals, policy), discount, sign),
        lows,
        null,
        team);
  }

  private RobustOperator(
      Intervals intervals,
      @Nullable PolicyTable policy,
      WorstRows rows,
      double[] lows,
      @Nullable WideVector origin,
      Team team) {
    this.intervals = intervals;
    this.tables = intervals.tables;
    this.policy = policy;
    this.rows = rows;
    this.lows = lows;
    this.origin = origin;
    this.team = team;
    choice = new int[tables.states];
    blocks = new Blocks(tables.states, 8L * tables.pairs());
    errorOfBlock = new double[blocks.count];
  }

  private static BitSet usedRows(Intervals intervals, @Nullable PolicyTable policy) {
    BitSet used = new BitSet();
    used.set(0, intervals.rows(), policy == null);
    Tables tables = intervals.tables;
    for (int s = 0; policy != null && s < tables.states; s++) {
      for (int pair = policy.first(tables, s); pair < policy.end(tables, s); pair++) {
        if (policy.weight(pair) > 0) {
          used.set(intervals.rowOfPair[pair]);
        }
      }
    }
    return used;
  }

  /** It takes over this operator's rows, and adds to its origin if it has one. */
  @Override
  public RobustOperator relativeTo(double[] values) {
    WideVector sum = new WideVector(values.length);
    DoubleDouble entry = new DoubleDouble();
    for (int s = 0; s < values.length; s++) {
      entry.set(values[s], 0);
      if (origin != null) {
        entry.add(origin.high[s], origin.low[s]);
      }
      sum.high[s] = entry.high();
      sum.low[s] = entry.low();
    }
    return new RobustOperator(intervals, policy, rows, new double[values.length], sum, team);
  }

  @Override
  public void apply(double[] values, double[] out) {
    double[] highs = values;
    if (origin != null) {
      highs = out;
      DoubleDouble entry = new DoubleDouble();
      for (int s = 0; s < values.length; s++) {
        highs[s] = entry.set(origin.high[s], origin.low[s]).add(values[s], 0).high();
        lows[s] = entry.low();
      }
    }
    rows.update(highs, lows, team);
    team.run(blocks.count, block -> decide(block, out));
  }

  /** It holds for the last application, whose rows know their own errors. */
  @Override
  public double rounding(double maxValue, double maxOut) {
    boolean keepsLows = lows.length > 0 && origin == null;
    double ofOrigin = origin == null ? 0 : Rounding.wide(1) * (origin.maxAbs() + maxValue);
    return Rounding.up(
        Rounding.maxAbs(errorOfBlock) + ofOrigin + (keepsLows ? 0 : Rounding.UNIT * maxOut));
  }

  @Override
  public void tieSlack(double slack) {
    tieSlack = slack;
  }

  /** Under a policy, these are just its first pairs. */
  @Override
  public int[] choice() {
    return choice;
  }

  @Override
  public Chain chosenRows(@Nullable Chain spare) {
    int entries = 0;
    for (int s = 0; s < tables.states; s++) {
      for (int pair = choice[s]; pair < endOfChoices(s); pair++) {
        entries = Math.addExact(entries, intervals.length(intervals.rowOfPair[pair]));
      }
    }
    int[] start = new int[tables.states + 1];
    int[] target = new int[entries];
    double[] chance = new double[entries];
    int end = 0;
    for (int s = 0; s < tables.states; s++) {
      for (int pair = choice[s]; pair < endOfChoices(s); pair++) {
        double weight = policy == null ? 1 : policy.weight(pair);
        end = rows.write(intervals.rowOfPair[pair], weight, target, chance, end);
      }
      start[s + 1] = end;
    }
    return end == entries
        ? new Chain(start, target, chance)
        : new Chain(start, Arrays.copyOf(target, end), Arrays.copyOf(chance, end));
  }

  /**
   * The plain model in which nature keeps to its last move. A pair pays its state's given amount,
   * less what its Q fell short of the chosen pair's. Not for a policy.
   */
  public Tables withNatureFixed(double[] ofChosen) {
    TableBuilder builder = new TableBuilder(tables.states, tables.pairs());
    int[] target = new int[tables.measures.longestInput()];
    double[] chance = new double[target.length];
    Row outcomes = new Row();
    DoubleDouble q = new DoubleDouble();
    DoubleDouble chosen = new DoubleDouble();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        outcomes.clear();
        int count = rows.write(intervals.rowOfPair[pair], 1, target, chance, 0);
        for (int i = 0; i < count; i++) {
          outcomes.add(target[i], chance[i], 0);
        }
        builder.rewards().addCommon(ofChosen[s] + q(pair, q).minus(q(choice[s], chosen)));
        builder.addPair(tables.action[pair], outcomes);
      }
      builder.endState();
    }
    return builder.build();
  }

  private int endOfChoices(int s) {
    if (choice[s] < 0) {
      return -1;
    }
    return policy == null ? choice[s] + 1 : policy.end(tables, s);
  }

  private void decide(int block, double[] out) {
    DoubleDouble value = new DoubleDouble();
    DoubleDouble q = new DoubleDouble();
    DoubleDouble other = new DoubleDouble();
    double error = 0;
    for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
      choice[s] = -1;
      value.set(0, 0);
      if (!tables.isTerminal(s)) {
        double own = policy == null ? best(s, value, q, other) : mix(policy, s, value, q, other);
        error = Math.max(error, own);
      }
      if (origin != null) {
        value.add(-origin.high[s], -origin.low[s]);
      } else if (lows.length > 0) {
        lows[s] = value.low();
      }
      out[s] = value.high();
    }
    errorOfBlock[block] = error;
  }

  /**
   * Sets the best Q, and returns a bound on its error. A pair that is surely worse than another
   * can't change the maximum, so a huge penalty adds nothing to that.
   */
  private double best(int s, DoubleDouble best, DoubleDouble q, DoubleDouble chosen) {
    double floor = Double.NEGATIVE_INFINITY;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      double rough = intervals.reward[pair] + rows.mean[intervals.rowOfPair[pair]];
      floor = rough > floor ? Math.max(floor, rough - doubt(pair)) : floor;
    }
    double error = 0;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      double rough = intervals.reward[pair] + rows.mean[intervals.rowOfPair[pair]];
      if (rough + doubt(pair) + tieSlack < floor) {
        continue;
      }
      error = Math.max(error, error(pair));
      q(pair, q);
      if (choice[s] < 0 || q.minus(best) > 0) {
        best.set(q.high(), q.low());
      }
      if (choice[s] < 0 || q.minus(chosen) > tieSlack) {
        chosen.set(q.high(), q.low());
        choice[s] = pair;
      }
    }
    return error;
  }

  /** Sets the policy's mean of Q, and returns a bound on its error. */
  private double mix(
      PolicyTable mixture, int s, DoubleDouble mean, DoubleDouble q, DoubleDouble total) {
    choice[s] = mixture.first(tables, s);
    int end = mixture.end(tables, s);
    double ofSum = 2 * Rounding.wide(end - choice[s]);
    double error = 0;
    total.set(0, 0);
    for (int pair = choice[s]; pair < end; pair++) {
      double weight = mixture.weight(pair);
      if (weight > 0) {
        mean.addProduct(weight, mixture.low(pair), q(pair, q).high(), q.low());
        total.add(weight, mixture.low(pair));
        error += weight * (error(pair) + ofSum * Math.abs(q.high()));
      }
    }
    mean.divide(total);
    return error;
  }

  private DoubleDouble q(int pair, DoubleDouble q) {
    int row = intervals.rowOfPair[pair];
    return q.set(intervals.reward[pair], intervals.rewardLow(pair))
        .add(rows.mean[row], rows.meanLow[row]);
  }

  /** A bound on the error of {@link #q}. */
  private double error(int pair) {
    int row = intervals.rowOfPair[pair];
    double size = Math.abs(intervals.reward[pair]) + Math.abs(rows.mean[row]);
    return rows.error[row] + intervals.rewardError(pair) + Rounding.wide(1) * size;
  }

  /** A generous bound on the error of a Q in plain doubles, and of comparing it. */
  private double doubt(int pair) {
    int row = intervals.rowOfPair[pair];
    double size = Math.abs(intervals.reward[pair]) + Math.abs(rows.mean[row]);
    return 3 * (rows.error[row] + intervals.rewardError(pair)) + 8 * Rounding.UNIT * size;
  }
}
