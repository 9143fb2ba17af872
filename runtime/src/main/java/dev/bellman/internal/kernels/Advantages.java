package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;

/**
 * What one step adds to a function x of the state: E x(next) − x(state), with the reward if it is
 * {@code paid}. Computed in double-double for the true probabilities, and valid until the next
 * call.
 */
public final class Advantages {
  private final Tables tables;
  private final PreciseBackup precise;

  public Advantages(Tables tables) {
    this.tables = tables;
    this.precise = new PreciseBackup(tables, 1);
  }

  public DoubleDouble of(int state, int pair, WideVector x, boolean paid) {
    DoubleDouble next = paid ? precise.q(pair, x.high) : precise.mean(pair, x.high);
    return next.add(-x.high[state], tables.mean(pair, x.low) - x.low[state]);
  }
}
