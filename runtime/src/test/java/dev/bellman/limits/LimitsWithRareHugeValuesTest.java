package dev.bellman.limits;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.ConstrainedSolution;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.analysis.Constrained;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A gamble pays 1, and leads to a ruin with a harm of 1e15. So a limit of 3 on the harm allows it a
 * chance of the order of 1e-15, and the best reward is that chance.
 */
class LimitsWithRareHugeValuesTest {
  private static final double HARM = 1e15;
  private static final double LIMIT = 3;

  enum Place {
    START,
    RUIN,
    END
  }

  private static MdpBuilder<Place, Boolean> gamble(Place afterRuin) {
    return Mdp.builder(List.of(Place.values()), List.of(false, true))
        .initial(Place.START)
        .terminal(s -> s == Place.END)
        .transition(
            (s, gambles, next) ->
                next.to(s == Place.RUIN ? afterRuin : gambles ? Place.RUIN : Place.END, 1))
        .measure("harm", (s, gambles) -> s == Place.RUIN ? HARM : 0);
  }

  private static MdpBuilder<Place, Boolean> once() {
    return gamble(Place.END).reward((s, gambles) -> s == Place.START && gambles ? 1 : 0);
  }

  private static void assertChance(Mdp<Place, Boolean> mdp, double chance) {
    ConstrainedSolution<Place, Boolean> best = Constrained.of(mdp).atMost("harm", LIMIT).solve();
    assertThat(best.policy().probability(0, Place.START, true)).isWithin(1e-9 * chance).of(chance);
    assertThat(best.limitExcessBound()).isAtMost(1e-12 * LIMIT);
    assertThat(best.policyLossBound()).isAtMost(1e-8 * chance);
    assertThat(best.measure("harm").fromStart()).isWithin(1e-9 * LIMIT).of(LIMIT);
  }

  @Test
  void withADiscount() {
    assertChance(once().discount(0.75).build(), LIMIT / (0.75 * HARM));
  }

  @Test
  void withoutADiscount() {
    assertChance(once().discount(1).build(), LIMIT / HARM);
  }

  @Test
  void withAHorizon() {
    assertChance(once().discount(0.75).horizon(3).build(), LIMIT / (0.75 * HARM));
  }

  /** Only the gamble takes long, so the harm comes after one duration of 2. */
  @Test
  void withADiscountRate() {
    Mdp<Place, Boolean> mdp =
        once()
            .duration((s, gambles) -> s == Place.START && gambles ? 2 : 1)
            .discountRate(0.25)
            .build();
    assertChance(mdp, LIMIT / (Math.exp(-0.5) * HARM));
  }

  /** Here the ruin lasts, and it is what pays. */
  @Test
  void inTheLongRun() {
    MdpBuilder<Place, Boolean> lasting =
        gamble(Place.RUIN).reward((s, gambles) -> s == Place.RUIN ? 1 : 0);
    assertChance(LongRun.of(lasting.discount(1).build()), LIMIT / HARM);
  }
}
