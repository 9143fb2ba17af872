package dev.bellman.internal.tree;

import dev.bellman.internal.tables.Tables;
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
 * that failed are mixed in, and changes are damped. All effort is counted and all draws are seeded,
 * so the same problem always gives the same tree.
 */
public final class TreeFitting {
  private final Arena arena;
  private final Random random = new Random(0);
  private final Sampler sampler;
  private final int rounds;

  /** The most that a tree without errors may seem to lose, by taking long. */
  private final double slack;

  private final boolean hasLimits;
  private final Surcharges surcharges;

  /** How many neighbours of a tree can be afforded a trial. */
  private final int nudges;

  /** Whether every error counts alike, since none is allowed. */
  private boolean countsErrors;

  private int roundsSoFar;
  private int largestProposed;

  /** How hard a close round holds on to the best tree's decisions. */
  private double damping;

  /** The weights of the wide rounds. */
  private double[] usual;

  /** A tree and how it did. */
  private record Fit(Tree tree, Trial trial) {}

  /** With no {@code start}, a tree is judged by its worst state. */
  public TreeFitting(
      Decisions decisions, Optimum optimum, double @Nullable [] start, Budget budget) {
    arena = new Arena(decisions, optimum, start, budget);
    Trial optimal = new Trial(arena, optimum.choice());
    usual = optimal.weights;
    slack = 2 * Math.max(0, optimal.loss) + Tuning.EXACT_SHARE * arena.scale;
    hasLimits = !optimum.limits().isEmpty();
    surcharges = new Surcharges(arena);
    sampler = new Sampler(arena, optimal, surcharges, random);
    Tables first = decisions.tablesAt(0);
    long entries = decisions.points() * (4 + first.measures.transitions() / (first.pairs() + 1L));
    nudges =
        (int) Math.min(Tuning.MAX_NUDGES, (hasLimits ? 2 : 1) * Tuning.ENTRIES_TRIED / entries);
    rounds =
        (int)
            Math.max(
                Tuning.MIN_ROUNDS, Math.min(Tuning.MAX_ROUNDS, Tuning.ENTRIES_TRIED / entries));
  }

  /** The tree of least loss with at most so many leaves, of which each saves something. */
  public Tree leastLoss(int leaves) {
    // Prices steer a tree only roughly to a limit, so a smaller one may well come nearer.
    Fit best =
        hasLimits
            ? grow(first(), leaves, trial -> false)
            : nudge(refine(first(), leaves, rounds, trial -> false), nudges);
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
    countsErrors = loss == 0 && !hasLimits;
    Fit best = grow(first(), most, enough);
    if (!enough.test(best.trial) && !hasLimits) {
      // Where one way of counting is stuck, the other may not be.
      countsErrors = !countsErrors;
      Fit other = countsErrors ? grow(first(), most, enough) : refine(best, most, rounds, enough);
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
    for (int leaves = 1, idle = 0;
        !isExact(best.trial) && !enough.test(best.trial) && idle < 3;
        leaves += (leaves + 1) / 2) {
      if (leaves >= most) {
        return nudge(refine(best, most, rounds, enough), nudges);
      }
      Fit next =
          nudge(
              refine(best, leaves, Math.max(Tuning.ROUNDS_OF_A_SIZE, rounds / 4), enough),
              nudges / 4);
      idle = leaves > 4 * largestProposed && next.equals(best) ? idle + 1 : 0;
      best = next;
    }
    return best;
  }

  /** Whether a tree takes only optimal actions wherever it can get to. */
  public boolean isExact(Tree tree, double provedLoss) {
    return provedLoss <= Tuning.EXACT_SHARE * arena.scale && isExact(arena.trial(tree));
  }

  private boolean isExact(Trial trial) {
    return trial.errors == 0
        && trial.breach() == 0
        && trial.loss <= (hasLimits ? Tuning.ROUNDING * arena.scale : slack);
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
    Tree leaf = LeafCandidates.any(arena.decisions);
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
    int last = count;
    damping = 0;
    for (int round = 0; round < last && stale < Tuning.STALE_ROUNDS; round++) {
      boolean fits = best.tree.leaves() <= leaves;
      if (fits && (isExact(best.trial) || enough.test(best.trial))) {
        break;
      }
      boolean wide =
          countsErrors
              || !fits
              || roundsSoFar < Tuning.FIRST_WIDE_ROUNDS
              || round % Tuning.WIDE_EVERY == 0;
      roundsSoFar++;
      Fit from = countsErrors ? latest : best;
      Tree tree = propose(from, leaves, wide ? usual : close, wide, round);
      largestProposed = Math.max(largestProposed, tree.leaves());
      if (!tried.add(tree) && !hasLimits) {
        stale++;
        damping /= 2;
        continue;
      }
      latest = new Fit(tree, arena.trial(tree));
      usual = mix(usual, latest.trial.weights, Tuning.MIX);
      if (!fits || isBetter(latest.trial, best.trial)) {
        if (fits && latest.trial.loss < (1 - Tuning.GOOD_PROGRESS) * best.trial.loss) {
          last = Math.max(last, Math.min(2 * count, round + 3));
        }
        damping /= 2;
        best = latest;
        close = best.trial.weights;
        stale = 0;
      } else if (!wide) {
        close = mix(close, latest.trial.weights, Tuning.MIX);
        damping = hasLimits ? 0 : Math.max(Tuning.LEAST_DAMPING, 2 * damping);
      }
      surcharges.follow(latest.trial);
    }
    return best;
  }

  /** Tries so many neighbours in turn, which sees what a gradient or a price can't. */
  private Fit nudge(Fit start, int count) {
    Fit best = start;
    List<Tree> near = countsErrors ? List.of() : Neighbours.of(best.tree);
    for (int k = 0, failed = 0; k < count && failed < near.size() && !isExact(best.trial); k++) {
      Tree tree = near.get(k % near.size());
      Trial trial = arena.trial(tree);
      failed++;
      if (isBetter(trial, best.trial)) {
        best = new Fit(tree, trial);
        near = Neighbours.of(tree);
        failed = 0;
      }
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

  private static double[] mix(double[] old, double[] fresh, double share) {
    double[] mixed = new double[old.length];
    Arrays.setAll(mixed, point -> (1 - share) * old[point] + share * fresh[point]);
    return mixed;
  }

  private Tree propose(Fit from, int leaves, double[] visits, boolean wide, int round) {
    Sample sample;
    if (countsErrors) {
      sample = sampler.ofErrors(from.tree, from.trial);
    } else if (wide && from.trial.loss > Tuning.LOST_SHARE * arena.scale && round % 2 == 1) {
      sample = sampler.ofDepartures(from.tree, from.trial, leaves);
    } else {
      sample = sampler.ofLosses(from.tree, from.trial, visits, leaves, wide);
    }
    if (!wide) {
      sample.damp(from.tree, damping);
    }
    // Every other wide round starts afresh, in case the best tree has a poor shape.
    boolean afresh = wide && round % (2 * Tuning.WIDE_EVERY) == Tuning.WIDE_EVERY;
    int changes = wide || round % Tuning.BOLD_EVERY == 0 ? Tuning.CHANGES_PER_LEAF * leaves : 0;
    return new TreeSearch(arena.decisions.axes, sample, random)
        .improve(afresh ? sample.leaves.get(0) : from.tree, leaves, changes);
  }
}
