package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.tables.Tables;
import java.util.function.UnaryOperator;

/**
 * The distinct rows that a policy uses, in a model with {@link SharedRows}. They are the states
 * after a decision: far fewer than those before it, where many states reset or restock alike.
 */
public final class UsedRows {
  private final Tables tables;
  private final SharedRows shared;
  private final double discount;

  /** Each state's place among the rows. Terminal states have place 0, whose row is empty. */
  private final int[] placeOf;

  private final int[] first;
  private final int[] end;
  private final int[] base;

  private int count;
  private long entries;

  UsedRows(Tables tables, SharedRows shared, double discount) {
    this.tables = tables;
    this.shared = shared;
    this.discount = discount;

    placeOf = new int[tables.states];
    first = new int[Math.min(tables.states, shared.count()) + 1];
    end = new int[first.length];
    base = new int[first.length];
  }

  /** Takes the given pair in each state, and returns the entries of their distinct rows. */
  public long follow(int[] choice) {
    int[] placeOfRow = new int[shared.count()];
    count = 1;
    entries = 0;
    for (int s = 0; s < choice.length; s++) {
      if (choice[s] >= 0) {
        int row = shared.rowOf(choice[s]);
        if (placeOfRow[row] == 0) {
          first[count] = tables.first(choice[s]);
          end[count] = tables.end(choice[s]);
          base[count] = tables.base[choice[s]];
          entries += end[count] - first[count];
          placeOfRow[row] = count++;
        }
        placeOf[s] = placeOfRow[row];
      }
    }
    return entries;
  }

  /** The chain from one row to the row that its next state takes. */
  public Chain chain() {
    int[] start = new int[count + 1];
    int[] target = new int[Math.toIntExact(entries)];
    double[] probability = new double[target.length];
    for (int row = 0, at = 0; row < count; start[++row] = at) {
      for (int k = first[row]; k < end[row]; k++) {
        target[at] = placeOf[base[row] + tables.patterns.offset[k]];
        probability[at++] = tables.probability(k);
      }
    }
    return new Chain(start, target, probability);
  }

  /**
   * Solves (I − γP) x = b over the states, in place. The means m = P x obey the same kind of system
   * over the rows, with P b on the right, and x is b + γ m.
   */
  public double[] solve(double[] b, UnaryOperator<double[]> solveOverRows) {
    double[] rhs = new double[count];
    for (int row = 1; row < count; row++) {
      rhs[row] =
          RowMean.of(
              tables.patterns.probability,
              tables.patterns.offset,
              first[row],
              end[row],
              base[row],
              b);
    }
    double[] mean = solveOverRows.apply(rhs);
    for (int s = 0; s < b.length; s++) {
      b[s] += discount * mean[placeOf[s]];
    }
    return b;
  }
}
