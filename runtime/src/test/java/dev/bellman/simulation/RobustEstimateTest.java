package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.simulation.WearingMachine.DISCOUNT;
import static dev.bellman.simulation.WearingMachine.ESTIMATOR;
import static dev.bellman.simulation.WearingMachine.log;
import static dev.bellman.simulation.WearingMachine.realCost;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.bellman.Policy;
import dev.bellman.analysis.Enclosure;
import dev.bellman.simulation.WearingMachine.Grade;
import dev.bellman.simulation.WearingMachine.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RobustEstimateTest {
  private static final ModelEstimator<Grade, Job> INFORMED =
      ESTIMATOR.possible(WearingMachine::canHappen);
  private static final Policy<Grade, Job> CAREFUL =
      Policy.of(s -> s == Grade.NEW ? Job.RUN : Job.SERVICE);
  private static final double CAREFUL_COST = realCost(CAREFUL::action, DISCOUNT, 3000);

  @Test
  void fromShortLogsTheRobustPolicyIsNearlyOptimalAndTheRangesHoldTheTruth() {
    int logs = 200;
    double robustCost = 0;
    double naiveCost = 0;
    int covered = 0;
    for (int seed = 0; seed < logs; seed++) {
      var estimate = INFORMED.estimate(log(300, seed));
      var robust = estimate.robust(DISCOUNT, 0.95);
      var cautious = robust.solve().policy();
      var seen = estimate.toMdp(DISCOUNT, s -> 60_000).solve().policy().toMap();
      Policy<Grade, Job> naive = Policy.of(s -> seen.getOrDefault(s, Job.SERVICE));
      double cautiousReally = realCost(cautious);
      double naiveReally = realCost(naive::action, DISCOUNT, 3000);
      robustCost += cautiousReally / logs;
      naiveCost += naiveReally / logs;
      boolean holds =
          robust.range(cautious).contains(cautiousReally)
              && robust.range(naive).contains(naiveReally);
      covered += holds ? 1 : 0;
    }
    assertThat(covered).isAtLeast(190);
    assertThat(robustCost).isAtMost(1.11 * WearingMachine.optimum());
    assertThat(naiveCost).isAtLeast(1.5 * WearingMachine.optimum());
  }

  @Test
  void withNothingDeclaredTheRangeStillHoldsAlsoWhereNoFailureWasLogged() {
    Policy<Grade, Job> careless = Policy.of(s -> s == Grade.FAILED ? Job.SERVICE : Job.RUN);
    double truth = realCost(careless::action, DISCOUNT, 3000);
    int withoutFailure = 0;
    for (int seed = 0; seed < 30; seed++) {
      var estimate = ESTIMATOR.estimate(log(80, seed));
      withoutFailure += estimate.states().contains(Grade.FAILED) ? 0 : 1;
      assertThat(estimate.robust(DISCOUNT, 0.95).range(careless).contains(truth)).isTrue();
    }
    assertThat(withoutFailure).isAtLeast(5);
  }

  @Test
  void theRangeClosesInAsTheLogGrows() {
    Enclosure range = INFORMED.estimate(log(300_000, 1)).robust(DISCOUNT, 0.95).range(CAREFUL);
    assertThat(range.contains(CAREFUL_COST)).isTrue();
    assertThat(range.width()).isAtMost(0.06 * CAREFUL_COST);
  }

  @Test
  void aLowerConfidenceGivesANarrowerRange() {
    var estimate = INFORMED.estimate(log(300, 1));
    assertThat(estimate.robust(DISCOUNT, 0.5).range(CAREFUL).width())
        .isLessThan(estimate.robust(DISCOUNT, 0.999).range(CAREFUL).width());
    for (double confidence : new double[] {0, 1, 95, Double.NaN}) {
      assertThrows(IllegalArgumentException.class, () -> estimate.robust(DISCOUNT, confidence));
    }
  }

  @Test
  void whatIsDeclaredNeedsNoLog() {
    var range =
        INFORMED
            .rewards(WearingMachine::cost)
            .estimate(log(0, 1))
            .robust(DISCOUNT, 0.95)
            .range(Policy.of(s -> Job.SERVICE));
    assertThat(range.lower()).isWithin(1).of(2750 / (1 - DISCOUNT));
    assertThat(range.upper()).isWithin(1).of(2750 / (1 - DISCOUNT));
  }

  @Test
  void noisyRewardsAreCoveredWhetherTheirRangeIsDeclaredOrNot() {
    var plain = ModelEstimator.over(List.of("here"), List.of("pull"));
    var declared = plain.rewardRange((s, a, next) -> 0, (s, a, next) -> 1);
    for (int seed = 0; seed < 20; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      var log = pulls(400, () -> random.nextDouble() * random.nextDouble());
      for (var estimator : List.of(plain, declared)) {
        Enclosure range = estimator.estimate(log).robust(0.9, 0.95).range(Policy.of(s -> "pull"));
        assertThat(range.contains(0.25 / (1 - 0.9))).isTrue();
        assertThat(range.width()).isAtMost(2);
      }
    }
  }

  @Test
  void aLogWithoutAnyRewardBoundsNoneUnlessTheirRangeIsDeclared() {
    var plain = ModelEstimator.over(List.of("here"), List.of("pull"));
    var log = pulls(100, () -> 0);
    assertThat(
            assertThrows(IllegalStateException.class, () -> plain.estimate(log).robust(0.9, 0.95)))
        .hasMessageThat()
        .contains("rewardRange");
    var robust =
        plain.rewardRange((s, a, next) -> 0, (s, a, next) -> 1).estimate(log).robust(0, 0.95);
    // Where (1 − p)^100 falls to 0.05 / (2 √100).
    assertThat(robust.range(Policy.of(s -> "pull")).upper())
        .isWithin(1e-6)
        .of(1 - Math.pow(0.05 / 20, 0.01));
  }

  @Test
  void noisyFinalValuesAreCovered() {
    SplittableRandom random = new SplittableRandom(3);
    List<Trajectory<String, String>> logs = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      double finalValue = random.nextDouble() < 0.3 ? 100 : 0;
      logs.add(
          Trajectory.<String, String>startingIn("a").step("go", 1, "a").reachedHorizon(finalValue));
    }
    var estimate = ModelEstimator.over(List.of("a"), List.of("go")).estimate(logs);
    Enclosure range = estimate.robust(1, 0.95).range(Policy.of(s -> "go"));
    assertThat(range.contains(31)).isTrue();
    assertThat(range.width()).isIn(Range.closed(5.0, 20.0));
  }

  @Test
  void aLogThatContradictsWhatWasDeclaredIsRefused() {
    var log =
        List.of(
            Trajectory.<Grade, Job>startingIn(Grade.NEW).step(Job.RUN, 7, Grade.BAD).cutShort());
    assertThat(refusal(INFORMED, log))
        .isEqualTo(
            "trajectory 0 takes RUN from NEW to BAD at step 0, which is declared not to be possible");
    assertThat(refusal(ESTIMATOR.successors((s, a) -> List.of(s)), log)).contains("possible");
    assertThat(refusal(ESTIMATOR.rewards(WearingMachine::cost), log))
        .contains("for 7.0, but that step is declared to pay 0.0");
    assertThat(refusal(ESTIMATOR.rewardRange((s, a, n) -> 9, (s, a, n) -> 1), log))
        .contains("the least first");
  }

  @Test
  void manyStatesAreRefusedUnlessTheirSuccessorsAreListed() {
    List<Integer> states = IntStream.range(0, 20_000).boxed().toList();
    var log = List.of(Trajectory.<Integer, String>startingIn(0).step("go", 1, 1).cutShort());
    var estimator = ModelEstimator.over(states, List.of("go")).rewards((s, a, next) -> 1);
    var open = estimator.estimate(log);
    assertThat(assertThrows(IllegalStateException.class, () -> open.robust(0.5, 0.95)))
        .hasMessageThat()
        .contains("possible(...)");
    assertThrows(IllegalStateException.class, () -> open.draw(0.5, new SplittableRandom(1)));
    assertThat(open.toMdp(0.5, s -> 0).solve().toString()).contains("too many steps are possible");

    var listed = estimator.successors((s, a) -> List.of(s, (s + 1) % states.size())).estimate(log);
    assertThat(listed.robust(0.5, 0.95).solve().expectedReturn()).isWithin(1e-5).of(2);
  }

  @Test
  void drawsHaveTheMomentsOfTheDirichletPosterior() {
    var log = Trajectory.<String, String>startingIn("a");
    log.step("go", 1, "a").step("go", 1, "a").step("go", 1, "b").step("go", 2, "a");
    var estimate =
        ModelEstimator.over(List.of("a", "b", "c", "d"), List.of("go"))
            .possible((s, a, next) -> !next.equals("d"))
            .estimate(List.of(log.cutShort()));
    SplittableRandom random = new SplittableRandom(5);
    Moments stays = new Moments();
    Moments unseen = new Moments();
    for (int i = 0; i < 2000; i++) {
      var drawn = estimate.draw(0.9, random);
      stays.add(drawn.probability("a", "go", "a"));
      unseen.add(drawn.probability("a", "go", "c"));
      assertThat(drawn.probability("a", "go", "d")).isEqualTo(0);
    }
    // The weights are 2 + 1/3, 1 + 1/3 and 1/3.
    double mean = 7.0 / 12;
    assertThat(stays.mean()).isWithin(0.015).of(mean);
    assertThat(stays.standardError() * Math.sqrt(2000))
        .isWithin(0.01)
        .of(Math.sqrt(mean * (1 - mean) / 5));
    assertThat(unseen.mean()).isWithin(0.01).of(1.0 / 12);
  }

  @Test
  void aDrawRepeatsForItsSeed() {
    var estimate = INFORMED.estimate(log(300, 1));
    double first =
        estimate.draw(DISCOUNT, new SplittableRandom(1)).evaluate(CAREFUL).expectedReturn();
    var again = INFORMED.estimate(log(300, 1)).draw(DISCOUNT, new SplittableRandom(1));
    var other = estimate.draw(DISCOUNT, new SplittableRandom(2));
    assertThat(again.evaluate(CAREFUL).expectedReturn()).isEqualTo(first);
    assertThat(other.evaluate(CAREFUL).expectedReturn()).isNotEqualTo(first);
  }

  private static String refusal(
      ModelEstimator<Grade, Job> estimator, List<Trajectory<Grade, Job>> log) {
    return assertThrows(IllegalArgumentException.class, () -> estimator.estimate(log)).getMessage();
  }

  private static List<Trajectory<String, String>> pulls(int count, DoubleSupplier reward) {
    var log = Trajectory.<String, String>startingIn("here");
    for (int i = 0; i < count; i++) {
      log.step("pull", reward.getAsDouble(), "here");
    }
    return List.of(log.cutShort());
  }
}
