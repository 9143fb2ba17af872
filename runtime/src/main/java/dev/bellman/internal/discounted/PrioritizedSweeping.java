package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Heap;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Predecessors;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;

/**
 * Carries an improvement through the whole model at once, where a greedy step would carry it one
 * state further. States are settled backwards by falling gain, as in Dijkstra's algorithm, and a
 * pair is priced as if it were repeated until it hits a settled state. That is exact without chance
 * and a guess with it, so the routes found are evaluated, and count only where they gain.
 */
final class PrioritizedSweeping {
  private static final long BYTES_PER_TRANSITION = 24;
  private static final int SWEEPS_OF_WORK = 40;
  private static final double REDUCTION = 1e-9;

  private final DiscountedProblem problem;
  private final Tables tables;
  private final double discount;
  private final double[] values;

  /** The pair that leads to a gain elsewhere; −1 where a state keeps its own, if it has one. */
  private final int[] route;

  private final int[] greedy;
  private final double[] advantage;

  /** Keys are negated gains. */
  private final Heap open;

  /** Prepares one improvement of {@code values}, to which the operator was last applied. */
  private PrioritizedSweeping(
      DiscountedProblem problem, OptimalityOperator operator, double[] values, SpanBound residual) {
    problem.budget().record("PrioritizedSweeping");
    this.problem = problem;
    this.tables = problem.tables();
    this.discount = problem.discount();
    this.values = values;
    this.route = new int[tables.states];
    this.greedy = operator.choice();
    this.advantage = new double[tables.pairs()];
    this.open = new Heap(tables.states);
    Arrays.fill(route, -1);
    double common = problem.ignoresConstants() ? residual.low() : 0;
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        advantage[pair] = operator.q(pair, values) - values[s] - common;
      }
      if (greedy[s] >= 0 && advantage[greedy[s]] > residual.rounding()) {
        open.offer(s, -advantage[greedy[s]]);
      }
    }
  }

  static boolean fits(DiscountedProblem problem) {
    return DiscountedProblem.affords(BYTES_PER_TRANSITION * problem.tables().measures.transitions())
        && PolicyIteration.fits(problem);
  }

  static ImprovementStep of(DiscountedProblem problem, OptimalityOperator operator) {
    return (values, image, residual, goal) -> {
      new PrioritizedSweeping(problem, operator, values, residual).improve();
      return true;
    };
  }

  private void improve() {
    problem.budget().spend(SWEEPS_OF_WORK * tables.measures.transitions());
    settleStates();
    double[] stopping = gains(route);
    // Going on greedily where a route ends can gain far more, but can also close it into a trap.
    Arrays.setAll(route, s -> route[s] < 0 ? greedy[s] : route[s]);
    double[] goingOn = gains(route);
    for (int s = 0; s < values.length; s++) {
      double gain = Math.max(stopping[s], goingOn[s]);
      values[s] += gain > 0 ? gain : 0;
    }
  }

  /** What following the given pairs gains; where there is none, one greedy step is the last. */
  private double[] gains(int[] pairs) {
    double[] first = new double[tables.states];
    Arrays.setAll(first, s -> greedy[s] < 0 ? 0 : advantage[pairs[s] < 0 ? greedy[s] : pairs[s]]);
    ChainSolver solver = problem.chainSolver();
    solver.distrustKrylov();
    solver.follow(Chain.of(tables, pairs), false);
    return solver.solve(first, REDUCTION);
  }

  private void settleStates() {
    ModelGraph graph = new ModelGraph(tables, problem.budget());
    Predecessors entering = graph.entering();
    boolean[] settled = new boolean[tables.states];
    // For each pair, the chance of hitting a settled state, and that chance times its gain.
    double[] hit = new double[tables.pairs()];
    double[] passedOn = new double[tables.pairs()];
    for (int count = 1; !open.isEmpty(); count++) {
      double gain = -open.leastKey();
      int state = open.poll();
      settled[state] = true;
      for (int k = entering.start[state]; k < entering.start[state + 1]; k++) {
        int pair = entering.source[k];
        int s = graph.stateOf[pair];
        if (!settled[s]) {
          double chance = discount * tables.probabilityOf(pair, state);
          hit[pair] += chance;
          passedOn[pair] += chance * gain;
          // Against the drift, a gain fades by the odds of a hit, as in a gambler's ruin.
          double miss = discount * (1 - tables.probabilityOf(pair, s)) - hit[pair];
          double offered =
              (advantage[pair] + passedOn[pair]) / (1 - discount + Math.max(hit[pair], miss));
          if (offered > 0 && open.offer(s, -offered)) {
            route[s] = pair;
          }
        }
      }
      if (count % 4096 == 0) {
        problem.budget().checkClock();
      }
    }
  }
}
