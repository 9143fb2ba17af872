package dev.bellman.limits;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.Mdp;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.UndefinedValueException;
import dev.bellman.analysis.Constrained;
import dev.bellman.store.PolicyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsWithoutDiscountTest {
  record Pace(int days, int price, int stages) {}

  private static final Pace SLOW = new Pace(10, 100, 1);
  private static final Pace RUSH = new Pace(2, 500, 1);
  private static final Pace WAIT = new Pace(1, 0, 0);

  /** The fewest days. The state is the number of stages done. */
  private static Mdp<Integer, Pace> project(int stages, Pace... paces) {
    return Mdp.builder(IntStream.rangeClosed(0, stages).boxed().toList(), List.of(paces))
        .discount(1)
        .minimize()
        .initial(0)
        .terminal(done -> done == stages)
        .transition((done, pace, next) -> next.to(done + pace.stages, 1))
        .reward((done, pace) -> pace.days)
        .measure("price", (done, pace) -> pace.price)
        .build();
  }

  /** Each day saved costs 50, and 600 is left once both stages are paid for. */
  @Test
  void theFewestDaysWithinABudget(@TempDir Path folder) throws IOException {
    Mdp<Integer, Pace> mdp = project(2, SLOW, RUSH);
    ConstrainedSolution<Integer, Pace> best = Constrained.of(mdp).atMost("price", 800).solve();
    assertThat(best.expectedReturn()).isWithin(1e-10).of(8);
    assertThat(best.shadowPrices().get(0)).isWithin(1e-12).of(0.02);
    assertThat(best.limitExcessBound()).isEqualTo(0);
    assertThat(best.randomizedStates()).hasSize(1);
    Path file = PolicyFile.write(best, folder.resolve("project.policy"));
    assertThat(PolicyFile.readConstrained(file, mdp).expectedReturn()).isWithin(1e-10).of(8);
  }

  @Test
  void aLongProjectNeedsOneCoinToo() {
    ConstrainedSolution<Integer, Pace> best =
        Constrained.of(project(15_000, SLOW, RUSH)).atMost("price", 1_500_000 + 123_450).solve();
    assertThat(best.expectedReturn()).isWithin(1e-5).of(150_000 - 123_450 / 50.0);
    assertThat(best.randomizedStates()).hasSize(1);
  }

  @Test
  void waitingForEverIsNoWayToKeepABudget() {
    Constrained<Integer, Pace> question = Constrained.of(project(2, WAIT, SLOW, RUSH));
    assertThat(question.atMost("price", 800).solve().expectedReturn()).isWithin(1e-10).of(8);
    assertThat(assertThrows(InfeasibleLimitsException.class, question.atMost("price", 150)::solve))
        .hasMessageThat()
        .isEqualTo("no policy keeps price at most 150: the least attainable is 200");
  }

  /** A boat in port (0) or at sea (1) may go on, or stop for good (2). A day at sea catches 3. */
  private static Constrained<Integer, Boolean> fishing(int start, double dailyCatch) {
    return Constrained.of(
        Mdp.builder(List.of(0, 1, 2), List.of(true, false))
            .discount(1)
            .initial(start)
            .terminal(s -> s == 2)
            .transition((s, goesOn, next) -> next.to(goesOn ? 1 : 2, 1))
            .reward((s, goesOn) -> !goesOn ? 0 : s == 1 ? dailyCatch : -5)
            .measure("fuel", (s, goesOn) -> goesOn && s == 1 ? 2 : 0)
            .measure("trips", (s, goesOn) -> goesOn && s == 0 ? 1 : 0)
            .build());
  }

  @Test
  void aLimitGivesAValueToACycleThatGains() {
    ConstrainedSolution<Integer, Boolean> best = fishing(1, 3).atMost("fuel", 18).solve();
    assertThat(best.expectedReturn()).isWithin(1e-10).of(27);
    assertThat(best.policy().probability(1, true)).isWithin(1e-12).of(0.9);
    assertThat(best.shadowPrices().get(0)).isWithin(1e-10).of(1.5);
    assertThat(best.limitExcessBound()).isEqualTo(0);
  }

  @Test
  void aCycleThatLosesIsTakenAsOftenAsALimitAsks() {
    assertThat(fishing(1, -1).atLeast("fuel", 18).solve().expectedReturn()).isWithin(1e-10).of(-9);
  }

  @Test
  void aCycleThatNoLimitStopsHasNoValue() {
    assertThat(assertThrows(UndefinedValueException.class, fishing(1, 3).atMost("trips", 1)::solve))
        .hasMessageThat()
        .contains("that no limit stops");
  }

  /** Sailing ever more rarely and staying ever longer comes close to 27, and never to it. */
  @Test
  void anOptimumThatNoPolicyAttainsIsRefused() {
    assertThrows(NoStationaryOptimumException.class, fishing(0, 3).atMost("fuel", 18)::solve);
  }

  @Test
  void cyclesDoNotReconcileLimitsThatContradictEachOther() {
    assertThrows(
        InfeasibleLimitsException.class, fishing(1, 3).atMost("fuel", 4).atLeast("fuel", 6)::solve);
    ConstrainedSolution<Integer, Boolean> exactly =
        fishing(1, 3).atMost("fuel", 6).atLeast("fuel", 6).solve();
    assertThat(exactly.expectedReturn()).isWithin(1e-10).of(9);
  }
}
