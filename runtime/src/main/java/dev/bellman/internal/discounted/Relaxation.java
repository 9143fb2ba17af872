package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.kernels.GaussSeidel;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.Topology;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gauss-Seidel value iteration, one strongly connected component after another, successors first.
 * Where two rounds of sweeps change the values in proportion, one slow mode is left, and Aitken's
 * extrapolation jumps to the end of it.
 */
final class Relaxation implements ImprovementStep {
  /** A component of at most so many states stays in the cache, and is swept until it rests. */
  private static final int MAX_SMALL_COMPONENT = 4096;

  private static final int SMALL_ROUND = 2;
  private static final int MAX_SMALL_SWEEPS = 64;
  private static final int LARGE_ROUND = 8;
  private static final int MAX_LARGE_SWEEPS = 512;
  private static final int SWEEPS_BETWEEN_CHECKS = 12;
  private static final double MIN_COSINE = 0.98;
  private static final double SLOWEST_MODE = 0.99;

  /** An order with less backflow than this is not worth improving. */
  private static final double LITTLE_BACKFLOW = 0.15;

  /** With more than this the policy diffuses, and sweeps of the policy alone do better. */
  private static final double MAX_BACKFLOW = 0.18;

  /** From no guess and with fewer digits gained, the values are worth less than a new estimate. */
  private static final double MIN_DIGITS_KEPT = 1.5;

  private static final int SWEEPS_TO_COPY = 3;
  private static final long BYTES_PER_TRANSITION = 14;
  private static final long BYTES_PER_PAIR = 16;

  private final DiscountedProblem problem;
  private final OptimalityOperator operator;
  private final Topology topology;
  private double[] earlier;
  private double[] earliest;
  private FlowOrder order;
  private @Nullable GaussSeidel copy;
  private boolean cold;
  private int calls;

  Relaxation(DiscountedProblem problem, OptimalityOperator operator, int lap) {
    problem.budget().record("Relaxation");
    this.problem = problem;
    this.operator = operator;
    cold = lap == 0 && problem.unguided() && problem.budget().digitsGained() < MIN_DIGITS_KEPT;
    topology = problem.structure().topology();
    order = topology.order;
    earlier = new double[problem.tables().states];
    earliest = new double[earlier.length];
  }

  /** Whether the copy fits, and a sweep of it is not much dearer than one that shares rows. */
  static boolean fits(DiscountedProblem problem) {
    long transitions = problem.tables().measures.transitions();
    return DiscountedProblem.affords(
            BYTES_PER_TRANSITION * transitions + BYTES_PER_PAIR * problem.tables().pairs())
        && transitions <= 2 * problem.structure().sweepWork();
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
    double backflow = calls > 0 ? reorder() : 0;
    if (calls == 1 && backflow > MAX_BACKFLOW) {
      return false;
    }
    GaussSeidel sweeps = sweeps();
    if (cold) {
      // A first guess at each state is its best reward for ever.
      Arrays.fill(values, 0);
      operator.apply(values, image);
    }
    double factor = cold ? 1 / (1 - problem.discount()) : 1;
    // Unlike the other methods, this one needs the values' constant too. The first state in the
    // order is in a closed component, so its residual tells the most about that.
    double drift = problem.discount() * (image[order.state[0]] - values[order.state[0]]);
    double constant =
        problem.ignoresConstants() && calls == 0 && !cold ? drift / (1 - problem.discount()) : 0;
    for (int i = 0; i < values.length; i++) {
      sweeps.values[i] = factor * image[order.state[i]] + constant;
    }
    for (int stage = 0; stage + 1 < topology.stageStart.length; stage++) {
      int from = topology.stageStart[stage];
      int to = topology.stageStart[stage + 1];
      sweeps.select(from, to, Math.scalb(goal, -1 - calls));
      if (topology.cyclic.get(stage)) {
        relax(sweeps, from, to);
      } else {
        sweeps.pass();
      }
    }
    for (int i = 0; i < values.length; i++) {
      values[order.state[i]] = sweeps.values[i];
    }
    cold = false;
    calls++;
    return true;
  }

  /**
   * Follows the flow of the greedy policy, if the present order is much against it. Returns the
   * backflow.
   */
  private double reorder() {
    int[] choice = operator.choice();
    double before = order.backflow(Chain.of(problem.tables(), FlowOrder.sampleOf(choice)));
    if (before <= LITTLE_BACKFLOW) {
      return before;
    }
    Chain chain = Chain.of(problem.tables(), choice);
    Optional<FlowOrder> better = FlowOrder.improving(before, chain, topology::staged);
    if (better.isPresent()) {
      order = better.get();
      copy = null;
    }
    return order.backflow(chain);
  }

  private GaussSeidel sweeps() {
    if (copy == null) {
      problem.budget().spend(problem.sweeps(SWEEPS_TO_COPY));
      copy = operator.gaussSeidel(order, problem.budget());
    }
    return copy;
  }

  private void relax(GaussSeidel sweeps, int from, int to) {
    if (cold) {
      sweeps.estimate();
    }
    boolean small = to - from <= MAX_SMALL_COMPONENT;
    int round = small ? SMALL_ROUND : LARGE_ROUND;
    // A cold call is short, since its policy may show a better order.
    int maxSweeps = small ? MAX_SMALL_SWEEPS : cold ? LARGE_ROUND : MAX_LARGE_SWEEPS;
    long maxWork =
        problem.budget().work()
            + (long)
                ((double) problem.sweeps(SWEEPS_BETWEEN_CHECKS) * (to - from) / earlier.length);
    for (int done = 0, sinceJump = 1;
        done < maxSweeps && (small || problem.budget().work() < maxWork);
        done += round, sinceJump++) {
      double[] spare = earliest;
      earliest = earlier;
      earlier = spare;
      System.arraycopy(sweeps.values, from, earlier, from, to - from);

      if (sweeps.sweep(round)) {
        break;
      }
      if (sinceJump >= 2 && done + round < maxSweeps && jumpIfSteady(sweeps.values, from, to)) {
        sinceJump = 0;
      }
    }
    problem.budget().checkClock();
  }

  private boolean jumpIfSteady(double[] x, int from, int to) {
    double multiple = remainder(earliest, earlier, x, from, to);
    for (int i = from; multiple > 0 && i < to; i++) {
      x[i] += multiple * (x[i] - earlier[i]);
    }
    return multiple > 0;
  }

  /**
   * The change still to come, as a multiple of the last; 0 unless two changes are in proportion.
   */
  private static double remainder(
      double[] earliest, double[] earlier, double[] x, int from, int to) {
    double before = 0;
    double both = 0;
    double now = 0;
    for (int i = from; i < to; i++) {
      double first = earlier[i] - earliest[i];
      double second = x[i] - earlier[i];
      before += first * first;
      both += first * second;
      now += second * second;
    }
    if (!(both > MIN_COSINE * Math.sqrt(before) * Math.sqrt(now) && both < before)) {
      return 0;
    }
    double rate = Math.min(both / before, SLOWEST_MODE);
    return rate / (1 - rate);
  }
}
