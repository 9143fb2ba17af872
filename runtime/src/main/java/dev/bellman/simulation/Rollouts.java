package dev.bellman.simulation;

import dev.bellman.NotConvergedException;
import dev.bellman.Policy;
import dev.bellman.impl.model.Play;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays the episodes of one Monte Carlo evaluation, and tells what their returns can be. */
final class Rollouts<S, A> {
  /**
   * Hears of each episode: the bounded range of returns that it could have come to, which is a
   * point unless it was cut short, and the one among them nearest to what it had earned.
   */
  @FunctionalInterface
  interface Returns {
    void add(Interval possible, double earned);
  }

  /** The discount at which an episode stops. */
  private static final double NEGLIGIBLE = 1e-9;

  private final Play<S, A> play;
  private final Play.Agent<A> agent;
  private final RandomGenerator random;
  private final double discount;
  private final ReturnRange known;
  private final Interval rewardRange;
  private final Interval returnRange;

  /** The return from any step on, as far as the promised range of rewards bounds it. */
  private final Interval promisedRest;

  /** What is known of whole returns beforehand. */
  final Interval range;

  /** What a model says of returns whose range is not bounded. */
  final @Nullable ReturnSpread spread;

  private long played;
  long cutShort;

  /** Whether the rest of some return was bounded by the rewards seen, rather than by known ones. */
  boolean guessed;

  /** Whether the step limit has stopped an episode. */
  boolean metLimit;

  Rollouts(
      Play<S, A> play,
      Policy<S, A> policy,
      ReturnRange known,
      Interval rewardRange,
      Interval returnRange,
      boolean onlyMean,
      RandomGenerator random) {
    this.play = play;
    this.agent = play.following(policy, random);
    this.random = random;
    this.discount = play.discount.factor();
    this.known = known;
    this.rewardRange = rewardRange;
    this.returnRange = returnRange;
    this.promisedRest = RewardBounds.ofEveryStep(rewardRange).returnFrom(0, discount).hull(0);
    this.range = returnRange.clamp(promisedRest.clamp(known.returns()));
    RewardChain<?, ?> chain = known.chain();
    this.spread = !onlyMean || chain == null || range.isBounded() ? null : chain.spread();
  }

  void play(long episodes, Returns sample) {
    for (; played < episodes; played++) {
      playOne(sample);
    }
  }

  /** Whether the sample may stand in where nothing bounds the returns. A model's never does. */
  boolean mayApproximate() {
    return play instanceof EnvironmentPlay;
  }

  private void playOne(Returns sample) {
    play.reset(random);
    double total = 0;
    double weight = 1;
    double largestReward = 0;
    boolean stopped = false;
    checkInterrupt();
    while (play.isUnderWay() && !stopped && !known.isIdle(play)) {
      agent.step();
      check(rewardRange, play.reward, "a reward", "rewardRange");
      largestReward = Math.max(largestReward, Math.abs(play.reward));
      total += weight * play.reward;
      weight *= play.decay;
      if (play.duration < 1 && play.discount.rate() > 0 && !rewardRange.equals(Interval.ALL)) {
        throw new IllegalArgumentException(
            "rewardRange bounds no return where steps take less than 1: give a returnRange");
      }
      if (!play.isUnderWay()) {
        check(promisedRest, play.finalValue, "a final value", "what rewardRange can add up to,");
        total += weight * play.finalValue;
        stopped = play.status == Play.Status.CUT_SHORT;
      } else {
        stopped = weight <= NEGLIGIBLE;
      }
      checkInterrupt();
    }
    Arguments.finite("the return", total);
    if (stopped && !known.isIdle(play)) {
      metLimit |= weight > NEGLIGIBLE && play.isAtLimit();
      addCutShort(sample, total, weight, play.t, largestReward);
    } else {
      check(returnRange, total, "a return", "returnRange");
      sample.add(Interval.of(range.clamp(total)), range.clamp(total));
    }
  }

  private void addCutShort(
      Returns sample, double total, double weight, int steps, double largestReward) {
    Interval rest =
        promisedRest.clamp(
            spread == null ? known.bounds().returnFrom(steps, discount) : spread.values());
    boolean guess = !rest.isBounded() && weight > 0 && weight <= NEGLIGIBLE;
    if (guess) {
      double lostEachStep = -Math.expm1(Math.log(weight) / steps);
      rest = rest.clamp(new Interval(-largestReward, largestReward).times(1 / lostEachStep));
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
    cutShort++;
    guessed |= guess;
    sample.add(possible, possible.clamp(total));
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
