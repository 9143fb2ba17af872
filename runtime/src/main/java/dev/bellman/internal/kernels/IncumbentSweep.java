package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The optimality operator for a long run of sweeps, in which few choices change from one to the
 * next. It takes the mean of each distinct row, gives each state the Q of its last choice, and then
 * compares all other pairs, the rivals, with that. Only a state with a rival that wins is decided
 * again. So no loop is as short as one state's actions, and nearly every branch is predicted.
 *
 * <p>Means are taken again only where values have changed, so a sweep's input must stay as it is
 * until the next sweep begins.
 */
public final class IncumbentSweep implements Operator, Chooser {
  /** With the search for the distinct rows. */
  private static final long BYTES_PER_PAIR = 100;

  private final Tables tables;
  private final double discount;
  private final Team team;
  private final RowMeans rows;
  private final double[] means;

  // By state: its choice, with that pair's reward and row. A state without one has a row of mean 0.
  private final int[] choice;
  private final double[] heldReward;
  private final int[] heldRow;

  /** The rivals of state s run from {@code firstRival[s]} up to {@code firstRival[s + 1]}. */
  private final int[] firstRival;

  private final double[] rivalReward;
  private final int[] rivalRow;
  private final int[] rivalState;
  private final int[] challenged;
  private double @Nullable [] lastValues;
  private double tieSlack;

  /** Added to the reward of a rival before the choice, since that wins a tie. */
  private double headStart;

  private boolean rivalsAreCurrent;

  /** The stopped states are worth their entry of {@code worth}, and terminal ones otherwise 0. */
  public IncumbentSweep(Tables tables, BitSet stopped, double[] worth, double discount, Team team) {
    this.tables = tables;
    this.discount = discount;
    this.team = team;
    rows = RowMeans.of(tables, stopped);
    means = rows.newVector();
    choice = new int[tables.states];
    heldReward = new double[tables.states];
    heldRow = new int[tables.states];
    firstRival = new int[tables.states + 1];
    for (int s = 0; s < tables.states; s++) {
      int pairs = stopped.get(s) ? 0 : tables.pairStart[s + 1] - tables.pairStart[s];
      choice[s] = pairs == 0 ? -1 : tables.pairStart[s];
      heldReward[s] = stopped.get(s) ? worth[s] : 0;
      firstRival[s + 1] = firstRival[s] + Math.max(0, pairs - 1);
    }
    Arrays.fill(heldRow, rows.count);
    rivalReward = new double[firstRival[tables.states]];
    rivalRow = new int[rivalReward.length];
    rivalState = new int[rivalReward.length];
    challenged = new int[rivalReward.length];
  }

  /** Whether so many sweeps repay the setting up, and there is room for it. */
  public static boolean pays(Tables tables, int sweeps) {
    return sweeps >= Tuning.MIN_SWEEPS_TO_HOLD
        && tables.pairs() <= Tuning.MAX_HELD_PAIRS
        && BYTES_PER_PAIR * tables.pairs() + 2L * Double.BYTES * Tuning.MAX_SLICED_ENTRIES
            <= Budget.workingBytes() / 2;
  }

  @Override
  public void tieSlack(double slack) {
    tieSlack = slack;
    if (4 * slack > headStart) {
      headStart = Tuning.HEAD_START_IN_SLACKS * slack;
      rivalsAreCurrent = false;
    }
  }

  @Override
  public int[] choice() {
    return choice;
  }

  @Override
  public double rounding(double maxValue, double maxOut) {
    return OptimalityOperator.rounding(tables, maxValue, maxOut, tables.measures.rewardError());
  }

  @Override
  public void apply(double[] values, double[] out) {
    rows.take(lastValues, values, means, team);
    lastValues = values;
    team.split(
        tables.states,
        2L * (tables.states + rivalRow.length),
        (from, to) -> {
          if (rivalsAreCurrent) {
            keep(out, from, to);
            challenge(out, firstRival[from], firstRival[to]);
          } else {
            decideAll(out, from, to);
          }
        });
    rivalsAreCurrent = true;
  }

  private void keep(double[] out, int from, int to) {
    for (int s = from; s < to; s++) {
      out[s] = heldReward[s] + discount * means[heldRow[s]];
    }
  }

  private void challenge(double[] out, int from, int to) {
    int end = from;
    for (int rival = from; rival < to; rival++) {
      if (rivalReward[rival] + discount * means[rivalRow[rival]] > out[rivalState[rival]]) {
        challenged[end++] = rivalState[rival];
      }
    }
    for (int i = from; i < end; i++) {
      int s = challenged[i];
      if ((i == from || s != challenged[i - 1]) && decide(out, s)) {
        listRivals(s);
      }
    }
  }

  private void decideAll(double[] out, int from, int to) {
    for (int s = from; s < to; s++) {
      out[s] = heldReward[s];
      if (choice[s] >= 0) {
        decide(out, s);
        listRivals(s);
      }
    }
  }

  /** Finds a state's value and choice, and tells whether the choice has changed. */
  private boolean decide(double[] out, int s) {
    double best = Double.NEGATIVE_INFINITY;
    double toBeat = best;
    int before = choice[s];
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair != end; pair++) {
      double q = tables.reward[pair] + discount * means[rows.rowOfPair[pair]];
      if (q > best) {
        best = q;
        if (q > toBeat) {
          toBeat = q + tieSlack;
          choice[s] = pair;
        }
      }
    }
    out[s] = best;
    return choice[s] != before;
  }

  private void listRivals(int s) {
    int chosen = choice[s];
    heldReward[s] = tables.reward[chosen];
    heldRow[s] = rows.rowOfPair[chosen];
    int rival = firstRival[s];
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair != end; pair++) {
      if (pair != chosen) {
        rivalReward[rival] = tables.reward[pair] + (pair < chosen ? headStart : 0);
        rivalRow[rival] = rows.rowOfPair[pair];
        rivalState[rival++] = s;
      }
    }
  }
}
