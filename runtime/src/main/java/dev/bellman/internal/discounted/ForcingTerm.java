package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;

/**
 * How exactly to evaluate each greedy policy: roughly while it keeps changing, since the work would
 * be thrown away, and ever more exactly as it settles. Policy iteration is Newton's method, and
 * this is the forcing term of an inexact one (Eisenstat and Walker). The constants are tuned on the
 * benchmark, and no proof rests on them.
 */
final class ForcingTerm {

  private int[] lastChoice = {};
  private double changed = 1;
  private double firstSpan;
  private double leastSpan = Double.POSITIVE_INFINITY;
  private int sinceLeast;
  private double spanBeforeCreeping = Double.POSITIVE_INFINITY;
  private int creeping;

  /** The factor by which to shrink the residual of the given policy. Call once an iteration. */
  double reduction(int[] choice, SpanBound residual, double goal) {
    compare(choice);
    double span = residual.span();
    record(span);
    double reduction = Math.min(Tuning.ROUGH_REDUCTION, Math.pow(changed, Tuning.CHANGE_EXPONENT));
    // Early on, a policy may look settled only because values haven't spread yet.
    reduction = Math.max(reduction, Math.min(Tuning.EARLY_REDUCTION, leastSpan / firstSpan));
    // A better policy can have a larger residual, which a fixed factor would leave above the
    // record.
    reduction *= Math.sqrt(leastSpan / span);
    // Rough evaluations can take turns between two policies for ever, and exact ones can't.
    reduction *=
        Math.pow(Tuning.ROUGH_REDUCTION, Math.max(0, sinceLeast - Tuning.POLICIES_WITHOUT_RECORD));
    double enough = residual.reductionFor(goal);
    return reduction > enough ? reduction : enough;
  }

  /** The share of states in which the last policy differed from the one before. */
  double changed() {
    return changed;
  }

  /** Whether the last policy differed from the one before in few states. */
  boolean isSettling() {
    return changed < Tuning.FEW_CHANGES;
  }

  /** Whether evaluating the same policy again and again fails to shrink its residual. */
  boolean isStuck() {
    return changed == 0 && sinceLeast > Tuning.POLICIES_WITHOUT_RECORD;
  }

  /**
   * Whether each policy changes a few states and leaves the residual as it was, as when a better
   * action spreads along a corridor by one state each time.
   */
  boolean isCreeping() {
    return creeping >= Tuning.MAX_CREEPING;
  }

  private void record(double span) {
    firstSpan = Math.max(firstSpan, span);
    sinceLeast = span < leastSpan ? 0 : sinceLeast + 1;
    leastSpan = Math.min(leastSpan, span);
    boolean level = Math.abs(span - spanBeforeCreeping) < Tuning.CREEPING_WITHIN * span;
    creeping = level && changed > 0 && isSettling() ? creeping + 1 : 0;
    spanBeforeCreeping = creeping == 0 ? span : spanBeforeCreeping;
  }

  private void compare(int[] choice) {
    if (lastChoice.length == 0) {
      lastChoice = choice.clone();
      return;
    }
    int changes = 0;
    for (int s = 0; s < choice.length; s++) {
      changes += choice[s] == lastChoice[s] ? 0 : 1;
    }
    System.arraycopy(choice, 0, lastChoice, 0, choice.length);
    changed = (double) changes / choice.length;
  }
}
