package dev.bellman.internal.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * The policy of a discounted model as a finite-state controller (Hansen). Backups extend a plan by
 * one step each, so a policy that comes round to its start needs thousands of them. Here the
 * vectors that the policy uses are linked to each other in place of their predecessors, which
 * closes such loops at once, and {@link PlanBackup} is iterated to its fixed point. If the values
 * then exceed their backup by at most e, they are earned once they are lowered by e / (1 − γ).
 */
final class PolicyGraph {
  private final Search search;
  private final AlphaVectors lower;

  /** A vector, restricted to the states of the first belief that chose it. */
  private record Key(Plan vector, Support support) {}

  private record Arrival(Plan node, UnnormalizedBelief belief) {}

  private final Map<Key, Plan> nodes = new HashMap<>();
  private final PriorityQueue<Arrival> open =
      new PriorityQueue<>(Comparator.comparingDouble(arrival -> -arrival.belief.mass));
  private final List<PlanBackup> backups = new ArrayList<>();
  private boolean mayGrow = true;

  private PolicyGraph(Search search, AlphaVectors lower) {
    this.search = search;
    this.lower = lower;
  }

  /** Adds the controller's vectors if they are better at the start, for about so much work. */
  static void improve(
      Search search, AlphaVectors lower, List<UnnormalizedBelief> starts, double gap, long work) {
    if (search.model().hasHorizon() || search.model().discount == 1) {
      return;
    }
    PolicyGraph graph = new PolicyGraph(search, lower);
    List<Plan> first = starts.stream().map(graph::nodeFor).collect(toList());
    double before = value(first, starts);
    graph.link(search.budget().work() + work / 4);
    if (graph.evaluate(Tuning.CONTROLLER_PRECISION * gap, search.budget().work() + work)
        && value(first, starts) > before + Tuning.CONTROLLER_PRECISION * gap) {
      graph.backups.forEach(backup -> lower.add(backup.plan, search.budget()));
    }
  }

  private static double value(List<Plan> first, List<UnnormalizedBelief> starts) {
    return IntStream.range(0, starts.size())
        .mapToDouble(i -> Vectors.dot(starts.get(i).weight, first.get(i).values))
        .sum();
  }

  /** A node for the best vector; or, once the graph may not grow, that vector as it is. */
  private Plan nodeFor(UnnormalizedBelief belief) {
    AlphaVectors.Choice best = Objects.requireNonNull(lower.best(belief, search.budget()));
    Key key = new Key(best.plan, belief.support);
    if (mayGrow && !nodes.containsKey(key)) {
      Plan node = new Plan(0, belief.support, best.plan.action, best.values(search.rounding()));
      nodes.put(key, node);
      open.add(new Arrival(node, belief));
    }
    return nodes.getOrDefault(key, best.plan);
  }

  /** Follows the policy from the start, through the likeliest beliefs first. */
  private void link(long maxWork) {
    long footprint = 0;
    while (!open.isEmpty()) {
      search.budget().checkClock();
      mayGrow = search.budget().work() < maxWork && footprint < search.storage().room() / 2;
      Arrival arrival = open.remove();
      Map<Integer, List<Plan>> followers = new LinkedHashMap<>();
      for (Lookahead.Branch branch :
          search.lookahead().branches(0, arrival.belief, arrival.node.action)) {
        followers.put(branch.observation, List.of(nodeFor(branch.belief)));
        footprint += 32 + 4L * branch.belief.weight.length;
      }
      arrival.node.setFollowers(followers);
      backups.add(new PlanBackup(search, arrival.node));
    }
    Collections.reverse(backups);
  }

  /** Finds values that are at most their own backup, and says whether that was verified. */
  private boolean evaluate(double precision, long maxWork) {
    double decay = 1 - search.model().discount;
    double change = Double.POSITIVE_INFINITY;
    while (change > decay * precision && search.budget().work() < maxWork) {
      change = 0;
      for (PlanBackup backup : backups) {
        double[] values = backup.compute();
        for (int i = 0; i < values.length; i++) {
          change = Math.max(change, Math.abs(values[i] - backup.plan.values[i]));
        }
        backup.plan.values = values;
      }
    }
    double excess = 0;
    double largest = 0;
    for (PlanBackup backup : backups) {
      double[] values = backup.compute();
      for (int i = 0; i < values.length; i++) {
        excess = Math.max(excess, backup.plan.values[i] - values[i]);
        largest = Math.max(largest, Math.abs(values[i]));
      }
    }
    // Lowering all values by d lowers their backups by at most γ d.
    double drop = (excess + search.rounding().relative * largest) / decay;
    for (PlanBackup backup : backups) {
      backup.plan.values = Arrays.stream(backup.plan.values).map(v -> v - drop).toArray();
    }
    return backups.stream().allMatch(PlanBackup::holds);
  }
}
