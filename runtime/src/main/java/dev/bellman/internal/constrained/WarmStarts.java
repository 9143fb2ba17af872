package dev.bellman.internal.constrained;

import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values of a frontier's policies by price, from which to start at the prices between. */
final class WarmStarts {
  private static final double SHARE_OF_HEAP = 1.0 / 8;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(double[] reward, double[] measure) {}

  private final TreeMap<Double, Values> byPrice = new TreeMap<>();

  void add(double price, double @Nullable [] reward, double @Nullable [] measure) {
    if (reward != null && measure != null) {
      double bytes = 2.0 * Double.BYTES * reward.length * byPrice.size();
      if (bytes < SHARE_OF_HEAP * Budget.heapBytes()) {
        byPrice.put(price, new Values(reward, measure));
      }
    }
  }

  /** In each state, the priced value of the better of the two neighbours. */
  double @Nullable [] optimum(double price) {
    Map.Entry<Double, Values> below = byPrice.floorEntry(price);
    Map.Entry<Double, Values> above = byPrice.ceilingEntry(price);
    if (below == null || above == null) {
      return null;
    }
    Values one = below.getValue();
    Values other = above.getValue();
    double[] guess = new double[one.reward.length];
    Arrays.setAll(
        guess,
        s ->
            Math.max(
                one.reward[s] + price * one.measure[s],
                other.reward[s] + price * other.measure[s]));
    return guess;
  }

  /** The measure's values, in proportion between those of the two neighbours. */
  double @Nullable [] measure(double price) {
    Map.Entry<Double, Values> below = byPrice.floorEntry(price);
    Map.Entry<Double, Values> above = byPrice.ceilingEntry(price);
    if (below == null || above == null) {
      return null;
    }
    double low = below.getKey();
    double high = above.getKey();
    double share =
        low == price ? 0 : Double.isFinite(high) ? (price - low) / (high - low) : 1 - low / price;
    double[] one = below.getValue().measure;
    double[] other = above.getValue().measure;
    double[] guess = new double[one.length];
    Arrays.setAll(guess, s -> one[s] + share * (other[s] - one[s]));
    return guess;
  }

  /** The reward's values of a policy that is nearly the best at a price. */
  double @Nullable [] reward(
      double price, double @Nullable [] optimum, double @Nullable [] measure) {
    Values own = byPrice.get(price);
    if (own != null) {
      return own.reward.clone();
    }
    if (optimum == null || measure == null || !Double.isFinite(price)) {
      return null;
    }
    double[] guess = new double[optimum.length];
    Arrays.setAll(guess, s -> optimum[s] - price * measure[s]);
    return guess;
  }
}
