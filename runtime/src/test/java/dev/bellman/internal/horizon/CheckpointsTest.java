package dev.bellman.internal.horizon;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.Zoo;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long horizons keep only some steps' values. */
class CheckpointsTest {
  private static final int HORIZON = 47;

  /** Each step pays 0.1 until the end of a line, so V(t, s) = 0.1 min(steps left, cells left). */
  @ParameterizedTest
  @CsvSource({"true, 0", "false, 0", "true, 2e-15", "false, 2e-15"})
  void recomputedValuesAreWithinTheBound(boolean optimal, double tolerance) {
    StepTables steps =
        IndexedModel.of(
                Mdp.builder(IntStream.range(0, 60).boxed().toList(), List.of("walk"))
                    .horizon(HORIZON)
                    .terminal(s -> s == 59)
                    .transition((s, a) -> s + 1)
                    .reward(s -> 0.1)
                    .build())
            .steps();
    BackwardInduction induction = induction(steps, tolerance).keepingAtMost(0);
    ValuesByStep found =
        optimal
            ? induction.solve()
            : induction.evaluate(t -> PolicyTable.uniform(steps.tables(0)), false);

    assertThat(induction.bytes()).isLessThan(induction(steps, tolerance).bytes() / 2);
    assertThat(found.bound).isAtMost(tolerance > 0 ? tolerance : 1e-12);
    for (int i = 0; i <= HORIZON; i++) {
      int t = i * 11 % (HORIZON + 1);
      for (int s = 0; s < 60; s++) {
        double error = Math.fma(0.1, Math.min(HORIZON - t, 59 - s), -found.values(t)[s]);
        assertThat(Math.abs(error)).isAtMost(found.bound);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"MACHINE", "SLIPPERY_FIELD", "STOCK", "RAGGED_WITH_EXITS"})
  void packedChoicesAttainTheRecomputedValues(Zoo kind) {
    StepTables steps = IndexedModel.of(kind.build(400, 1)).steps();
    Tables tables = steps.tables(0);
    ValuesByStep found = induction(steps, 0).keepingAtMost(0).solve();

    for (int t = 0; t < HORIZON; t++) {
      for (int s = 0; s < tables.states; s++) {
        int pair = found.choices.pair(t, s);
        assertThat(pair < 0 ? tables.isTerminal(s) : tables.stateOf(pair) == s).isTrue();
        double q = pair < 0 ? 0 : tables.reward[pair] + tables.mean(pair, found.values(t + 1));
        assertThat(found.values(t)[s]).isWithin(1e-9).of(q);
      }
    }
  }

  private static BackwardInduction induction(StepTables steps, double tolerance) {
    Tolerance accuracy = Tolerance.of(tolerance, steps.all());
    return new BackwardInduction(
        steps::structure, HORIZON, steps.finalValues(), 1, accuracy, Budget.unlimited());
  }
}
