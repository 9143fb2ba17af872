package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes every Q: first the discounted means of rows, and then the choices among them. In one
 * loop, each mispredicted comparison would stall the loads of the rows that follow.
 */
abstract class FullSweep extends GreedySweep {
  private FullSweep(Tables tables, long work, double[] reward, double discount, Team team) {
    super(tables, new Blocks(tables.states, work), reward, discount, team);
  }

  /** A pair's mean is at its row, or without rows at its distance from the range's first pair. */
  final void choose(double[] means, int @Nullable [] rowOfPair, int from, int to) {
    int[] pairStart = tables.pairStart;
    double slack = tieSlack;
    for (int s = from, origin = pairStart[from], pair = origin; s < to; s++) {
      int end = pairStart[s + 1];
      int chosen = -1;
      double best = 0;
      if (pair != end) {
        chosen = pair;
        best = reward[pair] + means[rowOfPair == null ? pair - origin : rowOfPair[pair]];
        for (double toBeat = best + slack; ++pair < end; ) {
          double q = reward[pair] + means[rowOfPair == null ? pair - origin : rowOfPair[pair]];
          if (q > best) {
            best = q;
            if (q > toBeat) {
              toBeat = q + slack;
              chosen = pair;
            }
          }
        }
      }
      out[s] = best;
      choice[s] = chosen;
    }
  }

  /** Takes the mean of every pair's row, for a few hundred pairs at a time. */
  static final class Plain extends FullSweep {
    private final int step = RowMean.step();
    private final int statesAtOnce;
    private final double[][] meansOfBlock;

    /** A solve starts from zero, where no mean need be taken. */
    private boolean allZero;

    Plain(Tables tables, double[] reward, double discount, Team team) {
      super(tables, tables.measures.transitions(), reward, discount, team);
      statesAtOnce =
          (int) Math.max(1, (long) Tuning.PAIRS_AT_ONCE * tables.states / (tables.pairs() + 1L));
      meansOfBlock = new double[blocks.count][0];
    }

    @Override
    void prepare() {
      allZero = true;
      for (int s = 0; allZero && s < values.length; s++) {
        allZero = values[s] == 0;
      }
    }

    @Override
    void sweep(int block, int from, int to) {
      for (int s = from, end; s < to; s = end) {
        end = s + Math.min(to - s, statesAtOnce);
        int count = tables.pairStart[end] - tables.pairStart[s];
        if (meansOfBlock[block].length < count) {
          meansOfBlock[block] = new double[Math.max(count, count + count / 2)];
        }
        if (allZero) {
          Arrays.fill(meansOfBlock[block], 0);
        } else if (tables.measures.transitions() >= (long) RowMean.LONG_ROW * tables.pairs()) {
          takeLongRows(meansOfBlock[block], tables.pairStart[s], count);
        } else {
          takeShortRows(meansOfBlock[block], tables.pairStart[s], count);
        }
        choose(meansOfBlock[block], null, s, end);
      }
    }

    private void takeLongRows(double[] means, int first, int count) {
      for (int i = 0, pair = first; i < count; i++, pair++) {
        means[i] =
            discount * RowMean.of(tables.patterns, tables.pattern[pair], tables.base[pair], values);
      }
    }

    private void takeShortRows(double[] means, int first, int count) {
      int[] start = tables.patterns.start;
      int[] offset = tables.patterns.offset;
      double[] probability = tables.patterns.probability;
      int[] pattern = tables.pattern;
      int[] base = tables.base;
      double[] x = values;
      for (int pair = first; pair < first + count; pair++) {
        int k = start[pattern[pair]];
        int end = start[pattern[pair] + 1];
        int origin = base[pair];
        double mean = probability[k] * x[origin];
        for (k++; k < end; k += step) {
          mean += probability[k] * x[origin + offset[k]];
        }
        means[pair - first] = discount * mean;
      }
    }
  }

  /** Takes the mean of each distinct row once. */
  static final class Shared extends FullSweep {
    private final SharedRows rows;
    private final int[] rowOfPair;
    private final double[] means;

    Shared(Tables tables, SharedRows rows, double[] reward, double discount, Team team) {
      super(tables, tables.pairs(), reward, discount, team);
      this.rows = rows;
      this.rowOfPair = rows.rowOfEachPair();
      this.means = new double[rows.count()];
    }

    @Override
    void prepare() {
      rows.means(discount, values, means, team);
    }

    @Override
    void sweep(int block, int from, int to) {
      choose(means, rowOfPair, from, to);
    }
  }

  /**
   * The same on a copy. Unless the model is small, it builds on the last sweep, and takes means
   * only where values have changed. So a sweep's input must then stay as it is until the next one
   * begins.
   */
  static final class Sliced extends FullSweep {
    private final SlicedMeans copy;
    private final double[] means;
    private double @Nullable [] lastValues;
    private boolean defends;

    Sliced(Tables tables, SlicedMeans copy, double[] reward, double discount, Team team) {
      super(tables, 2L * (tables.states + tables.pairs()), reward, discount, team);
      this.copy = copy;
      this.means = copy.rows.newVector();
    }

    @Override
    void prepare() {
      long zones =
          lastValues == null ? SlicedRows.ALL_ZONES : copy.rows.differing(lastValues, values);
      copy.rows.multiply(discount, values, means, zones, team);
      defends = lastValues != null;
      lastValues = tables.states > Tuning.MAX_SMALL_STATES ? values : null;
    }

    @Override
    void sweep(int block, int from, int to) {
      for (int s = from, end; s < to; s = end) {
        s = defends ? defend(s, to) : s;
        end = defends ? Math.min(s + 1, to) : to;
        choose(means, copy.rowOfPair, s, end);
      }
    }

    /**
     * Keeps the last choices, up to the first state in which another pair beats one or comes within
     * the slack. Few do, so that branch is predicted, where one on each comparison would not be.
     */
    private int defend(int from, int to) {
      int[] rowOfPair = copy.rowOfPair;
      for (int s = from, pair = tables.pairStart[from]; s < to; s++) {
        int held = choice[s];
        double best = held < 0 ? 0 : reward[held] + means[rowOfPair[held]];
        double least = best - tieSlack;
        long above = 0;
        for (int end = tables.pairStart[s + 1]; pair != end; pair++) {
          double lead = least - (reward[pair] + means[rowOfPair[pair]]);
          // The sign bit counts a lead below 0, and for an earlier pair one of 0 too.
          above += (Double.doubleToRawLongBits(lead) - ((pair - held) >>> 31)) >>> 63;
        }
        if (above > (least < best ? 1 : 0)) {
          return s;
        }
        out[s] = best;
      }
      return to;
    }
  }
}
