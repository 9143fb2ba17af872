package dev.bellman.limits;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.analysis.Constrained;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A number on an action or in a state that the best play avoids must not change the answer. */
class LimitsBesideHugeNumbersTest {
  enum Room {
    A,
    B,
    PIT
  }

  enum Move {
    STAY,
    SWAP,
    FORBIDDEN
  }

  /** How a user forbids the third action. */
  record Ban(double penalty, double risk, boolean byPit) {}

  /** Staying in A pays 10 with a risk of 1, staying in B pays nothing, and a swap costs 5. */
  private static MdpBuilder<Room, Move> rooms(Ban ban) {
    return Mdp.builder(List.of(Room.values()), List.of(Move.values()))
        .initial(Room.A)
        .transition(
            (s, a, next) -> {
              boolean falls = s == Room.PIT || (a == Move.FORBIDDEN && ban.byPit);
              next.to(falls ? Room.PIT : a != Move.SWAP ? s : s == Room.A ? Room.B : Room.A, 1);
            })
        .reward((s, a) -> isBanned(ban, s, a) ? -ban.penalty : pay(s, a))
        .measure("risk", (s, a) -> isBanned(ban, s, a) ? ban.risk : pay(s, a) > 0 ? 1 : 0);
  }

  private static boolean isBanned(Ban ban, Room room, Move move) {
    return room == Room.PIT || (move == Move.FORBIDDEN && !ban.byPit);
  }

  private static double pay(Room room, Move move) {
    return move != Move.STAY ? -5 : room == Room.A ? 10 : 0;
  }

  private static Stream<Ban> bans() {
    return Stream.of(1e6, 1e9, 1e18)
        .flatMap(
            huge ->
                Stream.of(false, true)
                    .flatMap(
                        pit ->
                            Stream.of(
                                new Ban(huge, 0, pit),
                                new Ban(5, huge, pit),
                                new Ban(huge, huge, pit))));
  }

  /** Three tenths of the time in A, with swaps too rare to cost anything. */
  @TestFactory
  Stream<DynamicTest> theLongRunKeepsItsLimitAndItsGain() {
    return bans()
        .map(
            ban ->
                DynamicTest.dynamicTest(
                    ban.toString(),
                    () -> {
                      ConstrainedLongRunSolution<Room, Move> best =
                          rooms(ban).buildLongRun().atMost("risk", 0.3).solve();
                      assertThat(best.gain()).isWithin(3e-8).of(3);
                      assertThat(best.policyLossBound()).isLessThan(3e-8);
                      assertThat(best.measure("risk").gain()).isWithin(1e-9).of(0.3);
                      assertThat(best.limitExcessBound()).isLessThan(1e-14);
                    }));
  }

  /** A is left with the discounted weight 1 − 0.1 × 3, once, and 3 stays pay 30. */
  @TestFactory
  Stream<DynamicTest> aDiscountedModelKeepsItsLimitAndItsReturn() {
    return bans()
        .map(
            ban ->
                DynamicTest.dynamicTest(
                    ban.toString(),
                    () -> {
                      ConstrainedSolution<Room, Move> best =
                          Constrained.of(rooms(ban).discount(0.9).build())
                              .atMost("risk", 3)
                              .solve();
                      assertThat(best.expectedReturn()).isWithin(1e-9).of(30 - 5 * 0.7);
                      assertThat(best.policyLossBound()).isLessThan(1e-9);
                      assertThat(best.measure("risk").expectedReturn()).isWithin(1e-9).of(3);
                      assertThat(best.limitExcessBound()).isEqualTo(0);
                    }));
  }

  @Test
  void aLimitThatCannotBeMetIsStillRefused() {
    LongRun<Room, Move> model = rooms(new Ban(1e18, 1e18, false)).buildLongRun();
    assertThat(assertThrows(InfeasibleLimitsException.class, model.atMost("risk", -0.001)::solve))
        .hasMessageThat()
        .isEqualTo("no policy keeps risk at most -0.001: the least attainable is 0");
  }

  /**
   * Quick pays 2 a unit of time with a load of 1, and slow pays 1 with none. So the gain is 1 plus
   * the load, whose limit is the lower of the two.
   */
  @Test
  void durationsNineOrdersApartAndTwoLimitsOnOneMeasure() {
    LongRun<Integer, Double> model =
        Mdp.builder(List.of(0), List.of(1e-4, 1e5))
            .transition((s, time, next) -> next.to(s, 1))
            .duration((s, time) -> time)
            .reward((s, time) -> time < 1 ? 2 * time : time)
            .measure("load", (s, time) -> time < 1 ? time : 0)
            .buildLongRun();
    ConstrainedLongRunSolution<Integer, Double> best =
        model.atMost("load", 0.5).atMost("load", 0.114).solve();
    assertThat(best.gain()).isWithin(1e-11).of(1.114);
    assertThat(best.limitExcessBound()).isEqualTo(0);
    assertThat(best.shadowPrices().get(0)).isEqualTo(0);
    assertThat(best.shadowPrices().get(1)).isWithin(1e-9).of(1);
  }

  @Test
  void progressReportsOnlyBoundsThatAreProved() {
    List<Progress> reports = new ArrayList<>();
    ConstrainedSolution<Room, Move> best =
        Constrained.of(rooms(new Ban(1e9, 0, false)).discount(0.9).build())
            .atMost("risk", 3)
            .solve(Options.defaults().progress(reports::add));
    assertThat(reports.size()).isGreaterThan(2);
    Progress last = reports.remove(reports.size() - 1);
    assertThat(last.errorBound()).isEqualTo(best.policyLossBound());
    assertThat(reports.stream().map(Progress::fraction).toList()).isInOrder();
    reports.forEach(report -> assertThat(report.errorBound()).isPositiveInfinity());
  }
}
