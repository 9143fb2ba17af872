package dev.bellman.simulation;

import dev.bellman.CheckReturnValue;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Policy;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a policy's expected return by playing episodes, in memory that doesn't grow with their
 * number or length. An episode stops at the step limit, or once the discount has fallen to 1e-9;
 * what it might still have earned widens the interval. Immutable: setters return a copy.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class MonteCarlo<S, A> {
  private static final double DEFAULT_CONFIDENCE = 0.95;

  private final Simulator<S, A> simulator;
  private final @Nullable IndexedModel<S, A> model;
  private final double confidence;
  private final Interval rewardRange;
  private final Interval returnRange;

  private MonteCarlo(
      Simulator<S, A> simulator,
      @Nullable IndexedModel<S, A> model,
      double confidence,
      Interval rewardRange,
      Interval returnRange) {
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
    IndexedModel<S, A> model = TabularMdp.indexed(mdp);
    if (model.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "a long-run model has no return to estimate: evaluate(policy) proves its gain, and a"
              + " long simulated trajectory's averageReward() comes near it");
    }
    return new MonteCarlo<>(
        Simulator.of(PlainSteps.model(model)),
        model,
        DEFAULT_CONFIDENCE,
        Interval.ALL,
        Interval.ALL);
  }

  /**
   * For a simulator that can only be sampled. Give a {@link #rewardRange} or a {@link #returnRange}
   * if one is known: without, the interval is only approximate.
   */
  public static <S, A> MonteCarlo<S, A> of(Environment<S, A> environment, double discount) {
    return new MonteCarlo<>(
        Simulator.of(environment, discount), null, DEFAULT_CONFIDENCE, Interval.ALL, Interval.ALL);
  }

  /** Sets the share of runs whose interval is to hold the true value; 0.95 if unset. */
  @CheckReturnValue
  public MonteCarlo<S, A> confidence(double level) {
    Arguments.require(level > 0 && level < 1, "confidence must be between 0 and 1", level);
    return new MonteCarlo<>(simulator, model, level, rewardRange, returnRange);
  }

  /** Cuts an episode short after so many steps; {@link Simulator#DEFAULT_STEP_LIMIT} if unset. */
  @CheckReturnValue
  public MonteCarlo<S, A> stepLimit(int steps) {
    return new MonteCarlo<>(
        simulator.stepLimit(steps), model, confidence, rewardRange, returnRange);
  }

  /**
   * Promises that every step pays from {@code least} to {@code most}, and that a final value is 0
   * or an amount that such steps could add up to. Under a discount, that bounds the return.
   */
  @CheckReturnValue
  public MonteCarlo<S, A> rewardRange(double least, double most) {
    return new MonteCarlo<>(
        simulator, model, confidence, range("rewardRange", least, most), returnRange);
  }

  /**
   * Promises that every whole episode has a discounted return from {@code least} to {@code most}.
   */
  @CheckReturnValue
  public MonteCarlo<S, A> returnRange(double least, double most) {
    return new MonteCarlo<>(
        simulator, model, confidence, rewardRange, range("returnRange", least, most));
  }

  /**
   * Plays so many episodes, at least 2, on the calling thread. The confidence holds for a number
   * chosen beforehand, and not for trying again until the interval pleases.
   *
   * @throws InvalidModelException if the policy breaks a rule
   * @throws UndefinedValueException if a model shows that the return diverges
   * @throws NotConvergedException if an episode is cut short and nothing bounds the rest of its
   *     return, or if the thread is interrupted
   * @throws IllegalArgumentException if an episode breaks a range that was promised
   */
  public ReturnEstimate evaluate(Policy<S, A> policy, long episodes, RandomGenerator random) {
    Arguments.require(episodes >= 2, "episodes must be at least 2", episodes);
    Policy<S, A> played = model == null ? policy : PlainSteps.policy(model, policy);
    ReturnRange known =
        model == null
            ? ReturnRange.UNKNOWN
            : ReturnRange.of(TabularMdp.indexed(PlainSteps.model(model)), played);
    Rollouts<S, A> rollouts =
        new Rollouts<>(simulator.open(), played, known, rewardRange, returnRange, random);
    for (long episode = 0; episode < episodes; episode++) {
      rollouts.play();
    }
    return rollouts.estimate(confidence);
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
