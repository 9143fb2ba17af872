package dev.bellman.simulation;

import dev.bellman.NotConvergedException;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.impl.model.Discount;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays the episodes of one Monte Carlo evaluation, and keeps only what their returns can be. */
final class Rollouts<S, A> {
  /** The discount at which an episode stops. */
  private static final double NEGLIGIBLE = 1e-9;

  private final LimitedEnvironment<S, A> environment;
  private final Rules.TimedChoice<S, A> agent;
  private final RandomGenerator random;
  private final Discount worth;
  private final double discount;
  private final ReturnRange<S> known;
  private final Interval rewardRange;
  private final Interval returnRange;

  /** The return from any step on, as far as the promised range of rewards bounds it. */
  private final Interval promisedRest;

  private final Interval range;
  private final @Nullable ReturnSpread spread;
  private final ReturnSample sample;
  private long played;

  Rollouts(
      Simulator<S, A> simulator,
      Policy<S, A> policy,
      Interval rewardRange,
      Interval returnRange,
      RandomGenerator random) {
    this.environment = simulator.open();
    this.agent = simulator.agent(policy, random);
    this.random = random;
    this.worth = simulator.discount();
    this.discount = worth.factor();
    this.known = simulator.returnRange(policy);
    this.rewardRange = rewardRange;
    this.returnRange = returnRange;
    this.promisedRest = RewardBounds.ofEveryStep(rewardRange).returnFrom(0, discount).hull(0);
    this.range = returnRange.clamp(promisedRest.clamp(known.returns()));
    RewardChain chain = known.chain();
    this.spread = chain == null || range.isBounded() ? null : ReturnSpread.of(chain);
    this.sample = new ReturnSample(range, spread, !simulator.hasModel());
  }

  ReturnEstimate estimate(double confidence) {
    return sample.estimate(confidence);
  }

  void play() {
    S state = environment.reset(random);
    double total = 0;
    double weight = 1;
    double largestReward = 0;
    boolean cutShort = false;
    int t = 0;
    checkInterrupt();
    while (environment.isUnderWay() && !cutShort && !known.idle().test(state)) {
      Step<S> step = environment.step(agent.choose(t++, state), random);
      state = step.next();
      check(rewardRange, step.reward(), "a reward", "rewardRange");
      largestReward = Math.max(largestReward, Math.abs(step.reward()));
      total += weight * step.reward();
      weight *= worth.over(step.duration());
      if (step.duration() < 1 && discount < 1 && !rewardRange.equals(Interval.ALL)) {
        throw new IllegalArgumentException(
            "rewardRange bounds no return where steps take less than 1: give a returnRange");
      }
      if (step.isLast()) {
        check(promisedRest, step.finalValue(), "a final value", "what rewardRange can add up to,");
        total += weight * step.finalValue();
        cutShort = step.ending().get() == Ending.CUT_SHORT;
      } else {
        cutShort = weight <= NEGLIGIBLE;
      }
      checkInterrupt();
    }
    Arguments.finite("the return", total);
    if (cutShort && !known.idle().test(state)) {
      addCutShort(total, weight, t, largestReward);
    } else {
      check(returnRange, total, "a return", "returnRange");
      sample.addWhole(range.clamp(total));
    }
    played++;
  }

  private void addCutShort(double total, double weight, int steps, double largestReward) {
    Interval rest =
        promisedRest.clamp(
            spread == null ? known.bounds().returnFrom(steps, discount) : spread.values());
    boolean guess = !rest.isBounded() && weight > 0 && weight <= NEGLIGIBLE;
    if (guess) {
      rest = rest.clamp(new Interval(-largestReward, largestReward).times(1 / (1 - discount)));
    }
    Interval possible = rest.times(weight).plus(Interval.of(total));
    check(returnRange, possible.clamp(returnRange.clamp(total)), "a return", "returnRange");
    possible = range.clamp(possible);
    if (!possible.isBounded()) {
      throw stopped(
          "was cut short after "
              + steps
              + " steps, and nothing bounds the rest of its return. Raise stepLimit if episodes do"
              + " end, or give a returnRange or, under a discount, a rewardRange");
    }
    sample.addCutShort(total, possible, guess);
  }

  private void check(Interval promised, double amount, String what, String promise) {
    if (!promised.containsUpToRounding(amount)) {
      throw new IllegalArgumentException(
          "episode "
              + played
              + " has "
              + what
              + " of "
              + amount
              + ", outside "
              + promise
              + " "
              + promised);
    }
  }

  private void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw stopped("was interrupted");
    }
  }

  private NotConvergedException stopped(String how) {
    return new NotConvergedException(
        "episode " + played + " " + how, Double.POSITIVE_INFINITY, played);
  }
}
