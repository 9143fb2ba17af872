package dev.bellman.store;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.store.Shop.Order;
import dev.bellman.store.Shop.Stock;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files of every format version must open in every later release. Never write these again. */
class SampleFilesTest {
  static Path sample(String name) {
    try {
      return Path.of(SampleFilesTest.class.getResource(name + ".policy").toURI());
    } catch (URISyntaxException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Test
  void version1() throws IOException {
    var shop = Shop.builder().build();
    assertThat(PolicyFile.read(sample("v1-discounted"), shop).value(Stock.FULL))
        .isWithin(1e-6)
        .of(55.0 / 7);
    assertThat(PolicyFile.load(sample("v1-discounted")).action("EMPTY")).isEqualTo("BUY");

    var timed = PolicyFile.read(sample("v1-horizon"), shop.withHorizon(5));
    assertThat(timed.action(0, Stock.EMPTY)).isEqualTo(Order.BUY);
    assertThat(timed.action(4, Stock.EMPTY)).isEqualTo(Order.WAIT);

    var longRun = Shop.builder().buildLongRun();
    assertThat(PolicyFile.read(sample("v1-long-run"), longRun).gain()).isWithin(1e-6).of(4.0 / 3);
    assertThat(PolicyFile.readConstrained(sample("v1-limits"), longRun).gain())
        .isWithin(1e-5)
        .of(1);

    var tiger = Shop.tiger(List.of("left", "right"), 0.85);
    assertThat(PolicyFile.read(sample("v1-beliefs"), tiger).lowerBound())
        .isWithin(0.011)
        .of(19.371);
  }

  /** Commit 035f3ac wrote these. It writes the other kinds to the very bytes of the files above. */
  @Test
  void version1OfTheOtherKinds() throws IOException {
    var shop = Shop.builder().build();
    assertThat(PolicyFile.read(sample("v1-discounted-035f3ac"), shop).value(Stock.FULL))
        .isWithin(1e-6)
        .of(55.0 / 7);
    assertThat(PolicyFile.read(sample("v1-total"), Shop.untilEmpty()).value(Stock.FULL))
        .isWithin(1e-6)
        .of(6);
    assertThat(PolicyFile.read(sample("v1-rate"), Shop.inRates()).value(Stock.FULL))
        .isWithin(1e-6)
        .of(2);
    assertThat(PolicyFile.readConstrained(sample("v1-discounted-limits"), shop).expectedReturn())
        .isWithin(1e-5)
        .of(2);
    // Buying with 2/3: V(FULL) = 5 + 2/3 V(EMPTY), and 11 V(EMPTY) = 8 V(FULL) − 20.
    assertThat(PolicyFile.readEvaluation(sample("v1-evaluated"), shop).expectedReturn())
        .isWithin(1e-6)
        .of(60.0 / 17);

    var longRun = Shop.builder().buildLongRun();
    assertThat(PolicyFile.readConstrained(sample("v1-limits-035f3ac"), longRun).gain())
        .isWithin(1e-5)
        .of(1);
    // It is full for 4/7 of the time, and otherwise pays 4/3.
    assertThat(PolicyFile.readEvaluation(sample("v1-long-run-evaluated"), longRun).gain())
        .isWithin(1e-6)
        .of(8.0 / 7);
  }
}
