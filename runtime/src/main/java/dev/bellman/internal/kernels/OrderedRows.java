package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Chunk;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * A copy of a model with its states renumbered, laid out for sweeps in place. Chances are
 * discounted, and a pair that can stay where it is has its own value solved for. Positions are cut
 * into at most 64 parts, each with its own arrays, which threads fill side by side.
 */
final class OrderedRows {
  private static final int MIN_PART_SHIFT = 11;
  private static final int MAX_PADDED = 4;

  /** A part has 2 to this power positions. */
  final int partShift;

  final Part[] parts;

  private final Tables tables;
  private final double[] reward;
  private final double discount;
  private final int[] position;
  private final int step = RowMean.step();

  /** Short rows are padded to this length, so that the branches on it are predicted; else 0. */
  private final int width;

  /** Reads the model in the states' own order: scattered writes cost less than scattered reads. */
  OrderedRows(
      TableStructure structure, double[] reward, double discount, FlowOrder order, Team team) {
    this.tables = structure.tables;
    this.reward = reward;
    this.discount = discount;
    position = order.position;
    int longest = tables.measures.longestRow();
    width = longest <= MAX_PADDED ? Math.max(1, longest) : 0;
    partShift =
        Math.max(
            MIN_PART_SHIFT, 32 - Integer.numberOfLeadingZeros((tables.states - 1) / Long.SIZE));
    parts = new Part[((tables.states - 1) >> partShift) + 1];

    int[] pairs = new int[tables.states];
    int[] entries = new int[tables.states];
    runOver(structure.blocks, team, (block, from, to) -> count(from, to, pairs, entries));
    team.run(
        parts.length,
        part -> parts[part] = new Part(part << partShift, 1 << partShift, pairs, entries));
    runOver(structure.blocks, team, (block, from, to) -> copy(from, to, entries));
  }

  private static void runOver(Blocks blocks, Team team, Chunk chunk) {
    team.run(
        blocks.count, block -> chunk.runAll(block, blocks.start(block), blocks.start(block + 1)));
  }

  /** A terminal state gets one pair, which pays nothing and has a weight of 0. */
  private void count(int from, int to, int[] pairs, int[] entries) {
    for (int s = from; s < to; s++) {
      int actions = Math.max(1, tables.pairStart[s + 1] - tables.pairStart[s]);
      int total = width * actions;
      for (int pair = tables.pairStart[s]; width == 0 && pair < tables.pairStart[s + 1]; pair++) {
        total += tables.patterns.length(tables.pattern[pair]);
      }
      pairs[position[s]] = actions;
      entries[position[s]] = Math.max(1, total);
    }
  }

  private void copy(int from, int to, int[] firstEntry) {
    for (int s = from; s < to; s++) {
      int i = position[s];
      Part part = parts[i >> partShift];
      int row = part.pairStart[i - part.from];
      int at = firstEntry[i];
      if (tables.isTerminal(s)) {
        part.rowStart[row] = at;
        Arrays.fill(part.column, at, at + Math.max(1, width), i);
      }
      for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair < end; pair++) {
        at = copyRow(s, pair, part, row++, at);
      }
    }
  }

  /** Returns where the next row starts. */
  private int copyRow(int s, int pair, Part part, int row, int at) {
    int first = tables.first(pair);
    int length = tables.end(pair) - first;
    int loop = -1;
    for (int k = 0, base = tables.base[pair]; k < length; k += step) {
      int next = base + tables.patterns.offset[first + k];
      part.column[at + k] = position[next];
      part.weight[at + k] = discount * tables.patterns.probability[first + k];
      loop = next == s ? at + k : loop;
    }
    for (int k = length; k < width; k += step) {
      part.column[at + k] = position[s];
    }
    part.rowStart[row] = at;
    part.reward[row] = reward[pair];
    if (loop >= 0) {
      double factor = 1 / (1 - part.weight[loop]);
      part.weight[loop] = 0;
      part.reward[row] *= factor;
      for (int k = 0; k < length; k += step) {
        part.weight[at + k] *= factor;
      }
    }
    return at + Math.max(length, width);
  }

  /** The rows of consecutive positions. */
  static final class Part {
    final int from;
    final int to;

    /** The entries read since the owner last cleared this. */
    long work;

    /** Whether an update has changed an action since the owner last cleared this. */
    boolean changedAction;

    private final int[] pairStart;
    private final int[] rowStart;
    private final double[] reward;
    private final int[] column;
    private final double[] weight;

    /** Each state's last best pair. */
    private final int[] held;

    /** Takes the counts by position, and turns each count of entries into their first index. */
    Part(int from, int maxSize, int[] pairs, int[] entries) {
      this.from = from;
      to = from + Math.min(pairs.length - from, maxSize);
      pairStart = new int[to - from + 1];
      int size = 0;
      for (int i = from; i < to; i++) {
        pairStart[i - from + 1] = pairStart[i - from] + pairs[i];
        size += entries[i];
        entries[i] = size - entries[i];
      }
      held = Arrays.copyOf(pairStart, to - from);
      reward = new double[pairStart[to - from]];
      rowStart = new int[reward.length + 1];
      rowStart[reward.length] = size;
      column = new int[size];
      weight = new double[size];
    }

    /**
     * First values: a pair is priced as if later states were worth as much as its own. One that
     * leads only to later states gets no more than their present values give.
     */
    void estimate(double[] x, int first, int end) {
      for (int i = first; i < end; i++) {
        double best = Double.NEGATIVE_INFINITY;
        for (int pair = pairStart[i - from], last = pairStart[i - from + 1]; pair < last; pair++) {
          double known = reward[pair];
          double unknown = 0;
          boolean blind = true;
          for (int k = rowStart[pair]; k < rowStart[pair + 1]; k++) {
            known += column[k] < i ? weight[k] * x[column[k]] : 0;
            unknown += column[k] < i ? 0 : weight[k];
            blind &= column[k] >= i;
          }
          double q = known / Math.max(1 - unknown, Rounding.UNIT);
          q = blind && q > best ? Math.min(q, q(pair, x)) : q;
          if (q > best) {
            best = q;
            held[i - from] = pair;
          }
        }
        x[i] = best;
      }
    }

    /** Replaces values by their best Q, and returns the largest change. */
    double improve(double[] x, int first, int end) {
      double largest = 0;
      for (int i = first; i < end; i++) {
        int incumbent = held[i - from];
        double best = q(incumbent, x);
        // The others only challenge the last best, in a branch that is seldom taken.
        for (int pair = pairStart[i - from], last = pairStart[i - from + 1]; pair != last; pair++) {
          double q = q(pair, x);
          if (q > best) {
            best = q;
            held[i - from] = pair;
            changedAction = true;
          }
        }
        largest = store(x, i, best, largest);
      }
      work += rowStart[pairStart[end - from]] - rowStart[pairStart[first - from]];
      return largest;
    }

    /** Replaces values by the Q of their last best pair, and returns the largest change. */
    double evaluate(double[] x, int first, int end) {
      double largest = 0;
      for (int i = first; i < end; i++) {
        largest = store(x, i, q(held[i - from], x), largest);
      }
      work += (long) (end - first) * column.length / reward.length;
      return largest;
    }

    /** Most rows are short, and a loop's start and end would cost more than their entries. */
    private double q(int pair, double[] x) {
      int k = rowStart[pair];
      int length = rowStart[pair + 1] - k;
      double sum = reward[pair] + weight[k] * x[column[k]];
      if (length > 1) {
        sum += weight[k + 1] * x[column[k + 1]];
        if (length > 2) {
          sum += weight[k + 2] * x[column[k + 2]];
          if (length > 3) {
            sum += weight[k + 3] * x[column[k + 3]];
            for (int j = k + 4; j < k + length; j++) {
              sum += weight[j] * x[column[j]];
            }
          }
        }
      }
      return sum;
    }

    private static double store(double[] x, int i, double value, double largest) {
      double change = Math.abs(value - x[i]);
      x[i] = value;
      return change > largest ? change : largest;
    }
  }
}
