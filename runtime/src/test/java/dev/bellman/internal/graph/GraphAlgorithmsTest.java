package dev.bellman.internal.graph;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the algorithms against their definitions, on small random graphs. */
class GraphAlgorithmsTest {
  private static final int GRAPHS = 200;

  @Test
  void componentsHoldTheStatesThatReachEachOtherAndFollowTheirSuccessors() {
    for (int seed = 0; seed < GRAPHS; seed++) {
      ModelGraph graph = randomGraph(seed);
      int[] reach = closure(graph, pair -> true);
      int[] component = graph.components(graph.pairsOf(s -> true)).groupOf;

      for (int s = 0; s < graph.states; s++) {
        for (int t = 0; t < graph.states; t++) {
          assertThat(component[s] == component[t]).isEqualTo(has(reach[s], t) && has(reach[t], s));
          assertThat(has(reach[s], t) && component[t] > component[s]).isFalse();
        }
      }
    }
  }

  @Test
  void aVeryLongCycleOverflowsNoStack() {
    int nodes = 300_000;
    int[] next = IntStream.range(0, nodes).map(node -> (node + 1) % nodes).toArray();

    assertThat(Tarjan.components(IntStream.rangeClosed(0, nodes).toArray(), next).count)
        .isEqualTo(1);
  }

  @Test
  void endComponentsHoldThePairsOfEverySetThatIsClosedAndConnected() {
    for (int seed = 0; seed < GRAPHS; seed++) {
      ModelGraph graph = randomGraph(seed);
      Partition found = EndComponents.maximal(graph);

      BitSet internal = new BitSet();
      for (int set = 1; set < 1 << graph.states; set++) {
        int members = set;
        IntPredicate inside = pair -> staysIn(graph, pair, members);
        int[] reach = closure(graph, inside);
        if (states(set).allMatch(s -> reach[s] == members)) {
          IntStream.range(0, graph.pairs).filter(inside).forEach(internal::set);
          assertThat(states(set).map(s -> found.groups().groupOf[s]).distinct().count())
              .isEqualTo(1);
        }
      }
      assertThat(found.internal()).isEqualTo(internal);
    }
  }

  @Test
  void aGoalIsSureFromEverySetThatCanStayInsideAndAlwaysReachIt() {
    for (int seed = 0; seed < GRAPHS; seed++) {
      ModelGraph graph = randomGraph(seed);

      int sure = 0;
      for (int set = 1; set < 1 << graph.states; set += 2) {
        int members = set;
        int[] reach = closure(graph, pair -> staysIn(graph, pair, members));
        sure |= states(set).allMatch(s -> has(reach[s], 0)) ? set : 0;
      }
      assertThat(
              Attractors.surelyReaching(
                  graph, BitSet.valueOf(new long[] {1}), graph.pairsOf(s -> true)))
          .isEqualTo(BitSet.valueOf(new long[] {sure}));
    }
  }

  @Test
  void theHeapGivesUpItsLeastKeyAndOnlyLowersKeys() {
    Random random = new Random(1);
    Heap heap = new Heap(50);
    Map<Integer, Double> keys = new HashMap<>();

    for (int step = 0; step < 5000; step++) {
      if (keys.isEmpty() || random.nextInt(3) > 0) {
        int item = random.nextInt(50);
        double key = random.nextInt(40);
        assertThat(heap.offer(item, key))
            .isEqualTo(key < keys.getOrDefault(item, Double.MAX_VALUE));
        keys.merge(item, key, Math::min);
      } else {
        double least = Collections.min(keys.values());
        assertThat(heap.leastKey()).isEqualTo(least);
        assertThat(keys.remove(heap.poll())).isEqualTo(least);
      }
      assertThat(heap.isEmpty()).isEqualTo(keys.isEmpty());
    }
  }

  /** Every state has a dear step to the end, so more edges enter it than are relaxed at once. */
  @Test
  void withoutChanceDijkstraFindsTheShortestPathsOfBellmanAndFord() {
    int states = 3000;
    Random random = new Random(2);
    int[] target = random.ints(3L * states, 0, states).toArray();
    int[] cost = random.ints(3L * states, 8, 16).toArray();
    for (int s = 0; s < states; s++) {
      target[3 * s] = 0;
      cost[3 * s] = 8 + random.nextInt(200);
    }
    Mdp<Integer, Integer> mdp =
        Mdp.builder(IntStream.range(0, states).boxed().toList(), List.of(0, 1, 2))
            .discount(1)
            .transition((s, a, next) -> next.to(target[3 * s + a], 1))
            .build();
    int[] distance = IntStream.range(0, states).map(s -> s == 0 ? 0 : cost[3 * s]).toArray();
    // No shortest path costs more than 208, or has more than 26 steps.
    for (int round = 0; round < 26; round++) {
      for (int pair = 3; pair < target.length; pair++) {
        distance[pair / 3] = Math.min(distance[pair / 3], cost[pair] + distance[target[pair]]);
      }
    }

    ModelGraph graph = new ModelGraph(IndexedModel.of(mdp).tables(0), Budget.unlimited());
    int[] choice =
        new Dijkstra(graph, Groups.singletons(states), pair -> cost[pair])
            .spreadFrom(s -> s == 0)
            .choice;

    for (int s = 1; s < states; s++) {
      assertThat(cost[choice[s]] + distance[target[choice[s]]]).isEqualTo(distance[s]);
    }
  }

  private static ModelGraph randomGraph(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    int states = 2 + random.nextInt(6);
    int[] targets = random.ints(4L * states, 0, states).toArray();
    int[] kind = random.ints(2L * states, 0, 8).toArray();
    Mdp<Integer, Integer> mdp =
        Mdp.builder(IntStream.range(0, states).boxed().toList(), List.of(0, 1))
            .discount(1)
            .terminal(s -> kind[2 * s] == 0)
            .transition(
                (s, a, next) ->
                    next.to(targets[4 * s + 2 * a], 0.5)
                        .to(targets[4 * s + 2 * a + kind[2 * s + a] % 2], 0.5))
            .build();
    return new ModelGraph(IndexedModel.of(mdp).tables(0), Budget.unlimited());
  }

  /** For each state, the bits of those that it can reach. */
  private static int[] closure(ModelGraph graph, IntPredicate taken) {
    int[] reach = IntStream.range(0, graph.states).map(s -> 1 << s).toArray();
    for (int round = 0; round < graph.states; round++) {
      IntStream.range(0, graph.pairs)
          .filter(taken)
          .forEach(
              pair -> targets(graph, pair).forEach(t -> reach[graph.stateOf[pair]] |= reach[t]));
    }
    return reach;
  }

  private static boolean staysIn(ModelGraph graph, int pair, int set) {
    return has(set, graph.stateOf[pair]) && targets(graph, pair).allMatch(t -> has(set, t));
  }

  private static IntStream targets(ModelGraph graph, int pair) {
    return Arrays.stream(graph.target, graph.rowStart[pair], graph.rowStart[pair + 1]);
  }

  private static IntStream states(int set) {
    return BitSet.valueOf(new long[] {set}).stream();
  }

  private static boolean has(int set, int state) {
    return (set >> state & 1) == 1;
  }
}
