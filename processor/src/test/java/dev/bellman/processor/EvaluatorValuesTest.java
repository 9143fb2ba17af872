package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.CompiledPolicy;
import dev.bellman.Mdp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An evaluator finds every kind of state, and makes every kind of action. Each model here has one
 * list as its states and its actions. An action pays only in the state that equals it, and pays
 * that state's place in the list, so any mix-up shows.
 */
class EvaluatorValuesTest {
  /** A type, the declarations that it needs, some of its values, and one that is left out. */
  private record Kind(String type, String declarations, String values, String stranger) {}

  private static final String SUIT = "enum Suit { CLUB, HEART, SPADE }";
  private static final String TREE =
      SUIT
          + """
          sealed interface T {} record Leaf() implements T {} enum Mark implements T { X, O }
          record Pair(int left, Suit right) implements T {} record Never(int n, String s) implements T {}
          record Box(T content, boolean open, Integer label) {}
          """;

  private static final Map<String, Kind> KINDS = new LinkedHashMap<>();
  private static final Map<String, Kind> UNWRITABLE = new LinkedHashMap<>();
  private static Built built;

  static {
    add("Run", "Integer", "", "List.of(1002, 1000, 1001)", "1003");
    add("Gaps", "Integer", "", "List.of(7, -3, 40)", "8");
    add("Far", "Integer", "", "List.of(Integer.MAX_VALUE, 0, Integer.MIN_VALUE)", "1");
    add("Flags", "Boolean", "", "List.of(true)", "false");
    add("Some", "Suit", SUIT, "List.of(Suit.SPADE, Suit.CLUB)", "Suit.HEART");
    add(
        "Texts",
        "String",
        "",
        "List.of(\"a\\nint x;\", \"*/ \\\\u000a $L \\\"\", \"\\ud800\", \"\u51ac\".repeat(300), \"\")",
        "\"a\"");
    add(
        "Wide",
        "P",
        "record P(int x, int y) {}",
        "List.of(new P(2_000_000_000, -5), new P(-7, 1_000_000), new P(3, 3))",
        "new P(3, 4)");
    add(
        "Cases",
        "T",
        TREE,
        "List.of(new Pair(4, Suit.HEART), Mark.O, new Leaf(), new Pair(2, null))",
        "new Never(0, \"\")");
    add(
        "Boxes",
        "Box",
        TREE,
        "List.of(new Box(Mark.X, true, null), new Box(null, false, 5), new Box(new Pair(1, Suit.CLUB), true, 6))",
        "new Box(Mark.O, true, null)");
    add(
        "Hands",
        "Hand",
        SUIT
            + "record Card(Suit suit, long rank) {} record Hand(List<Card> cards, EnumSet<Suit> seen) {}",
        """
        List.of(new Hand(List.of(), EnumSet.noneOf(Suit.class)),
            new Hand(new ArrayList<>(List.of(new Card(Suit.CLUB, 2))), EnumSet.of(Suit.CLUB)),
            new Hand(List.of(new Card(Suit.CLUB, 2)), EnumSet.allOf(Suit.class)))
        """,
        "new Hand(List.of(), null)");
    add(
        "Generic",
        "Map<String, Set<Integer>>",
        "",
        "List.of(Map.of(), new HashMap<>(Map.of(\"a\", Set.of(1, 2))), Map.of(\"a\", new HashSet<>()))",
        "Map.of(\"b\", Set.of())");
    add(
        "Mixed",
        "Object",
        "",
        """
        List.of(java.time.Duration.ofMillis(250), new java.math.BigDecimal("1.50"), 0.0, -0.0, Double.NaN,
            1f, 1L, (short) -1, (byte) 1, '\\'', '\\\\', Locale.UK, Optional.of(1), Optional.empty())
        """,
        "1");
    add(
        "Own",
        "Gear",
        "static final class Gear { static final Gear LOW = new Gear(), HIGH = new Gear(); }",
        "List.of(Gear.HIGH, Gear.LOW)",
        "new Gear()");
    add(
        "Plain",
        "Spot",
        """
        static final class Spot {
          private final int x; private final List<String> tags;
          Spot(int x, List<String> tags) { this.x = x; this.tags = tags; }
          @Override public boolean equals(Object o) { return o instanceof Spot s && x == s.x && Objects.equals(tags, s.tags); }
          @Override public int hashCode() { return x; }
        }
        """,
        "List.of(new Spot(1, null), new Spot(1, List.of(\"a\")))",
        "new Spot(2, null)");
    add(
        "Many",
        "String",
        "",
        "java.util.stream.IntStream.range(0, 600).mapToObj(i -> \"a b c d e f \" + i).toList()",
        "\"a\"");
    UNWRITABLE.put("Opaque", new Kind("Object", "", "List.of(new Object(), new Object())", "1"));
    UNWRITABLE.put(
        "Scaled",
        new Kind(
            "Ms",
            "record Ms(int n) { Ms { n *= 1000; } }",
            "List.of(new Ms(1), new Ms(2))",
            "new Ms(3)"));
  }

  private static void add(String name, String type, String declarations, String all, String other) {
    KINDS.put(name, new Kind(type, declarations, all, other));
  }

  static Set<String> kinds() {
    return KINDS.keySet();
  }

  private static Built compile(Map<String, Kind> kinds) {
    List<String> sources = new ArrayList<>();
    kinds.forEach(
        (name, kind) ->
            sources.add(
                """
                @MdpModel(discount = 0.5, compilePolicy = true)
                class %1$s {
                  %3$s
                  static final List<%2$s> ALL = %4$s;
                  @States static List<%2$s> all() { return ALL; }
                  @Actions static List<%2$s> moves() { return ALL; }
                  @Available static boolean near(%2$s s, %2$s a) { return s.equals(a) || a.equals(ALL.get(0)); }
                  @Transition static %2$s step(%2$s s, %2$s a) { return s; }
                  @Reward static int pay(%2$s s, %2$s a) { return s.equals(a) ? 1 + ALL.indexOf(s) : 0; }
                  static %2$s stranger() { return %5$s; }
                }
                """
                    .formatted(name, kind.type, kind.declarations, kind.values, kind.stranger)));
    return Build.compile(sources.toArray(String[]::new));
  }

  @BeforeAll
  static void compileAll() {
    built = compile(KINDS).checked();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void everyStateGetsItsOwnFiguresWithoutTheRuntime(String name) {
    assertAnswers(built.load().withoutRuntime(), name);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void compiledPolicyAndTheModelAgree(String name) {
    Program program = built.load();
    Mdp<Object, Object> mdp = program.create(name);
    CompiledPolicy<Object, Object> lookup = program.call(name + "Mdp", "compiledPolicy");
    Object last = mdp.states().get(mdp.states().size() - 1);

    assertThat(lookup.action(last)).isEqualTo(last);
    assertThat(lookup.q(last, last)).isWithin(1e-6).of(2.0 * mdp.states().size());
    assertThat(mdp.solve().value(last)).isWithin(1e-6).of(2.0 * mdp.states().size());
  }

  @Test
  void valuesThatSourceCannotSpellAreServedByTheRuntimeWithANote() {
    Built fallback = compile(UNWRITABLE);

    assertThat(fallback.notes()).containsMatch("OpaqueEvaluator .* can't spell a java.lang.Object");
    assertThat(fallback.notes()).containsMatch("ScaledEvaluator .*Ms changes its arguments");
    UNWRITABLE.keySet().forEach(name -> assertAnswers(fallback.load(), name));
  }

  @Test
  void reachableStatesAreFoundAndTheOthersRefused() {
    Program program =
        Build.compile(
                """
                @MdpModel(discount = 1, minimize = true, reachableOnly = true, compilePolicy = true)
                class Fuse {
                  record S(int left, EnumMap<A, Integer> used) {}
                  @Actions enum A { ONE, TWO }
                  @Initial static S start() { return new S(2_000, new EnumMap<>(A.class)); }
                  @Terminal static boolean done(S s) { return s.left() <= 0; }
                  @Transition static S step(S s, A a) {
                    return new S(s.left() - 2 - 2 * a.ordinal(), new EnumMap<>(Map.of(a, 1)));
                  }
                  @Reward static int time(S s) { return 1; }
                  static S odd() { return new S(1_001, new EnumMap<>(Map.of(A.ONE, 1))); }
                }
                """)
            .checked()
            .load()
            .withoutRuntime();
    Object start = program.call("Fuse", "start");

    assertThat(program.call("FuseEvaluator", "action", start).toString()).isEqualTo("TWO");
    assertThat(program.<Double>call("FuseEvaluator", "value", start)).isWithin(1e-6).of(500);
    assertThat(
            program.<Boolean>call("FuseEvaluator", "contains", program.<Object>call("Fuse", "odd")))
        .isFalse();
  }

  private static void assertAnswers(Program program, String name) {
    String evaluator = name + "Evaluator";
    List<Object> all = program.call(name, "all");
    for (int i = 0; i < all.size(); i++) {
      Object state = all.get(i);
      assertThat(program.<Object>call(evaluator, "action", state)).isEqualTo(state);
      assertWithMessage("V(%s)", state)
          .that(program.<Double>call(evaluator, "value", state))
          .isWithin(1e-6)
          .of(2 * (i + 1));
      assertThat(program.<Double>call(evaluator, "q", state, all.get(0)))
          .isWithin(1e-6)
          .of(i == 0 ? 2 : i + 1);
    }
    Object stranger = program.call(name, "stranger");
    assertThat(program.<Boolean>call(evaluator, "contains", stranger)).isFalse();
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> program.call(evaluator, "action", stranger)))
        .hasMessageThat()
        .startsWith(stranger + " is not a state of");
  }
}
