package dev.bellman.impl.solve;

import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.MeasureLimit;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.FlowProblem;
import dev.bellman.internal.constrained.Infeasible;
import dev.bellman.internal.constrained.LinearObjectives;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A model and limits on its measures. Limit i is objective i + 1 of the solver. */
public record Limits<S, A>(IndexedModel<S, A> mdp, List<MeasureLimit> list) {
  /** What can be attained is found to three more digits than usual. */
  private static final Tolerance ATTAINABLE_TOLERANCE = Tolerance.of(0).share(1e-3);

  /** Checks the names. */
  public Limits {
    list = List.copyOf(list);
    for (MeasureLimit limit : list) {
      mdp.measure(limit.measure());
    }
  }

  /** No limits yet. */
  public static <S, A> Limits<S, A> none(IndexedModel<S, A> mdp) {
    if (!mdp.criterion().isAverage()) {
      mdp.start().required();
    }
    return new Limits<>(mdp, List.of());
  }

  public Limits<S, A> and(MeasureLimit limit) {
    List<MeasureLimit> more = new ArrayList<>(list);
    more.add(limit);
    return new Limits<>(mdp, more);
  }

  public ConstrainedSolution<S, A> solve(Options options) {
    return LimitsRun.run(this, options, LimitsRun::solve);
  }

  /**
   * Proves a known policy again, from its multipliers.
   *
   * @throws IllegalArgumentException if it breaks a limit, or is not the best within them
   */
  public ConstrainedSolution<S, A> restore(
      List<Double> shadowPrices, Policy<S, A> policy, Options options) {
    return LimitsRun.run(this, options, run -> run.restore(shadowPrices, policy));
  }

  /** The solver's view of the limits, on this model or on one with the same totals. */
  LinearObjectives objectives(IndexedModel<S, A> model) {
    List<StepTables> paid = new ArrayList<>(List.of(model.steps()));
    Map<String, StepTables> measures = new HashMap<>();
    double[] sign = new double[list.size() + 1];
    double[] floor = new double[sign.length];
    sign[0] = 1;
    for (int k = 1; k < sign.length; k++) {
      MeasureLimit limit = list.get(k - 1);
      paid.add(measures.computeIfAbsent(limit.measure(), name -> model.measure(name).steps()));
      sign[k] = mdp.signed(oriented(limit, 1));
      floor[k] = oriented(limit, limit.limit());
    }
    Timing timing = model.criterion().isAverage() ? model.timing() : null;
    return new LinearObjectives(
        paid, model.criterion().horizon().orElse(0), model.discount(), timing, sign, floor);
  }

  /** Converts between a measure and the solver's objective, of which more is better. */
  static double oriented(MeasureLimit limit, double figure) {
    return (limit.isAtMost() ? -figure : figure) + 0.0;
  }

  /** Such as "lost at most 0.2". */
  static String describe(MeasureLimit limit) {
    return limit.measure()
        + (limit.isAtMost() ? " at most " : " at least ")
        + Digits.exact(limit.limit());
  }

  InfeasibleLimitsException refusal(FlowProblem problem, Infeasible infeasible) {
    double[] attainable = new double[list.size()];
    double[] closest = new double[list.size()];
    StringJoiner alone = new StringJoiner("; ");
    StringJoiner together = new StringJoiner(" and ");
    StringJoiner nearest = new StringJoiner(" and ");
    StringJoiner each = new StringJoiner(", and ");
    for (int i = 0; i < list.size(); i++) {
      MeasureLimit limit = list.get(i);
      double[] weights = new double[list.size() + 1];
      weights[i + 1] = 1;
      FlowProblem.Optimum best = problem.optimum(weights, ATTAINABLE_TOLERANCE);
      boolean isBeyondReach = best.upper() < oriented(limit, limit.limit());
      best = best.cycle() == null ? best : problem.attainable(weights, ATTAINABLE_TOLERANCE);
      attainable[i] = Math.abs(best.value()) <= best.error() ? 0 : oriented(limit, best.value());
      closest[i] = oriented(limit, infeasible.closest[i + 1]);
      String extreme = limit.isAtMost() ? "the least attainable " : "the greatest attainable ";
      String figure = Digits.show(attainable[i], best.error());
      if (isBeyondReach) {
        alone.add("no policy keeps " + describe(limit) + ": " + extreme + "is " + figure);
      } else if (infeasible.weights[i + 1] > 0) {
        together.add(describe(limit));
        nearest.add(limit.measure() + " " + Digits.show(closest[i]));
        each.add(extreme + limit.measure() + " is " + figure);
      }
    }
    String message =
        alone.length() > 0
            ? alone.toString()
            : "no policy keeps "
                + together
                + " together: the closest has "
                + nearest
                + ". Each on its own, "
                + each;
    return new InfeasibleLimitsException(message, attainable, closest);
  }
}
