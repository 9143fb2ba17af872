package dev.bellman.impl.solve;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.LongRunSolution;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.ValueFunction;
import dev.bellman.impl.model.IndexedModel;

/** A model whose criterion is the average, with the types that its results then have. */
public final class TabularLongRun<S, A> extends TabularMdp<S, A> implements LongRun<S, A> {
  /** The long run of a model, whatever its discount. */
  public TabularLongRun(IndexedModel<S, A> model) {
    super(model.inTheLongRun());
  }

  @Override
  public TabularLongRun<S, A> withInitial(S state) {
    return new TabularLongRun<>(model.withInitial(state));
  }

  @Override
  public TabularLongRun<S, A> withWeight(String part, double weight) {
    return new TabularLongRun<>(model.withWeight(part, weight));
  }

  @Override
  public LongRunSolution<S, A> solve(Options options) {
    return (LongRunSolution<S, A>) super.solve(options);
  }

  @Override
  public LongRunSolution<S, A> solveFrom(ValueFunction<S> bias, Options options) {
    return (LongRunSolution<S, A>) super.solveFrom(bias, options);
  }

  @Override
  public LongRunEvaluation<S, A> evaluate(Policy<S, A> policy, Options options) {
    return (LongRunEvaluation<S, A>) super.evaluate(policy, options);
  }

  @Override
  public ConstrainedLongRun<S, A> atMost(String measure, double limit) {
    return new TabularConstrainedLongRun<>(Limits.none(model)).atMost(measure, limit);
  }

  @Override
  public ConstrainedLongRun<S, A> atLeast(String measure, double limit) {
    return new TabularConstrainedLongRun<>(Limits.none(model)).atLeast(measure, limit);
  }
}
