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
 * Gauss-Seidel value iteration, V(s) ← max(r + γP V) in place, on one strongly connected component
 * after another, successors first (topological value iteration, of Dai and Goldsmith). Where the
 * changes of two rounds have the ratio λ, one slow mode is left, and Aitken's extrapolation adds
 * the rest of it at once: λ / (1 − λ) times the last change.
 */
final class Relaxation implements ImprovementStep {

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
    cold =
        lap == 0 && problem.unguided() && problem.budget().digitsGained() < Tuning.MIN_DIGITS_KEPT;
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
    if (calls == 1 && backflow > Tuning.MAX_BACKFLOW) {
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
    if (before <= Tuning.LITTLE_BACKFLOW) {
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
      problem.budget().spend(problem.sweeps(Tuning.SWEEPS_TO_COPY));
      copy = operator.gaussSeidel(order, problem.budget());
    }
    return copy;
  }

  private void relax(GaussSeidel sweeps, int from, int to) {
    if (cold) {
      sweeps.estimate();
    }
    boolean small = to - from <= Tuning.MAX_SMALL_COMPONENT;
    int round = small ? Tuning.SMALL_ROUND : Tuning.LARGE_ROUND;
    // A cold call is short, since its policy may show a better order.
    int maxSweeps =
        small ? Tuning.MAX_SMALL_SWEEPS : cold ? Tuning.LARGE_ROUND : Tuning.MAX_LARGE_SWEEPS;
    long maxWork =
        problem.budget().work()
            + (long)
                ((double) problem.sweeps(Tuning.SWEEPS_BETWEEN_CHECKS)
                    * (to - from)
                    / earlier.length);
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
  static double remainder(double[] earliest, double[] earlier, double[] x, int from, int to) {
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
    if (!(both > Tuning.MIN_COSINE * Math.sqrt(before) * Math.sqrt(now) && both < before)) {
      return 0;
    }
    double rate = Math.min(both / before, Tuning.SLOWEST_MODE);
    return rate / (1 - rate);
  }
}
