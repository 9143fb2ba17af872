package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.MonteCarlo;
import dev.bellman.simulation.SampledReturns;
import dev.bellman.simulation.Simulator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

/** Returns that no grid holds: with many states or steps, without an end in sight, or in time. */
class HardRisksTest {
  private static final Policy<Integer, Integer> ONLY = Policy.of(s -> 0);

  private final RandomGenerator random = new SplittableRandom(1);

  private static MdpBuilder<Integer, Integer> states(int count) {
    return Mdp.builder(IntStream.range(0, count).boxed().toList(), List.of(0)).initial(0);
  }

  /** Earns 1 in each unit of time until it fails, at the rate 2. */
  private static MdpBuilder<Integer, Integer> machine() {
    return states(2).terminal(s -> s == 1).rates((s, a, next) -> next.to(1, 2)).rewardRate(s -> 1);
  }

  private static void assertHolds(Enclosure found, double truth, double width) {
    assertThat(found.lower()).isAtMost(truth);
    assertThat(found.upper()).isAtLeast(truth);
    assertThat(found.width()).isAtMost(width);
  }

  private static void assertCovers(ConfidenceInterval found, double truth, double width) {
    assertHolds(new Enclosure(found.lower(), found.upper()), truth, width);
  }

  private static void assertWithinCantelli(ReturnDistribution risk, double mean, double deviation) {
    double slack = 1e-4 * deviation;
    assertHolds(risk.mean(), mean, slack);
    for (double p : new double[] {0.01, 0.5, 0.95}) {
      double least = mean - deviation * Math.sqrt((1 - p) / p) - slack;
      assertThat(risk.quantile(p).lower()).isAtLeast(least);
      assertThat(risk.quantile(p).upper())
          .isAtMost(mean + deviation * Math.sqrt(p / (1 - p)) + slack);
      assertThat(risk.conditionalValueAtRisk(p).lower()).isAtLeast(least);
    }
    assertThat(risk.probabilityAtMost(mean - 3 * deviation).upper()).isAtMost(0.1001);
    assertThat(risk.probabilityAbove(mean + 3 * deviation).upper()).isAtMost(0.1001);
  }

  @Test
  void manyStatesKeepTheBoundsOfTheirMomentsAndPointToSampling() {
    Mdp<Integer, Integer> mdp =
        states(28_000)
            .discount(0.99)
            .transition(
                (s, a, next) -> next.to((s + 1) % 28_000, 0.5, 40.68).to((3 * s) % 28_000, 0.5, 0))
            .build();
    Policy<Integer, Integer> policy = ONLY;
    double deviation = 20.34 / Math.sqrt(1 - 0.99 * 0.99);

    ReturnDistribution risk = ReturnDistribution.of(mdp, policy);
    SampledReturns sample = MonteCarlo.of(mdp).distribution(policy, 5000, random);
    ConfidenceInterval median = sample.quantile(0.5);

    assertWithinCantelli(risk, 2034, deviation);
    assertThat(risk.quantile(1e-12).lower()).isAtLeast(0);
    assertThat(risk.quantile(1).upper()).isAtMost(4068.001);
    assertThat(risk.isWide()).isTrue();
    assertThat(risk.toString()).contains("MonteCarlo.distribution");
    // The return is symmetric about its mean.
    assertCovers(median, 2034, 0.15 * deviation);
    assertThat(sample.toString()).startsWith("5,000 episodes, with confidence 0.95");
  }

  @Test
  void aLongHorizonKeepsItsMean() {
    int steps = 100_000;
    Mdp<Integer, Integer> mdp =
        states(2)
            .horizon(steps)
            .transition((s, a, next) -> next.to(0, 0.5, Math.PI).to(1, 0.5, -1))
            .build();

    ReturnDistribution risk = ReturnDistribution.of(mdp, ONLY);

    assertWithinCantelli(risk, steps * (Math.PI - 1) / 2, (Math.PI + 1) / 2 * Math.sqrt(steps));
    int wins = new BinomialDistribution(steps, 0.5).inverseCumulativeProbability(0.05);
    assertThat(risk.quantile(0.05).contains(wins * Math.PI - (steps - wins))).isTrue();
  }

  @Test
  void theCostUntilTheEndIsGeometric() {
    // The end is a state that costs nothing for ever.
    Mdp<Integer, Integer> mdp =
        states(2)
            .discount(1)
            .minimize()
            .transition((s, a, next) -> next.to(1, 0.1).otherwise(s))
            .reward(s -> s == 0 ? 3 : 0)
            .build();

    ReturnDistribution costs = ReturnDistribution.of(mdp, ONLY);

    assertHolds(costs.quantile(0.5), 21, 0);
    assertHolds(costs.probabilityAbove(30), Math.pow(0.9, 10), 1e-11);
    // It has no memory, so past 10 steps it costs its mean again.
    assertHolds(costs.conditionalValueAtRisk(Math.pow(0.9, 10)), 60, 1e-4);
    assertHolds(costs.probabilityAtMost(2.9), 0, 0);
    assertThat(costs.quantile(1).upper()).isPositiveInfinity();
    assertThat(costs.isWide()).isFalse();
    assertCovers(MonteCarlo.of(mdp).distribution(ONLY, 20_000, random).quantile(0.5), 21, 0);
  }

  @Test
  void aPrizeAtTheEndHasARangeThoughPlayCanCycle() {
    Mdp<Integer, Integer> ruin =
        Mdp.builder(List.of(0, 1, 2, 3, 4), List.of(0))
            .initial(1)
            .discount(1)
            .terminal(s -> s % 4 == 0)
            .rates((s, a, next) -> next.to(s - 1, 7, s == 1 ? -1 : 0).to(s + 1, 7, s == 3 ? 3 : 0))
            .build();

    ReturnDistribution risk = ReturnDistribution.of(ruin, ONLY);

    assertHolds(risk.probabilityOfLoss(), 0.75, 1e-11);
    assertHolds(risk.quantile(1), 3, 1e-11);
    assertHolds(risk.conditionalValueAtRisk(1e-20), -1, 1e-11);
  }

  @Test
  void aDiscountRateMakesTheReturnOfALifetimeUniform() {
    // With r equal to the failure rate, e^(−r τ) is uniform, and the return is (1 − that) / r.
    Mdp<Integer, Integer> mdp = machine().discountRate(2).build();

    ReturnDistribution risk = ReturnDistribution.of(mdp, ONLY);
    SampledReturns sample = MonteCarlo.of(mdp).distribution(ONLY, 50_000, random);

    assertWithinCantelli(risk, 0.25, 0.5 / Math.sqrt(12));
    assertThat(risk.quantile(0.5).width()).isWithin(1e-5).of(1 / Math.sqrt(12));
    assertHolds(risk.probabilityOfLoss(), 0, 0);
    assertHolds(risk.probabilityAbove(0.5001), 0, 0);
    assertThat(risk.isWide()).isTrue();
    for (double p : new double[] {0.01, 0.3, 0.9}) {
      assertCovers(sample.quantile(p), p / 2, 0.01);
      assertCovers(sample.probabilityAtMost(p / 2), p, 0.02);
      assertCovers(sample.conditionalValueAtRisk(p), p / 4, 0.01);
    }
    assertThat(
            assertThrows(
                InvalidModelException.class,
                () -> ReturnDistribution.of(mdp, ONLY, Options.defaults().tolerance(0.01))))
        .hasMessageThat()
        .contains("MonteCarlo.distribution");
  }

  @Test
  void aProcessThatSwapsForEverHasTheVarianceOfItsAutocovariance() {
    // From a random state the rate is ±1 with the autocovariance e^(−2λ|t|).
    Mdp<Integer, Integer> mdp =
        Mdp.builder(List.of(0, 1), List.of(0))
            .initialChances(start -> start.add(0, 0.5).add(1, 0.5))
            .rates((s, a, next) -> next.to(1 - s, 3))
            .rewardRate(s -> 2 * s - 1)
            .discountRate(0.5)
            .build();

    assertThat(ReturnDistribution.of(mdp, ONLY).quantile(0.5).upper())
        .isWithin(1e-5)
        .of(Math.sqrt(1 / (0.5 * (0.5 + 2 * 3))));
    assertCovers(
        MonteCarlo.of(mdp).distribution(ONLY, 5000, random).probabilityOfLoss(), 0.5, 0.05);
  }

  @Test
  void sampledIntervalsHoldTogetherAtTheStatedRate() {
    MonteCarlo<Integer, Integer> costs =
        MonteCarlo.of(machine().discount(1).minimize().build()).confidence(0.8);
    int missed = 0;
    for (int run = 0; run < 200; run++) {
      SampledReturns sample = costs.distribution(ONLY, 300, random);
      boolean holds = Double.isFinite(sample.conditionalValueAtRisk(0.05).upper());
      for (double p = 0.005; p < 1; p += 0.045) {
        holds &= sample.quantile(p).contains(-Math.log1p(-p) / 2);
        holds &= sample.conditionalValueAtRisk(p).contains((1 - Math.log(p)) / 2);
      }
      missed += holds ? 0 : 1;
    }
    assertThat(missed).isAtMost(40);
  }

  @Test
  void anEnvironmentNeedsARangeForATailMeanButNotForAQuantile() {
    Environment<Integer, Integer> lifetime =
        Simulator.of(machine().discount(1).build()).environment();
    MonteCarlo<Integer, Integer> open = MonteCarlo.of(lifetime, 1);

    SampledReturns sample = open.distribution(ONLY, 20_000, random);

    assertCovers(sample.quantile(0.5), Math.log(2) / 2, 0.03);
    assertThat(sample.conditionalValueAtRisk(0.5).lower()).isNegativeInfinity();
    assertCovers(
        open.returnRange(0, 100).distribution(ONLY, 20_000, random).conditionalValueAtRisk(0.5),
        (1 - Math.log(2)) / 2,
        0.02);
  }

  @Test
  void samplingRefusesAResultThatTheDefaultStepLimitHasSpoilt() {
    MonteCarlo<Integer, Integer> slow =
        MonteCarlo.of(
            states(2)
                .discount(0.99999)
                .transition((s, a, next) -> next.to(0, 0.5, 1).to(1, 0.5))
                .build());

    assertThat(assertThrows(NotConvergedException.class, () -> slow.evaluate(ONLY, 5, random)))
        .hasMessageThat()
        .contains("raise stepLimit");
    assertThrows(NotConvergedException.class, () -> slow.distribution(ONLY, 5, random));
    assertThat(slow.stepLimit(3_000_000).evaluate(ONLY, 2, random).mean()).isWithin(500).of(50_000);
  }
}
