package dev.bellman.internal.tree;

import dev.bellman.internal.tree.Tree.Leaf;
import dev.bellman.internal.tree.Tree.Split;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Some weighted points, with the cost of each of a few leaves at each. A search reads nothing else,
 * so its time and memory don't grow with the model.
 */
final class Sample {
  final List<Leaf> leaves;

  /** By axis and point. */
  final int[][] levels;

  /** By point and leaf: the weight times the cost beyond the least there. */
  final double[][] costs;

  private final double[] weights;
  private final Map<Leaf, Integer> columns = new HashMap<>();

  /** The cost of taking a pair. */
  interface Cost {
    double of(int t, int state, int pair);
  }

  /** Points, and weights that make a sum over them an estimate of the sum over all. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Points(int[] numbers, double[] weights) {
    /**
     * Systematic sampling with chances in proportion to the importance. A point whose importance is
     * above the stride is taken surely and keeps its own weight.
     */
    static Points draw(double[] weights, double[] importance, int most, Random random) {
      double stride = stride(importance, most);
      int[] numbers = new int[most + 1];
      double[] drawn = new double[most + 1];
      int count = 0;
      double due = random.nextDouble();
      for (int point = 0; point < weights.length && count <= most; point++) {
        double chance = importance[point] > 0 ? Math.min(1, importance[point] / stride) : 0;
        due += chance < 1 ? chance : 0;
        if (chance == 1 || due >= 1) {
          due -= chance < 1 ? 1 : 0;
          numbers[count] = point;
          drawn[count++] = weights[point] / chance;
        }
      }
      return new Points(Arrays.copyOf(numbers, count), Arrays.copyOf(drawn, count));
    }

    /** The importance for which the chances add up to nearly so many; 0 if all points fit. */
    private static double stride(double[] importance, int most) {
      if (Arrays.stream(importance).filter(size -> size > 0).count() <= most) {
        return 0;
      }
      double stride = Double.POSITIVE_INFINITY;
      for (double last = 0; stride != last && !(stride > 0.9 * last && stride < last); ) {
        int sure = 0;
        double rest = 0;
        for (double size : importance) {
          sure += size >= stride ? 1 : 0;
          rest += size >= stride ? 0 : size;
        }
        last = stride;
        stride = sure < most ? Math.min(stride, rest / (most - sure)) : stride;
      }
      return stride;
    }
  }

  Sample(Decisions decisions, Points points, List<Leaf> leaves, Cost cost) {
    this.leaves = leaves;
    weights = points.weights;
    leaves.forEach(leaf -> columns.put(leaf, columns.size()));
    levels = decisions.levels(points.numbers);
    costs = new double[points.numbers.length][leaves.size()];
    for (int i = 0; i < costs.length; i++) {
      int t = points.numbers[i] / decisions.states;
      int state = points.numbers[i] % decisions.states;
      int[] pairStart = decisions.tables.tables(t).pairStart;
      double[] known = new double[pairStart[state + 1] - pairStart[state]];
      Arrays.fill(known, Double.NaN);
      double[] row = costs[i];
      double least = Double.POSITIVE_INFINITY;
      for (int k = 0; k < row.length; k++) {
        int pair = decisions.pair(leaves.get(k), t, state);
        if (Double.isNaN(known[pair - pairStart[state]])) {
          known[pair - pairStart[state]] = cost.of(t, state, pair);
        }
        row[k] = known[pair - pairStart[state]];
        least = Math.min(least, row[k]);
      }
      for (int k = 0; k < row.length; k++) {
        row[k] = (row[k] - least) * points.weights[i];
      }
    }
  }

  /** Charges each departure from a tree a multiple of the mean saving that is on offer. */
  void damp(Tree tree, double multiple) {
    double[][] own = new double[costs.length][1];
    double saving = cost(tree, IntStream.range(0, costs.length).toArray(), own, 0);
    double toll = multiple * saving / Arrays.stream(weights).sum();
    for (int i = 0; i < costs.length; i++) {
      for (int k = 0; k < costs[i].length; k++) {
        costs[i][k] += costs[i][k] == own[i][0] ? 0 : toll * weights[i];
      }
    }
  }

  /** The points for which a question has the given answer. */
  int[] where(Question question, boolean answer, int[] points) {
    int[] level = levels[question.axis()];
    int[] chosen = new int[points.length];
    int count = 0;
    for (int i : points) {
      chosen[count] = i;
      count += question.holds(level[i]) == answer ? 1 : 0;
    }
    return Arrays.copyOf(chosen, count);
  }

  /** What a tree costs at some points. */
  double cost(Tree tree, int[] points) {
    return cost(tree, points, new double[0][], 0);
  }

  /** The same, and writes each point's cost to a column of a table, unless that is empty. */
  double cost(Tree tree, int[] points, double[][] table, int column) {
    if (points.length == 0) {
      return 0;
    }
    if (tree instanceof Split split) {
      return cost(split.yes(), where(split.question(), true, points), table, column)
          + cost(split.no(), where(split.question(), false, points), table, column);
    }
    int own = Objects.requireNonNull(columns.get((Leaf) tree));
    double sum = 0;
    for (int i : points) {
      sum += costs[i][own];
      if (table.length > 0) {
        table[i][column] = costs[i][own];
      }
    }
    return sum;
  }

  /** The leaf that costs least at some points; of equal ones, the first. */
  Leaf bestLeaf(int[] points) {
    double[] sum = new double[leaves.size()];
    for (int i : points) {
      SplitFinder.add(costs[i], sum);
    }
    return leaves.get(SplitFinder.cheapest(sum));
  }
}
