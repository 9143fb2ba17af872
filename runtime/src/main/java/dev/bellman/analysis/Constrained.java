package dev.bellman.analysis;

import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MeasureLimit;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.Options;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.Limits;

/**
 * A model with limits on its measures, from the start. They count as its rewards do: as expected
 * totals with its discount and horizon or, in a {@link LongRun}, as long-run averages. Immutable.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Constrained<S, A> {
  private final Limits<S, A> limits;

  private Constrained(Limits<S, A> limits) {
    this.limits = limits;
  }

  /**
   * A model with no limits yet.
   *
   * @throws IllegalStateException if it has no start
   */
  public static <S, A> Constrained<S, A> of(Mdp<S, A> mdp) {
    return new Constrained<>(Limits.none(IndexedModel.of(mdp)));
  }

  /**
   * These limits, and a measure or part kept at or below a further one.
   *
   * @throws IllegalArgumentException if the model has none of that name
   */
  public Constrained<S, A> atMost(String measure, double limit) {
    return new Constrained<>(limits.and(new MeasureLimit(measure, limit, true)));
  }

  /** The same, at or above a limit. */
  public Constrained<S, A> atLeast(String measure, double limit) {
    return new Constrained<>(limits.and(new MeasureLimit(measure, limit, false)));
  }

  /**
   * The best policy within the limits.
   *
   * @throws InfeasibleLimitsException if none is within them
   * @throws NoStationaryOptimumException if, without a discount or a horizon, the best play must
   *     remember a draw
   */
  public ConstrainedSolution<S, A> solve() {
    return solve(Options.defaults());
  }

  /** The same with options. The tolerance applies to the loss as well. */
  public ConstrainedSolution<S, A> solve(Options options) {
    return limits.solve(options);
  }
}
