package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.modelling.SemiMarkovOracle.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NoAction;
import dev.bellman.Solution;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ContinuousTimeTest {
  enum Pace {
    FAST,
    SLOW
  }

  private static MdpBuilder<String, Pace> jobs() {
    return Mdp.builder(List.of("ready"), List.of(Pace.values()))
        .transition((s, a) -> s)
        .duration((s, a) -> a == Pace.FAST ? 1 : 4)
        .reward((s, a) -> a == Pace.FAST ? 3 : 10);
  }

  private static MdpBuilder<Integer, Pace> queue(int room) {
    return Mdp.builder(range(room + 1), List.of(Pace.values()))
        .minimize()
        .rates(
            (n, pace, next) -> {
              if (n < room) next.to(n + 1, 1.0);
              if (n > 0) next.to(n - 1, pace == Pace.FAST ? 3.0 : 1.2);
            })
        .rewardRate("waiting", n -> n)
        .rewardRate("overtime", (n, pace) -> pace == Pace.FAST ? 6 : 0)
        .measureRate("full", n -> n == room ? 1 : 0);
  }

  private static String refusal(Executable action) {
    return assertThrows(InvalidModelException.class, action).getMessage();
  }

  @Test
  void aFixedDurationDiscountsByTimeHoweverSmallTheRate() {
    for (double rate : new double[] {1e-14, 1e-9, 1e-3, 0.01}) {
      Solution<String, Pace> best = jobs().discountRate(rate).build().solve();
      double fast = 3 / -Math.expm1(-rate);
      assertThat(best.action("ready")).isEqualTo(Pace.FAST);
      assertThat(best.value("ready")).isWithin(best.errorBound() + Math.ulp(fast)).of(fast);
      assertThat(best.errorBound()).isAtMost(Math.max(1e-6, 1e-12 * fast));
      assertThat(best.q("ready", Pace.SLOW))
          .isWithin(best.errorBound() + 4 * Math.ulp(fast))
          .of(10 + Math.exp(-4 * rate) * fast);
    }
  }

  @Test
  void anImpatientOwnerTakesTheLargerLump() {
    Solution<String, Pace> best = jobs().discountRate(1000).build().solve();
    assertThat(best.action("ready")).isEqualTo(Pace.SLOW);
    assertThat(best.value("ready")).isWithin(1e-6).of(10);
  }

  @Test
  void ratesTwelveOrdersApartKeepTheirDigits() {
    double fail = 1e-6;
    double mend = 1e6;
    double r = 0.01;
    Solution<String, NoAction> uptime =
        Mdp.chainBuilder(List.of("up", "down"))
            .rates((s, next) -> next.to("up", s.equals("up") ? 0 : mend).to("down", fail))
            .rewardRate(s -> s.equals("down") ? 1e12 : 0)
            .discountRate(r)
            .build()
            .solve();
    assertThat(uptime.value("up"))
        .isWithin(uptime.errorBound())
        .of(1e12 * fail / (r * (r + fail + mend)));
    assertThat(uptime.errorBound()).isAtMost(1e-10 * uptime.value("down"));
  }

  @Test
  void timeUntilTheEndIsTheSumOfTheStages() {
    Mdp<Integer, NoAction> parts =
        Mdp.chainBuilder(range(4))
            .terminal(working -> working == 0)
            .rates((working, next) -> next.to(working - 1, 0.1 * working))
            .rewardRate(working -> 1)
            .discount(1)
            .build();
    assertThat(parts.solve().value(3)).isWithin(1e-6).of(10 * (1 + 1 / 2.0 + 1 / 3.0));
    assertThat(parts.duration(2, NoAction.STEP)).isWithin(1e-15).of(5);
  }

  @Test
  void aStateWithoutEventsPaysItsRateForEver() {
    var chain =
        Mdp.chainBuilder(List.of("new", "stuck"))
            .rates((s, next) -> next.to("stuck", s.equals("new") ? 2 : 0))
            .rewardRate(s -> s.equals("stuck") ? 5 : 0)
            .discountRate(0.1);
    assertThat(chain.build().solve().value("new")).isWithin(1e-6).of(2 / 2.1 * 50);
    assertThat(refusal(chain.reward(s -> 1)::build)).contains("a step that never ends");
  }

  @Test
  void aQueueSpeedsUpAsItFills() {
    Solution<Integer, Pace> best = queue(20).discountRate(0.01).build().solve();
    double waiting = best.measure("waiting").value(0);

    assertThat(best.action(1)).isEqualTo(Pace.SLOW);
    assertThat(best.action(10)).isEqualTo(Pace.FAST);
    assertThat(waiting + best.measure("overtime").value(0)).isWithin(1e-5).of(best.value(0));
    assertThat(best.model().discount()).isWithin(1e-15).of(Math.exp(-0.01));
    assertThat(best.model().probability(1, Pace.FAST, 0)).isEqualTo(0.75);
    assertThat(best.model().solveFrom(best).value(0)).isWithin(2e-6).of(best.value(0));
    assertThat(best.toString()).contains("FAST");
  }

  @Test
  void theLongRunNeedsNoDiscount() {
    LongRun<Integer, NoAction> line =
        Mdp.chainBuilder(range(11))
            .rates((n, next) -> next.to(n + 1, n < 10 ? 1 : 0).to(n - 1, n > 0 ? 2 : 0))
            .rewardRate(n -> n == 10 ? 1 : 0)
            .buildLongRun();
    assertThat(line.solve().gain()).isWithin(1e-9).of(1 / 2047.0);
    assertThat(jobs().buildLongRun().solve().gain()).isWithin(1e-6).of(3);
    assertThat(refusal(jobs().horizon(3)::buildLongRun)).contains("can't have a horizon");
  }

  @Test
  void whatCountsStepsIsRefused() {
    Mdp<Integer, Pace> timed = queue(2).discountRate(0.1).build();
    assertThat(refusal(queue(2).horizon(3)::build)).contains("can't have a horizon");
    assertThat(refusal(() -> timed.withHorizon(3))).contains("can't have a horizon");
    assertThat(refusal(queue(2).discount(0.9)::build)).contains("use discountRate(r)");
    assertThat(refusal(() -> timed.withDiscount(1).withDiscount(0.9))).contains("withDiscountRate");
    assertThat(refusal(queue(2)::build)).contains("give discountRate(r)");
  }

  @Test
  void timeThatMakesNoSenseIsRefused() {
    assertThat(refusal(queue(2).duration((s, a) -> 1).discount(1)::build)).contains("both rates");
    assertThat(refusal(jobs().discount(1).discountRate(1)::build)).contains("keep one");
    assertThat(refusal(() -> jobs().discountRate(-1))).contains("must be 0, or from");
    assertThat(refusal(jobs().discountRate(1e-17).build()::solve)).contains("the long run");
    var steps = Mdp.chainBuilder(range(1)).transition((s, next) -> next.to(s, 1)).discount(1);
    assertThat(refusal(steps.rewardRate(s -> 1)::build)).contains("rates or a duration");
    assertThat(refusal(steps.duration(s -> 0)::build))
        .isEqualTo("[bellman:time-range] duration(0) is 0, not from 1e-50 to 1e50");
    assertThat(refusal(Mdp.chainBuilder(range(1)).discount(1).rates((s, n) -> n.to(s, -1))::build))
        .contains("the rate -1");
    var vague = Mdp.chainBuilder(range(1)).discount(1).rates((s, next) -> next.otherwise(s));
    assertThat(refusal(vague::build)).contains("rates have no total");
  }
}
