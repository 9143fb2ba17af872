package dev.bellman.internal.linear;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Gauss-Seidel sweep up, a correction from a coarser {@link Aggregation}, and a sweep down.
 * Blocks are coarsened until elimination is cheap, and visited twice (a W-cycle) while the total
 * work stays linear.
 */
final class MultilevelCycle implements Preconditioner {
  private final Block matrix;
  private final boolean transposed;
  private final int[] groupOf;
  private final double[] share;
  private final double[] coarseX;
  private final double[] scratch;
  private final @Nullable Gth factors;
  private final @Nullable MultilevelCycle coarser;
  private final int coarseVisits;

  /** The allowance is how many entries this level may have without outweighing the finest. */
  MultilevelCycle(Block block, boolean transposed, double allowance, Runnable checkpoint) {
    checkpoint.run();
    this.transposed = transposed;
    matrix = transposed ? block.transposed() : block;
    Aggregation aggregation = Aggregation.pairwise(block);
    Block coarse = aggregation.coarse;
    groupOf = aggregation.groupOf;
    share = aggregation.share;
    coarseX = new double[coarse.size];
    scratch = new double[block.size];
    coarseVisits = coarse.entries() <= 0.45 * allowance ? 2 : 1;
    factors = Gth.ifCheap(coarse, Tuning.WORK_OF_SMALL, checkpoint);
    coarser =
        factors != null
            ? null
            : new MultilevelCycle(coarse, transposed, 0.9 * allowance / coarseVisits, checkpoint);
  }

  @Override
  public double[][] newVector() {
    return new double[][] {new double[matrix.size]};
  }

  @Override
  public void load(double[] b, double[][] loaded) {
    System.arraycopy(b, 0, loaded[0], 0, b.length);
  }

  @Override
  public void apply(double[][] b, double[][] z, double[][] product, IntConsumer then) {
    Arrays.fill(z[0], 0);
    improve(b[0], z[0]);
    matrix.multiply(z[0], product[0]);
    then.accept(0);
  }

  @Override
  public long work() {
    return Tuning.PASSES_PER_CYCLE * ((long) matrix.entries() + matrix.size);
  }

  private void improve(double[] rhs, double[] x) {
    matrix.sweep(rhs, x, true);
    matrix.multiply(x, scratch);
    double[] coarseRhs = new double[coarseX.length];
    for (int i = 0; i < matrix.size; i++) {
      if (groupOf[i] >= 0) {
        coarseRhs[groupOf[i]] += (transposed ? 1 : share[i]) * (rhs[i] - scratch[i]);
      }
    }
    double[] correction = solveCoarse(coarseRhs);
    for (int i = 0; i < matrix.size; i++) {
      if (groupOf[i] >= 0) {
        x[i] += (transposed ? share[i] : 1) * correction[groupOf[i]];
      }
    }
    matrix.sweep(rhs, x, false);
  }

  private double[] solveCoarse(double[] rhs) {
    if (coarser == null) {
      Objects.requireNonNull(factors).solve(rhs, transposed, 0);
      return rhs;
    }
    Arrays.fill(coarseX, 0);
    for (int visit = 0; visit < coarseVisits; visit++) {
      coarser.improve(rhs, coarseX);
    }
    return coarseX;
  }
}
