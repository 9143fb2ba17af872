package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.function.IntConsumer;

/** A way to find each state's largest Q, and the first pair within the tie slack of it. */
abstract class GreedySweep {
  final Tables tables;
  final double[] reward;
  final double discount;
  final Team team;
  final Blocks blocks;
  final int[] choice;
  double tieSlack;
  double[] values = {};
  double[] out = {};

  private final IntConsumer sweepBlock;

  GreedySweep(Tables tables, Blocks blocks, double[] reward, double discount, Team team) {
    this.tables = tables;
    this.blocks = blocks;
    this.reward = reward;
    this.discount = discount;
    this.team = team;
    this.choice = new int[tables.states];
    this.sweepBlock = block -> sweep(block, blocks.start(block), blocks.start(block + 1));
  }

  /** The quickest way for a model, on a {@link FullSweep.Sliced sliced} copy only if it may. */
  static GreedySweep of(
      TableStructure structure, double[] reward, double discount, Team team, boolean mayCopy) {
    Tables tables = structure.tables;
    SlicedMeans copy =
        mayCopy ? tables.inMoves(SlicedMeans.class, SlicedMeans::find).orElse(null) : null;
    if (copy != null) {
      return new FullSweep.Sliced(tables, copy, reward, discount, team);
    }
    SharedRows shared = structure.backup == null ? structure.sharedRows() : null;
    if (shared != null) {
      return new FullSweep.Shared(tables, shared, reward, discount, team);
    }
    return ActionElimination.pays(tables)
        ? new ActionElimination(structure, reward, discount, team)
        : new FullSweep.Plain(tables, reward, discount, team);
  }

  final void run(double[] from, double[] to) {
    values = from;
    out = to;
    prepare();
    team.run(blocks.count, sweepBlock);
  }

  /** Runs once before the blocks of a sweep. */
  void prepare() {}

  /** Fills {@link #out} and {@link #choice} for a range of states. */
  abstract void sweep(int block, int from, int to);
}
