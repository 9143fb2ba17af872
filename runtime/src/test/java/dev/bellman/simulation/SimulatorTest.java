package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.simulation.Samples.GO;
import static dev.bellman.simulation.Samples.seeded;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.learning.Learner;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  private final RandomGenerator random = seeded(1);

  @Test
  void aPolicyThatNeverEndsIsCutShortAtTheStepLimit() {
    Simulator<String, String> simulator = Simulator.of(Samples.loop(-1, 1));
    Trajectory<String, String> trajectory = simulator.run(GO, random);
    assertThat(trajectory.isCutShort()).isTrue();
    assertThat(trajectory.length()).isEqualTo(100_000);
    assertThat(simulator.stepLimit(3).run(GO, random).discountedReturn()).isEqualTo(-3.0);
    assertThrows(IllegalArgumentException.class, () -> simulator.stepLimit(0));
  }

  @Test
  void anEndOnTheLastAllowedStepIsAnEnd() {
    Mdp<String, String> mdp = Samples.line().horizon(1).transition((s, a) -> "end").build();
    assertThat(Simulator.of(mdp).stepLimit(1).run(GO, random).ending()).isEqualTo(Ending.TERMINAL);
    Mdp<String, String> loop = Samples.loop(1, 1).withHorizon(1);
    assertThat(Simulator.of(loop).stepLimit(1).run(GO, random).ending()).isEqualTo(Ending.HORIZON);
  }

  @Test
  void aTerminalStartGivesNoSteps() {
    Simulator<String, String> simulator = Simulator.of(Samples.geometric().withInitial("end"));
    assertThat(simulator.run(GO, random)).isEqualTo(Trajectory.startingIn("end").ended());
    Environment<String, String> environment = simulator.environment();
    assertThat(environment.isOverAtStart(environment.reset(random))).isTrue();
  }

  @Test
  void theSameSeedGivesTheSameTrajectories() {
    Simulator<Integer, Integer> simulator = Simulator.of(Samples.random(5, false).build());
    Policy<Integer, Integer> policy = Samples.randomPolicy(5, false);
    List<Trajectory<Integer, Integer>> first = simulator.stepLimit(9).run(policy, 50, seeded(7));
    assertThat(simulator.stepLimit(9).run(policy, 50, seeded(7))).isEqualTo(first);
    assertThat(simulator.stepLimit(9).run(policy, 50, seeded(8))).isNotEqualTo(first);
  }

  @Test
  void followsTimeInModelAndPolicyAndKeepsCostsPositive() {
    Mdp<Integer, Integer> mdp =
        Mdp.builder(Samples.upTo(4), Samples.upTo(3))
            .horizon(3)
            .discount(0.5)
            .minimize()
            .initial(0)
            .availableAt((t, s, a) -> a <= t)
            .transition((s, a) -> Math.min(3, s + a))
            .rewardAt((t, s, a) -> 4.0 * (t + 1))
            .finalValue(s -> 8.0 * s)
            .build();
    Trajectory<Integer, Integer> trajectory =
        Simulator.of(mdp).run(Policy.timed((t, s) -> t), random);
    assertThat(trajectory.states()).containsExactly(0, 0, 1, 3).inOrder();
    assertThat(trajectory.finalValue()).isEqualTo(24.0);
    assertThat(trajectory.discountedReturn()).isEqualTo(4 + 8 / 2.0 + 12 / 4.0 + 24 / 8.0);
  }

  @Test
  void drawsFromLongRowsAndWideStartsInProportion() {
    int size = 100;
    double total = size * (size + 1) / 2.0;
    for (int pay = 0; pay <= 1; pay++) {
      int paid = pay;
      Mdp<Integer, Integer> mdp =
          Mdp.builder(Samples.upTo(size), List.of(0))
              .horizon(1)
              .initialChances(c -> Samples.upTo(size).forEach(s -> c.add(s, (size - s) / total)))
              .transition(
                  (s, a, next) ->
                      Samples.upTo(size).forEach(n -> next.to(n, (n + 1) / total, paid * n)))
              .build();
      int runs = 50_000;
      int[][] counts = new int[2][size];
      for (var trajectory : Simulator.of(mdp).run(mdp.uniformPolicy(), runs, random)) {
        counts[0][size - 1 - trajectory.state(0)]++;
        counts[1][trajectory.lastState()]++;
        assertThat(trajectory.reward(0)).isEqualTo((double) paid * trajectory.lastState());
      }
      for (int[] count : counts) {
        for (int k = 0; k < size; k++) {
          double expected = runs * (k + 1) / total;
          assertThat((double) count[k]).isWithin(5 * Math.sqrt(expected)).of(expected);
        }
      }
    }
  }

  @Test
  void theLargestDrawStaysInsideItsRow() {
    Mdp<Integer, Integer> mdp =
        Mdp.builder(Samples.upTo(10), List.of(0))
            .horizon(1)
            .initialChances(c -> Samples.upTo(10).forEach(s -> c.add(s, 0.1)))
            .transition((s, a, next) -> Samples.upTo(10).forEach(n -> next.to(n, 0.1)))
            .build();
    RandomGenerator highest = () -> -1L;
    assertThat(Simulator.of(mdp).run(mdp.uniformPolicy(), highest).states()).containsExactly(9, 9);
  }

  @Test
  void refusesAPolicyThatBreaksARuleEvenIfTheDrawMissesIt() {
    Simulator<String, String> simulator = Simulator.of(Samples.geometric());
    Policy<String, String> rarelyWrong =
        Policy.stochastic((s, c) -> c.add("go", 1 - 1e-9).add("fly", 1e-9));
    assertThat(assertThrows(InvalidModelException.class, () -> simulator.run(rarelyWrong, random)))
        .hasMessageThat()
        .containsMatch("start.*fly");
    Policy<String, String> tooLittle = Policy.stochastic((s, c) -> c.add("go", 0.9));
    assertThrows(InvalidModelException.class, () -> simulator.run(tooLittle, random));
    assertThrows(
        InvalidModelException.class,
        () -> Simulator.of(Samples.oneDraw(r -> 1), 1).run(tooLittle, random));
  }

  @Test
  void simulatedCostsAreEstimatedAsCosts() {
    Mdp<Integer, Integer> mdp =
        Mdp.builder(List.of(0), Samples.upTo(2))
            .discount(0.5)
            .minimize()
            .initial(0)
            .transition((s, a) -> s)
            .reward((s, a) -> 1 + 9 * a)
            .build();
    Trajectory<Integer, Integer> costs =
        Simulator.of(mdp).stepLimit(50).run(mdp.uniformPolicy(), random);
    var unmarked = Trajectory.<Integer, Integer>startingIn(0).step(0, 1, 0).cutShort();
    ModelEstimator<Integer, Integer> estimator = ModelEstimator.over(mdp.actions());

    assertThat(estimator.estimate(List.of(costs)).toMdp(0.5).solve().value(0)).isWithin(1e-6).of(2);
    assertThat(estimator.minimize().estimate(List.of(costs, unmarked)).toMdp(0.5).minimizes())
        .isTrue();
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> estimator.estimate(List.of(costs, unmarked))))
        .hasMessageThat()
        .contains("minimize()");
  }

  @Test
  void aLongRunModelIsSimulatedButHasNoReturnToEstimate() {
    Mdp<String, String> mdp =
        Mdp.builder(List.of("up", "down"), List.of("go"))
            .initial("up")
            .rates((s, a, next) -> next.to(s.equals("up") ? "down" : "up", s.equals("up") ? 1 : 4))
            .rewardRate(s -> s.equals("up") ? 10 : 0)
            .buildLongRun();

    assertThat(Simulator.of(mdp).run(GO, random).averageReward()).isWithin(0.05).of(8);
    assertThat(assertThrows(InvalidModelException.class, () -> MonteCarlo.of(mdp)))
        .hasMessageThat()
        .contains("averageReward");
    assertThat(assertThrows(InvalidModelException.class, () -> Learner.of(mdp)))
        .hasMessageThat()
        .contains("give it a discount");
  }

  @Test
  void needsAStart() {
    Mdp<Integer, Integer> mdp =
        Mdp.builder(List.of(0), List.of(0)).discount(0.5).transition((s, a) -> s).build();
    assertThat(assertThrows(IllegalStateException.class, () -> Simulator.of(mdp)))
        .hasMessageThat()
        .contains("withInitial");
  }

  @Test
  void anEnvironmentStepsOnlyDuringAnEpisodeAndSurvivesABadAction() {
    Environment<String, String> environment =
        Simulator.of(Samples.loop(3, 0.5)).stepLimit(2).environment();
    assertThrows(IllegalStateException.class, () -> environment.step("go", random));
    for (int episode = 0; episode < 2; episode++) {
      assertThat(environment.reset(random)).isEqualTo("start");
      assertThrows(IllegalArgumentException.class, () -> environment.step("fly", random));
      assertThat(environment.step("go", random)).isEqualTo(Step.to("start", 3));
      assertThat(environment.step("go", random)).isEqualTo(Step.cutShort("start", 3));
      assertThrows(IllegalStateException.class, () -> environment.step("go", random));
    }
  }

  @Test
  void recordsASimulatorThatCanOnlyBeSampled() {
    Environment<String, String> endless = Samples.simulator(r -> Step.to("middle", 4));
    Trajectory<String, String> trajectory = Simulator.of(endless, 0.5).stepLimit(3).run(GO, random);
    assertThat(trajectory.isCutShort()).isTrue();
    assertThat(trajectory.discountedReturn()).isEqualTo(7.0);
  }
}
