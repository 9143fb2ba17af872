package dev.bellman.internal.pomdp;

import static dev.bellman.internal.pomdp.UnnormalizedBelief.highest;
import static java.util.stream.Collectors.toList;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.pomdp.AlphaVectors.Choice;
import dev.bellman.internal.pomdp.Lookahead.Branch;
import dev.bellman.internal.work.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One walk of {@link Hsvi} towards a gap of ε. At depth d it takes the action with the highest
 * upper bound, and the observation with the greatest U(bᵃᵒ) − L(bᵃᵒ) − mass(bᵃᵒ) ε / γᵈ, until none
 * is positive. On the way back it tightens both bounds at each belief: U by Bellman's equation, and
 * L by a new plan, which follows each observation with the best vector there (a point-based
 * backup).
 */
final class Trial {
  /** A belief on the path, with an upper bound on each action's value; −∞ if it is not safe. */
  private static final class Visit {
    final int t;
    final UnnormalizedBelief belief;
    final double[] q;

    /** Whether it follows from the start. Only then does a lack of plans prove a step unsafe. */
    boolean reachable;

    Visit(int t, UnnormalizedBelief belief, double[] q) {
      this.t = t;
      this.belief = belief;
      this.q = q;
    }
  }

  private final HiddenModel model;
  private final OutwardRounding rounding;
  private final Lookahead lookahead;
  private final Budget budget;
  private final Bounds bounds;
  private final boolean mayBeUnsafe;

  /** Grows whenever it cuts a walk short. With little discount nothing else would. */
  private int depthLimit = Tuning.MIN_DEPTH_LIMIT;

  private boolean changed;

  Trial(Search search, Bounds bounds) {
    model = search.model();
    rounding = search.rounding();
    lookahead = search.lookahead();
    budget = search.budget();
    this.bounds = bounds;
    long pairs = (long) model.liveStates().size() * model.actions;
    mayBeUnsafe = model.steps.all().stream().anyMatch(tables -> tables.pairs() < pairs);
  }

  /** Works towards a gap of {@code target}, and says whether the next walk can differ. */
  boolean run(int firstStep, List<UnnormalizedBelief> starts, double target) {
    changed = false;
    Deque<Visit> path = new ArrayDeque<>();
    List<UnnormalizedBelief> candidates = starts;
    double allowed = target;
    long held = 0;
    for (int t = firstStep; !model.isOver(t); t = model.after(t)) {
      budget.checkClock();
      // What has ended adds nothing to the gap, so the rest may add more.
      allowed /= candidates.stream().mapToDouble(belief -> belief.mass).sum();
      UnnormalizedBelief widest = widest(t, candidates, allowed);
      if (widest == null) {
        break;
      }
      if (path.size() == depthLimit || held > Storage.MAX_STORED / 4) {
        changed |= path.size() == depthLimit && depthLimit < Tuning.MAX_DEPTH_LIMIT;
        depthLimit = Math.min(Tuning.MAX_DEPTH_LIMIT, depthLimit + depthLimit / 16);
        break;
      }
      UnnormalizedBelief belief = widest.normalized();
      Visit visit = visit(t, belief);
      visit.reachable = true;
      path.push(visit);
      held += 2L * belief.weight.length + model.actions;
      candidates = tightenUpper(visit).stream().map(branch -> branch.belief).collect(toList());
      allowed /= model.discount;
    }
    for (Visit visit : path) {
      budget.checkClock();
      tightenCorner(visit);
      tightenUpper(visit);
      tightenLower(visit, 0);
    }
    return changed;
  }

  /** Tightens both bounds at every known point, which spreads what the walks have found. */
  void sweep(int firstStep) {
    for (int t = Math.max(0, model.layers() - 2); t >= firstStep; t--) {
      for (UnnormalizedBelief belief : bounds.upper.get(t).beliefs()) {
        budget.checkClock();
        Visit visit = visit(t, belief);
        tightenUpper(visit);
        if (bounds.lower.get(t).covers(belief)) {
          tightenLower(visit, 0);
        }
      }
    }
  }

  /**
   * Tightens the lower bound at a belief of a model without a horizon, given bounds on Q, if that
   * gains enough.
   */
  void tightenLower(UnnormalizedBelief belief, double[] q, double minGain) {
    if (bounds.lower.get(0).covers(belief)) {
      tightenLower(new Visit(0, belief, q.clone()), minGain);
    }
  }

  /**
   * Bounds the certainty that a belief is close to. Otherwise certainty looks better than it is,
   * and trials follow ever longer runs of observations.
   */
  private void tightenCorner(Visit near) {
    int heaviest = near.belief.heaviest();
    if (near.belief.weight.length > 1 && near.belief.weight[heaviest] >= Tuning.NEARLY_CERTAIN) {
      tightenUpper(visit(near.t, UnnormalizedBelief.certain(near.belief.support.states[heaviest])));
    }
  }

  private Visit visit(int t, UnnormalizedBelief belief) {
    return new Visit(t, belief, bounds.upper.get(t).actionBounds(belief, budget));
  }

  /** The belief whose gap most exceeds its share of what is allowed, if any does. */
  private @Nullable UnnormalizedBelief widest(
      int t, List<UnnormalizedBelief> beliefs, double allowed) {
    UnnormalizedBelief widest = null;
    double most = 0;
    for (UnnormalizedBelief belief : beliefs) {
      double gap = bounds.upper.get(t).value(belief, budget) - choice(t, belief).value;
      if (belief.mass > UnnormalizedBelief.NEGLIGIBLE && gap - allowed * belief.mass > most) {
        most = gap - allowed * belief.mass;
        widest = belief;
      }
    }
    return widest;
  }

  /** Backs up only the actions that could be the best, and returns the branches of the best. */
  private List<Branch> tightenUpper(Visit visit) {
    double[] q = visit.q;
    boolean[] fresh = new boolean[q.length];
    List<Branch> branches = List.of();
    int expanded = -1;
    int best = highest(q);
    for (; !fresh[best]; best = highest(q)) {
      fresh[best] = true;
      expanded = best;
      branches = lookahead.branches(visit.t, visit.belief, best);
      q[best] = Math.min(q[best], upperBackup(visit, best, branches));
    }
    SawtoothBound upper = bounds.upper.get(visit.t);
    double noise = 16 * rounding.relative * (Math.abs(q[best]) + upper.ceiling);
    double known = upper.value(visit.belief, budget);
    if (q[best] < known - noise - 4 * rounding.absolute) {
      upper.add(visit.belief, q[best], budget);
      changed |= upper.value(visit.belief, budget) < known;
    }
    return expanded == best ? branches : lookahead.branches(visit.t, visit.belief, best);
  }

  private double upperBackup(Visit visit, int action, List<Branch> branches) {
    int next = model.after(visit.t);
    if (visit.reachable && !isSafe(next, branches)) {
      return Double.NEGATIVE_INFINITY;
    }
    double future = 0;
    for (Branch branch : branches) {
      future += rounding.up(bounds.upper.get(next).value(branch.belief, budget));
    }
    double gain = lookahead.gainUp(visit.t, visit.belief, action);
    return future == Double.NEGATIVE_INFINITY ? future : gain + model.discount * future;
  }

  private void tightenLower(Visit visit, double minGain) {
    int next = model.after(visit.t);
    double known = choice(visit.t, visit.belief).value;
    double record = known + minGain + 4 * rounding.relative * Math.abs(known) + rounding.absolute;
    Plan best = null;
    double[] q = visit.q;
    for (int action = highest(q); q[action] > record; action = highest(q)) {
      q[action] = Double.NEGATIVE_INFINITY;
      List<Branch> branches = lookahead.branches(visit.t, visit.belief, action);
      if (!isSafe(next, branches)) {
        continue;
      }
      double[][] later = new double[branches.size()][];
      Map<Integer, List<Plan>> followers = new LinkedHashMap<>();
      for (int j = 0; j < later.length; j++) {
        Choice choice = choice(next, branches.get(j).belief);
        later[j] = choice.values(rounding);
        followers.put(branches.get(j).observation, List.of(choice.plan));
      }
      double[] values = lookahead.backUp(visit.t, visit.belief.support, action, branches, later);
      double value = Vectors.dot(visit.belief.weight, values);
      if (value > record) {
        record = value;
        best = new Plan(visit.t, visit.belief.support, action, values);
        best.setFollowers(followers);
      }
    }
    if (best != null) {
      bounds.lower.get(visit.t).add(best, budget);
      changed = true;
    }
  }

  private boolean isSafe(int t, List<Branch> branches) {
    return !mayBeUnsafe || branches.stream().allMatch(b -> bounds.lower.get(t).covers(b.belief));
  }

  private Choice choice(int t, UnnormalizedBelief belief) {
    return Objects.requireNonNull(bounds.lower.get(t).best(belief, budget));
  }
}
