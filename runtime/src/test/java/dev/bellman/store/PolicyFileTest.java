package dev.bellman.store;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.analysis.Constrained;
import dev.bellman.store.Shop.Order;
import dev.bellman.store.Shop.SortedOrder;
import dev.bellman.store.Shop.SortedStock;
import dev.bellman.store.Shop.Stock;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class PolicyFileTest {
  private static final List<String> ORDERS = List.of("WAIT", "BUY", "BUY_ELSEWHERE");

  private final Mdp<Stock, Order> shop = Shop.builder().build();
  private Path file;

  record Cell(int row, int column) {}

  @BeforeEach
  void writeTheShopsPolicy(@TempDir Path directory) throws IOException {
    file = PolicyFile.write(shop.solve(), directory.resolve("shop.policy"));
  }

  private String refusal(Executable reading) {
    String message = assertThrows(PolicyFileException.class, reading).getMessage();
    assertThat(message).startsWith(file.toString());
    return message;
  }

  private <S, A> String refusal(MdpBuilder<S, A> changed) {
    return refusal(() -> PolicyFile.read(file, changed.build()));
  }

  private static MdpBuilder<SortedStock, SortedOrder> sorted() {
    return Shop.builder(List.of(SortedStock.values()), List.of(SortedOrder.values()), 2);
  }

  @Test
  void aSolutionIsProvedAgainInAboutOneSweep() throws IOException {
    Solution<Stock, Order> again = PolicyFile.read(file, shop);
    assertThat(again.action(Stock.EMPTY)).isEqualTo(Order.BUY);
    assertThat(again.errorBound()).isAtMost(1e-6);
    assertThat(again.value(Stock.FULL)).isWithin(again.errorBound() + 1e-15).of(55.0 / 7);
    assertThat(again.history().get(again.history().size() - 1).iteration()).isAtMost(2);
  }

  @Test
  void reorderedConstantsGetTheSameDecisionsEvenInATie() throws IOException {
    assertThat(sorted().build().solve().action(SortedStock.EMPTY))
        .isEqualTo(SortedOrder.BUY_ELSEWHERE);
    assertThat(PolicyFile.read(file, sorted().build()).action(SortedStock.EMPTY))
        .isEqualTo(SortedOrder.BUY);
    var lookup =
        PolicyFile.load(file, List.of(SortedStock.values()), List.of(SortedOrder.values()));
    assertThat(lookup.action(SortedStock.EMPTY)).isEqualTo(SortedOrder.BUY);
    assertThat(lookup.value(SortedStock.EMPTY)).isWithin(1e-6).of(30.0 / 7);

    PolicyFile.write(shop.withHorizon(5).solve(), file);
    var timed = PolicyFile.read(file, sorted().horizon(5).build());
    assertThat(timed.action(0, SortedStock.EMPTY)).isEqualTo(SortedOrder.BUY);
    assertThat(timed.action(4, SortedStock.EMPTY)).isEqualTo(SortedOrder.WAIT);
  }

  @Test
  void anotherNameIsRefusedWithOrWithoutAModel() throws IOException {
    assertThat(refusal(Shop.builder(List.of("EMPTY", "FULL", "HALF"), ORDERS, 2)))
        .contains("new states: HALF");
    assertThat(refusal(Shop.builder(Shop.STOCK, ORDERS.subList(0, 2), 2)))
        .contains("actions that are gone: BUY_ELSEWHERE");
    assertThat(refusal(() -> PolicyFile.load(file, List.of("BARE", "FULL"), ORDERS)))
        .contains("new states: BARE; states that are gone: EMPTY");
    var among = PolicyFile.loadAmong(file, List.of("HALF", "EMPTY", "FULL"), ORDERS);
    assertThat(among.action("EMPTY")).isEqualTo("BUY");
    assertThrows(IllegalArgumentException.class, () -> among.action("HALF"));
  }

  @Test
  void aChangedModelIsRefusedWithWhatChanged() {
    assertThat(refusal(Shop.builder(Shop.STOCK, Shop.ORDERS, 2.01)))
        .contains("the rewards changed in EMPTY.");
    assertThat(
            refusal(Shop.builder().reward((s, a) -> s == Stock.EMPTY && a == Order.WAIT ? -1 : 0)))
        .contains("the rewards changed in EMPTY.");
    assertThat(refusal(Shop.builder().available((s, a) -> a != Order.WAIT || s == Stock.FULL)))
        .contains("the available actions changed in EMPTY.");
    assertThat(refusal(Shop.builder().discount(0.9)))
        .contains("discount of 0.8, and now is to maximize with a discount of 0.9");
    assertThat(refusal(Shop.builder().minimize().horizon(3)))
        .contains("minimize with a discount of 0.8 and a horizon of 3");
    assertThat(refusal(() -> PolicyFile.read(file, Shop.builder().buildLongRun())))
        .contains("long-run average");
  }

  @Test
  void aFileThatLiesUnderARightChecksumIsCaughtByTheProof() throws IOException {
    Contents lie = FileReading.read(file);
    lie.decisionAction[0] = Order.WAIT.ordinal();
    FileWriting.write(lie, file);
    assertThat(refusal(Shop.builder())).contains("may now lose");
    lie.values[1] = 100;
    FileWriting.write(lie, file);
    assertThat(refusal(Shop.builder())).contains("the value of FULL was 100 and is 7.857");
  }

  @Test
  void namesThatCannotBeMatchedAgainAreRefusedOnWriting() throws IOException {
    byte[] before = Files.readAllBytes(file);
    for (List<?> states : List.of(List.of(1, "1"), List.of(List.of(new Object())))) {
      var solution =
          Mdp.builder(states, ORDERS).discount(0).transition((s, a) -> s).build().solve();
      assertThat(
              assertThrows(IllegalArgumentException.class, () -> PolicyFile.write(solution, file)))
          .hasMessageThat()
          .contains("toString");
    }
    assertThat(Files.readAllBytes(file)).isEqualTo(before);
  }

  @Test
  void longRunPoliciesComeBack() throws IOException {
    PolicyFile.write(Shop.builder().buildLongRun().solve(), file);
    var again = PolicyFile.read(file, sorted().buildLongRun());
    assertThat(again.gain()).isWithin(1e-6).of(4.0 / 3);
    assertThat(again.action(SortedStock.EMPTY)).isEqualTo(SortedOrder.BUY);
    assertThat(PolicyFile.readEvaluation(file, sorted().buildLongRun()).gain())
        .isWithin(1e-6)
        .of(4.0 / 3);
  }

  @Test
  void policiesWithinLimitsComeBackRandomised() throws IOException {
    // Each order earns 4 in the long run. Buying with chance p orders p / (1 + 2p) a step.
    PolicyFile.write(Shop.builder().buildLongRun().atMost("orders", 0.25).solve(), file);
    var again = PolicyFile.readConstrained(file, sorted().buildLongRun());
    assertThat(again.gain()).isWithin(1e-5).of(1);
    assertThat(again.policy().probability(SortedStock.EMPTY, SortedOrder.WAIT))
        .isWithin(1e-5)
        .of(0.5);

    var lookup = PolicyFile.load(file, Shop.STOCK, Shop.ORDERS);
    assertThat(lookup.draw(Stock.EMPTY, 0.49)).isEqualTo(Order.WAIT);
    assertThat(lookup.draw(Stock.EMPTY, 0.51)).isNotEqualTo(Order.WAIT);
    assertThrows(IllegalStateException.class, () -> lookup.action(Stock.EMPTY));

    // With the discount, an order earns 2 in all.
    PolicyFile.write(Constrained.of(shop).atMost("orders", 1).solve(), file);
    assertThat(PolicyFile.readConstrained(file, sorted().build()).expectedReturn())
        .isWithin(1e-5)
        .of(2);
    assertThat(refusal(Shop.builder())).contains("call readConstrained");
    var moreOrders = Shop.builder().measure("orders", (s, a) -> 1).build();
    // One more in every step adds 1 / (1 − 0.8).
    assertThat(refusal(() -> PolicyFile.readConstrained(file, moreOrders)))
        .contains("does not keep orders at most 1: it has 6");
  }

  @Test
  void anEvaluatedPolicyIsNeverReadAsTheOptimum() throws IOException {
    PolicyFile.write(shop.evaluate(Policy.<Stock, Order>of(s -> Order.WAIT).named("idle")), file);
    assertThat(refusal(Shop.builder())).contains("call readEvaluation");
    var again = PolicyFile.readEvaluation(file, shop);
    assertThat(again.policy().name()).isEqualTo("idle");
    assertThat(again.value(Stock.FULL)).isWithin(1e-6).of(5);
  }

  @Test
  void decidingAllocatesNothing() throws IOException {
    List<Cell> cells = IntStream.range(0, 400).mapToObj(i -> new Cell(i / 20, i % 20)).toList();
    var mdp =
        Mdp.builder(cells, ORDERS)
            .horizon(3)
            .transition((s, a) -> s)
            .rewardAt((t, s, a) -> a.equals(ORDERS.get((t + s.row()) % 3)) ? 1 : 0)
            .build();
    var lookup = PolicyFile.load(PolicyFile.write(mdp.solve(), file), cells, ORDERS);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    int right = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 1_200; i++) {
        Cell cell = cells.get(i / 3);
        String best = ORDERS.get((i % 3 + cell.row()) % 3);
        right +=
            lookup.action(i % 3, cell).equals(best) && lookup.draw(i % 3, cell, 0.5).equals(best)
                ? 1
                : 0;
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(right).isEqualTo(2_400);
    assertThat(allocated).isLessThan(1_200);
    assertThrows(IllegalStateException.class, () -> lookup.action(cells.get(0)));
  }

  @Test
  void randomPoliciesWithAwkwardNamesComeBackInAnyOrder() throws IOException {
    List<String> names =
        List.of(
            "",
            " ",
            "Zürich",
            "Zu\u0308rich",
            "007",
            "7",
            "a\r\nb",
            "\0",
            "👩‍🔬",
            "\ud800",
            "me@abcdef",
            "x".repeat(70_000));
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      List<String> states = new ArrayList<>(names);
      List<String> actions = new ArrayList<>(names.subList(0, 3));
      Options options = seed % 5 == 0 ? Options.defaults().tolerance(0.1) : Options.defaults();
      Solution<String, String> best = randomModel(seed, names, states, actions).solve(options);
      PolicyFile.write(best, file);
      Collections.shuffle(states, random);
      Collections.shuffle(actions, random);
      Solution<String, String> again =
          PolicyFile.read(file, randomModel(seed, names, states, actions));
      var lookup = PolicyFile.load(file, states, actions);
      for (String state : states) {
        assertThat(again.value(0, state))
            .isWithin(best.errorBound() + again.errorBound())
            .of(best.value(0, state));
        for (int t = 0; t < 4 && !lookup.isTerminal(state); t++) {
          assertThat(again.action(t, state)).isEqualTo(best.action(t, state));
          assertThat(lookup.action(t, state)).isEqualTo(best.action(t, state));
        }
      }
    }
  }

  /** Each criterion in turn, with rewards that tie often. */
  private static Mdp<String, String> randomModel(
      int seed, List<String> names, List<String> states, List<String> actions) {
    MdpBuilder<String, String> builder =
        Mdp.builder(states, actions)
            .terminal("7"::equals)
            .transition(
                (s, a, next) -> {
                  Random own =
                      new Random(
                          seed * 1_000_003L
                              + names.indexOf(s) * 7_919L
                              + names.indexOf(a) * 104_729L);
                  next.to("7", 0.1).to(names.get(own.nextInt(names.size())), 0.9, own.nextInt(2));
                });
    return (switch (seed % 4) {
          case 0 -> builder.discount(0.99);
          case 1 -> builder.discount(1).minimize();
          case 2 -> builder.horizon(4).rewardAt((t, s, a) -> t == a.length() ? 1 : 0);
          default -> builder.duration((s, a) -> 1 + a.length()).discountRate(0.1);
        })
        .build();
  }
}
