package dev.bellman.internal.pomdp;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lower bound of one step, L(b) = max b · α over a set of α-vectors (Smallwood and Sondik), and
 * the policy that attains it. A vector holds the values of a plan on a set of states, and serves
 * the beliefs within that set. Each is at most its {@link PlanBackup} from vectors that are kept,
 * and one is dropped only for another that is nowhere lower. So always following the best vector
 * earns at least its value.
 */
final class AlphaVectors {
  /** The best vector for a belief. */
  static final class Choice {
    final Plan plan;
    final double value;
    private final double[] vector;
    private final int[] positions;

    private Choice(Plan best, int[] positions, double value) {
      this.plan = best;
      this.vector = best.values;
      this.positions = positions;
      this.value = value;
    }

    /** The vector's values on the belief's states, rounded down. */
    double[] values(OutwardRounding rounding) {
      double[] values = new double[positions.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = rounding.down(vector[positions[i]]);
      }
      return values;
    }

    /** A proved lower bound on what the policy earns from the belief. */
    double proved(UnnormalizedBelief belief, OutwardRounding rounding) {
      return Vectors.dot(belief.weight, values(rounding)) - rounding.absolute;
    }
  }

  private record Group(Support support, List<Plan> vectors) {}

  private final Map<Support, Group> groups = new LinkedHashMap<>();

  /** Groups that have more than half of all states, and so are not worth an index. */
  private final List<Group> wide = new ArrayList<>();

  private final Map<Integer, List<Group>> containing = new HashMap<>();
  private final int states;

  private final Storage storage;

  AlphaVectors(int states, Storage storage) {
    this.states = states;
    this.storage = storage;
  }

  void add(Plan plan, Budget budget) {
    List<Plan> vectors = groups.computeIfAbsent(plan.support, this::newGroup).vectors;
    budget.spend(8L * vectors.size());
    for (Plan old : vectors) {
      if (old.dominates(plan)) {
        plan.replaceBy(old);
        return;
      }
    }
    vectors.removeIf(old -> plan.dominates(old) && drop(old, plan));
    vectors.add(plan);
    storage.add(1, plan.footprint());
  }

  private boolean drop(Plan old, Plan better) {
    storage.add(-1, old.footprint());
    old.replaceBy(better);
    return true;
  }

  Stream<Plan> plans() {
    return groups.values().stream().flatMap(group -> group.vectors.stream());
  }

  /** The best vector for a belief that is not empty; null if no plan is safe in all its states. */
  @Nullable Choice best(UnnormalizedBelief belief, Budget budget) {
    return best(narrow(belief), belief, best(wide, belief, null, budget), budget);
  }

  /** Whether some plan is safe in all states of a belief that is not empty. */
  boolean covers(UnnormalizedBelief belief) {
    int[] positions = new int[belief.weight.length];
    Predicate<Group> covers = group -> belief.support.locateIn(group.support, positions);
    return wide.stream().anyMatch(covers) || narrow(belief).stream().anyMatch(covers);
  }

  /** Includes every group that contains the belief's states and is not wide. */
  private List<Group> narrow(UnnormalizedBelief belief) {
    int[] possible = belief.support.states;
    List<Group> first = containing.getOrDefault(possible[0], List.of());
    List<Group> last = containing.getOrDefault(possible[possible.length - 1], List.of());
    return first.size() <= last.size() ? first : last;
  }

  private static @Nullable Choice best(
      List<Group> candidates, UnnormalizedBelief belief, @Nullable Choice toBeat, Budget budget) {
    double[] weight = belief.weight;
    int[] positions = new int[weight.length];
    Choice best = toBeat;
    budget.spend(8L * candidates.size());
    for (Group group : candidates) {
      if (!belief.support.locateIn(group.support, positions)) {
        continue;
      }
      boolean whole = group.support.size() == weight.length;
      Plan winner = null;
      double record = best == null ? Double.NEGATIVE_INFINITY : best.value;
      for (Plan vector : group.vectors) {
        double value =
            whole ? Vectors.dot(weight, vector.values) : dot(weight, vector.values, positions);
        if (value > record) {
          record = value;
          winner = vector;
        }
      }
      if (winner != null) {
        best = new Choice(winner, positions.clone(), record);
      }
      budget.spend((group.vectors.size() + 2L) * (weight.length + 4));
    }
    return best;
  }

  private Group newGroup(Support support) {
    Group group = new Group(support, new ArrayList<>());
    if (support.size() > states / 2) {
      wide.add(group);
    } else {
      for (int state : support.states) {
        containing.computeIfAbsent(state, key -> new ArrayList<>()).add(group);
      }
    }
    storage.add(1, 2L * support.size() + 16);
    return group;
  }

  private static double dot(double[] weight, double[] values, int[] positions) {
    double sum = 0;
    for (int i = 0; i < weight.length; i++) {
      sum += weight[i] * values[positions[i]];
    }
    return sum;
  }
}
