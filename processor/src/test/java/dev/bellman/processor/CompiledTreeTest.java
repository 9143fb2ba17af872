package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.CompiledPolicy;
import dev.bellman.Mdp;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompiledTreeTest {
  /** The demo's shop, with a component that doesn't matter. */
  private static final String SHOP =
      """
      @MdpModel(discount = 0.98, compilePolicy = true, maxLoss = 0)
      class Shop {
        @States record Shelf(boolean sunny, @Range(max = 12) int stock) {}
        @Actions static List<Integer> orders(Shelf s) {
          return java.util.stream.IntStream.rangeClosed(0, 12 - s.stock()).boxed().toList();
        }
        @Transition static void day(Shelf s, Integer order, Outcomes<Shelf> next) {
          int onShelf = s.stock() + order;
          next.toEach(Counts.poisson(3, onShelf), sold -> new Shelf(!s.sunny(), onShelf - sold), sold -> 10.0 * sold);
        }
        @Reward static double expenses(Shelf s, Integer order) {
          return -6 * order - (order > 0 ? 5 : 0) - 0.25 * s.stock();
        }
      }
      """;

  /** One action for both states earns 1 in one of them, and loses 1 / (1 − 0.5) in the other. */
  private static final String MATCH =
      """
      @MdpModel(discount = 0.5, compilePolicy = true, SETTINGS)
      class Match {
        @States enum S { LEFT, RIGHT }
        @Actions enum A { LEFT, RIGHT }
        @Transition static S step(S s, A a) { return s; }
        @Reward static double pay(S s, A a) { return s.ordinal() == a.ordinal() ? 1 + s.ordinal() : 0; }
        @NamedPolicy static A shipped(S s) { return MatchEvaluator.action(s); }
      }
      """;

  /** The body of the method action, after the line that checks the state. */
  private static String rules(Built built, String evaluator) {
    String source = built.source(evaluator);
    int start = source.indexOf("\n", source.indexOf("row(", source.indexOf(" action(")));
    return source
        .substring(start + 1, source.indexOf("\n  }", start))
        .replaceAll("\\s+", " ")
        .trim();
  }

  private static double lossBound(Program program, String evaluator) throws Exception {
    var field = program.loadClass(evaluator).getField("POLICY_LOSS_BOUND");
    field.setAccessible(true);
    return field.getDouble(null);
  }

  @Test
  void shopOrdersUpToElevenAtTwoOrLess() throws Exception {
    Built built = Build.compile(SHOP).checked();
    assertThat(rules(built, "ShopEvaluator"))
        .isEqualTo("if (state.stock() <= 2) { return 11 - state.stock(); } return 0;");
    assertThat(built.source("ShopEvaluator"))
        .doesNotContainMatch("dev\\.bellman|BEST_ACTIONS|Menus");
    assertThat(lossBound(built.load().withoutRuntime(), "ShopEvaluator")).isLessThan(1e-3);
  }

  @Test
  void valuesAndQAreTheTreesOwn() throws Exception {
    String model = MATCH.replace("SETTINGS", "maxLeaves = 1");
    for (Built built :
        List.of(Build.compile(model), Build.of(model).options("-Abellman.run=false").run())) {
      Program program = built.load();
      Mdp<Object, Object> mdp = program.create("Match");
      Object left = named(mdp.states(), "LEFT");
      Object better = named(mdp.actions(), "LEFT");
      CompiledPolicy<Object, Object> lookup = program.call("MatchMdp", "compiledPolicy");
      assertThat(program.<Object>call("MatchEvaluator", "action", left).toString())
          .isEqualTo("RIGHT");
      assertThat(program.<Double>call("MatchEvaluator", "value", left)).isWithin(1e-6).of(0);
      assertThat(program.<Double>call("MatchEvaluator", "q", left, better)).isWithin(1e-6).of(1);
      assertThat(lossBound(program, "MatchEvaluator")).isWithin(1e-4).of(2);
      assertThat(lookup.action(left).toString()).isEqualTo("RIGHT");
      assertThat(lookup.q(left, better)).isWithin(1e-6).of(1);
      assertThat(lookup.policyLossBound()).isEqualTo(lossBound(program, "MatchEvaluator"));
    }
  }

  @Test
  void lossCountsFromTheStartUnlessEveryStateIsAskedFor() {
    String started = MATCH.replace("S { LEFT", "S { @Initial LEFT");
    Built built =
        Build.compile(
                started.replace("SETTINGS", "maxLoss = 0"),
                started
                    .replace("SETTINGS", "maxLoss = 0, lossFromEveryState = true")
                    .replace("Match", "Every"))
            .checked();
    assertThat(rules(built, "MatchEvaluator")).isEqualTo("return Match.A.LEFT;");
    assertThat(rules(built, "EveryEvaluator")).contains("if (state == Every.S.");
  }

  @Test
  void stepIsAskedAndEveryRefusalStays() {
    Built built =
        Build.compile(
                """
                @MdpModel(horizon = 3, compilePolicy = true, maxLoss = 0)
                class Offer {
                  @States enum S { OPEN, @Terminal SOLD }
                  @Actions enum A { HOLD, SELL }
                  @Transition static S step(S s, A a) { return a == A.SELL ? S.SOLD : s; }
                  @Reward static int bid(int t, S s, A a) { return a == A.SELL ? 5 + t : 0; }
                }
                """)
            .checked();
    assertThat(rules(built, "OfferEvaluator"))
        .endsWith("if (t <= 1) { return Offer.A.HOLD; } return Offer.A.SELL;");
    Program program = built.load();
    List<Object> states = program.create("Offer").states();
    assertThat(program.<Double>call("OfferEvaluator", "value", 0, states.get(0)))
        .isWithin(1e-9)
        .of(7);
    assertThat(program.<Boolean>call("OfferEvaluator", "isTerminal", states.get(1))).isTrue();
    for (Object[] bad : new Object[][] {{3, states.get(0)}, {0, states.get(1)}, {0, null}}) {
      assertThrows(
          IllegalArgumentException.class, () -> program.call("OfferEvaluator", "action", bad));
    }
  }

  @Test
  void featureIsCalledUnlessItsClassNeedsBellmanToLoad() {
    String model =
        """
        @MdpModel(discount = 0.5, compilePolicy = true, maxLoss = 0)
        class Plain {
          @States record S(@Range(max = 3) int x, @Range(max = 3) int y) {}
          @Feature static int sum(S s) { return s.x() + s.y(); }
          @Actions static List<String> calls() { return List.of("low", "high"); }
          @Transition static void step(S s, String a, Outcomes<S> next) { next.to(s, 1); }
          @Reward static int pay(S s, String a) { return a.equals(sum(s) > 2 ? "high" : "low") ? 1 : 0; }
        }
        """;
    Built built =
        Build.compile(
                model,
                model.replace(
                    "Plain {", "Heavy { static final Counts DEMAND = Counts.poisson(2, 5);"),
                """
                class App {
                  static List<String> run() {
                    return List.of(
                        PlainEvaluator.action(new Plain.S(1, 1)), PlainEvaluator.action(new Plain.S(1, 2)),
                        HeavyEvaluator.action(new Heavy.S(2, 0)), HeavyEvaluator.action(new Heavy.S(3, 0)));
                  }
                }
                """)
            .checked();
    assertThat(rules(built, "PlainEvaluator")).contains("if (Plain.sum(state) <= 2) {");
    assertThat(built.load().withoutRuntime().<List<String>>call("App", "run"))
        .containsExactly("low", "high", "low", "high")
        .inOrder();
  }

  @Test
  void promiseOfAPolicyThatAsksTheEvaluatorBindsTheTree() {
    String promised = MATCH.replace("@NamedPolicy", "@NamedPolicy(maxRegret = 1)");
    Build.compile(promised.replace("SETTINGS", "maxLeaves = 1"))
        .hasError("contract", "shipped", "regret");
  }

  @Test
  void largeTreeIsSplitIntoMethods() {
    Built built =
        Build.compile(
                """
                @MdpModel(discount = 0, compilePolicy = true, maxLoss = 0)
                class Stripes {
                  @States static List<Integer> all() { return java.util.stream.IntStream.range(0, 200).boxed().toList(); }
                  @Actions static List<Boolean> guesses() { return List.of(false, true); }
                  @Transition static Integer step(Integer s, Boolean a) { return s; }
                  @Reward static int pay(Integer s, Boolean odd) { return odd == (s % 2 == 1) ? 1 : 0; }
                }
                """)
            .checked();
    assertThat(built.source("StripesEvaluator")).contains("branch0(state)");
    Program program = built.load();
    IntStream.range(0, 200)
        .forEach(
            s ->
                assertThat(program.<Boolean>call("StripesEvaluator", "action", s))
                    .isEqualTo(s % 2 == 1));
  }

  @Test
  void settingsThatCannotBeMetFailWithTheFigures() {
    Built built =
        Build.compile(
                MATCH
                    .replace("SETTINGS", "maxLeaves = 1, maxLoss = 0.5")
                    .replaceAll(".*@NamedPolicy.*", ""))
            .hasError("policy-tree", "class Match", "0.5");
    assertThat(built.errors().get(0)).containsMatch(Pattern.compile("\\b2(\\.0+\\d*)?\\b"));
    Build.compile(
            MATCH.replace("SETTINGS", "maxLeaves = -1, maxLoss = -2"),
            Models.loop("Loose", "1", "").replace("0.5)", "0.5, maxLeaves = 4)"))
        .hasError("setting", "class Match", "maxLeaves must be", "-1")
        .hasError("setting", "class Match", "maxLoss must be", "-2")
        .hasError("setting", "class Loose", "compilePolicy = true");
  }
}
