package dev.bellman.simulation;

import dev.bellman.CheckReturnValue;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ReturnMoments;
import dev.bellman.impl.solve.SolverRun;
import dev.bellman.internal.risk.MomentBounds;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a policy's expected return, or the distribution of its return, by playing episodes. An
 * episode stops at the step limit, or once the discount has fallen to 1e-9; what it might still
 * have earned widens the interval. Immutable: setters return a copy.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class MonteCarlo<S, A> {
  private static final double DEFAULT_CONFIDENCE = 0.95;

  /** Cutting episodes short may move a mean by this share of it, unremarked. */
  private static final double NEGLIGIBLE_BIAS = 1e-6;

  private final Simulator<S, A> simulator;
  private final @Nullable IndexedModel<S, A> model;
  private final double confidence;
  private final Interval rewardRange;
  private final Interval returnRange;

  /** 0 if unset. */
  private final int stepLimit;

  private MonteCarlo(
      Simulator<S, A> simulator,
      @Nullable IndexedModel<S, A> model,
      double confidence,
      Interval rewardRange,
      Interval returnRange,
      int stepLimit) {
    this.stepLimit = stepLimit;
    this.simulator = simulator;
    this.model = model;
    this.confidence = confidence;
    this.rewardRange = rewardRange;
    this.returnRange = returnRange;
  }

  /**
   * For a model, from its start. The range of returns, or a bound on their variance, is worked out
   * from the outcomes that the policy can reach, so the interval always covers at its stated rate.
   * For the value of one state, pass {@link Mdp#withInitial}.
   *
   * @throws IllegalStateException if the model has no start
   * @throws InvalidModelException if it is a long-run model
   */
  public static <S, A> MonteCarlo<S, A> of(Mdp<S, A> mdp) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    if (model.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "a long-run model has no return to estimate: evaluate(policy) proves its gain, and a"
              + " long simulated trajectory's averageReward() comes near it");
    }
    return new MonteCarlo<>(
        Simulator.of(model), model, DEFAULT_CONFIDENCE, Interval.ALL, Interval.ALL, 0);
  }

  /**
   * For a simulator that can only be sampled. Give a {@link #rewardRange} or a {@link #returnRange}
   * if one is known: without, the interval is only approximate.
   */
  public static <S, A> MonteCarlo<S, A> of(Environment<S, A> environment, double discount) {
    return new MonteCarlo<>(
        Simulator.of(environment, discount),
        null,
        DEFAULT_CONFIDENCE,
        Interval.ALL,
        Interval.ALL,
        0);
  }

  /** Sets the share of runs whose interval is to hold the true value; 0.95 if unset. */
  @CheckReturnValue
  public MonteCarlo<S, A> confidence(double level) {
    Arguments.require(level > 0 && level < 1, "confidence must be between 0 and 1", level);
    return new MonteCarlo<>(simulator, model, level, rewardRange, returnRange, stepLimit);
  }

  /**
   * Cuts an episode short after so many steps. If unset, that is {@link
   * Simulator#DEFAULT_STEP_LIMIT}, and a result that suffers from it is refused.
   */
  @CheckReturnValue
  public MonteCarlo<S, A> stepLimit(int steps) {
    return new MonteCarlo<>(
        simulator.stepLimit(steps), model, confidence, rewardRange, returnRange, steps);
  }

  /**
   * Promises that every step pays from {@code least} to {@code most}, and that a final value is 0
   * or an amount that such steps could add up to. Under a discount, that bounds the return.
   */
  @CheckReturnValue
  public MonteCarlo<S, A> rewardRange(double least, double most) {
    return new MonteCarlo<>(
        simulator, model, confidence, range("rewardRange", least, most), returnRange, stepLimit);
  }

  /**
   * Promises that every whole episode has a discounted return from {@code least} to {@code most}.
   */
  @CheckReturnValue
  public MonteCarlo<S, A> returnRange(double least, double most) {
    return new MonteCarlo<>(
        simulator, model, confidence, rewardRange, range("returnRange", least, most), stepLimit);
  }

  /**
   * Plays so many episodes, at least 2, on the calling thread and in constant memory. The
   * confidence holds for a number chosen beforehand, and not for trying again until the interval
   * pleases.
   *
   * @throws InvalidModelException if the policy breaks a rule
   * @throws UndefinedValueException if a model shows that the return diverges
   * @throws NotConvergedException if an episode is cut short and nothing bounds the rest of its
   *     return, or if the thread is interrupted
   * @throws IllegalArgumentException if an episode breaks a range that was promised
   */
  public ReturnEstimate evaluate(Policy<S, A> policy, long episodes, RandomGenerator random) {
    Arguments.require(episodes >= 2, "episodes must be at least 2", episodes);
    Simulator<S, A> plain = simulator;
    Policy<S, A> played = policy;
    ReturnRange known = ReturnRange.UNKNOWN;
    if (model != null) {
      IndexedModel<S, A> steps = PlainSteps.model(model);
      plain = stepLimit == 0 ? Simulator.of(steps) : Simulator.of(steps).stepLimit(stepLimit);
      played = PlainSteps.policy(model, policy);
      known = ReturnRange.of(steps, played);
    }
    Rollouts<S, A> rollouts =
        new Rollouts<>(plain.open(), played, known, rewardRange, returnRange, true, random);
    ReturnEstimate estimate =
        new ReturnSample(rollouts, episodes).estimate(confidence, EstimateNote.after(model));
    double noise = Math.max(estimate.standardError(), NEGLIGIBLE_BIAS * Math.abs(estimate.mean()));
    refuseIfLimited(rollouts.metLimit && estimate.truncationBias() > noise, episodes);
    return estimate;
  }

  /**
   * Plays so many episodes, and gives quantiles, tail means and chances of the return. Each return
   * is kept, which takes about 100 bytes. A model with rates is played with its times drawn. A
   * model's policy is asked in every state, to prove the range, mean and variance, which close the
   * tails that no sample can see. It throws as {@link #evaluate} does.
   */
  public SampledReturns distribution(Policy<S, A> policy, int episodes, RandomGenerator random) {
    Arguments.require(episodes >= 2, "episodes must be at least 2", episodes);
    ReturnRange known = ReturnRange.UNKNOWN;
    if (model != null) {
      known = ReturnRange.of(PlainSteps.model(model), PlainSteps.policy(model, policy));
      known = model.timing() == null ? known : known.withTimesDrawn();
    }
    Rollouts<S, A> rollouts =
        new Rollouts<>(simulator.open(), policy, known, rewardRange, returnRange, false, random);
    MomentBounds moments =
        model == null
            ? MomentBounds.between(rollouts.range.low(), rollouts.range.high())
            : moments(model, policy);
    ReturnList returns = new ReturnList(episodes, model != null && model.minimizes());
    rollouts.play(episodes, returns);
    refuseIfLimited(rollouts.metLimit && returns.areBlurred(), episodes);
    return returns.summary(moments, confidence, EstimateNote.after(model));
  }

  private MomentBounds moments(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    Options options = Options.defaults().threads(1);
    return new SolverRun(Progress.Stage.EVALUATING, options)
        .run(budget -> new ReturnMoments<>(mdp, policy, options, budget).bounds());
  }

  private void refuseIfLimited(boolean suffers, long episodes) {
    if (suffers && stepLimit == 0) {
      throw new NotConvergedException(
          "episodes were cut short at the default step limit, and what they might still have"
              + " earned outweighs the sampling error: raise stepLimit",
          Double.POSITIVE_INFINITY,
          episodes);
    }
  }

  private static Interval range(String name, double least, double most) {
    Interval range = new Interval(least, most);
    Arguments.require(
        least <= most && least < Double.POSITIVE_INFINITY && most > Double.NEGATIVE_INFINITY,
        name + " must hold a finite number",
        range);
    return range;
  }
}
