package dev.bellman.internal.total;

import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ModelGraph;
import java.util.BitSet;

/**
 * Turns the best options of a {@link Quotient} into a move for each state. The best Q is not enough
 * without discount: waiting for free ties with cashing in, and never cashes in.
 */
final class ProperPolicy {
  private ProperPolicy() {}

  /**
   * Gives each state of a node its first move among the options. A state of an end component that
   * has none heads for one that has, unless staying is as good.
   */
  static void choose(Quotient model, BitSet options, int[] choice) {
    ModelGraph graph = model.moves.graph;
    BitSet internal = model.partition.internal();
    BitSet best = new BitSet(graph.pairs);
    BitSet resting = model.moves.resting;
    BitSet staying = new BitSet();
    for (int node = 1; node < model.nodes; node++) {
      for (int option = model.optionStart[node]; option < model.optionStart[node + 1]; option++) {
        if (options.get(option) && model.moveOf[option] == Quotient.STAY) {
          staying.set(node);
        } else if (options.get(option)) {
          best.set(model.moveOf[option]);
        }
      }
    }
    internal.stream()
        .filter(move -> staying.get(model.nodeOf[graph.stateOf[move]]))
        .filter(move -> resting == null || resting.get(move))
        .forEach(best::set);
    BitSet open = new BitSet();
    for (int s = 0; s < graph.states; s++) {
      if (model.nodeOf[s] > 0) {
        choice[s] = graph.firstPair(s, best);
        open.set(s, choice[s] < 0);
      }
    }
    if (!open.isEmpty()) {
      BitSet merged = graph.statesOf(internal);
      int[] route = Dijkstra.toward(graph, s -> merged.get(s) && !open.get(s), internal::get);
      open.stream().forEach(s -> choice[s] = route[s]);
    }
  }
}
