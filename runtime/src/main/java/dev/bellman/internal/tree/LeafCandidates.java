package dev.bellman.internal.tree;

import dev.bellman.internal.tree.Sample.Points;
import dev.bellman.internal.tree.Tree.Amount;
import dev.bellman.internal.tree.Tree.Leaf;
import dev.bellman.internal.tree.Tree.Preference;
import dev.bellman.internal.tree.Tree.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The few leaves that a search may use. Points vote for the leaves that take their optimal action:
 * all of them together, and those that each leaf of the present tree gets wrong.
 */
final class LeafCandidates {
  private final Decisions decisions;
  private final int[] optimal;
  private final Points points;
  private final Set<Leaf> found = new LinkedHashSet<>();

  private LeafCandidates(Decisions decisions, int[] optimal, Points points) {
    this.decisions = decisions;
    this.optimal = optimal;
    this.points = points;
  }

  /** The plainest come first. {@code regret} is by point, under the tree. */
  static List<Leaf> of(Arena arena, Points points, Tree tree, double[] regret) {
    Decisions decisions = arena.decisions;
    LeafCandidates candidates = new LeafCandidates(decisions, arena.optimum.choice(), points);
    int[] all = IntStream.range(0, points.numbers().length).toArray();
    if (decisions.actions <= Tuning.COMMON_ACTIONS) {
      IntStream.range(0, decisions.actions).forEach(action -> candidates.add(action, all, 2));
    }
    candidates.elect(all, Tuning.COMMON_ACTIONS, 3);
    candidates.addOwn(tree);
    Map<Leaf, List<Integer>> wrong = new LinkedHashMap<>();
    for (int i : all) {
      int point = points.numbers()[i];
      if (regret[point] > 0) {
        Leaf leaf = decisions.leaf(tree, point / decisions.states, point % decisions.states);
        wrong.computeIfAbsent(leaf, key -> new ArrayList<>()).add(i);
      }
    }
    for (List<Integer> voters : wrong.values()) {
      candidates.elect(voters.stream().mapToInt(i -> i).toArray(), 2, 1);
    }
    List<Leaf> leaves = new ArrayList<>(candidates.found);
    leaves.sort(Comparator.comparingInt(LeafCandidates::length));
    return leaves;
  }

  /** A leaf that is valid in any model. */
  static Leaf any(Decisions decisions) {
    return decisions.amounts == null
        ? new Preference(List.of(0))
        : new Amount(decisions.amount(0), -1);
  }

  private static int length(Leaf leaf) {
    return leaf instanceof Preference preference
        ? preference.actions().size()
        : ((Amount) leaf).axis() < 0 ? 1 : 2;
  }

  private void addOwn(Tree tree) {
    if (tree instanceof Split split) {
      addOwn(split.yes());
      addOwn(split.no());
    } else {
      found.add((Leaf) tree);
    }
    if (tree instanceof Amount amount) {
      found.add(new Amount(amount.constant() - 1, amount.axis()));
      found.add(new Amount(amount.constant() + 1, amount.axis()));
    }
  }

  private void elect(int[] voters, int actions, int perAxis) {
    top(voters, actions, this::best).forEach(action -> add(action, voters, actions > 2 ? 2 : 1));
    // A point that does the least that it can says little about the level to fill up to.
    int[] filling =
        decisions.amounts == null
            ? new int[0]
            : Arrays.stream(voters).filter(i -> !takesLeast(i)).toArray();
    for (int axis = 0; axis < decisions.axes.length; axis++) {
      if (decisions.axes[axis].amounts != null) {
        int less = axis;
        found.addAll(top(filling, perAxis, i -> fillingUp(i, less)));
      }
    }
  }

  private Amount fillingUp(int i, int axis) {
    int state = points.numbers()[i] % decisions.states;
    return new Amount(decisions.amount(best(i)) + decisions.number(axis, state), axis);
  }

  private boolean takesLeast(int i) {
    int state = points.numbers()[i] % decisions.states;
    int t = points.numbers()[i] / decisions.states;
    return optimal[points.numbers()[i]] == decisions.tables.tables(t).pairStart[state];
  }

  private void add(int action, int[] voters, int fallbacks) {
    if (decisions.amounts != null) {
      found.add(new Amount(decisions.amount(action), -1));
    } else {
      complete(List.of(action), voters, fallbacks);
    }
  }

  /** Adds the list with what the points that lack its last action would do instead. */
  private void complete(List<Integer> actions, int[] voters, int fallbacks) {
    int last = actions.get(actions.size() - 1);
    int[] lacking =
        Arrays.stream(voters).filter(i -> !decisions.offers(points.numbers()[i], last)).toArray();
    if (lacking.length == 0 || actions.size() == Tuning.MAX_PREFERENCES) {
      found.add(new Preference(actions));
      return;
    }
    for (int instead : top(lacking, fallbacks, this::best)) {
      List<Integer> longer = new ArrayList<>(actions);
      longer.add(instead);
      complete(List.copyOf(longer), lacking, 1);
    }
  }

  private int best(int i) {
    int point = points.numbers()[i];
    return decisions.tablesAt(point).action[optimal[point]];
  }

  private <T> List<T> top(int[] voters, int count, IntFunction<T> vote) {
    Map<T, double[]> votes = new LinkedHashMap<>();
    for (int i : voters) {
      votes.computeIfAbsent(vote.apply(i), key -> new double[1])[0] += points.weights()[i];
    }
    return votes.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue()[0]))
        .limit(count)
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }
}
