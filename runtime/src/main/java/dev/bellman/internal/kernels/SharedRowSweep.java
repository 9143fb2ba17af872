package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.function.IntConsumer;

/** Takes the mean of each distinct row once, and looks it up for each pair. */
final class SharedRowSweep extends FullSweep {
  private final SharedRows rows;
  private final int[] rowOfPair;
  private final double[] means;
  private final IntConsumer meansOfBlock;

  SharedRowSweep(Tables tables, SharedRows rows, double[] reward, double discount, Team team) {
    super(tables, new Blocks(tables.states, tables.pairs()), reward, discount, team);
    this.rows = rows;
    this.rowOfPair = rows.rowOfEachPair();
    this.means = new double[rows.count()];
    this.meansOfBlock = block -> rows.means(block, discount, values, means);
  }

  @Override
  void prepare() {
    team.run(rows.blocks.count, meansOfBlock);
  }

  /** A mean that is only looked up isn't worth storing where the comparisons are predicted. */
  @Override
  void sweep(int block, int from, int to) {
    if (hasFewActions()) {
      super.sweep(block, from, to);
      return;
    }
    for (int s = from; s < to; s++) {
      chooseAtOnce(s);
    }
  }

  private void chooseAtOnce(int s) {
    double best = Double.NEGATIVE_INFINITY;
    double toBeat = best;
    int chosen = -1;
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair < end; pair++) {
      double q = reward[pair] + means[rowOfPair[pair]];
      if (q > best) {
        best = q;
        if (q > toBeat) {
          toBeat = q + tieSlack;
          chosen = pair;
        }
      }
    }
    out[s] = chosen < 0 ? 0 : best;
    choice[s] = chosen;
  }

  @Override
  void price(double[] q, int first, int count) {
    for (int pair = first; pair < first + count; pair++) {
      q[pair - first] = reward[pair] + means[rowOfPair[pair]];
    }
  }
}
