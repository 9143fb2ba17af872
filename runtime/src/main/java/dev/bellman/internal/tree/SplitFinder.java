package dev.bellman.internal.tree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the question that costs least when each answer takes its best column of a table of costs.
 * It sums the rows by level, and tries each cut of an order of the levels. Nothing is subtracted,
 * so a huge cost blurs no other.
 */
final class SplitFinder {
  /** Sums in different orders differ by less than this share. */
  static final double TIE = 1e-11;

  private static final int MAX_ORDERS_OF_CATEGORIES = 6;

  private final Axis[] axes;
  private final int[][] levels;

  /** The additions so far. */
  long work;

  /**
   * A question and its cost.
   *
   * @param balance the points on its smaller side, which decides ties
   */
  record Found(Question question, double cost, int balance) {
    boolean beats(@Nullable Found other) {
      return other == null
          || cost < other.cost * (1 - TIE)
          || (cost <= other.cost * (1 + TIE) && balance > other.balance);
    }
  }

  /** The points of one level. */
  private static final class Group {
    final int level;
    double[] sum;
    int count = 1;

    Group(int level, double[] firstRow) {
      this.level = level;
      this.sum = firstRow;
    }

    void add(double[] row) {
      sum = count++ == 1 ? sum.clone() : sum;
      SplitFinder.add(row, sum);
    }
  }

  SplitFinder(Axis[] axes, int[][] levels) {
    this.axes = axes;
    this.levels = levels;
  }

  /** Null if no axis tells the points apart. */
  @Nullable Found best(int[] points, double[][] costs) {
    Found best = null;
    for (int axis = 0; axis < axes.length && points.length > 1; axis++) {
      best = better(best, best(axis, points, costs));
    }
    return best;
  }

  @Nullable Found best(int axis, int[] points, double[][] costs) {
    Group[] groups = groups(levels[axis], points, costs);
    if (groups.length < 2) {
      return null;
    }
    int columns = groups[0].sum.length;
    work += (points.length + 4L * groups.length) * (columns + 16);
    if (axes[axis].ordered) {
      Found best = cut(axis, groups, points.length);
      if (groups[0].level < 0) {
        Group[] absentLast = Arrays.copyOfRange(groups, 1, groups.length + 1);
        absentLast[groups.length - 1] = groups[0];
        best = better(best, cut(axis, absentLast, points.length));
      }
      return best;
    }
    // For two columns, the best set is a cut of the order by their difference.
    double[] total = new double[columns];
    Arrays.stream(groups).forEach(group -> add(group.sum, total));
    int usual = cheapest(total);
    Found best = cut(axis, groups, points.length);
    int[] rivals =
        Arrays.stream(groups)
            .sorted(Comparator.comparingDouble(group -> least(group.sum) - group.sum[usual]))
            .mapToInt(group -> cheapest(group.sum))
            .filter(column -> column != usual)
            .distinct()
            .limit(MAX_ORDERS_OF_CATEGORIES)
            .toArray();
    for (int rival : rivals) {
      Arrays.sort(groups, Comparator.comparingDouble(group -> group.sum[rival] - group.sum[usual]));
      best = better(best, cut(axis, groups, points.length));
    }
    return best;
  }

  private static @Nullable Found better(@Nullable Found first, @Nullable Found second) {
    return second != null && second.beats(first) ? second : first;
  }

  /** By ascending level. */
  private static Group[] groups(int[] level, int[] points, double[][] costs) {
    int low = Integer.MAX_VALUE;
    int high = -1;
    for (int i : points) {
      low = Math.min(low, level[i]);
      high = Math.max(high, level[i]);
    }
    if (low >= high) {
      return new Group[0];
    }
    int[] sparse =
        high - low < 16L * points.length
            ? null
            : IntStream.of(points).map(i -> level[i]).sorted().toArray();
    Group[] groups = new Group[sparse == null ? high - low + 1 : sparse.length];
    for (int i : points) {
      int place = sparse == null ? level[i] - low : Arrays.binarySearch(sparse, level[i]);
      if (groups[place] == null) {
        groups[place] = new Group(level[i], costs[i]);
      } else {
        groups[place].add(costs[i]);
      }
    }
    int count = 0;
    for (Group group : groups) {
      if (group != null) {
        groups[count++] = group;
      }
    }
    return Arrays.copyOf(groups, count);
  }

  private Found cut(int axis, Group[] order, int points) {
    double[] sum = new double[order[0].sum.length];
    double[] fromHere = new double[order.length];
    for (int g = order.length - 1; g > 0; g--) {
      add(order[g].sum, sum);
      fromHere[g] = least(sum);
    }
    Arrays.fill(sum, 0);
    double least = Double.POSITIVE_INFINITY;
    int bestCut = 1;
    int bestBalance = 0;
    for (int g = 1, before = 0; g < order.length; g++) {
      add(order[g - 1].sum, sum);
      before += order[g - 1].count;
      double cost = least(sum) + fromHere[g];
      int balance = Math.min(before, points - before);
      if (cost < least * (1 - TIE) || (cost <= least * (1 + TIE) && balance > bestBalance)) {
        least = cost;
        bestCut = g;
        bestBalance = balance;
      }
    }
    return new Found(question(axis, order, bestCut), least, bestBalance);
  }

  private Question question(int axis, Group[] order, int cut) {
    int below = order[cut - 1].level;
    int above = order[cut].level;
    if (!axes[axis].ordered) {
      BitSet members = new BitSet();
      boolean orAbsent = false;
      for (int g = 0; g < cut; g++) {
        orAbsent |= order[g].level < 0;
        if (order[g].level >= 0) {
          members.set(order[g].level);
        }
      }
      return new Question(axis, 0, members, orAbsent);
    }
    if (below < 0 || above < 0) {
      return new Question(axis, 0, new BitSet(), true);
    }
    return new Question(axis, (below + above - 1) / 2, null, order[0].level < 0);
  }

  static void add(double[] row, double[] sum) {
    for (int k = 0; k < sum.length; k++) {
      sum[k] += row[k];
    }
  }

  private static double least(double[] costs) {
    double least = costs[0];
    for (double cost : costs) {
      if (cost < least) {
        least = cost;
      }
    }
    return least;
  }

  static int cheapest(double[] costs) {
    int best = 0;
    for (int k = 1; k < costs.length; k++) {
      best = costs[k] < costs[best] * (1 - TIE) ? k : best;
    }
    return best;
  }
}
