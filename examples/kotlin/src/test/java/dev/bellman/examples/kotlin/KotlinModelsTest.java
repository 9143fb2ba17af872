package dev.bellman.examples.kotlin;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.examples.kotlin.Pump.Condition;
import dev.bellman.examples.kotlin.Pump.Work;
import org.junit.jupiter.api.Test;

class KotlinModelsTest {
  @Test
  void anObjectsNamedPolicyIsGenerated() {
    assertThat(RobotMdp.create().evaluate(RobotMdp.cautious()).value(Charge.LOW))
        .isWithin(1e-6)
        .of(1 / (1 - 0.9));
  }

  @Test
  void aDataClassStandsForEveryCombination() {
    var pump = PumpMdp.create();

    assertThat(pump.states()).hasSize(4 * 2);
    assertThat(pump.initial()).containsExactly(new Condition(0, false), 1.0);
    assertThat(pump.probability(new Condition(2, false), Work.RUN, new Condition(3, true)))
        .isWithin(1e-15)
        .of(0.2);
  }

  @Test
  void eachRewardOfACompanionIsPaidOnce() {
    assertThat(PumpMdp.create().reward(new Condition(2, true), Work.RUN))
        .isWithin(1e-12)
        .of(4 + 15);
  }

  @Test
  void aClassUsesItsParametersAndNotTheSamples() {
    var best = KioskMdp.create(new Kiosk(1, 10)).solve();

    // Refill when empty: full = 5 + 0.9 (full + empty) / 2, empty = full − 3.
    assertThat(best.model().states()).containsExactly(0, 1);
    assertThat(best.value(1)).isWithin(1e-6).of((5 - 1.35) / 0.1);
  }

  @Test
  void theLastTicketOnTheLastDayGoesAtTheBestExpectedPrice() {
    var best = TicketSaleKt.ticketSale(1, 1).solve();

    assertThat(best.action(0, 1)).isEqualTo(35);
    assertThat(best.expectedReturn()).isWithin(1e-9).of(35 * 25 / 60.0 + 5 * 35 / 60.0);
  }

  @Test
  void theKnightsValuesAgreeWithADirectRecursion() {
    var best = DuelMdp.create().solve();

    assertThat(best.model().states()).hasSize(1 + 4 * 4 * 2 + 3);
    assertThat(best.expectedReturn()).isWithin(1e-6).of(duel(4, 4, true));
    assertThat(best.action(new Scene.Fight(1, 4, false))).isEqualTo(Tactic.FLEE);
    assertThat(best.measure(DuelMdp.HOARD).expectedReturn())
        .isWithin(1e-4)
        .of(best.expectedReturn() + 40 * best.measure(DuelMdp.FALLS).expectedReturn());
  }

  @Test
  void theKnightsEvaluatorAgreesWithADirectRecursion() {
    assertThat(DuelEvaluator.action(new Scene.Fight(1, 4, false))).isEqualTo(Tactic.FLEE);
    assertThat(DuelEvaluator.value(new Scene.Fight(3, 2, true)))
        .isWithin(DuelEvaluator.ERROR_BOUND + 1e-12)
        .of(duel(3, 2, true));
  }

  private static double duel(int health, int troll, boolean potion) {
    if (troll <= 0 || health <= 0) {
      return troll <= 0 ? 100 : -40;
    }
    double missed = duel(health - 1, troll, potion);
    double strike = 0.55 * duel(health, troll - 1, potion) + 0.45 * missed;
    double lunge = 0.35 * duel(health, troll - 2, potion) + 0.65 * missed;
    double drink = potion ? duel(Math.min(health + 2, 4), troll, false) : 0;
    return Math.max(Math.max(strike, lunge), Math.max(drink, 0));
  }
}
