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
 *
 * <p>When V changes by d, no Q gains more than the span of d on another. So a state whose best pair
 * has a greater lead needs only that pair's row (Hastings's test).
 */
public final class RobustOperator implements StateOperator<RobustOperator>, Sweep {
  /** A guess: outcomes that differ by this share of the residual's span are as good as tied. */
  private static final double SHARE_IF_FLAT = 1e-6;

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

  /** Outcomes within this of each other count as tied when nature's move is written out. */
  private double flat;

  /** By state: a lower bound on how far the true Q of its choice is above every other. */
  private final double[] lead;

  /** The upper halves of the values that went into the last application. */
  private final double[] last;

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
    lead = new double[tables.states];
    last = new double[tables.states];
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
    double spent = policy == null ? span(last, highs) : 0;
    System.arraycopy(highs, 0, last, 0, last.length);
    team.run(blocks.count, block -> askForRows(block, spent));
    rows.update(last, lows, team);
    team.run(blocks.count, block -> decide(block, out));
    flat = Math.max(tieSlack, SHARE_IF_FLAT * span(values, out));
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
    int[] start = new int[tables.states + 1];
    for (int s = 0; s < tables.states; s++) {
      start[s + 1] = start[s];
      for (int pair = choice[s], end = endOfChoices(s); pair < end; pair++) {
        start[s + 1] = Math.addExact(start[s + 1], rows.length(intervals.rowOfPair[pair]));
      }
    }
    int entries = start[tables.states];
    Chain chain =
        spare != null && spare.target.length == entries
            ? new Chain(start, spare.target, spare.probability)
            : new Chain(start, new int[entries], new double[entries]);
    team.split(
        tables.states,
        4L * entries,
        (from, to) -> {
          for (int s = from, at = start[from]; s < to; s++) {
            for (int pair = choice[s], end = endOfChoices(s); pair < end; pair++) {
              double weight = policy == null ? 1 : policy.weight(pair);
              at +=
                  rows.write(
                      intervals.rowOfPair[pair], weight, flat, chain.target, chain.probability, at);
            }
          }
        });
    return chain;
  }

  /**
   * The plain model in which nature keeps to its last move. A pair pays its state's given amount,
   * less what its Q fell short of the chosen pair's. Not for a policy.
   */
  public Tables withNatureFixed(double[] ofChosen) {
    Arrays.fill(rows.due, true);
    rows.update(last, lows, team);
    TableBuilder builder = new TableBuilder(tables.states, tables.pairs());
    int[] target = new int[tables.measures.longestInput()];
    double[] chance = new double[target.length];
    Row outcomes = new Row();
    DoubleDouble q = new DoubleDouble();
    DoubleDouble chosen = new DoubleDouble();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        outcomes.clear();
        int count = rows.write(intervals.rowOfPair[pair], 1, flat, target, chance, 0);
        for (int i = 0; i < count; i++) {
          if (chance[i] > 0) {
            outcomes.add(target[i], chance[i], 0);
          }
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

  /** A bound on the span of the change between two sets of values, their lower halves included. */
  private static double span(double[] before, double[] after) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int s = 0; s < after.length; s++) {
      double change = after[s] - before[s];
      double rounding = 4 * Rounding.UNIT * (Math.abs(after[s]) + Math.abs(before[s]));
      least = change - rounding < least ? change - rounding : least;
      most = change + rounding > most ? change + rounding : most;
    }
    return Rounding.up(most - least);
  }

  /** Takes so much off each state's lead, and marks the rows that it then needs. */
  private void askForRows(int block, double spent) {
    for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
      lead[s] = (1 - 4 * Rounding.UNIT) * lead[s] - spent;
      for (int pair = firstContender(s), stop = endOfContenders(s); pair < stop; pair++) {
        if (policy == null || policy.weight(pair) > 0) {
          rows.due[intervals.rowOfPair[pair]] = true;
        }
      }
    }
  }

  private int firstContender(int s) {
    if (policy != null) {
      return policy.first(tables, s);
    }
    return lead[s] > tieSlack ? choice[s] : tables.pairStart[s];
  }

  private int endOfContenders(int s) {
    if (policy != null) {
      return policy.end(tables, s);
    }
    return lead[s] > tieSlack ? choice[s] + 1 : tables.pairStart[s + 1];
  }

  private void decide(int block, double[] out) {
    DoubleDouble value = new DoubleDouble();
    DoubleDouble q = new DoubleDouble();
    DoubleDouble other = new DoubleDouble();
    double error = 0;
    for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
      value.set(0, 0);
      if (tables.isTerminal(s)) {
        choice[s] = -1;
      } else {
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
    if (!(lead[s] > tieSlack)) {
      findLeader(s);
    }
    if (lead[s] > tieSlack) {
      q(choice[s], best);
      return error(choice[s]);
    }
    double floor = rough(choice[s]) - doubt(choice[s]);
    choice[s] = -1;
    lead[s] = 0;
    double error = 0;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      if (rough(pair) + doubt(pair) + tieSlack < floor) {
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

  /** Sets a state's choice to the pair that looks best in plain doubles, and its lead. */
  private void findLeader(int s) {
    int leader = tables.pairStart[s];
    double highest = Double.NEGATIVE_INFINITY;
    double second = Double.NEGATIVE_INFINITY;
    for (int pair = leader, end = tables.pairStart[s + 1]; pair < end; pair++) {
      double ceiling = rough(pair) + doubt(pair);
      leader = ceiling > highest ? pair : leader;
      second = Math.max(second, Math.min(highest, ceiling));
      highest = Math.max(highest, ceiling);
    }
    choice[s] = leader;
    lead[s] = rough(leader) - doubt(leader) - second;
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

  private double rough(int pair) {
    return intervals.reward[pair] + rows.mean[intervals.rowOfPair[pair]];
  }

  /** A bound on the error of {@link #q}. */
  private double error(int pair) {
    int row = intervals.rowOfPair[pair];
    double size = Math.abs(intervals.reward[pair]) + Math.abs(rows.mean[row]);
    return rows.error[row] + intervals.rewardError(pair) + Rounding.wide(1) * size;
  }

  /** A generous bound on the error of a {@link #rough} Q, and of comparing it. */
  private double doubt(int pair) {
    int row = intervals.rowOfPair[pair];
    double size = Math.abs(intervals.reward[pair]) + Math.abs(rows.mean[row]);
    return 3 * (rows.error[row] + intervals.rewardError(pair)) + 8 * Rounding.UNIT * size;
  }
}
