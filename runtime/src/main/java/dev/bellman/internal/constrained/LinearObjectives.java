package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reward and the limited measures, on the same moves. Each is signed so that more is better:
 * number 0 is to be maximised, and every other number k must come to at least {@code floor(k)}.
 */
public final class LinearObjectives {
  /** The steps of a horizon, or 0 without one. */
  final int horizon;

  final double discount;

  private final List<StepTables> paid;
  private final @Nullable Timing timing;
  private final double[] sign;
  private final double[] floor;

  /**
   * Objective k is {@code sign[k]} times the rewards of {@code paid.get(k)}.
   *
   * @param timing how long the pairs take, if the totals are for each unit of time
   */
  public LinearObjectives(
      List<StepTables> paid,
      int horizon,
      double discount,
      @Nullable Timing timing,
      double[] sign,
      double[] floor) {
    this.paid = paid;
    this.horizon = horizon;
    this.discount = discount;
    this.timing = timing;
    this.sign = sign;
    this.floor = floor;
  }

  /** The number of objectives, the reward included. */
  int count() {
    return sign.length;
  }

  double floor(int k) {
    return floor[k];
  }

  public boolean isSmall() {
    return transitions() <= SemiMarkovModel.MAX_SMALL_TRANSITIONS;
  }

  /** Those of all steps. */
  long transitions() {
    return tables(0).measures.transitions() * Math.max(1, horizon);
  }

  StepTables steps(int k) {
    return paid.get(k);
  }

  /** Those of the first step. */
  Tables tables(int k) {
    return paid.get(k).tables(0);
  }

  double reward(int k, int pair) {
    return sign[k] * tables(k).reward[pair];
  }

  double time(int pair) {
    return timing == null ? 1 : timing.time(pair);
  }

  boolean paysNothing(int pair) {
    return paid.stream().allMatch(steps -> steps.tables(0).paysNothing(pair));
  }

  /** A bound on the error of an objective's stored rewards, where their outcomes cancel. */
  double rewardError(int k) {
    return steps(k).all().stream().mapToDouble(t -> t.measures.rewardError()).max().orElse(0);
  }

  /** The smallest |reward| other than 0, or 0 if there is none. */
  double leastReward(int k) {
    double least =
        horizon > 0 ? Tolerance.leastNonZero(steps(k).finalValues()) : Double.POSITIVE_INFINITY;
    for (Tables tables : steps(k).all()) {
      double[] rewards = timing == null ? tables.reward : new double[tables.pairs()];
      for (int pair = 0; timing != null && pair < rewards.length; pair++) {
        rewards[pair] = tables.reward[pair] / timing.time(pair);
      }
      least = Math.min(least, Tolerance.leastNonZero(rewards));
    }
    return least < Double.POSITIVE_INFINITY ? least : 0;
  }

  Totals totals(PairFlows flows) {
    Totals totals = Totals.zero(count());
    int states = tables(0).states;
    for (int k = 0; k < count(); k++) {
      double sum = 0;
      double lost = 0;
      double steps = 0;
      double size = 0;
      double largest = 0;
      for (int t = 0; t < Math.max(1, horizon); t++) {
        double[] rewards = t == horizon - 1 ? withFinalValues(k) : steps(k).tables(t).reward;
        for (int at = flows.start[t * states]; at < flows.start[(t + 1) * states]; at++) {
          double reward = flows.amount[at] == 0 ? 0 : rewards[flows.pair[at]];
          double term = flows.amount[at] * reward;
          lost += DoubleDouble.sumError(sum, term, sum + term);
          sum += term;
          size += Math.abs(term);
          largest = Math.abs(reward) > largest ? Math.abs(reward) : largest;
          steps += flows.amount[at];
        }
      }
      totals.value()[k] = sign[k] * (sum + lost);
      totals.size()[k] = size;
      totals.peak()[k] = steps * largest;
    }
    return totals;
  }

  /** What each pair of the last step pays, with what it leads to. */
  private double[] withFinalValues(int k) {
    Tables last = steps(k).tables(horizon - 1);
    double[] finalValues = steps(k).finalValues();
    double[] rewards = new double[last.pairs()];
    Arrays.setAll(rewards, pair -> last.reward[pair] + discount * last.mean(pair, finalValues));
    return rewards;
  }

  /**
   * The tables that pay a weighted sum of the objectives. Each sum is raised by its own rounding,
   * so that their optimum is an upper bound, which a huge reward elsewhere doesn't loosen.
   */
  Tables weighted(double[] weights) {
    return weighted(weights, 0, 0);
  }

  /** The same at a step, with each term raised by a further share of its size. */
  Tables weighted(double[] weights, int t, double share) {
    Tables moves = steps(0).tables(t);
    WideVector sum = new WideVector(moves.pairs());
    DoubleDouble term = new DoubleDouble();
    double error = 0;
    for (int k = 0; k < weights.length; k++) {
      Tables part = steps(k).tables(t);
      boolean counts = weights[k] != 0 && !isCancelled(weights, k);
      double raise = share + 2 * (Rounding.wide(count()) + PreciseBackup.relativeError(part));
      for (int pair = 0; counts && pair < part.pairs(); pair++) {
        term.set(part.reward[pair], part.remainders.reward(pair)).multiply(sign[k] * weights[k]);
        sum.add(pair, term.high(), term.low() + raise * Math.abs(term.high()));
      }
      error += weights[k] * part.leastRewardError();
    }
    return moves.withRewards(sum.high, sum.low, Rounding.up(error));
  }

  /** Two opposite limits on one measure must cancel exactly, or every cycle would seem to gain. */
  private boolean isCancelled(double[] weights, int k) {
    double net = 0;
    int terms = 0;
    for (int j = 1; j < count(); j++) {
      if (steps(j).equals(steps(k)) && weights[j] != 0) {
        net += sign[j] * weights[j];
        terms++;
      }
    }
    return k > 0 && terms == 2 && net == 0;
  }

  /** The same for every step of a horizon, and for the final values. */
  StepTables weightedSteps(double[] weights) {
    int distinct = paid.stream().mapToInt(StepTables::distinct).max().orElse(1);
    List<Tables> steps = new ArrayList<>();
    for (int t = 0; t < distinct; t++) {
      steps.add(weighted(weights, t, 0));
    }
    double[] finalValues = new double[tables(0).states];
    for (int k = 0; k < weights.length; k++) {
      for (int s = 0; s < finalValues.length; s++) {
        double term = sign[k] * weights[k] * steps(k).finalValue(s);
        // The product and the sum are each rounded once.
        double rounding = k == 0 || term == 0 ? 0 : Math.ulp(term) + Math.ulp(finalValues[s]);
        finalValues[s] += term + 2 * rounding;
      }
    }
    return StepTables.of(steps, distinct > 1, finalValues);
  }

  /** The same moves, of which only the given pairs pay. */
  static Tables payingOnly(Tables tables, BitSet pairs) {
    WideVector kept = new WideVector(tables.pairs());
    pairs.stream().forEach(p -> kept.set(p, tables.reward[p], tables.remainders.reward(p)));
    boolean exact = pairs.stream().allMatch(tables::paysNothing);
    return tables.withRewards(kept.high, kept.low, exact ? 0 : tables.leastRewardError());
  }

  /**
   * Weak duality: a bound on the reward of every policy within the limits.
   *
   * @param weights not negative; if the reward's is 0, a negative result shows that there is none
   * @param optimum at least the best total of the weighted sum
   */
  double dualBound(double[] weights, double optimum) {
    DoubleDouble bound = new DoubleDouble().set(optimum, 0);
    double magnitude = Math.abs(optimum);
    for (int k = 1; k < weights.length; k++) {
      bound.addProduct(-weights[k], 0, floor[k], 0);
      magnitude += Math.abs(weights[k] * floor[k]);
    }
    double rounding = Rounding.wide(weights.length) * magnitude;
    return bound.high() + Rounding.up(2 * Rounding.UNIT * Math.abs(bound.high()) + rounding);
  }
}
