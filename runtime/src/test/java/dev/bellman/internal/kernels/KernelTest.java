package dev.bellman.internal.kernels;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.Zoo;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Each quick kernel against the plain loop of {@link Tables#mean}. */
class KernelTest {
  private static final double DISCOUNT = 0.97;
  private static final Team ALONE = new Team(1);

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void greedySweepsFindTheLargestQ(
      @ForAll Zoo kind, @ForAll @IntRange(min = 100, max = 900) int size, @ForAll long seed) {
    TableStructure structure = structure(kind, size);
    Tables tables = structure.tables;
    GreedySweep plain = new FullSweep.Plain(tables, tables.reward, DISCOUNT, ALONE);
    List<GreedySweep> quick = new ArrayList<>();
    quick.add(new ActionElimination(structure, tables.reward, DISCOUNT, ALONE));
    if (structure.sharedRows() != null) {
      quick.add(
          new FullSweep.Shared(tables, structure.sharedRows(), tables.reward, DISCOUNT, ALONE));
    }
    SlicedMeans.find(tables)
        .ifPresent(
            copy -> quick.add(new FullSweep.Sliced(tables, copy, tables.reward, DISCOUNT, ALONE)));
    SplittableRandom random = new SplittableRandom(seed);
    double[] values = new double[tables.states];
    double[] expected = new double[tables.states];
    double[] found = new double[tables.states];
    // Elimination remembers, so values move by large steps, by small ones and not at all.
    for (double step : new double[] {seed % 2, 1, 0.01, 1e-9, 0, 100, 0.001, 0.1}) {
      values = values.clone();
      for (int s = 0; s < values.length; s++) {
        values[s] += tables.isTerminal(s) ? 0 : step * random.nextDouble(-1, 1);
      }
      plain.run(values, expected);
      for (int s = 0; s < values.length; s++) {
        assertThat(expected[s]).isWithin(1e-11).of(bestQ(tables, s, values));
      }
      for (GreedySweep sweep : quick) {
        sweep.run(values, found);
        // Long rows are summed in another order.
        assertThat(found).usingTolerance(1e-12).containsExactly(expected).inOrder();
        assertThat(sweep.choice).isEqualTo(plain.choice);
      }
    }
  }

  @Property(tries = 40, seed = "3", shrinking = ShrinkingMode.OFF)
  void anUpdateInPlaceSolvesTheStatesOwnEquation(@ForAll Zoo kind, @ForAll long seed) {
    TableStructure structure = structure(kind, 400);
    int[] state = structure.topology().order.state;
    GaussSeidel sweeps = gaussSeidel(structure, ALONE);
    double[] replayed = new SplittableRandom(seed).doubles(state.length).toArray();
    Arrays.setAll(sweeps.values, i -> replayed[state[i]]);

    sweeps.pass();

    for (int i = 0; i < state.length; i++) {
      replayed[state[i]] = sweeps.values[i];
      assertThat(sweeps.values[i]).isWithin(1e-10).of(bestQ(structure.tables, state[i], replayed));
    }
  }

  @Property(tries = 14, seed = "4", shrinking = ShrinkingMode.OFF)
  void restingSegmentsHideNoResidual(@ForAll Zoo kind) {
    TableStructure structure = structure(kind, 2000);
    GaussSeidel sweeps = gaussSeidel(structure, ALONE);

    while (!sweeps.sweep(2)) {}

    assertAtRest(structure, sweeps);
  }

  private static void assertAtRest(TableStructure structure, GaussSeidel sweeps) {
    double[] values =
        Arrays.stream(structure.topology().order.position)
            .mapToDouble(i -> sweeps.values[i])
            .toArray();
    for (int s = 0; s < values.length; s++) {
      assertThat(values[s]).isWithin(4e-6).of(bestQ(structure.tables, s, values));
    }
  }

  @Example
  void lanesComeToRestAtTheFixedPointWithAnyNumberOfThreads() {
    TableStructure structure = structure(Zoo.SHUFFLED_FIELD, 20_000);
    GaussSeidel alone = gaussSeidel(structure, ALONE);
    try (Team team = new Team(3)) {
      GaussSeidel together = gaussSeidel(structure, team);
      for (GaussSeidel sweeps : List.of(alone, together)) {

        while (!sweeps.sweep(8)) {}
      }
      assertThat(together.values).isEqualTo(alone.values);
    }
    assertAtRest(structure, alone);
  }

  @Example
  void structureIsFoundFromTheTables() {
    assertThat(structure(Zoo.STOCK, 2000).sharedRows().count()).isEqualTo(201);
    assertThat(structure(Zoo.RANDOM, 200).sharedRows()).isNull();
    assertThat(structure(Zoo.LADDER, 500).topology().cyclic.isEmpty()).isTrue();
    // The exit, and then all other cells.
    assertThat(structure(Zoo.SHUFFLED_FIELD, 400).topology().stageStart)
        .isEqualTo(new int[] {0, 1, 400});
  }

  @Example
  void shortRowsAreSharedWhereManyActionsNameTheSameState() {
    List<Integer> levels = IntStream.range(0, 50).boxed().toList();
    Mdp<Integer, Integer> mdp =
        Mdp.builder(levels, levels.subList(10, 40))
            .discount(DISCOUNT)
            .transition((s, kept, next) -> next.to(kept, 0.75).to(kept + 1 + s % 2, 0.25))
            .reward((s, kept) -> Math.sqrt(s + 40 - kept))
            .build();
    TableStructure structure = IndexedModel.of(mdp).steps().structure(0);
    double[] values = new SplittableRandom(1).doubles(50).toArray();
    double[] found = new double[50];

    new OptimalityOperator(structure, DISCOUNT, ALONE).apply(values, found);

    assertThat(structure.sharedRows().count()).isEqualTo(2 * 30);
    for (int s = 0; s < 50; s++) {
      assertThat(found[s]).isWithin(1e-12).of(bestQ(structure.tables, s, values));
    }
  }

  @Example
  void theZooReachesEveryKernel() {
    Set<Class<?>> reached = new HashSet<>();
    for (Zoo kind : Zoo.values()) {
      TableStructure structure = structure(kind, kind == Zoo.RAGGED_WITH_EXITS ? 5000 : 900);
      for (boolean mayCopy : new boolean[] {false, true}) {
        reached.add(
            GreedySweep.of(structure, structure.tables.reward, DISCOUNT, ALONE, mayCopy)
                .getClass());
      }
      reached.add(new OptimalityOperator(structure, DISCOUNT, ALONE).policySweeps(true).getClass());
    }
    assertThat(reached)
        .containsExactly(
            FullSweep.Plain.class,
            FullSweep.Shared.class,
            FullSweep.Sliced.class,
            ActionElimination.class,
            PolicyRows.class,
            OrderedPolicy.class,
            DenseColumns.class);
  }

  @Example
  void restingSegmentsOfAGridHideNoResidual() {
    TableStructure structure = structure(Zoo.SLIPPERY_FIELD, 10_000);
    double[] values = new double[structure.tables.states];
    StencilSweeps sweeps =
        new OptimalityOperator(structure, DISCOUNT, ALONE).stencilSweeps(values, 1e-6);
    while (!sweeps.sweep()) {}

    // Four corners, four edges and the inside.
    assertThat(structure.stencils().examples).hasSize(9);
    assertThat(structure(Zoo.SHUFFLED_FIELD, 10_000).isRegularGrid()).isFalse();
    for (int s = 0; s < values.length; s++) {
      assertThat(values[s]).isWithin(2e-6).of(bestQ(structure.tables, s, values));
    }
  }

  @Example
  void aTeamRunsEveryTaskOnce() {
    int[] runs = new int[50];
    try (Team team = new Team(4)) {
      for (int round = 0; round < 200; round++) {
        team.run(runs.length, task -> runs[task]++);
      }
    }
    assertThat(Arrays.stream(runs).distinct().toArray()).isEqualTo(new int[] {200});
  }

  private static GaussSeidel gaussSeidel(TableStructure structure, Team team) {
    GaussSeidel sweeps =
        new OptimalityOperator(structure, DISCOUNT, team)
            .gaussSeidel(structure.topology().order, Budget.unlimited());
    sweeps.select(0, structure.tables.states, 1e-6);
    return sweeps;
  }

  private static TableStructure structure(Zoo kind, int size) {
    return IndexedModel.of(kind.build(size, DISCOUNT)).steps().structure(0);
  }

  private static double bestQ(Tables tables, int s, double[] values) {
    double best = tables.isTerminal(s) ? 0 : Double.NEGATIVE_INFINITY;
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      best = Math.max(best, tables.reward[pair] + DISCOUNT * tables.mean(pair, values));
    }
    return best;
  }
}
