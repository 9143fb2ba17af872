package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.store.PolicyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Infinite and undefined values in tables, comparisons, reports and files. */
class TrapsTest {
  private static final List<String> PLACES = List.of("town", "bank", "swamp", "goal");

  /**
   * Each step costs 1. The road arrives with 0.25, and so costs 4. The ford may end in the swamp.
   */
  private static MdpBuilder<String, String> river() {
    return Mdp.builder(PLACES, List.of("ROAD", "FORD"))
        .discount(1)
        .minimize()
        .initial("town")
        .terminal("goal"::equals)
        .reward(s -> 1)
        .transition(
            (s, a, next) -> {
              if (s.equals("swamp")) {
                next.to(s, 1);
              } else if (a.equals("FORD")) {
                next.to("goal", 0.9).to("swamp", 0.1);
              } else {
                next.to("goal", 0.25).to(s, 0.75);
              }
            });
  }

  private final Solution<String, String> best = river().build().solve();
  private final Policy<String, String> rash = Policy.of(s -> s.equals("town") ? "ROAD" : "FORD");

  @Test
  void aTableKeepsItsDigitsBesideAnInfiniteValue() {
    assertThat(best.toString())
        .containsMatch("town +4.00000 +ROAD\nbank +4.00000 +ROAD\nswamp +Infinity");
    assertThat(Csv.qValues(best).toString()).contains("\"swamp\",\"FORD\",Infinity,0");
    assertThat(Dot.of(best).toString()).contains("V = Infinity");
  }

  @Test
  void onlyFallingIntoATrapIsAnInfiniteRegret() {
    var comparison = PolicyComparison.of(best.model().evaluate(rash), best);
    assertThat(comparison.errorBound()).isLessThan(1e-5);
    assertThat(comparison.regret("swamp")).isEqualTo(0);
    assertThat(comparison.regret("bank")).isPositiveInfinity();
    assertThat(comparison.expectedRegret()).isWithin(1e-5).of(0);
    assertThat(comparison.differences()).hasSize(1);
    assertThat(comparison.toString())
        .contains("in bank it takes FORD where ROAD is better, and loses without limit");
  }

  @Test
  void mapsAndChartsStayFinite() {
    Grid<String> grid = Grid.of(s -> PLACES.indexOf(s) / 2, s -> PLACES.indexOf(s) % 2);
    String map = Report.of(best).grid(grid).compare(rash).html();
    assertThat(map).contains(">∞<");
    assertThat(map).doesNotContain("NaN");
    assertThat(TextGrid.of(best, grid).values()).containsMatch("4.00 +4.00\n +1 +Infinity");

    var line =
        Mdp.builder(IntStream.range(0, 20).boxed().toList(), List.of("on"))
            .discount(1)
            .initial(5)
            .terminal(s -> s == 0)
            .transition((s, a) -> s < 17 ? s - 1 : s == 17 ? s : 37 - s)
            .reward(s -> s == 19 ? 1 : -1)
            .build();
    assertThat(line.solve().toString()).containsMatch("17 +-Infinity +on\n18 +undefined");
    String chart = Report.of(line.solve()).html();
    assertThat(Pages.rows(chart, "state"))
        .containsAtLeast("17 | 0% | on | -Infinity", "18 | 0% | on | undefined");
    assertThat(chart).doesNotContain("NaN");
  }

  @Test
  void aPolicyWithATrapIsStored(@TempDir Path directory) throws IOException {
    Path file = PolicyFile.write(best, directory.resolve("river.policy"));
    assertThat(PolicyFile.read(file, river().build()).value("swamp")).isPositiveInfinity();
    assertThat(PolicyFile.load(file).action("bank")).isEqualTo("ROAD");
  }
}
