package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.export.Samples.NEVER_REPAIR;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.PolicyComparison.Difference;
import dev.bellman.export.Samples;
import dev.bellman.export.Samples.Job;
import dev.bellman.export.Samples.Machine;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PolicyComparisonTest {
  private final Mdp<Machine, Job> machine = Samples.machine(1).build();

  @Test
  void namesTheBetterActionAndWhatItsAbsenceCosts() {
    for (Mdp<Machine, Job> model : List.of(machine, Samples.machine(-1).minimize().build())) {
      var comparison = PolicyComparison.againstOptimum(model, NEVER_REPAIR);
      double bound = comparison.errorBound() + 1e-14;

      Difference<Machine, Job> worst = comparison.worst().orElseThrow();
      assertThat(comparison.differences()).containsExactly(worst);
      assertThat(worst.step()).isEmpty();
      assertThat(worst.state()).isEqualTo(Machine.WORN);
      assertThat(worst.action()).isEqualTo(Job.RUN);
      assertThat(worst.referenceAction()).isEqualTo(Job.REPAIR);
      assertThat(worst.loss()).isWithin(bound).of(41.0 / 7 - (1.2 + 0.4 * 41 / 7));
      assertThat(worst.regret()).isWithin(bound).of(41.0 / 7 - 2);
      assertThat(comparison.maxRegret()).isWithin(bound).of(41.0 / 7 - 2);
      assertThat(comparison.expectedRegret()).isWithin(bound).of(60.0 / 7 - 6);
      assertThat(comparison.regret(Machine.SCRAPPED)).isEqualTo(0);
    }
  }

  @Test
  void printsATable() {
    Options exact = Options.defaults().tolerance(1e-9);
    String text = PolicyComparison.againstOptimum(machine, NEVER_REPAIR, exact).toString();
    assertThat(text).startsWith("neverRepair against the optimum, error bound ");
    assertThat(text)
        .endsWith(
            """
            Regret: 2.57143 from the start, 3.85714 at most
            Worst: in WORN it takes RUN where REPAIR is better, and loses 3.85714 from there on
            1 difference
            state  takes  better     loss   regret
            WORN   RUN    REPAIR  2.31429  3.85714\
            """);
  }

  @Test
  void aBetterPolicyHasNegativeLossAndNoWorstState() {
    var comparison = PolicyComparison.between(machine, machine.solve().policy(), NEVER_REPAIR);
    // Repairing once is worth -1 + 0.8 * 6 against 2.
    assertThat(comparison.differences().get(0).loss()).isWithin(1e-6).of(-1.8);
    assertThat(comparison.maxRegret()).isWithin(1e-6).of(6 - 60.0 / 7);
    assertThat(comparison.worst()).isEmpty();
  }

  @Test
  void aStochasticPolicyIsChargedForItsCostliestAction() {
    Mdp<String, Integer> model =
        Mdp.builder(List.of("s"), List.of(10, 9, 0))
            .discount(0.5)
            .transition((s, a) -> s)
            .reward((s, a) -> a)
            .build();
    Policy<String, Integer> mix =
        Policy.stochastic((s, c) -> c.add(10, 0.2).add(9, 0.7).add(0, 0.1));
    var worst = PolicyComparison.againstOptimum(model, mix).worst().orElseThrow();
    assertThat(worst.action()).isEqualTo(0);
    assertThat(worst.referenceAction()).isEqualTo(10);
    assertThat(worst.loss()).isWithin(1e-6).of(1.7);
    assertThat(worst.regret()).isWithin(1e-6).of(3.4);
  }

  @Test
  void anEquallyGoodActionIsATieAndNoRegret() {
    Mdp<String, String> model = Samples.loops(List.of("a", "b"), List.of("x", "y")).build();
    var comparison = PolicyComparison.againstOptimum(model, Policy.of(s -> "y"));
    assertThat(comparison.differences()).isEmpty();
    assertThat(comparison.ties()).isEqualTo(2);
    assertThat(comparison.maxRegret()).isAtMost(comparison.errorBound());
    assertThat(comparison.worst()).isEmpty();
  }

  @Test
  void blamesTheStepOfTheMistakeAndNotATieBeforeIt() {
    Mdp<String, String> model =
        Mdp.builder(List.of("s"), List.of("x", "y"))
            .horizon(4)
            .transition((s, a) -> s)
            .rewardAt((t, s, a) -> t == 2 && a.equals("x") ? 5 : 0)
            .build();
    var comparison = PolicyComparison.againstOptimum(model, Policy.of(s -> "y"));
    assertThat(comparison.worst())
        .hasValue(new Difference<>(OptionalInt.of(2), "s", "y", "x", 5, 5));
    assertThat(comparison.regret(0, "s")).isEqualTo(5);
    assertThat(comparison.regret(3, "s")).isEqualTo(0);
    assertThrows(IllegalStateException.class, () -> comparison.regret("s"));
  }

  @Test
  void findsAPolicyThatStandsStillAtNoLoss() {
    Mdp<Integer, String> model =
        Mdp.builder(List.of(0, 1, 2), List.of("finish", "other"))
            .discount(1)
            .terminal(s -> s == 2)
            .transition((s, a) -> s == 1 && a.equals("finish") ? 2 : 1)
            .rewardOnArrival((s, a, next) -> next == 2 ? 1 : 0)
            .build();
    var worst = PolicyComparison.againstOptimum(model, Policy.of(s -> "other")).worst();
    assertThat(worst.orElseThrow().state()).isEqualTo(1);
    assertThat(worst.orElseThrow().regret()).isWithin(1e-6).of(1);
  }

  @Test
  void ranksByLossWithinTheBoundAtALooseTolerance() {
    double[] gap = new Random(1).doubles(200, 1, 2).toArray();
    Mdp<Integer, Boolean> ring =
        Mdp.builder(IntStream.range(0, 200).boxed().toList(), List.of(false, true))
            .discount(0.9)
            .transition((s, a) -> (s + 1) % 200)
            .reward((s, a) -> a ? gap[s] : 0)
            .build();
    var comparison =
        PolicyComparison.againstOptimum(
            ring, Policy.of(s -> false), Options.defaults().tolerance(0.01));
    assertThat(comparison.differences()).hasSize(200);
    assertThat(comparison.differences().stream().map(d -> -d.loss()).toList()).isInOrder();
    for (var difference : comparison.differences()) {
      int s = difference.state();
      double regret =
          IntStream.range(0, 400).mapToDouble(t -> Math.pow(0.9, t) * gap[(s + t) % 200]).sum();
      assertThat(difference.loss()).isWithin(comparison.errorBound()).of(gap[s]);
      assertThat(difference.regret()).isWithin(comparison.errorBound()).of(regret);
    }
    assertThat(comparison.toString()).endsWith("... 190 more");
  }

  @Test
  void refusesResultsOfDifferentModels() {
    var other = machine.withDiscount(0.5).solve();
    var refusal =
        assertThrows(
            IllegalArgumentException.class, () -> PolicyComparison.of(machine.solve(), other));
    assertThat(refusal).hasMessageThat().contains("different models");
  }

  /** Tossing a coin earns 13 in 5 units of time, and the fast job 3 in each. */
  @Test
  void aLongRunLossCountsEachActionByItsTime() {
    LongRun<String, String> jobs =
        Mdp.builder(List.of("ready"), List.of("fast", "slow"))
            .transition((s, a) -> s)
            .duration((s, a) -> a.equals("fast") ? 1 : 4)
            .reward((s, a) -> a.equals("fast") ? 3 : 10)
            .buildLongRun();
    var comparison = PolicyComparison.againstOptimum(jobs, jobs.uniformPolicy());
    assertThat(comparison.regret("ready")).isWithin(1e-6).of(0.4);
    assertThat(comparison.differences().get(0).loss()).isWithin(1e-6).of(0.4);
  }
}
