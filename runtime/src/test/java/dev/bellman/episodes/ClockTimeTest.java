package dev.bellman.episodes;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.MarkovChain;
import dev.bellman.MarkovChain.Occupancy;
import dev.bellman.MarkovChain.StateDistribution;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.analysis.Reachability;
import dev.bellman.simulation.MonteCarlo;
import dev.bellman.simulation.Simulator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTimeTest {
  private static final Policy<Integer, Integer> ONLY = Policy.of(s -> 0);

  private static MdpBuilder<Integer, Integer> queue(int room) {
    return Tasks.numbered(room + 1, 1)
        .initial(0)
        .rates(
            (n, a, next) -> {
              if (n < room) next.to(n + 1, 1.0);
              if (n > 0) next.to(n - 1, 2.0);
            });
  }

  /** Goes through its stages at one rate, so the time to the last has Erlang's distribution. */
  private static Mdp<Integer, Integer> stages(int count, double rate) {
    return Tasks.numbered(count + 1, 1)
        .initial(0)
        .terminal(s -> s == count)
        .rates((s, a, next) -> next.to(s + 1, rate))
        .build();
  }

  /** Ends at the rate 1 or 4, whichever action is taken. */
  private static MdpBuilder<Integer, Integer> twoSpeeds() {
    return Mdp.builder(List.of(0, 1), List.of(0, 1))
        .initial(0)
        .terminal(s -> s == 1)
        .rates((s, a, next) -> next.to(1, a == 0 ? 1 : 4));
  }

  private static void assertRefused(String advice, Executable call) {
    assertThat(assertThrows(InvalidModelException.class, call)).hasMessageThat().contains(advice);
  }

  private static void assertChance(Reachability.Result<?, ?> result, double truth, double slack) {
    assertThat(result.relativeErrorBound()).isAtMost(1e-7);
    assertThat(result.fromStart() / truth).isWithin(result.relativeErrorBound() + slack).of(1);
  }

  @Test
  void aQueueReachesALengthByATime() {
    Mdp<Integer, Integer> mdp = queue(10).build();
    Policy<Integer, Integer> policy = ONLY;

    double soon = Reachability.of(mdp, n -> n >= 2).withinTime(1.0).under(policy).fromStart();
    double empty = MarkovChain.of(mdp, policy).distributionAtTime(8.0).probability(0);

    // The rates of the two phases are the roots of x² − 4x + 1.
    double slow = 2 - Math.sqrt(3);
    double fast = 2 + Math.sqrt(3);
    double truth = 1 - (fast * Math.exp(-slow) - slow * Math.exp(-fast)) / (fast - slow);
    assertThat(soon).isWithin(1e-15).of(truth);
    assertThat(soon).isWithin(1e-10).of(0.1777365761);
    assertThat(empty).isWithin(0.01).of(0.5);
    Reachability<Integer, Integer> question =
        Reachability.of(queue(10).buildLongRun(), n -> n >= 2).withinTime(1);
    assertThat(question.max().fromStart()).isEqualTo(soon);
    assertThat(question.min().fromStart()).isEqualTo(soon);
    assertThat(question.max().toString()).contains("by time 1");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-40, 1e-4, 1, 1e5, 1e40})
  void theUnitOfTimeChangesNothing(double unit) {
    Mdp<Integer, Integer> mdp = stages(1, 0.005 * unit);
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, ONLY);

    assertChance(
        Reachability.of(mdp, s -> s == 1).withinTime(365 / unit).max(), -Math.expm1(-1.825), 1e-15);
    assertThat(chain.distributionAtTime(365 / unit).probability(0))
        .isWithin(1e-15)
        .of(Math.exp(-1.825));
    assertThat(chain.episodeDuration().fromStart() * unit).isWithin(1e-12).of(200);
    assertThat(chain.occupancy().of(0) * unit).isWithin(1e-12).of(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20, 140})
  void aTinyChanceKeepsItsDigits(int count) {
    double truth = Gamma.regularizedGammaP(count, 0.5, 1e-16, 1000);
    Mdp<Integer, Integer> mdp = stages(count, 1);

    assertChance(Reachability.of(mdp, s -> s == count).withinTime(0.5).max(), truth, 1e-12);
    assertThat(MarkovChain.of(mdp, ONLY).distributionAtTime(0.5).probability(count) / truth)
        .isWithin(1e-11)
        .of(1);
  }

  @Test
  void aLargeChainGivesTheSameBitsOnAnyThreads() {
    Mdp<Integer, Integer> mdp = stages(25_000, 10);
    Reachability<Integer, Integer> question = Reachability.of(mdp, s -> s == 25_000).withinTime(10);
    Reachability.Result<Integer, Integer> one = question.max(Options.defaults().threads(1));

    assertThat(one.from(24_900)).isWithin(1e-11).of(Gamma.regularizedGammaP(100, 100));
    assertThat(question.max(Options.defaults().threads(2)).from(24_900))
        .isEqualTo(one.from(24_900));
    assertThat(one.from(0)).isEqualTo(Double.MIN_VALUE);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e3, 1e7, 1e11})
  void aStiffChainIsAnsweredInFewIterations(double fast) {
    // It flickers between 0 and 1, and fails from both at the same slow rate.
    Mdp<Integer, Integer> mdp =
        Tasks.numbered(3, 1)
            .initial(0)
            .terminal(s -> s == 2)
            .rates((s, a, next) -> next.to(1 - s, s == 0 ? fast : 3 * fast).to(2, 1e-4))
            .build();
    Options few = Options.defaults().maxIterations(100);

    assertChance(
        Reachability.of(mdp, s -> s == 2).withinTime(1000).max(few), -Math.expm1(-0.1), 1e-15);
    StateDistribution<Integer> then = MarkovChain.of(mdp, ONLY, few).distributionAtTime(1000);
    assertThat(then.probability(1)).isWithin(then.errorBound() + 1e-16).of(Math.exp(-0.1) / 4);
  }

  @Test
  void aLargeChainThatHasSettledSkipsItsTicks() {
    Options few = Options.defaults().maxIterations(100_000);
    Mdp<Integer, Integer> mdp = queue(2500).build();

    StateDistribution<Integer> then = MarkovChain.of(mdp, ONLY, few).distributionAtTime(100_000);

    assertThat(then.probability(3)).isWithin(then.errorBound()).of(1.0 / 16);
  }

  @Test
  void aRandomPolicyKeepsItsActionUntilTheNextEvent() {
    Mdp<Integer, Integer> mdp = twoSpeeds().discount(1).build();
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, mdp.uniformPolicy());
    double waiting = (Math.exp(-0.5) + Math.exp(-2)) / 2;

    assertChance(
        Reachability.of(mdp, s -> s == 1).withinTime(0.5).under(mdp.uniformPolicy()),
        1 - waiting,
        1e-15);
    assertThat(chain.distributionAtTime(0.5).probability(0)).isWithin(1e-15).of(waiting);
    assertThat(chain.episodeDuration().fromStart()).isEqualTo(0.625);
    assertThat(chain.occupancy().of(0, 1)).isEqualTo(0.125);
  }

  @Test
  void occupancyIsDiscountedTime() {
    Mdp<Integer, Integer> mdp = twoSpeeds().discountRate(0.5).build();
    Occupancy<Integer, Integer> time = MarkovChain.of(mdp, mdp.uniformPolicy()).occupancy();
    Mdp<Integer, Integer> shifts =
        Mdp.builder(List.of(0, 1), List.of(0))
            .initial(0)
            .transition((s, a) -> 1 - s)
            .duration((s, a) -> s == 0 ? 1 : 3)
            .discountRate(0.1)
            .build();

    assertThat(time.of(0, 0)).isWithin(1e-15).of(0.5 / 1.5);
    assertThat(time.ofAction(1)).isWithin(1e-15).of(0.5 / 4.5);
    assertThat(MarkovChain.of(shifts, ONLY).occupancy().of(0))
        .isWithin(1e-14)
        .of(10 * Math.expm1(-0.1) / Math.expm1(-0.4));
    assertRefused("share", MarkovChain.of(queue(2).buildLongRun(), ONLY)::occupancy);
  }

  @Test
  void onlyWhatIsImpossibleOrGivenIsExact() {
    Mdp<Integer, Integer> mdp = queue(4).build();
    Reachability<Integer, Integer> full = Reachability.of(mdp, n -> n == 4);

    assertThat(full.withinTime(0).max().from(3)).isEqualTo(0);
    assertThat(full.withinTime(0).max().from(4)).isEqualTo(1);
    assertThat(full.withinTime(1e-300).max().from(0)).isGreaterThan(0);
    assertThat(full.withinTime(1e6).max().from(0)).isEqualTo(Math.nextDown(1.0));
    assertThat(full.withinTime(1).avoiding(n -> n == 2).max().from(1)).isEqualTo(0);
    assertThat(full.withinTime(1).avoiding(n -> n == 2).max().from(3))
        .isWithin(1e-15)
        .of(-Math.expm1(-3) / 3);
    assertThat(Reachability.of(mdp, n -> false).withinTime(1).max().fromStart()).isEqualTo(0);
    assertThat(MarkovChain.of(mdp, ONLY).distributionAtTime(0).toMap()).containsExactly(0, 1.0);
  }

  @Test
  void stepsAreNotCountedWhereTheyTakeTime() {
    Mdp<Integer, Integer> rates = queue(2).build();
    Mdp<Integer, Integer> durations =
        Tasks.numbered(2, 1).initial(0).transition((s, a) -> 1).duration((s, a) -> 2).build();
    Policy<Integer, Integer> byStep = Policy.timed((t, s) -> 0);
    SplittableRandom random = new SplittableRandom(1);

    for (Mdp<Integer, Integer> mdp : List.of(rates, durations)) {
      assertRefused("withinTime", () -> Reachability.of(mdp, s -> s == 1).within(365));
      assertRefused("distributionAtTime", () -> MarkovChain.of(mdp, ONLY).distributionAt(8));
      assertRefused("episodeDuration", MarkovChain.of(mdp, ONLY)::episodeLength);
      assertRefused("not the time", () -> Simulator.of(mdp).run(byStep, random));
      assertRefused("not the time", () -> MonteCarlo.of(mdp).evaluate(byStep, 2, random));
    }
    assertRefused("needs rates", () -> Reachability.of(durations, s -> s == 1).withinTime(1));
    assertRefused("needs rates", () -> MarkovChain.of(durations, ONLY).distributionAtTime(1));
  }

  @Test
  void refusesWhatItCannotAnswer() {
    Mdp<Integer, Integer> steps = Tasks.gambler(4, 0.4, 1);
    Reachability<Integer, Integer> ending =
        Reachability.of(twoSpeeds().discount(1).build(), s -> s == 1);

    assertRefused("use within", () -> Reachability.of(steps, s -> s == 4).withinTime(1));
    assertRefused("under(policy)", ending.withinTime(1)::max);
    for (double time : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThrows(IllegalArgumentException.class, () -> ending.withinTime(time));
    }
    for (double time : new double[] {1e30, Double.MAX_VALUE}) {
      NotConvergedException refusal =
          assertThrows(NotConvergedException.class, () -> ending.withinTime(time).under(ONLY));
      assertThat(refusal.iterations()).isEqualTo(0);
    }
  }

  @Test
  void tooManyStepsForTheToleranceAreRefusedAtOnce() {
    Mdp<Integer, Integer> rare =
        Tasks.numbered(2, 1).transition((s, a, next) -> next.to(1, 1e-9).otherwise(s)).build();
    Reachability<Integer, Integer> question =
        Reachability.of(rare, s -> s == 1).within(100_000_000);

    assertThat(assertThrows(NotConvergedException.class, question::max).iterations()).isAtMost(1);
    assertThat(assertThrows(NotConvergedException.class, () -> question.under(ONLY)).iterations())
        .isAtMost(1);
  }
}
