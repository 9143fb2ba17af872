package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Grid;
import dev.bellman.LongRun;
import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.PolicyResult;
import dev.bellman.analysis.Constrained;
import dev.bellman.analysis.Reachability;
import dev.bellman.simulation.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every kind of model and result can be used everywhere. The pump fails with 0.2 if it is run, and
 * a step down costs 100. So running costs 100/6 a step, and servicing, at 12 a step, is best.
 */
class EveryResultTest {
  private static final Policy<String, String> RUN = Policy.<String, String>of(s -> "run");

  private final LongRun<String, String> pump = pump().buildLongRun();

  private static MdpBuilder<String, String> pump() {
    return Mdp.builder(List.of("up", "down"), List.of("run", "service"))
        .minimize()
        .initial("up")
        .available((s, a) -> s.equals("up") || a.equals("run"))
        .transition(
            (s, a, next) ->
                next.to("down", s.equals("up") && a.equals("run") ? 0.2 : 0).otherwise("up"))
        .reward((s, a) -> s.equals("down") ? 100 : a.equals("run") ? 0 : 12)
        .measure("visits", (s, a) -> a.equals("service") ? 1 : 0)
        .grid(Grid.of(s -> 0, s -> s.equals("up") ? 0 : 1));
  }

  @Test
  void aLongRunModelIsSolvedForItsGainUnderAnyType() {
    Mdp<String, String> plain = pump.mdp();
    assertThat(plain.solve()).isInstanceOf(LongRunSolution.class);
    assertThat(plain.solve().fromStart()).isWithin(1e-9).of(12);
    assertThat(plain.withInitial("down").evaluate(RUN).fromStart()).isWithin(1e-9).of(100.0 / 6);
    assertThat(plain.withDiscount(0.5).solve().value("up")).isWithin(1e-9).of(200.0 / 11);
  }

  @Test
  void aLongRunModelCanBeSimulatedAndAskedForAChance() {
    var episode = Simulator.of(pump).stepLimit(60_000).run(RUN, new SplittableRandom(1));
    long down = episode.states().stream().filter("down"::equals).count();
    assertThat(down / 60_000.0).isWithin(0.01).of(1.0 / 6);
    assertThat(Reachability.of(pump, "down"::equals).within(2).max().fromStart())
        .isWithin(1e-9)
        .of(0.36);
  }

  @Test
  void aLongRunModelCanBeExportedInSilence(@TempDir Path directory) throws IOException {
    assertThat(Csv.transitions(pump).toString()).contains("\"up\",\"run\",\"down\",0.2,0");
    assertThat(Dot.of(pump.solve()).toString()).contains("bias = 88.0000");
    PrintStream usual = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed));
    try {
      Prism.write(pump().reward(s -> -1).buildLongRun(), directory.resolve("pump"));
    } finally {
      System.setErr(usual);
    }
    assertThat(printed.size()).isEqualTo(0);
    assertThat(Files.readString(directory.resolve("pump.props"))).contains("long-run average");
  }

  @Test
  void twoPoliciesAreComparedInTheLongRun() {
    var comparison = PolicyComparison.againstOptimum(pump, RUN);
    assertThat(comparison.expectedRegret()).isWithin(1e-9).of(100.0 / 6 - 12);
    // A failure costs 88 more than a usual step, and running once saves 12.
    assertThat(comparison.worst().orElseThrow().loss()).isWithin(1e-9).of(0.2 * 88 - 12);
    assertThat(pump.solve().optimalActions("up")).containsExactly("service");
  }

  @Test
  void anActionThatChangesTheGainHasAnInfiniteAdvantage() {
    var doors =
        Mdp.builder(List.of("hall", "poor", "rich"), List.of("poor", "rich"))
            .transition((s, a) -> s.equals("hall") ? a : s)
            .reward(
                (s, a) ->
                    s.equals("hall") ? (a.equals("rich") ? -999 : 0) : s.equals("rich") ? 5 : 1)
            .buildLongRun();
    assertThat(doors.solve().advantage("hall", "poor")).isNegativeInfinity();
    assertThat(doors.solve().advantage("hall", "rich")).isWithin(1e-9).of(0);
    assertThat(doors.evaluate(Policy.of(s -> "poor")).q("hall", "rich")).isPositiveInfinity();
  }

  @Test
  void aLongRunResultHasTheFullReport() {
    String html = Report.of(pump.solve()).title("Pump").compare(RUN).html();
    assertThat(html).contains("<h1>Pump</h1>");
    assertThat(Pages.answer(html))
        .isEqualTo("The best policy costs 12.00 per step in the long run.");
    assertThat(html)
        .containsMatch("(?s)<figcaption>Action<.*>Share of time<.*<figcaption>Relative cost<");
    assertThat(html).containsMatch("(?s)Policy comparison.*<h2>The states.*Transition graph");
    assertThat(TextGrid.of(pump.solve()).values(0)).matches("(?s)Bias\n.* 0 +88");
    List<String> lines = Csv.values(pump.solve()).toString().lines().toList();
    assertThat(lines.get(0))
        .isEqualTo("state,cost,error_bound,share,share_error_bound,bias,bias_error_bound");
    assertThat(lines.get(2)).matches("\"down\",12,[^,]+,0,[^,]+,88,[^,]+");
  }

  @Test
  void chancesHaveAReportAMapAndTables() {
    PolicyResult<String, String> risk = Reachability.of(pump, "down"::equals).within(2).max();
    String html = Report.of(risk).html();
    assertThat(html).contains("<h1>Greatest chance of reaching 1 target state within 2 steps</h1>");
    assertThat(Pages.answer(html)).endsWith("within 2 steps is 36%.");
    assertThat(html).contains("<td>down</td><td>(target)</td><td class=\"n\">1.000</td>");
    assertThat(TextGrid.of(risk).toString()).contains("0.360  1.000");
    assertThat(Csv.values(risk).toString())
        .containsMatch("(?s)^state,value,error_bound.*\"down\",1,0\r");
    assertThat(Csv.policy(risk).toString()).contains("1,\"up\",\"run\",1");
    assertThrows(IllegalStateException.class, () -> Report.of(risk).compare(RUN));
  }

  @Test
  void aReportWithinLimitsCallsNoActionBetterThatMayBreakOne() {
    var discounted = Constrained.of(pump.withDiscount(0.99)).atMost("visits", 10).solve();
    for (var result : List.of(discounted, pump.atMost("visits", 0.1).solve())) {
      String html = Report.of(result).html();
      assertThat(html).contains("<h1>The best policy within limits</h1>");
      assertThat(html).doesNotContain("next best");
      assertThat(html).doesNotContain("better");
    }
  }

  @Test
  void partsThatAreEvaluatedTogetherKeepTheirOwnValuesAndScales() {
    int size = 3_000;
    var ring =
        Mdp.builder(IntStream.range(0, size).boxed().toList(), List.of("on"))
            .discount(0.999)
            .initial(0)
            .transition((s, a) -> (s + 1) % size)
            .reward("toll", s -> s == 0 ? 1e9 : 0)
            .reward("tip", s -> s == 1 ? 1e-9 : 0)
            .build();
    var best = ring.solve();
    double laps = 1 / (1 - Math.pow(0.999, size));
    assertThat(best.valueParts(0).get("toll")).isWithin(1e-2).of(1e9 * laps);
    assertThat(best.valueParts(0).get("tip")).isWithin(1e-16).of(0.999e-9 * laps);
    assertThat(best.measure("tip").errorBound()).isLessThan(1e-16);
  }

  @Test
  void theStatesWhereTimeIsSpentAreNeverSampledAway() {
    var funnel =
        Mdp.builder(IntStream.range(0, 9_000).boxed().toList(), List.of("on", "off"))
            .transition((s, a, next) -> next.to(4_001, 0.75).to(7_002, 0.25))
            .reward(s -> s)
            .buildLongRun();
    String html = Report.of(funnel.solve()).html();
    assertThat(Pages.find(html, "//section[h2='The states that matter most']//td[position() < 3]"))
        .containsExactly("4001", "75.0%", "7002", "25.0%")
        .inOrder();
  }
}
