package dev.bellman.episodes;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.analysis.Reachability;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.ReachabilitySolver;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Chances in models where play goes on for very long before it is decided. */
class RareEndingsTest {
  /** Each of twelve parts fails with its own tiny chance, and is soon mended. */
  @Test
  void aChainThatMixesLongBeforeItEndsIsStoppedWhereItLingers() {
    Mdp<Integer, Integer> plant =
        Tasks.numbered(1 << 12, 1)
            .initial(0)
            .transition(
                (s, a, next) -> {
                  for (int part = 0; part < 12; part++) {
                    next.to(s ^ 1 << part, (s >> part & 1) == 0 ? 1e-7 : 0.05);
                  }
                  next.otherwise(s);
                })
            .build();

    // The three patterns are alike, so each is the first with the same chance.
    Reachability.Result<Integer, Integer> first =
        Reachability.of(plant, s -> s == 0xF00)
            .avoiding(s -> s == 0x0F0 || s == 0x00F)
            .under(plant.uniformPolicy());

    assertThat(first.relativeErrorBound()).isAtMost(1e-7);
    assertThat(first.fromStart()).isWithin(first.errorBound()).of(1.0 / 3);
    assertThat(first.from(0xFFF)).isWithin(first.errorBound()).of(1.0 / 3);
    assertThat(first.from(0xF01)).isWithin(1e-5).of(0.2 + 0.8 / 3);
    Set<String> methods = methods(plant, 0xF00, 0x0F0, 0x00F);
    assertThat(methods).contains("Renewal");
    assertThat(methods).doesNotContain("WideProof");
  }

  @Test
  void aSmallChainThatEndsAsSlowlyIsEliminatedExactly() {
    Mdp<Integer, Integer> drawnToTheMiddle =
        Tasks.numbered(121, 1)
            .transition(
                (s, a, next) ->
                    next.to(Math.max(0, s - 1), s < 60 ? 0.1 : 0.9).otherwise(Math.min(120, s + 1)))
            .build();

    assertThat(methods(drawnToTheMiddle, 120, 0)).contains("WideProof");
  }

  private static Set<String> methods(Mdp<Integer, Integer> chain, int goal, int... avoided) {
    Tables tables = IndexedModel.of(chain).tables(0);
    BitSet won = new BitSet();
    won.set(goal);
    BitSet lost = new BitSet();
    Arrays.stream(avoided).forEach(lost::set);
    Budget budget = Budget.unlimited();
    Tolerance tolerance = Tolerance.of(1e-7).relativeToEach();
    ReachabilitySolver.evaluate(tables, PolicyTable.uniform(tables), won, lost, tolerance, budget);
    return budget.methods();
  }

  @Test
  void theGreatestChanceAmongPitsIsThatOfValueIteration() {
    int side = 40;
    IntPredicate pit = s -> s > 0 && new SplittableRandom(s).nextDouble() < 0.03;
    int goal = side * side - 1;
    Mdp<Integer, Integer> field = Tasks.grid(side, 0.05, 0.05, s -> false).initial(0).build();
    Reachability<Integer, Integer> crossing =
        Reachability.of(field, s -> s == goal).avoiding(pit::test);

    Reachability.Result<Integer, Integer> best = crossing.max();

    assertThat(best.relativeErrorBound()).isAtMost(1e-7);
    assertThat(best.fromStart()).isWithin(2e-7).of(crossing.within(20_000).max().fromStart());
    assertThat(best.fromStart()).isWithin(3e-7).of(crossing.under(best.policy()).fromStart());
  }

  @Test
  void theLeastChanceOfAFarStateInTwoQueuesIsThatOfValueIteration() {
    int room = 12;
    Mdp<Integer, Integer> queues =
        Tasks.numbered(room * room, 2)
            .initial(0)
            .transition(
                (s, helped, next) -> {
                  next.to(s / room < room - 1 ? s + room : s, 0.27);
                  if (s >= room && s % room < room - 1) {
                    next.to(s - room + 1, helped == 0 ? 0.4 : 0.26);
                  }
                  next.to(s % room > 0 ? s - 1 : s, helped == 1 ? 0.4 : 0.26).otherwise(s);
                })
            .build();
    Reachability<Integer, Integer> filling =
        Reachability.of(queues, s -> s == room * room - 1).avoiding(s -> s == 78 || s == 52);

    double least = filling.min().fromStart();

    assertThat(least).isWithin(2e-7 * least).of(filling.within(200_000).min().fromStart());
  }
}
