package dev.bellman.internal.linear;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A rough solver for A = I − L − U − C: a guess from a {@link CoarseSystem} once that is asked for,
 * a Gauss-Seidel sweep forwards, and one backwards. Vectors are held by range.
 */
final class TwoLevelCycle {
  final SplitRows[] ranges;
  private final Team team;
  private final double[][] middle;
  private final double[][] change;
  private final double[][] groupSums;
  private final IntConsumer forwards = this::forwards;
  private final IntConsumer sumByGroup = this::sumByGroup;
  private final IntConsumer guess = this::guess;
  private final IntConsumer backwards = this::backwards;
  private final IntConsumer multiply = this::multiply;
  private @Nullable CoarseSystem coarse;
  private IntConsumer after = range -> {};
  private int[] slotOf = {};
  private double[] groupValues = {};
  private double[][] rhs = {};
  private double[][] solution = {};
  private double[][] image = {};

  TwoLevelCycle(int states, int count, Team team) {
    this.team = team;
    ranges = new SplitRows[count];
    int stride = (states - 1) / count + 1;
    Arrays.setAll(ranges, i -> new SplitRows(i, stride, states));
    middle = newVector();
    change = newVector();
    groupSums = new double[count][];
  }

  double[][] newVector() {
    return Arrays.stream(ranges).map(range -> new double[range.size]).toArray(double[][]::new);
  }

  void use(CoarseSystem system) {
    coarse = system;
    slotOf = system.slotOf;
    groupValues = new double[system.count + 1];
    Arrays.setAll(groupSums, i -> new double[system.count + 1]);
  }

  /**
   * Writes a rough solution of A z = b to {@code z}, and the exact A z to {@code product}.
   *
   * @param then what to do with each range of the product, while it is still in the cache
   */
  void apply(double[][] b, double[][] z, double[][] product, IntConsumer then) {
    after = then;
    rhs = b;
    solution = z;
    image = product;
    if (coarse != null) {
      team.run(ranges.length, sumByGroup);
      for (int i = 1; i < ranges.length; i++) {
        Vectors.addScaled(groupSums[0], 1, groupSums[i]);
      }
      coarse.solve(groupSums[0], groupValues);
      team.run(ranges.length, guess);
    }
    team.run(ranges.length, forwards);
    team.run(ranges.length, backwards);
    team.run(ranges.length, multiply);
  }

  /** Neighbours add to the same sum and wait on each other, so four stretches take turns. */
  private void sumByGroup(int i) {
    double[] b = rhs[i];
    double[] diagonal = ranges[i].diagonal;
    double[] sums = groupSums[i];
    int from = ranges[i].from;
    int quarter = b.length / 4;
    Arrays.fill(sums, 0);
    for (int first = 0; first < quarter; first++) {
      int second = first + quarter;
      int third = second + quarter;
      int fourth = third + quarter;
      sums[slotOf[from + first]] += diagonal[first] * b[first];
      sums[slotOf[from + second]] += diagonal[second] * b[second];
      sums[slotOf[from + third]] += diagonal[third] * b[third];
      sums[slotOf[from + fourth]] += diagonal[fourth] * b[fourth];
    }
    for (int row = 4 * quarter; row < b.length; row++) {
      sums[slotOf[from + row]] += diagonal[row] * b[row];
    }
  }

  private void guess(int i) {
    double[] z = solution[i];
    for (int row = 0, from = ranges[i].from; row < z.length; row++) {
      z[row] = groupValues[slotOf[from + row]];
    }
  }

  /** Solves y = t + L y, where t is b + (U + C) times the guess. */
  private void forwards(int i) {
    SplitRows range = ranges[i];
    if (coarse != null) {
      range.upper.multiplyAdd(rhs[i], solution[i], change[i]);
      range.addOuter(solution, change[i]);
    }
    range.lower.solve(coarse == null ? rhs[i] : change[i], middle[i]);
  }

  /** Solves z = b + (L + C) y + U z, where L y is y − t. */
  private void backwards(int i) {
    SplitRows range = ranges[i];
    double[] b = rhs[i];
    double[] t = coarse == null ? b : change[i];
    double[] y = middle[i];
    double[] z = solution[i];
    for (int row = 0; row < z.length; row++) {
      z[row] = y[row] + (b[row] - t[row]);
    }
    range.addOuter(middle, z);
    range.upper.solve(z, z);
    Vectors.subtract(y, z, change[i]);
  }

  /** Since z = b + (L + C) y + U z, the product A z is b + (L + C)(y − z). */
  private void multiply(int i) {
    ranges[i].lower.multiplyAdd(rhs[i], change[i], image[i]);
    ranges[i].addOuter(change, image[i]);
    after.accept(i);
  }
}
