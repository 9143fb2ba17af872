package dev.bellman.examples;

import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Available;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.MeasureRate;
import dev.bellman.annotation.NamedPolicy;
import dev.bellman.annotation.Rates;
import dev.bellman.annotation.States;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A link with ten lines, in calls for each minute. A priority call pays 8 and an ordinary one 1, so
 * it can pay to keep the last lines free.
 */
@MdpModel(longRun = true, compilePolicy = true, maxLeaves = 3)
final class CallAdmission {
  static final int LINES = 10;
  static final double PRIORITY_CALLS = 2;
  static final double ORDINARY_CALLS = 3;
  static final double MEAN_MINUTES = 2;

  @Actions
  enum Admit {
    ALL,
    PRIORITY,
    NONE
  }

  private CallAdmission() {}

  @States
  static List<Integer> busyLines() {
    return IntStream.rangeClosed(0, LINES).boxed().toList();
  }

  @Available
  static boolean possible(Integer busy, Admit admit) {
    return (admit == Admit.NONE) == (busy == LINES);
  }

  @Rates
  static void events(Integer busy, Admit admit, Outcomes<Integer> next) {
    if (admit != Admit.NONE) {
      next.to(busy + 1, PRIORITY_CALLS, 8);
    }
    if (admit == Admit.ALL) {
      next.to(busy + 1, ORDINARY_CALLS, 1);
    }
    if (busy > 0) {
      next.to(busy - 1, busy / MEAN_MINUTES);
    }
  }

  /** Calls come at random, so the share that is turned away is the share of time spent refusing. */
  @MeasureRate
  static double ordinaryBlocked(Integer busy, Admit admit) {
    return admit == Admit.ALL ? 0 : 1;
  }

  @NamedPolicy
  static Admit firstComeFirstServed(Integer busy) {
    return busy < LINES ? Admit.ALL : Admit.NONE;
  }
}
