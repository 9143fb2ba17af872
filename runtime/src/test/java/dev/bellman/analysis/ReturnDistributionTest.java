package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.UndefinedValueException;
import dev.bellman.fuzz.ReturnChecks;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReturnDistributionTest {
  private static final Policy<String, String> BET =
      Policy.<String, String>of(s -> "bet").named("betting");

  private static MdpBuilder<String, String> bets(double win, double lose) {
    return Mdp.builder(List.of("table"), List.of("bet"))
        .initial("table")
        .transition((s, a, next) -> next.to(s, 0.5, win).to(s, 0.5, lose));
  }

  private static void assertTight(Enclosure found, double truth, double width) {
    assertThat(found.lower()).isAtMost(truth);
    assertThat(found.upper()).isAtLeast(truth);
    assertThat(found.width()).isAtMost(width);
  }

  @Test
  void tenFairBetsAreBinomial() {
    Mdp<String, String> mdp = bets(1, -1).horizon(10).build();
    ReturnDistribution returns = ReturnDistribution.of(mdp, BET);
    Enclosure behind = returns.probabilityAtMost(-2); // 386/1024
    Enclosure median = returns.quantile(0.5); // exactly 0
    assertTight(behind, 386 / 1024.0, 1e-12);
    assertTight(median, 0, 0);
    assertTight(returns.probabilityOfLoss(), 386 / 1024.0, 1e-12);
    assertTight(returns.probabilityAbove(0), 386 / 1024.0, 1e-12);
    assertTight(returns.probabilityAtMost(-10.5), 0, 0);
    assertTight(returns.probabilityAtMost(10), 1, 0);
    // The worst 16 of 1,024 sequences: one loses 10, ten lose 8, and five of those that lose 6.
    assertTight(returns.conditionalValueAtRisk(1 / 64.0), -(10 + 80 + 30) / 16.0, 1e-10);
    assertThat(returns.toString())
        .containsMatch("Return of betting\n(?s).*chance of a loss +0.376953 +0.376954");
  }

  @Test
  void rewardsWithACommonUnitNeedNoRounding() {
    for (double stake : new double[] {0.1, 12_345_678, 3e-200}) {
      var returns = ReturnDistribution.of(bets(stake, -stake).horizon(10).build(), BET);
      assertTight(returns.probabilityOfLoss(), 386 / 1024.0, 1e-12);
    }
  }

  @Test
  void theWorstCostsAreTheHighest() {
    var costs = ReturnDistribution.of(bets(0, 5).minimize().horizon(2).build(), BET);
    assertTight(costs.conditionalValueAtRisk(0.5), 7.5, 1e-12);
    assertTight(costs.quantile(0.2), 0, 0);
    assertTight(costs.probabilityAbove(5), 0.25, 1e-12);
  }

  @Test
  void coinTossesDiscountedByAHalfAreUniform() {
    var uniform = ReturnDistribution.of(bets(1, 0).discount(0.5).build(), BET);
    for (double p : new double[] {0.01, 0.3, 0.77}) {
      assertTight(uniform.probabilityAtMost(2 * p), p, 2e-4);
      assertTight(uniform.quantile(p), 2 * p, 4e-4);
      assertTight(uniform.conditionalValueAtRisk(p), p, 4e-4);
    }
    assertTight(uniform.probabilityOfLoss(), 0, 0);
  }

  /** The stakes have no common unit to speak of, so the grid is never exact. */
  @Test
  void manyStepsKeepTheBoundsCloseAroundTheBinomial() {
    int steps = 200;
    double win = Math.PI;
    var returns =
        ReturnDistribution.of(
            bets(win, -1).horizon(steps).build(), BET, Options.defaults().tolerance(0.03));
    double mass = Math.pow(0.5, steps);
    double below = 0;
    for (int wins = 0; wins <= steps; wins++) {
      double total = wins * win - (steps - wins);
      assertThat(returns.probabilityAtMost(total - 1e-9).lower()).isAtMost(below + 1e-13);
      below += mass;
      assertThat(returns.probabilityAtMost(total + 1e-9).upper()).isAtLeast(below - 1e-13);
      if (mass > 1e-4) {
        assertTight(returns.quantile(below - mass / 2), total, 0.04);
      }
      mass *= (steps - wins) / (wins + 1.0);
    }
  }

  @Test
  void littleDiscountKeepsTheBoundsCloseAroundASymmetricLaw() {
    double discount = 0.96;
    Options close = Options.defaults().tolerance(0.03);
    var returns = ReturnDistribution.of(bets(1, -1).discount(discount).build(), BET, close);
    assertTight(returns.quantile(0.5), 0, 0.04);
    assertTight(returns.probabilityOfLoss(), 0.5, 0.006);
    assertTight(returns.mean(), 0, 0.03);
  }

  @Test
  void restingForEverAtNoRewardIsNoLoss() {
    Mdp<String, String> mdp =
        Mdp.builder(List.of("table", "home"), List.of("bet"))
            .discount(0.9)
            .initial("table")
            .transition(
                (s, a, next) -> {
                  if (s.equals("home")) next.to(s, 1);
                  else next.to("home", 0.7).to("home", 0.2, 3).to("home", 0.1, -1);
                })
            .build();
    assertThat(
            ReturnDistribution.of(mdp, BET, Options.defaults().tolerance(0.01))
                .probabilityOfLoss()
                .upper())
        .isWithin(1e-9)
        .of(0.1);
  }

  @Test
  void aToleranceIsMetOrTheCallThrows() {
    Mdp<String, String> mdp = bets(1, -0.7).discount(0.8).build();
    Options close = Options.defaults().tolerance(1e-3);
    assertTight(ReturnDistribution.of(mdp, BET, close).mean(), 0.75, 1e-3);
    Options hurried = close.maxIterations(1);
    assertThat(
            assertThrows(
                NotConvergedException.class, () -> ReturnDistribution.of(mdp, BET, hurried)))
        .hasMessageThat()
        .contains("the tolerance 0.001, which here limits the mean gap");
  }

  @Test
  void almostNoDiscountIsAnsweredPromptly() {
    double discount = 1 - 1e-12;
    var returns = ReturnDistribution.of(bets(1, 0).discount(discount).build(), BET);
    assertTight(returns.mean(), 0.5 / (1 - discount), 1e4);
  }

  @Test
  void refusesWhatHasNoAnswer() {
    Mdp<String, String> endless = bets(1, -1).discount(1).build();
    assertThrows(UndefinedValueException.class, () -> ReturnDistribution.of(endless, BET));
    assertThat(
            assertThrows(
                InvalidModelException.class,
                () -> ReturnDistribution.of(bets(1, 0).buildLongRun(), BET)))
        .hasMessageThat()
        .contains("horizon");
    var returns = ReturnDistribution.of(endless.withHorizon(1), BET);
    assertThrows(IllegalArgumentException.class, () -> returns.quantile(95));
    assertThrows(IllegalArgumentException.class, () -> returns.conditionalValueAtRisk(0));
    assertThrows(IllegalArgumentException.class, () -> returns.probabilityAtMost(Double.NaN));
  }

  @Test
  void boundsHoldTheFullTreeOfReturns() {
    LongStream.range(0, 200).forEach(ReturnChecks::check);
  }
}
