package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.RandomModel.range;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Discounted models that have an answer get it, however their rewards tie or differ in size. */
class TiesAndStallsTest {
  private static final Options BRISK = Options.defaults().maxIterations(300);

  @ParameterizedTest
  @EnumSource(names = {"AUTOMATIC", "POLICY_ITERATION"})
  void aGridWithManyFreeMovesSettles(Algorithm algorithm) {
    int[] down = {0, 1, 0, -1};
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      double free = seed % 2 == 0 ? 0.5 : 0.2;
      double[] cost = random.doubles(4 * 1600).map(draw -> draw < free ? 0 : 1).toArray();
      Textbook grid =
          new Textbook(range(1600), range(4))
              .minimize()
              .terminal(s -> s == 1599)
              .reward((s, a) -> cost[4 * s + a])
              .transition(
                  (s, a, next) ->
                      next.to(
                          40 * within(s / 40 + down[a]) + within(s % 40 + down[(a + 1) % 4]), 1));

      Solution<Integer, Integer> found = grid.build(0.999).solve(BRISK.algorithm(algorithm));

      assertThat(found.algorithm()).isEqualTo(algorithm);
      assertFixedPoint(found, grid, 0.999);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTOMATIC", "POLICY_ITERATION"})
  void nearlyConstantRewardsSettle(Algorithm algorithm) {
    for (int seed = 0; seed < 150; seed++) {
      int[] draws = new Random(seed).ints(4 * 300, 0, 150).toArray();
      Textbook model =
          new Textbook(range(150), range(2))
              .reward((s, a) -> 1 + 1e-9 * (draws[8 * s + 4 * a] % 3))
              .transition(
                  (s, a, next) -> {
                    int at = 8 * s + 4 * a;
                    next.to(draws[at + 1], draws[at + 3] % 2 == 0 ? 1 : 0.5)
                        .otherwise(draws[at + 2]);
                  });

      assertFixedPoint(model.build(0.999).solve(BRISK.algorithm(algorithm)), model, 0.999);
    }
  }

  @Test
  void anAlgorithmThatStallsHandsOverAndTheResultSaysSo() {
    // Sweeps of a cycle gain a digit in 2.5 billion.
    double discount = 1 - 0x1p-30;
    Solution<Integer, Integer> found =
        Mdp.builder(range(2), range(1))
            .discount(discount)
            .transition((s, a) -> 1 - s)
            .reward(s -> s)
            .build()
            .solve(Options.defaults().algorithm(Algorithm.VALUE_ITERATION));

    assertThat(found.algorithm()).isEqualTo(Algorithm.AUTOMATIC);
    assertThat(found.toString()).endsWith("Solved by AUTOMATIC, since VALUE_ITERATION stalled");
    assertThat(found.value(1)).isWithin(found.errorBound() + 1e-7).of(0x1p30 / (1 + discount));
  }

  @Test
  void aResultNamesTheAlgorithmThatItsCriterionNeeds() {
    Options asked = Options.defaults().algorithm(Algorithm.MODIFIED_POLICY_ITERATION);
    Mdp<Integer, Integer> mdp = Zoo.LADDER.build(20, 0.9);

    assertThat(mdp.solve(asked).algorithm()).isEqualTo(Algorithm.MODIFIED_POLICY_ITERATION);
    assertThat(mdp.withHorizon(3).solve(asked).algorithm()).isEqualTo(Algorithm.VALUE_ITERATION);
    assertThat(mdp.withDiscount(1).solve(asked).algorithm()).isEqualTo(Algorithm.POLICY_ITERATION);

    assertThat(mdp.solve(asked).toString()).doesNotContain("Solved by");
    assertThat(mdp.withHorizon(3).solve().toString()).doesNotContain("Solved by");
    assertThat(mdp.withHorizon(3).solve(asked).toString())
        .contains("Solved by VALUE_ITERATION, since MODIFIED_POLICY_ITERATION can be chosen only");
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1e10, -1e18, -1e40})
  void aHugePenaltyBlursOnlyItsOwnQ(double penalty) {
    Mdp<Integer, Integer> mdp =
        Mdp.builder(range(2), range(4))
            .discount(0.75)
            .reward((s, a) -> a == 0 ? -12.75 : a == 1 ? -12.75001 : a == 2 ? penalty : 0)
            .transition((s, a, next) -> next.to(0, 0.3, a == 3 ? penalty : 0).to(1, 0.7))
            .build();

    for (Mdp<Integer, Integer> model : List.of(mdp, mdp.withHorizon(200))) {
      Solution<Integer, Integer> found = model.solve();
      for (Evaluation<Integer, Integer> result :
          List.of(
              found,
              model.solve(Options.defaults().tolerance(1e-12)),
              model.evaluate(Policy.of(s -> 0)))) {
        assertThat(result.errorBound()).isAtMost(1e-6);
        assertThat(result.value(0, 0)).isWithin(result.errorBound()).of(-51);
        assertThat(result.qErrorBound(0, 0, 1)).isEqualTo(result.errorBound());
        assertThat(result.qErrorBound(0, 0, 2)).isAtLeast(Math.ulp(penalty) / 2);
      }
      assertThat(found.optimalActions(0, 0)).containsExactly(0);
    }
  }

  @Test
  void aResultWithATrapServesAsAGuessAndForAGreedyPolicy() {
    Mdp<String, String> river =
        Mdp.builder(List.of("bank", "swept", "across"), List.of("ford", "road"))
            .discount(1)
            .minimize()
            .initial("bank")
            .terminal("across"::equals)
            .reward(s -> 1)
            .transition(
                (s, a, next) -> {
                  double across = s.equals("swept") ? 0 : a.equals("ford") ? 0.9 : 0.25;
                  next.to("across", across).otherwise(a.equals("ford") ? "swept" : s);
                })
            .build();
    Solution<String, String> undiscounted = river.solve();

    assertThat(river.greedyPolicy(undiscounted).probability("bank", "road")).isEqualTo(1);
    assertThat(river.withDiscount(0.5).solveFrom(undiscounted).value("swept")).isWithin(1e-7).of(2);
  }

  /** Values within the bound of the truth leave a residual of at most twice the bound. */
  private static void assertFixedPoint(
      Solution<Integer, Integer> found, Textbook model, double discount) {
    double[] values = found.model().states().stream().mapToDouble(found::value).toArray();
    assertThat(found.errorBound()).isAtMost(1e-6);
    for (int s = 0; s < values.length; s++) {
      assertThat(model.best(s, discount, values))
          .isWithin(2 * found.errorBound() + 1e-12)
          .of(values[s]);
    }
  }

  private static int within(int coordinate) {
    return Math.max(0, Math.min(39, coordinate));
  }
}
