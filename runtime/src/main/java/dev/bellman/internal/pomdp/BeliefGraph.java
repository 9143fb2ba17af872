package dev.bellman.internal.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.internal.pomdp.BeliefNode.Expansion;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * An upper bound for a model without a horizon whose beliefs recur. Each belief met is a node that
 * is found again by its hash, so value iteration on the graph goes round a loop at the cost of a
 * few additions. An action that has been expanded has Q(b, a) ≤ b · rₐ + γ Σₒ (λₒ U(nₒ) + restₒ),
 * where λₒ is the largest share of the node nₒ that fits into bᵃᵒ, and the rest is valued at the
 * ceiling. A node is also worth at most Σ b(s) U(s), the mix of its corners, which are nodes too.
 * That makes it the augmented model of GapMin (Poupart, Kim and Kim), with the simplest
 * interpolation.
 */
final class BeliefGraph {
  private record Candidate(
      BeliefNode node, double occupancy, double priority, boolean isMeasured) {}

  /** Stands in for a candidate's gap, which is costly to measure, until its turn comes. */
  private double widestGap = 1;

  private final Search search;
  private final OutwardRounding rounding;
  private final Budget budget;
  private final SawtoothBound sawtooth;
  private final Map<Long, BeliefNode> byHash = new HashMap<>();
  private final List<BeliefNode> nodes = new ArrayList<>();
  private final @Nullable BeliefNode[] corners;

  BeliefGraph(Search search, SawtoothBound sawtooth) {
    this.search = search;
    this.sawtooth = sawtooth;
    rounding = search.rounding();
    budget = search.budget();
    corners = new BeliefNode[search.model().states];
  }

  /** A bound on the optimum; infinite unless the belief is that of a node. */
  double upper(UnnormalizedBelief belief) {
    BeliefNode node = belief.mass > 0 ? byHash.get(hash(belief.normalized())) : null;
    if (node == null || !node.belief.support.equals(belief.support)) {
      return Double.POSITIVE_INFINITY;
    }
    double share = share(node, belief);
    return share > 0 ? share * node.upper + rest(node, share, belief) : Double.POSITIVE_INFINITY;
  }

  /** Grows by half where most is at stake, and lowers all bounds. */
  void grow(List<UnnormalizedBelief> starts, AlphaVectors lower, double gap) {
    findOccupancy(starts);
    expandMostPromising(lower);
    double drop = Double.POSITIVE_INFINITY;
    for (int sweep = 0;
        sweep < Tuning.MAX_GRAPH_SWEEPS && drop > Tuning.GRAPH_SETTLED * gap;
        sweep++) {
      budget.checkClock();
      drop = 0;
      for (int i = nodes.size() - 1; i >= 0; i--) {
        drop = Math.max(drop, backUp(nodes.get(i)));
      }
    }
    findOccupancy(starts);
  }

  /** Half of the memory is kept for the other bounds. */
  boolean hasRoom() {
    return search.storage().room() > Storage.MAX_STORED / 2;
  }

  /** At most so many of the nodes that are visited, the most visited first. */
  List<BeliefNode> mostVisited(int count) {
    return nodes.stream()
        .filter(node -> node.occupancy > 0)
        .sorted(Comparator.comparingDouble(node -> -node.occupancy))
        .limit(count)
        .collect(toList());
  }

  /** Expands by occupancy times gap. */
  private void expandMostPromising(AlphaVectors lower) {
    PriorityQueue<Candidate> open =
        new PriorityQueue<>(Comparator.comparingDouble(candidate -> -candidate.priority));
    nodes.forEach(node -> offer(open, node, node.occupancy));
    int size = nodes.size() + Math.max(Tuning.MIN_GRAPH_GROWTH, nodes.size() / 2);
    double widest = 0;
    while (!open.isEmpty() && nodes.size() < size && hasRoom()) {
      budget.checkClock();
      Candidate next = open.remove();
      if (next.node.best() != null) {
        continue;
      }
      if (next.isMeasured) {
        Expansion best = expandUntilBestIsKnown(next.node);
        for (int k = 0; k < best.next.length; k++) {
          offer(open, best.next[k], next.occupancy * best.share[k]);
        }
      } else {
        AlphaVectors.Choice known = lower.best(next.node.belief, budget);
        double gap = known == null ? 0 : next.node.upper - known.value;
        if (gap > 0) {
          open.add(new Candidate(next.node, next.occupancy, next.occupancy * gap, true));
          widest = Math.max(widest, gap);
        }
      }
    }
    widestGap = widest;
  }

  private void offer(PriorityQueue<Candidate> open, BeliefNode node, double occupancy) {
    if (occupancy > 0 && node.best() == null) {
      open.add(new Candidate(node, occupancy, occupancy * widestGap, false));
    }
  }

  private void findOccupancy(List<UnnormalizedBelief> starts) {
    for (BeliefNode node : nodes) {
      node.occupancy = 0;
      node.arriving = 0;
    }
    for (UnnormalizedBelief start : starts) {
      if (start.mass > UnnormalizedBelief.NEGLIGIBLE) {
        node(start.normalized()).arriving += start.mass;
      }
    }
    for (int sweep = 0; sweep < Tuning.MAX_OCCUPANCY_SWEEPS; sweep++) {
      budget.spend((long) Tuning.LINK_WORK * nodes.size());
      for (BeliefNode node : nodes) {
        if (node.arriving > 0) {
          passOn(node);
        }
      }
    }
  }

  /** Sends a node's new visits to the nodes that its bound rests on. */
  private void passOn(BeliefNode node) {
    double visits = node.arriving;
    node.arriving = 0;
    node.occupancy += visits;
    Expansion best = node.best();
    if (best != null) {
      for (int k = 0; k < best.next.length; k++) {
        best.next[k].arriving += visits * best.share[k];
      }
      budget.spend(node.q.length + (long) Tuning.LINK_WORK * best.next.length);
    } else if (node.belief.weight.length > 1) {
      for (int i = 0; i < node.belief.weight.length; i++) {
        corner(node, i).arriving += visits * node.belief.weight[i];
      }
      budget.spend(node.q.length + 4L * node.belief.weight.length);
    }
  }

  /** Lowers a node's bounds, and returns by how much its own fell. */
  private double backUp(BeliefNode node) {
    double bound = Double.NEGATIVE_INFINITY;
    long links = 1;
    for (int a = 0; a < node.q.length; a++) {
      Expansion expansion = node.expansions[a];
      if (expansion != null) {
        double sum = expansion.constant;
        for (int k = 0; k < expansion.next.length; k++) {
          sum += expansion.share[k] * expansion.next[k].upper;
        }
        node.q[a] = Math.min(node.q[a], sum);
        links += 1 + expansion.next.length;
      }
      bound = Math.max(bound, node.q[a]);
    }
    if (node.best() == null && node.belief.weight.length > 1) {
      double mix = 0;
      for (int i = 0; i < node.belief.weight.length; i++) {
        mix += node.belief.weight[i] * corner(node, i).upper;
      }
      bound = Math.min(bound, mix);
      budget.spend(4L * node.belief.weight.length);
    }
    budget.spend(2L * node.q.length + Tuning.LINK_WORK * links);
    // Where no action is available, no policy comes this way and any number is a bound.
    bound = bound == Double.NEGATIVE_INFINITY ? 0 : rounding.up(bound);
    double before = node.upper;
    node.upper = Math.min(before, bound);
    return before - node.upper;
  }

  private Expansion expandUntilBestIsKnown(BeliefNode node) {
    Expansion best = node.best();
    while (best == null) {
      budget.checkClock();
      node.expansions[node.bestAction()] = expand(node, node.bestAction());
      backUp(node);
      best = node.best();
    }
    return best;
  }

  private Expansion expand(BeliefNode node, int action) {
    double discount = search.model().discount;
    double constant = search.lookahead().gainUp(0, node.belief, action);
    Map<BeliefNode, Double> shares = new LinkedHashMap<>();
    for (Lookahead.Branch branch : search.lookahead().branches(0, node.belief, action)) {
      // Less likely branches are covered by the absolute margin of the reward.
      if (branch.belief.mass > UnnormalizedBelief.NEGLIGIBLE) {
        BeliefNode next = node(branch.belief.normalized());
        double share = share(next, branch.belief);
        constant += discount * rest(next, share, branch.belief);
        shares.merge(next, discount * share, Double::sum);
      }
    }
    search.storage().add(1, 8 + 2L * shares.size());
    return new Expansion(
        constant,
        shares.keySet().toArray(new BeliefNode[0]),
        shares.values().stream().mapToDouble(share -> share).toArray());
  }

  /** The largest share of a node's belief that fits into another on the same states. */
  private double share(BeliefNode node, UnnormalizedBelief belief) {
    double share = belief.mass;
    for (int i = 0; i < belief.weight.length; i++) {
      if (node.belief.weight[i] > 0) {
        share = Math.min(share, belief.weight[i] / node.belief.weight[i]);
      }
    }
    return rounding.down(share);
  }

  /**
   * What the weight outside that share is worth at most. The margin is for the rounding of the
   * weights, as in {@link SawtoothBound#value}, and once more for that of the two masses.
   */
  private double rest(BeliefNode node, double share, UnnormalizedBelief belief) {
    double outside = belief.mass - share * node.belief.mass + 3 * rounding.relative * belief.mass;
    return outside * sawtooth.ceiling + rounding.absolute;
  }

  private BeliefNode node(UnnormalizedBelief normalized) {
    long hash = hash(normalized);
    budget.spend(256 + 32L * normalized.weight.length);
    BeliefNode node = byHash.get(hash);
    if (node == null || !node.belief.support.equals(normalized.support)) {
      node = new BeliefNode(normalized, sawtooth.actionBounds(normalized, budget));
      byHash.put(hash, node);
      nodes.add(node);
      search.storage().add(1, 32 + 2L * (normalized.weight.length + node.q.length));
      addCorners(node);
      backUp(node);
    }
    return node;
  }

  private void addCorners(BeliefNode node) {
    int[] states = node.belief.support.states;
    if (states.length == 1) {
      corners[states[0]] = node;
    }
    for (int state : states) {
      if (corners[state] == null) {
        node(UnnormalizedBelief.certain(state));
      }
    }
  }

  private BeliefNode corner(BeliefNode node, int position) {
    return Objects.requireNonNull(corners[node.belief.support.states[position]]);
  }

  /** A collision costs only precision, since {@link #share} measures how alike two beliefs are. */
  private static long hash(UnnormalizedBelief normalized) {
    long hash = normalized.support.hashCode();
    for (double weight : normalized.weight) {
      // Rounding to nearest keeps numbers such as 0.5 away from the edge between two hashes.
      long bits =
          (Double.doubleToLongBits(weight) + (1L << (Tuning.IGNORED_BITS - 1)))
              >> Tuning.IGNORED_BITS;
      hash = (Long.rotateLeft(hash, 29) + bits) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }
}
