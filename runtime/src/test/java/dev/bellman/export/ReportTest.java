package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.export.Pages.answer;
import static dev.bellman.export.Pages.find;
import static dev.bellman.export.Pages.rows;
import static dev.bellman.export.Samples.NEVER_REPAIR;

import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.export.Samples.Job;
import dev.bellman.export.Samples.Machine;
import dev.bellman.export.Samples.Named;
import dev.bellman.impl.text.Digits;
import dev.bellman.simulation.ModelEstimator;
import dev.bellman.simulation.Simulator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void opensWithTheAnswerAndEndsWithTheSolver() {
    var report = Report.of(Samples.machine(1).units("€", "week").build().evaluate(NEVER_REPAIR));
    assertThat(answer(report))
        .isEqualTo(
            "The policy “neverRepair” is expected to earn 6.000 € in total, at a discount factor of"
                + " 0.8 per week.");
    assertThat(find(report, "//h2"))
        .containsExactly(
            "Policy comparison: neverRepair against the optimum",
            "The states",
            "Transition graph",
            "How it was solved")
        .inOrder();
    assertThat(find(report, "//polygon")).hasSize(5);
    assertThat(rows(report, "state")).containsExactly("WORN | RUN | REPAIR | 2.314 | 3.857");
    // The machine is good for 5/3 discounted steps, and worn for 10/9.
    assertThat(find(report, "//section[h2='The states']//tbody/tr[2]/td"))
        .containsExactly("WORN", "40.0%", "RUN", "2.000", "REPAIR", "-1.800")
        .inOrder();
  }

  /** Selling pays the state less 10.5, so it is best from 11 on. */
  private static MdpBuilder<Integer, String> offers(int count) {
    return Mdp.builder(IntStream.range(0, count).boxed().toList(), List.of("hold", "sell"))
        .discount(0.5)
        .transition((s, a) -> s)
        .reward((s, a) -> a.equals("sell") ? s - 10.5 : 0);
  }

  @Test
  void theRuleFollowsTheAnswerUnlessTheUserAddsATree() {
    var best = offers(30).build().solve();
    assertThat(find(Report.of(best), "//section[1][h2='The rule']/pre").get(0))
        .matches("(?s).*state \\S+ 10\\b.*hold.*sell.*");
    var stump = PolicyTree.of(best).maxLeaves(1).fit();
    var own = Report.of(best).compare(Policy.of(s -> "hold")).add(stump);
    assertThat(find(own, "//pre")).containsExactly(stump.rules());
    assertThat(find(own, "//section[1]/pre")).hasSize(1);
  }

  @Test
  void aRuleThatLosesMuchIsFoldedAway() {
    var best =
        offers(40).reward((s, a) -> a.equals("sell") == (s % 2 == 0) ? 100 : 0).build().solve();
    assertThat(find(Report.of(best), "//details/pre")).hasSize(1);
    assertThat(Report.of(best).html()).contains("No short rule was found");
  }

  @Test
  void aReportSaysWhyItHasNoRule() {
    assertThat(Report.of(offers(30_000).build().solve()).html())
        .contains("<li>The rule, since fitting one to this model may take long.");
    // Only the action that goes with the state's parity moves on, so no small tree ever ends.
    var lock =
        Mdp.builder(IntStream.range(0, 40).boxed().toList(), List.of("even", "odd"))
            .discount(1)
            .minimize()
            .initial(39)
            .terminal(s -> s == 0)
            .transition((s, a) -> a.equals("even") == (s % 2 == 0) ? s - 1 : s)
            .reward((s, a) -> 1)
            .build();
    assertThat(Report.of(lock.solve()).html()).contains("<li>The rule: no tree of at most 6");
  }

  @Test
  void anEstimateFromALogSaysSoBeforeAnyFigure() {
    var machine = Samples.machine(1).build();
    var log =
        Simulator.of(machine)
            .stepLimit(20)
            .run(machine.uniformPolicy(), 30, new SplittableRandom(1));
    var best =
        ModelEstimator.<Machine, Job>over(machine.actions()).estimate(log).toMdp(0.8).solve();
    String page = Report.of(best).html();
    assertThat(find(page, "/main/p").get(0)).matches("Estimated from a log.* confidence.* to .*");
    assertThat(answer(page)).startsWith("In the estimated model, the best policy");
    assertThat(find(page, "//h2").get(0)).isEqualTo("The rule for the estimated model");
    assertThat(page).doesNotContain("Proved error bound");
  }

  @Test
  void noFigureIsFinerThanItsBound() {
    assertThat(Digits.rounded(1234567.891, 1e-9)).isEqualTo("1,234,568");
    assertThat(Digits.rounded(-123456.7, 30)).isEqualTo("-123,500");
    assertThat(Digits.rounded(8.57143, 0.03)).isEqualTo("8.6");
    assertThat(Digits.percent(0.06249, 1e-3)).isEqualTo("6%");
    assertThat(Digits.range(1.23456, 9876.5)).isEqualTo("1.234 to 9,877");
  }

  @Test
  void aModelWithAGridGetsAHeatMapForSomeSteps() {
    var report = Report.of(Samples.room(2, 3, -1).build().solve());
    assertThat(find(report, "//h3")).containsAtLeast("Step 0", "Step 2", "Step 4");
    assertThat(find(report, "(//figure)[1]//title")).contains("row 1, column 2\n-3.000\nUP");
    assertThat(find(report, "//li")).contains("The map shows 3 of 5 steps.");
  }

  @Test
  void aHorizonWithoutAGridIsMappedByStep() {
    var report = Report.of(Samples.loops(3).horizon(2).build().solve());
    assertThat(find(report, "(//figure)[1]//title"))
        .containsAtLeast("state 2, step 0\n3.000\nstay", "state 2, step 1\n2.000\nstay");
    var featureless = Samples.loops(List.of(new Named("a"), new Named("b")), List.of("stay"));
    assertThat(find(Report.of(featureless.horizon(2).build().solve()), "(//figure)[1]//title"))
        .contains("state b, step 0\n1.500\nstay");
  }

  @Test
  void aLargeModelIsSummarisedAndSaysSo() {
    var solution = Samples.loops(40_000).build().solve();
    String page = Report.of(solution).grid(Grid.of(s -> s / 200, s -> s % 200)).html();
    assertThat(page.length()).isLessThan(1_000_000);
    assertThat(find(page, "//section[h2='The states that matter most']//tbody/tr[1]/td"))
        .containsExactly("39999", "stay", "79,998");
    assertThat(page).contains("Each cell stands for up to 4 states");
    assertThat(page).contains("<li>39,800 states are not listed.");
  }

  @Test
  void ofManyActionsTheTableKeepsThePolicysAndTheBest() {
    List<Integer> actions = IntStream.range(0, 3_000).boxed().toList();
    var model = Samples.loops(List.of("s"), actions).minimize().reward((s, a) -> a).build();
    assertThat(
            find(Report.of(model.evaluate(Policy.of(s -> 77))), "//section[h2='The states']//td"))
        .containsExactly("s", "77", "154.0", "0", "-77.00");
  }

  @Test
  void namesStayText() {
    String attack = "</title><script>alert(1)</script>";
    var model = Samples.loops(Samples.HOSTILE, List.of(attack, "b")).horizon(2).build();
    var report =
        Report.of(model.solve())
            .title(attack)
            .compare(Policy.<String, String>of(s -> "b").named(attack));
    assertThat(find(report, "//h1")).containsExactly(attack);
    assertThat(find(report, "//td")).containsAtLeast(attack, "say \"hi\", twice", "two\\r\\nlines");
    var mapped = report.grid(new Grid<>(attack, String::length, attack, s -> 0));
    assertThat(find(mapped, "//text")).contains(attack);
    assertThat(report.html() + mapped.html()).doesNotContain("<script>alert");
  }

  @Test
  void statesStayDistinctWhenTheirNamesAreCut() {
    List<Named> states =
        List.of(
            new Named("a long name, 1, that goes on"), new Named("a long name, 2, that goes on"));
    var report = Report.of(Samples.loops(states, List.of("x")).build().solve());
    assertThat(find(report, "//g[@class='name']")).containsNoDuplicates();
  }

  @Test
  void flatTinyHugeAndEmptyModelsDrawCleanly() {
    List<Integer> states = IntStream.range(0, 30).boxed().toList();
    for (double scale : new double[] {0, 1e-200, 1e90}) {
      for (boolean ended : List.of(false, true)) {
        var model =
            Mdp.builder(states, List.of("x"))
                .discount(0.5)
                .terminal(s -> ended)
                .transition((s, a) -> s)
                .reward((s, a) -> scale)
                .build();
        var report = Report.of(model.evaluate(model.uniformPolicy()));
        assertThat(find(report, "//svg[@aria-label='Value']/circle")).hasSize(30);
        assertThat(find(report.grid(Grid.of(s -> 0, s -> s)), "//figure[not(@class)]")).hasSize(2);
      }
    }
  }

  @Test
  void anOptimumThatDivergesIsNotedAndNotThrown() {
    var model =
        Mdp.builder(List.of("s", "end"), List.of("exit", "loop"))
            .discount(1)
            .terminal("end"::equals)
            .transition((s, a) -> a.equals("exit") ? "end" : s)
            .reward((s, a) -> 1)
            .build();
    assertThat(find(Report.of(model.evaluate(Policy.of(s -> "exit"))), "//li").toString())
        .contains("The comparison with the optimum: ");
  }

  @Test
  void isTheSameInEveryLocale() {
    var report = Report.of(Samples.room(3, 3, -1).build().solve());
    String usual = report.html();
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("de", "tr", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(report.html()).isEqualTo(usual);
      }
    } finally {
      Locale.setDefault(before);
    }
  }
}
