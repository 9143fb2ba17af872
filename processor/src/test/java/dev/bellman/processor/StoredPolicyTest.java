package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Mdp;
import dev.bellman.store.PolicyFile;
import dev.bellman.store.PolicyFileException;
import dev.bellman.store.StoredPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generated {@code states}, {@code actions} and {@code load}. */
class StoredPolicyTest {
  private static final String SHOP =
      """
      @MdpModel(discount = 0.5)
      class Shop {
        @States record Stock(@Range(max = 2) int level) {}
        @Actions enum A { WAIT, ORDER }
        @Transition static Stock step(Stock s, A a) { return s; }
        @Reward static int pay(Stock s, A a) { return (s.level() == 0) == (a == A.ORDER) ? 1 : 0; }
        static Object exact(java.nio.file.Path file) throws java.io.IOException {
          try (var in = java.nio.file.Files.newInputStream(file)) { return ShopMdp.load(in); }
        }
        static Object lenient(java.nio.file.Path file) throws java.io.IOException {
          return ShopMdp.load(file, s -> A.ORDER);
        }
      }
      """;

  @TempDir Path directory;

  private Path store(Mdp<Object, Object> mdp) throws IOException {
    return PolicyFile.write(mdp.solve(), directory.resolve("shop.policy"));
  }

  @Test
  void policyLoadsInTheModelsTypesAndANewStateNeedsAFallback() throws IOException {
    Program program = Build.compile(SHOP).checked().load();
    Program larger = Build.compile(SHOP.replace("max = 2", "max = 3")).checked().load();
    Path file = store(program.create("Shop"));
    List<Object> states = program.call("ShopMdp", "states");
    List<Object> more = larger.call("ShopMdp", "states");

    StoredPolicy<Object, Object> policy = program.call("Shop", "exact", file);
    StoredPolicy<Object, Object> patched = larger.call("Shop", "lenient", file);

    assertThat(states.toString()).isEqualTo("[Stock[level=0], Stock[level=1], Stock[level=2]]");
    assertThat(program.call("ShopMdp", "actions").toString()).isEqualTo("[WAIT, ORDER]");
    assertThat(states.stream().map(policy::action).toList().toString())
        .isEqualTo("[ORDER, WAIT, WAIT]");
    assertThat(more.stream().map(patched::action).toList().toString())
        .isEqualTo("[ORDER, WAIT, WAIT, ORDER]");
    assertThat(assertThrows(PolicyFileException.class, () -> larger.call("Shop", "exact", file)))
        .hasMessageThat()
        .contains("Stock[level=3]");
  }

  @Test
  void namesInAFileAreWhatTheValuesPrint() throws IOException {
    Program program =
        Build.compile(
                """
                @MdpModel(discount = 0.5, reachableOnly = true)
                class Table {
                  enum Suit { CLUB { @Override public String toString() { return "clubs"; } } }
                  record Card(Suit suit, double weight) {}
                  record Own(int n) { @Override public String toString() { return "Own[" + n + "]"; } }
                  record Empty() {}
                  record S(List<Card> hand, Map<Suit, Own> bids, Empty none, String note) {}
                  @Initial static S start() {
                    return new S(List.of(new Card(Suit.CLUB, 0.5)), Map.of(Suit.CLUB, new Own(3)), new Empty(), null);
                  }
                  @Actions static List<Own> bids(S s) { return List.of(new Own(1)); }
                  @Transition static S step(S s, Own a) { return s; }
                  @Reward static int pay(S s) { return 1; }
                }
                """)
            .checked()
            .load();
    String name =
        "S[hand=[Card[suit=clubs, weight=0.5]], bids={clubs=Own[3]}, none=Empty[], note=null]";

    StoredPolicy<String, String> byName = PolicyFile.load(store(program.create("Table")));

    assertThat(byName.action(name)).isEqualTo("Own[1]");
    assertThat(program.call("TableMdp", "states").toString()).isEqualTo("[" + name + "]");
  }

  @Test
  void instanceIsAskedForOnlyWhereItListsTheValuesAndPoliciesKeepTheirNames() throws IOException {
    Program program =
        Build.compile(
                """
                @MdpModel(discount = 0.5)
                record Shelf(int size) {
                  @Sample static Shelf small() { return new Shelf(2); }
                  @States List<Integer> levels() { return java.util.stream.IntStream.range(0, size).boxed().toList(); }
                  @Actions enum A { REST, LOAD }
                  @Transition Integer step(Integer s, A a) { return s; }
                  @Reward int pay(Integer s, A a) { return a.ordinal(); }
                  @NamedPolicy static A load(Integer s) { return A.LOAD; }
                  @NamedPolicy static A states(Integer s) { return A.REST; }
                  static Object open(java.nio.file.Path file) throws java.io.IOException {
                    return ShelfMdp.load(small(), file);
                  }
                }
                """)
            .checked()
            .load();
    Path file = store(program.create("Shelf", program.<Object>call("Shelf", "small")));

    StoredPolicy<Object, Object> policy = program.call("Shelf", "open", file);

    assertThat(policy.action(1)).isEqualTo(named(program.call("ShelfMdp", "actions"), "LOAD"));
    assertThat(program.call("ShelfMdp", "states").toString()).isEqualTo("states");
  }
}
