package dev.bellman.simulation;

import static com.google.common.truth.Truth.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ConfidenceSequenceTest {
  @Test
  void matchesTheClosedFormsOfOneAndTwoDraws() {
    // No success in one draw: the mixture is 1/4 + 1/2 × 1/2, and L(p) is 1 − p.
    Interval none = ConfidenceSequence.chance(0, 1, 0.1);
    assertThat(none.low()).isEqualTo(0);
    assertThat(none.high()).isWithin(1e-9).of(1 - 0.5 * 0.1);

    // One of two: the mixture is 1/2 × 1/8, and L(p) is p (1 − p).
    Interval half = ConfidenceSequence.chance(1, 2, 0.1);
    double margin = Math.sqrt(0.25 - 0.1 / 16);
    assertThat(half.low()).isWithin(1e-9).of(0.5 - margin);
    assertThat(half.high()).isWithin(1e-9).of(0.5 + margin);
  }

  /** The exact chance of ever missing, by following the law of the count from draw to draw. */
  @Test
  void holdsAfterEveryNumberOfDrawsAtOnce() {
    int most = 150;
    Interval[][] intervals = new Interval[most + 1][most + 1];
    for (double p : new double[] {0.003, 0.03, 0.2, 0.5, 0.9}) {
      double[] stillRight = new double[most + 1];
      stillRight[0] = 1;
      double missed = 0;
      for (int n = 1; n <= most; n++) {
        for (int k = n; k >= 0; k--) {
          stillRight[k] = (1 - p) * stillRight[k] + (k > 0 ? p * stillRight[k - 1] : 0);
          if (intervals[n][k] == null) {
            intervals[n][k] = ConfidenceSequence.chance(k, n, 0.1);
          }
          if (!intervals[n][k].contains(p)) {
            missed += stillRight[k];
            stillRight[k] = 0;
          }
        }
      }
      assertThat(missed).isAtMost(0.1);
      assertThat(missed).isAtLeast(0.005);
    }
  }

  @Test
  void whatWasNeverSeenIsBoundedNearlyAsByTheExactIntervalOfAFixedSample() {
    double clopperPearson = 1 - Math.pow(0.005 / 2, 1.0 / 100);
    assertThat(ConfidenceSequence.chance(0, 100, 0.005).high()).isAtMost(1.1 * clopperPearson);
  }

  @Test
  void aMeanIsHeldAlthoughTheDrawsStopWhenItLooksWorst() {
    SplittableRandom random = new SplittableRandom(1);
    int misses = 0;
    for (int run = 0; run < 200; run++) {
      double sum = 0;
      double squares = 0;
      boolean missed = false;
      for (int n = 1; n <= 60 && !missed; n++) {
        double draw = random.nextDouble() < 0.05 ? 110 : 20 + 20 * random.nextDouble();
        sum += draw;
        squares += draw * draw;
        double variance = Math.max(0, squares / n - sum / n * sum / n);
        missed =
            !ConfidenceSequence.mean(sum / n, variance, n, new Interval(10, 110), 0.1).contains(34);
      }
      misses += missed ? 1 : 0;
    }
    assertThat(misses).isAtMost(20);
  }

  /** For many draws the margin nears σ √(2 ln(2√n / risk) / n), however wide the range is. */
  @Test
  void theIntervalOfAMeanFollowsTheSpreadOfTheDraws() {
    double margin = 3 * Math.sqrt(2 * Math.log(2e3 / 0.1) / 1e6);
    Interval found = ConfidenceSequence.mean(50, 9, 1_000_000, new Interval(0, 100), 0.1);
    assertThat(found.high() - 50).isAtLeast(margin);
    assertThat(found.high() - 50).isAtMost(1.1 * margin);
  }
}
