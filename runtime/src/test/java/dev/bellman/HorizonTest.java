package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.RandomModel.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.impl.model.IndexedModel;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class HorizonTest {
  private record Moment(int t, int state) {}

  /** Holding gains 1 a step until t = 2; selling pays t + 1 and ends. */
  private static MdpBuilder<String, String> sale() {
    return Mdp.builder(List.of("held", "sold"), List.of("hold", "sell"))
        .horizon(3)
        .initial("held")
        .terminal("sold"::equals)
        .transition((s, a) -> a.equals("sell") ? "sold" : s)
        .rewardAt((t, s, a) -> a.equals("sell") ? t + 1 : 0);
  }

  @Example
  void rewardsBeyondTheHorizonDoNotCount() {
    var solution =
        Mdp.builder(List.of("A", "B"), range(1))
            .discount(1)
            .horizon(2)
            .transition((s, a) -> "B")
            .reward(s -> s.equals("B") ? 1 : 0)
            .build()
            .solve();
    assertThat(solution.value(0, "A")).isEqualTo(1);
    assertThat(solution.value(2, "B")).isEqualTo(0);
    assertThrows(IllegalArgumentException.class, () -> solution.value(3, "B"));
    assertThrows(IllegalArgumentException.class, () -> solution.action(2, "B"));
  }

  @Example
  void queriesWithoutAStepThrowOnlyWhereItMatters() {
    var solution = sale().build().solve();
    assertThat(solution.expectedReturn()).isEqualTo(3);
    assertThat(solution.value("sold")).isEqualTo(0);
    assertThat(solution.model().actions("held")).containsExactly("hold", "sell");
    assertThat(assertThrows(IllegalStateException.class, () -> solution.action("held")))
        .hasMessageThat()
        .contains("hold at t = 0, sell at t = 2");
    assertThrows(IllegalStateException.class, () -> solution.model().reward("held", "sell"));
    assertThrows(IllegalStateException.class, () -> solution.policy().probability("held", "sell"));
    assertThrows(IllegalStateException.class, () -> solution.model().optimalityOperator());
  }

  @Example
  void theFinalValueIsDiscountedAndNotForTerminalStates() {
    var solution = sale().discount(0.5).finalValue(s -> 80).build().solve();
    assertThat(solution.expectedReturn()).isEqualTo(10);
    assertThat(solution.value(3, "sold")).isEqualTo(0);
    assertThat(sale().minimize().finalValue(s -> 0.5).build().solve().expectedReturn())
        .isEqualTo(0.5);
  }

  @Example
  void aTimedModelCanOnlyBeShortened() {
    var mdp = sale().build();
    assertThat(mdp.withHorizon(2).solve().expectedReturn()).isEqualTo(2);
    assertThat(mdp.atStep(1).reward("held", "sell")).isEqualTo(2);
    assertThrows(InvalidModelException.class, () -> mdp.withHorizon(4));
    assertThrows(InvalidModelException.class, () -> mdp.withHorizon(1).withHorizon(2));
  }

  @Example
  void stepsThatAreAlikeShareTheirTables() {
    var seasons =
        Mdp.builder(range(3), range(1))
            .horizon(8)
            .transition((s, a) -> s)
            .rewardAt((t, s, a) -> t % 2)
            .build();
    var dynamics = IndexedModel.of(seasons);
    assertThat(dynamics.tables(6)).isSameInstanceAs(dynamics.tables(0));
    assertThat(dynamics.tables(1).patterns).isSameInstanceAs(dynamics.tables(0).patterns);
    assertThat(IndexedModel.of(seasons.atStep(0).withHorizon(1000)).steps().distinct())
        .isEqualTo(1);
  }

  @Example
  void resultsTooLargeToHoldAreRefused() {
    var mdp = new RandomModel(1).build(1).withHorizon(Integer.MAX_VALUE);
    assertThat(assertThrows(InvalidModelException.class, mdp::solve))
        .hasMessageThat()
        .contains("shorten the horizon");
  }

  @Property(tries = 100, seed = "1")
  void equalsItsTimeExpandedTwin(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int steps) {
    int size = 4;
    Rules.TimedAvailability<Integer, Integer> open =
        (t, s, a) -> a == 0 || draw(seed, t, s, a, 0) < 0.7;
    Rules.TimedReward<Integer, Integer> pay = (t, s, a) -> draw(seed, t, s, a, 1) - 0.5;
    Rules.TimedMove<Integer, Integer> jump = (t, s, a) -> (int) (size * draw(seed, t, s, a, 2));
    Rules.TimedChoice<Integer, Integer> rule = (t, s) -> open.allows(t, s, 2) ? 2 : 0;
    var timed =
        Mdp.builder(range(size), range(3))
            .discount(0.9)
            .horizon(steps)
            .availableAt(open)
            .rewardAt(pay)
            .transitionAt((t, s, a, next) -> next.to(jump.next(t, s, a), 0.6).otherwise(s))
            .finalValue(s -> s)
            .build();
    List<Moment> moments =
        range(size * (steps + 1)).stream().map(i -> new Moment(i / size, i % size)).toList();
    var twin =
        Mdp.builder(moments, range(3))
            .discount(0.9)
            .terminal(m -> m.t == steps)
            .available((m, a) -> open.allows(m.t, m.state, a))
            .reward((m, a) -> pay.pay(m.t, m.state, a))
            .rewardOnArrival((m, a, next) -> next.t == steps ? 0.9 * next.state : 0)
            .transition(
                (m, a, next) ->
                    next.to(new Moment(m.t + 1, jump.next(m.t, m.state, a)), 0.6)
                        .otherwise(new Moment(m.t + 1, m.state)))
            .build();

    var results = List.of(timed.solve(), timed.evaluate(Policy.timed(rule)), uniform(timed));
    var twins =
        List.of(
            twin.solve(), twin.evaluate(Policy.of(m -> rule.choose(m.t, m.state))), uniform(twin));
    for (int i = 0; i < results.size(); i++) {
      double slack = results.get(i).errorBound() + twins.get(i).errorBound() + 1e-15;
      for (Moment m : moments.subList(0, size * steps)) {
        assertThat(results.get(i).value(m.t, m.state)).isWithin(slack).of(twins.get(i).value(m));
        assertThat(results.get(i).q(m.t, m.state, 0)).isWithin(slack).of(twins.get(i).q(m, 0));
      }
    }
  }

  private static <S> Evaluation<S, Integer> uniform(Mdp<S, Integer> mdp) {
    return mdp.evaluate(mdp.uniformPolicy());
  }

  private static double draw(long seed, int t, int s, int a, int purpose) {
    return new SplittableRandom(seed + 1000 * t + 100 * s + 10 * a + purpose).nextDouble();
  }
}
