package dev.bellman.benchmarks.harness;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.benchmarks.Workload;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTest {
  private final Results results = new Results();

  @Test
  void aTargetIsMetOrMissedByTheRatioOfTimes() {
    record(Workload.RENTAL, "SOLVE 0.01", "QUANTECON 0.025");
    record(Workload.GRID, "SOLVE 10", "QUANTECON 15");

    assertThat(markdown())
        .contains("| solve rental, against QuantEcon | 2.5x | at least 2x | met |");
    assertThat(markdown())
        .contains("| solve grid, against QuantEcon | 1.5x | at least 2x | missed |");
  }

  @Test
  void theGeometricMeanWaitsForAllFiveModels() {
    for (Workload model : List.of(Workload.RENTAL, Workload.INVENTORY, Workload.TANDEM)) {
      record(model, "SOLVE 1", "QUANTECON 2");
    }
    record(Workload.GRID, "SOLVE 1", "QUANTECON 2");
    assertThat(markdown()).doesNotContain("geometric");

    record(Workload.GARNET, "SOLVE 1", "QUANTECON 486");
    assertThat(markdown()).containsMatch("geometric mean of these five \\| 6(\\.00)?x");
  }

  @Test
  void scipyIsJudgedByItsBestMethodThatFinished() {
    record(Workload.TANDEM, "EVALUATE 2", "BICGSTAB does not converge", "SPSOLVE 1", "GMRES 8");

    assertThat(markdown()).contains("| 0.5x | at least 1x | missed |");
    assertThat(markdown()).contains("| tandem | - | 2 s | does not converge | 1 s | 8 s | 0.5x |");
  }

  @Test
  void aLimitOnMemoryIsMissedFromAbove() {
    record(Workload.GARNET, "TRANSITIONS 1000", "HEAP 17000", "TENFOLD_HEAP 1.7E5");

    assertThat(markdown()).contains("| 17 B | at most 16 B | missed |");
    assertThat(markdown()).contains("| 10x | at most 11x | met |");
  }

  @Test
  void heldOutModelsAreJudgedByTheirMeanAndTheirWorst() {
    List<Workload> heldOut = Workload.in(Workload.Group.HELD_OUT);
    heldOut.forEach(model -> record(model, "SOLVE 1", "QUANTECON 8"));
    record(heldOut.get(0), "QUANTECON 0.125");
    record(heldOut.get(1), "QUANTECON 512");

    assertThat(markdown()).containsMatch("geometric mean \\| 8(\\.00)?x \\| at least 6x \\| met");
    assertThat(markdown()).contains("worst | 0.125x | at least 3x | missed |");
  }

  @Test
  void theDefaultIsHeldAgainstTheFastestAlgorithmThatFinished() {
    record(
        Workload.PIG,
        "AUTOMATIC 3",
        "VALUE_ITERATION slower",
        "POLICY_ITERATION 2",
        "MODIFIED_POLICY_ITERATION 4");

    assertThat(markdown()).contains("| pig | 3 s | slower | 2 s | 4 s | 1.5x |");
  }

  @Test
  void theFirstAnswerIsBuildAndSolveTogether() {
    record(Workload.PIG, "COLD_BUILD 1", "COLD_SOLVE 1");
    List.of("COLD_BUILD 1", "COLD_SOLVE 4").forEach(results.of(Workload.PIG).baseline()::read);

    assertThat(markdown()).contains("| pig | - | - | 5 s | 2.5x |");
  }

  @Test
  void withoutPeersNothingIsClaimed() {
    record(Workload.LAKE, "SOLVE 0.5");

    assertThat(markdown()).doesNotContain("Targets");
    assertThat(markdown()).contains("| lake | - | 500 ms | - | - | - | - |");
  }

  private void record(Workload model, String... lines) {
    List.of(lines).forEach(results.of(model)::read);
  }

  private String markdown() {
    return new Summary(results).markdown().replaceAll(" +", " ");
  }
}
