package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.Solution;
import java.util.List;

/** A pump that may fail while it runs, and whose costs have closed forms. */
final class StudiedPump {
  enum Pump {
    UP,
    DOWN
  }

  enum Job {
    RUN,
    SERVICE
  }

  /** The cost of a service at every step: 12 / (1 − 0.9). */
  static final double SERVICING = 120;

  /** The chance of failure at which running costs as much, with repairs at 100. */
  static final double BREAK_EVEN = 5.0 / 33;

  private StudiedPump() {}

  static Mdp<Pump, Job> pump(double failure, double repair) {
    return Mdp.builder(List.of(Pump.values()), List.of(Job.values()))
        .discount(0.9)
        .minimize()
        .initial(Pump.UP)
        .available((pump, job) -> pump == Pump.UP || job == Job.RUN)
        .transition(
            (pump, job, next) -> {
              if (pump == Pump.UP && job == Job.RUN) next.to(Pump.DOWN, failure).otherwise(Pump.UP);
              else next.to(Pump.UP, 1);
            })
        .reward("service", (pump, job) -> job == Job.SERVICE ? 12 : 0)
        .reward("repair", pump -> pump == Pump.DOWN ? repair : 0)
        .build();
  }

  static Study<Solution<Pump, Job>> study() {
    return Study.of(in -> pump(in.get("failure"), in.get("repair")).solve())
        .input("failure", 0.1, 0.05, 0.2)
        .input("repair", 100, 80, 130);
  }

  /** Solves V = 0.9 (p (repair + 0.9 V) + (1 − p) V). */
  static double running(double failure, double repair) {
    return 0.9 * failure * repair / (0.1 + 0.09 * failure);
  }

  static double best(double failure, double repair) {
    return Math.min(running(failure, repair), SERVICING);
  }
}
