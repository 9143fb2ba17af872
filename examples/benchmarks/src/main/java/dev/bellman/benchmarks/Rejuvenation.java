package dev.bellman.benchmarks;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.List;

/**
 * A server that leaks memory until it crashes, unless it is restarted first: a long chain with
 * resets.
 */
final class Rejuvenation {
  private static final int MEMORY = 100_000;
  private static final double CRASH_COST = 500;

  record Server(int leaked, boolean busy) {}

  enum Step {
    RUN,
    RESTART
  }

  private Rejuvenation() {}

  static Mdp<Server, Step> model() {
    return Mdp.<Server, Step>reachableBuilder(List.of(Step.values()))
        .discount(0.9999)
        .minimize()
        .initial(new Server(0, false))
        .transition(Rejuvenation::minute)
        .build();
  }

  private static void minute(Server now, Step step, Outcomes<Server> next) {
    Server fresh = new Server(0, now.busy());
    if (step == Step.RESTART) {
      next.to(fresh, 1, now.busy() ? 60 : 20);
      return;
    }
    double used = (double) now.leaked() / MEMORY;
    double survival = 1 - 0.01 * used * used;
    next.to(fresh, 1 - survival, CRASH_COST);
    for (int pages : now.busy() ? new int[] {11, 24, 60} : new int[] {0, 3, 8}) {
      int leaked = now.leaked() + pages;
      if (leaked < MEMORY) {
        next.to(new Server(leaked, now.busy()), survival * 0.99 / 3, 0.1 * used);
        next.to(new Server(leaked, !now.busy()), survival * 0.01 / 3, 0.1 * used);
      } else {
        next.to(fresh, survival / 3, CRASH_COST);
      }
    }
  }
}
