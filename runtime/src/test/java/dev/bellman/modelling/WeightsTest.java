package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.modelling.SemiMarkovOracle.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Counts;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Outcome;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.analysis.Constrained;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.simulation.Simulator;
import dev.bellman.store.PolicyFile;
import dev.bellman.store.PolicyFileException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A weighted model is held against the same model, built with the weight in its rules. */
class WeightsTest {
  private static final Counts DEMAND = Counts.poisson(2, 8);
  private static final double[] WEIGHTS = {1.2, 0, -0.75, 40};

  /** The weights are those of ordering, holding, and the sales lost, which have no name. */
  private static MdpBuilder<Integer, Integer> shop(double ordering, double holding, double other) {
    return Mdp.builder(range(6), stock -> range(6 - stock))
        .minimize()
        .initial(0)
        .transition(
            (stock, order, next) ->
                next.toEach(
                    DEMAND,
                    d -> Math.max(0, stock + order - d),
                    d -> other * 9 * Math.max(0, d - stock - order)))
        .reward("ordering", (stock, order) -> order > 0 ? ordering * 8 : 0)
        .rewardOnArrival("holding", (stock, order, left) -> holding * left)
        .measure("orders", (stock, order) -> order > 0 ? 1 : 0);
  }

  private static MdpBuilder<Integer, Integer> queue(boolean rates, double waiting) {
    MdpBuilder<Integer, Integer> builder = Mdp.builder(range(5), List.of(1, 2));
    if (rates) {
      builder.rates((n, speed, to) -> to.to(Math.min(4, n + 1), 1.3).to(Math.max(0, n - 1), speed));
    } else {
      builder
          .transition(
              (n, speed, to) ->
                  to.to(Math.min(4, n + 1), 0.7 / speed).otherwise(Math.max(0, n - 1)))
          .duration((n, speed) -> 0.3 + 0.1 * n);
    }
    return builder
        .minimize()
        .initial(0)
        .rewardRate("waiting", (n, speed) -> waiting * n)
        .reward("waiting", (n, speed) -> waiting * 0.1)
        .rewardOnArrival("waiting", (n, speed, next) -> next == 4 ? waiting * 3 : 0)
        .rewardRate("power", (n, speed) -> speed * speed);
  }

  private static MdpBuilder<String, String> loop() {
    return Mdp.builder(List.of("here"), List.of("stay")).initial("here").transition((s, a) -> s);
  }

  private static void assertScales(String part, DoubleFunction<Mdp<Integer, Integer>> built) {
    for (double weight : WEIGHTS) {
      assertSame(built.apply(1).withWeight(part, weight), built.apply(weight));
    }
  }

  private static void assertSame(Mdp<Integer, Integer> weighted, Mdp<Integer, Integer> built) {
    Solution<Integer, Integer> found = weighted.solve();
    Solution<Integer, Integer> expected = built.solve();
    for (int s : built.states()) {
      assertThat(found.value(0, s)).isWithin(3e-6).of(expected.value(0, s));
      assertThat(weighted.finalValue(s)).isWithin(1e-12).of(built.finalValue(s));
      for (int a : built.actions(0, s)) {
        List<Outcome<Integer>> law = built.outcomes(0, s, a);
        List<Outcome<Integer>> read = weighted.outcomes(0, s, a);
        assertThat(read).hasSize(law.size());
        for (int k = 0; k < law.size(); k++) {
          assertThat(read.get(k).next()).isEqualTo(law.get(k).next());
          assertThat(read.get(k).probability()).isWithin(1e-15).of(law.get(k).probability());
          assertThat(read.get(k).reward()).isWithin(1e-11).of(law.get(k).reward());
        }
      }
    }
    Map<String, Double> parts = found.valueParts(0, 0);
    built
        .evaluate(found.policy())
        .valueParts(0, 0)
        .forEach((name, value) -> assertThat(parts.get(name)).isWithin(3e-6).of(value));
  }

  @Test
  void everyKindOfPartScalesUnderEveryCriterion() {
    List<UnaryOperator<Mdp<Integer, Integer>>> criteria =
        List.of(m -> m, m -> m.withHorizon(4), LongRun::of);
    for (UnaryOperator<Mdp<Integer, Integer>> judged : criteria) {
      assertScales("ordering", w -> judged.apply(shop(w, 1, 1).discount(0.9).build()));
      assertScales("holding", w -> judged.apply(shop(1, w, 1).discount(0.9).build()));
      assertScales("other", w -> judged.apply(shop(1, 1, w).discount(0.9).build()));
    }
    assertScales("holding", w -> shop(1, w, 1).terminal(s -> s == 1).discount(1).build());
  }

  @Test
  void ratesLumpsAndArrivalsScaleWhereStepsTakeTime() {
    for (boolean rates : new boolean[] {true, false}) {
      assertScales("waiting", w -> queue(rates, w).discountRate(0.1).build());
      assertScales("waiting", w -> queue(rates, w).buildLongRun());
    }
  }

  @Test
  void rulesByStepAndFinalValuesScale() {
    DoubleFunction<Mdp<Integer, Integer>> seasonal =
        w -> shop(1, 1, 1).rewardAt("rent", (t, s, a) -> w * (t % 2 + 1) * s).horizon(5).build();
    assertScales("rent", seasonal);
    assertScales("rent", w -> seasonal.apply(w).withHorizon(3));
    assertSame(
        seasonal.apply(1).withWeight("rent", 3).withDiscount(0.5).atStep(1).withWeight("rent", 2),
        seasonal.apply(6).withDiscount(0.5).atStep(1));
    assertScales("other", w -> shop(1, 1, w).finalValue(s -> -w * s).horizon(3).build());
    assertScales("holding", w -> shop(1, w, 1).finalValue(s -> -s).horizon(3).build());
  }

  @Test
  void weightsOnOnePartMultiplyAndOthersStay() {
    Mdp<Integer, Integer> shop = shop(1, 1, 1).discount(0.9).build();
    Mdp<Integer, Integer> weighted =
        shop.withWeight("holding", 2).withWeight("other", 0.5).withWeight("holding", 3);

    assertSame(weighted, shop(1, 6, 0.5).discount(0.9).build());
    assertThat(weighted.parts()).isEqualTo(shop.parts());
    assertThat(Constrained.of(weighted).atMost("orders", 2).solve().expectedReturn())
        .isWithin(1e-5)
        .of(
            Constrained.of(shop(1, 6, 0.5).discount(0.9).build())
                .atMost("orders", 2)
                .solve()
                .expectedReturn());
    assertSame(shop, shop(1, 1, 1).discount(0.9).build());
  }

  @Test
  void aPartThatIsTheWholeRewardScales() {
    Mdp<String, String> flat = loop().reward("rent", s -> 3).discount(0.5).build();
    Solution<String, String> best = flat.withWeight("rent", 2).withWeight("rent", -5).solve();

    assertThat(best.expectedReturn()).isWithin(1e-6).of(-60);
    assertThat(best.measure("rent").expectedReturn()).isWithin(1e-6).of(-60);
  }

  @Test
  void simulationAndRiskSeeTheWeightedOutcomes() {
    Mdp<Integer, Integer> weighted = shop(1, 1, 1).horizon(3).build().withWeight("other", 2.5);
    Mdp<Integer, Integer> built = shop(1, 1, 2.5).horizon(3).build();
    Policy<Integer, Integer> upToTwo = Policy.of(stock -> Math.max(0, 2 - stock));

    for (int seed = 0; seed < 20; seed++) {
      assertThat(Simulator.of(weighted).run(upToTwo, new SplittableRandom(seed)).toString())
          .isEqualTo(Simulator.of(built).run(upToTwo, new SplittableRandom(seed)).toString());
    }
    assertThat(ReturnDistribution.of(weighted, upToTwo).probabilityAbove(60.2).upper())
        .isWithin(1e-9)
        .of(ReturnDistribution.of(built, upToTwo).probabilityAbove(60.2).upper());
  }

  @Test
  void theBoundCoversTheRoundingOfTheProduct() {
    Solution<String, String> best =
        loop()
            .reward("sales", s -> 1e9 / 3)
            .reward("costs", s -> -1e8 / 3)
            .discount(0.5)
            .build()
            .withWeight("sales", 0.1)
            .solve();
    BigDecimal step =
        new BigDecimal(1e9 / 3).multiply(new BigDecimal(0.1)).add(new BigDecimal(-1e8 / 3));
    double truth = 2 * step.doubleValue();

    assertThat(best.expectedReturn()).isWithin(best.errorBound()).of(truth);
    assertThat(best.errorBound()).isLessThan(1e-6 * Math.abs(truth));
  }

  @Test
  void aHugePartWithAWeightOfZeroLeavesNoTrace() {
    Solution<String, String> best =
        loop()
            .reward("fine", s -> -1e60 / 3)
            .reward("rent", s -> 0.1)
            .discount(0.5)
            .build()
            .withWeight("fine", 0)
            .solve();

    assertThat(best.expectedReturn()).isWithin(1e-9).of(0.2);
    assertThat(best.errorBound()).isLessThan(1e-8);
  }

  @Test
  void aCycleWhosePartsCancelIsFree() {
    Mdp<String, String> even =
        loop().reward("in", s -> 0.1).reward("out", s -> -0.2).discount(1).build();

    assertThat(even.withWeight("in", 2).solve().expectedReturn()).isEqualTo(0);

    Mdp<Integer, Integer> hedged =
        Mdp.builder(range(2), List.of(0))
            .transition((s, a, next) -> next.to(0, 0.3).otherwise(1))
            .rewardOnArrival("bet", (s, a, next) -> 0.1 * next)
            .rewardOnArrival("hedge", (s, a, next) -> -0.2 * next)
            .discount(1)
            .build();
    assertThat(hedged.withWeight("bet", 2).solve().value(0)).isEqualTo(0);
  }

  @Test
  void noRuleIsAskedAgainAndTheMovesAreShared() {
    AtomicInteger asked = new AtomicInteger();
    Mdp<Integer, Integer> queue =
        queue(true, 1).reward("tips", s -> asked.incrementAndGet() * 0).discountRate(0.1).build();
    int before = asked.get();
    Mdp<Integer, Integer> weighted = queue.withWeight("tips", 2);

    assertThat(asked.get()).isEqualTo(before);
    assertThat(IndexedModel.of(weighted).inEqualSteps().tables(0).patterns)
        .isSameInstanceAs(IndexedModel.of(queue).inEqualSteps().tables(0).patterns);
    assertSame(weighted.withDiscountRate(0.3), queue(true, 1).discountRate(0.3).build());
  }

  @Test
  void aStoredPolicyBelongsToItsWeight(@TempDir Path folder) throws IOException {
    Mdp<Integer, Integer> shop = shop(1, 1, 1).discount(0.9).build();
    Solution<Integer, Integer> best = shop.withWeight("other", 1.2).solve();
    Path file = PolicyFile.write(best, folder.resolve("shop.policy"));

    assertThat(PolicyFile.read(file, shop(1, 1, 1.2).discount(0.9).build()).expectedReturn())
        .isWithin(3e-6)
        .of(best.expectedReturn());
    assertThrows(PolicyFileException.class, () -> PolicyFile.read(file, shop));
  }

  @Test
  void badNamesAndWeightsAreRefused() {
    LongRun<Integer, Integer> shop = shop(1, 1, 1).buildLongRun().withWeight("holding", 1e60);

    assertThat(refusal(shop, "holdng", 2)).contains("no part named \"holdng\"; its parts are");
    assertThat(refusal(shop, "orders", 2)).contains("\"orders\" is a measure");
    assertThat(refusal(loop().discount(0.5).build(), "other", 2)).contains("reward(name, rule)");
    assertThat(refusal(shop, "other", Double.NaN)).contains("but is NaN");
    assertThat(refusal(shop, "other", Double.POSITIVE_INFINITY)).contains("but is Infinity");
    assertThat(refusal(shop, "other", 1e99)).contains("at most 1e100");
    assertThat(refusal(shop, "holding", 1e60)).contains("the weight of \"holding\"");
  }

  private static String refusal(Mdp<?, ?> mdp, String part, double weight) {
    return assertThrows(IllegalArgumentException.class, () -> mdp.withWeight(part, weight).solve())
        .getMessage();
  }
}
