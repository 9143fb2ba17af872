package dev.bellman.internal.pomdp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The sets of states that an agent may find possible, and the actions that are safe in each: those
 * that are available throughout the set and lead only to sets that have a safe action. That is the
 * greatest fixed point of a safety game on the subset construction, found backwards from the dead
 * ends.
 */
final class SupportGraph {
  /** How much the agent remembers. Less makes a smaller graph, and fewer actions safe. */
  enum Memory {
    NOTHING,
    LAST_OBSERVATION,
    EVERYTHING
  }

  private static final int MAX_NODES = 200_000;

  static final class Node {
    final int t;
    final Support support;

    /** For each safe action, the node that each observation leads to. */
    final Map<Integer, Map<Integer, Node>> next = new TreeMap<>();

    private final List<Edge> entering = new ArrayList<>();

    private Node(int t, Support support) {
      this.t = t;
      this.support = support;
    }
  }

  private record Edge(Node from, int action) {}

  private record Key(int t, Support support) {}

  /** In order of step. */
  final List<Node> nodes = new ArrayList<>();

  private final HiddenModel model;
  private final Search search;
  private final Memory memory;
  private final Support live;
  private final Map<Key, Node> known = new HashMap<>();
  private final Map<Long, Support> emitting = new HashMap<>();
  private final List<Node> deadEnds = new ArrayList<>();
  private final List<Node> roots = new ArrayList<>();
  private long size;

  SupportGraph(Search search, Memory memory) {
    this.search = search;
    model = search.model();
    this.memory = memory;
    live = model.liveStates();
  }

  /** Finds the nodes that follow from the given beliefs, and their safe actions. */
  void explore(int t, List<UnnormalizedBelief> beliefs) {
    if (memory == Memory.NOTHING) {
      roots.add(node(t, live));
    } else {
      beliefs.forEach(belief -> roots.add(node(t, belief.support)));
    }
    for (int i = 0; i < nodes.size(); i++) {
      search.budget().checkClock();
      if (!model.isOver(nodes.get(i).t)) {
        expand(nodes.get(i));
      }
    }
    Deque<Node> unsafe = new ArrayDeque<>(deadEnds);
    while (!unsafe.isEmpty()) {
      for (Edge edge : unsafe.remove().entering) {
        if (edge.from.next.remove(edge.action) != null && edge.from.next.isEmpty()) {
          unsafe.add(edge.from);
        }
      }
    }
  }

  /** Whether every available action is safe. */
  boolean isAllSafe() {
    return deadEnds.isEmpty();
  }

  void requireSafeStart() {
    for (Node root : roots) {
      if (!model.isOver(root.t) && root.next.isEmpty()) {
        throw new Unsolvable(Unsolvable.Reason.NO_SAFE_POLICY, deadEnds.get(0).support.states);
      }
    }
  }

  private void expand(Node node) {
    for (int action = 0; action < model.actions; action++) {
      if (model.allows(node.t, node.support, action)) {
        Map<Integer, Node> targets = new LinkedHashMap<>();
        Edge edge = new Edge(node, action);
        for (Lookahead.Branch branch : search.lookahead().branches(node.t, node.support, action)) {
          Node target = node(model.after(node.t), remembered(action, branch));
          target.entering.add(edge);
          targets.put(branch.observation, target);
          size += 10 + (model.hasHorizon() ? 0 : 4L * branch.belief.weight.length);
        }
        node.next.put(action, targets);
        size += 2L * node.support.size() + 48;
      }
    }
    if (node.next.isEmpty()) {
      deadEnds.add(node);
    }
    boolean blind = memory == Memory.NOTHING;
    if (size > search.storage().room() || (!blind && nodes.size() > MAX_NODES)) {
      throw new Unsolvable(
          blind ? Unsolvable.Reason.TOO_LARGE : Unsolvable.Reason.TOO_MANY_SUPPORTS);
    }
  }

  private Support remembered(int action, Lookahead.Branch branch) {
    return switch (memory) {
      case NOTHING -> live;
      case LAST_OBSERVATION ->
          emitting.computeIfAbsent(
              (long) (model.sensor.dependsOnAction() ? action : 0) << 32 | branch.observation,
              key -> statesEmitting(action, branch.observation));
      case EVERYTHING -> branch.belief.support;
    };
  }

  private Support statesEmitting(int action, int observation) {

    return new Support(
        IntStream.of(live.states)
            .filter(s -> model.sensor.mayShow(action, s, observation))
            .toArray());
  }

  private Node node(int t, Support support) {
    return known.computeIfAbsent(
        new Key(t, support),
        key -> {
          nodes.add(new Node(t, support));
          return nodes.get(nodes.size() - 1);
        });
  }
}
