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
import java.util.stream.IntStream;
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
    Mdp<Integer, Integer> queues = twoQueues(room);
    Reachability<Integer, Integer> filling =
        Reachability.of(queues, s -> s == room * room - 1).avoiding(s -> s == 78 || s == 52);

    double least = filling.min().fromStart();

    assertThat(least).isWithin(2e-7 * least).of(filling.within(200_000).min().fromStart());
  }

  /**
   * Both queues are stable, so most policies stay near empty for ages before anything is decided.
   */
  @Test
  void theLeastChanceInTwoLongQueuesIsFoundAndAttained() {
    int room = 173;
    Reachability<Integer, Integer> filling =
        Reachability.of(twoQueues(room), s -> s == 111 * room + 107)
            .avoiding(s -> s == 141 * room + 7 || s == 140 * room + 136);

    Reachability.Result<Integer, Integer> least = filling.min();

    assertThat(least.relativeErrorBound()).isAtMost(1e-7);
    double chance = least.fromStart();
    assertThat(filling.under(least.policy()).fromStart()).isWithin(4e-7 * chance).of(chance);
  }

  /** Far from any pit, play can wait for longer than a bonus for each step could prove. */
  @Test
  void theLeastChanceOfAPitIsWhatValueIterationFromAboveComesTo() {
    int side = 100;
    int goal = side * side - 1;
    IntPredicate pit = s -> s > 0 && s < goal && new SplittableRandom(s).nextDouble() < 0.01;
    Mdp<Integer, Integer> field = Tasks.grid(side, 0.05, 0.05, s -> false).initial(0).build();
    double[] chance = new double[goal + 1];
    Arrays.fill(chance, 0, goal, 1);
    int[] running = IntStream.range(0, goal).filter(pit.negate()).toArray();
    for (int sweep = 0; sweep < 1000; sweep++) {
      for (int i = 0; i < running.length; i++) {
        int s = running[sweep % 2 == 0 ? i : running.length - 1 - i];
        double sum = 0;
        double best = 1;
        for (int way = 0; way < 4; way++) {
          sum += chance[Tasks.move(side, side, s, way)];
          best = Math.min(best, chance[Tasks.move(side, side, s, way)]);
        }
        chance[s] = 0.05 * sum + 0.8 * best;
      }
    }

    Reachability.Result<Integer, Integer> least =
        Reachability.of(field, pit::test).avoiding(s -> s == goal).min();

    for (int s : running) {
      assertThat(least.from(s)).isWithin(2e-7 * chance[s]).of(chance[s]);
    }
  }

  @Test
  void aChainThatSoonEndsIsProvedOnItsOwnRows() {
    Mdp<Integer, Integer> scattering =
        Tasks.numbered(211, 1)
            .transition((s, a, next) -> next.to((7 * s + 3) % 211, 0.37).otherwise(s * s % 211))
            .build();

    assertThat(methods(scattering, 5, 1, 4, 9, 16)).doesNotContain("Quotient");
  }

  private static Mdp<Integer, Integer> twoQueues(int room) {
    return Tasks.numbered(room * room, 2)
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
  }
}
