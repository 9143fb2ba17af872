package dev.bellman.longrun;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.longrun.Queues.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedOptimum;
import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.PolicyLottery;
import dev.bellman.analysis.Constrained;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final String RISKY = "risky";

  private static MdpBuilder<Integer, String> gamble() {
    return Mdp.builder(range(1), List.of(RISKY, "safe"))
        .initial(0)
        .transition((s, a, next) -> next.to(s, 1))
        .reward("pay", (s, a) -> a.equals(RISKY) ? 10 : 2)
        .measure("risk", (s, a) -> a.equals(RISKY) ? 1 : 0);
  }

  private final Constrained<Integer, String> halved =
      Constrained.of(gamble().discount(0.5).build());

  @Test
  void aLimitIsMetByChanceAndProvedKept() {
    ConstrainedSolution<Integer, String> best = halved.atMost("risk", 0.5).solve();
    assertThat(best.expectedReturn()).isWithin(best.errorBound() + best.policyLossBound()).of(8);
    assertThat(best.policyLossBound()).isLessThan(1e-11);
    assertThat(best.policy().probability(0, RISKY)).isWithin(1e-12).of(0.25);
    assertThat(best.measure("risk").expectedReturn()).isAtMost(0.5);
    assertThat(best.limitExcessBound()).isEqualTo(0);
    assertThat(best.shadowPrices().get(0)).isWithin(1e-9).of(8);
    assertThat(best.toString()).containsMatch("risk at most 0.5 +0.5 +8");
  }

  @Test
  void noCoinIsTossedWhereOnePolicyWillDo() {
    for (double limit : new double[] {0, 2, 3}) {
      ConstrainedSolution<Integer, String> best = halved.atMost("risk", limit).solve();
      assertThat(best.randomizedStates()).isEmpty();
      assertThat(best.expectedReturn()).isWithin(1e-12).of(limit == 0 ? 4 : 20);
    }
  }

  @Test
  void noLimitLeavesThePlainOptimum() {
    assertThat(halved.solve().expectedReturn()).isWithin(1e-12).of(20);
  }

  @Test
  void aLongRunIsAModelLikeAnyOther() {
    Constrained<Integer, String> average = Constrained.of(gamble().buildLongRun());
    assertThat(average.atMost("risk", 0.25).solve().fromStart()).isWithin(1e-11).of(4);
  }

  @Test
  void aMeasureCanBeHeldAtOneValue() {
    ConstrainedSolution<Integer, String> best = halved.atMost("risk", 1).atLeast("risk", 1).solve();
    assertThat(best.expectedReturn()).isWithin(1e-11).of(12);
    assertThat(best.limitExcessBound()).isLessThan(1e-13);
  }

  @Test
  void aRewardThatCancelsToZeroIsAnswered() {
    Mdp<Integer, Integer> fairBet =
        Mdp.builder(range(1), range(2))
            .discount(0.5)
            .initial(0)
            .transition((s, a, next) -> next.to(s, 0.5, 1).to(s, 0.5, -1))
            .measure("risk", (s, a) -> 1 - a)
            .build();
    assertThat(Constrained.of(fairBet).atMost("risk", 1).solve().expectedReturn()).isEqualTo(0);
  }

  @Test
  void aLimitThatCannotBeMetIsRefusedWithWhatCan() {
    InfeasibleLimitsException alone =
        assertThrows(InfeasibleLimitsException.class, halved.atMost("risk", -1)::solve);
    assertThat(alone)
        .hasMessageThat()
        .isEqualTo("no policy keeps risk at most -1: the least attainable is 0");
    InfeasibleLimitsException together =
        assertThrows(
            InfeasibleLimitsException.class, halved.atMost("risk", 0.5).atLeast("pay", 12)::solve);
    assertThat(together).hasMessageThat().contains("risk at most 0.5 and pay at least 12 together");
    assertThat(together.attainable().get(1)).isWithin(1e-9).of(20);
    assertThat(together.closest().get(1)).isWithin(1e-9).of(4 + 8 * together.closest().get(0));
  }

  @Test
  void stepsOfDifferentLengthsAreWeighedByTheirTime() {
    MdpBuilder<Integer, String> timed =
        gamble().duration((s, a) -> a.equals(RISKY) ? 1 : 4).discountRate(0.1);
    // A share p of the steps is risky: p / (p + 4 (1 − p)) = 0.2 at p = 1/2.
    ConstrainedLongRunSolution<Integer, String> average =
        LongRun.of(timed.build()).atMost("risk", 0.2).solve();
    assertThat(average.policy().probability(0, RISKY)).isWithin(1e-12).of(0.5);
    assertThat(average.gain()).isWithin(1e-11).of(2.4);
    double decay = 1 - (Math.exp(-0.1) + Math.exp(-0.4)) / 2;
    ConstrainedSolution<Integer, String> total =
        Constrained.of(timed.build()).atMost("risk", 0.5 / decay).solve();
    assertThat(total.policy().probability(0, RISKY)).isWithin(1e-11).of(0.5);
    assertThat(total.expectedReturn()).isWithin(1e-10).of(6 / decay);
  }

  /** State 1 pays 1 with a risk of 1. The action is the next state, where that is allowed. */
  private static ConstrainedLongRun<Integer, Integer> rooms(int start, String... moves) {
    return LongRun.of(
            Mdp.builder(range(3), range(3))
                .discount(1)
                .initial(start)
                .available((s, a) -> moves[s].contains(a.toString()))
                .transition((s, a, next) -> next.to(a, 1))
                .reward((s, a) -> s == 1 && a == 1 ? 1 : s.equals(a) ? 0 : -1)
                .measure("risk", (s, a) -> s == 1 ? 1 : 0)
                .build())
        .atMost("risk", 0.25);
  }

  @Test
  void aCoinOnTheWaySplitsPlayBetweenClasses() {
    ConstrainedLongRunSolution<Integer, Integer> best = rooms(0, "12", "1", "2").solve();
    assertThat(best.policy().probability(0, 1)).isWithin(1e-12).of(0.25);
    assertThat(best.gain()).isWithin(1e-12).of(0.25);
  }

  @Test
  void classesThatCanReachEachOtherAreJoinedByRareMoves() {
    ConstrainedLongRunSolution<Integer, Integer> best = rooms(1, "1", "12", "12").solve();
    assertThat(best.gain()).isWithin(1e-8).of(0.25);
    assertThat(best.measure("risk").gain()).isAtMost(0.25);
    assertThat(best.policy().probability(1, 2)).isLessThan(1e-6);
  }

  @Test
  void stayingForEverByChanceTakesALottery() {
    ConstrainedLongRun<Integer, Integer> question = rooms(1, "1", "12", "2");
    assertThat(assertThrows(NoStationaryOptimumException.class, question::solve))
        .hasMessageThat()
        .contains("0.25, takes one draw at the start among 2 policies");
    PolicyLottery<Integer, Integer> lottery = question.lottery();
    assertThat(lottery.gain()).isWithin(lottery.errorBound() + lottery.policyLossBound()).of(0.25);
    assertThat(lottery.limitExcessBound()).isEqualTo(0);
    // One of the two has a risk of 1, so neither may claim the limit for itself.
    for (LongRunEvaluation<Integer, Integer> drawn : lottery.evaluations()) {
      assertThat(drawn).isNotInstanceOf(ConstrainedOptimum.class);
      assertThat(drawn.toString()).containsMatch("policy . of a lottery");
      assertThat(drawn.toString()).doesNotContain("limit");
    }
  }

  @Test
  void tiesEverywhereStillNeedOneCoinForEachLimit() {
    // The reward is the measure, so every policy that meets the limit exactly is optimal.
    Mdp<Integer, Integer> ring =
        Mdp.builder(range(3000), range(2))
            .discount(0.999)
            .initial(0)
            .transition(
                (s, a, next) -> next.to((s + 1 + a) % 3000, 0.5).otherwise((7 * s + 1) % 3000))
            .reward((s, a) -> a)
            .measure("effort", (s, a) -> a)
            .build();
    ConstrainedSolution<Integer, Integer> total =
        Constrained.of(ring).atMost("effort", 300).solve();
    assertThat(total.expectedReturn()).isWithin(1e-6).of(300);
    assertThat(total.randomizedStates().size()).isAtMost(1);
    ConstrainedLongRunSolution<Integer, Integer> average =
        LongRun.of(ring).atMost("effort", 0.3).solve();
    assertThat(average.gain()).isWithin(1e-8).of(0.3);
    assertThat(average.randomizedStates().size()).isAtMost(1);
  }

  @Test
  void aLargeModelKeepsTwoLimits() {
    Mdp<Integer, Integer> tandem = Queues.tandem(60).build();
    ConstrainedSolution<Integer, Integer> total =
        Constrained.of(tandem).atLeast("first", 60).atLeast("second", 50).solve();
    assertThat(total.limitExcessBound()).isEqualTo(0);
    assertThat(total.randomizedStates()).hasSize(2);
    ConstrainedLongRunSolution<Integer, Integer> average =
        LongRun.of(tandem).atMost("first", 0.55).atMost("second", 0.56).solve();
    assertThat(average.limitExcessBound()).isEqualTo(0);
    assertThat(average.randomizedStates()).hasSize(2);
  }

  @Test
  void badQuestionsAreRefusedAtOnce() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> halved.atMost("rsik", 1)))
        .hasMessageThat()
        .contains("risk");
    assertThrows(IllegalArgumentException.class, () -> halved.atMost("risk", Double.NaN));
  }
}
