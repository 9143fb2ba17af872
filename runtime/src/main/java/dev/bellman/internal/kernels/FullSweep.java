package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;

/**
 * Computes every Q: those of a few hundred pairs, and then the choices among them. In one loop,
 * each mispredicted comparison would stall the loads of the rows that follow.
 */
abstract class FullSweep extends GreedySweep {

  final int step = RowMean.step();
  private final int statesAtOnce;
  private final double[][] qOfBlock;

  FullSweep(Tables tables, Blocks blocks, double[] reward, double discount, Team team) {
    super(tables, blocks, reward, discount, team);
    statesAtOnce =
        (int) Math.max(1, (long) Tuning.PAIRS_AT_ONCE * tables.states / (tables.pairs() + 1L));
    qOfBlock = new double[blocks.count][0];
  }

  /** Writes the Q of so many pairs, from index 0. */
  abstract void price(double[] q, int first, int count);

  @Override
  void sweep(int block, int from, int to) {
    for (int s = from; s < to; ) {
      int end = s + Math.min(to - s, statesAtOnce);
      int count = tables.pairStart[end] - tables.pairStart[s];
      if (qOfBlock[block].length < count) {
        qOfBlock[block] = new double[Math.max(count, count + count / 2)];
      }
      price(qOfBlock[block], tables.pairStart[s], count);
      if (hasFewActions()) {
        chooseAmongFew(qOfBlock[block], s, end);
      } else {
        chooseAmongMany(qOfBlock[block], s, end);
      }
      s = end;
    }
  }

  final boolean hasFewActions() {
    return tables.pairs() <= (long) Tuning.MAX_FEW_ACTIONS * tables.states;
  }

  private void chooseAmongFew(double[] q, int from, int to) {
    int[] pairStart = tables.pairStart;
    for (int s = from, origin = pairStart[from]; s < to; s++) {
      int first = pairStart[s] - origin;
      int end = pairStart[s + 1] - origin;
      double best = first == end ? 0 : q[first];
      for (int i = first + 1; i < end; i += step) {
        best = Math.max(best, q[i]);
      }
      double least = best - tieSlack;
      int chosen = first == end ? -1 : origin + first;
      for (int i = first, allBelow = 1; i < end - 1; i += step) {
        allBelow &= (int) (Double.doubleToRawLongBits(q[i] - least) >>> 63);
        chosen += allBelow;
      }
      out[s] = best;
      choice[s] = chosen;
    }
  }

  private void chooseAmongMany(double[] q, int from, int to) {
    int[] pairStart = tables.pairStart;
    for (int s = from, origin = pairStart[from]; s < to; s++) {
      double best = Double.NEGATIVE_INFINITY;
      double toBeat = best;
      int chosen = -1;
      for (int i = pairStart[s] - origin, end = pairStart[s + 1] - origin; i < end; i++) {
        if (q[i] > best) {
          best = q[i];
          if (best > toBeat) {
            toBeat = best + tieSlack;
            chosen = origin + i;
          }
        }
      }
      out[s] = chosen < 0 ? 0 : best;
      choice[s] = chosen;
    }
  }
}
