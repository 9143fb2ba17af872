package dev.bellman.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.analysis.Frontier;
import dev.bellman.analysis.Tornado;
import org.junit.jupiter.api.Test;

class UncertainInputsTest {
  @Test
  void theDepotsFrontierAndStudyMatchItsLinearProgram() {
    var depot = SparePartsMdp.create();

    var curve = Frontier.of(depot).raising(SparePartsMdp.FILL_RATE);
    var bars = SparePartsStudyRecipe.study(depot).tornado().bars();

    // From SciPy's linprog on the shares of states and orders.
    assertThat(curve.at(0.95).lower()).isWithin(1e-5).of(11.407621);
    assertThat(curve.at(0.95).upper()).isWithin(1e-5).of(11.407621);
    assertThat(bars.stream().map(Tornado.Bar::input).toList())
        .containsExactly("holding cost", "target", "freight")
        .inOrder();
    assertThat(bars.stream().mapToDouble(Tornado.Bar::atLow).toArray())
        .usingTolerance(1e-5)
        .containsExactly(9.856845, 10.128142, 10.438054)
        .inOrder();
    assertThat(bars.stream().mapToDouble(Tornado.Bar::atHigh).toArray())
        .usingTolerance(1e-5)
        .containsExactly(13.668488, 13.918380, 13.149173)
        .inOrder();
  }

  @Test
  void theRangeFromALogHoldsWhatTheRobustPolicyReallyCosts() {
    var logs =
        MaintenanceLogRecipe.overManyLogs()
            .figure("Least", choice -> choice.robustRange().lower())
            .figure("Most", choice -> choice.robustRange().upper());

    double[] real = logs.values("Robust");
    for (int i = 0; i < logs.size(); i++) {
      assertThat(real[i]).isAtLeast(logs.values("Least")[i]);
      assertThat(real[i]).isAtMost(logs.values("Most")[i]);
    }
    assertThat(logs.mean("Robust").estimate()).isLessThan(logs.mean("Nominal").estimate());
  }
}
