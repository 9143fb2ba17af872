package dev.bellman.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.examples.CallAdmission.Admit;
import dev.bellman.examples.SpareParts.Stock;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongRunExamplesTest {
  @Test
  void admissionEarnsWhatTheBestThresholdDoes() {
    double best =
        IntStream.rangeClosed(0, CallAdmission.LINES)
            .mapToDouble(LongRunExamplesTest::revenue)
            .max()
            .orElseThrow();
    assertThat(CallAdmissionMdp.create().solve().gain()).isWithin(1e-12).of(best);
  }

  @Test
  void threeRulesAdmitCallsWithNoLoss() {
    int threshold =
        IntStream.rangeClosed(0, CallAdmission.LINES)
            .boxed()
            .max(Comparator.comparingDouble(LongRunExamplesTest::revenue))
            .orElseThrow();
    for (int busy = 0; busy <= CallAdmission.LINES; busy++) {
      Admit open = busy < threshold ? Admit.ALL : Admit.PRIORITY;
      assertThat(CallAdmissionEvaluator.action(busy))
          .isEqualTo(busy == CallAdmission.LINES ? Admit.NONE : open);
    }
    assertThat(CallAdmissionEvaluator.value(0)).isWithin(1e-9).of(revenue(threshold));
    assertThat(CallAdmissionEvaluator.POLICY_LOSS_BOUND).isLessThan(1e-6);
  }

  /** The product form of a birth-and-death chain that admits ordinary calls below a threshold. */
  private static double revenue(int threshold) {
    double weight = 1;
    double total = 0;
    double revenue = 0;
    for (int busy = 0; busy <= CallAdmission.LINES; busy++) {
      double priority = busy < CallAdmission.LINES ? CallAdmission.PRIORITY_CALLS : 0;
      double ordinary = busy < threshold ? CallAdmission.ORDINARY_CALLS : 0;
      total += weight;
      revenue += weight * (8 * priority + ordinary);
      weight *= (priority + ordinary) * CallAdmission.MEAN_MINUTES / (busy + 1);
    }
    return revenue / total;
  }

  @Test
  void noReorderPointRuleMeetsTheFillRateAsCheaply() {
    LongRun<Stock, Integer> depot = SparePartsMdp.create();
    var best = depot.atLeast(SparePartsMdp.FILL_RATE, 0.95).solve();
    assertThat(best.measure(SparePartsMdp.FILL_RATE).gain()).isAtLeast(0.95);
    assertThat(best.randomizedStates()).hasSize(1);
    int meeting = 0;
    for (int point = 4; point <= 8; point++) {
      for (int target = 10; target <= SpareParts.ROOM; target++) {
        LongRunEvaluation<Stock, Integer> rule =
            depot.evaluate(SparePartsRecipe.orderUpTo(point, target));
        if (rule.measure(SparePartsMdp.FILL_RATE).gain() >= 0.95) {
          meeting++;
          assertThat(rule.gain()).isGreaterThan(best.gain());
        }
      }
    }
    assertThat(meeting).isGreaterThan(0);
  }
}
