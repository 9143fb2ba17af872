package dev.bellman.internal.pomdp;

import java.util.Map;
import java.util.TreeMap;

/** How one method's upper bound has fallen with its work, to share work between two methods. */
final class BoundByWork {
  /** Back to a quarter of the work. */
  private final TreeMap<Long, Double> bounds = new TreeMap<>(Map.of(0L, Double.POSITIVE_INFINITY));

  void record(long spent, double bound) {
    bounds.put(work() + spent + 1, bound);
    while (bounds.higherKey(bounds.firstKey()) <= work() / 4) {
      bounds.pollFirstEntry();
    }
  }

  /** Whether this method should take the next step. The one that is heading lower leads. */
  boolean isDueBefore(BoundByWork other) {
    double later = 2.0 * Math.max(work(), other.work());
    return forecast(later) < other.forecast(later)
        ? work() < Tuning.LEADER_SHARE * other.work()
        : Tuning.LEADER_SHARE * work() < other.work();
  }

  long work() {
    return bounds.lastKey();
  }

  /** Assumes that each doubling of the work gains as much as the last two did on average. */
  private double forecast(double work) {
    double now = bounds.lastEntry().getValue();
    if (bounds.firstKey() == 0) {
      return now;
    }
    double slope =
        (bounds.firstEntry().getValue() - now)
            / StrictMath.log((double) work() / bounds.firstKey());
    return now - slope * StrictMath.log(work / work());
  }
}
