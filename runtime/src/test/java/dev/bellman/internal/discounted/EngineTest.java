package dev.bellman.internal.discounted;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Zoo;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine's values against Bellman's equation, in a plain loop. */
class EngineTest {
  private static final double GOAL = 1e-7;
  private static final long SWEEPS = 100_000;

  @ParameterizedTest
  @EnumSource
  void itMeetsItsGoalAtAnyDiscountAndAgainAtOnceFromThere(Zoo kind) {
    TableStructure structure = IndexedModel.of(kind.build(900, 0.5)).steps().structure(0);
    Tables tables = structure.tables;
    double[] reward = Arrays.stream(tables.reward).map(r -> -1 - Math.abs(r)).toArray();
    Budget budget = Budget.unlimited();
    Engine engine = new Engine(structure, new Team(1), budget);
    int[] choice = new int[tables.states];

    for (double discount : new double[] {0.9, 0.9999, 1 - 1e-6}) {
      double[] x = new double[tables.states];
      double span = engine.improve(reward, discount, x, choice, GOAL, SWEEPS);
      assertThat(span).isWithin(GOAL).of(span(tables, reward, discount, x));

      assertThat(span).isAtMost(GOAL);
      long before = budget.work();
      engine.improve(reward, discount, x, choice, 2 * GOAL, SWEEPS);
      assertThat(budget.work() - before).isLessThan(3 * tables.measures.transitions() + 5000);
    }
  }

  private static double span(Tables tables, double[] reward, double discount, double[] x) {
    double[] change = new double[x.length];
    Arrays.setAll(
        change,
        s ->
            IntStream.range(tables.pairStart[s], tables.pairStart[s + 1])
                .mapToDouble(pair -> reward[pair] + discount * tables.mean(pair, x) - x[s])
                .max()
                .orElse(0));
    Arrays.sort(change);
    return change[change.length - 1] - change[0];
  }
}
