package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.analysis.StudiedPump.BREAK_EVEN;
import static dev.bellman.analysis.StudiedPump.Job.SERVICE;
import static dev.bellman.analysis.StudiedPump.Pump.UP;
import static dev.bellman.analysis.StudiedPump.best;
import static dev.bellman.analysis.StudiedPump.pump;

import dev.bellman.Mdp;
import dev.bellman.Solution;
import dev.bellman.analysis.StudiedPump.Job;
import dev.bellman.analysis.StudiedPump.Pump;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The code of docs/studies.md. */
class StudiesManualTest {
  @Test
  void asksFourQuestions() {
    Study<Solution<Pump, Job>> study =
        Study.of(in -> pump(in.get("failure"), in.get("repair")).solve())
            .input("failure", 0.1, 0.05, 0.2) // base, low, high
            .input("repair", 100, 80, 130);

    var sweep = study.sweep("failure", 4);
    var tornado = study.tornado(r -> r.expectedReturn());
    List<Enclosure> flips = study.breakEven("failure", r -> r.action(UP));
    var draws = study.sample(10_000, new Random(1));

    assertThat(sweep.values("Expected cost")[2]).isWithin(1e-6).of(best(0.15, 100));
    assertThat(tornado.bars().get(0).input()).isEqualTo("failure");
    assertThat(flips.get(0).contains(BREAK_EVEN)).isTrue();
    assertThat(draws.quantile("Expected cost", 0.9).estimate()).isWithin(1e-6).of(120);
  }

  @Test
  void recordsNamedFiguresAndDecisions() {
    var study = StudiedPump.study();

    var draws =
        study
            .figure("Repairs", r -> r.measure("repair").expectedReturn())
            .decision("Job", r -> r.action(UP))
            .sample(1000, new Random(1));
    ConfidenceInterval repairs = draws.mean("Repairs");
    ConfidenceInterval serviced = draws.shares("Job").get(SERVICE);

    // Both are integrals of the closed form over the two ranges, by SciPy's dblquad.
    assertThat(repairs.contains(53.634)).isTrue();
    assertThat(serviced.contains(0.35346)).isTrue();
  }

  @Test
  void sweepsAPriceWithoutBuildingAgain() {
    Mdp<Pump, Job> pump = pump(0.1, 100);

    var prices =
        Study.of(in -> in.solve(pump.withWeight("repair", in.get("weight"))))
            .input("weight", 1, 0.5, 2)
            .sweep("weight", 100);

    for (int p = 0; p < 100; p++) {
      double repair = 100 * prices.inputs("weight")[p];
      assertThat(prices.values("Expected cost")[p]).isWithin(1e-6).of(best(0.1, repair));
    }
  }
}
