package dev.bellman.store;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.store.Shop.Order;
import dev.bellman.store.Shop.Stock;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of a stored policy in an app whose model moves on. */
class ChangedModelTest {
  private static final List<String> ORDERS = List.of("WAIT", "BUY", "BUY_ELSEWHERE");
  private static final List<String> MORE_STATES = List.of("EMPTY", "FULL", "SOLD_OUT");

  /** Buying at the price p makes an empty shelf worth (4 − p) × 15/7, and waiting 0. */
  private final Mdp<Stock, Order> dearer = Shop.builder(Shop.STOCK, Shop.ORDERS, 4.7).build();

  private Path file;

  record Level(int units) {}

  record Renamed(int a) {}

  @BeforeEach
  void writeTheShopsPolicy(@TempDir Path directory) throws IOException {
    file = PolicyFile.write(Shop.builder().build().solve(), directory.resolve("shop.policy"));
  }

  @Test
  void oneCallProvesTheRegretAtANewPrice() throws IOException {
    double regret = PolicyFile.compare(file, dearer).expectedRegret();
    assertThat(regret).isWithin(1e-6).of(1.5);

    var aCentMore = Shop.builder(Shop.STOCK, Shop.ORDERS, 2.01).build();
    assertThat(PolicyFile.compare(file, aCentMore).maxRegret()).isWithin(1e-6).of(0);
    assertThat(assertThrows(PolicyFileException.class, () -> PolicyFile.read(file, aCentMore)))
        .hasMessageThat()
        .contains("PolicyFile.compare");
  }

  /** Always buying gains (6 − p) / 3. */
  @Test
  void theRegretCanBeOfTheLongRun() throws IOException {
    var comparison =
        PolicyFile.compare(file, Shop.builder(Shop.STOCK, Shop.ORDERS, 9).buildLongRun());
    assertThat(comparison.expectedRegret()).isWithin(1e-6).of(1);
    assertThat(comparison.errorBound()).isLessThan(1e-5);
    assertThat(comparison.toString()).contains("in EMPTY it takes BUY where WAIT is better");
  }

  @Test
  void theChangedDecisionsAreListed() throws IOException {
    Policy<Stock, Order> before = PolicyFile.load(file, Shop.STOCK, Shop.ORDERS).policy();
    Policy<Stock, Order> after = dearer.solve().policy();
    var changes = after.changesFrom(before); // [EMPTY: BUY -> WAIT]

    assertThat(changes.toString()).isEqualTo("[EMPTY: BUY -> WAIT]");
    assertThat(before.toMap()).isEqualTo(Map.of(Stock.EMPTY, Order.BUY, Stock.FULL, Order.WAIT));
    assertThat(after).isNotEqualTo(before);
    Policy<Stock, Order> cheaper =
        Shop.builder(Shop.STOCK, Shop.ORDERS, 1).build().solve().policy();
    assertThat(cheaper).isEqualTo(before);
    assertThat(cheaper.hashCode()).isEqualTo(before.hashCode());
  }

  @Test
  void changesAreListedByStepAndForStatesThatOnlyOneHas() {
    var shop = Shop.builder(List.of("EMPTY", "FULL"), ORDERS, 2).build();
    // In the last step there is no time left to sell.
    assertThat(shop.withHorizon(2).solve().policy().changesFrom(shop.solve().policy()).toString())
        .isEqualTo("[EMPTY at step 1: BUY -> WAIT]");
    var larger = Shop.builder(MORE_STATES, ORDERS, 2).build();
    assertThat(larger.solve().policy().changesFrom(shop.solve().policy()).toString())
        .isEqualTo("[SOLD_OUT: nothing -> BUY]");
  }

  @Test
  void aFallbackDecidesInNewStatesAndForActionsThatAreGone() throws IOException {
    assertThat(
            assertThrows(
                PolicyFileException.class, () -> PolicyFile.load(file, MORE_STATES, ORDERS)))
        .hasMessageThat()
        .containsMatch("new states: SOLD_OUT.*fallback");

    var policy = PolicyFile.load(file, MORE_STATES, ORDERS, state -> "WAIT");
    assertThat(policy.action("EMPTY")).isEqualTo("BUY");
    assertThat(policy.action("SOLD_OUT")).isEqualTo("WAIT");
    assertThat(policy.draw("SOLD_OUT", 0.5)).isEqualTo("WAIT");
    assertThat(policy.decides("SOLD_OUT")).isFalse();

    var fewer = List.of("WAIT", "BUY_ELSEWHERE");
    assertThat(PolicyFile.load(file, MORE_STATES, fewer, s -> "BUY_ELSEWHERE").action("EMPTY"))
        .isEqualTo("BUY_ELSEWHERE");

    // Waiting in SOLD_OUT leads to EMPTY, which is worth 30/7 as it would have been itself.
    var larger = Shop.builder(MORE_STATES, ORDERS, 2).build();
    assertThrows(PolicyFileException.class, () -> PolicyFile.compare(file, larger));
    assertThat(PolicyFile.compare(file, larger, state -> "WAIT").regret("SOLD_OUT"))
        .isWithin(1e-6)
        .of(0.2 * 30 / 7);
  }

  @Test
  void renamedRecordsAreRefusedEvenWithAFallbackAndGetTheKeepRule() throws IOException {
    var mdp =
        Mdp.builder(List.of(new Level(0)), ORDERS).discount(0.5).transition((s, a) -> s).build();
    PolicyFile.write(mdp.solve(), file);
    var renamed = List.of(new Renamed(0));
    assertThat(
            assertThrows(
                PolicyFileException.class,
                () -> PolicyFile.load(file, renamed, ORDERS, s -> "WAIT")))
        .hasMessageThat()
        .contains("-keep class");
  }

  @Test
  void aStreamIsReadLikeAFile() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    assertThat(
            PolicyFile.load(new ByteArrayInputStream(bytes), Shop.STOCK, Shop.ORDERS)
                .action(Stock.EMPTY))
        .isEqualTo(Order.BUY);
    for (int length = 0; length < bytes.length; length++) {
      InputStream cut = new ByteArrayInputStream(Arrays.copyOf(bytes, length));
      assertThat(
              assertThrows(
                  PolicyFileException.class, () -> PolicyFile.load(cut, Shop.STOCK, Shop.ORDERS)))
          .hasMessageThat()
          .startsWith("the stream is cut short");
    }
  }
}
