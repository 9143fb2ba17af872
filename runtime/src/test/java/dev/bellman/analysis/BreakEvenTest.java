package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.analysis.StudiedPump.BREAK_EVEN;
import static dev.bellman.analysis.StudiedPump.Job.RUN;
import static dev.bellman.analysis.StudiedPump.Job.SERVICE;
import static dev.bellman.analysis.StudiedPump.Pump.UP;
import static dev.bellman.analysis.StudiedPump.pump;
import static dev.bellman.analysis.StudiedPump.study;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Algorithm;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.analysis.StudiedPump.Job;
import dev.bellman.export.Report;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BreakEvenTest {
  @Test
  void findsWhereServiceBeginsToPay() {
    var study = study();

    List<Enclosure> flips = study.breakEven("failure", r -> r.action(UP));

    assertHolds(flips, 1e-7, 5.0 / 33);
    assertThat(flips.toString()).contains("from RUN to SERVICE where failure is 0.1515.");
    assertThat(flips.toString()).contains("is missed");
  }

  @Test
  void saysSoIfNothingChanges() {
    BreakEven flips = study().breakEven("repair", r -> r.action(UP));

    assertThat(flips).isEmpty();
    assertThat(flips.toString()).contains("No change of decision was found for repair from 80");
    assertThat(Report.of(flips).html()).contains("<svg");
  }

  /** Each result hides the solution in another way, and the loose bound moves the computed flip. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e-3, 1e-1, 3})
  void holdsTheTrueFlipHoweverLooseTheSolver(double tolerance) {
    Options loose = Options.defaults().tolerance(tolerance).algorithm(Algorithm.VALUE_ITERATION);
    var actions =
        Study.of(in -> slowPump(in.get("p")).solve(loose).action(0)).input("p", 0.1, 0.05, 0.2);
    var costs =
        Study.of(in -> slowPump(in.get("p")).solve(loose).expectedReturn())
            .input("p", 0.1, 0.05, 0.2);

    assertHolds(actions.breakEven("p", job -> job), tolerance / 10, BREAK_EVEN);
    // 90 p / (0.1 + 0.09 p) = 100
    assertHolds(costs.breakEven("p", cost -> cost > 100), tolerance / 10, 10.0 / 81);
  }

  @Test
  void holdsTheFlipWhereItMovesTheValueLessThanRoundingDoes() {
    var study =
        Study.of(
                in ->
                    Mdp.builder(List.of(0), List.of("a", "b"))
                        .discount(0.99)
                        .transition((s, a) -> s)
                        .reward((s, a) -> 1e9 + (a.equals("a") ? 0.3 : in.get("x")))
                        .build()
                        .solve())
            .input("x", 0, 0, 1);

    assertHolds(study.breakEven("x", r -> r.action(0)), 0.1, 0.3);
  }

  @Test
  void holdsWhereAPartCrossesALimitThoughTheWholeStaysTheSame() {
    Options loose = Options.defaults().tolerance(0.1);
    var study =
        Study.of(
                in ->
                    Mdp.builder(List.of(0), List.of("go"))
                        .discount(0.9)
                        .initial(0)
                        .transition((s, a) -> s)
                        .reward("ours", s -> 1e6 + 1e-4 * in.get("x"))
                        .reward("theirs", s -> -1e-4 * in.get("x"))
                        .build()
                        .solve(loose))
            .input("x", 0, 0, 1);

    assertHolds(
        study.breakEven("x", r -> r.measure("ours").expectedReturn() > 1e7 + 3e-4), 0.01, 0.3);
  }

  /** A loose solve is exact at some points and not at others, and may be sure of the far side. */
  @ParameterizedTest
  @ValueSource(ints = {60, 552})
  void anExactSolveDecidesDifferentlyAtTheTwoEnds(int seed) {
    Mdp<Integer, Integer> model = randomModel(seed);
    Options loose = Options.defaults().tolerance(0.3);
    var study =
        Study.of(
                in ->
                    in.solve(
                        model.withWeight("b", in.get("x")),
                        seed % 8 == 0 ? loose.algorithm(Algorithm.VALUE_ITERATION) : loose))
            .input("x", 0, -3, 3);

    BreakEven flips = study.breakEven("x", r -> r.action(1));

    assertThat(flips).isNotEmpty();
    for (int i = 0; i < flips.size(); i++) {
      assertThat(model.withWeight("b", flips.get(i).lower()).solve().action(1))
          .isEqualTo(flips.below(i));
      assertThat(model.withWeight("b", flips.get(i).upper()).solve().action(1))
          .isEqualTo(flips.above(i));
    }
  }

  @Test
  void aTieAtOnePointIsOneNarrowEnclosure() {
    var study =
        Study.of(
                in ->
                    Mdp.builder(List.of(0), List.of("a", "b"))
                        .discount(0.5)
                        .transition((s, a) -> s)
                        .reward((s, a) -> 1 + (a.equals("a") ? 0 : Math.abs(in.get("x") - 1)))
                        .build()
                        .solve())
            .input("x", 0, 0, 2);

    assertHolds(study.breakEven("x", r -> r.action(0)), 1e-5, 1);
  }

  @Test
  void comparesTwoPolicies() {
    var extra =
        Study.of(
                in -> {
                  var pump = pump(in.get("p"), 100);
                  return pump.evaluate(Policy.of(s -> RUN)).expectedReturn()
                      - pump.solve().expectedReturn();
                })
            .input("p", 0.1, 0.05, 0.2);

    // 90 p / (0.1 + 0.09 p) = 130
    assertHolds(extra.breakEven("p", loss -> loss > 10), 1e-7, 13 / 78.3);
  }

  @Test
  void findsSeveralChangesBetweenTwoPointsOfTheScan() {
    var study = Study.of(in -> in.get("x")).input("x", 0, -1, 1);

    BreakEven flips =
        study
            .threads(2)
            .breakEven("x", x -> x < 0 ? "a" : x < 1e-9 ? "b" : x < 0.4 ? "c" : null, 2);

    assertHolds(flips, 1e-6, 0, 1e-9, 0.4);
    assertThat(flips.below(1)).isEqualTo("b");
    assertThat(flips.above(2)).isNull();
  }

  @Test
  void aFinerScanFindsAChangeThatIsSoonUndone() {
    var study = Study.of(in -> Math.abs(in.get("x") - 0.51) < 0.005).input("x", 0, 0, 1);

    assertThat(study.breakEven("x", near -> near)).isEmpty();
    assertHolds(study.breakEven("x", near -> near, 201), 1e-6, 0.505, 0.515);
  }

  @Test
  void wholeNumbersEndAsNeighbours() {
    var study =
        Study.of(in -> pump(0.1, in.getInt("repair")).solve()).wholeInput("repair", 100, 0, 1000);

    // 0.09 repair / 0.109 = 120 at 145.33
    assertThat(study.breakEven("repair", r -> r.action(UP)))
        .containsExactly(new Enclosure(145, 146));
    assertThat(study.breakEven("repair", r -> r.expectedReturn() > 50))
        .containsExactly(new Enclosure(60, 61));
  }

  @Test
  void followsADecisionAtAStepOfAHorizon() {
    var study =
        Study.of(in -> pump(in.get("p"), 100).withHorizon(3).solve()).input("p", 0.1, 0.05, 0.2);

    // With two steps left, a service costs 12 and running 0.9 · 100 p.
    assertHolds(study.breakEven("p", r -> r.action(1, UP)), 1e-7, 12.0 / 90);
  }

  @Test
  void searchesUpToWhereTheModelIsInvalid() {
    var study = Study.of(in -> pump(in.get("p"), 100).solve()).input("p", 0.1, -1, 2);

    BreakEven flips = study.breakEven("p", r -> r.action(UP), 4);

    assertHolds(flips, 1e-7, BREAK_EVEN);
    assertThat(flips.failures().get(0).inputs()).containsExactly("p", -1.0);
    assertThat(flips.toString()).contains("No result at p = -1: ");
  }

  @Test
  void aChangeAcrossAGapSpansTheGap() {
    var study =
        Study.of(in -> pump(Math.abs(in.get("p") - 0.15) < 0.01 ? -1 : in.get("p"), 100).solve())
            .input("p", 0.1, 0.05, 0.2);

    BreakEven flips = study.breakEven("p", r -> r.action(UP));

    assertHolds(flips, 0.0201, 0.14);
    assertHolds(flips, 0.0201, 0.16);
  }

  @Test
  void refusesADecisionThatNeverStaysTheSame() {
    var refusal =
        assertThrows(
            IllegalArgumentException.class,
            () -> study().breakEven("failure", r -> r.expectedReturn()));

    assertThat(refusal).hasMessageThat().contains("changes at every point");
  }

  /** The pump, in which a service is a contract for good. Errors in values then never cancel. */
  private static Mdp<Integer, Job> slowPump(double failure) {
    return Mdp.builder(List.of(0, 1, 2), List.of(Job.values()))
        .discount(0.9)
        .minimize()
        .initial(0)
        .available((s, job) -> s == 0 || job == RUN)
        .transition(
            (s, job, next) -> {
              if (s == 2 || job == SERVICE) next.to(2, 1);
              else if (s == 0) next.to(1, failure).otherwise(0);
              else next.to(0, 1);
            })
        .reward((s, job) -> s == 1 ? 100 : s == 2 || job == SERVICE ? 12 : 0)
        .build();
  }

  private static Mdp<Integer, Integer> randomModel(int seed) {
    var random = new Random(seed);
    int size = 3 + random.nextInt(seed % 5 == 0 ? 400 : 25);
    record Pair(int a, int b, double chance, int first, int second) {}
    Pair[] pairs = new Pair[3 * size];
    Arrays.setAll(
        pairs,
        i ->
            new Pair(
                random.nextInt(10),
                random.nextInt(7) - 3,
                random.nextDouble(),
                random.nextInt(size),
                random.nextInt(size)));
    return Mdp.builder(IntStream.range(0, size).boxed().toList(), List.of(0, 1, 2))
        .discount(0.98)
        .transition(
            (s, a, next) -> {
              Pair pair = pairs[3 * s + a];
              next.to(pair.first, 0.9 * pair.chance)
                  .to(pair.second, 0.9 * (1 - pair.chance))
                  .otherwise(0);
            })
        .reward("a", (s, a) -> pairs[3 * s + a].a)
        .reward("b", (s, a) -> pairs[3 * s + a].b)
        .build();
  }

  private static void assertHolds(List<Enclosure> flips, double width, double... places) {
    assertThat(flips).hasSize(places.length);
    for (int i = 0; i < places.length; i++) {
      assertThat(flips.get(i).lower()).isAtMost(places[i]);
      assertThat(flips.get(i).upper()).isAtLeast(places[i]);
      assertThat(flips.get(i).width()).isAtMost(width);
    }
  }
}
