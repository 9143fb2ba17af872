package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.analysis.StudiedPump.BREAK_EVEN;
import static dev.bellman.analysis.StudiedPump.Job.RUN;
import static dev.bellman.analysis.StudiedPump.Job.SERVICE;
import static dev.bellman.analysis.StudiedPump.Pump.UP;
import static dev.bellman.analysis.StudiedPump.pump;
import static dev.bellman.analysis.StudiedPump.running;
import static dev.bellman.analysis.StudiedPump.study;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.export.Csv;
import dev.bellman.export.Report;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrawsTest {
  private static final DoubleUnaryOperator EXPONENTIAL = level -> -Math.log(1 - level);

  @Test
  void givesThePumpsQuantilesAndHowOftenEachJobIsBest() {
    var study =
        Study.of(in -> pump(in.get("failure"), 100).solve())
            .input("failure", 0.1, 0.05, 0.2)
            .decision("Job", r -> r.action(UP));

    var draws = study.sample(1000, new SplittableRandom(1));

    double serviced = (0.2 - BREAK_EVEN) / 0.15;
    assertThat(draws.shares("Job").keySet()).containsExactly(RUN, SERVICE).inOrder();
    assertThat(draws.shares("Job").get(SERVICE).contains(serviced)).isTrue();
    assertThat(draws.quantile("Expected cost", 0.5).contains(running(0.125, 100))).isTrue();
    assertThat(draws.chanceAtLeast("Expected cost", running(0.08, 100)).contains(0.8)).isTrue();
    assertThat(draws.toString()).contains("chance: SERVICE in state UP");
    assertThat(Report.of(draws).html()).contains("<svg");
    assertThat(Csv.of(draws.everyDraw()).toString().lines().count()).isEqualTo(1001);
  }

  @Test
  void intervalsCoverAtTheirRateOnASkewedLaw() {
    var study = Study.of(in -> in.get("x")).input("x", 1, EXPONENTIAL);
    var random = new SplittableRandom(2);
    int[] covered = new int[3];

    for (int run = 0; run < 400; run++) {
      var draws = study.sample(100, random);
      covered[0] += draws.mean("Result").contains(1) ? 1 : 0;
      covered[1] += draws.quantile("Result", 0.9).contains(Math.log(10)) ? 1 : 0;
      covered[2] += draws.chanceAtMost("Result", 2).contains(1 - Math.exp(-2)) ? 1 : 0;
    }

    assertThat(IntStream.of(covered).min().orElseThrow()).isAtLeast(372); // 95% less two deviations
    assertThat(study.sample(10_000, random).mean("Result").width()).isLessThan(0.05);
  }

  /** The figures are from SciPy's binomtest and binom. */
  @Test
  void intervalsAreTheExactOnes() {
    double[] ranks = IntStream.rangeClosed(1, 100).asDoubleStream().toArray();

    assertThat(SamplingError.share(3, 20).lower()).isWithin(1e-6).of(0.032071);
    assertThat(SamplingError.share(3, 20).upper()).isWithin(1e-6).of(0.378927);
    assertThat(SamplingError.share(0, 1_000_000).lower()).isEqualTo(0);
    assertThat(SamplingError.share(0, 1_000_000).upper())
        .isWithin(1e-12)
        .of(1 - Math.pow(0.025, 1e-6));
    assertThat(SamplingError.quantile(ranks, 0.5)).isEqualTo(new ConfidenceInterval(50, 40, 61));
    assertThat(SamplingError.quantile(ranks, 0.99).upper()).isPositiveInfinity();
    assertThat(SamplingError.mean(new double[] {1, 2, 3}).upper()).isPositiveInfinity();
  }

  @Test
  void repeatsForASeedOnAnyNumberOfThreadsAndWhenRunAgain() {
    var study =
        Study.of(in -> in.solve(pump(in.random().nextDouble(0.2), in.get("repair"))))
            .input("repair", 100, 80, 130);

    var alone = study.sample(200, new Random(3));
    var together = study.threads(4).sample(200, new Random(3)).figure("Again", r -> r.value(UP));

    assertThat(together.values("Expected cost")).isEqualTo(alone.values("Expected cost"));
    assertThat(alone.toString()).contains("The base case is itself one draw");
    assertThat(together.values("Again")).isEqualTo(alone.values("Expected cost"));
    assertThat(Arrays.stream(alone.values("Expected cost")).distinct().count()).isGreaterThan(100);
  }

  @Test
  void holdsNoResultButTheBaseCases() {
    List<WeakReference<Object>> made = new ArrayList<>();
    var study =
        Study.of(
                in -> {
                  var solution = in.solve(pump(in.get("p"), 100));
                  made.add(new WeakReference<>(solution));
                  return solution;
                })
            .input("p", 0.1, 0.05, 0.2);

    var draws = study.sample(50, new Random(4));
    System.gc();

    assertThat(made.stream().filter(result -> result.get() != null).count()).isEqualTo(1);
    assertThat(draws.size()).isEqualTo(50);
  }

  @Test
  void drawsEveryWholeNumberOfARangeEquallyOften() {
    var draws =
        Study.of(in -> in.getInt("n"))
            .wholeInput("n", 0, -1, 1)
            .decision("n", n -> n)
            .sample(3000, new SplittableRandom(5));

    assertThat(draws.shares("n").keySet()).containsExactly(-1, 0, 1);
    draws
        .shares("n")
        .values()
        .forEach(share -> assertThat(share.estimate()).isWithin(0.03).of(1.0 / 3));
  }

  @Test
  void failedDrawsBiasNoStatisticUnasked() {
    var study = Study.of(in -> pump(in.get("p"), 100).solve()).input("p", 0.1, -0.1, 0.1);

    var draws = study.sample(200, new Random(6));

    var refusal = assertThrows(IllegalStateException.class, () -> draws.mean("Expected cost"));
    assertThat(refusal).hasMessageThat().containsMatch("of 200 draws failed.*givenValid.* p = -");
    assertThrows(IllegalStateException.class, () -> draws.shares("Policy"));
    assertThat(draws.failures())
        .hasSize((int) Arrays.stream(draws.inputs("p")).filter(p -> p < 0).count());
    assertThat(draws.givenValid().quantile("Expected cost", 0.5).contains(running(0.05, 100)))
        .isTrue();
    assertThat(draws.toString()).contains("draws failed, so all of this holds only for the other");
  }
}
