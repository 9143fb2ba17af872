package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ConstrainedSolution;
import dev.bellman.Counts;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Solution;
import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.LimitFigure;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.Take;
import dev.bellman.export.Csv;
import dev.bellman.export.Report;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class PolicyTreeTest {
  enum Admit {
    ALL,
    PRIORITY,
    NONE
  }

  enum Weather {
    SUN,
    RAIN,
    SNOW,
    FOG
  }

  record Shelf(int stock, Weather weather) {}

  record Stock(int onHand, int due) {}

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(0, last).boxed().toList();
  }

  private static LongRun<Integer, Admit> calls() {
    return Mdp.builder(upTo(10), List.of(Admit.values()))
        .available((busy, admit) -> (admit == Admit.NONE) == (busy == 10))
        .rates(
            (busy, admit, next) -> {
              if (admit != Admit.NONE) {
                next.to(busy + 1, 2, 8);
              }
              if (admit == Admit.ALL) {
                next.to(busy + 1, 3, 1);
              }
              if (busy > 0) {
                next.to(busy - 1, busy / 2.0);
              }
            })
        .measureRate("blocked", (busy, admit) -> admit == Admit.ALL ? 0 : 1)
        .buildLongRun();
  }

  private static MdpBuilder<Integer, Integer> shop() {
    return Mdp.builder(upTo(12), upTo(12))
        .discount(0.98)
        .initial(0)
        .available((stock, order) -> stock + order <= 12)
        .transition(
            (stock, order, next) ->
                next.toEach(
                    Counts.poisson(3, stock + order),
                    sold -> stock + order - sold,
                    sold -> 10.0 * sold))
        .reward((stock, order) -> -6 * order - (order > 0 ? 5 : 0) - 0.25 * stock);
  }

  private static Mdp<Stock, Integer> parts() {
    return Mdp.<Stock, Integer>reachableBuilder(upTo(8))
        .discount(0.99)
        .minimize()
        .initial(new Stock(0, 0))
        .available((s, order) -> s.onHand() + s.due() + order <= 20)
        .transition(
            (s, order, next) ->
                next.toEach(
                    Counts.poisson(3, 12),
                    wanted -> new Stock(Math.max(0, s.onHand() - wanted) + s.due(), order),
                    wanted -> 20.0 * Math.max(0, wanted - s.onHand())))
        .reward((s, order) -> s.onHand() + (order > 0 ? 4 : 0))
        .feature("on hand", Stock::onHand)
        .feature("position", s -> s.onHand() + s.due())
        .units("€", "week")
        .build();
  }

  /** Every state stays as it is, and pays 1 for its own action. */
  private static MdpBuilder<Integer, String> quiz(int states, int actions, IntUnaryOperator right) {
    return Mdp.builder(upTo(states - 1), upTo(actions - 1).stream().map(a -> "a" + a).toList())
        .discount(0.5)
        .transition((s, a) -> s)
        .reward((s, a) -> a.equals("a" + right.applyAsInt(s)) ? 1 : 0);
  }

  private static String refusal(Executable call) {
    return assertThrows(IllegalArgumentException.class, call).getMessage();
  }

  @Test
  void trunkReservationIsThreeLeavesWithoutLoss() {
    var best = calls().solve();
    for (var tree : List.of(PolicyTree.of(best).fit(), PolicyTree.of(best).maxLeaves(8).fit())) {
      assertThat(tree.leaves()).isEqualTo(3);
      assertThat(tree.lossBound()).isLessThan(1e-9);
      assertThat(tree.policy()).isEqualTo(best.policy());
    }
  }

  @Test
  void aLeafNamesWhatToDoWhereItsActionIsUnavailable() {
    var tree = PolicyTree.of(calls().solve()).maxLeaves(2).fit();

    assertThat(tree.rules()).endsWith("take PRIORITY, or failing that NONE");
    assertThat(tree.lossBound()).isLessThan(1e-9);
  }

  @Test
  void aShopOrdersUpToALevel() {
    var tree = PolicyTree.of(shop().build().solve()).fit();

    assertThat(tree.root())
        .isEqualTo(
            new Split<Integer>(
                new AtMost("state", 2, false),
                new Amount<>(11, Optional.of("state"), false),
                new Take<>(List.of(0), false)));
    assertThat(tree.rules())
        .isEqualTo("if state <= 2\n  take 11 - state (up to 11)\nelse\n  take 0");
    assertThat(tree.lossBound()).isLessThan(1e-9);
    assertThat(tree.summary()).contains("lose nothing");
  }

  @Test
  void aFeatureThatDoesNotMatterIsNotMentioned() {
    Mdp<Integer, Integer> shop = shop().build();
    Mdp<Shelf, Integer> mdp =
        Mdp.<Shelf, Integer>reachableBuilder(upTo(12))
            .discount(0.98)
            .initial(new Shelf(0, Weather.SUN))
            .actions(s -> shop.actions(s.stock()))
            .transition(
                (s, order, next) -> {
                  for (Weather weather : Weather.values()) {
                    for (var day : shop.outcomes(s.stock(), order)) {
                      next.to(new Shelf(day.next(), weather), day.probability() / 4, day.reward());
                    }
                  }
                })
            .feature("weather", Shelf::weather)
            .feature("stock", Shelf::stock)
            .build();

    for (var fitter :
        List.of(PolicyTree.of(mdp.solve()), PolicyTree.of(mdp.solve()).maxLeaves(9))) {
      assertThat(fitter.fit().rules())
          .isEqualTo("if stock <= 2\n  take 11 - stock (up to 11)\nelse\n  take 0");
    }
  }

  @Test
  void theStepIsAFeatureWithAHorizon() {
    Mdp<Integer, String> mdp =
        Mdp.builder(upTo(1), List.of("save", "spend"))
            .horizon(10)
            .transition((s, a) -> 1 - s)
            .rewardAt((t, s, a) -> a.equals("spend") ? t - 6.5 : 0)
            .build();
    var tree = PolicyTree.of(mdp.solve()).fit();

    assertThat(tree.rules()).isEqualTo("if step <= 6\n  take save\nelse\n  take spend");
    assertThat(tree.evaluation().value(0, 0)).isWithin(1e-12).of(0.5 + 1.5 + 2.5);
  }

  @Test
  void aTreeWithinLimitsKeepsThemAndGivesItsOwnFigure() {
    ConstrainedSolution<Integer, Admit> best =
        Constrained.of(calls().withInitial(0)).atMost("blocked", 0.4).solve();
    assertThat(best.randomizedStates()).isNotEmpty();
    // Erlang's weights for a link that takes ordinary calls below a threshold.
    double blocked = 1;
    double gain = 0;
    for (int threshold = 0; blocked > 0.4; threshold++) {
      double total = 0;
      double weight = 1;
      blocked = gain = 0;
      for (int busy = 0; busy <= 10; busy++) {
        total += weight;
        blocked += busy < threshold ? 0 : weight;
        gain += weight * (busy < threshold ? 19 : busy < 10 ? 16 : 0);
        weight *= (busy < threshold ? 5 : 2) / ((busy + 1) / 2.0);
      }
      blocked /= total;
      gain /= total;
    }

    for (var tree : List.of(PolicyTree.of(best).maxLeaves(3).fit(), PolicyTree.of(best).fit())) {
      LimitFigure figure = tree.limits().get(0);
      assertThat(figure.isKept()).isTrue();
      assertThat(figure.figure()).isWithin(1e-9).of(blocked);
      assertThat(tree.lossBound()).isWithin(1e-5).of(best.fromStart() - gain);
      assertThat(tree.toString()).contains("They keep the limit on blocked of at most 0.4");
    }
  }

  @Test
  void tiesMakeATreeSmaller() {
    Mdp<Integer, String> mdp =
        Mdp.builder(upTo(20), List.of("even", "odd", "any"))
            .discount(0.9)
            .transition((s, a) -> (s + 1) % 21)
            .reward((s, a) -> a.equals(s % 2 == 0 ? "odd" : "even") ? 0 : 1)
            .build();

    assertThat(PolicyTree.of(mdp.solve()).fit().rules()).isEqualTo("take any");
  }

  @Test
  void aTieThatNeverEndsIsNoExactTree() {
    // Waiting is as good as the move that is due, but waiting for ever wins nothing.
    Mdp<Integer, String> mdp =
        Mdp.builder(upTo(10), List.of("wait", "walk", "swim"))
            .discount(1)
            .initial(0)
            .terminal(s -> s >= 9)
            .transition(
                (s, a) -> a.equals("wait") ? s : a.equals(s < 4 ? "walk" : "swim") ? s + 1 : 10)
            .rewardOnArrival((s, a, next) -> next == 9 ? 1 : 0)
            .build();
    String rules = "if state <= 3\n  take walk\nelse\n  take swim";

    assertThat(PolicyTree.of(mdp.solve()).fit().rules()).isEqualTo(rules);
    assertThat(PolicyTree.of(mdp.solve()).maxLeaves(2).fit().rules()).isEqualTo(rules);
    assertThat(PolicyTree.of(Reachability.of(mdp, s -> s == 9).max()).fit().rules())
        .isEqualTo(rules);
    assertThat(PolicyTree.of(mdp.solve()).maxLeaves(1).fit().lossBound()).isWithin(1e-5).of(1);
  }

  @Test
  void aTreeThatFailsVerySlowlyIsNotTakenForAGoodOne() {
    Mdp<Integer, String> mdp =
        Mdp.builder(upTo(5), List.of("wait", "walk", "swim"))
            .discount(1)
            .initial(0)
            .terminal(s -> s >= 4)
            .transition(
                (s, a, next) -> {
                  if (a.equals("wait")) {
                    next.to(5, 1e-15).otherwise(s);
                  } else {
                    next.to(a.equals(s < 2 ? "walk" : "swim") ? s + 1 : 5, 1);
                  }
                })
            .build();
    var fitter = PolicyTree.of(Reachability.of(mdp, s -> s == 4).max());

    for (var settings : List.of(fitter, fitter.maxLoss(0.1), fitter.maxLeaves(3))) {
      assertThat(settings.fit().rules()).isEqualTo("if state <= 1\n  take walk\nelse\n  take swim");
    }
  }

  @Test
  void aTreeThatPaysForEverIsRefused() {
    Solution<Integer, String> best =
        Mdp.builder(upTo(6), List.of("walk", "swim"))
            .discount(1)
            .minimize()
            .initial(0)
            .terminal(s -> s == 6)
            .transition((s, a) -> a.equals(s < 3 ? "walk" : "swim") ? s + 1 : s)
            .reward(s -> 1)
            .build()
            .solve();

    assertThat(refusal(() -> PolicyTree.of(best).maxLeaves(1).fit())).contains("may never end");
    assertThat(PolicyTree.of(best).maxLeaves(2).fit().evaluation().fromStart())
        .isWithin(1e-9)
        .of(6);
    assertThat(PolicyTree.of(best).maxLoss(100).fit().toString()).contains("2 leaves");
  }

  @Test
  void categoriesFlagsAndAbsentValuesAreAskedAbout() {
    List<String> rules =
        List.of(
                quiz(8, 2, s -> s % 2).feature("sky", s -> Weather.values()[s % 4]),
                quiz(8, 2, s -> s % 2).feature("odd", s -> s % 2 == 1),
                quiz(8, 2, s -> s % 2).feature("half", s -> s % 2 == 0 ? (Object) (s / 2) : null),
                quiz(9, 2, s -> s % 3 / 2)
                    .feature("rest", s -> s % 3 > 0 ? (Object) (s % 3) : null))
            .stream()
            .map(quiz -> PolicyTree.of(quiz.build().solve()).fit().rules())
            .toList();

    assertThat(rules)
        .containsExactly(
            "if sky is RAIN or FOG\n  take a1\nelse\n  take a0",
            "if odd\n  take a1\nelse\n  take a0",
            "if half doesn't apply\n  take a1\nelse\n  take a0",
            "if rest <= 1, or it doesn't apply\n  take a0\nelse\n  take a1")
        .inOrder();
  }

  @Test
  void questionsOnOneFeatureAreNotNested() {
    assertThat(PolicyTree.of(quiz(8, 4, s -> s / 2).build().solve()).fit().rules())
        .isEqualTo(
            """
            if state <= 1
              take a0
            else if state <= 3
              take a1
            else if state <= 5
              take a2
            else
              take a3""");
  }

  @Test
  void statesWithFewOfVeryManyActionsAreFittedLikeAnyOthers() {
    // A number for every state and action would take 7 GB. The second road is always cheaper.
    int towns = 30_000;
    Mdp<Integer, String> roads =
        Mdp.builder(upTo(towns - 1), upTo(towns - 1).stream().map(town -> "to " + town).toList())
            .discount(0.5)
            .actions(s -> List.of("to " + (s + 1) % towns, "to " + (s + 2) % towns))
            .transition((s, road) -> Integer.valueOf(road.substring(3)))
            .reward((s, road) -> road.equals("to " + (s + 2) % towns) ? 1 : 0)
            .build();
    var tree = PolicyTree.of(roads.solve()).maxLeaves(2).fit();

    assertThat(tree.rules()).contains("the first available action");
    assertThat(tree.lossBound()).isWithin(1e-4).of(2);
  }

  @Test
  void aRareDisasterIsWorthALeaf() {
    Mdp<Integer, String> mdp =
        Mdp.builder(upTo(50), List.of("run", "stop"))
            .discount(0.9)
            .initial(0)
            .transition((s, a, next) -> next.to(50, 1e-9).otherwise((s + 1) % 50))
            .reward((s, a) -> a.equals("stop") ? 0 : s == 50 ? -1e18 : 1)
            .build();

    assertThat(PolicyTree.of(mdp.solve()).maxLeaves(2).fit().rules())
        .isEqualTo("if state <= 49\n  take run\nelse\n  take stop");
  }

  @Test
  void aModelWithoutAChoiceOrWithoutAStepHasOneLeaf() {
    var ended = quiz(2, 2, s -> s).terminal(s -> s == 1).build();

    assertThat(PolicyTree.of(quiz(3, 1, s -> 0).build().solve()).fit().rules())
        .isEqualTo("take a0");
    assertThat(PolicyTree.of(Reachability.of(ended, s -> s == 1).within(0).max()).fit().leaves())
        .isEqualTo(1);
  }

  @Test
  void twoQuestionsThatSaveNothingAloneAreFound() {
    var best =
        quiz(100, 2, s -> s % 10 < 5 == s / 10 < 5 ? 0 : 1)
            .feature("x", s -> s % 10)
            .feature("y", s -> s / 10)
            .build()
            .solve();

    assertThat(PolicyTree.of(best).fit().leaves()).isEqualTo(4);
  }

  @Test
  void anExactTreeHasALeafForEachRunOfOneAction() {
    var best = quiz(3000, 150, s -> s / 20).build().solve();
    var tree = PolicyTree.of(best).fit();

    assertThat(tree.leaves()).isEqualTo(150);
    assertThat(tree.policy()).isEqualTo(best.policy());
  }

  @Test
  void statesThatTheStartNeverReachesCountOnlyFromEveryState() {
    var best = quiz(6, 2, s -> s / 3).initial(0).build().solve();

    assertThat(PolicyTree.of(best).fit().toString())
        .contains("From other states they may lose up to 2.01.");
    assertThat(PolicyTree.of(best).fromEveryState().fit().policy()).isEqualTo(best.policy());
  }

  @Test
  void aLossThatIsAllowedIsMetWithFewLeaves() {
    Mdp<Stock, Integer> parts = parts();
    Stock now = new Stock(2, 3);

    PolicyTree<Stock, Integer> tree = PolicyTree.of(parts.solve()).maxLeaves(4).fit();
    String text = tree.toString();
    int order = tree.policy().action(now);
    double cost = tree.evaluation().expectedReturn();

    assertThat(parts.actions(now)).contains(order);
    assertThat(tree.lossBound()).isWithin(1e-4).of(cost - parts.solve().expectedReturn());
    var small = PolicyTree.of(parts.solve()).maxLoss(1.5 * tree.lossBound()).fit();
    assertThat(small.leaves()).isAtMost(4);
    assertThat(small.lossBound()).isAtMost(1.5 * tree.lossBound());
    assertThat(text).contains(" € against the optimum");
  }

  @Test
  void theSameModelGivesTheSameTreeWhateverTheThreads() {
    var one = PolicyTree.of(parts().solve(Options.defaults().threads(1))).maxLeaves(6).fit();
    var four = PolicyTree.of(parts().solve(Options.defaults().threads(4))).maxLeaves(6).fit();

    assertThat(four.toString()).isEqualTo(one.toString());
  }

  @Test
  void settingsThatCannotBothBeMetAreRefusedWithTheFigures() {
    var fitter = PolicyTree.of(quiz(6, 3, s -> s / 2).build().solve());

    assertThat(refusal(() -> fitter.maxLeaves(2).maxLoss(0.5).fit()))
        .containsMatch("at most 2 leaves was found that loses at most 0.5: .* loses up to 2.01");
    assertThat(fitter.maxLeaves(3).maxLoss(0.5).fit().leaves()).isEqualTo(3);
  }

  @Test
  void badInputIsRefusedByItsCause() {
    MdpBuilder<Stock, Integer> pair =
        Mdp.builder(List.of(new Stock(0, 0), new Stock(0, 1)), upTo(1))
            .discount(0.5)
            .transition((s, a) -> s)
            .reward((s, a) -> a == s.due() ? 1 : 0);
    Mdp<Integer, Integer> shop = shop().build();

    assertThat(refusal(() -> PolicyTree.of(pair.build().solve()))).contains("feature(");
    var blind = pair.feature("on hand", Stock::onHand).build().solve();
    assertThat(refusal(() -> PolicyTree.of(blind).fit())).contains("tells the states apart");
    assertThat(refusal(() -> PolicyTree.of(shop.evaluate(shop.uniformPolicy()))))
        .contains("solve()");
    assertThat(refusal(() -> PolicyTree.of(shop.withHorizon(1_000_000).solve())))
        .contains("10,000,000");
    assertThat(refusal(() -> PolicyTree.of(blind).maxLeaves(0).fit())).contains("from 1 to 1000");
    assertThat(refusal(() -> PolicyTree.of(blind).maxLoss(Double.NaN).fit())).contains("maxLoss");
  }

  @Test
  void anInterruptEndsTheSearch() {
    var fitter = PolicyTree.of(shop().build().solve());
    Thread.currentThread().interrupt();
    try {
      assertThat(assertThrows(NotConvergedException.class, fitter::fit))
          .hasMessageThat()
          .contains("interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void namesStayTextAndTheLossesHaveATable() {
    var tree =
        PolicyTree.of(quiz(8, 2, s -> s % 2).feature("<b>\nelse", s -> s % 2 == 1).build().solve())
            .fit();

    assertThat(tree.rules()).startsWith("if <b>\\nelse\n");
    assertThat(Report.of(tree).html()).contains("if &lt;b&gt;");
    assertThat(Csv.of(tree).toString()).containsMatch("Loss at most.\\s+1,2.01");
  }
}
