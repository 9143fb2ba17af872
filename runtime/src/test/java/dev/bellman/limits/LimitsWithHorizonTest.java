package dev.bellman.limits;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.analysis.Constrained;
import dev.bellman.store.PolicyFile;
import dev.bellman.store.StoredPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsWithHorizonTest {
  private static final List<Integer> FARES = List.of(100, 60);

  /** The state is the number of seats left. A fare of 100 sells with 0.3, and 60 with 0.8. */
  private static MdpBuilder<Integer, Integer> flight(int seats, int days) {
    return Mdp.builder(IntStream.rangeClosed(0, seats).boxed().toList(), FARES)
        .horizon(days)
        .initial(seats)
        .terminal(left -> left == 0)
        .transition(
            (left, fare, next) -> next.to(left - 1, fare == 100 ? 0.3 : 0.8, fare).otherwise(left))
        .measureOnArrivalAt("unsold", (day, left, fare, next) -> day == days - 1 ? next : 0);
  }

  /** High then low earns 63.6 and leaves 0.14; low twice earns 57.6 and leaves 0.04. */
  @Test
  void thePolicyTossesItsCoinAtOneStep() {
    ConstrainedSolution<Integer, Integer> best =
        Constrained.of(flight(1, 2).build()).atMost("unsold", 0.09).solve();
    assertThat(best.expectedReturn()).isWithin(1e-10).of(60.6);
    assertThat(best.shadowPrices().get(0)).isWithin(1e-9).of(60);
    assertThat(best.policy().probability(0, 1, 100)).isWithin(1e-10).of(0.5);
    assertThat(best.policy().probability(1, 1, 60)).isEqualTo(1);
    assertThat(best.value(1, 1)).isWithin(1e-12).of(48);
    assertThat(best.measure("unsold").expectedReturn()).isAtMost(0.09);
    assertThat(best.limitExcessBound()).isEqualTo(0);
    assertThat(best.randomizedStates()).containsExactly(1);
  }

  @Test
  void itIsStoredServedAndProvedAgain(@TempDir Path folder) throws IOException {
    Mdp<Integer, Integer> mdp = flight(1, 2).build();
    Path file =
        PolicyFile.write(
            Constrained.of(mdp).atMost("unsold", 0.09).solve(), folder.resolve("fares.policy"));
    StoredPolicy<Integer, Integer> served = PolicyFile.load(file, mdp.states(), FARES);
    assertThat(List.of(served.draw(0, 1, 0.25), served.draw(0, 1, 0.75))).containsExactly(100, 60);
    assertThat(served.action(1, 1)).isEqualTo(60);
    ConstrainedSolution<Integer, Integer> again = PolicyFile.readConstrained(file, mdp);
    assertThat(again.expectedReturn()).isWithin(1e-10).of(60.6);
    assertThat(again.policyLossBound()).isLessThan(1e-6);
    assertThat(again.limitExcessBound()).isEqualTo(0);
  }

  /** A seat left over is worth 20, so the two policies earn 66.4 and 58.4. */
  @Test
  void finalValuesCount() {
    ConstrainedSolution<Integer, Integer> best =
        Constrained.of(flight(1, 2).finalValue(left -> 20).build()).atMost("unsold", 0.09).solve();
    assertThat(best.expectedReturn()).isWithin(1e-10).of(62.4);
    assertThat(best.shadowPrices().get(0)).isWithin(1e-9).of(80);
  }

  @Test
  void aLimitThatCannotBeMetIsRefusedWithWhatCan() {
    Constrained<Integer, Integer> question =
        Constrained.of(flight(1, 2).build()).atMost("unsold", 0.03);
    assertThat(assertThrows(InfeasibleLimitsException.class, question::solve))
        .hasMessageThat()
        .isEqualTo("no policy keeps unsold at most 0.03: the least attainable is 0.04");
  }

  /**
   * With a seat for every day none runs out, so all days tie. Each high fare loses 18 and leaves
   * half a seat more, and the low fare alone earns 48 a day and leaves a fifth of the seats.
   */
  @Test
  void tiesAtEveryStepStillNeedOneCoin() {
    ConstrainedSolution<Integer, Integer> best =
        Constrained.of(flight(120, 120).build()).atLeast("unsold", 24 + 10.3).solve();
    assertThat(best.expectedReturn()).isWithin(2e-6).of(120 * 48 - 36 * 10.3);
    assertThat(best.limitExcessBound()).isEqualTo(0);
    assertThat(best.randomizedStates().size()).isAtMost(1);
  }

  @Test
  void aHorizonBeyondTheMemoryIsRefusedAtOnce() {
    Mdp<Integer, Integer> endless =
        Mdp.builder(IntStream.range(0, 1000).boxed().toList(), FARES)
            .horizon(1_000_000)
            .initial(0)
            .transition((s, fare, next) -> next.to(s, 1))
            .measure("fare", (s, fare) -> fare)
            .build();
    assertThat(
            assertThrows(
                InvalidModelException.class, Constrained.of(endless).atMost("fare", 1)::solve))
        .hasMessageThat()
        .contains("shorten the horizon");
  }
}
