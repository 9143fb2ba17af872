package dev.bellman.internal.tree;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Optimum.Limit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rough evaluation of one policy. By the performance difference lemma (Kakade and Langford), its
 * loss is the sum over the points of its own discounted visits times the regret of its action.
 */
final class Trial {
  /** The pair of each point; negative where play is over. */
  final int[] choice;

  /** The regret of that pair. */
  final double[] regret;

  /** The visits as shares, with a little for every point. */
  final double[] weights;

  final boolean[] reached;
  final double loss;

  /** The points that are reached and have a regret. */
  final int errors;

  /** Whether the true loss is infinite, which a leak may hide. */
  final boolean ruinous;

  /** For each limit, the share by which it is passed; negative if there is room. */
  final double[] excess;

  private final Arena arena;
  private final Optimum optimum;
  private final Decisions decisions;
  private final @Nullable Chain chain;

  /** In the long run, the discounted time that the visits take; otherwise 1. */
  private double time = 1;

  /** Without a discount, by state: what a leak may hide of the loss to come. Otherwise empty. */
  private double[] leaked = {};

  private double[] visits = {};
  private double[] atHorizon = {};
  private double @Nullable [] regretAhead;

  Trial(Arena arena, int[] choice) {
    this.arena = arena;
    this.choice = choice;
    optimum = arena.optimum;
    decisions = arena.decisions;
    chain = optimum.hasHorizon() ? null : Chain.of(decisions.tablesAt(0), choice);
    reached = reach();
    regret = new double[choice.length];
    boolean[] ruin = new boolean[choice.length];
    findRegrets(ruin);
    int wrong = 0;
    int ruined = 0;
    for (int point = 0; point < choice.length; point++) {
      wrong += reached[point] && regret[point] > 0 ? 1 : 0;
      ruined += reached[point] && ruin[point] ? 1 : 0;
    }
    errors = wrong;
    ruinous = ruined > 0;

    boolean byWorstState = arena.start == null && !optimum.isLongRun();
    findVisits(arena.start != null ? arena.start : byWorstState ? worstStates() : evenly());
    double lost = byWorstState ? worst() : total((t, point) -> cost(point));
    List<Limit> limits = optimum.limits();
    excess = new double[limits.size()];
    for (int i = 0; i < excess.length; i++) {
      Limit limit = limits.get(i);
      double used = total((t, point) -> limit.use(t, choice[point]));
      for (int s = 0; s < atHorizon.length; s++) {
        used += atHorizon[s] * limit.sign() * limit.rewards().finalValue(s);
      }
      // The regrets are those of the priced rewards, so room that is left unused is lost too.
      lost += limit.price() * (limit.bound() - used);
      double size = Math.abs(limit.bound() == 0 ? arena.largestUse(limit) : limit.bound());
      excess[i] = used == limit.bound() ? 0 : (used - limit.bound()) / size;
    }
    loss = lost;
    weights = weigh(ruin, ruined);
  }

  /** The sum of the shares by which limits are passed. */
  double breach() {
    return Arrays.stream(excess).filter(share -> share > Tuning.LIMIT_SLACK).sum();
  }

  /** The regret to come from each point. */
  double[] regretAhead() {
    if (regretAhead == null) {
      regretAhead = ahead((t, point) -> Math.min(cost(point), arena.hugeRegret));
    }
    return regretAhead;
  }

  private double cost(int point) {
    return regret[point] + (leaked.length == 0 ? 0 : leaked[point]);
  }

  /** A number for each point that takes a pair. */
  interface ByPoint {
    double at(int t, int point);
  }

  /** The expected total of some costs from each point; in the long run, beyond their mean. */
  double[] ahead(ByPoint cost) {
    double mean = optimum.isLongRun() ? total(cost) : 0;
    int states = decisions.states;
    double[] sum = new double[choice.length];
    double[] next = new double[chain == null ? states : 0];
    for (int t = decisions.steps - 1; t >= 0; t--) {
      Tables tables = decisions.tables.tables(t);
      for (int point = t * states; point < (t + 1) * states; point++) {
        int pair = choice[point];
        if (pair >= 0) {
          sum[point] =
              cost.at(t, point)
                  + (chain == null
                      ? arena.discount * tables.mean(pair, next)
                      : -mean * optimum.duration(pair));
        }
      }
      System.arraycopy(sum, t * states, next, 0, next.length);
    }
    return chain == null ? sum : arena.solverOf(chain).solve(sum, Tuning.REDUCTION);
  }

  /** The expected total of some costs from the start; in the long run, their mean. */
  double total(ByPoint cost) {
    double sum = 0;
    for (int t = 0, point = 0; t < decisions.steps; t++) {
      for (int s = 0; s < decisions.states; s++, point++) {
        sum += choice[point] >= 0 && visits[point] > 0 ? visits[point] * cost.at(t, point) : 0;
      }
    }
    return sum / time;
  }

  private boolean[] reach() {
    boolean[] seen = new boolean[choice.length];
    int[] queue = new int[choice.length];
    int count = 0;
    for (int s = 0; s < decisions.states; s++) {
      if (arena.start == null || arena.start[s] > 0) {
        seen[s] = true;
        queue[count++] = s;
      }
    }
    for (int head = 0; head < count && count < seen.length; head++) {
      int pair = choice[queue[head]];
      int t = queue[head] / decisions.states;
      int next = optimum.hasHorizon() ? t + 1 : 0;
      Tables tables = decisions.tables.tables(t);
      if (pair >= 0 && next < decisions.steps) {
        for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
          int target = next * decisions.states + tables.target(pair, k);
          if (!seen[target]) {
            seen[target] = true;
            queue[count++] = target;
          }
        }
      }
    }
    return seen;
  }

  private void findRegrets(boolean[] ruin) {
    for (int t = 0, point = 0; t < decisions.steps; t++) {
      Tables tables = decisions.tables.tables(t);
      for (int s = 0; s < decisions.states; s++, point++) {
        double full = choice[point] < 0 ? 0 : optimum.regret(tables, t, s, choice[point]);
        ruin[point] = full == Double.POSITIVE_INFINITY;
        regret[point] = ruin[point] ? arena.hugeRegret : full;
      }
    }
    if (chain != null && optimum.isTotal()) {
      // Play that never ends forgoes the value of its states, and pays its regrets for ever.
      CommunicatingClasses classes = new CommunicatingClasses(chain);
      double[] values = optimum.values()[0];
      // Play that takes longer than the leak to end is feared to end in the worst way.
      double worst =
          optimum.rewards() == null ? Math.min(0, Arrays.stream(values).min().orElse(0)) : 0;
      leaked = Arrays.stream(values).map(value -> leakOf(value - worst)).toArray();
      for (int group : classes.recurrent()) {
        for (int s : classes.groups.members(group).toArray()) {
          ruin[s] = regret[s] > 0;
          regret[s] += leakOf(values[s]);
          leaked[s] = 0;
        }
      }
    }
  }

  private static double leakOf(double value) {
    return Double.isFinite(value) ? Tuning.LEAK * Math.max(0, value) : 0;
  }

  private double worst() {
    return Arrays.stream(regretAhead(), 0, decisions.states).max().orElse(0);
  }

  private double[] evenly() {
    double[] mass = new double[decisions.states];
    Arrays.fill(mass, 1.0 / mass.length);
    return mass;
  }

  /** A start of which a smooth maximum of the losses is the mean. */
  private double[] worstStates() {
    double worst = worst();
    double[] mass = new double[decisions.states];
    Arrays.setAll(mass, s -> worst > 0 ? Math.pow(regretAhead()[s] / worst, 8) : 1);
    double sum = Arrays.stream(mass).sum();
    Arrays.setAll(mass, s -> 0.75 * mass[s] / sum + 0.25 / mass.length);
    return mass;
  }

  private void findVisits(double[] start) {
    if (chain != null) {
      visits = arena.solverOf(chain).visits(start, Tuning.REDUCTION);
      time = optimum.isLongRun() ? 0 : 1;
      for (int s = 0; s < visits.length; s++) {
        visits[s] = reached[s] ? Math.max(visits[s], 0) : 0;
        if (optimum.isLongRun()) {
          time += visits[s] * (choice[s] < 0 ? 1 / Tuning.LEAK : optimum.duration(choice[s]));
        }
      }
      return;
    }
    visits = new double[choice.length];
    atHorizon = start;
    for (int t = 0; t < decisions.steps; t++) {
      Tables tables = decisions.tables.tables(t);
      System.arraycopy(atHorizon, 0, visits, t * start.length, start.length);
      atHorizon = new double[start.length];
      for (int point = t * start.length; point < (t + 1) * start.length; point++) {
        int pair = choice[point];
        double mass = arena.discount * visits[point];
        if (pair >= 0 && mass > 0) {
          for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
            atHorizon[tables.target(pair, k)] += mass * tables.probability(k);
          }
        }
      }
    }
  }

  private double[] weigh(boolean[] ruin, int ruined) {
    double all = Math.max(total((t, point) -> 1) * time, Double.MIN_NORMAL);
    double even = Tuning.EVEN_WEIGHT / choice.length;
    double[] shares = new double[choice.length];
    for (int point = 0; point < shares.length; point++) {
      shares[point] =
          !reached[point]
              ? even * Tuning.UNREACHED_WEIGHT
              : visits[point] / all + even + (ruin[point] ? 1.0 / ruined : 0);
    }
    return shares;
  }
}
