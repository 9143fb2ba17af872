package dev.bellman.internal.linear;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class LinearSolverTest {
  @Property(tries = 60, seed = "1")
  void agreesWithDenseElimination(
      @ForAll @IntRange(min = 1, max = 220) int states,
      @ForAll @IntRange(min = 1, max = 6) int successors,
      @ForAll boolean discounted,
      @ForAll boolean transposed,
      @ForAll long seed) {
    Chain chain = Chains.garnet(states, successors, 1, seed);
    double discount = discounted ? 0.9 : 1;
    SimpleMatrix matrix = SimpleMatrix.identity(states);
    for (int s = 0; s < states; s++) {
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        int next = chain.target[k];
        matrix.set(s, next, matrix.get(s, next) - discount * chain.probability[k]);
      }
    }
    double[] rhs = new Random(seed).doubles(states, -1, 1).toArray();
    SimpleMatrix expected = (transposed ? matrix.transpose() : matrix).solve(new SimpleMatrix(rhs));

    double[] x = solve(chain, discount, transposed, rhs, 1e-13);

    assertThat(expected.minus(new SimpleMatrix(x)).elementMaxAbs())
        .isAtMost(1e-9 * expected.elementMaxAbs());
  }

  @Test
  void solvesALongRingInAnyOrder() {
    assertSolves(Chains.ring(200_000, 1), 0.999999);
    assertSolves(Chains.shuffled(Chains.ring(50_000, 0.6)), 0.999999);
  }

  @Test
  void solvesWalksThatEndSlowly() {
    assertSolves(Chains.walk(100, 0.25, 0.25, 0.25, 0.25), 1);
    assertSolves(Chains.walk(100, 0.8, 0, 0.1, 0.1), 1);
    assertSolves(Chains.shuffled(Chains.walk(60, 0.1, 0.4, 0.3, 0.2)), 0.999999);
  }

  @Test
  void solvesQueuesAndRandomGraphs() {
    assertSolves(Chains.tandem(80, 0.4, 0.35), 0.999999);
    assertSolves(Chains.garnet(5_000, 10, 1, 1), 0.999999);
    assertSolves(Chains.garnet(5_000, 4, 12, 1), 0.999999);
  }

  @Test
  void solvesAWalkCaughtBetweenTwoWells() {
    assertSolves(Chains.wells(80, 0.05), 1);
  }

  @Test
  void staysAccurateWhenEndingTakesAstronomicallyLong() {
    // A run of 100 heads takes 2^101 − 2 tosses on average.
    Chain run =
        Chains.of(
            101,
            (s, row) -> {
              if (s < 100) {
                row.add(s + 1, 0.5);
                row.add(0, 0.5);
              }
            });
    double[] tosses = new double[101];
    Arrays.fill(tosses, 0, 100, 1);

    assertThat(solve(run, 1, false, tosses, 0)[0]).isWithin(0x1p60).of(0x1p101);
  }

  @Test
  void fullEliminationNeedsNoGoodOrder() {
    Chain walk = Chains.shuffled(Chains.walk(70, 0.25, 0.25, 0.25, 0.25));
    double[] rhs = new Random(1).doubles(walk.states).toArray();
    double[] x = rhs.clone();

    FrontalGth.within(Block.of(walk, 0.5), Long.MAX_VALUE, Budget.unlimited()).solve(x, true, 0);

    assertThat(Chains.residual(walk, 0.5, true, rhs, x)).isLessThan(1e-13);
  }

  @Property(tries = 2, seed = "1")
  void multilevelCyclesGainOnAWalkWhereSweepsDoNot(@ForAll boolean transposed) {
    Chain walk = Chains.walk(100, 0.25, 0.25, 0.25, 0.25);
    Block block = Block.of(walk, 0.9999);
    MultilevelCycle cycle = new MultilevelCycle(block, transposed, block.entries(), () -> {});
    double[] rhs = new Random(1).doubles(walk.states).toArray();
    double[] x = rhs.clone();

    new BiCgStab(cycle, transposed, new Team(1), Budget.unlimited())
        .solve(x, 1e-6, BiCgStab.Pace.of(24, 0));

    // As many sweeps would leave nine tenths of the residual.
    assertThat(Chains.residual(walk, 0.9999, transposed, rhs, x)).isLessThan(1e-5);
  }

  @Test
  void stopsWhenTimeIsUp() {
    ChainSolver solver =
        new ChainSolver(0.9, new Team(1), new Budget(1, 0, 0, (iteration, bound, done) -> {}));
    solver.follow(Chains.ring(50_000, 1), false);
    solver.distrustKrylov();

    assertThrows(Stopped.class, () -> solver.solve(new Random(1).doubles(50_000).toArray(), 0));
  }

  private static void assertSolves(Chain chain, double discount) {
    double[] rhs = new Random(1).doubles(chain.states).toArray();
    for (boolean transposed : new boolean[] {false, true}) {
      double[] x = solve(chain, discount, transposed, rhs, 1e-7);
      double rounding = Math.min(1e-14 * Rounding.maxAbs(x), 0.01);
      assertThat(Chains.residual(chain, discount, transposed, rhs, x)).isLessThan(1e-7 + rounding);
    }
  }

  private static double[] solve(
      Chain chain, double discount, boolean transposed, double[] rhs, double reduction) {
    Groups components = Tarjan.components(chain.start, chain.target);
    double[] x = rhs.clone();
    new LinearSolver(Block.of(chain, discount), components, Integer.MAX_VALUE, Budget.unlimited())
        .solve(x, transposed, reduction * Rounding.maxAbs(rhs));
    return x;
  }
}
