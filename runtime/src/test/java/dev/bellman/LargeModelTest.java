package dev.bellman;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Models large enough for every kernel and for threads, checked through the public API alone. */
class LargeModelTest {
  private static final int TEXTBOOK_SWEEPS = 650;
  private static final double TEXTBOOK_ERROR = 1e-10;
  private static final Options ONE_THREAD = Options.defaults().threads(1);

  @ParameterizedTest
  @EnumSource
  void everyAlgorithmAgreesWithTextbookSweeps(Zoo kind) {
    Textbook textbook = kind.rules(1600);
    Mdp<Integer, Integer> mdp = textbook.build(0.95);
    double[] optimum = textbook.values(0.95, TEXTBOOK_SWEEPS, true);
    for (Algorithm algorithm : Algorithm.values()) {
      Solution<Integer, Integer> found = mdp.solve(Options.defaults().algorithm(algorithm));
      assertClose(found, optimum);
    }
    assertClose(mdp.solveFrom(mdp.withDiscount(0.9).solve()), optimum);
    assertClose(mdp.evaluate(mdp.uniformPolicy()), textbook.values(0.95, TEXTBOOK_SWEEPS, false));
  }

  @ParameterizedTest
  @EnumSource
  void withAlmostNoDiscountThePolicyAttainsValuesThatNoActionBeats(Zoo kind) {
    Textbook textbook = kind.rules(1600);
    Mdp<Integer, Integer> mdp = textbook.build(0.999999);
    Solution<Integer, Integer> solution = mdp.solve();
    Evaluation<Integer, Integer> attained = mdp.evaluate(solution.policy());

    assertThat(solution.errorBound()).isAtMost(1e-6);
    double slack = solution.errorBound() + solution.policyLossBound() + attained.errorBound();
    double[] values =
        RandomModel.range(mdp.states().size()).stream().mapToDouble(solution::value).toArray();
    for (int s : mdp.states()) {
      double allowed = 2 * solution.errorBound() + 1e-14 * Math.abs(values[s]);
      assertThat(textbook.best(s, 0.999999, values)).isWithin(allowed).of(values[s]);
      assertThat(attained.value(s)).isWithin(slack).of(solution.value(s));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLIPPERY_FIELD", "THREE_QUEUES", "STOCK", "RANDOM"})
  void threadsChangeNothing(Zoo kind) {
    Mdp<Integer, Integer> mdp = kind.build(43_000, 0.99);
    Options several = Options.defaults().threads(3);
    Solution<Integer, Integer> alone = mdp.solve(ONE_THREAD);
    Solution<Integer, Integer> together = mdp.solve(several);

    assertThat(numbers(together)).isEqualTo(numbers(alone));
    assertThat(actions(together)).isEqualTo(actions(alone));
    assertThat(together.errorBound()).isEqualTo(alone.errorBound());
    assertThat(numbers(mdp.evaluate(mdp.uniformPolicy(), several)))
        .isEqualTo(numbers(mdp.evaluate(mdp.uniformPolicy(), ONE_THREAD)));
  }

  @ParameterizedTest
  @EnumSource(names = {"ICE", "THREE_QUEUES", "RANDOM"})
  void aGoodGuessSavesIterations(Zoo kind) {
    Mdp<Integer, Integer> mdp = kind.build(1600, 0.99);
    // Iterations of different methods are of different sizes.
    Options oneMethod = Options.defaults().algorithm(Algorithm.MODIFIED_POLICY_ITERATION);
    Solution<Integer, Integer> first = mdp.solve(oneMethod);
    assertThat(mdp.withDiscount(0.9901).solveFrom(first, oneMethod).history().size())
        .isLessThan(first.history().size());
  }

  private static void assertClose(Evaluation<Integer, Integer> found, double[] truth) {
    for (int s : found.model().states()) {
      assertThat(found.value(s)).isWithin(found.errorBound() + TEXTBOOK_ERROR).of(truth[s]);
    }
  }

  private static double[] numbers(Evaluation<Integer, Integer> result) {
    return result.model().states().stream().mapToDouble(result::value).toArray();
  }

  private static List<Integer> actions(Solution<Integer, Integer> solution) {
    Mdp<Integer, Integer> mdp = solution.model();
    return mdp.states().stream().filter(s -> !mdp.isTerminal(s)).map(solution::action).toList();
  }
}
