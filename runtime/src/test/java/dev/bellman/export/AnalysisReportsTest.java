package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.learning.LearningCurve;
import dev.bellman.learning.LearningCurve.Point;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnalysisReportsTest {
  /** A step earns 3, pays 1 and emits 4, and the discount doubles each. */
  private final Mdp<String, String> stall =
      Mdp.builder(List.of("open"), List.of("sell"))
          .discount(0.5)
          .initial("open")
          .transition((s, a) -> s)
          .reward("sales", (s, a) -> 3)
          .reward("<rent>", (s, a) -> -1)
          .measure("noise", (s, a) -> 4)
          .build();

  @Test
  void partsAreBarsToEitherSideOfZero() {
    String html = Report.of(stall.solve()).html();
    assertThat(html)
        .containsMatch("<span>sales</span><div><i style=\"margin-left:25%;width:75%.*?>6.000<");
    assertThat(html)
        .containsMatch(
            "<span>&lt;rent&gt;</span><div><i style=\"margin-left:0%;width:25%.*?>-2.000<");
    assertThat(html).contains("<dt>noise</dt><dd>8.000</dd>");
    assertThat(stall.solve().toString())
        .endsWith("Parts: sales 6.00000, <rent> -2.00000\nMeasures: noise 8.00000");
  }

  @Test
  void theLongRunShowsItsSharesAndLimits() {
    // The machine is repaired at once, so it is good for two steps in three.
    String html = Report.of(LongRun.of(Samples.machine(1).build()).solve()).toString();
    assertThat(html).contains("<dt>Gain per step</dt><dd>1.53333</dd>");
    assertThat(html).containsMatch("<td>GOOD<.*?>66.7%<.*\n.*<td>WORN<.*?>33.3%<");
    assertThat(Report.of(LongRun.of(stall).atMost("noise", 5).solve()).toString())
        .containsMatch("<td>noise</td><td>at most 5</td><td class=\"n\">4.000<");
  }

  @Test
  void sharesThatDependOnAMissingStartAreLeftOut() {
    String html = Report.of(LongRun.of(Samples.loops(2).build()).solve()).toString();
    assertThat(html).contains("<li>The shares of time: the model has no start");
    assertThat(html).contains("<h2>The states</h2>");
  }

  @Test
  void learningCurvesAreDrawnAgainstTheOptimumWithGapsWhereAPolicyNeverEnds() {
    var points = List.of(new Point(10, -50, Double.NEGATIVE_INFINITY), new Point(20, -20, -13));
    var curve = new LearningCurve("<sarsa>", false, -13, points);
    String html = Report.ofLearning(curve).toString();
    assertThat(html).containsMatch("&lt;sarsa&gt;</span>.*optimum, -13</span>");
    // Only the last point of the greedy policy is there, at the right end and on the optimum.
    assertThat(html)
        .containsMatch(
            "d=\"M0 ([0-9.]+)L1000 \\1\"></path></svg><svg[^>]*><path[^>]*d=\"M1000 \\1\"");
    assertThrows(
        IllegalArgumentException.class,
        () -> Report.ofLearning(curve, new LearningCurve("other", false, 1, points)));
  }

  @Test
  void theDistributionIsABandWithItsFigures() {
    var bets =
        Mdp.chainBuilder(List.of("table"))
            .horizon(10)
            .initial("table")
            .transition((s, next) -> next.to(s, 0.5, 1).to(s, 0.5, -1))
            .build();
    var risk = ReturnDistribution.of(bets, bets.uniformPolicy());
    String html = Report.of(bets.solve()).risk(risk).html();
    // 386 of the 1,024 runs of ten fair bets end below 0.
    assertThat(html).containsMatch("<dt>Chance of a loss</dt><dd>37.7%<");
    assertThat(html).contains("<polygon class=\"band\"");
    assertThat(Report.of(risk).toString()).contains("<polygon class=\"band\"");
    assertThat(bets.solve().toString()).doesNotContain("STEP");
  }
}
