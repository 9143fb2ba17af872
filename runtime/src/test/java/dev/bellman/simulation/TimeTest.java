package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.learning.Learner;
import dev.bellman.pomdp.Pomdp;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
  private static final Policy<String, String> RUN = Policy.of(s -> "run");

  private final RandomGenerator random = Samples.seeded(1);

  /** Earns 6 an hour until it fails, at the rate 2. Starting costs 1, and the failure 3. */
  private static MdpBuilder<String, String> machine() {
    return Mdp.builder(List.of("up", "down"), List.of("run", "push"))
        .initial("up")
        .terminal("down"::equals)
        .rates((s, a, next) -> next.to("down", a.equals("run") ? 2 : 8, -3))
        .reward((s, a) -> -1)
        .rewardRate((s, a) -> 6);
  }

  @Test
  void aStepInRatesTakesAnExponentialTimeAndPaysForIt() {
    var episodes = Simulator.of(machine().discount(1).build()).run(RUN, 20_000, random);
    for (Trajectory<String, String> episode : episodes) {
      assertThat(episode.reward(0)).isWithin(1e-12).of(6 * episode.duration(0) - 4);
    }
    assertThat(episodes.stream().filter(episode -> episode.time(1) > 1).count() / 20_000.0)
        .isWithin(0.01)
        .of(Math.exp(-2));
  }

  @Test
  void eachPartOfAStepIsDiscountedFromWhenItIsPaid() {
    var episode = Simulator.of(machine().discountRate(0.5).build()).run(RUN, random);
    double left = Math.exp(-0.5 * episode.duration(0));
    assertThat(episode.discountedReturn()).isWithin(1e-12).of(-1 + 12 * (1 - left) - 3 * left);
  }

  @Test
  void fixedDurationsAddUpToTheTimeOfEachStep() {
    Mdp<String, String> mdp =
        Mdp.builder(List.of("shop"), List.of("run"))
            .initial("shop")
            .transition((s, a) -> s)
            .duration((s, a) -> 2.5)
            .reward((s, a) -> 10)
            .discountRate(0.1)
            .build();
    Trajectory<String, String> episode = Simulator.of(mdp).stepLimit(200).run(RUN, random);
    assertThat(episode.duration(199)).isEqualTo(2.5);
    assertThat(episode.time(4)).isEqualTo(10.0);
    assertThat(episode.discountedReturn()).isWithin(1e-9).of(10 / (1 - Math.exp(-0.25)));
    assertThrows(InvalidModelException.class, () -> episode.probability(mdp, RUN));
    Enclosure median = ReturnDistribution.of(mdp, RUN).quantile(0.5);
    assertThat(median.lower()).isWithin(1e-9).of(10 / (1 - Math.exp(-0.25)));
    assertThat(median.width()).isLessThan(1e-9);
    assertThrows(InvalidModelException.class, () -> Pomdp.builder(mdp, List.of("dark")));
    assertThrows(
        IllegalArgumentException.class,
        () -> ModelEstimator.<String, String>over(List.of("run")).estimate(List.of(episode)));
  }

  @Test
  void monteCarloCoversTheValueOfAMixedPolicy() {
    for (double r : new double[] {0, 0.5}) {
      Mdp<String, String> mdp =
          (r == 0 ? machine().discount(1) : machine().discountRate(r)).build();
      double value = -1 + ((6 - 3 * 2) / (2 + r) + (6 - 3 * 8) / (8 + r)) / 2;
      ReturnEstimate estimate = MonteCarlo.of(mdp).evaluate(mdp.uniformPolicy(), 20_000, random);
      assertThat(estimate.kind()).isEqualTo(ReturnEstimate.Kind.FINITE_SAMPLE);
      assertThat(estimate.contains(value)).isTrue();
      assertThat(estimate.upper() - estimate.lower()).isLessThan(0.15);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-24, 1e-4, 1, 1e20})
  void theDiscountRateHoldsInAnyUnitOfTime(double unit) {
    Mdp<Integer, String> mdp =
        Mdp.builder(List.of(0, 1), List.of("run"))
            .initial(0)
            .rates((s, a, next) -> next.to(1 - s, 10_000 * unit))
            .rewardRate(s -> (s == 0 ? 2000 : 1000) * unit)
            .discountRate(1000 * unit)
            .build();
    Policy<Integer, String> policy = mdp.uniformPolicy();
    List<Trajectory<Integer, String>> episodes =
        Simulator.of(mdp).stepLimit(200).run(policy, 1000, random);

    assertThat(episodes.stream().mapToDouble(Trajectory::discountedReturn).sum() / 1000)
        .isWithin(0.02)
        .of(32.0 / 21);
    assertThat(Learner.of(mdp).qLearning(500, random).value(0)).isWithin(0.05).of(32.0 / 21);
    assertThat(MonteCarlo.of(mdp).evaluate(policy, 200, random).mean())
        .isWithin(0.02)
        .of(32.0 / 21);
    if (mdp.discount() == 0) {
      assertThrows(IllegalArgumentException.class, () -> episodes.get(0).discountedReturn(0));
    }
  }

  @Test
  void aLogMayBeginWithPlainSteps() {
    var builder = Trajectory.<Integer, String>startingIn(0);
    IntStream.rangeClosed(1, 20).forEach(s -> builder.step("go", 1, s, s == 10 ? 3 : 1));
    assertThat(builder.ended().time(9)).isEqualTo(9.0);
    assertThat(builder.ended().time(20)).isEqualTo(22.0);
  }
}
