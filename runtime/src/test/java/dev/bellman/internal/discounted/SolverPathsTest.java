package dev.bellman.internal.discounted;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.Zoo;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The last check makes a broken method only slow, so these tests look at methods and their work.
 */
class SolverPathsTest {
  @Test
  void theZooReachesEveryMethod() {
    Budget budget = Budget.unlimited();
    for (Zoo kind : Zoo.values()) {
      TableStructure structure = IndexedModel.of(kind.build(8100, 0.9999)).steps().structure(0);
      Tolerance tolerance = Tolerance.of(0, List.of(structure.tables));
      DiscountedSolver solver = new DiscountedSolver(structure, 0.9999, tolerance, budget.inner(0));
      solver.solve(DiscountedSolver.Method.AUTOMATIC, null);
      solver.evaluate(PolicyTable.uniform(structure.tables));
    }

    assertThat(budget.methods())
        .containsAtLeast(
            "ModifiedPolicyIteration",
            "Relaxation",
            "StencilRelaxation",
            "PolicyIteration",
            "PrioritizedSweeping",
            "PolicyEvaluation",
            "BiCgStab",
            "LinearSolver");
  }

  @ParameterizedTest
  @EnumSource
  void theDefaultNeedsFewSweepsOfWorkHoweverSmallTheDiscount(Zoo kind) {
    TableStructure structure = IndexedModel.of(kind.build(2500, 0.9999)).steps().structure(0);
    Budget budget = Budget.unlimited();

    new DiscountedSolver(structure, 0.9999, Tolerance.of(0, List.of(structure.tables)), budget)
        .solve(DiscountedSolver.Method.AUTOMATIC, null);

    // Value iteration would take 230,000.
    assertWithMessage("sweeps")
        .that(budget.work() / structure.tables.measures.transitions())
        .isLessThan(1500);
  }

  @Test
  void aMethodThatGainsNothingHandsOverAndReturnsWithTwiceTheCredit() {
    TableStructure structure = IndexedModel.of(Zoo.LADDER.build(20, 0.5)).steps().structure(0);
    Budget budget = Budget.unlimited();
    StringBuilder turns = new StringBuilder();
    Function<String, Portfolio.Entry> idle =
        name ->
            new Portfolio.Entry(
                lap ->
                    (values, image, residual, goal) -> {
                      turns.append(name);
                      budget.spend(10);
                      return true;
                    },
                20,
                1000);
    Portfolio portfolio =
        new Portfolio(
            new DiscountedProblem(structure, 0.5, new Team(1), budget, true),
            List.of(idle.apply("a"), idle.apply("b")));

    for (int i = 0; i < 13; i++) {
      portfolio.advance(new double[2], new double[] {1, 1}, new SpanBound(0.5, 0, 1, 1, 0), 1e-9);
    }

    assertThat(turns.toString()).isEqualTo("aabbaaaabbbba");
  }
}
