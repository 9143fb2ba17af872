package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.work.Team;
import java.util.BitSet;

/**
 * Nature's move in an interval MDP (Givan, Leach and Dean). With z = own reward + γ V(next) for
 * each outcome of a row, the least mean of z comes from giving every outcome its lower end, and
 * what is left of 1 to those with the least z, each up to its upper end. Every row keeps its last
 * order, which soon stops changing, so that a sweep seldom sorts.
 */
final class WorstRows {
  /** A guess: shorter rows are sorted by insertion alone. */
  private static final int MIN_LENGTH_FOR_GAPS = 24;

  private final Intervals intervals;
  private final double discount;
  private final double sign;

  /** A row's places in {@link #order}. One that is not in use has none. */
  private final int[] rowStart;

  /** Each row's entries, from the worst to the best. Equal ones stand as they do in the shape. */
  private final int[] order;

  private final int longest;

  /** By row: the greatest z less the least. */
  private final double[] spread;

  /** The rows that the next update is for. */
  final boolean[] due;

  // By row: the mean, what a double leaves out of it, and a bound on the error of their sum.
  final double[] mean;
  final double[] meanLow;
  final double[] error;

  /** With a sign of −1, nature seeks the greatest mean. */
  WorstRows(Intervals intervals, BitSet used, double discount, int sign) {
    this.intervals = intervals;
    this.discount = discount;
    this.sign = sign;
    int rows = intervals.rows();
    rowStart = new int[rows + 1];
    int most = 0;
    for (int row = 0; row < rows; row++) {
      int length = used.get(row) ? intervals.length(row) : 0;
      rowStart[row + 1] = Math.addExact(rowStart[row], length);
      most = Math.max(most, length);
    }
    longest = most;
    order = new int[rowStart[rows]];
    for (int row = 0; row < rows; row++) {
      int k = intervals.start[intervals.shapeOfRow[row]];
      for (int at = rowStart[row]; at < rowStart[row + 1]; at++) {
        order[at] = k++;
      }
    }
    due = new boolean[rows];
    spread = new double[rows];
    mean = new double[rows];
    meanLow = new double[rows];
    error = new double[rows];
  }

  /**
   * Moves in the rows that are {@link #due}, against {@code values + lows}: in double-double, or in
   * doubles if there are no lows.
   */
  void update(double[] values, double[] lows, Team team) {
    team.split(
        mean.length,
        4L * order.length,
        (from, to) -> {
          double[] z = new double[longest];
          double[] zLow = new double[longest];
          for (int row = from; row < to; row++) {
            if (!due[row]) {
              continue;
            }
            due[row] = false;
            if (lows.length == 0) {
              inDoubles(row, values, z, zLow);
            } else {
              precisely(row, values, lows, z, zLow);
            }
          }
        });
  }

  /** The outcomes of a row; none if it is not in use. */
  int length(int row) {
    return rowStart[row + 1] - rowStart[row];
  }

  /**
   * Writes nature's last move, times a weight, from a place on, and returns the row's length. Where
   * all outcomes are within the slack of each other, each gets the same share of its room. Any
   * order would be arbitrary there, and could keep distant values from spreading to this row.
   */
  int write(int row, double weight, double slack, int[] target, double[] chance, int from) {
    int first = rowStart[row];
    int n = length(row);
    double rest = rest(first, n);
    double allRoom = 0;
    for (int i = 0; spread[row] <= slack && i < n; i++) {
      allRoom += intervals.high[order[first + i]] - intervals.low[order[first + i]];
    }
    double share = allRoom > rest ? rest / allRoom : 1;
    double total = 0;
    for (int i = 0; i < n; i++) {
      int k = order[first + i];
      double extra = Math.min(rest, share * (intervals.high[k] - intervals.low[k]));
      rest -= extra;
      target[from + i] = intervals.baseOfRow[row] + intervals.offset[k];
      chance[from + i] = intervals.low[k] + extra;
      total += chance[from + i];
    }
    double factor = weight / total;
    for (int i = from; i < from + n; i++) {
      chance[i] *= factor;
    }
    return n;
  }

  /** What the lower ends leave of 1. */
  private double rest(int first, int n) {
    double rest = 1;
    for (int i = 0; i < n; i++) {
      rest -= intervals.low[order[first + i]];
    }
    return Math.max(0, rest);
  }

  /**
   * For n outcomes, the chances are those of ends that were moved by rounding, and are off by at
   * most (3n + 4)u in all. Dividing by their total doubles that, and the two sums add (2n + 3)u.
   * This is relative to the spread of z, since the sum starts from the least. Computing z and
   * adding that least err by 3u max|z|, and by 2u times the own rewards.
   */
  private void inDoubles(int row, double[] values, double[] z, double[] zeros) {
    int[] offset = intervals.offset;
    double[] low = intervals.low;
    double[] high = intervals.high;
    double[] own = intervals.own;
    int first = rowStart[row];
    int n = rowStart[row + 1] - first;
    int base = intervals.baseOfRow[row];
    boolean ascends = true;
    double last = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < n; i++) {
      int k = order[first + i];
      double worth = discount * values[base + offset[k]];
      z[i] = sign * (own.length == 0 ? worth : own[k] + worth);
      ascends &= z[i] > last;
      last = z[i];
    }
    if (!ascends) {
      sort(first, n, z, zeros);
    }
    double rest = rest(first, n);
    double least = z[0];
    double sum = 0;
    double total = 0;
    for (int i = 0; i < n; i++) {
      int k = order[first + i];
      double room = high[k] - low[k];
      double extra = Math.min(room, rest);
      rest -= extra;
      sum += (low[k] + extra) * (z[i] - least);
      total += low[k] + extra;
    }
    mean[row] = sign * (least + sum / total);
    spread[row] = z[n - 1] - least;
    double size = Math.abs(least) + spread[row];
    error[row] = Rounding.UNIT * ((8 * n + 16) * spread[row] + 3 * size + 2 * intervals.stake(row));
  }

  private void precisely(int row, double[] values, double[] lows, double[] z, double[] zLow) {
    int first = rowStart[row];
    int n = rowStart[row + 1] - first;
    DoubleDouble term = new DoubleDouble();
    DoubleDouble rest = new DoubleDouble().set(1, 0);
    for (int i = 0; i < n; i++) {
      int k = order[first + i];
      int next = intervals.baseOfRow[row] + intervals.offset[k];
      term.set(values[next], lows[next]).multiply(discount);
      if (intervals.own.length > 0) {
        term.add(intervals.own[k], 0);
      }
      z[i] = sign * term.high();
      zLow[i] = sign * term.low();
      rest.add(-intervals.low[k], 0);
    }
    sort(first, n, z, zLow);
    DoubleDouble sum = new DoubleDouble();
    DoubleDouble total = new DoubleDouble();
    double lastFilled = Double.NEGATIVE_INFINITY;
    double ofOwn = 0;
    for (int i = 0; i < n; i++) {
      int k = order[first + i];
      term.set(intervals.low[k], 0);
      if (rest.high() > 0) {
        lastFilled = z[i];
        term.add(rest.high(), rest.low());
        if (rest.set(term.high(), term.low()).add(-intervals.high[k], 0).high() > 0) {
          term.set(intervals.high[k], 0);
        }
      }
      if (intervals.own.length > 0) {
        // The rounding of a huge reward counts only as far as nature may give it a chance.
        double rounding = Rounding.UNIT * Math.abs(intervals.own[k]);
        boolean mayFill = z[i] - lastFilled <= rounding + 4 * Rounding.UNIT * Math.abs(z[i]);
        ofOwn += rounding * (mayFill ? intervals.high[k] : intervals.low[k]);
      }
      sum.addProduct(term.high(), term.low(), z[i], zLow[i]);
      total.add(term.high(), term.low());
    }
    sum.divide(total);
    spread[row] = (z[n - 1] - z[0]) + (zLow[n - 1] - zLow[0]);
    mean[row] = sign * sum.high();
    meanLow[row] = sign * sum.low();
    error[row] = ofOwn + 4 * Rounding.wide(n) * (Math.max(-z[0], z[n - 1]) + intervals.stake(row));
  }

  /** Shell's sort, which is insertion for a short row, and quick for one that is nearly sorted. */
  private void sort(int first, int n, double[] z, double[] zLow) {
    int gap = 1;
    while (n >= MIN_LENGTH_FOR_GAPS && gap < n / 9) {
      gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
      for (int i = gap; i < n; i++) {
        double key = z[i];
        double keyLow = zLow[i];
        int entry = order[first + i];
        int j = i;
        for (; j >= gap && z[j - gap] >= key; j -= gap) {
          int k = j - gap;
          if (z[k] == key && (zLow[k] == keyLow ? order[first + k] < entry : zLow[k] < keyLow)) {
            break;
          }
          z[j] = z[k];
          zLow[j] = zLow[k];
          order[first + j] = order[first + k];
        }
        z[j] = key;
        zLow[j] = keyLow;
        order[first + j] = entry;
      }
    }
  }
}
