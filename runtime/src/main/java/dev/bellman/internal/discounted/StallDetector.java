package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;

/** Watches residuals for the point at which rounding, not the algorithm, holds the bound up. */
final class StallDetector {

  enum Verdict {
    GO_ON,
    REFINE,
    GIVE_UP
  }

  private double floorBefore = Double.POSITIVE_INFINITY;
  private double leastSpan = Double.POSITIVE_INFINITY;
  private int sinceLeast;
  private int refinements;

  /** The span that the next step should aim for. */
  double goal(SpanBound residual, double aim) {
    boolean willRefine = residual.floor() > aim / 2 && residual.floor() <= floorBefore / 2;
    return willRefine ? spanToRefineAt(residual) / Tuning.NOISE : residual.spanFor(aim);
  }

  /** For a caller that never refines: whether the residual will fall no further. */
  boolean isAllRounding(SpanBound residual) {
    return isSwinging(residual) || residual.span() <= Tuning.NOISE * residual.rounding();
  }

  /**
   * Rounding is magnified by 1 / (1 − γ), and can keep values or policies swinging by that much.
   */
  private boolean isSwinging(SpanBound residual) {
    sinceLeast = residual.span() < leastSpan ? 0 : sinceLeast + 1;
    leastSpan = Math.min(leastSpan, residual.span());
    return sinceLeast >= Tuning.CHECKS_WITHOUT_RECORD
        && residual.span() <= Tuning.NOISE * residual.floor();
  }

  private static double spanToRefineAt(SpanBound residual) {
    return (residual.discount() <= Tuning.MAX_DISCOUNT_TO_START_EARLY
            ? Tuning.NEAR_NOISE
            : Tuning.NOISE)
        * residual.rounding();
  }

  /**
   * Says what to do next.
   *
   * @param stored the error of keeping the result in doubles, once there is an origin
   */
  Verdict judge(SpanBound residual, double aim, double stored) {
    if (residual.bound() <= stored / 4 || Double.isNaN(residual.bound())) {
      return Verdict.GIVE_UP;
    }
    boolean atFloor = residual.floor() > aim / 2 && residual.span() <= spanToRefineAt(residual);
    boolean swinging = isSwinging(residual);
    if (!atFloor && !swinging) {
      return Verdict.GO_ON;
    }
    if (atFloor && residual.floor() > floorBefore / 2) {
      // Refining no longer lowers the floor, so all that is left is to come down to it.

      return residual.span() <= Tuning.NOISE * residual.rounding() || swinging
          ? Verdict.GIVE_UP
          : Verdict.GO_ON;
    }
    if (++refinements > Tuning.MAX_REFINEMENTS) {
      return Verdict.GIVE_UP;
    }
    floorBefore = atFloor ? residual.floor() : floorBefore;
    leastSpan = Double.POSITIVE_INFINITY;
    return Verdict.REFINE;
  }
}
