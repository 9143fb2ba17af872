package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.simulation.WearingMachine.DISCOUNT;
import static dev.bellman.simulation.WearingMachine.ESTIMATOR;
import static dev.bellman.simulation.WearingMachine.log;
import static dev.bellman.simulation.WearingMachine.realCost;

import dev.bellman.Grid;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.analysis.Reachability;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.export.Csv;
import dev.bellman.export.Dot;
import dev.bellman.export.Mermaid;
import dev.bellman.export.Report;
import dev.bellman.export.TextGrid;
import dev.bellman.simulation.WearingMachine.Grade;
import dev.bellman.simulation.WearingMachine.Job;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EstimateNoteTest {
  private static final String SOURCE = "from a log of 300 steps in 1 episode";
  private static final Pattern RANGE =
      Pattern.compile("real expected \\w+ from [\\w ]+ is (-?[0-9,.]+) to (-?[0-9,.]*[0-9])");
  private static final Policy<Grade, Job> CAREFUL =
      Policy.of(s -> s == Grade.NEW ? Job.RUN : Job.SERVICE);

  private final ModelEstimate<Grade, Job> estimate =
      ESTIMATOR.possible(WearingMachine::canHappen).estimate(log(300, 1));
  private final Mdp<Grade, Job> model = estimate.toMdp(DISCOUNT);

  @Test
  void everyFormOfAResultGivesTheLogAndARangeThatHoldsTheTruth() {
    var solution = model.solve();
    for (Object shown :
        List.of(
            solution,
            Report.of(solution),
            Csv.values(solution),
            Csv.qValues(solution),
            Csv.policy(solution),
            PolicyComparison.of(solution, model.evaluate(CAREFUL)))) {
      assertHolds(shown, realCost(solution.policy()));
      assertThat(shown.toString()).doesNotContain("Proved error bound");
    }
    assertThat(solution.toString().lines().findFirst().orElseThrow())
        .endsWith("on the estimated model");
  }

  @Test
  void picturesOfAResultNameTheLog() {
    var solution = model.solve();
    var line = new Grid<Grade>("row", s -> 0, "wear", Grade::ordinal);
    for (Object shown :
        List.of(Dot.of(solution), Mermaid.of(solution), TextGrid.of(solution, line))) {
      assertThat(shown.toString()).contains(SOURCE);
      assertThat(shown.toString()).contains("real expected cost");
    }
  }

  @Test
  void theRangeFollowsTheDiscountTheHorizonAndTheStart() {
    assertHolds(model.withDiscount(0.5).evaluate(CAREFUL), realCost(CAREFUL::action, 0.5, 100));
    assertHolds(
        model.withDiscount(1).withHorizon(7).evaluate(CAREFUL), realCost(CAREFUL::action, 1, 7));
    assertHolds(
        model.withInitial(Grade.FAILED).evaluate(CAREFUL),
        60_000 + DISCOUNT * realCost(CAREFUL::action, DISCOUNT, 3000));
    assertThat(RANGE.matcher(model.withHorizon(12).solve().toString()).find()).isTrue();
  }

  @Test
  void drawnModelsAndRobustPoliciesSaySoToo() {
    var drawn = estimate.draw(DISCOUNT, new SplittableRandom(1)).solve();
    assertHolds(drawn, realCost(drawn.policy()));
    assertThat(drawn.toString()).contains("Drawn at random");
    var robust = estimate.robust(DISCOUNT, 0.9).solve();
    assertHolds(robust, realCost(robust.policy()));
    assertHolds(Csv.of(estimate.robust(DISCOUNT, 0.9).compare()), realCost(robust.policy()));
    assertThat(robust.toString()).contains("90% confidence");
  }

  @Test
  void figuresWithoutARangeSayThatTheyHaveNone() {
    SplittableRandom random = new SplittableRandom(1);
    for (Object shown :
        List.of(
            LongRun.of(model).solve(),
            Report.of(LongRun.of(model).solve()),
            Reachability.of(model, s -> s == Grade.FAILED).max(),
            ReturnDistribution.of(model.withHorizon(2), CAREFUL),
            Report.of(ReturnDistribution.of(model.withHorizon(2), CAREFUL)),
            MonteCarlo.of(model.withHorizon(2)).evaluate(CAREFUL, 10, random),
            MonteCarlo.of(model.withHorizon(2)).distribution(CAREFUL, 10, random),
            Csv.transitions(model))) {
      assertThat(shown.toString()).contains(SOURCE);
      assertThat(shown.toString()).contains("there is no range");
    }
  }

  @Test
  void whatIsAssumedOfRewardsIsSaidUntilTheyAreDeclared() {
    assertThat(model.solve().toString()).contains("each step always costs what the log shows");
    var declared = ESTIMATOR.rewards(WearingMachine::cost).estimate(log(300, 1));
    assertThat(declared.toMdp(DISCOUNT).solve().toString()).doesNotContain("assumes");
  }

  @Test
  void aFaultyRuleForAnUnseenStepIsNamedAndDoesNotStopThePrinting() {
    var faulty =
        ESTIMATOR.rewards(
            (s, a, next) ->
                WearingMachine.canHappen(s, a, next)
                    ? WearingMachine.cost(s, a, next)
                    : Double.NaN);
    assertThat(faulty.estimate(log(300, 1)).toMdp(DISCOUNT).solve().toString())
        .contains("there is no range for its cost: the reward of RUN from NEW to WORN");
  }

  @Test
  void whereThePolicyHasNoActionTheRangeAllowsForAny() {
    var log = Trajectory.<String, String>startingIn("a").step("left", 0, "b").cutShort();
    var solution =
        ModelEstimator.over(List.of("a", "b", "end"), List.of("left", "right"))
            .terminal(s -> s.equals("end"))
            .successors((s, a) -> List.of(s.equals("a") ? "b" : "end"))
            .rewards((s, a, next) -> s.equals("a") ? 0 : a.equals("left") ? -10 : 30)
            .estimate(List.of(log))
            .toMdp(0.5, s -> 0)
            .solve();
    Matcher ends = RANGE.matcher(solution.toString());
    assertThat(ends.find()).isTrue();
    assertThat(number(ends.group(1))).isWithin(0.1).of(-5);
    assertThat(number(ends.group(2))).isWithin(0.1).of(15);
  }

  private static void assertHolds(Object shown, double truth) {
    assertThat(shown.toString()).contains(SOURCE);
    assertThat(shown.toString()).containsMatch(RANGE);
    Matcher ends = RANGE.matcher(shown.toString());
    assertThat(ends.find()).isTrue();
    assertThat(number(ends.group(1))).isAtMost(truth);
    assertThat(number(ends.group(2))).isAtLeast(truth);
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace(",", ""));
  }
}
