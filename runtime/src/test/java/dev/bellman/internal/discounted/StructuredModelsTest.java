package dev.bellman.internal.discounted;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Algorithm;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Solution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structures that the default must find in any order of states, with values in closed form. */
class StructuredModelsTest {
  private static final Options SWEEPS =
      Options.defaults().algorithm(Algorithm.MODIFIED_POLICY_ITERATION);

  @Test
  void aModelWhoseOnlyCyclesAreLoopsTakesOnePass() {
    Solution<Integer, Boolean> solution = stairs(false).solve();

    assertThat(solution.history()).hasSize(2);
    // A step takes a geometric time, over which the discount is 0.999 × 0.5 / (1 − 0.999 × 0.5).
    double perStep = 0.4995 / 0.5005;
    for (int s : solution.model().states()) {
      assertThat(solution.value(s)).isWithin(1e-6).of(-1000 * (1 - Math.pow(perStep, s)));
    }
  }

  @Test
  void aCycleThatIsFoundLateSpoilsNothing() {
    Solution<Integer, Boolean> solution = stairs(true).solve();

    assertThat(solution.value(2000))
        .isWithin(1e-6)
        .of(-1000 * (1 - Math.pow(0.4995 / 0.5005, 2000)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 7, 24, 365})
  void aSeasonOfAnyLengthTakesFewPolicies(int days) {
    int kinds = 20_000 / days;
    Solution<Integer, Integer> solution =
        Mdp.builder(IntStream.range(0, days * kinds).boxed().toList(), List.of(0, 1))
            .discount(0.9999)
            .transition(
                (s, a, next) -> {
                  int tomorrow = (s / kinds + 1) % days * kinds;
                  next.to(tomorrow + (s * 7 + a) % kinds, 0.5)
                      .otherwise(tomorrow + (s * 11 + 1) % kinds);
                })
            .reward((s, a) -> (s < kinds ? 1 : 0) - a)
            .build()
            .solve(SWEEPS);

    assertThat(solution.history().size()).isLessThan(20);
    assertThat(solution.value(0)).isWithin(1e-6).of(1 / (1 - Math.pow(0.9999, days)));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-250, 1, 1e90})
  void sweepsInSinglePrecisionSuitRewardsOfAnySize(double unit) {
    Solution<Integer, Integer> solution =
        Mdp.builder(shuffled(500), List.of(0))
            .discount(0.999)
            .transition((s, a, next) -> next.to((s + 1) % 500, 1))
            .reward(s -> s == 0 ? unit : 0)
            .build()
            .solve(SWEEPS);

    assertThat(solution.algorithm()).isEqualTo(Algorithm.MODIFIED_POLICY_ITERATION);
    assertThat(solution.value(0) / unit).isWithin(1e-6).of(1 / (1 - Math.pow(0.999, 500)));
  }

  /** Each try leads down a step with an even chance. Resting is useless, and so is going back. */
  private static Mdp<Integer, Boolean> stairs(boolean topLeadsBack) {
    return Mdp.builder(shuffled(2001), List.of(false, true))
        .discount(0.999)
        .terminal(s -> s == 0)
        .transition(
            (s, tries, next) ->
                next.to(tries ? s - 1 : topLeadsBack && s == 1999 ? 2000 : s, 0.5).otherwise(s))
        .reward(s -> -1)
        .build();
  }

  private static List<Integer> shuffled(int count) {
    List<Integer> states = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(states, new Random(1));
    return states;
  }
}
