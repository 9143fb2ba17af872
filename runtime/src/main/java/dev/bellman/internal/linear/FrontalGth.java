package dev.bellman.internal.linear;

import dev.bellman.internal.work.Budget;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elimination of {@link Gth} in the order of a {@link Dissection}, by the multifrontal method
 * of Duff and Reid. Each front is a small dense matrix: the entries of its pivots, plus what its
 * children's eliminations left. A last column holds the leaks, so that each pivot is the sum of the
 * rest of its row, and nothing is subtracted.
 */
final class FrontalGth implements BlockSolver {
  private final List<Dissection.Front> fronts;

  /**
   * By front and row. The row of a pivot has its multipliers, the pivot and its weights; that of a
   * later state has only its multipliers.
   */
  private final double[][][] factors;

  private final double[] local;

  /** The rows of a front's later states, which go into its parent. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Update(Dissection.Front front, double[][] rows) {}

  /** The factors, or null if they would take more multiplications, or too much of the heap. */
  static @Nullable FrontalGth within(Block block, long work, Budget budget) {
    Block columns = block.transposed();
    return Dissection.within(block, columns, work, Budget.workingBytes() / 2 / Double.BYTES)
        .map(order -> new FrontalGth(block, columns, order, budget))
        .orElse(null);
  }

  private FrontalGth(Block block, Block columns, Dissection order, Budget budget) {
    budget.record("FrontalGth");
    budget.spend(order.work);
    this.fronts = order.fronts;
    factors = new double[fronts.size()][][];
    local = new double[block.size];
    int[] place = new int[block.size];
    Arrays.fill(place, -1);
    Deque<Update> updates = new ArrayDeque<>();
    long work = 0;
    for (int f = 0; f < factors.length; f++) {
      Dissection.Front front = fronts.get(f);
      double[][] rows = assemble(front, block, columns, place, updates);
      factors[f] = rows.clone();
      for (int i = 0; i < rows.length; i++) {
        eliminate(rows, i, front.pivots());
        factors[f][i] = i < front.pivots() ? rows[i] : Arrays.copyOf(rows[i], front.pivots());
        work += (long) rows.length * front.pivots();
        if (work > Gth.WORK_BETWEEN_CHECKS) {
          work = 0;
          budget.checkClock();
        }
      }
      updates.push(new Update(front, rows));
    }
  }

  private static double[][] assemble(
      Dissection.Front front, Block block, Block columns, int[] place, Deque<Update> updates) {
    int[] states = front.states();
    double[][] rows = new double[states.length][];
    for (int i = 0; i < states.length; i++) {
      rows[i] = new double[states.length + 1];
      place[states[i]] = i;
    }
    for (int i = 0; i < front.pivots(); i++) {
      int s = states[i];
      rows[i][states.length] = block.leak[s];
      for (int k = block.start[s]; k < block.start[s + 1]; k++) {
        if (place[block.column[k]] >= 0) {
          rows[i][place[block.column[k]]] += block.weight[k];
        }
      }
      for (int k = columns.start[s]; k < columns.start[s + 1]; k++) {
        if (place[columns.column[k]] >= front.pivots()) {
          rows[place[columns.column[k]]][i] += columns.weight[k];
        }
      }
    }
    for (int child = 0; child < front.children(); child++) {
      add(updates.pop(), rows, place);
    }
    for (int s : states) {
      place[s] = -1;
    }
    return rows;
  }

  private static void add(Update update, double[][] rows, int[] place) {
    int[] states = update.front.states();
    int first = update.front.pivots();
    int[] to = new int[states.length + 1];
    for (int j = first; j < states.length; j++) {
      to[j] = place[states[j]];
    }
    to[states.length] = rows.length;
    for (int i = first; i < states.length; i++) {
      double[] source = update.rows[i];
      double[] row = rows[to[i]];
      for (int j = first; j < to.length; j++) {
        row[to[j]] += source[j];
      }
    }
  }

  /** Takes the pivots above it out of a row, four at a time, which saves loads and stores. */
  private static void eliminate(double[][] rows, int i, int pivots) {
    double[] row = rows[i];
    int above = Math.min(i, pivots);
    int p = 0;
    for (; p + 3 < above; p += 4) {
      double[] a = rows[p];
      double[] b = rows[p + 1];
      double[] c = rows[p + 2];
      double[] d = rows[p + 3];
      double ofA = row[p] / a[p];
      double ofB = (row[p + 1] + ofA * a[p + 1]) / b[p + 1];
      double ofC = (row[p + 2] + ofA * a[p + 2] + ofB * b[p + 2]) / c[p + 2];
      double ofD = (row[p + 3] + ofA * a[p + 3] + ofB * b[p + 3] + ofC * c[p + 3]) / d[p + 3];
      row[p] = ofA;
      row[p + 1] = ofB;
      row[p + 2] = ofC;
      row[p + 3] = ofD;
      if (ofA + ofB + ofC + ofD != 0) {
        for (int j = p + 4; j < row.length; j++) {
          row[j] += (ofA * a[j] + ofB * b[j]) + (ofC * c[j] + ofD * d[j]);
        }
      }
    }
    for (; p < above; p++) {
      double[] a = rows[p];
      double share = row[p] / a[p];
      row[p] = share;
      for (int j = p + 1, end = share == 0 ? 0 : row.length; j < end; j++) {
        row[j] += share * a[j];
      }
    }
    if (i < pivots) {
      double pivot = 0;
      for (int j = i + 1; j < row.length; j++) {
        pivot += row[j];
      }
      row[i] = pivot;
    }
  }

  @Override
  public void solve(double[] x, boolean transposed, double tolerance) {
    for (int step = 0; step < 2 * factors.length; step++) {
      boolean forwards = step < factors.length;
      int f = forwards ? step : 2 * factors.length - 1 - step;
      int[] states = fronts.get(f).states();
      for (int i = 0; i < states.length; i++) {
        local[i] = x[states[i]];
      }
      if (forwards) {
        substituteForwards(factors[f], fronts.get(f).pivots(), transposed);
      } else {
        substituteBackwards(factors[f], fronts.get(f).pivots(), transposed);
      }
      for (int i = 0; i < states.length; i++) {
        x[states[i]] = local[i];
      }
    }
  }

  private void substituteForwards(double[][] rows, int pivots, boolean transposed) {
    for (int i = 0; i < (transposed ? pivots : rows.length); i++) {
      if (transposed) {
        local[i] /= rows[i][i];
        scatter(rows[i], i + 1, rows.length, local[i]);
      } else {
        local[i] += gather(rows[i], 0, Math.min(i, pivots));
      }
    }
  }

  private void substituteBackwards(double[][] rows, int pivots, boolean transposed) {
    for (int i = (transposed ? rows.length : pivots) - 1; i >= 0; i--) {
      if (transposed) {
        scatter(rows[i], 0, Math.min(i, pivots), local[i]);
      } else {
        local[i] = (local[i] + gather(rows[i], i + 1, rows.length)) / rows[i][i];
      }
    }
  }

  private double gather(double[] row, int from, int to) {
    double sum = 0;
    for (int j = from; j < to; j++) {
      sum += row[j] * local[j];
    }
    return sum;
  }

  private void scatter(double[] row, int from, int to, double factor) {
    for (int j = from; j < to; j++) {
      local[j] += factor * row[j];
    }
  }
}
