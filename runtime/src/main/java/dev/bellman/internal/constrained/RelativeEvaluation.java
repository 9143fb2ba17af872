package dev.bellman.internal.constrained;

import static dev.bellman.internal.constrained.RelativeTotals.END;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.longrun.RecurrentClasses;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.work.Budget;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A policy's values, each with a bound relative to what play from there is paid. The usual bound is
 * relative to the largest value, which proves nothing of a start that comes only rarely to a far
 * larger one. Results are by point of decision, and hold only for the points that play reaches.
 */
public final class RelativeEvaluation {
  private final StepTables paid;
  private final IntFunction<PolicyTable> policy;
  private final BitSet reached;
  private final Budget budget;

  /** A bound on the relative error of a chance, which is a product of stored numbers. */
  private final double chanceError;

  /**
   * Takes a policy by step.
   *
   * @param reached as {@link PairFlows#reached} gives it
   */
  public RelativeEvaluation(
      StepTables paid, IntFunction<PolicyTable> policy, BitSet reached, Budget budget) {
    this.paid = paid;
    this.policy = policy;
    this.reached = reached;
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
        if (reached.get(t * states + s)) {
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
   * The long-run averages. That of a recurrent class is the total between two visits to its
   * reference state, over the time between them. Any other state has a mean of those.
   */
  public CertifiedValues gains(@Nullable Timing timing) {
    Tables tables = paid.tables(0);
    PolicyTable chances = policy.apply(0);
    RecurrentClasses classes = new RecurrentClasses(Chain.of(tables, chances));
    IntToDoubleFunction time = pair -> timing == null ? 1 : timing.time(pair);
    double timeError = timing == null ? 0 : timing.error();
    double longest = 0;
    for (int pair = 0; pair < tables.pairs(); pair++) {
      longest = Math.max(longest, time.applyAsDouble(pair));
    }
    CertifiedValues amounts =
        betweenVisits(classes, largest(tables), p -> tables.reward[p], p -> error(tables, p));
    CertifiedValues times =
        betweenVisits(classes, longest, time, p -> timeError * time.applyAsDouble(p));
    double[] gain = new double[classes.groups.count];
    double[] error = new double[gain.length];
    for (int c = 0; c < gain.length; c++) {
      int s = classes.reference(c);
      if (reached.get(s) && !tables.isTerminal(s)) {
        gain[c] = amounts.values[s] / times.values[s];
        double moved = amounts.bound(s) + Math.abs(gain[c]) * times.bound(s);
        double leastTime = Math.max(0, times.values[s] - times.bound(s));
        error[c] = Rounding.up(moved / leastTime + Rounding.UNIT * Math.abs(gain[c]));
      }
    }
    RelativeTotals chain = new RelativeTotals(Rounding.maxAbs(gain) + Rounding.maxAbs(error));
    for (int s = 0; s < tables.states; s++) {
      int c = classes.groups.groupOf[s];
      if (c >= 0) {
        addEnd(chain, gain[c], error[c]);
      } else {
        if (reached.get(s)) {
          addMoves(chain, tables, chances, s, 1, next -> next);
        }
        chain.endPoint();
      }
    }
    return chain.solve(chanceError, budget);
  }

  /** In the recurrent states, the totals until play next comes to a reference state. */
  private CertifiedValues betweenVisits(
      RecurrentClasses classes,
      double largest,
      IntToDoubleFunction amount,
      IntToDoubleFunction error) {
    Tables tables = paid.tables(0);
    PolicyTable chances = policy.apply(0);
    RelativeTotals chain = new RelativeTotals(largest);
    for (int s = 0; s < tables.states; s++) {
      if (reached.get(s) && classes.groups.groupOf[s] >= 0) {
        addMoves(chain, tables, chances, s, 1, next -> classes.isReference(next) ? END : next);
        addAmounts(chain, tables, chances, s, amount, error);
      }
      chain.endPoint();
    }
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
      if (chances.weight[pair] == 0) {
        continue;
      }
      if (discount < 1) {
        chance.set(1, 0).add(-discount, 0);
        term.set(0, 0)
            .addProduct(chance.high(), chance.low(), chances.weight[pair], chances.low(pair));
        chain.move(END, term);
      }
      chance.set(chances.weight[pair], chances.low(pair)).multiply(discount);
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
      if (chances.weight[pair] > 0) {
        chain.pay(chances.weight[pair], amount.applyAsDouble(pair), error.applyAsDouble(pair));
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
