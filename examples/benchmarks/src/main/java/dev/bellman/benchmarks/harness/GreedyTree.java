package dev.bellman.benchmarks.harness;

import dev.bellman.MarkovChain;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Solution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The plain way to a small tree, which shares no code with {@code PolicyTree}. Each state's
 * advantages are weighed by the optimal policy's visits. The leaf whose best split saves most is
 * split, over all states and all thresholds. A leaf has one action, and where that is unavailable
 * takes the nearest in the model's order.
 */
final class GreedyTree<S, A> {
  /** States that are never visited still break ties. */
  private static final double LEAST_VISITS = 1e-12;

  private final Mdp<S, A> mdp;
  private final List<S> states;
  private final double[][] features;
  private final double[][] costs;
  private final List<Leaf> leaves = new ArrayList<>();

  /** Some states, their best action, and their best split. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Leaf(int[] members, int action, int feature, double threshold, double saving) {}

  GreedyTree(Solution<S, A> best, Mdp<S, A> started, List<ToDoubleFunction<S>> coordinates) {
    mdp = best.model();
    states = mdp.states().stream().filter(state -> !mdp.isTerminal(state)).toList();
    features =
        coordinates.stream()
            .map(feature -> states.stream().mapToDouble(feature).toArray())
            .toArray(double[][]::new);
    MarkovChain.Occupancy<S, A> visits = MarkovChain.of(started, best.policy()).occupancy();
    costs = new double[states.size()][mdp.actions().size()];
    for (int s = 0; s < costs.length; s++) {
      S state = states.get(s);
      double weight = visits.of(state) + LEAST_VISITS;
      List<A> offered = mdp.actions(state);
      Arrays.setAll(costs[s], a -> weight * Math.abs(best.advantage(state, nearest(offered, a))));
    }
    leaves.add(leaf(IntStream.range(0, costs.length).toArray()));
  }

  /** Grows the tree to so many leaves, and gives its policy. */
  Policy<S, A> grownTo(int count) {
    while (leaves.size() < count) {
      Leaf most = leaves.stream().max(Comparator.comparingDouble(Leaf::saving)).orElseThrow();
      if (most.feature < 0) {
        break;
      }
      double[] feature = features[most.feature];
      leaves.remove(most);
      leaves.add(
          leaf(IntStream.of(most.members).filter(s -> feature[s] <= most.threshold).toArray()));
      leaves.add(
          leaf(IntStream.of(most.members).filter(s -> feature[s] > most.threshold).toArray()));
    }
    Map<S, A> chosen = new HashMap<>();
    for (Leaf leaf : leaves) {
      for (int s : leaf.members) {
        chosen.put(states.get(s), nearest(mdp.actions(states.get(s)), leaf.action));
      }
    }
    return Policy.of(chosen::get);
  }

  private A nearest(List<A> offered, int wanted) {
    for (int step = 0; ; step++) {
      int place = wanted + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
      if (place >= 0
          && place < mdp.actions().size()
          && offered.contains(mdp.actions().get(place))) {
        return mdp.actions().get(place);
      }
    }
  }

  private Leaf leaf(int[] members) {
    double[] total = new double[mdp.actions().size()];
    IntStream.of(members).forEach(s -> add(total, costs[s], 1));
    int action = cheapest(total);
    Leaf best = new Leaf(members, action, -1, 0, Double.NEGATIVE_INFINITY);
    for (int f = 0; f < features.length; f++) {
      TreeMap<Double, double[]> byValue = new TreeMap<>();
      for (int s : members) {
        add(byValue.computeIfAbsent(features[f][s], x -> new double[total.length]), costs[s], 1);
      }
      double[] below = new double[total.length];
      double[] above = total.clone();
      for (Map.Entry<Double, double[]> cut : byValue.headMap(byValue.lastKey()).entrySet()) {
        add(below, cut.getValue(), 1);
        add(above, cut.getValue(), -1);
        double saving = total[action] - below[cheapest(below)] - above[cheapest(above)];
        best = saving > best.saving ? new Leaf(members, action, f, cut.getKey(), saving) : best;
      }
    }
    return best;
  }

  private static void add(double[] sum, double[] row, int sign) {
    Arrays.setAll(sum, a -> sum[a] + sign * row[a]);
  }

  private static int cheapest(double[] costs) {
    int best = 0;
    for (int a = 1; a < costs.length; a++) {
      best = costs[a] < costs[best] ? a : best;
    }
    return best;
  }
}
