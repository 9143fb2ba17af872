package dev.bellman.limits;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.UndefinedValueException;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.Frontier;
import dev.bellman.analysis.Frontier.Corner;
import dev.bellman.export.Csv;
import dev.bellman.export.Report;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrontierTest {
  enum Wear {
    GOOD,
    WORN,
    DOWN
  }

  enum Job {
    RUN,
    SERVICE,
    MEND,
    RUSH
  }

  private static LongRun<Wear, Job> machine() {
    return Mdp.builder(List.of(Wear.values()), FrontierTest::jobs)
        .minimize()
        .transition(
            (wear, job, next) -> {
              switch (job) {
                case RUN ->
                    next.to(Wear.values()[wear.ordinal() + 1], wear == Wear.GOOD ? 0.2 : 0.5)
                        .otherwise(wear);
                case MEND -> next.to(Wear.GOOD, 0.25).otherwise(wear);
                case SERVICE, RUSH -> next.to(Wear.GOOD, 1);
              }
            })
        .reward("service", (wear, job) -> job == Job.SERVICE ? 24 : 0)
        .reward("repair", (wear, job) -> job == Job.MEND ? 2 : job == Job.RUSH ? 16 : 0)
        .measure("down", wear -> wear == Wear.DOWN ? 1 : 0)
        .measure("up", wear -> wear == Wear.DOWN ? 0 : 1)
        .buildLongRun();
  }

  private static List<Job> jobs(Wear wear) {
    return switch (wear) {
      case GOOD -> List.of(Job.RUN);
      case WORN -> List.of(Job.RUN, Job.SERVICE);
      case DOWN -> List.of(Job.MEND, Job.RUSH);
    };
  }

  private static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /** One choice among actions with a cost and a risk. */
  private static MdpBuilder<String, Integer> menu(
      int actions, IntToDoubleFunction cost, IntToDoubleFunction risk) {
    return Mdp.builder(List.of("here"), range(actions))
        .initial("here")
        .minimize()
        .transition((s, a) -> s)
        .reward((s, a) -> cost.applyAsDouble(a))
        .measure("risk", (s, a) -> risk.applyAsDouble(a));
  }

  /** Guarding site s costs (s + 1/2) / n, so guarding a share g of them costs about g² / 2. */
  private static Mdp<Integer, Boolean> sites(int n) {
    return Mdp.builder(range(n), List.of(false, true))
        .initialChances(start -> range(n).forEach(s -> start.add(s, 1.0 / n)))
        .minimize()
        .discount(0.5)
        .transition((s, guard) -> (s + 1) % n)
        .reward((s, guard) -> guard ? (s + 0.5) / n / 2 : 0)
        .measure("guarded", (s, guard) -> guard ? 0.5 : 0)
        .build();
  }

  private static void assertCorners(Frontier<?, ?> curve, double... measuresAndObjectives) {
    assertThat(curve.corners()).hasSize(measuresAndObjectives.length / 2);
    for (int i = 0; i < curve.corners().size(); i++) {
      assertThat(curve.corners().get(i).measure()).isWithin(1e-11).of(measuresAndObjectives[2 * i]);
      assertThat(curve.corners().get(i).objective())
          .isWithin(1e-11)
          .of(measuresAndObjectives[2 * i + 1]);
    }
  }

  private static void assertEncloses(Enclosure found, double truth, double width) {
    assertThat(found.lower()).isAtMost(truth + 1e-15);
    assertThat(found.upper()).isAtLeast(truth - 1e-15);
    assertThat(found.width()).isAtMost(width);
  }

  @Test
  void aMachineTradesCostAgainstTimeDown() {
    Frontier<Wear, Job> curve = Frontier.of(machine()).lowering("down");
    Enclosure cost = curve.at(0.1);
    Job whenDown = curve.corners().get(1).policy().action(Wear.DOWN);

    assertCorners(curve, 4.0 / 11, 8.0 / 11, 1.0 / 8, 2, 0, 4);
    assertThat(whenDown).isEqualTo(Job.RUSH);
    assertThat(curve.corners().get(2).policy().action(Wear.WORN)).isEqualTo(Job.SERVICE);
    assertThat(curve.corners().get(0).minPrice()).isEqualTo(0);
    assertThat(curve.corners().get(1).minPrice()).isWithin(1e-10).of(16.0 / 3);
    assertThat(curve.corners().get(1).maxPrice()).isWithin(1e-10).of(16);
    assertThat(curve.corners().get(2).maxPrice()).isPositiveInfinity();
    assertEncloses(cost, 2.4, 1e-8);
    assertEncloses(curve.at(0), 4, 1e-8);
    assertEncloses(curve.at(Double.POSITIVE_INFINITY), 8.0 / 11, 1e-8);
    assertThat(curve.isExact()).isTrue();
    assertThat(curve.errorBound()).isLessThan(1e-8);
  }

  @Test
  void raisingAMeasureMirrorsLoweringItsComplement() {
    Frontier<Wear, Job> curve = Frontier.of(machine()).raising("up");

    assertCorners(curve, 7.0 / 11, 8.0 / 11, 7.0 / 8, 2, 1, 4);
    assertEncloses(curve.at(1), 4, 1e-8);
    assertThat(assertThrows(InfeasibleLimitsException.class, () -> curve.at(1.01)))
        .hasMessageThat()
        .isEqualTo("no policy keeps up at least 1.01: the greatest attainable is 1");
  }

  @Test
  void aPartBreaksEvenWhereTheFirstCornerEnds() {
    double surcharge = Frontier.of(machine()).lowering("repair").corners().get(0).maxPrice();
    LongRun<Wear, Job> dearer = machine().withWeight("repair", 1 + surcharge);

    assertThat(1 + surcharge).isWithin(1e-10).of(5.5);
    assertThat(dearer.solve().gain(Wear.GOOD)).isWithin(1e-7).of(4);
  }

  @Test
  void tiedEndsAndCollinearPointsAreNoCorners() {
    double[] cost = {0, 0, 0.3, 0.1, 0.2, 9, 5, 7};
    double[] risk = {9, 0.7, 0.1, 0.5, 0.3, 0, 0, 0};
    Mdp<String, Integer> once = menu(8, a -> cost[a], a -> risk[a]).discount(0).build();

    assertCorners(Frontier.of(once).lowering("risk"), 0.7, 0, 0.1, 0.3, 0, 5);
    assertCorners(
        Frontier.of(once.withDiscount(1).withHorizon(2)).lowering("risk"), 1.4, 0, 0.2, 0.6, 0, 10);
  }

  @Test
  void theEndsAreUndominatedAtAnyTolerance() {
    double[] cost = {0, 0, 1e-4, 1.001, 1};
    double[] risk = {9, 5, 4, 0, 0};
    List<Corner<String, Integer>> corners =
        Frontier.of(menu(5, a -> cost[a], a -> risk[a]).discount(0).build())
            .tolerance(0.9)
            .lowering("risk")
            .corners();

    assertThat(corners.get(0).policy().action("here")).isEqualTo(1);
    assertThat(corners.get(corners.size() - 1).policy().action("here")).isEqualTo(4);
  }

  @Test
  void aHugePenaltyAtOneEndBlursNoOtherPart() {
    Mdp<String, Integer> once =
        menu(101, a -> a == 100 ? 1e18 : 1 + a * a / 1e4, a -> 100 - a).discount(0).build();

    assertEncloses(Frontier.of(once).tolerance(1e-3).lowering("risk").at(50), 1.25, 2e-3);
  }

  @Test
  void aCurveThatEndsEverMoreSteeplyHasAUsefulBound() {
    Mdp<String, Integer> once = menu(14, a -> a, a -> 1 + Math.pow(10, -a)).discount(0).build();
    Frontier<String, Integer> curve = Frontier.of(once).lowering("risk");

    assertThat(curve.errorBound()).isLessThan(1e-8);
    assertThat(curve.measureErrorBound()).isLessThan(1e-9);
    assertEncloses(curve.at(1.055), 1.5, 1e-8);
  }

  @Test
  void aToleranceKeepsTheFarEndOfASmallModel() {
    Mdp<String, Integer> once =
        menu(20, a -> a, a -> a == 19 ? 0 : Math.pow(10, -a)).discount(0).build();

    assertEncloses(Frontier.of(once).tolerance(0.01).lowering("risk").at(0), 19, 0.19);
  }

  @Test
  void aMeasureThatCostsNothingGivesOneCorner() {
    Frontier<String, Integer> curve =
        Frontier.of(menu(3, a -> a, a -> a).discount(0.5).build()).lowering("risk");

    assertCorners(curve, 0, 0);
    assertThat(curve.toString()).contains("There is no trade-off");
  }

  @Test
  void veryManyCornersAreGivenToATolerance() {
    Frontier<Integer, Boolean> curve =
        Frontier.of(sites(12_000)).tolerance(0.01).raising("guarded");

    assertThat(curve.isExact()).isFalse();
    assertThat(curve.corners().size()).isLessThan(20);
    assertThat(curve.errorBound()).isAtMost(0.01 * 0.5);
    for (int tenths = 0; tenths <= 10; tenths++) {
      assertEncloses(curve.at(tenths / 10.0), tenths * tenths / 200.0, 0.01 * 0.5);
    }
  }

  @Test
  void theDefaultGivesEveryCornerUnlessThereAreVeryMany() {
    Mdp<String, Integer> many = menu(400, a -> a * a, a -> 400 - a).discount(0).build();

    assertThat(Frontier.of(sites(60)).raising("guarded").corners()).hasSize(61);
    assertThat(Frontier.of(many).lowering("risk").corners().size()).isLessThan(300);
    assertThat(Frontier.of(many).tolerance(0).lowering("risk").corners()).hasSize(400);
    assertThat(
            Frontier.of(many)
                .tolerance(0.5)
                .options(Options.defaults().tolerance(50))
                .lowering("risk")
                .errorBound())
        .isAtMost(50);
  }

  @Test
  void aLargeModelWithFewCornersGetsThemAll() {
    double[] cost = {0, 0.9999, 2, 3};
    double[] risk = {2, 1, 0, 0};
    Mdp<String, Integer> wide =
        menu(260_000, a -> cost[a % 4], a -> risk[a % 4]).discount(0.5).build();

    assertCorners(Frontier.of(wide).lowering("risk"), 4, 0, 2, 1.9998, 0, 4);
  }

  @Test
  void itPrintsExportsAndDraws() {
    Frontier<Wear, Job> curve = Frontier.of(machine()).lowering("down");

    assertThat(curve.toString()).contains("raises the cost per step from");
    assertThat(Csv.of(curve).toString()).contains("\n1,0.125,2,5.33333333");
    assertThat(Report.of(curve).html()).contains("<svg");
  }

  @Test
  void badQuestionsAreRefused() {
    Frontier.Question<Wear, Job> question = Frontier.of(machine());

    assertThat(assertThrows(IllegalArgumentException.class, () -> question.lowering("dwon")))
        .hasMessageThat()
        .contains("no part or measure named \"dwon\"");
    assertThrows(IllegalArgumentException.class, () -> question.tolerance(5).lowering("down"));
    assertThrows(IllegalArgumentException.class, () -> question.lowering("down").at(Double.NaN));
    assertThrows(
        IllegalStateException.class, () -> Frontier.of(machine().withDiscount(0.9)).raising("up"));
    assertThrows(
        NotConvergedException.class,
        () -> question.options(Options.defaults().maxIterations(2)).lowering("down"));
    Mdp<String, Integer> endless = menu(2, a -> a, a -> a).discount(1).build();
    assertThat(
            assertThrows(UndefinedValueException.class, () -> Frontier.of(endless).raising("risk")))
        .hasMessageThat()
        .contains("the frontier has no end");
  }
}
