package dev.bellman.simulation;

import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ReturnMoments;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import org.jspecify.annotations.Nullable;

/**
 * How far a model lets returns stray from their mean, where no range holds them all. A return less
 * its mean is the sum of the temporal differences, which are the increments of a martingale.
 *
 * @param values holds the value of every state that the policy can reach
 * @param maxDifference bounds the size of a temporal difference
 * @param deviation bounds the standard deviation of the return
 * @param maxDeviation bounds that of the return from any state
 */
record ReturnSpread(Interval values, double maxDifference, double deviation, double maxDeviation) {
  /** Null if an evaluation of the chain proves no bound. */
  static <S, A> @Nullable ReturnSpread of(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    try {
      ReturnMoments.Spread found =
          new ReturnMoments<>(mdp, policy, Options.defaults().threads(1), Budget.unlimited())
              .spread();
      return new ReturnSpread(
          Interval.of(mdp.signed(found.leastValue())).hull(mdp.signed(found.mostValue())),
          found.maxDifference(),
          found.deviation(),
          found.maxDeviation());
    } catch (NotConvergedException | Stopped noBound) {
      return null;
    }
  }

  /**
   * A distance by which the mean of n returns misses the true one, to either side, with a chance of
   * at most {@code risk}. An episode may be stopped early and completed by its state's value.
   */
  double margin(long n, double risk) {
    double chebyshev = deviation / Math.sqrt(n * risk);
    // A third of the risk goes to the conditional variances of all steps adding up to more than
    // root². Khasminskii's lemma bounds the moments of their sum, and Chernoff's bound does the
    // rest. Freedman's inequality then takes a third for each side.
    double log = StrictMath.log(3 / risk);
    double root = Math.sqrt((double) n) * deviation + Math.sqrt(log) * maxDeviation;
    double freedman = (Math.sqrt(2 * log) * root + 2 * log * maxDifference / 3) / n;
    // Neither looks at the sample, so the smaller may be taken.
    return Math.min(chebyshev, freedman);
  }
}
