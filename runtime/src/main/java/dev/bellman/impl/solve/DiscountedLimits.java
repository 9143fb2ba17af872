package dev.bellman.impl.solve;

import dev.bellman.ConstrainedSolution;
import dev.bellman.Options;
import dev.bellman.Policy;
import java.util.List;

/** Forwards to {@link Limits#restore}. */
public final class DiscountedLimits {
  private DiscountedLimits() {}

  public static <S, A> ConstrainedSolution<S, A> restore(
      Limits<S, A> limits, List<Double> shadowPrices, Policy<S, A> policy, Options options) {
    return limits.restore(shadowPrices, policy, options);
  }
}
