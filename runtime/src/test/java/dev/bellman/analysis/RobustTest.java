package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Outcome;
import dev.bellman.Policy;
import dev.bellman.Zoo;
import dev.bellman.export.Csv;
import dev.bellman.export.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RobustTest {
  enum Pump {
    UP,
    DOWN
  }

  enum Job {
    RUN,
    SERVICE
  }

  private static final Policy<Pump, Job> ALWAYS_RUN = Policy.of(state -> Job.RUN);

  private final Mdp<Pump, Job> pump = pump().discount(0.9).build();

  private static MdpBuilder<Pump, Job> pump() {
    return Mdp.builder(List.of(Pump.values()), List.of(Job.values()))
        .minimize()
        .initial(Pump.UP)
        .available((state, job) -> state == Pump.UP || job == Job.RUN)
        .reward((state, job) -> state == Pump.DOWN ? 100 : job == Job.SERVICE ? 12 : 0)
        .transition(
            (state, job, next) ->
                next.to(Pump.DOWN, state == Pump.UP && job == Job.RUN ? 0.1 : 0)
                    .otherwise(Pump.UP));
  }

  private static Robust<Pump, Job> doubtful(Mdp<Pump, Job> pump) {
    Robust<Pump, Job> robust =
        Robust.of(pump)
            .between(
                (state, job, next, p) -> next == Pump.DOWN ? 0.05 : 0,
                (state, job, next, p) -> next == Pump.DOWN ? 0.2 : 1);
    return robust;
  }

  /** V = γ(p (100 + γV) + (1 − p) V). */
  private static double costOfRunning(double failure, double discount) {
    return 100 * discount * failure / ((1 - discount) * (1 + discount * failure));
  }

  private static void assertRange(Enclosure range, double lower, double upper) {
    assertThat(range.lower()).isWithin(2e-6).of(lower);
    assertThat(range.upper()).isWithin(2e-6).of(upper);
  }

  private static String refusal(Executable call) {
    return assertThrows(IllegalArgumentException.class, call).getMessage();
  }

  @Test
  void aPolicysRangeRunsFromItsBestCaseToItsWorst() {
    Robust<Pump, Job> robust = doubtful(pump);

    Enclosure cost = robust.range(Policy.of(state -> Job.RUN)); // [43.0622, 152.543]

    assertRange(cost, 43.062201, 152.542373);
    assertThat(cost.toString()).isEqualTo("[43.0622, 152.543]");
    assertRange(Robust.of(pump).within(0).range(ALWAYS_RUN), 82.568807, 82.568807);
  }

  @Test
  void theBestPolicyForTheWorstCaseServices() {
    Robust<Pump, Job> robust = doubtful(pump);

    RobustSolution<Pump, Job> safe = robust.solve();
    Job job = safe.action(Pump.UP); // SERVICE
    double atWorst = safe.expectedReturn(); // 120, within safe.errorBound()

    assertThat(job).isEqualTo(Job.SERVICE);
    assertThat(atWorst).isWithin(safe.errorBound() + 1e-13).of(120);
    assertThat(safe.value(Pump.DOWN)).isWithin(1e-6).of(208);
    assertThat(safe.errorBound()).isAtMost(1e-6);
    assertRange(robust.range(safe.policy()), 120, 120);
  }

  @Test
  void eachChanceMayBeOffByAShareOfItself() {
    Robust<Pump, Job> robust = Robust.of(pump).within(0.2); // 0.1 may be from 0.08 to 0.12

    assertRange(robust.range(ALWAYS_RUN), costOfRunning(0.08, 0.9), costOfRunning(0.12, 0.9));
  }

  @Test
  void aRandomPolicyMeetsTheExtremeOfEachAction() {
    Policy<Pump, Job> coin =
        Policy.stochastic(
            (state, jobs) ->
                jobs.add(Job.RUN, 0.5).add(state == Pump.UP ? Job.SERVICE : Job.RUN, 0.5));

    // With q = p / 2, V = (6 + 90 q) / (0.1 + 0.09 q).
    assertRange(doubtful(pump).range(coin), 8.25 / 0.10225, 15 / 0.109);
  }

  @Test
  void rewardsOnOutcomesMoveWithTheirChancesEvenIfAllLeadToOneState() {
    Mdp<String, String> bet =
        Mdp.builder(List.of("table"), List.of("bet"))
            .initial("table")
            .discount(0.5)
            .reward(state -> 1)
            .transition((s, a, next) -> next.to(s, 0.5, 10).to(s, 0.5, -10))
            .build();

    assertRange(Robust.of(bet).within(0.2).range(bet.solve().policy()), -2, 6);
    assertThat(Robust.of(bet).within(0.1).solve().expectedReturn()).isWithin(1e-12).of(0);
  }

  @Test
  void naturePicksAnewAtEachStepAndRulesMayLookAtIt() {
    Mdp<Pump, Job> timed =
        pump()
            .horizon(2)
            .rewardOnArrivalAt((t, state, job, next) -> next == Pump.DOWN && t == 1 ? -1000 : 0)
            .finalValue(state -> state == Pump.DOWN ? 50 : 0)
            .build();
    Robust<Pump, Job> robust = doubtful(timed);

    // A failure in the last step gains 950, so there the worst chance is the lowest.
    double worst = 0.2 * 100 + 0.8 * (0.05 * -950);
    assertRange(robust.range(ALWAYS_RUN), 0.05 * 100 + 0.95 * (0.2 * -950), worst);
    assertRange(
        robust.range(Policy.timed((t, s) -> t == 0 && s == Pump.UP ? Job.SERVICE : Job.RUN)),
        12 - 190,
        12 - 47.5);
    RobustSolution<Pump, Job> safe = robust.solve();
    assertThat(safe.expectedReturn()).isWithin(1e-9).of(12 - 47.5);
    assertThat(List.of(safe.action(0, Pump.UP), safe.action(1, Pump.UP)))
        .containsExactly(Job.SERVICE, Job.RUN)
        .inOrder();
  }

  @Test
  void costsAndFinalValuesMayBeUncertainToo() {
    Robust<Pump, Job> robust =
        Robust.of(pump)
            .within(0.2)
            .paying((state, job, next, cost) -> 0.9 * cost, (state, job, next, cost) -> 1.5 * cost);

    assertRange(
        robust.range(ALWAYS_RUN), 0.9 * costOfRunning(0.08, 0.9), 1.5 * costOfRunning(0.12, 0.9));
    Robust<Pump, Job> oneStep =
        doubtful(pump().horizon(1).build())
            .finalValues(s -> s == Pump.DOWN ? 40 : 0, s -> s == Pump.DOWN ? 70 : 0);
    assertRange(oneStep.range(ALWAYS_RUN), 2, 14);
    assertThat(oneStep.solve().action(Pump.UP)).isEqualTo(Job.SERVICE);
  }

  @Test
  void aDiscountVeryNearOneStillGetsEightDigits() {
    double discount = 1 - 1e-9;

    RobustValues<Pump, Job> worst = doubtful(pump.withDiscount(discount)).worstCase(ALWAYS_RUN);

    assertThat(worst.expectedReturn()).isWithin(1e-3).of(costOfRunning(0.2, discount));
    assertThat(worst.errorBound()).isAtMost(1e-3);
  }

  @Test
  void aForbiddenStateDoesNotBlurTheStart() {
    Mdp<Integer, Integer> cliff =
        Mdp.builder(List.of(0, 1, 2), List.of(0, 1))
            .initial(0)
            .discount(0.9)
            .reward(s -> s == 2 ? -1e18 : 0)
            .rewardOnArrival((s, a, next) -> next)
            .transition((s, a, next) -> next.to(0, 0.5).otherwise(a == 0 ? 1 : 2))
            .build();

    Robust<Integer, Integer> robust = Robust.of(cliff).within(0.2);

    assertThat(robust.solve().expectedReturn()).isWithin(1e-7).of(4);
    assertThat(robust.solve().errorBound(0)).isAtMost(1e-7);
    assertRange(robust.range(Policy.of(s -> 0)), 4, 6);
    assertRange(Robust.of(cliff.withHorizon(2)).within(0.2).range(Policy.of(s -> 0)), 0.76, 1.14);
  }

  @ParameterizedTest
  @EnumSource
  void largeModelsMeetTheRobustEquationOnAnyNumberOfThreads(Zoo kind) {
    Mdp<Integer, Integer> mdp = kind.build(kind == Zoo.RANDOM ? 4000 : 900, 0.99);
    Robust<Integer, Integer> robust = Robust.of(mdp).within(0.3);

    RobustSolution<Integer, Integer> one = robust.solve(Options.defaults().threads(1));
    RobustSolution<Integer, Integer> three = robust.solve(Options.defaults().threads(3));

    int sign = mdp.minimizes() ? -1 : 1;
    for (int state : mdp.states()) {
      assertThat(three.value(state)).isEqualTo(one.value(state));
      double best =
          mdp.actions(state).stream()
              .mapToDouble(action -> worstQ(mdp.outcomes(state, action), one, sign))
              .max()
              .orElse(0);
      assertThat(one.value(state)).isWithin(2 * one.errorBound() + 1e-10).of(sign * best);
    }
  }

  /** With a symmetric share, the worse half of the chance is raised and the better half lowered. */
  private static double worstQ(
      List<Outcome<Integer>> row, RobustValues<Integer, Integer> values, int sign) {
    List<double[]> outcomes = new ArrayList<>();
    row.forEach(
        o ->
            outcomes.add(
                new double[] {
                  o.probability(), sign * (o.reward() + 0.99 * values.value(o.next()))
                }));
    outcomes.sort(Comparator.comparingDouble(outcome -> outcome[1]));
    double q = 0;
    double before = 0;
    for (double[] outcome : outcomes) {
      double inWorseHalf = Math.max(0, Math.min(outcome[0], 0.5 - before));
      q += (0.7 * outcome[0] + 0.6 * inWorseHalf) * outcome[1];
      before += outcome[0];
    }
    return q;
  }

  @Test
  void naturesChoiceSpreadsAlongACorridorInFewIterations() {
    int last = 5000;
    Mdp<Integer, String> walk =
        Mdp.builder(IntStream.rangeClosed(0, last).boxed().toList(), List.of("step"))
            .initial(0)
            .discount(0.9999)
            .reward(s -> s == last ? -1 : 0)
            .transition(
                (s, a, next) -> next.to(Math.max(0, s - 1), 0.5).otherwise(Math.min(last, s + 1)))
            .build();
    Robust<Integer, String> robust = Robust.of(walk).within(1);
    Options few = Options.defaults().maxIterations(100);

    double straightThere = -Math.pow(0.9999, last) / (1 - 0.9999);
    assertThat(robust.solve(few).expectedReturn()).isWithin(2e-6).of(straightThere);
    assertRange(robust.range(walk.uniformPolicy(), few), straightThere, 0);
  }

  @Test
  void optionsApply() {
    Robust<Integer, Integer> robust = Robust.of(Zoo.RANDOM.build(500, 0.99)).within(0.3);

    assertThat(robust.solve(Options.defaults().tolerance(1e-12)).errorBound()).isAtMost(1e-12);
    assertThrows(
        NotConvergedException.class, () -> robust.solve(Options.defaults().maxIterations(1)));
  }

  @Test
  void otherCriteriaAreRefused() {
    assertThat(refusal(() -> Robust.of(pump().buildLongRun()))).contains("long-run average");
    assertThat(refusal(() -> Robust.of(pump.withDiscount(1)))).contains("without a discount");
    assertThat(refusal(() -> Robust.of(pump().duration((s, a) -> 2).discountRate(0.1).build())))
        .contains("goes by time");
  }

  @Test
  void intervalsThatNothingFitsAreRefusedByName() {
    Robust.Nominal<Pump, Job> nominal = Robust.of(pump);

    assertThat(refusal(() -> nominal.between((s, a, n, p) -> 0.6, (s, a, n, p) -> 1)))
        .endsWith("RUN in state UP: the lower ends add up to 1.2, more than 1");
    assertThat(refusal(() -> nominal.between((s, a, n, p) -> 0, (s, a, n, p) -> 0.9)))
        .contains("SERVICE in state UP: the upper ends add up to 0.9, less than 1");
    assertThat(refusal(() -> nominal.between((s, a, n, p) -> p, (s, a, n, p) -> 0.5)))
        .endsWith("RUN in state UP: the chance of UP can't be from 0.9 to 0.5");
    assertThat(refusal(() -> nominal.between((s, a, n, p) -> Double.NaN, (s, a, n, p) -> 1)))
        .contains("NaN");
    assertThat(refusal(() -> nominal.within(20))).contains("write 0.2 for 20%");
    assertThat(refusal(() -> nominal.within(0).paying((s, a, n, r) -> r, (s, a, n, r) -> r / 2)))
        .startsWith("what SERVICE in state UP pays on reaching UP can't be from 12 to 6");
  }

  @Test
  void aSolutionPrintsAndExportsAsAWorstCase() {
    RobustSolution<Pump, Job> safe = doubtful(pump).solve();

    assertThat(safe.toString()).startsWith("Worst-case costs of the robust policy, with each");
    assertThat(safe.toString()).containsMatch("UP +120\\.0+ +SERVICE");
    assertThat(safe.toString()).contains("Worst expected cost 120.0");
    assertThat(Csv.values(safe).toString()).containsMatch("DOWN\",20[78]");
    assertThat(Report.of(safe).html())
        .contains(
            "In the worst case, with each chance anywhere in its interval, the robust policy");
  }

  @Test
  void aComparisonShowsBothRangesAndWhereThePoliciesDiffer() {
    Robust<Pump, Job> robust = doubtful(pump);

    RobustComparison<Pump, Job> choice = robust.compare();
    Enclosure usual = choice.nominalRange(); // and choice.robustRange()
    List<Pump> changed = choice.differences(); // [UP]
    String page = Report.of(choice.robust()).add(choice).html();

    assertRange(usual, 43.062201, 152.542373);
    assertRange(choice.robustRange(), 120, 120);
    assertThat(changed).containsExactly(Pump.UP);
    assertThat(page).contains("43.06 to 152.6");
    assertThat(choice.toString()).containsMatch("UP +RUN +SERVICE +152\\.542 +120\\.000");
    assertThat(Robust.of(pump).within(0.2).compare().toString()).contains("is also the best one");
    assertThat(doubtful(pump.withHorizon(30)).compare().toString())
        .containsMatch("UP +0 +28 +RUN +SERVICE");
  }
}
