package dev.bellman.internal.discounted;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RobustSolverTest {
  private static final int LENGTH = 2000;
  private static final double DISCOUNT = 0.9999;

  /**
   * Walking on costs 1. A risky exit is nominally cheaper everywhere, but dear in the worst case.
   * Waiting costs less than a step, so policy iteration learns to walk in one more state each time.
   */
  @Test
  void aBetterActionThatSpreadsAlongACorridorTakesFewSweeps() {
    Mdp<Integer, String> corridor =
        Mdp.builder(IntStream.range(0, LENGTH).boxed().toList(), List.of("wait", "walk", "exit"))
            .discount(DISCOUNT)
            .terminal(s -> s == 0)
            .transition(
                (s, action, next) -> {
                  switch (action) {
                    case "wait" -> next.to(s, 1, -0.9);
                    case "walk" -> next.to(s - 1, 1, -1);
                    default -> next.to(0, 0.5, 1e5).to(0, 0.5, -1e5);
                  }
                })
            .build();
    TableStructure structure = IndexedModel.of(corridor).steps().structure(0);
    Intervals intervals = Intervals.within(structure.tables, 0.5);
    Budget budget = Budget.unlimited();

    CertifiedValues found =
        new RobustSolver(structure, intervals, null, 1, DISCOUNT, new Team(1), budget)
            .solve(Tolerance.of(1e-6));

    double walking = -(1 - Math.pow(DISCOUNT, LENGTH - 1)) / (1 - DISCOUNT);
    assertThat(found.values[LENGTH - 1]).isWithin(1e-6).of(walking);
    assertThat(budget.methods()).contains("FixedNature");
    assertThat(budget.iterations()).isLessThan(50);
  }
}
