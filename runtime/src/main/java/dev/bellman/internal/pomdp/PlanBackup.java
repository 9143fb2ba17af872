package dev.bellman.internal.pomdp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A plan's backup, α(s) = r(s, a) + γ Σ P(s′, o | s, a) αₒ(s′), where αₒ is the mean of the values
 * that the followers of o have at the time. Values that are all at most their backup are earned.
 */
final class PlanBackup {
  final Plan plan;
  private final Search search;
  private final List<Lookahead.Branch> branches;
  private final boolean isLast;

  /** By branch. */
  private final List<List<Follower>> followers = new ArrayList<>();

  private final double[][] later;

  private static final class Follower {
    final Plan plan;

    /** Where the branch's states stand among the plan's. */
    final int[] positions;

    Follower(Plan plan, int[] positions) {
      this.plan = plan;
      this.positions = positions;
    }
  }

  /** For a plan whose action is available in all its states. */
  PlanBackup(Search search, Plan plan) {
    this.plan = plan;
    this.search = search;
    branches = search.lookahead().branches(plan.t, plan.support, plan.action);
    int after = search.model().after(plan.t);
    isLast = search.model().isOver(after);
    later = new double[branches.size()][];
    Map<Integer, List<Plan>> byObservation = plan.followers();
    for (int j = 0; j < later.length; j++) {
      Support arrivals = branches.get(j).belief.support;
      later[j] = new double[arrivals.size()];
      List<Follower> covering = new ArrayList<>(1);
      for (Plan next : byObservation.getOrDefault(branches.get(j).observation, List.of())) {
        int[] positions = new int[arrivals.size()];
        if (!isLast && next.t == after && arrivals.locateIn(next.support, positions)) {
          covering.add(new Follower(next, positions));
        }
      }
      followers.add(covering);
    }
  }

  /** Whether a plan from outside fits the model, and earns its values if its followers do. */
  static boolean proves(Search search, Plan plan) {
    HiddenModel model = search.model();
    if (plan.t < 0
        || plan.t >= model.horizon.orElse(1)
        || plan.size() == 0
        || !Arrays.stream(plan.values).allMatch(Double::isFinite)
        || !model.allows(plan.t, plan.support, plan.action)) {
      return false;
    }
    PlanBackup backup = new PlanBackup(search, plan);
    return (backup.isLast || backup.followers.stream().noneMatch(List::isEmpty)) && backup.holds();
  }

  /** Whether the plan's values are at most their backup. */
  boolean holds() {
    double[] backup = compute();
    return IntStream.range(0, backup.length).allMatch(i -> plan.values[i] <= backup[i]);
  }

  double[] compute() {
    OutwardRounding rounding = search.rounding();
    search.budget().checkClock();
    for (int j = 0; j < later.length; j++) {
      int[] states = branches.get(j).belief.support.states;
      List<Follower> next = followers.get(j);
      for (int i = 0; i < states.length; i++) {
        later[j][i] = isLast ? rounding.down(search.model().steps.finalValue(states[i])) : 0;
      }
      for (Follower follower : next) {
        for (int i = 0; i < states.length; i++) {
          later[j][i] += rounding.down(follower.plan.values[follower.positions[i]]) / next.size();
        }
        search.budget().spend(4L * states.length);
      }
    }
    return search.lookahead().backUp(plan.t, plan.support, plan.action, branches, later);
  }
}
