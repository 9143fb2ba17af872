package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a generated evaluator answers, in a program that has no Bellman class. */
class EvaluatorTest {
  private static final String ROBOT =
      Models.ROBOT.replace("discount = 0.9", "discount = 0.9, compilePolicy = true");

  /** Compiles models with a class whose methods q0, q1 and so on return the given expressions. */
  private static Built withQueries(List<String> models, String... expressions) {
    StringBuilder app = new StringBuilder("class App {");
    for (int i = 0; i < expressions.length; i++) {
      app.append("static Object q%d() { return %s; }\n".formatted(i, expressions[i]));
    }
    String[] sources = models.toArray(new String[models.size() + 1]);
    sources[models.size()] = app + "}";
    return Build.compile(sources);
  }

  private static Program app(String model, String... expressions) {
    return withQueries(List.of(model), expressions).checked().load().withoutRuntime();
  }

  private static double number(Program app, int query) {
    return app.<Double>call("App", "q" + query);
  }

  private static String text(Program app, int query) {
    return app.call("App", "q" + query).toString();
  }

  private static String refusal(Program app, int query) {
    return assertThrows(IllegalArgumentException.class, () -> text(app, query)).getMessage();
  }

  @Test
  void discountedModelGivesItsActionValueAndQWithinTheBounds() {
    Program app =
        app(
            ROBOT,
            "RobotEvaluator.action(Robot.Charge.LOW)",
            "RobotEvaluator.value(Robot.Charge.HIGH)",
            "RobotEvaluator.q(Robot.Charge.LOW, Robot.Move.WAIT)",
            "RobotEvaluator.ERROR_BOUND",
            "RobotEvaluator.POLICY_LOSS_BOUND",
            "RobotEvaluator.q(Robot.Charge.HIGH, Robot.Move.RECHARGE)",
            "RobotEvaluator.action(null)",
            "RobotEvaluator.q(Robot.Charge.LOW, null)");

    double bound = number(app, 3);
    assertThat(text(app, 0)).isEqualTo("RECHARGE");
    assertThat(number(app, 1)).isWithin(bound + 1e-13).of(Models.ROBOT_HIGH);
    assertThat(number(app, 2)).isWithin(bound + 1e-13).of(1 + 0.81 * Models.ROBOT_HIGH);
    assertThat(bound).isLessThan(1e-6);
    assertThat(number(app, 4)).isLessThan(1e-6);
    assertThat(refusal(app, 5)).isEqualTo("RECHARGE is not available in HIGH");
    assertThat(refusal(app, 6)).isEqualTo("null is not a state of Robot");
    assertThat(refusal(app, 7)).isEqualTo("null is not available in LOW");
  }

  @Test
  void smallPolicyIsACommentedTableThatNamesNoBellmanType() {
    String source = Build.compile(ROBOT).checked().source("RobotEvaluator");

    assertThat(source).containsMatch("Move.SEARCH, // HIGH\\s+Robot.Move.RECHARGE, // LOW");
    assertThat(source).doesNotContain("dev.bellman");
    assertThat(source).doesNotContain("->");
  }

  @Test
  void horizonTakesTheStep() {
    Program app =
        app(
            """
            @MdpModel(horizon = 2, compilePolicy = true)
            class Offer {
              @States enum S { OPEN, @Terminal SOLD }
              @Actions enum A { HOLD, SELL }
              @Transition static S step(S s, A a) { return a == A.SELL ? S.SOLD : s; }
              @Reward static int bid(int t, S s, A a) { return a == A.SELL ? 5 + t : 0; }
              @FinalValue static int scrap(S s) { return 2; }
            }
            """,
            "List.of(OfferEvaluator.action(0, Offer.S.OPEN), OfferEvaluator.action(1, Offer.S.OPEN))",
            "OfferEvaluator.value(0, Offer.S.OPEN)",
            "OfferEvaluator.value(2, Offer.S.OPEN)",
            "OfferEvaluator.q(1, Offer.S.OPEN, Offer.A.HOLD)",
            "OfferEvaluator.action(2, Offer.S.OPEN)",
            "OfferEvaluator.value(-1, Offer.S.OPEN)",
            "OfferEvaluator.action(0, Offer.S.SOLD)",
            "List.of(OfferEvaluator.isTerminal(Offer.S.OPEN), OfferEvaluator.isTerminal(Offer.S.SOLD))");

    assertThat(text(app, 0)).isEqualTo("[HOLD, SELL]");
    assertThat(number(app, 1)).isWithin(1e-9).of(6);
    assertThat(number(app, 2)).isWithin(1e-9).of(2);
    assertThat(number(app, 3)).isWithin(1e-9).of(2);
    assertThat(refusal(app, 4)).isEqualTo("the step t must be from 0 to 1, but is 2");
    assertThat(refusal(app, 5)).isEqualTo("the step t must be from 0 to 2, but is -1");
    assertThat(refusal(app, 6)).isEqualTo("SOLD is terminal, so no action is taken there");
    assertThat(text(app, 7)).isEqualTo("[false, true]");
  }

  @Test
  void costsWithoutADiscountMayBeInfiniteOrHuge() {
    Program app =
        app(
            """
            @MdpModel(discount = 1, minimize = true, compilePolicy = true)
            class Path {
              @States enum S { START, PIT, @Terminal HOME }
              @Actions enum A { JUMP, WALK, FLY }
              @Transition static S step(S s, A a) { return s == S.PIT || a == A.JUMP ? S.PIT : S.HOME; }
              @Reward static double cost(S s, A a) { return a == A.FLY && s == S.START ? 1e18 : 3; }
            }
            """,
            "PathEvaluator.action(Path.S.START)",
            "PathEvaluator.value(Path.S.START)",
            "PathEvaluator.value(Path.S.PIT)",
            "PathEvaluator.q(Path.S.START, Path.A.JUMP)",
            "PathEvaluator.q(Path.S.START, Path.A.FLY)",
            "PathEvaluator.qErrorBound(Path.S.START, Path.A.FLY)",
            "PathEvaluator.qErrorBound(Path.S.START, Path.A.WALK)");

    assertThat(text(app, 0)).isEqualTo("WALK");
    assertThat(number(app, 1)).isWithin(1e-9).of(3);
    assertThat(number(app, 2)).isPositiveInfinity();
    assertThat(number(app, 3)).isPositiveInfinity();
    assertThat(number(app, 4)).isWithin(number(app, 5)).of(1e18);
    assertThat(number(app, 6)).isLessThan(1e-6);
  }

  @Test
  void modelsInTimeHaveValuesAtADiscountRateAndGainsInTheLongRun() {
    String pump =
        """
        @MdpModel(%s, compilePolicy = true)
        class %s {
          @States enum S { UP, DOWN }
          @Actions enum A { SLOW, FAST }
          @Rates static void events(S s, A a, Outcomes<S> next) {
            if (s == S.UP) next.to(S.DOWN, 1); else next.to(S.UP, a == A.FAST ? 4 : 1);
          }
          @RewardRate static int output(S s) { return s == S.UP ? 10 : 0; }
        }
        """;
    Program app =
        withQueries(
                List.of(
                    pump.formatted("discountRate = 1", "Soon"),
                    pump.formatted("longRun = true", "Ever")),
                "SoonEvaluator.value(Soon.S.UP)",
                "EverEvaluator.value(Ever.S.DOWN)",
                "List.of(SoonEvaluator.action(Soon.S.DOWN), EverEvaluator.action(Ever.S.DOWN))",
                "EverEvaluator.q(Ever.S.DOWN, Ever.A.SLOW)")
            .checked()
            .load()
            .withoutRuntime();

    // V(UP) = (10 + V(DOWN)) / 2 and V(DOWN) = 4 V(UP) / 5.
    assertThat(number(app, 0)).isWithin(1e-6).of(10 / 1.2);
    assertThat(number(app, 1)).isWithin(1e-6).of(8);
    assertThat(text(app, 2)).isEqualTo("[FAST, FAST]");
    // The gain is 4 times the difference in bias, and a slow repair earns that difference once.
    assertThat(number(app, 3)).isWithin(1e-6).of(2);
  }

  @Test
  void chainHasValuesAlone() {
    Built built =
        withQueries(
                List.of(
                    """
                    @MdpModel(discount = 0.5, compilePolicy = true)
                    class Chain {
                      @States enum S { ONLY }
                      @Transition static S step(S s) { return s; }
                      @Reward static int pay(S s) { return 3; }
                    }
                    """),
                "ChainEvaluator.value(Chain.S.ONLY)",
                "ChainMdp.compiledPolicy().value(Chain.S.ONLY)")
            .checked();

    assertThat(number(built.load().withoutRuntime(), 0)).isWithin(1e-6).of(6);
    assertThat(number(built.load(), 1)).isWithin(1e-6).of(6);
    assertThat(built.source("ChainEvaluator")).doesNotContain("NoAction");
  }

  @Test
  void largePolicyIsPackedAndLeavesOutQ() {
    // The best order is the number of the bin, and is worth its square root each step.
    Built built =
        withQueries(
                List.of(
                    """
                    @MdpModel(discount = 0.5, compilePolicy = true)
                    class Bins {
                      @States record Bin(@Range(min = 1, max = 9_000) int number) {}
                      record Order(int size) {}
                      @Actions static List<Order> orders(Bin s) { return List.of(new Order(0), new Order(s.number())); }
                      @Transition static Bin step(Bin s, Order a) { return s; }
                      @Reward static double pay(Bin s, Order a) { return Math.sqrt(a.size()); }
                    }
                    """),
                "BinsEvaluator.action(new Bins.Bin(8_100))",
                "BinsEvaluator.value(new Bins.Bin(8_100))")
            .checked();
    Program app = built.load().withoutRuntime();

    assertThat(text(app, 0)).isEqualTo("Order[size=8100]");
    assertThat(number(app, 1)).isWithin(1e-6).of(180);
    assertThat(built.source("BinsEvaluator")).doesNotContain("// Bin[");
    assertThat(
            assertThrows(
                UnsupportedOperationException.class,
                () -> app.call("BinsEvaluator", "q", null, null)))
        .hasMessageThat()
        .contains("more than 500,000");
  }

  @Test
  void decisionsAllocateNothingWhereTheTypesHaveFilesOfTheirOwn() {
    Built built =
        withQueries(
                List.of(
                    "enum Light { RED, GREEN }",
                    "@States sealed interface Road { record Open(@Range(max = 999) int cars, Light light)"
                        + " implements Road {} record Shut() implements Road {} }",
                    "@Actions enum Signal { STOP, GO }",
                    """
                    @MdpModel(discount = 0.5, compilePolicy = true)
                    class Junction {
                      @Transition static Road step(Road s, Signal a) { return s; }
                      @Reward static int pay(Road s, Signal a) { return a.ordinal(); }
                      static final Road BUSY = new Road.Open(900, Light.GREEN);
                    }
                    """),
                "(java.util.function.Supplier<Object>) () -> JunctionEvaluator.q(Junction.BUSY,"
                    + " Signal.STOP) < JunctionEvaluator.value(Junction.BUSY) ?"
                    + " JunctionEvaluator.action(Junction.BUSY) : null",
                "(java.util.function.Supplier<Object>) () ->"
                    + " JunctionMdp.compiledPolicy().action(Junction.BUSY)")
            .checked();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    for (String query : List.of("q0", "q1")) {
      Supplier<Object> decision = built.load().call("App", query);
      assertThat(decision.get().toString()).isEqualTo("GO");
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100_000; i++) {
        assertNotNull(decision.get());
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }
  }

  @Test
  void firstDecisionLoadsOnlyTheEvaluatorAndTheUsersTypes(@TempDir Path directory)
      throws IOException, InterruptedException {
    Build.compile(
            """
            @MdpModel(discount = 0.5, compilePolicy = true)
            class Lamp {
              enum Colour { RED, BLUE }
              @States record S(@Range(max = 5) int age, Colour colour) {}
              @Actions enum A { OFF, ON }
              @Transition static S step(S s, A a) { return s; }
              @Reward static int pay(S s, A a) { return a.ordinal(); }
            }
            """,
            """
            class App {
              public static void main(String[] args) {
                System.out.println(LampEvaluator.action(new Lamp.S(3, Lamp.Colour.BLUE)));
              }
            }
            """)
        .writeTo(directory);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process run =
        new ProcessBuilder(java, "-Xlog:class+load::none", "-cp", directory.toString(), "App")
            .redirectErrorStream(true)
            .start();
    String log = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(run.waitFor()).isEqualTo(0);
    List<String> loaded =
        log.lines().map(line -> line.split(" ", 2)[0]).dropWhile(n -> !n.equals("App")).toList();
    assertThat(loaded).contains("ON");
    assertThat(loaded.stream().filter(name -> !name.matches("(java|jdk|sun)\\..*")))
        .containsExactly("App", "Lamp$S", "Lamp$Colour", "Lamp$A", "LampEvaluator", "ON");
    assertThat(loaded.stream().filter(name -> name.startsWith("java.lang.invoke"))).isEmpty();
  }

  @Test
  void enumThatChangedAfterTheBuildIsRefusedAndCompiledPolicyFollowsIt(@TempDir Path jar)
      throws IOException {
    Built library =
        Build.of("package lib; public enum Tier { BASIC, GOLD }").withoutBellman().run();
    Built reordered =
        Build.of("package lib; public enum Tier { GOLD, BASIC }").withoutBellman().run();
    Built model =
        Build.of(
                """
                @MdpModel(discount = 0.5, compilePolicy = true, states = lib.Tier.class)
                class Hall {
                  @Actions enum M { SIT }
                  @Transition static lib.Tier step(lib.Tier s, M a) { return s; }
                  @Reward static int pay(lib.Tier s) { return s.ordinal(); }
                  static Object fixed() { return HallEvaluator.value(lib.Tier.GOLD); }
                  static Object checked() { return HallMdp.compiledPolicy().value(lib.Tier.GOLD); }
                }
                """)
            .classPath(library.writeTo(jar))
            .run()
            .checked();

    assertThat(model.load(library).<Double>call("Hall", "fixed")).isWithin(1e-6).of(2);
    assertThat(model.load(reordered).<Double>call("Hall", "checked")).isWithin(1e-6).of(0);
    Throwable thrown =
        assertThrows(RuntimeException.class, () -> model.load(reordered).call("Hall", "fixed"));
    assertThat(Throwables.getRootCause(thrown))
        .hasMessageThat()
        .isEqualTo("Tier has changed: compile Hall again");
  }

  @Test
  void oneModelMayBeBuiltOnTheEvaluatorOfAnother() {
    String buyer =
        Models.loop("Buyer", "RobotEvaluator.value(Robot.Charge.HIGH)", "")
            .replace("0.5", "0.5, compilePolicy = true");

    Built built =
        withQueries(List.of(buyer, ROBOT), "BuyerEvaluator.value(Buyer.S.ONLY)").checked();

    assertThat(number(built.load().withoutRuntime(), 0)).isWithin(1e-6).of(2 * Models.ROBOT_HIGH);
  }

  @Test
  void modelMayHoldItsOwnEvaluatorToAPromiseButNotBeMadeOfIt() {
    String promised =
        ROBOT.replace(
            "@Available",
            "@NamedPolicy(minReturn = 16) static Move shipped(Charge s) { return"
                + " RobotEvaluator.action(s); } @Available");

    Program program = Build.compile(promised).checked().load();

    assertThat(
            program.create("Robot").evaluate(program.call("RobotMdp", "shipped")).expectedReturn())
        .isWithin(1e-6)
        .of(Models.ROBOT_HIGH);
    Build.compile(promised.replace("= 16", "= 17"))
        .hasError("contract", "shipped", "minReturn = 17");
    Built circular = Build.compile(ROBOT.replace("? 2 :", "? RobotEvaluator.value(s) :"));
    assertThat(circular.errors().toString()).contains("asks for the model's own optimal policy");
  }

  @Test
  void evaluatorOfAModelThatWasNotRunCallsTheRuntimeAndSaysSo() {
    Built built =
        Build.of(
                ROBOT,
                "class App { static Object q0() { return RobotEvaluator.q(Robot.Charge.LOW,"
                    + " Robot.Move.WAIT); } }")
            .options("-Abellman.run=false")
            .run();

    assertThat(built.notes())
        .containsMatch("evaluator-needs-runtime.*RobotEvaluator.*bellman-runtime");
    assertThat(number(built.load(), 0)).isWithin(1e-6).of(1 + 0.81 * Models.ROBOT_HIGH);
  }
}
