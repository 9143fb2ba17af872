package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A rough solver for A = I − L − U − C: a guess from a {@link CoarseSystem} once that is asked for,
 * a Gauss-Seidel sweep forwards, and one backwards. It is cheap to set up for each new policy, and
 * uses threads.
 */
final class TwoLevelCycle implements Preconditioner {
  private final double discount;
  private final boolean transposed;
  private final SplitRows[] ranges;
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
  private long work;
  private int[] slotOf = {};
  private double[] groupValues = {};
  private double[][] rhs = {};
  private double[][] solution = {};
  private double[][] image = {};

  TwoLevelCycle(int states, double discount, boolean transposed, Team team) {
    this.discount = discount;
    this.transposed = transposed;
    this.team = team;
    int wanted = Math.max(1, states / Tuning.STATES_PER_RANGE);
    int count = Math.min(Tuning.MAX_RANGES, Integer.highestOneBit(wanted));
    ranges = new SplitRows[count];
    int stride = (states - 1) / count + 1;
    Arrays.setAll(ranges, i -> new SplitRows(i, stride, states));
    middle = newVector();
    change = newVector();
    groupSums = new double[count][];
  }

  @Override
  public double[][] newVector() {
    return Arrays.stream(ranges).map(range -> new double[range.size]).toArray(double[][]::new);
  }

  /**
   * Sets the chain of the solves that follow.
   *
   * @param alike whether it differs in so few states from the last that its lumping can stay
   */
  void follow(Chain chain, boolean alike) {
    work = 3L * chain.target.length / 2 + 2L * chain.states;
    Chain matrix = transposed ? chain.transposed() : chain;
    CoarseSystem stale = alike ? null : coarse;
    // The caller takes task 0, so the serial lumping hides behind the ranges.
    team.run(
        ranges.length + 1,
        i -> {
          if (i > 0) {
            ranges[i - 1].fill(matrix, discount);
          } else if (stale != null) {
            stale.update(Block.of(chain, discount));
          }
        });
  }

  boolean lumps() {
    return coarse != null;
  }

  /** Adds the coarse system of the present chain. */
  void lump(Chain chain, Budget budget) {
    budget.record("CoarseSystem");
    CoarseSystem system = new CoarseSystem(Block.of(chain, discount), budget::checkClock);
    coarse = system;
    slotOf = system.slotOf;
    groupValues = new double[system.count + 1];
    Arrays.setAll(groupSums, i -> new double[system.count + 1]);
  }

  @Override
  public long work() {
    return work;
  }

  @Override
  public void load(double[] b, double[][] loaded) {
    team.run(
        ranges.length,
        i -> Arrays.setAll(loaded[i], row -> b[ranges[i].from + row] / ranges[i].diagonal[row]));
  }

  @Override
  public void apply(double[][] b, double[][] z, double[][] product, IntConsumer then) {
    after = then;
    rhs = b;
    solution = z;
    image = product;
    if (coarse != null) {
      team.run(ranges.length, sumByGroup);
      Arrays.fill(groupValues, 0);
      for (double[] sums : groupSums) {
        Vectors.addScaled(groupValues, 1, sums);
      }
      groupValues[coarse.count] = 0;
      coarse.solve(groupValues, transposed);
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
