package dev.bellman.pomdp;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.export.Csv;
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
  void aTableGivesTheCostOfEachStartThatThePolicyCanMake() {
    Mdp<String, String> hidden =
        Mdp.builder(List.of("shut", "open"), List.of("knock", "sit"))
            .available((s, a) -> s.equals("shut") || a.equals("sit"))
            .initial("shut")
            .transition((s, a) -> "open")
            .reward((s, a) -> a.equals("knock") ? 3 : 1)
            .minimize()
            .discount(0.5)
            .build();
    var result =
        Pomdp.builder(hidden, List.of("dark", "light"))
            .observe(s -> s.equals("open") ? "light" : "dark")
            .firstObservation("dark")
            .build()
            .evaluate(Policy.of(seen -> seen.equals("dark") ? "knock" : "sit"));
    String[] rows = Csv.values(result).toString().split("\r\n");
    assertThat(rows).hasLength(3);
    assertThat(rows[0]).isEqualTo("state,cost,error_bound");
    // A knock, and then sitting for ever from the next step: 3 + 0.5 × 2.
    assertThat(Double.parseDouble(rows[1].split(",", -1)[1])).isWithin(result.errorBound()).of(4);
    assertThat(rows[2]).startsWith("\"open\",undefined,");
  }

  @Test
  void aModelOfTheLongRunCannotBeHidden() {
    assertThrows(
        InvalidModelException.class, () -> Pomdp.builder(guard().buildLongRun(), List.of(0)));
  }
}
