package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Units;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeaturesTest {
  /** Each feature's name, and its value in each state, with a dash where it doesn't apply. */
  static List<String> features(Mdp<?, ?> mdp) {
    return IndexedModel.of(mdp).features().stream()
        .map(
            feature ->
                IntStream.range(0, mdp.states().size())
                    .map(feature::levelOf)
                    .mapToObj(level -> level == Feature.ABSENT ? "-" : feature.label(level))
                    .collect(Collectors.joining(" ", feature.name() + ": ", "")))
        .toList();
  }

  @Test
  void componentsCasesAndMarkedMethodsAreFeatures() {
    Program program =
        Build.compile(
                """
                @MdpModel(discount = 0.5, unit = "€\\"", timeUnit = "week")
                class Trip {
                  @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface Nullable {}
                  interface Load { boolean full(); @Feature default int kilos() { return full() ? 9 : 1; } }
                  record Bag(boolean full) implements Load {}
                  @States sealed interface Phase permits Start, Walking, Rest {}
                  record Start() implements Phase {}
                  record Walking(@Range(min = 2, max = 2) int miles, @Nullable Bag bag) implements Phase {}
                  enum Rest implements Phase { NAP, SLEEP }
                  @Transition static Phase step(Phase s) { return s; }
                  @Feature static Rest rest(Phase s) { return s instanceof Rest r ? r : null; }
                }
                """,
                """
                @MdpModel(discount = 0.5)
                class Odd {
                  private enum Secret { KEPT }
                  record Pair<T>(T first) {}
                  record Link(long id, Link rest) {}
                  record S(double level, List<String> log, Secret secret, Pair<String> pair, Link link,
                      char mark, java.math.BigDecimal price, String name, int shy, int twice) {
                    public int shy() { if (shy < 0) throw new IllegalStateException(); return shy; }
                  }
                  @Sample static Odd sample() { return new Odd(); }
                  @States List<S> all() {
                    return List.of(
                        new S(Double.NaN, List.of(), Secret.KEPT, null, null, 'a', null, null, -1, 1),
                        new S(1.5, null, null, null, new Link(7, null), 'b', java.math.BigDecimal.TEN, "x", 3, 2));
                  }
                  @Transition S step(S s) { return s; }
                  @Feature static int twice(S s) { return 2 * s.twice(); }
                }
                """)
            .checked()
            .load();
    Mdp<Object, Object> trip = program.create("Trip");
    assertThat(features(trip))
        .containsExactly(
            "state: Start Walking Walking Walking Rest Rest",
            "Walking.miles: - 2 2 2 - -",
            "Walking.bag.full: - - false true - -",
            "Rest: - - - - NAP SLEEP",
            "Walking.bag.kilos: - - 1 9 - -",
            "rest: - - - - NAP SLEEP")
        .inOrder();
    assertThat(IndexedModel.of(trip).legend().units()).isEqualTo(new Units("€\"", "week"));
    assertThat(features(program.create("Odd", program.<Object>call("Odd", "sample"))))
        .containsExactly(
            "level: - 1.5",
            "link.id: - 7",
            "mark: a b",
            "price: - 10",
            "name: - x",
            "shy: - 3",
            "twice: 2 4");
  }

  @Test
  void brokenFeatureDoesNotCompile() {
    Build.compile(
            Models.loop(
                "Throws", "1", "@Feature static int ratio(S s) { return 1 / s.ordinal(); }"),
            Models.loop("NotANumber", "1", "@Feature static double share(S s) { return 0.0 / 0; }"))
        .hasError("rule-throws", "ratio", "ratio(ONLY)", "by zero")
        .hasError("feature", "share", "share(ONLY) gives NaN");
    Build.compile(
            Models.loop("Lists", "1", "@Feature static List<S> all(S s) { return List.of(); }"),
            Models.loop("Own", "1", "")
                .replace("{ ONLY }", "{ ONLY; @Feature int plus(int n) { return n; } }"))
        .hasError("signature", "all", "double all(S s)", "boolean all(S s)")
        .hasError("signature", "plus", "without parameters");
  }
}
