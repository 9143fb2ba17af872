package dev.bellman.internal.linear;

import dev.bellman.internal.numeric.Vectors;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * One Gauss-Seidel sweep as a preconditioner. It needs no set-up, and takes one pass over the rows
 * as they are stored. Let A = M − N, where M has the diagonal and the rows swept before. Values
 * solve M⁻¹A x = M⁻¹b, where M⁻¹A v is v less a sweep of v. Visits solve AᵀM⁻ᵀ y = b: each state
 * passes its mass on in turn, and the mass that is left over is the residual.
 */
final class SingleSweep implements Preconditioner {
  private final Block block;
  private final boolean transposed;
  private final boolean up;
  private final double[] swept;
  private final double[] zeros;

  SingleSweep(Block block, boolean transposed) {
    this.block = block;
    this.transposed = transposed;
    // Values travel against the chain's steps, and visits with them.
    up = block.backflow() < 0.5 != transposed;
    swept = new double[block.size];
    zeros = new double[transposed ? 0 : block.size];
  }

  @Override
  public double[][] newVector() {
    return new double[][] {new double[block.size]};
  }

  @Override
  public void load(double[] b, double[][] loaded) {
    if (transposed) {
      System.arraycopy(b, 0, loaded[0], 0, b.length);
    } else {
      Arrays.fill(loaded[0], 0);
      block.sweep(b, loaded[0], up);
    }
  }

  @Override
  public void apply(double[][] b, double[][] z, double[][] product, IntConsumer then) {
    System.arraycopy(b[0], 0, swept, 0, swept.length);
    if (transposed) {
      passOn(z[0]);
    } else {
      System.arraycopy(b[0], 0, z[0], 0, swept.length);
      block.sweep(zeros, swept, up);
    }
    Vectors.subtract(b[0], swept, product[0]);
    then.accept(0);
  }

  private void passOn(double[] visits) {
    for (int n = 0; n < block.size; n++) {
      int i = up ? n : block.size - 1 - n;
      visits[i] = swept[i] * (1 / block.diagonal[i]);
      swept[i] = 0;
      block.spread(i, visits[i], swept);
    }
  }

  @Override
  public long work() {
    return (long) block.entries() + block.size;
  }
}
