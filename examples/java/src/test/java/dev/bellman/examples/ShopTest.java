package dev.bellman.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import org.junit.jupiter.api.Test;

class ShopTest {
  @Test
  void aShelfForOneItemHasItsClosedForm() {
    // The item sells with chance p. An empty shelf is refilled for 7; a full one costs 0.25.
    double p = 1 - Math.exp(-3);
    double afterOrdering = (10 * p - 0.98 * (7 * p + 0.25 * (1 - p))) / (1 - 0.98);

    var best = ShopMdp.create(new Shop(1, 10, 6, 1)).solve();

    assertThat(best.action(0)).isEqualTo(1);
    assertThat(best.value(0)).isWithin(1e-6).of(afterOrdering - 7);
    assertThat(best.value(1)).isWithin(1e-6).of(afterOrdering - 0.25);
  }

  @Test
  void aWarmStartReachesTheValuesOfTheNewPrices() {
    Shop after = new Shop(12, 10, 6.5, 5);
    var before = ShopMdp.create(new Shop(12, 10, 6, 5)).solve();
    var expected =
        PlainValueIteration.maximize(
            after.stockLevels(), after::orderSizes, after::day, after::expenses, 0.98);

    var best = ShopMdp.create(after).solveFrom(before);

    expected.forEach((stock, value) -> assertThat(best.value(stock)).isWithin(1e-6).of(value));
  }

  @Test
  void orderingStopsAtTheFeeThatEatsTheMargin() {
    // Against never ordering, one item is worth its price less storage, until it sells.
    double p = 1 - Math.exp(-3);
    double stocked = (10 * p - 0.98 * 0.25 * (1 - p)) / (1 - 0.98 * (1 - p));

    var study = ShopMdp.study(new Shop(1, 10, 6, 1));
    var flips = study.breakEven("deliveryFee", best -> best.action(0));

    assertThat(flips).hasSize(1);
    assertThat(flips.get(0).lower()).isWithin(1e-4).of(stocked - 6);
  }

  @Test
  void badFiguresAreRefusedWhenTheyArrive() {
    var thrown =
        assertThrows(
            InvalidModelException.class, () -> ShopMdp.create(new Shop(3, 10, Double.NaN, 5)));

    assertThat(thrown).hasMessageThat().contains("expenses(");
  }
}
