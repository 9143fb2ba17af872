package dev.bellman.internal.tree;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Optimum.Limit;
import dev.bellman.internal.tree.Sample.Points;
import dev.bellman.internal.tree.Tree.Leaf;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fits trees for their loss. Each round weighs the points, lets a {@link TreeSearch} lower a cost
 * on a sample of them, and makes a {@link Trial} of the result. The best trial is kept.
 *
 * <p>A wide round takes the regrets V*(s) − Q*(s, a) as costs, under the mean visits of the trees
 * so far, as Bastani, Pu and Solar-Lezama's VIPER does. A close round takes the best tree's own Q
 * and visits, which is the gradient of its loss. If the step was too long, the visits of the tree
 * that failed are mixed in. All effort is counted and all draws are seeded, so the same problem
 * always gives the same tree.
 */
public final class TreeFitting {
  private final Arena arena;
  private final Decisions decisions;
  private final Optimum optimum;
  private final Random random = new Random(0);
  private final Trial optimal;
  private final int rounds;

  /** Without a discount, the expected steps in states of positive value; otherwise empty. */
  private final double[] stepsLeft;

  /** For each limit, what is added to its price. */
  private final double[] surcharge;

  /** Whether every error counts alike, since none is allowed. */
  private boolean countsErrors;

  /** The weights of the wide rounds. */
  private double[] usual;

  /** A tree and how it did. */
  private record Fit(Tree tree, Trial trial) {}

  /** With no {@code start}, a tree is judged by its worst state. */
  public TreeFitting(
      Decisions decisions, Optimum optimum, double @Nullable [] start, Budget budget) {
    this.decisions = decisions;
    this.optimum = optimum;
    arena = new Arena(decisions, optimum, start, budget);
    optimal = new Trial(arena, optimum.choice());
    usual = optimal.weights;
    double[] values = optimum.values()[0];
    stepsLeft =
        optimum.isTotal() && Arrays.stream(values).anyMatch(value -> value > 0)
            ? optimal.ahead((t, s) -> values[s] > 0 ? 1 : 0)
            : new double[0];
    surcharge = new double[optimum.limits().size()];
    Tables first = decisions.tablesAt(0);
    long entries = decisions.points() * (4 + first.measures.transitions() / (first.pairs() + 1L));
    rounds =
        (int)
            Math.max(
                Tuning.MIN_ROUNDS, Math.min(Tuning.MAX_ROUNDS, Tuning.ENTRIES_TRIED / entries));
  }

  /** The tree of least loss with at most so many leaves, of which each saves something. */
  public Tree leastLoss(int leaves) {
    Fit best = refine(first(), leaves, rounds, trial -> false);
    return shrink(best, asGoodAs(best.trial), isExact(best.trial) ? rounds / 2 : 1).tree;
  }

  /** A quick fit with fewer leaves than a tree has. */
  public Tree pruned(Tree tree, int leaves) {
    return refine(new Fit(tree, arena.trial(tree)), leaves, rounds / 3, trial -> false).tree;
  }

  /** The smallest tree that keeps the limits and loses at most so much, or else the nearest. */
  public Tree fewestLeaves(double loss, int most) {
    Predicate<Trial> enough =
        trial ->
            isExact(trial)
                || (!countsErrors && !trial.ruinous && trial.breach() == 0 && trial.loss <= loss);
    boolean mayBeExact = surcharge.length == 0;
    countsErrors = loss == 0 && mayBeExact;
    Fit best = grow(first(), most, enough);
    if (!enough.test(best.trial) && mayBeExact) {
      // Where one way of counting is stuck, the other may not be.
      countsErrors = !countsErrors;
      Fit other = refine(best, most, rounds, enough);
      countsErrors = false;
      best = isBetter(other.trial, best.trial) ? other : best;
    }
    if (enough.test(best.trial)) {
      return shrink(best, enough, rounds / 2).tree;
    }
    return shrink(best, asGoodAs(best.trial), 1).tree;
  }

  /** Allows half as many leaves again, until that will do or they go unused. */
  private Fit grow(Fit start, int most, Predicate<Trial> enough) {
    Fit best = start;
    for (int leaves = 1, idle = 0; !enough.test(best.trial) && idle < 3; leaves += (leaves + 1) / 2) {
      if (leaves >= most) {
        return refine(best, most, rounds, enough);
      }
      Fit next = refine(best, leaves, rounds / 4, enough);
      idle = leaves > 4 * next.tree.leaves() && next.equals(best) ? idle + 1 : 0;
      best = next;
    }
    return best;
  }

  /** Whether a tree takes only optimal actions wherever it can get to. */
  public boolean isExact(Tree tree) {
    return isExact(arena.trial(tree));
  }

  private boolean isExact(Trial trial) {
    return trial.errors == 0
        && trial.breach() == 0
        && (surcharge.length == 0 || trial.loss <= Tuning.ROUNDING * arena.scale);
  }

  private Predicate<Trial> asGoodAs(Trial best) {
    return trial ->
        isExact(trial)
            || (!isExact(best)
                && (best.ruinous || !trial.ruinous)
                && trial.breach() <= best.breach()
                && trial.loss <= best.loss + Tuning.LEAST_SAVING * Math.abs(best.loss));
  }

  /** A leaf to grow from. */
  private Fit first() {
    Tree leaf = LeafCandidates.any(decisions);
    return new Fit(leaf, arena.trial(leaf));
  }

  /** Takes away ever more leaves while that will do, and then ever fewer. */
  private Fit shrink(Fit start, Predicate<Trial> enough, int tries) {
    Fit best = start;
    int tooFew = 0;
    for (int stride = 1; best.tree.leaves() > tooFew + 1; stride *= 2) {
      int leaves = best.tree.leaves();
      stride = Math.min(stride, (leaves - tooFew) / 2);
      Fit smaller = refine(best, leaves - stride, leaves > Tuning.FEW_LEAVES ? 2 : tries, enough);
      if (enough.test(smaller.trial)) {
        best = smaller;
      } else {
        tooFew = leaves - stride;
      }
    }
    return best;
  }

  private Fit refine(Fit start, int leaves, int count, Predicate<Trial> enough) {
    Fit best = start;
    Fit latest = start;
    Set<Tree> tried = new HashSet<>();
    double[] close = best.trial.weights;
    int stale = 0;
    for (int round = 0; round < count && stale < Tuning.STALE_ROUNDS; round++) {
      boolean fits = best.tree.leaves() <= leaves;
      if (fits && (isExact(best.trial) || enough.test(best.trial))) {
        break;
      }
      boolean wide =
          countsErrors
              || !fits
              || round < Tuning.FIRST_WIDE_ROUNDS
              || round % Tuning.WIDE_EVERY == 0;
      Fit from = countsErrors ? latest : best;
      Tree tree = propose(from, leaves, wide ? usual : close, wide, round);
      if (!tried.add(tree) && surcharge.length == 0) {
        stale++;
        continue;
      }
      latest = new Fit(tree, arena.trial(tree));
      usual = mix(usual, latest.trial.weights, Tuning.MIX);
      if (!fits || isBetter(latest.trial, best.trial)) {
        best = latest;
        close = best.trial.weights;
        stale = 0;
      } else if (!wide) {
        close = mix(close, latest.trial.weights, Tuning.MIX);
      }
      reprice(latest.trial);
    }
    return best;
  }

  private boolean isBetter(Trial trial, Trial other) {
    if (countsErrors || isExact(trial)) {
      return trial.errors < other.errors || isExact(trial);
    }
    if (trial.ruinous != other.ruinous) {
      return other.ruinous;
    }
    return trial.breach() != other.breach()
        ? trial.breach() < other.breach()
        : trial.loss < other.loss;
  }

  /** Raises the price of each limit that a tree passed, and lowers the others. */
  private void reprice(Trial trial) {
    for (int i = 0; i < surcharge.length; i++) {
      Limit limit = optimum.limits().get(i);
      double size = Math.max(Math.abs(limit.bound()), arena.largestUse(limit));
      double least = 0.02 * Math.max(limit.price(), Math.abs(trial.loss) / size);
      least = least > 0 ? least : Tuning.LIMIT_SLACK * arena.scale / size;
      surcharge[i] =
          trial.excess[i] > Tuning.LIMIT_SLACK
              ? Math.max(3 * surcharge[i], least)
              : 0.6 * surcharge[i];
    }
  }

  private static double[] mix(double[] old, double[] fresh, double share) {
    double[] mixed = new double[old.length];
    Arrays.setAll(mixed, point -> (1 - share) * old[point] + share * fresh[point]);
    return mixed;
  }

  private Tree propose(Fit from, int leaves, double[] visits, boolean wide, int round) {
    Trial trial = from.trial;
    double[] weights = visits;
    if (countsErrors) {
      weights = new double[visits.length];
      Arrays.setAll(
          weights,
          p ->
              trial.reached[p] || optimal.reached[p] ? 1 : Tuning.UNREACHED_WEIGHT / visits.length);
    }
    double[] importance = importance(weights, trial);
    int size = Math.max(Tuning.SAMPLED_POINTS, Tuning.SAMPLED_POINTS_PER_LEAF * leaves);
    size *= wide ? 1 : Tuning.CLOSE_FACTOR;
    Points points = Points.draw(weights, importance, size, random);
    List<Leaf> candidates = LeafCandidates.of(arena, points, from.tree, trial.regret);
    int room = Tuning.MAX_COSTS / candidates.size();
    if (room < size || (countsErrors && size < weights.length)) {
      points = Points.draw(weights, importance, room, random);
    }
    Sample sample = new Sample(decisions, points, candidates, cost(trial, wide));
    // Every other wide round starts afresh, in case the best tree has a poor shape.
    boolean afresh = wide && round % (2 * Tuning.WIDE_EVERY) == Tuning.WIDE_EVERY;
    int changes = wide || round % Tuning.BOLD_EVERY == 0 ? Tuning.CHANGES_PER_LEAF * leaves : 0;
    return new TreeSearch(decisions.axes, sample, random)
        .improve(afresh ? candidates.get(0) : from.tree, leaves, changes);
  }

  /** Half of a sample goes by weight, and half by what the tree loses at each point. */
  private double[] importance(double[] weights, Trial trial) {
    double weight = 0;
    double lost = 0;
    double[] importance = new double[weights.length];
    for (int t = 0, point = 0; t < decisions.steps; t++) {
      for (int s = 0; s < decisions.states; s++, point++) {
        importance[point] = arena.hasChoice(t, s) ? weights[point] : 0;
        weight += importance[point];
        lost += importance[point] * charged(trial.regret[point]);
      }
    }
    for (int point = 0; lost > 0 && point < weights.length; point++) {
      importance[point] *= 1 + charged(trial.regret[point]) / lost * weight;
    }
    return importance;
  }

  private double charged(double regret) {
    return countsErrors ? Math.signum(regret) : Double.isFinite(regret) ? regret : arena.hugeRegret;
  }

  private Sample.Cost cost(Trial trial, boolean wide) {
    double[] ahead = wide ? new double[0] : trial.regretAhead();
    Trial.ByPoint surcharges = (t, point) -> surcharge(t, trial.choice[point]);
    boolean priced = Arrays.stream(surcharge).anyMatch(price -> price > 0);
    double[] pricedAhead = priced ? trial.ahead(surcharges) : new double[0];
    // In the long run, time that passes costs the mean rate anyway.
    double rate =
        optimum.timing() == null
            ? 0
            : (wide ? 0 : trial.total((t, point) -> trial.regret[point])) + trial.total(surcharges);
    return (t, s, pair) -> {
      Tables tables = decisions.tables.tables(t);
      double regret = optimum.regret(tables, t, s, pair);
      return charged(regret == 0 ? dawdling(tables, s, pair) : regret)
          + surcharge(t, pair)
          - rate * optimum.duration(pair)
          + arena.discount * (next(t, pair, ahead) + next(t, pair, pricedAhead));
    };
  }

  private double surcharge(int t, int pair) {
    double sum = 0;
    for (int i = 0; i < surcharge.length; i++) {
      sum += surcharge[i] * optimum.limits().get(i).use(t, pair);
    }
    return sum;
  }

  /** The mean after a pair of some numbers by point; 0 if there are none. */
  private double next(int t, int pair, double[] byPoint) {
    int first = optimum.hasHorizon() ? (t + 1) * decisions.states : 0;
    Tables tables = decisions.tables.tables(t);
    double sum = 0;
    for (int k = tables.first(pair); first < byPoint.length && k < tables.end(pair); k++) {
      sum += tables.probability(k) * byPoint[first + tables.target(pair, k)];
    }
    return sum;
  }

  /**
   * Without a discount, pairs without regret can form a cycle that never collects the value. There
   * is none among the pairs that bring the optimal policy's end nearer, so the others are charged.
   */
  private double dawdling(Tables tables, int state, int pair) {
    double value = optimum.values()[0][state];
    return stepsLeft.length > 0
            && value > 0
            && pair != optimum.choice()[state]
            && tables.mean(pair, stepsLeft) > stepsLeft[state] - 0.1
        ? Tuning.DAWDLING * Math.min(value, arena.scale)
        : 0;
  }
}
