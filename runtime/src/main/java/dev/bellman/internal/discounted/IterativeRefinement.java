package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.Chooser;
import dev.bellman.internal.kernels.StateOperator;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The loop around every discounted algorithm: compute T V, prove a {@link SpanBound} from T V − V,
 * and let the algorithm move V. When rounding stops progress, the values so far become the origin
 * O, and the same algorithm solves D = T(O + D) − O, with residuals from double-double (Wilkinson's
 * iterative refinement).
 */
final class IterativeRefinement<T extends StateOperator<T>> {
  /** The default limit: some minutes' work, but enough sweeps for a model of any size. */
  private static final long MAX_WORK = 200_000_000_000L;

  private static final int MIN_SWEEPS_ALLOWED = 50_000;

  private final DiscountedProblem problem;
  private final Tables tables;
  private final double discount;
  private final Tolerance accuracy;
  private final Budget budget;
  private double[] origin = {};
  private double maxOrigin;

  IterativeRefinement(DiscountedProblem problem, Tolerance accuracy) {
    this.problem = problem;
    this.tables = problem.tables();
    this.discount = problem.discount();
    this.accuracy = accuracy;
    this.budget = problem.budget();
  }

  /**
   * Finds the fixed point of an operator.
   *
   * @param algorithm gives the algorithm for an operator
   * @param values where to start; overwritten
   */
  CertifiedValues run(T first, Function<T, ImprovementStep> algorithm, double[] values) {
    T operator = first;
    ImprovementStep step = algorithm.apply(operator);
    double[] image = new double[values.length];
    StallDetector stall = new StallDetector();
    double slack = 0;
    while (true) {
      operator.apply(values, image);
      SpanBound residual = SpanBound.of(operator, discount, values, image);
      double estimate = maxOrigin + residual.maxOut() + Math.abs(residual.shift());
      double stored = origin.length == 0 ? 0 : Rounding.UNIT * estimate;
      double bound = Rounding.up(residual.bound() + stored);
      double aim = accuracy.aim(Math.max(0, residual.leastMagnitude(maxOrigin)));
      budget.iterated(accuracy.reported(bound, estimate), aim);

      boolean done =
          bound <= aim && (accuracy.accepts(bound, estimate) || !accuracy.accepts(0, estimate));
      StallDetector.Verdict verdict = stall.judge(residual, aim, stored);
      if (done || verdict == StallDetector.Verdict.GIVE_UP) {
        return answer(operator, image, residual, bound, slack);
      }
      budget.spend(problem.sweeps(1));
      budget.allowWork(Math.max(MAX_WORK, problem.sweeps(MIN_SWEEPS_ALLOWED)));
      if (verdict == StallDetector.Verdict.REFINE) {
        // Beside terminal states, a shift would only add a residual.
        origin = shifted(image, problem.ignoresConstants() ? residual.shift() : 0).clone();
        maxOrigin = Rounding.maxAbs(origin);
        operator = first.relativeTo(origin);
        step = algorithm.apply(operator);
        Arrays.fill(values, 0);
      } else {
        step.advance(values, image, residual, stall.goal(residual, aim - stored));
      }
      if (operator instanceof Chooser chooser) {
        // Two Q that truly tie differ by two roundings, and their inputs by about as much. A wider
        // slack would cost that over 1 − γ on a cycle, and keep policy iteration from settling.
        double noise = 4 * operator.rounding(estimate - maxOrigin, estimate - maxOrigin);
        slack = Math.min(noise, aim * (1 - discount) / 2);
        chooser.tieSlack(slack);
      }
    }
  }

  private CertifiedValues answer(
      T operator, double[] image, SpanBound residual, double bound, double slack) {
    int[] choice = operator instanceof Chooser chooser ? chooser.choice() : new int[0];
    // The optimum and the greedy policy's values both lie within the bounds, which are two of their
    // radius apart. The policy's can be lower by what ties and rounding hide in every step.
    double loss =
        2 * residual.bound() + Chooser.maxShortfall(slack, residual.rounding()) / (1 - discount);
    return new CertifiedValues(shifted(image, residual.shift()), bound, choice, Rounding.up(loss));
  }

  /** Adds a shift and the origin to T V, in place. */
  private double[] shifted(double[] image, double shift) {
    for (int s = 0; s < image.length; s++) {
      if (!tables.isTerminal(s)) {
        image[s] = origin.length == 0 ? image[s] + shift : origin[s] + (image[s] + shift);
      }
    }
    return image;
  }
}
