package dev.bellman;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A number that the answer doesn't depend on loosens no bound, under any criterion or unit. */
class HugeNumbersTest {
  enum Room {
    HALL,
    POOR,
    RICH,
    PIT,
    OUT
  }

  enum Door {
    TO_POOR,
    TO_RICH,
    FORBIDDEN
  }

  /** Each with what a reward of 1 for every step after the first is worth. */
  enum Goal {
    DISCOUNT(9),
    DISCOUNT_RATE(0.8 / 0.2),
    EPISODE(10),
    HORIZON(9),
    LONG_RUN(1);

    final double worth;

    Goal(double worth) {
      this.worth = worth;
    }

    Mdp<Room, Door> build(MdpBuilder<Room, Door> builder) {
      return switch (this) {
        case DISCOUNT -> builder.discount(0.9).build();
        case DISCOUNT_RATE -> builder.duration((s, a) -> 1).discountRate(-Math.log(0.8)).build();
        case EPISODE -> builder.discount(1).build();
        case HORIZON -> builder.horizon(10).build();
        case LONG_RUN -> builder.buildLongRun();
      };
    }
  }

  static Stream<Arguments> cases() {
    return Stream.of(Goal.values())
        .flatMap(
            goal ->
                Stream.of(1e9, 1e18)
                    .flatMap(
                        huge ->
                            Stream.of(1e-12, 1.0, 1e6)
                                .map(unit -> Arguments.of(goal, huge, unit))));
  }

  /** Two doors lead to loops that pay 1 and 5, and the third to a pit. */
  private static Mdp<Room, Door> doors(
      Goal goal, double unit, ToDoubleBiFunction<Room, Door> cost) {
    return goal.build(
        Mdp.builder(List.of(Room.values()), List.of(Door.values()))
            .initial(Room.HALL)
            .terminal(room -> room == Room.OUT)
            .transition(
                (room, door, next) -> {
                  if (room == Room.HALL) {
                    next.to(Room.values()[door.ordinal() + 1], 1);
                  } else if (goal == Goal.EPISODE) {
                    next.to(room, 0.9);
                    next.to(Room.OUT, 0.1);
                  } else {
                    next.to(room, 1);
                  }
                })
            .reward(
                (room, door) ->
                    unit
                        * ((room == Room.POOR ? 1 : room == Room.RICH ? 5 : 0)
                            - cost.applyAsDouble(room, door))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aPenaltyOnAnActionThatNobodyTakesLoosensNothing(Goal goal, double huge, double unit) {
    Mdp<Room, Door> mdp = doors(goal, unit, (room, door) -> door == Door.FORBIDDEN ? huge : 0);
    double truth = 5 * goal.worth * unit;

    Solution<Room, Door> best = mdp.solve();
    Evaluation<Room, Door> poor = mdp.evaluate(Policy.of(room -> Door.TO_POOR));

    assertThat(best.action(0, Room.HALL)).isEqualTo(Door.TO_RICH);
    assertThat(best.fromStart()).isWithin(2e-8 * truth).of(truth);
    assertThat(best.errorBound()).isAtMost(2e-8 * truth);
    assertThat(best.policyLossBound()).isAtMost(4e-8 * truth);
    assertThat(poor.fromStart()).isWithin(2e-8 * truth).of(truth / 5);
    assertThat(poor.errorBound()).isAtMost(2e-8 * truth);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aHugeValueBlursNoStateThatAvoidsIt(Goal goal, double huge, double unit) {
    Mdp<Room, Door> mdp = doors(goal, unit, (room, door) -> room == Room.PIT ? huge : 0);
    double truth = 5 * goal.worth * unit;

    Solution<Room, Door> best = mdp.solve();
    Evaluation<Room, Door> poor = mdp.evaluate(Policy.of(room -> Door.TO_POOR));

    assertThat(best.action(0, Room.HALL)).isEqualTo(Door.TO_RICH);
    assertThat(best.fromStart()).isWithin(2e-8 * truth).of(truth);
    assertThat(poor.fromStart()).isWithin(2e-8 * truth).of(truth / 5);
    assertThat(best.errorBound(Room.HALL)).isAtMost(1e-6 * truth);
    assertThat(poor.errorBound(Room.HALL)).isAtMost(1e-6 * truth);
  }

  /** A slow loop pays 0.114 for each unit of time. Quick steps pay 2e-6, or cost 1e13. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-12, 1, 1e6})
  void durationsNineOrdersApartLoosenNothing(double unit) {
    MdpBuilder<Room, Door> builder =
        Mdp.builder(List.of(Room.POOR, Room.RICH), List.of(Door.values()))
            .initial(Room.POOR)
            .transition((room, door) -> door == Door.TO_RICH ? Room.RICH : Room.POOR)
            .duration((room, door) -> room == Room.RICH && door == Door.TO_RICH ? 1e5 : 1e-4)
            .rewardRate(
                (room, door) ->
                    unit
                        * (door == Door.FORBIDDEN
                            ? -1e13
                            : room == Room.RICH && door == Door.TO_RICH ? 0.114 : 2e-6));

    Solution<Room, Door> average = builder.buildLongRun().solve();
    Solution<Room, Door> discounted = builder.discountRate(1e-3).build().solve();

    assertThat(average.fromStart()).isWithin(2e-9 * unit).of(0.114 * unit);
    assertThat(average.errorBound()).isAtMost(2e-9 * unit);
    assertThat(average.action(Room.RICH)).isEqualTo(Door.TO_RICH);
    double truth = unit * (114 * Math.exp(-1e-7) - 2e-3 * Math.expm1(-1e-7));
    assertThat(discounted.fromStart()).isWithin(2e-8 * truth).of(truth);
    assertThat(discounted.errorBound()).isAtMost(2e-8 * truth);
  }

  /** Staying pays 10 in the rich room, at a risk of 1, and 0 in the poor one. Moving costs 5. */
  @ParameterizedTest
  @MethodSource("cases")
  void aHugeMeasureOnAnActionThatNobodyTakesLoosensNothing(Goal goal, double huge, double unit) {
    Mdp<Room, Door> mdp =
        goal.build(
            Mdp.builder(List.of(Room.POOR, Room.RICH, Room.OUT), List.of(Door.values()))
                .initial(Room.POOR)
                .terminal(room -> room == Room.OUT)
                .transition(
                    (room, door, next) -> {
                      boolean mayEnd = goal == Goal.EPISODE && room == Room.RICH;
                      next.to(door == Door.TO_RICH ? Room.RICH : Room.POOR, mayEnd ? 0.9 : 1);
                      next.to(Room.OUT, mayEnd ? 0.1 : 0);
                    })
                .reward(
                    (room, door) ->
                        door == Door.FORBIDDEN
                            ? -huge * unit
                            : (room == Room.RICH) != (door == Door.TO_RICH)
                                ? -5 * unit
                                : room == Room.RICH ? 10 * unit : 0)
                .measure(
                    "risk",
                    (room, door) -> door == Door.FORBIDDEN ? huge : room == Room.RICH ? 1 : 0));

    Solution<Room, Door> best = mdp.solve();

    double truth = (10 * goal.worth - (goal == Goal.LONG_RUN ? 0 : 5)) * unit;
    assertThat(best.fromStart()).isWithin(2e-8 * truth).of(truth);
    assertThat(best.measure("risk").fromStart()).isWithin(2e-8 * goal.worth).of(goal.worth);
    assertThat(best.measure("risk").errorBound()).isAtMost(2e-8 * goal.worth);
  }
}
