package dev.bellman.internal.linear;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each solver against a system whose solution was chosen first. */
class ChainSolverTest {
  private static final double DISCOUNT = 0.9999;

  @ParameterizedTest
  @ValueSource(ints = {30, 210})
  void biCgStabWithItsTwoLevelCycleSolvesASlowWalk(int side) {
    Chain walk = torus(side, 0.25, IntStream.range(0, side * side).toArray());
    double[] truth = smooth(walk.states);
    double[] b = rhs(walk, truth);
    TwoLevelCycle cycle = new TwoLevelCycle(walk.states, DISCOUNT, false, new Team(1));
    cycle.follow(walk, false);
    cycle.lump(walk, Budget.unlimited());
    BiCgStab solver = new BiCgStab(cycle, false, new Team(1), Budget.unlimited());

    assertThat(solver.solve(b, 1e-11, Tuning.PACE_OF_CYCLES)).isTrue();
    assertThat(b).usingTolerance(1e-6).containsExactly(truth).inOrder();
  }

  @Test
  void aShuffledDriftIsRenumberedAndSolved() {
    List<Integer> names = new ArrayList<>(IntStream.range(0, 2500).boxed().toList());
    Collections.shuffle(names, new Random(1));
    Chain drift = torus(50, 0.94, names.stream().mapToInt(name -> name).toArray());
    double[] truth = smooth(drift.states);
    ChainSolver solver = new ChainSolver(DISCOUNT, new Team(1), Budget.unlimited());
    solver.follow(drift, false);

    assertThat(FlowOrder.improving(0.5, drift, order -> order).orElseThrow().backflow(drift))
        .isLessThan(0.1);
    assertThat(solver.solve(rhs(drift, truth), 1e-11))
        .usingTolerance(1e-6)
        .containsExactly(truth)
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.99, 1})
  void aChainThatMixesQuicklyTakesOnlySingleSweepsEitherWay(double discount) {
    assertThat(methodsThatSolve(Chains.garnet(20_000, 8, 1, 1), discount))
        .containsExactly("SingleSweep");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.9999, 1})
  void aChainThatMixesSlowlyMovesOnEitherWay(double discount) {
    assertThat(methodsThatSolve(Chains.walk(260, 0.25, 0.25, 0.25, 0.25), discount))
        .containsExactly("SingleSweep", "BiCgStab", "CoarseSystem");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.9999, 1})
  void aPlaneOfModerateSizeIsEliminatedEitherWay(double discount) {
    assertThat(methodsThatSolve(Chains.walk(120, 0.26, 0.24, 0.25, 0.25), discount))
        .containsExactly("SingleSweep", "LinearSolver", "FrontalGth");
  }

  /** Checks values and visits by their residuals, and that threads change no digit. */
  private static Set<String> methodsThatSolve(Chain chain, double discount) {
    double[][] b = {smooth(chain.states), new double[chain.states], new double[chain.states]};
    b[1][chain.states / 2] = 1;
    Budget budget = Budget.unlimited();
    List<double[][][]> results = new ArrayList<>();
    for (int threads : new int[] {1, 3}) {
      try (Team team = new Team(threads)) {
        ChainSolver solver = new ChainSolver(discount, team, budget);
        solver.follow(chain, false);
        double[][] values =
            Arrays.stream(b).map(rhs -> solver.solve(rhs, 1e-7)).toArray(double[][]::new);
        double[][] visits =
            Arrays.stream(b).map(rhs -> solver.visits(rhs, 1e-7)).toArray(double[][]::new);
        results.add(new double[][][] {values, visits});
      }
    }
    for (int i = 0; i < b.length; i++) {
      for (int side = 0; side < 2; side++) {
        double[] x = results.get(0)[side][i];
        double[] left = Chains.residuals(chain, discount, side == 1, b[i], x);
        assertThat(Chains.size(left, side == 1)).isAtMost(2e-7 * Chains.size(b[i], side == 1));
        assertThat(results.get(1)[side][i]).isEqualTo(x);
      }
    }
    return budget.methods();
  }

  private static Chain torus(int side, double east, int[] name) {
    int[] target = new int[4 * name.length];
    double[] probability = new double[target.length];
    int[] down = {0, 1, 0, side - 1};
    for (int k = 0; k < target.length; k++) {
      int cell = k / 4;
      int way = k % 4;
      target[4 * name[cell] + way] =
          name[(cell / side + down[way]) % side * side + (cell + down[(way + 1) % 4]) % side];
      probability[4 * name[cell] + way] = way == 0 ? east : (1 - east) / 3;
    }
    return new Chain(
        IntStream.rangeClosed(0, name.length).map(s -> 4 * s).toArray(), target, probability);
  }

  private static double[] smooth(int states) {
    return IntStream.range(0, states)
        .mapToDouble(s -> Math.sin(6.0 * s / states) + s % 3 * 0.1)
        .toArray();
  }

  private static double[] rhs(Chain chain, double[] x) {
    return IntStream.range(0, x.length)
        .mapToDouble(s -> x[s] - DISCOUNT * chain.mean(s, x))
        .toArray();
  }
}
