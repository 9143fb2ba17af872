package dev.bellman.internal.discounted;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.Algorithm;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Zoo;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The last check makes a broken method only slow, so these tests look at methods and their work.
 */
class SolverPathsTest {
  /** Every method asks whether it is interrupted, and is then on this thread's stack. */
  private static final class Watched extends Thread {
    final Set<String> seen = new HashSet<>();

    Watched(Runnable job) {
      super(job);
    }

    @Override
    public boolean isInterrupted() {
      StackWalker.getInstance().forEach(frame -> seen.add(frame.getClassName()));
      return false;
    }
  }

  @Test
  void theZooReachesEveryMethod() throws InterruptedException {
    Watched thread =
        new Watched(
            () -> {
              for (Zoo kind : Zoo.values()) {
                Mdp<Integer, Integer> mdp = kind.build(8100, 0.9999);
                mdp.solve(Options.defaults().threads(1));
                mdp.evaluate(mdp.uniformPolicy(), Options.defaults().threads(1));
              }
              // The default seldom needs the solvers for a chain that is not one large component.
              Zoo.THREE_QUEUES
                  .build(8100, 0.9999)
                  .solve(Options.defaults().threads(1).algorithm(Algorithm.POLICY_ITERATION));
            });
    thread.start();
    thread.join();

    assertThat(thread.seen.stream().map(name -> name.replaceAll(".*\\.", "")).toList())
        .containsAtLeast(
            "ModifiedPolicyIteration",
            "Relaxation",
            "StencilRelaxation",
            "GaussSeidel",
            "PolicyIteration",
            "PrioritizedSweeping",
            "PolicyEvaluation",
            "BiCgStab",
            "CoarseSystem",
            "LinearSolver",
            "Elimination",
            "IterativeSolver",
            "MultilevelCycle");
  }

  @ParameterizedTest
  @EnumSource
  void theDefaultNeedsFewSweepsOfWorkHoweverSmallTheDiscount(Zoo kind) {
    TableStructure structure = TabularMdp.indexed(kind.build(2500, 0.9999)).steps().structure(0);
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
    TableStructure structure = TabularMdp.indexed(Zoo.LADDER.build(20, 0.5)).steps().structure(0);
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
