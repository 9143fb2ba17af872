package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.QFunction;
import dev.bellman.ValueFunction;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** One state and two jobs: the fast one pays 3 and takes 1, the slow one pays 10 and takes 4. */
class TimedOperatorsTest {
  private static final double RATE = 0.1;
  private static final double FAST = Math.exp(-RATE);
  private static final double SLOW = Math.exp(-4 * RATE);

  private final Mdp<String, String> discounted = jobs().discountRate(RATE).build();
  private final LongRun<String, String> longRun = jobs().buildLongRun();

  private static MdpBuilder<String, String> jobs() {
    return Mdp.builder(List.of("shop"), List.of("fast", "slow"))
        .transition((s, a) -> s)
        .duration((s, a) -> a.equals("fast") ? 1 : 4)
        .reward((s, a) -> a.equals("fast") ? 3 : 10);
  }

  @Test
  void withADiscountRateEachActionHasItsOwnDiscount() {
    var operator = discounted.optimalityOperator();
    assertThat(operator.apply(s -> 1).value("shop")).isWithin(1e-12).of(10 + SLOW);
    assertThat(operator.apply(s -> 100).value("shop")).isWithin(1e-12).of(3 + 100 * FAST);
    assertThat(operator.contraction()).isWithin(1e-12).of(FAST);
    assertThat(discounted.greedyPolicy(s -> 1).action("shop")).isEqualTo("slow");
    assertThat(discounted.greedyPolicy(s -> 100).action("shop")).isEqualTo("fast");

    QFunction<String, String> q = discounted.optimalityOperatorOnQ().iterate((s, a) -> 0, 500);
    assertThat(q.q("shop", "slow")).isWithin(1e-9).of(10 + SLOW * 3 / (1 - FAST));
  }

  @Test
  void theBoundOfAPolicysOperatorHoldsAndCloses() {
    double truth = 6.5 / (1 - (FAST + SLOW) / 2);
    var operator = discounted.expectationOperator(discounted.uniformPolicy());
    for (int times : new int[] {0, 5, 500}) {
      ValueFunction<String> values = operator.iterate(s -> 0, times);
      assertThat(values.value("shop")).isWithin(operator.errorBound(values)).of(truth);
    }
    assertThat(operator.errorBound(s -> truth)).isLessThan(1e-10);
  }

  @Test
  void inTheLongRunAStepAddsTheGainOfTheShortestDuration() {
    assertThat(longRun.optimalityOperator().apply(s -> 7).value("shop")).isWithin(1e-12).of(10);
    assertThat(longRun.expectationOperator(longRun.uniformPolicy()).apply(s -> 0).value("shop"))
        .isWithin(1e-12)
        .of(13.0 / 5);
    assertThat(longRun.greedyPolicy(s -> 0).action("shop")).isEqualTo("fast");
    assertThat(longRun.solve().q("shop", "slow")).isWithin(1e-9).of(2.5);
  }

  @Test
  void aGreedyStepFromALongRunResultPrefersGainToBias() {
    var doors =
        Mdp.builder(List.of("hall", "poor", "rich"), List.of("poor", "rich"))
            .transition((s, a) -> s.equals("hall") ? a : s)
            .reward((s, a) -> s.equals("hall") && a.equals("rich") ? -999 : 0)
            .reward(s -> s.equals("rich") ? 5 : 1)
            .buildLongRun();
    var thrifty = doors.evaluate(Policy.of(s -> "poor"));
    assertThat(doors.greedyPolicy(thrifty).action("hall")).isEqualTo("rich");
    assertThat(doors.greedyPolicy(thrifty::bias).action("hall")).isEqualTo("poor");
  }

  /** The optimality equations: the best Q is the gain, and T leaves the optimal values alone. */
  @Test
  void solutionsOfRandomModelsSatisfyTheirEquationsWithinTheBounds() {
    List<Integer> states = List.of(0, 1, 2, 3, 4);
    for (int seed = 0; seed < 40; seed++) {
      double[] x = new SplittableRandom(seed).doubles(5 * 3 * 6, -2, 2).toArray();
      LongRun<Integer, Integer> model =
          Mdp.builder(states, List.of(0, 1, 2))
              .rates(
                  (s, a, next) ->
                      states.forEach(to -> next.to(to, Math.pow(10, x[18 * s + 6 * a + to]))))
              .rewardRate((s, a) -> x[18 * s + 6 * a + 5])
              .buildLongRun();
      var best = model.solve();
      var discountedModel = model.withDiscountRate(0.3);
      var values = discountedModel.solve();
      var operator = discountedModel.optimalityOperator();
      ValueFunction<Integer> rough = operator.iterate(s -> 0, 30);
      for (int s : states) {
        int taken = best.action(s);
        assertThat(best.advantage(s, taken)).isWithin(2 * best.qErrorBound(s, taken)).of(0);
        assertThat(model.greedyPolicy(best).action(s)).isEqualTo(taken);
        assertThat(discountedModel.greedyPolicy(values).action(s)).isEqualTo(values.action(s));
        assertThat(rough.value(s)).isWithin(operator.errorBound(rough)).of(values.value(s));
      }
      assertThat(operator.residual(values)).isAtMost(2 * values.errorBound() + 1e-14);
    }
  }

  @Test
  void aDiscountOfAUnitOfTimeIsTakenBack() {
    assertThat(discounted.withDiscount(discounted.discount()).discountRate()).hasValue(RATE);
    assertThat(discounted.withDiscount(0.5).solve().value("shop"))
        .isWithin(1e-9)
        .of(10 / (1 - 0.0625));
    assertThat(longRun.withDiscountRate(RATE).solve().value("shop"))
        .isWithin(1e-9)
        .of(3 / (1 - FAST));
    var steps = Mdp.builder(List.of(0), List.of(0)).transition((s, a) -> s).discount(0.5).build();
    assertThrows(InvalidModelException.class, () -> steps.withDiscountRate(RATE));
  }
}
