package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.modelling.SemiMarkovOracle.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Counts;
import dev.bellman.Evaluation;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NoAction;
import dev.bellman.Outcome;
import dev.bellman.Policy;
import dev.bellman.Solution;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PartsTest {
  private static Mdp<Integer, Integer> shop() {
    Counts demand = Counts.poisson(2, 12);
    return Mdp.builder(range(11), stock -> range(11 - stock))
        .discount(0.95)
        .minimize()
        .transition(
            (stock, order, next) -> next.toEach(demand, d -> Math.max(0, stock + order - d)))
        .reward("ordering", (stock, order) -> order > 0 ? 8 : 0)
        .rewardOnArrival("holding", (stock, order, left) -> left)
        .reward("shortage", (stock, order) -> 9 * unmet(demand, stock + order))
        .measure("lost", (stock, order) -> unmet(demand, stock + order))
        .build();
  }

  private static double unmet(Counts demand, int stock) {
    return demand.expectation(d -> Math.max(0, d - stock));
  }

  private static MdpBuilder<String, String> loop() {
    return Mdp.builder(List.of("here"), List.of("stay")).transition((s, a) -> s);
  }

  @Test
  void partsAddUpToTheValueAndToEachQ() {
    Solution<Integer, Integer> best = shop().solve();
    double lostSales = best.measure("lost").value(0);
    Map<String, Double> why = best.qParts(0, best.action(0));

    assertThat(why.keySet()).containsExactly("ordering", "holding", "shortage").inOrder();
    assertThat(why.get("shortage")).isWithin(1e-4).of(9 * lostSales);
    assertThat(sum(best.valueParts(4))).isWithin(1e-5).of(best.value(4));
    assertThat(sum(best.qParts(4, 6))).isWithin(1e-5).of(best.q(4, 6));
    assertThat(best.model().measures()).containsExactly("lost");
  }

  @Test
  void aWeightRepricesOnePart() {
    Mdp<Integer, Integer> shop = shop();
    Solution<Integer, Integer> best = shop.solve();
    Solution<Integer, Integer> dearer = shop.withWeight("shortage", 1.2).solveFrom(best);

    assertThat(dearer.valueParts(0).get("shortage"))
        .isWithin(1e-4)
        .of(10.8 * dearer.measure("lost").value(0));
  }

  @Test
  void aPolicyThatNeverOrdersLosesAllDemand() {
    Evaluation<Integer, Integer> idle = shop().evaluate(Policy.of(stock -> 0));
    assertThat(idle.measure("lost").value(0)).isWithin(1e-5).of(2 / 0.05);
    assertThat(idle.measure("ordering").value(7)).isEqualTo(0);
  }

  @Test
  void whatHasNoNameIsTheOtherPart() {
    Solution<String, String> result =
        Mdp.builder(List.of("here"), List.of("stay"))
            .horizon(3)
            .transition((s, a, next) -> next.to(s, 0.5, 4).to(s, 0.5))
            .reward(s -> 10)
            .finalValue(s -> 100)
            .rewardAt("bonus", (t, s) -> t)
            .measureAt("late", (t, s, a) -> t == 2 ? 1 : 0)
            .build()
            .solve();
    assertThat(result.model().parts()).containsExactly("bonus", "other").inOrder();
    assertThat(result.valueParts(0, "here").get("bonus")).isWithin(1e-9).of(3);
    assertThat(result.qParts(2, "here", "stay").get("other")).isWithin(1e-9).of(112);
    assertThat(result.measure("other").value(0, "here")).isWithin(1e-9).of(136);
    assertThat(result.measure("late").value(1, "here")).isWithin(1e-9).of(1);
    assertThat(result.model().withHorizon(2).solve().measure("late").value(0, "here")).isEqualTo(0);
    var lastStep = result.model().atStep(2).withDiscount(0.5).solve();
    assertThat(lastStep.measure("bonus").value("here")).isWithin(1e-6).of(4);
  }

  @Test
  void aMeasureMayVaryByStepWhereNothingElseDoes() {
    var result = loop().horizon(4).reward(s -> 1).measureAt("t", (t, s) -> t).build().solve();
    assertThat(result.measure("t").value(0, "here")).isWithin(1e-9).of(6);
  }

  @Test
  void aMeasureOnArrivalKeepsItsDistribution() {
    Mdp<Integer, NoAction> coin =
        Mdp.chainBuilder(range(2))
            .discount(0.5)
            .transition((s, next) -> next.to(1, 0.25, 7).to(0, 0.75))
            .measureOnArrival("heads", (s, next) -> next)
            .build();
    assertThat(coin.solve().measure("heads").model().outcomes(0, NoAction.STEP))
        .containsExactly(new Outcome<>(0, 0.75, 0), new Outcome<>(1, 0.25, 1));
  }

  @Test
  void noRuleIsAskedAgain() {
    AtomicInteger calls = new AtomicInteger();
    var mdp =
        loop().discount(0.5).measure("one", s -> Math.min(1, calls.incrementAndGet())).build();
    int before = calls.get();
    assertThat(mdp.solve().measure("one").value("here")).isWithin(1e-6).of(2);
    assertThat(calls.get()).isEqualTo(before);
  }

  @Test
  void aMeasureWithManyDistinctAmountsIsKeptExactly() {
    var result =
        Mdp.chainBuilder(range(40_000))
            .discount(0)
            .transition((s, next) -> next.to(s, 1))
            .measure("root", Math::sqrt)
            .build()
            .solve();
    Mdp<Integer, NoAction> roots = result.measure("root").model();
    for (int s : roots.states()) {
      assertThat(roots.reward(s, NoAction.STEP)).isEqualTo(Math.sqrt(s));
    }
  }

  @Test
  void namesAreChecked() {
    Solution<Integer, Integer> best = shop().solve();
    assertThat(assertThrows(IllegalArgumentException.class, () -> best.measure("lots")))
        .hasMessageThat()
        .contains("named \"lots\"; it has ordering, holding, shortage, lost. ");
    assertThrows(
        InvalidModelException.class, () -> loop().reward("x", s -> 1).measure("x", s -> 1));
    var plain = loop().discount(0.5).reward(s -> 1).build().solve();
    assertThrows(IllegalStateException.class, () -> plain.valueParts("here"));
    var single = loop().discount(0.5).reward("pay", s -> 1).build().solve();
    assertThat(single.valueParts("here").get("pay")).isWithin(1e-6).of(2);
  }

  @Test
  void askingForANamedRuleSaysThatItIsNoPart() {
    var alone = loop().discount(0.5).named("fee").reward(s -> 1).build().solve();
    var beside = loop().discount(0.5).named("fee").reward(s -> 1).reward("pay", s -> 2).build();
    for (var refusal :
        List.of(
            assertThrows(IllegalArgumentException.class, () -> alone.measure("fee")),
            assertThrows(IllegalStateException.class, () -> alone.valueParts("here")),
            assertThrows(IllegalArgumentException.class, () -> beside.solve().measure("fee")))) {
      assertThat(refusal).hasMessageThat().endsWith("only name a rule in messages");
    }
  }

  private static double sum(Map<String, Double> parts) {
    return parts.values().stream().mapToDouble(x -> x).sum();
  }
}
