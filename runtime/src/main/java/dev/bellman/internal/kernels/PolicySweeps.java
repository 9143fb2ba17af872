package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;

/**
 * Sweeps towards the x with x = r + γP x, for a deterministic policy, in single precision. They
 * serve corrections, whose error the next sweep in doubles sees and removes.
 *
 * <p>Vectors are held by position. An x has two halves, which are equal before a sweep. The sweep
 * writes the first, and reads the second for whatever another thread may be writing.
 */
public abstract class PolicySweeps {
  /** What a sweep costs for each state, beside its entries, in multiplications. */
  public static final int WORK_PER_STATE = 4;

  /** Keeps the products from becoming subnormal, which is slow. */
  private static final float TINY = 1e-10f;

  /** The ranges that can be swept side by side. A state's position is in the state's own range. */
  public final Blocks blocks;

  public final int[] position;

  /** The right-hand side of an r that is 1 in every state but the terminal ones. */
  public final float[] unit;

  PolicySweeps(Tables tables, Blocks blocks) {
    this.blocks = blocks;
    position = new int[tables.states];
    unit = new float[tables.states];
    for (int s = 0; s < position.length; s++) {
      position[s] = s;
      unit[s] = tables.isTerminal(s) ? 0 : 1;
    }
  }

  /** Takes the given pair in each state from now on, and returns about the entries of a sweep. */
  public abstract long follow(int[] choice);

  /** Writes the right-hand side b of an r, for a range of a block. */
  public void load(int block, int from, int to, float[] r, float[] b) {
    for (int i = from; i < to; i++) {
      b[i] = unit[i] * (r[i] + TINY);
    }
  }

  /** Sweeps a range of a block. Its ranges must come in order. */
  public abstract void sweep(int block, int from, int to, float[] b, float[] x);

  /** Whether a sweep reads the values that it has just written. */
  public boolean isInPlace() {
    return false;
  }
}
