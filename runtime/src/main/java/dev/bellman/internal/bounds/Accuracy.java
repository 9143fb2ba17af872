package dev.bellman.internal.bounds;

import dev.bellman.internal.tables.Tables;
import java.util.List;

/** A {@link Tolerance}, for the callers that still ask for this type. */
public final class Accuracy extends Tolerance {
  public Accuracy(Tolerance tolerance) {
    super(tolerance);
  }

  public Accuracy(double asked, double leastSize, double meanError, double rewardError) {
    super(of(asked, new Backup(0, meanError, 0)).atLeast(leastSize).nearZero(0, rewardError));
  }

  public static Accuracy of(double asked, List<Tables> steps) {
    return new Accuracy(Tolerance.of(asked, steps));
  }

  @Override
  public Accuracy withTolerance(double asked) {
    return new Accuracy(super.withTolerance(asked));
  }
}
