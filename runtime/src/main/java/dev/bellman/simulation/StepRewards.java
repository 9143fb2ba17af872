package dev.bellman.simulation;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.simulation.Support.Pair;
import dev.bellman.simulation.Support.Seen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The range of what each possible step pays. No log can bound a reward that it doesn't show, so
 * unless the user declares the ranges, they are assumed from the logs, and results say how.
 */
final class StepRewards<S, A> {
  /** How many times the largest logged amount a step may pay if nothing like it was logged. */
  private static final double UNKNOWN_FACTOR = 1000;

  final Support<S, A> support;
  private final Map<S, Interval> onArrival = new HashMap<>();

  /** The range of all logged rewards. */
  final Interval logged;

  /** The most by which two rewards of one step differ, beyond rounding. */
  private double noise;

  private boolean hasUnseen;
  private boolean hasUnreached;

  StepRewards(Support<S, A> support) {
    this.support = support;
    for (Pair<S, A> pair : support.allPairs()) {
      pair.seen.forEach(this::note);
      if (pair.count > 0 && pair.seen.size() < pair.possible.size()) {
        hasUnseen = true;
        hasUnreached |= pair.possible.stream().anyMatch(next -> !support.countsOf(next).seen);
      }
    }
    logged = onArrival.values().stream().reduce(Interval.EMPTY, Interval::hull);
    boolean showsNoAmount = logged.isEmpty() || logged.equals(Interval.ZERO);
    if (!areDeclared() && showsNoAmount) {
      throw new IllegalStateException(
          "the logs show no reward but 0, so nothing bounds the others: declare them with the"
              + " estimator's rewards(...) or rewardRange(...)");
    }
  }

  private void note(S next, Seen seen) {
    onArrival.merge(next, seen.paid(), Interval::hull);
    if (!Interval.of(seen.paid().low()).containsUpToRounding(seen.paid().high())) {
      noise = Math.max(noise, seen.paid().width());
    }
  }

  boolean areDeclared() {
    return support.declared.rewards() != null;
  }

  /** Whether the range of the step is a mere stand-in, since nothing like it was logged. */
  boolean isUnknown(Pair<S, A> pair, S next) {
    return !areDeclared() && (pair.count == 0 || !support.countsOf(next).seen);
  }

  Interval of(Pair<S, A> pair, S next) {
    ModelEstimator.RewardRange<S, A> declared = support.declared.rewards();
    if (declared != null) {
      return declared.of(pair.state, pair.action, next);
    }
    if (isUnknown(pair, next)) {
      return unknown();
    }
    Interval shown = pair.seen(next).paid();
    Interval like =
        shown.isEmpty() ? pair.paid.hull(onArrival.getOrDefault(next, Interval.EMPTY)) : shown;
    return logged.clamp(like.plus(new Interval(-noise, noise)));
  }

  /** The pair's mean reward; for an untried pair the worst logged, so that it tempts no solver. */
  double typical(Pair<S, A> pair) {
    if (pair.count > 0) {
      return pair.meanReward;
    }
    return logged.isEmpty() ? 0 : support.counts.minimizes ? logged.high() : logged.low();
  }

  /** Whether one of the pair's steps may pay differently each time. */
  boolean vary(Pair<S, A> pair) {
    return areDeclared()
        ? pair.possible.stream().anyMatch(next -> of(pair, next).width() > 0)
        : noise > 0;
  }

  /**
   * What the ranges rest on, as clauses, for a policy that does or doesn't take an untried pair.
   */
  List<String> assumptions(boolean takesUntried) {
    List<String> clauses = new ArrayList<>();
    if (areDeclared()) {
      return clauses;
    }
    String pays = support.counts.minimizes ? "costs" : "pays";
    clauses.add(
        noise > 0
            ? ("each step " + pays + " within " + Digits.marked(noise) + " of what the log")
                + " shows for it, and never outside the log's range"
            : "each step always " + pays + " what the log shows");
    if (hasUnseen) {
      clauses.add("an unseen step " + pays + " like those that begin or end as it does");
    }
    List<S> neverLeft = support.neverLeft();
    if (takesUntried || hasUnreached || !neverLeft.isEmpty()) {
      clauses.add(
          ("a step unlike any in the log"
                  + (neverLeft.isEmpty()
                      ? ""
                      : ", as from " + Labels.readable(neverLeft.get(0)) + ","))
              + (" " + pays + " " + Digits.marked(unknown().low()))
              + (" to " + Digits.marked(unknown().high()))
              + " (declare the rewards to narrow that)");
    }
    return clauses;
  }

  private Interval unknown() {
    double most = UNKNOWN_FACTOR * Math.max(-logged.low(), logged.high());
    return new Interval(support.counts.minimizes && logged.low() >= 0 ? 0 : -most, most);
  }
}
