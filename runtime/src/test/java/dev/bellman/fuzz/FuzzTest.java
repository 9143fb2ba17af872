package dev.bellman.fuzz;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A short run of the fuzz command. */
class FuzzTest {
  private static final int MODELS_PER_WEIGHT = 8;

  /**
   * This gain cancels to 7e-4, so a chance that is off in its last bit takes it out of its bound.
   */
  @Test
  void theChancesThatAPolicyWithinLimitsReportsHaveItsGain() {
    LimitChecks.checkLongRun(5148);
  }

  @TestFactory
  Stream<DynamicTest> noAnswerIsWrongOrRefused() {
    return Fuzz.TARGETS.stream()
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.name(),
                    () -> {
                      Fuzz.Counts counts = Fuzz.run(entry, MODELS_PER_WEIGHT * entry.weight(), 0);
                      assertThat(counts.wrong()).isEmpty();
                      assertThat(counts.refused()).isEmpty();
                    }));
  }
}
