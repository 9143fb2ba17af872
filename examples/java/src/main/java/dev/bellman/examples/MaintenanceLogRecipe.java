package dev.bellman.examples;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.analysis.Draws;
import dev.bellman.analysis.RobustComparison;
import dev.bellman.analysis.Study;
import dev.bellman.examples.Maintenance.Job;
import dev.bellman.examples.Maintenance.Wear;
import dev.bellman.export.Report;
import dev.bellman.simulation.ModelEstimator;
import dev.bellman.simulation.Simulator;
import dev.bellman.simulation.Trajectory;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * Chooses a policy from a pump's log alone, with a range for what it really costs. Breakdowns are
 * rare and dear here, so a short log may hide the risk. Where they are cheap, the robust policy's
 * caution costs more than it saves.
 */
final class MaintenanceLogRecipe {
  /** The real pump, whose chances only the log reveals. A breakdown costs 20,000. */
  static final Mdp<Wear, Job> REAL =
      MaintenanceMdp.create().withWeight(MaintenanceMdp.DOWNTIME, 20);

  private static final int WEEKS = 300;

  private MaintenanceLogRecipe() {}

  static Report<?, ?> run(PrintStream out) {
    RobustComparison<Wear, Job> choice = choose(log(new Random(1)));
    out.println(choice);

    Draws<?> logs = overManyLogs();
    out.printf(
        Locale.ROOT,
        "%nOver %d such logs, the nominal policy really costs %.0f on average, and the robust one %.0f.%n",
        logs.size(),
        logs.mean("Nominal").estimate(),
        logs.mean("Robust").estimate());
    return Report.of(choice);
  }

  /** The crew knows the prices and what can happen, but none of the chances. */
  private static RobustComparison<Wear, Job> choose(Trajectory<Wear, Job> log) {
    return ModelEstimator.over(List.of(Wear.values()), List.of(Job.values()))
        .available(Maintenance::possible)
        .possible((wear, job, next) -> REAL.probability(wear, job, next) > 0)
        .rewards((wear, job, next) -> REAL.reward(wear, job))
        .estimate(List.of(log))
        .robust(/* discount= */ 0.95, /* confidence= */ 0.95)
        .compare();
  }

  static Draws<RobustComparison<Wear, Job>> overManyLogs() {
    return Study.of(in -> choose(log(in.random())))
        .figure("Nominal", choice -> REAL.evaluate(choice.nominal().policy()).expectedReturn())
        .figure("Robust", choice -> REAL.evaluate(choice.robust().policy()).expectedReturn())
        .sample(100, new Random(2));
  }

  /** Stands in for a real log, from a crew that mostly lets the pump run. */
  private static Trajectory<Wear, Job> log(RandomGenerator random) {
    Policy<Wear, Job> crew =
        Policy.stochastic(
            (wear, job) -> {
              if (wear == Wear.BROKEN) job.add(Job.REPLACE, 1);
              else job.add(Job.RUN, 0.8).add(Job.SERVICE, 0.1).add(Job.REPLACE, 0.1);
            });
    return Simulator.of(REAL).stepLimit(WEEKS).run(crew, random);
  }
}
