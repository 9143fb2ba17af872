package dev.bellman.internal.pomdp;

import dev.bellman.internal.pomdp.HullLp.Columns;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The upper bound of one step (Hauskrecht). With c(s) the bound where s is certain, a corner, a
 * known {@link Point} bⱼ is worth at most bⱼ · c − dⱼ. The optimum is convex, so U(b) = b · c −
 * maxⱼ λⱼ dⱼ, where λⱼ = minₛ b(s) / bⱼ(s) is the largest share of the point that fits into b. A
 * {@link HullLp} mixes several points, and the {@link FastInformedBound} is taken where it is
 * lower.
 */
final class SawtoothBound {
  private static final class Group {
    final Support support;
    final List<Point> points = new ArrayList<>();
    int sizeWhenPruned = 4;

    Group(Support support) {
      this.support = support;
    }
  }

  private final Map<Support, Group> groups = new LinkedHashMap<>();
  private final Map<Integer, List<Group>> startingAt = new HashMap<>();
  private final OutwardRounding rounding;
  private final Storage storage;
  private final int actions;
  private final double[] q;
  private final double[] corner;

  /** No policy earns more than this from any state; at least 0. */
  final double ceiling;

  /** Starts from bounds on Q that are rounded up, by state and then action; −∞ if unavailable. */
  SawtoothBound(double[] q, Search search) {
    this.q = q;
    actions = search.model().actions;
    rounding = search.rounding();
    storage = search.storage();
    corner = new double[q.length / actions];
    double highest = 0;
    for (int s = 0; s < corner.length; s++) {
      corner[s] = Double.NEGATIVE_INFINITY;
      for (int a = 0; a < actions; a++) {
        corner[s] = Math.max(corner[s], q[s * actions + a]);
      }
      highest = Math.max(highest, corner[s]);
    }
    ceiling = highest;
  }

  /** A first bound on the value of each action; −∞ where it may be unavailable. */
  double[] actionBounds(UnnormalizedBelief belief, Budget budget) {
    double[] bounds = new double[actions];
    for (int i = 0; i < belief.weight.length; i++) {
      // A weight that underflowed must still rule out what its state doesn't allow.
      double weight = belief.weight[i];
      int from = belief.support.states[i] * actions;
      for (int a = 0; a < actions; a++) {
        double bound = q[from + a];
        bounds[a] += bound == Double.NEGATIVE_INFINITY ? bound : weight * bound;
      }
    }
    budget.spend((long) actions * belief.weight.length);
    return bounds;
  }

  /** A bound on the optimum, also of the true belief that these weights were rounded from. */
  double value(UnnormalizedBelief belief, Budget budget) {
    double informed = Double.NEGATIVE_INFINITY;
    for (double bound : actionBounds(belief, budget)) {
      informed = Math.max(informed, bound);
    }
    double bound = Math.min(informed, corners(belief) - rounding.down(improvement(belief, budget)));
    // Weights off by a factor 1 ± e move a policy's value V by at most e (|V| + 2 ceiling).
    return rounding.up(bound) + 2 * rounding.relative * ceiling * belief.mass + rounding.absolute;
  }

  /** Records that a normalized belief is worth at most {@code bound}. */
  void add(UnnormalizedBelief belief, double bound, Budget budget) {
    double below = 0;
    for (int i = 0; i < belief.weight.length; i++) {
      below += belief.weight[i] * rounding.down(rounding.down(corner[belief.support.states[i]]));
    }
    double improvement = rounding.down(below - rounding.up(bound));
    if (!(improvement > 0)) {
      return;
    }
    Point point = new Point(belief, improvement);
    Group group = groups.computeIfAbsent(belief.support, this::newGroup);
    int before = group.points.size();
    group.points.removeIf(old -> point.sawtooth(old.weight, old.improvement, budget) > 0);
    group.points.add(point);
    if (group.points.size() >= 2 * group.sizeWhenPruned) {
      prune(group, budget);
    }
    storage.add(group.points.size() - before, 2L * belief.weight.length + 8);
  }

  /** The beliefs of all points, newest first. */
  List<UnnormalizedBelief> beliefs() {
    List<UnnormalizedBelief> beliefs = new ArrayList<>();
    for (Group group : groups.values()) {
      group.points.forEach(
          point -> beliefs.add(new UnnormalizedBelief(group.support, point.weight)));
    }
    Collections.reverse(beliefs);
    return beliefs;
  }

  /** Drops the points that mixtures of the others make needless. */
  private static void prune(Group group, Budget budget) {
    int[] same = IntStream.range(0, group.support.size()).toArray();
    List<Columns> others = List.of(new Columns(group.points, same));
    for (int j = group.points.size() - 2; j >= 0; j--) {
      Point point = group.points.get(j);
      if (isMixable(point.weight)) {
        budget.checkClock();
        group.points.remove(j);
        if (new HullLp(point.weight, others, budget).solve() < point.improvement) {
          group.points.add(j, point);
        }
      }
    }
    group.sizeWhenPruned = Math.max(4, group.points.size());
  }

  private static boolean isMixable(double[] weight) {
    return weight.length > 1
        && weight.length <= Tuning.MAX_STATES_TO_MIX
        && Arrays.stream(weight).allMatch(w -> w >= UnnormalizedBelief.NEGLIGIBLE);
  }

  private double corners(UnnormalizedBelief belief) {
    double sum = 0;
    for (int i = 0; i < belief.weight.length; i++) {
      sum += belief.weight[i] * corner[belief.support.states[i]];
    }
    return sum;
  }

  private double improvement(UnnormalizedBelief belief, Budget budget) {
    int[] positions = new int[belief.weight.length];
    double[] gathered = new double[positions.length];
    double greatest = 0;
    List<Columns> columns = new ArrayList<>();
    boolean mix = isMixable(belief.weight);
    budget.spend(8L * positions.length);
    for (int state : belief.support.states) {
      for (Group group : startingAt.getOrDefault(state, List.of())) {
        budget.spend(8);
        if (group.support.locateIn(belief.support, positions)) {
          for (int i = 0; i < group.support.size(); i++) {
            gathered[i] = belief.weight[positions[i]];
          }
          budget.spend(4L * group.support.size());
          // Later points tend to improve more, and such a one rules the others out sooner.
          for (int j = group.points.size() - 1; j >= 0; j--) {
            greatest = Math.max(greatest, group.points.get(j).sawtooth(gathered, greatest, budget));
          }
          if (mix) {
            columns.add(new Columns(group.points, Arrays.copyOf(positions, group.support.size())));
          }
        }
      }
    }
    return columns.isEmpty()
        ? greatest
        : Math.max(greatest, new HullLp(belief.weight, columns, budget).solve());
  }

  private Group newGroup(Support support) {
    Group group = new Group(support);
    startingAt.computeIfAbsent(support.states[0], key -> new ArrayList<>()).add(group);
    storage.add(1, support.size() + 32L);
    return group;
  }
}
