package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;
import static dev.bellman.processor.Program.optimalValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.ProgressListener;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedModelTest {
  private static final double CLOSE = 1e-6;

  @Test
  void enumModelIsSolvedAndItsPolicyEvaluated() {
    Built built = Build.compile(Models.ROBOT).checked();
    Program program = built.load();
    Mdp<Object, Object> mdp = program.create("Robot");
    Policy<Object, Object> cautious = program.call("RobotMdp", "cautious");

    assertThat(mdp.solve().expectedReturn()).isWithin(CLOSE).of(Models.ROBOT_HIGH);
    // Waiting when low is worth 10, so V(HIGH) = (2 + 0.9 * 0.2 * 10) / (1 - 0.9 * 0.8).
    assertThat(mdp.evaluate(cautious).expectedReturn()).isWithin(CLOSE).of(3.8 / 0.28);
    assertThat(cautious.name()).isEqualTo("cautious");
    assertThat(mdp.outcomes(named(mdp.states(), "LOW"), named(mdp.actions(), "SEARCH")).toString())
        .contains("next=HIGH, probability=0.4, reward=-3.0");
    assertThat(built.source("RobotMdp"))
        .contains("tables.action(Robot.Move.SEARCH, 2.0).to(Robot.Charge.HIGH, 0.8)");

    List<Progress> heard = new ArrayList<>();
    program.create("Robot", (ProgressListener) heard::add);
    assertThat(heard.get(heard.size() - 1).finished()).isTrue();
  }

  @Test
  void recordStandsForEveryCombinationInDeclaredOrder() {
    Mdp<Object, Object> mdp =
        Build.compile(
                """
                @MdpModel(discount = 0.5, minimize = true)
                class Parts {
                  enum Colour { RED, GREEN, BLUE }
                  record Place(@Range(min = -1, max = 1) int x, Colour colour) {}
                  @States record Whole(boolean on, Place place, @Range(min = 7, max = 8) int n) {}
                  @Actions record Act(Boolean flip) {}
                  @Transition static Outcomes<Whole> step(Whole s, Act a, Outcomes<Whole> next) {
                    return next.otherwise(new Whole(s.on() ^ a.flip(), s.place(), s.n()));
                  }
                  @Reward static int own(Whole s) { return s.place().x() + 10 * s.n(); }
                  @Reward static long effort(Whole s, Act a) { return a.flip() ? 1 : 0; }
                  @Reward static double lit(Whole s, Act a, Whole next) { return next.on() ? 100 : 0; }
                }
                """)
            .checked()
            .load()
            .create("Parts");

    List<String> expected = new ArrayList<>();
    for (boolean on : List.of(false, true)) {
      for (int x = -1; x <= 1; x++) {
        for (String colour : List.of("RED", "GREEN", "BLUE")) {
          for (int n = 7; n <= 8; n++) {
            String place = "Place[x=" + x + ", colour=" + colour + "]";
            expected.add("Whole[on=" + on + ", place=" + place + ", n=" + n + "]");
          }
        }
      }
    }
    assertThat(mdp.states().toString()).isEqualTo(expected.toString());
    assertThat(optimalValue(mdp, "Whole[on=true, place=Place[x=-1, colour=BLUE], n=8]"))
        .isWithin(CLOSE)
        .of(2 * 79 + 1);
  }

  @Test
  void hugeRecordIsRefusedUnlessOnlyReachableStatesCount() {
    String source =
        """
        @MdpModel(discount = 0.5%s)
        class Huge {
          @States record Cell(@Range(max = 999_999) int x, @Range(max = 999_999) int y) {}
          @Actions enum Move { ON }
          @Initial static void start(Chances<Cell> c) { c.add(new Cell(0, 0), 0.5).add(new Cell(1, 1), 0.5); }
          @Terminal static boolean end(Cell s) { return s.x() == 2; }
          @Transition static Cell step(Cell s, Move a) { return new Cell(s.x() + 1, s.y() + 1); }
          @Reward static int pay(Cell s, Move a) { return 1; }
        }
        """;
    Build.compile(source.formatted(""))
        .hasError(
            "too-many-values", "record Cell", "1,000,000,000,000", "100,000,000", "reachableOnly");

    Mdp<Object, Object> mdp =
        Build.compile(source.formatted(", reachableOnly = true")).checked().load().create("Huge");
    assertThat(mdp.states()).hasSize(3);
    assertThat(mdp.solve().expectedReturn()).isWithin(CLOSE).of(0.5 * 1.5 + 0.5 * 1);
    assertThat(mdp.grid().orElseThrow().columnName()).isEqualTo("x");
  }

  @Test
  void reachableStatesMustStayInRangeAndUnderTheirLimit() {
    String source =
        """
        @MdpModel(discount = 0.5, reachableOnly = true, maxReachableStates = 100)
        class Climb {
          @States record N(@Range(max = %s) int n) {}
          @Actions enum Move { UP }
          @Initial static N start() { return new N(0); }
          @Transition static N step(N s, Move a) { return new N(s.n() + 1); }
        }
        """;
    Build.compile(source.formatted(9)).hasError("unknown-state", "N step", "N[n=10]");
    Build.compile(source.formatted("Integer.MAX_VALUE"))
        .hasError("too-large", "class Climb", "maxReachableStates");
  }

  private static final String SHOP =
      """
      @MdpModel(discount = 0.5)
      class Shop {
        double price;
        double chance;
        Shop(double price, double chance) { this.price = price; this.chance = chance; }
        static Shop of(double price, double chance) { return new Shop(price, chance); }
        static void raise(Shop shop) { shop.price++; }
        @States List<Integer> stock() { return List.of(0, 1); }
        @Actions static List<String> orders() throws java.io.IOException { return List.of("*/ \\\\u000a"); }
        @Transition void step(int s, String a, Outcomes<Integer> next) { next.to(s, chance); }
        @Reward double sales(Integer s) throws Exception { return s * price; }
        @NamedPolicy void any(int s, Chances<String> c) throws Exception { c.add(orders().get(0), 1); }
        %s
      }
      """;

  @Test
  void instanceModelIsCheckedOnItsSampleAndSnapshotByCreate() {
    Program program =
        Build.compile(SHOP.formatted("@Sample static Shop typical() { return of(1, 1); }"))
            .checked()
            .load();
    Object shop = program.call("Shop", "of", 7, 1);
    Mdp<Object, Object> mdp = program.create("Shop", shop);
    program.call("Shop", "raise", shop);

    assertThat(mdp.evaluate(program.call("ShopMdp", "any", shop)).value(1)).isWithin(CLOSE).of(14);
    Object broken = program.call("Shop", "of", 7, 0.5);
    assertThat(assertThrows(InvalidModelException.class, () -> program.create("Shop", broken)))
        .hasMessageThat()
        .contains("[bellman:probability-sum] step(0, ");
  }

  @Test
  void everySampleIsChecked() {
    Build.compile(
            SHOP.formatted(
                """
                @Sample static Shop good() { return of(1, 1); }
                @Sample static Shop leaky() { return of(1, 0.75); }
                @Sample static Shop absent() { return null; }
                """))
        .hasError("probability-sum", "void step", "leaky()", "0.75")
        .hasError("rule-throws", "Shop absent", "null");
  }

  @Test
  void instanceModelWithoutSampleSaysSo() {
    assertThat(Build.compile(SHOP.formatted("")).succeeded().notes()).contains("no @Sample");
  }

  @Test
  void horizonPassesTheStepAndPaysTheFinalValue() {
    Program program =
        Build.compile(
                """
                @MdpModel(discount = 1, horizon = 3)
                class Season {
                  @States static List<Integer> stock() { return List.of(0, 1, 2); }
                  @Actions static List<Integer> sold() { return List.of(0, 1); }
                  @Initial static int start() { return 2; }
                  @Available static boolean open(int week, int left, int n) { return n <= left && (week > 0 || n == 0); }
                  @Transition static int step(int week, int left, int n) { return left - n; }
                  @Reward static double sales(int week, int left, int n) { return n * (week == 1 ? 10 : 2); }
                  @Reward static double rent(int week, int left) { return -week; }
                  @Reward static double fee(int left, int n) { return -0.5 * n; }
                  @FinalValue static double salvage(int left) { return 3 * left; }
                  @NamedPolicy static int eager(int t, int left) { return t > 0 && left > 0 ? 1 : 0; }
                }
                """)
            .checked()
            .load();
    Mdp<Object, Object> mdp = program.create("Season");

    assertThat(mdp.solve().expectedReturn()).isWithin(CLOSE).of(9.5 + 3 - 3);
    assertThat(mdp.evaluate(program.call("SeasonMdp", "eager")).expectedReturn())
        .isWithin(CLOSE)
        .of(9.5 + 1.5 - 3);
  }

  @Test
  void typesAndMethodsMayLiveInOtherFiles() {
    Mdp<Object, Object> mdp =
        Build.compile(
                "package lib; @States public enum Stage { @Initial GO, @Terminal DONE }",
                "package lib; public abstract class Base { @Reward public static int fee(Stage s, java.time.DayOfWeek a) { return a.getValue(); } }",
                """
                package app;
                @MdpModel(discount = 0.5, actions = java.time.DayOfWeek.class)
                public class Week extends lib.Base {
                  @Transition static lib.Stage step(lib.Stage s, java.time.DayOfWeek a) { return lib.Stage.DONE; }
                }
                """)
            .checked()
            .load()
            .create("app.Week");

    assertThat(mdp.solve().expectedReturn()).isWithin(CLOSE).of(7);
  }

  @Test
  void modelsMayUseTheirOwnAndEachOthersGeneratedClasses() {
    Program program =
        Build.compile(
                Models.loop("Inner", "3", "static final Mdp<S, A> MDP = InnerMdp.create();"),
                Models.loop("Outer", "Inner.MDP.solve().value(Inner.S.ONLY) > 5 ? 4 : 0", ""))
            .checked()
            .load();

    assertThat(optimalValue(program.create("Outer"), "ONLY")).isWithin(CLOSE).of(8);
  }
}
