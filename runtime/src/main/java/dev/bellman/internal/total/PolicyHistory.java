package dev.bellman.internal.total;

import java.util.HashSet;
import java.util.Set;

/** Notices when policy iteration in plain doubles gets nowhere. */
final class PolicyHistory {

  private final Set<Integer> seen = new HashSet<>();

  // The least change since the last new policy, and since the last setback.
  private double leastOfPolicy = Double.POSITIVE_INFINITY;
  private double least = Double.POSITIVE_INFINITY;

  private int misses;
  private int setbacks;
  private boolean slow;

  /** Notes an iteration: a hash of its policy, and the largest change in its last sweep. */
  void add(int policy, double change) {
    boolean isNew = seen.add(policy);
    misses = isNew || change < leastOfPolicy / 2 ? 0 : misses + 1;
    slow |= !isNew && !(change < Tuning.EXPECTED_SHARE * leastOfPolicy);
    leastOfPolicy = isNew ? change : Math.min(leastOfPolicy, change);
    boolean setback = change > Tuning.SETBACK * least;
    setbacks += setback ? 1 : 0;
    least = setback ? change : Math.min(least, change);
  }

  /** Whether some solve did little for a policy that stayed. */
  boolean wasSlow() {
    return slow;
  }

  /** Newton's method on logarithms may need many steps before its change begins to fall. */
  boolean hasStalled(boolean logarithmic) {
    return misses > (logarithmic ? Tuning.MAX_LOGARITHMIC_MISSES : Tuning.MAX_MISSES)
        || setbacks > Tuning.MAX_SETBACKS;
  }
}
