package dev.bellman.pomdp;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObservedMeasuresTest {
  private static MdpBuilder<String, String> guard() {
    return Mdp.builder(List.of("quiet"), List.of("wait", "look"))
        .initial("quiet")
        .transition((s, a) -> s)
        .reward("wage", s -> -1)
        .measure("rounds", (s, a) -> a.equals("look") ? 1 : 0);
  }

  @Test
  void aPolicyOnObservationsHasTheHiddenModelsMeasures() {
    var alarm =
        Pomdp.builder(guard().discount(0.5).build(), List.of(false, true))
            .observe((s, rings) -> rings.add(true, 0.25).otherwise(false))
            .rewardOnObservation((s, a, next, rings) -> rings ? -8 : 0)
            .build();
    var result = alarm.evaluate(Policy.of(rings -> rings ? "look" : "wait"));
    // The discount doubles what a step pays, and one step in four follows a ring.
    assertThat(result.measure("rounds").expectedReturn()).isWithin(1e-9).of(0.5);
    assertThat(result.measure("wage").expectedReturn()).isWithin(1e-9).of(-2);
    assertThat(result.expectedReturn()).isWithin(1e-9).of(-6);
  }

  @Test
  void aModelOfTheLongRunCannotBeHidden() {
    assertThrows(
        InvalidModelException.class, () -> Pomdp.builder(guard().buildLongRun(), List.of(0)));
  }
}
