package dev.bellman.internal.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.internal.pomdp.SupportGraph.Node;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The first lower bound: Hauskrecht's blind policies, α = rₐ + γ Pₐ α for each action. Where an
 * action is not available everywhere, there is a plan for each node and safe action of a {@link
 * SupportGraph}. Values are first lowered until they are at most their {@link PlanBackup}, which
 * proves them, and then raised by backups, which keeps them so.
 */
final class BlindPolicies {
  /** A model is refused if random play takes more steps than this to end. */
  private static final int MAX_SWEEPS_TO_END = 100_000;

  /** What follows a plan's first action. */
  enum Continuation {
    /** The same action, for as long as it is safe. */
    REPEAT,
    /** Safe actions at random, which ends an episode if anything does. */
    RANDOM
  }

  private final HiddenModel model;
  private final OutwardRounding rounding;
  private final Budget budget;
  private final Search search;
  private final SupportGraph graph;
  private final Continuation continuation;
  private final List<Plan> plans = new ArrayList<>();
  private final Map<Node, List<Plan>> plansOf = new HashMap<>();

  BlindPolicies(Search search, SupportGraph graph, Continuation continuation) {
    this.search = search;
    model = search.model();
    rounding = search.rounding();
    budget = search.budget();
    this.graph = graph;
    this.continuation = continuation;
    for (Node node : graph.nodes) {
      List<Plan> own =
          node.next.keySet().stream()
              .map(a -> new Plan(node.t, node.support, a, new double[node.support.size()]))
              .collect(toList());
      plansOf.put(node, own);
      plans.addAll(own);
    }
    for (Node node : graph.nodes) {
      plansOf(node).forEach(plan -> link(node, plan));
    }
  }

  /** Adds the plans whose values can be bounded to the lower bounds, and says if any could. */
  boolean addTo(List<AlphaVectors> layers) {
    List<Plan> bounded = new ArrayList<>();
    if (!model.hasHorizon()) {
      boolean independent = continuation == Continuation.REPEAT && graph.nodes.size() == 1;
      for (List<Plan> coupled :
          independent ? plans.stream().map(List::of).collect(toList()) : List.of(plans)) {
        List<PlanBackup> backups =
            coupled.stream().map(plan -> new PlanBackup(search, plan)).collect(toList());
        long share = Tuning.MAX_FIRST_WORK / (independent ? plans.size() : 1);
        if (findFloor(backups, budget.work() + share)) {
          polish(backups, budget.work() + share);
          bounded.addAll(coupled);
        }
      }
    } else {
      for (int i = plans.size() - 1; i >= 0; i--) {
        plans.get(i).values = new PlanBackup(search, plans.get(i)).compute();
      }
      bounded = plans;
    }
    for (Plan plan : bounded) {
      layers.get(plan.t).add(plan, budget);
    }
    return !bounded.isEmpty() || plans.isEmpty();
  }

  /** Finds values that are at most their own backup, by lowering them until that holds. */
  private boolean findFloor(List<PlanBackup> backups, long maxWork) {
    Tables tables = model.tables(0);
    double worst = -rounding.absolute;
    double largest = 0;
    for (PlanBackup backup : backups) {
      for (int state : backup.plan.support.states) {
        double gain = rounding.gainDown(tables, tables.pair(state, backup.plan.action));
        worst = Math.min(worst, gain);
        largest = Math.max(largest, Math.abs(gain));
      }
    }
    // With a discount, the worst reward for ever is a floor at once.
    double decay = 1 - model.discount - 4 * rounding.relative;
    for (PlanBackup backup : backups) {
      Arrays.fill(backup.plan.values, decay > 0 ? rounding.down(worst) / decay : 0);
    }
    int maxSweeps =
        continuation == Continuation.RANDOM ? MAX_SWEEPS_TO_END : Tuning.MAX_FIRST_SWEEPS;
    for (int sweep = 0; sweep < maxSweeps && (sweep == 0 || budget.work() < maxWork); sweep++) {
      List<double[]> results = backups.stream().map(PlanBackup::compute).collect(toList());
      boolean holds = true;
      for (int p = 0; p < backups.size(); p++) {
        double[] result = results.get(p);
        for (int i = 0; i < result.length; i++) {
          holds &= backups.get(p).plan.values[i] <= result[i];
          result[i] -= 2 * largest;
        }
      }
      if (holds) {
        return true;
      }
      for (int p = 0; p < backups.size(); p++) {
        backups.get(p).plan.values = results.get(p);
      }
    }
    return false;
  }

  /** Raises the values towards those of the plans. They stay at most their own backup. */
  private void polish(List<PlanBackup> backups, long maxWork) {
    boolean moved = true;
    for (int sweep = 0;
        moved && sweep < Tuning.MAX_FIRST_SWEEPS && search.mayPolish(maxWork);
        sweep++) {
      moved = false;
      for (PlanBackup backup : backups) {
        double[] values = backup.plan.values;
        double[] result = backup.compute();
        for (int i = 0; i < values.length; i++) {
          moved |= result[i] - values[i] > Tuning.FIRST_SETTLED * Math.abs(result[i]);
          values[i] = Math.max(values[i], result[i]);
        }
      }
    }
  }

  private void link(Node node, Plan plan) {
    Map<Integer, List<Plan>> followers = new LinkedHashMap<>();
    Objects.requireNonNull(node.next.get(plan.action))
        .forEach((seen, target) -> followers.put(seen, following(plan, plansOf(target))));
    plan.setFollowers(followers);
  }

  private List<Plan> plansOf(Node node) {
    return Objects.requireNonNull(plansOf.get(node));
  }

  private List<Plan> following(Plan plan, List<Plan> safe) {
    if (safe.isEmpty() || continuation == Continuation.RANDOM) {
      return safe;
    }
    return List.of(
        safe.stream().filter(next -> next.action == plan.action).findAny().orElse(safe.get(0)));
  }
}
