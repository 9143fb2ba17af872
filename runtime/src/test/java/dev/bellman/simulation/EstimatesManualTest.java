package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.simulation.WearingMachine.Grade.FAILED;
import static dev.bellman.simulation.WearingMachine.Grade.NEW;
import static dev.bellman.simulation.WearingMachine.Job.SERVICE;

import dev.bellman.Policy;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.Robust;
import dev.bellman.analysis.Study;
import dev.bellman.simulation.WearingMachine.Grade;
import dev.bellman.simulation.WearingMachine.Job;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class EstimatesManualTest {
  private final List<Trajectory<Grade, Job>> log = WearingMachine.log(300, 1);

  @Test
  void givesAPolicyAndItsRange() {
    ModelEstimate<Grade, Job> estimate =
        ModelEstimator.over(List.of(Grade.values()), List.of(Job.values()))
            .available((s, a) -> s != FAILED || a == SERVICE)
            .possible((s, a, next) -> a == SERVICE ? next == NEW : canWear(s, next))
            .estimate(log);

    Robust<Grade, Job> robust = estimate.robust(0.99, 0.95);
    Policy<Grade, Job> policy = robust.solve().policy();
    Enclosure cost = robust.range(policy);

    assertThat(WearingMachine.realCost(policy)).isWithin(1e-6).of(WearingMachine.optimum());
    assertThat(cost.contains(WearingMachine.optimum())).isTrue();

    var costs =
        Study.of(in -> estimate.draw(0.99, in.random()).evaluate(policy))
            .figure("cost", result -> result.expectedReturn())
            .sample(200, new SplittableRandom(1));

    assertThat(costs.quantile("cost", 0.05).estimate()).isLessThan(WearingMachine.optimum());
    assertThat(costs.quantile("cost", 0.95).estimate()).isGreaterThan(WearingMachine.optimum());
    assertThat(costs.toString()).contains("from a log of 300 steps");
  }

  private static boolean canWear(Grade s, Grade next) {
    return WearingMachine.canHappen(s, Job.RUN, next);
  }
}
