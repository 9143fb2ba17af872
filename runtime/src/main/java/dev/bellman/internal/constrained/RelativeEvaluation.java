package dev.bellman.internal.constrained;

import static dev.bellman.internal.constrained.RelativeTotals.END;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A policy's values, each with a bound relative to what play from there is paid. The usual bound is
 * relative to the largest value, which proves nothing of a start that comes only rarely to a far
 * larger one. Results are by point of decision, and hold only for the points that play reaches.
 */
public final class RelativeEvaluation {
  private final StepTables paid;
  private final IntFunction<PolicyTable> policy;
  private final IntPredicate reached;
  private final Budget budget;

  /** A bound on the relative error of a chance, which is a product of stored numbers. */
  private final double chanceError;

  /**
   * Takes a policy by step.
   *
   * @param reached as {@link PairFlows#reached} gives it, or null for all points
   */
  public RelativeEvaluation(
      StepTables paid, IntFunction<PolicyTable> policy, @Nullable BitSet reached, Budget budget) {
    this.paid = paid;
    this.policy = policy;
    this.reached = reached == null ? point -> true : reached::get;
    this.budget = budget;
    chanceError =
        4 * paid.all().stream().mapToDouble(PreciseBackup::relativeError).max().orElse(0)
            + Rounding.wide(8);
  }

  /**
   * The expected totals.
   *
   * @param horizon 0 for none
   */
  public CertifiedValues totals(double discount, int horizon) {
    int states = paid.tables(0).states;
    double[] finalValues = horizon > 0 ? paid.finalValues() : new double[0];
    double largest = paid.all().stream().mapToDouble(RelativeEvaluation::largest).max().orElse(0);
    RelativeTotals chain = new RelativeTotals(Math.max(largest, Rounding.maxAbs(finalValues)));
    for (int t = 0; t < Math.max(1, horizon); t++) {
      Tables tables = paid.tables(t);
      PolicyTable chances = policy.apply(t);
      int later = horizon > 0 ? (t + 1) * states : 0;
      for (int s = 0; s < states; s++) {
        if (reached.test(t * states + s)) {
          addMoves(chain, tables, chances, s, discount, next -> later + next);
          addAmounts(chain, tables, chances, s, p -> tables.reward[p], p -> error(tables, p));
        }
        chain.endPoint();
      }
    }
    for (double finalValue : finalValues) {
      addEnd(chain, finalValue, 0);
    }
    return chain.solve(chanceError, budget);
  }

  /**
   * The long-run averages. That of a recurrent class is Σ w A / Σ w T over its hubs, where a trip
   * from a hub pays A, takes the time T and has the {@linkplain Hubs#weights weight} w. Any other
   * state has a mean of those.
   */
  public CertifiedValues gains(Hubs hubs, @Nullable Timing timing) {
    Tables tables = paid.tables(0);
    IntToDoubleFunction time = pair -> timing == null ? 1 : timing.time(pair);
    double timeError = timing == null ? 0 : timing.error();
    double longest = IntStream.range(0, tables.pairs()).mapToDouble(time).max().orElse(0);
    CertifiedValues weights = hubs.weights(paid, policy.apply(0), budget);
    CertifiedValues amounts =
        byClass(
            hubs,
            weights,
            trips(hubs, largest(tables), p -> tables.reward[p], p -> error(tables, p), END));
    CertifiedValues times =
        byClass(
            hubs, weights, trips(hubs, longest, time, p -> timeError * time.applyAsDouble(p), END));
    double[] gain = new double[hubs.home.length];
    double[] error = new double[gain.length];
    for (int c = 0; c < gain.length; c++) {
      if (reached.test(hubs.home[c]) && !tables.isTerminal(hubs.home[c])) {
        gain[c] = amounts.values[c] / times.values[c];
        double moved = amounts.bound(c) + Math.abs(gain[c]) * times.bound(c);
        double leastTime = Math.max(0, times.values[c] - times.bound(c));
        error[c] = Rounding.up(moved / leastTime + Rounding.UNIT * Math.abs(gain[c]));
      }
    }
    RelativeTotals chain = new RelativeTotals(Rounding.maxAbs(gain) + Rounding.maxAbs(error));
    PolicyTable chances = policy.apply(0);
    for (int s = 0; s < tables.states; s++) {
      int c = hubs.classOf(s);
      if (c >= 0) {
        addEnd(chain, gain[c], error[c]);
      } else {
        if (reached.test(s)) {
          addMoves(chain, tables, chances, s, 1, next -> next);
        }
        chain.endPoint();
      }
    }
    return chain.solve(chanceError, budget);
  }

  /** The weights of the hubs, as totals of the small chain that goes from hub to hub. */
  CertifiedValues weights(Hubs hubs) {
    int count = hubs.states.length;
    double[] weights = new double[count];
    double[] bounds = new double[count];
    Arrays.fill(weights, 1);
    double[][] chanceOf = new double[hubs.splitAClass() ? count : 0][];
    double error = 0;
    for (int j = 0; j < chanceOf.length; j++) {
      CertifiedValues arrives = trips(hubs, 1, p -> 0, p -> 0, hubs.states[j]);
      chanceOf[j] = IntStream.of(hubs.states).mapToDouble(s -> arrives.values[s]).toArray();
      for (int s : hubs.states) {
        error =
            arrives.bound(s) == 0 ? error : Math.max(error, arrives.bound(s) / arrives.values[s]);
      }
    }
    for (int counted = 0; counted < chanceOf.length; counted++) {
      RelativeTotals chain = new RelativeTotals(1);
      for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
          if (chanceOf[j][i] > 0) {
            boolean isHome = hubs.home[hubs.classOf(hubs.states[j])] == hubs.states[j];
            chain.move(isHome ? END : j, new DoubleDouble().set(chanceOf[j][i], 0));
          }
        }
        chain.pay(1, i == counted && !hubs.chain.isTerminal(hubs.states[i]) ? 1 : 0, 0);
        chain.endPoint();
      }
      CertifiedValues trips = chain.solve(Rounding.up(error), budget);
      int home = Arrays.binarySearch(hubs.states, hubs.home[hubs.classOf(hubs.states[counted])]);
      weights[counted] = trips.values[home];
      bounds[counted] = trips.bound(home);
    }
    return new CertifiedValues(weights, Rounding.maxAbs(bounds), new int[0], 0, bounds);
  }

  /** The weighted sum of some totals over each class's hubs. */
  private static CertifiedValues byClass(
      Hubs hubs, CertifiedValues weights, CertifiedValues totals) {
    double[] sums = new double[hubs.home.length];
    double[] bounds = new double[sums.length];
    // Each product and each sum is rounded once, unless a lone weight of 1 makes them exact.
    double rounding = hubs.splitAClass() ? (hubs.states.length + 1) * Rounding.UNIT : 0;
    for (int i = 0; i < hubs.states.length; i++) {
      int s = hubs.states[i];
      double term = weights.values[i] * totals.values[s];
      double ofWeight = weights.bound(i) * (Math.abs(totals.values[s]) + totals.bound(s));
      sums[hubs.classOf(s)] += term;
      bounds[hubs.classOf(s)] +=
          Rounding.up(ofWeight + weights.values[i] * totals.bound(s) + rounding * Math.abs(term));
    }
    return new CertifiedValues(sums, Rounding.maxAbs(bounds), new int[0], 0, bounds);
  }

  /**
   * In the recurrent states, the totals until play next comes to a hub.
   *
   * @param prized the hub at which arriving pays 1, or {@code END} for none
   */
  private CertifiedValues trips(
      Hubs hubs,
      double largest,
      IntToDoubleFunction amount,
      IntToDoubleFunction error,
      int prized) {
    Tables tables = paid.tables(0);
    PolicyTable chances = policy.apply(0);
    RelativeTotals chain = new RelativeTotals(largest);
    IntUnaryOperator point =
        next -> next == prized ? tables.states : hubs.contain(next) ? END : next;
    for (int s = 0; s < tables.states; s++) {
      if (reached.test(s) && hubs.classOf(s) >= 0) {
        addMoves(chain, tables, chances, s, 1, point);
        addAmounts(chain, tables, chances, s, amount, error);
      }
      chain.endPoint();
    }
    addEnd(chain, prized == END ? 0 : 1, 0);
    return chain.solve(chanceError, budget);
  }

  private static void addMoves(
      RelativeTotals chain,
      Tables tables,
      PolicyTable chances,
      int s,
      double discount,
      IntUnaryOperator point) {
    DoubleDouble chance = new DoubleDouble();
    DoubleDouble term = new DoubleDouble();
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      if (chances.weights()[pair] == 0) {
        continue;
      }
      if (discount < 1) {
        chance.set(1, 0).add(-discount, 0);
        term.set(0, 0)
            .addProduct(chance.high(), chance.low(), chances.weights()[pair], chances.low(pair));
        chain.move(END, term);
      }
      chance.set(chances.weights()[pair], chances.low(pair)).multiply(discount);
      chance.divide(tables.exactTotal(pair, term));
      for (int first = tables.first(pair), k = first; discount > 0 && k < tables.end(pair); k++) {
        double low = tables.remainders.probability(pair, k - first);
        term.set(0, 0).addProduct(chance.high(), chance.low(), tables.probability(k), low);
        chain.move(point.applyAsInt(tables.target(pair, k)), term);
      }
    }
  }

  private static void addAmounts(
      RelativeTotals chain,
      Tables tables,
      PolicyTable chances,
      int s,
      IntToDoubleFunction amount,
      IntToDoubleFunction error) {
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      if (chances.weights()[pair] > 0) {
        chain.pay(chances.weights()[pair], amount.applyAsDouble(pair), error.applyAsDouble(pair));
      }
    }
  }

  /** Adds a point that pays once. */
  private static void addEnd(RelativeTotals chain, double amount, double error) {
    chain.move(END, new DoubleDouble().set(1, 0));
    chain.pay(1, amount, error);
    chain.endPoint();
  }

  private static double error(Tables tables, int pair) {
    return tables.paysNothing(pair) ? 0 : tables.leastRewardError();
  }

  private static double largest(Tables tables) {
    return tables.measures.maxReward() + tables.measures.rewardError();
  }
}
