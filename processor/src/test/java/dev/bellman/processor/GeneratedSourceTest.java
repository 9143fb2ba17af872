package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.optimalValue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedSourceTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "package model;"})
  void userTypesMayTakeAnyName(String header) {
    Built built =
        Build.compile(
                header + "enum Override { \u00c9T\u00c9, \u51ac }",
                header + "@States record List(Override season, boolean $odd) {}",
                header + "@Actions enum Policy { GO }",
                header + "class String {} class Object {} class SuppressWarnings {} class Mdp {}",
                header + "class State {} class Action {} class Operators {} class Throwable {}",
                header
                    + """
                    public class Outer {
                      @MdpModel(discount = 0.5, compilePolicy = true)
                      @Deprecated public static class Nested {
                        private Nested() {}
                        @Transition static List step(List s, Policy a) throws Exception { return s; }
                        @Reward static int gr\u00f6\u00dfe$(List s) { return s.season().ordinal(); }
                        @NamedPolicy static Policy describe(List s) { return Policy.GO; }
                      }
                    }
                    """)
            .checked();

    String prefix = header.isEmpty() ? "" : "model.";
    assertThat(
            optimalValue(built.load().create(prefix + "Nested"), "List[season=\u51ac, $odd=true]"))
        .isWithin(1e-6)
        .of(2);
    assertThat(built.source(prefix + "NestedMdp")).matches("\\p{ASCII}*");
  }

  @Test
  void topLevelTypesMayShareTheModelsFile() {
    // Javac gives this warning to any use of such types from another file.
    Build.of(
            """
            @MdpModel(discount = 0.5)
            class Shared {
              @Transition static State step(State s, Action a) { return s; }
              @NamedPolicy static Action rest(State s) { return Action.REST; }
            }
            @States enum State { ONE }
            @Actions enum Action { REST }
            """)
        .options("-Xlint:-auxiliaryclass")
        .run()
        .checked();
  }

  @Test
  void sourceIsTheSameInEveryLocaleAndBuild() {
    String model =
        """
        @MdpModel(discount = 0.95, compilePolicy = true)
        class Items {
          enum Size { BIG, LITTLE }
          @States record Item(@Range(min = -1, max = 12) int i, Size size) {}
          @Actions static List<Object> moves() { return List.of(Set.of("a", "b", "c"), 1.5, '\\t'); }
          @Transition static void step(Item s, Object a, Outcomes<Item> next) {
            next.to(s, 0.125).otherwise(new Item(0, Size.BIG));
          }
          @Reward static double pay(Item s) { return 1234.5 * s.i(); }
        }
        """;
    Locale usual = Locale.getDefault();
    Built expected = Build.compile(model).checked();
    try {
      for (String tag : List.of("tr-TR", "de-DE", "ar-EG-u-nu-arab")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        Built again = Build.compile(model);
        for (String name : List.of("ItemsMdp", "ItemsEvaluator")) {
          assertThat(again.source(name)).isEqualTo(expected.source(name));
        }
      }
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void generatedCodeCallsOnlyWhatAndroidApi26HasAfterD8(@TempDir Path directory)
      throws IOException {
    Build.of(TwinModels.source("Good.java")).options("-Xlint:-processing").run().writeTo(directory);
    List<String> arguments = new ArrayList<>(List.of("-p", "-c"));
    try (Stream<Path> files = Files.walk(directory)) {
      files
          .map(Path::toString)
          .filter(file -> file.matches(".*Mdp[^/\\\\]*\\.class"))
          .forEach(arguments::add);
    }
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments.toArray(String[]::new));

    List<String> called =
        Pattern.compile("(?:Method|Field) java/([^:]+)")
            .matcher(listing.toString())
            .results()
            .map(call -> call.group(1))
            .distinct()
            .toList();
    String allowed =
        "lang/Object.*|lang/(Integer|Boolean|Double|Long).(valueOf|\\w+Value)|util/List.of"
            + "|util/Objects.requireNonNull|util/ArrayList.\"<init>\"";
    assertThat(called).contains("util/Objects.requireNonNull");
    assertThat(called.stream().filter(call -> !call.matches(allowed))).isEmpty();
  }

  /** Each state pays its own irrational sum and stays. */
  private static Built ring(int states) {
    return Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Ring {
              @States record N(@Range(max = %s) int n) {}
              @Actions enum M { STAY }
              @Transition static N step(N s, M a) { return s; }
              @Reward static double pay(N s) { return Math.sqrt(s.n()); }
            }
            """
                .formatted(states - 1))
        .checked();
  }

  @Test
  void formFollowsSizeAndEveryFormFitsAClassFile() {
    Built small = ring(1_000);
    Built large = ring(1_001);

    assertThat(small.source("RingMdp")).contains("implements Operators");
    assertThat(small.source("RingMdp"))
        .contains(".action(Ring.M.STAY, 29.0).to(new Ring.N(841), 1.0);");
    assertThat(large.source("RingMdp")).doesNotContain("TableCheck");
    assertThat(large.source("RingMdp")).doesNotContain("Operators");
    for (Built built : List.of(small, large)) {
      assertThat(optimalValue(built.load().create("Ring"), "N[n=841]")).isWithin(1e-6).of(58);
    }
  }
}
