package dev.bellman.internal.linear;

import dev.bellman.internal.graph.RowMerger;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A preconditioner for a chain that runs along paths and cycles, and seldom leaves them. Let A = M
 * − N, where M keeps each row's entry that outweighs all its others together. M has only paths and
 * simple cycles, so it is solved exactly. What is left is the chain that jumps from one other move
 * to the next, which mixes far sooner.
 */
final class DominantMoves implements Preconditioner {
  private final Block others;
  private final LinearSolver dominant;
  private final boolean transposed;

  DominantMoves(Block block, boolean transposed, Budget budget) {
    this.transposed = transposed;
    RowMerger kept = new RowMerger(block.size, block.size);
    RowMerger rest = new RowMerger(block.size, block.entries());
    double[] leak = block.leak.clone();
    for (int i = 0; i < block.size; i++) {
      for (int k = block.start[i]; k < block.start[i + 1]; k++) {
        if (2 * block.weight[k] > block.diagonal[i]) {
          kept.add(block.column[k], block.weight[k]);
        } else if (block.column[k] != i) {
          rest.add(block.column[k], block.weight[k]);
          leak[i] += block.weight[k];
        }
      }
      kept.endRow();
      rest.endRow();
    }
    Block paths = Block.of(kept, leak);
    dominant = new LinearSolver(paths, Tarjan.components(paths.start, paths.column), 0, budget);
    others = transposed ? Block.of(rest, leak).transposed() : Block.of(rest, leak);
  }

  @Override
  public double[][] newVector() {
    return new double[][] {new double[others.size]};
  }

  @Override
  public void load(double[] b, double[][] loaded) {
    System.arraycopy(b, 0, loaded[0], 0, b.length);
  }

  @Override
  public void apply(double[][] b, double[][] z, double[][] product, IntConsumer then) {
    load(b[0], z);
    dominant.solve(z[0], transposed, 0);
    // A z = b − N z, in which the huge totals of a cycle don't cancel.
    Arrays.setAll(product[0], i -> b[0][i] - others.sum(i, z[0]));
    then.accept(0);
  }

  @Override
  public long work() {
    return others.entries() + 4L * others.size;
  }
}
