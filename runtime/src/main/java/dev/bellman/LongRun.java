package dev.bellman;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularLongRun;

/**
 * A model that is judged by its long-run average reward, the gain: for each step or, with rates or
 * durations, for each unit of time. A terminal state earns nothing for ever. It is an {@link Mdp}
 * like any other, so it can be simulated, exported and asked for chances. Immutable, thread-safe,
 * and not for implementing.
 *
 * <pre>{@code
 * LongRunSolution<Wear, Job> best = LongRun.of(machine).solve();
 * double perStep = best.gain();
 * double timeBroken = best.share(Wear.BROKEN);
 * }</pre>
 *
 * <p>Its {@link #discount} is 1. {@link #withDiscount} and {@link #withHorizon} give models that
 * are judged by a sum of rewards instead. The tolerance of {@link Options} applies to gains.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface LongRun<S, A> extends Mdp<S, A> {
  /**
   * The long run of a model. Its discount is ignored.
   *
   * @throws InvalidModelException if the model has a horizon
   */
  static <S, A> LongRun<S, A> of(Mdp<S, A> mdp) {
    return new TabularLongRun<>(IndexedModel.of(mdp));
  }

  /** This model as a plain {@link Mdp}, which is still judged by its gain. */
  default Mdp<S, A> mdp() {
    return this;
  }

  /** This model, always starting in the given state. */
  @Override
  LongRun<S, A> withInitial(S state);

  /** This model with one of its parts multiplied by a weight. */
  @Override
  LongRun<S, A> withWeight(String part, double weight);

  /** The best gain from every state, and a policy that attains it. */
  @Override
  default LongRunSolution<S, A> solve() {
    return solve(Options.defaults());
  }

  /** The same with options. */
  @Override
  LongRunSolution<S, A> solve(Options options);

  /**
   * Solves from a guess at the bias, or a similar model's result. It affects only the time taken.
   */
  @Override
  default LongRunSolution<S, A> solveFrom(ValueFunction<S> bias) {
    return solveFrom(bias, Options.defaults());
  }

  /** The same with options. */
  @Override
  LongRunSolution<S, A> solveFrom(ValueFunction<S> bias, Options options);

  /**
   * The gain of a policy from every state.
   *
   * @throws InvalidModelException if the policy breaks a rule
   */
  @Override
  default LongRunEvaluation<S, A> evaluate(Policy<S, A> policy) {
    return evaluate(policy, Options.defaults());
  }

  /** The same with options. */
  @Override
  LongRunEvaluation<S, A> evaluate(Policy<S, A> policy, Options options);

  /**
   * This model, with the long-run average of a measure or part kept at or below a limit.
   *
   * @throws IllegalArgumentException if the model has none of that name
   */
  ConstrainedLongRun<S, A> atMost(String measure, double limit);

  /** The same, at or above a limit. */
  ConstrainedLongRun<S, A> atLeast(String measure, double limit);
}
