package dev.bellman.simulation;

import dev.bellman.Policy;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Play;
import dev.bellman.internal.tables.Tables;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a model says of a policy's episodes before any is played.
 *
 * @param bounds the rewards that the policy can meet
 * @param returns the range of whole returns
 * @param idle the states that are not terminal, but from which nothing is ever paid
 * @param chain null unless the model has neither discount nor horizon, and the policy ignores t
 */
record ReturnRange(
    RewardBounds bounds, Interval returns, BitSet idle, @Nullable RewardChain<?, ?> chain) {
  static final ReturnRange UNKNOWN =
      new ReturnRange(RewardBounds.UNKNOWN, Interval.ALL, new BitSet(), null);

  static <S, A> ReturnRange of(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    ReachableOutcomes<S, A> outcomes = new ReachableOutcomes<>(mdp, policy);
    RewardChain<S, A> chain =
        mdp.criterion() instanceof Criterion.TotalReward && !policy.dependsOnTime()
            ? new RewardChain<>(mdp, policy, outcomes)
            : null;
    BitSet idle = chain == null ? new BitSet() : chain.idle;
    double horizon =
        mdp.criterion().hasHorizon() ? mdp.criterion().lastStep() : Double.POSITIVE_INFINITY;
    Tables tables = mdp.tables(0);
    IntPredicate stops = state -> tables.isTerminal(state) || idle.get(state);
    RewardBounds bounds = bounds(mdp, outcomes, stops, chain == null ? horizon : chain.longestPath);
    Interval returns = bounds.returnFrom(0, mdp.discount());
    boolean overAtStart = mdp.start().states().anyMatch(stops);
    return new ReturnRange(bounds, overAtStart ? returns.hull(0) : returns, idle, chain);
  }

  /** For the same steps with their times drawn, whose rewards the tables don't bound. */
  ReturnRange withTimesDrawn() {
    return new ReturnRange(RewardBounds.UNKNOWN, Interval.ALL, idle, null);
  }

  boolean isIdle(Play<?, ?> play) {
    return play.stateNumber() >= 0 && idle.get(play.stateNumber());
  }

  private static RewardBounds bounds(
      IndexedModel<?, ?> mdp,
      ReachableOutcomes<?, ?> outcomes,
      IntPredicate stops,
      double longest) {
    DoubleSummaryStatistics onward = new DoubleSummaryStatistics();
    DoubleSummaryStatistics closing = new DoubleSummaryStatistics();
    DoubleSummaryStatistics finalValues = new DoubleSummaryStatistics();
    outcomes.forEach(
        stops,
        (t, state, next, reward) -> {
          if (stops.test(next)) {
            closing.accept(reward);
            return;
          }
          onward.accept(reward);
          if (mdp.criterion().hasHorizon()
              && (!outcomes.stepByStep || t == mdp.criterion().lastStep() - 1)) {
            finalValues.accept(mdp.signed(mdp.steps().finalValue(next)));
          }
        });
    return new RewardBounds(range(onward), range(closing), range(finalValues), longest);
  }

  private static Interval range(DoubleSummaryStatistics numbers) {
    return new Interval(numbers.getMin(), numbers.getMax());
  }
}
