package dev.bellman.fuzz;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.LongStream;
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

  /** One policy of each lottery can be evaluated far more exactly than another. */
  @Test
  void eachPolicyOfALotteryIsEvaluatedAsExactlyAsItCanBe() {
    LongStream.of(3699, 4542, 6991).forEach(LimitChecks::checkLongRun);
  }

  /** At shadow prices from 2e8 to 8e30, a measure's rounding is worth more than the tolerance. */
  @Test
  void aLimitWithAHugePriceIsMetToWithinRounding() {
    LongStream.of(3629, 77_798, 100_786).forEach(LimitChecks::checkLongRun);
  }

  /** The first measure's terms cancel to 1e-17, and its limit is 0. The second has room. */
  @Test
  void theRoundingOfOneLimitIsNotChargedToAnother() {
    LimitChecks.checkLongRun(61_021);
  }

  @Test
  void aSubnormalLimitGetsAFiniteWeight() {
    LongStream.of(38_086, 41_405).forEach(LimitChecks::checkLongRun);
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
