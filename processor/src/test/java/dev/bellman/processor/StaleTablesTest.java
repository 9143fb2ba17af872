package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.optimalValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.CompiledPolicy;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.spi.GeneratedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaleTablesTest {
  private static Built library(String price, String chance, String tiers) {
    return Build.of(
            "package lib; public class Prices { private Prices() {}"
                + " public static int price() { return %s; }".formatted(price)
                + " public static double chance() { return %s; } }".formatted(chance),
            "package lib; public enum Tier { %s }".formatted(tiers),
            "package lib; @States public record Seat(Tier tier, @Range(max = 1) int row) {}")
        .withoutBellman()
        .run();
  }

  @Test
  void resultsFollowTheDependencyThatRunsNow(@TempDir Path jar) throws IOException {
    Built original = library("40", "1", "BASIC, GOLD");
    Built model =
        Build.of(
                """
                import lib.*;
                @MdpModel(discount = 0.5)
                class Hall {
                  @Actions enum M { SIT }
                  @Transition static void step(Seat s, M a, Outcomes<Seat> next) { next.to(s, Prices.chance()); }
                  @Reward static int pay(Seat s) { return s.tier() == Tier.GOLD ? Prices.price() : s.row(); }
                }
                """)
            .classPath(original.writeTo(jar))
            .run()
            .checked();
    String gold = "Seat[tier=GOLD, row=0]";

    assertThat(optimalValue(model.load(original).create("Hall"), gold)).isWithin(1e-6).of(80);
    Mdp<Object, Object> dearer = model.load(library("50", "1", "BASIC, GOLD")).create("Hall");
    assertThat(optimalValue(dearer, gold)).isWithin(1e-6).of(100);
    for (String tiers : List.of("GOLD, BASIC", "NEW, BASIC, GOLD")) {
      Mdp<Object, Object> reordered = model.load(library("40", "1", tiers)).create("Hall");
      assertThat(optimalValue(reordered, gold)).isWithin(1e-6).of(80);
      assertThat(optimalValue(reordered, "Seat[tier=BASIC, row=1]")).isWithin(1e-6).of(2);
    }
    Program broken = model.load(library("40", "0.9", "BASIC, GOLD"));
    assertThrows(InvalidModelException.class, () -> broken.create("Hall"));
  }

  @Test
  void resultsFollowASystemPropertyFromOneCreateToTheNext() {
    Program program =
        Build.compile(Models.loop("Tuned", "Integer.getInteger(\"tuned.pay\", 1)", "")).load();

    assertThat(optimalValue(program.create("Tuned"), "ONLY")).isWithin(1e-6).of(2);
    System.setProperty("tuned.pay", "5");
    try {
      assertThat(optimalValue(program.create("Tuned"), "ONLY")).isWithin(1e-6).of(10);
    } finally {
      System.clearProperty("tuned.pay");
    }
  }

  private static String ring(int size, String reward) {
    return """
        @MdpModel(discount = 0.5, compilePolicy = true)
        class Ring {
          @States static List<Integer> all() { return java.util.stream.IntStream.range(0, %d).boxed().toList(); }
          @Actions enum M { STAY }
          @Transition static int step(int s, M a) { return s; }
          @Reward static double pay(int s) { return %s; }
        }
        """
        .formatted(size, reward);
  }

  /** The first source's generated class, beside the classes of the second. */
  private static Program editedBehindTheProcessor(Built original, String edited) {
    return original.load(Build.of(edited).withoutBellman().run());
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 1000, s == 777 ? 5 : 1",
    "3000, 3000, s == 777 ? 5 : 1",
    "30000, 30000, s == 777 ? 5 : 1",
    "700, 800, s < 700 ? 1 : 5"
  })
  void resultsFollowAModelThatWasRecompiledWithoutTheProcessor(
      int size, int editedSize, String editedReward) {
    Built original = Build.compile(ring(size, "1")).checked();
    Program edited = editedBehindTheProcessor(original, ring(editedSize, editedReward));

    assertThat(optimalValue(edited.create("Ring"), "777")).isWithin(1e-6).of(10);
    CompiledPolicy<Integer, Object> lookup = edited.call("RingMdp", "compiledPolicy");
    assertThat(lookup.value(777)).isWithin(1e-6).of(10);

    Program broken = editedBehindTheProcessor(original, ring(size, "s == 77 ? Double.NaN : 1"));
    for (String method : List.of("compiledPolicy", "create", "compiledPolicy")) {
      assertThat(assertThrows(InvalidModelException.class, () -> broken.call("RingMdp", method)))
          .hasMessageThat()
          .contains("pay(77)");
    }
  }

  @Test
  void verdictOnAPromiseFollowsEditsToThePolicyTheStartAndTheRules() {
    // Searching when high and waiting when low is worth 13.57 from HIGH, and 10 from LOW.
    String robot =
        Models.ROBOT
            .replace("@NamedPolicy", "@NamedPolicy(minReturn = 13)")
            .replace("@Initial HIGH", "HIGH")
            .replace(
                "@Available", "@Initial static Charge start() { return Charge.HIGH; } @Available");
    Built original = Build.compile(robot).checked();

    for (String edited :
        List.of(
            robot.replace("? Move.SEARCH : Move.WAIT", "? Move.WAIT : Move.WAIT"),
            robot.replace("return Charge.HIGH;", "return Charge.LOW;"),
            robot.replace("Move.SEARCH ? 2", "Move.SEARCH ? 1"))) {
      Program program = editedBehindTheProcessor(original, edited);
      assertThat(assertThrows(InvalidModelException.class, () -> program.create("Robot")))
          .hasMessageThat()
          .contains("cautious breaks its promise of minReturn = 13 by 3");
    }
  }

  @Test
  void verdictOnAPromiseFollowsAnEditToTheObservationRule() {
    String guess =
        """
        @MdpModel(discount = 0.5)
        class Guess {
          @States enum S { @Initial LEFT, RIGHT }
          @Actions enum A { LEFT, RIGHT }
          @Observations enum O { LEFT, RIGHT }
          @Transition static S step(S s, A a) { return s; }
          @Observe static O see(S s) { return s == S.LEFT ? O.LEFT : O.RIGHT; }
          @Reward static int pay(S s, A a) { return s.ordinal() == a.ordinal() ? 1 : 0; }
          @NamedPolicy(minReturn = 2) static A trusting(O o) { return o == O.LEFT ? A.LEFT : A.RIGHT; }
        }
        """;
    Program edited =
        editedBehindTheProcessor(
            Build.compile(guess).checked(), guess.replace("s == S.LEFT", "s != S.LEFT"));

    assertThat(assertThrows(InvalidModelException.class, () -> edited.create("Guess")))
        .hasMessageThat()
        .contains("trusting breaks its promise of minReturn = 2 by 2");
  }

  @Test
  void compiledPolicyChecksTheModelOnceInAJvm() {
    String counting =
        ring(100, "count()")
            .replace(
                "@Actions",
                "static int calls; static int count() { calls++; return 1; } static int calls() { return calls; } @Actions");
    Program counted = editedBehindTheProcessor(Build.compile(ring(100, "1")).checked(), counting);

    counted.call("RingMdp", "compiledPolicy");
    int firstCheck = counted.<Integer>call("Ring", "calls");
    counted.call("RingMdp", "compiledPolicy");

    assertThat(firstCheck).isAtLeast(100);
    assertThat(counted.<Integer>call("Ring", "calls")).isEqualTo(firstCheck);
  }

  @Test
  void compilersSolutionIsUsedWhileTheAnswersAreTheSame() {
    // A ring that pays 5 is given the fingerprint of one that pays 1, and then run with that one.
    Pattern fingerprint = Pattern.compile("CompiledModel<.*>\\(\".*\"\\)");
    Matcher other = fingerprint.matcher(Build.compile(ring(3, "1")).source("RingMdp"));
    assertThat(other.find()).isTrue();
    Built dear = Build.compile(ring(3, "5"));
    String swapped = fingerprint.matcher(dear.source("RingMdp")).replaceFirst(other.group());
    Program program =
        Build.of(ring(3, "1"), swapped, dear.source("RingEvaluator")).withoutBellman().run().load();

    CompiledPolicy<Integer, Object> lookup = program.call("RingMdp", "compiledPolicy");

    assertThat(lookup.value(0)).isWithin(1e-6).of(10);
  }

  @Test
  void compiledPolicyFollowsStatesThatChangedPlacesUnderTheSameTables() {
    String upwards = ring(3, "s");
    String downwards = ring(3, "2 - s").replace(".boxed()", ".map(i -> 2 - i).boxed()");
    Program edited = editedBehindTheProcessor(Build.compile(upwards).checked(), downwards);

    CompiledPolicy<Integer, Object> lookup = edited.call("RingMdp", "compiledPolicy");

    assertThat(lookup.value(0)).isWithin(1e-6).of(4);
  }

  @Test
  void classFromAnotherVersionGetsAMessage() {
    Built built = Build.compile(ring(3, "1"));
    String later =
        built
            .source("RingMdp")
            .replace("requireFormat(" + GeneratedModel.FORMAT, "requireFormat(99");
    Program program =
        Build.of(ring(3, "1"), later, built.source("RingEvaluator")).withoutBellman().run().load();

    for (String method : List.of("create", "compiledPolicy")) {
      assertThat(assertThrows(InvalidModelException.class, () -> program.call("RingMdp", method)))
          .hasMessageThat()
          .contains("RingMdp was generated by a newer version of Bellman");
    }
  }
}
