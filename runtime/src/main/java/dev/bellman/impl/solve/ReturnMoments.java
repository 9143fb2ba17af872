package dev.bellman.impl.solve;

import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Discount;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.model.Uniformization;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.risk.LeastReturn;
import dev.bellman.internal.risk.MomentBounds;
import dev.bellman.internal.risk.Payments;
import dev.bellman.internal.risk.PolicyOutcomes;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The range, the mean and the variance of a policy's return from the start, with proved bounds.
 *
 * <p>With V the policy's values, a return less its mean is the discounted sum of the temporal
 * differences δ = r + γ V(s′) − V(s), which are the increments of a martingale. So its variance is
 * the value of the same policy for the reward δ² and the discount γ² (Sobel, 1982).
 */
public final class ReturnMoments<S, A> {
  public final PolicyOutcomes outcomes;
  private final IndexedModel<S, A> mdp;
  private final Policy<S, A> policy;
  private final Payments payments;
  private final Options options;
  private final Budget budget;

  /**
   * What two evaluations show. The figures about states hold for all that the policy can reach, and
   * only without a horizon.
   *
   * @param deviation bounds the standard deviation of the return
   * @param maxDeviation bounds that of the return from any state, or from the start
   * @param maxDifference bounds the size of a temporal difference, the draw of the start included
   */
  public record Spread(
      double mean,
      double meanError,
      double deviation,
      double leastValue,
      double mostValue,
      double maxDeviation,
      double maxDifference) {}

  /** Checks the policy. Of the options, only the threads and the timeout are used. */
  public ReturnMoments(IndexedModel<S, A> mdp, Policy<S, A> policy, Options given, Budget budget) {
    this.mdp = mdp;
    this.policy = policy;
    this.budget = budget;
    Options threads = Options.defaults().threads(given.threads());
    options = given.timeout().map(threads::timeout).orElse(threads);
    Discount discount = Discount.of(mdp.criterion());
    payments = new Payments(mdp.timing(), discount.factor(), discount.rate());
    outcomes =
        new PolicyOutcomes(
            mdp.steps(),
            discount.factor(),
            mdp.criterion().horizon(),
            mdp.start().required().toRow(),
            t -> mdp.tabulate(policy, t),
            varies(),
            budget);
  }

  /**
   * Signed as the tables are. Where no evaluation proves a bound, only the range is known.
   *
   * @throws dev.bellman.UndefinedValueException if the start has no finite value
   */
  public MomentBounds bounds() {
    double least = LeastReturn.of(outcomes, payments, 1, budget);
    double most = 0 - LeastReturn.of(outcomes, payments, -1, budget);
    try {
      Spread spread = spread();
      return new MomentBounds(
          least,
          Math.max(least, Math.nextDown(spread.mean - spread.meanError)),
          Math.min(most, Math.nextUp(spread.mean + spread.meanError)),
          most,
          spread.deviation);
    } catch (NotConvergedException noBound) {
      budget.checkClock();
      return MomentBounds.between(least, most);
    }
  }

  /** Throws {@link NotConvergedException} if an evaluation proves no bound. */
  public Spread spread() {
    TabularEvaluation<S, A> values = evaluate(mdp, outcomes::policy);
    double error = errorOf(values) + Rounding.up(Rounding.UNIT * outcomes.largest() * length());
    double[] first = values.values(0);
    DoubleSummaryStatistics range = reached().mapToDouble(s -> first[s]).summaryStatistics();
    range.accept(0);
    Squares squares = new Squares(values, error);
    double[] variance = mdp.criterion().hasHorizon() ? squares.backwards() : squares.forEver();
    Start start = mdp.start();
    double mean = start.mean(first);
    double meanError = Rounding.up(error + 2 * Rounding.UNIT * Math.abs(mean));
    double total = 0;
    for (int k = 0; k < start.size(); k++) {
      double away = (Math.abs(first[start.state(k)] - mean) + error) / squares.unit;
      squares.largest = Math.max(squares.largest, Rounding.up(away * squares.unit + meanError));
      total += start.probability(k) * (variance[start.state(k)] + away * away);
    }
    return new Spread(
        mean,
        meanError,
        squares.root(total),
        range.getMin() - error,
        range.getMax() + error,
        squares.root(reached().mapToDouble(s -> variance[s]).reduce(total, Math::max)),
        squares.largest);
  }

  /**
   * Bounds the discounted steps that pay. A return adds up rewards as {@code Mdp.outcomes} lists
   * them, and each of those was rounded once more than the values' rewards.
   */
  private double length() {
    if (mdp.criterion().discountRate().isPresent()) {
      return 0;
    }
    if (!(mdp.criterion() instanceof Criterion.TotalReward)) {
      return outcomes.length();
    }
    double[] ones = new double[mdp.tables(0).pairs()];
    int[] pairStart = mdp.tables(0).pairStart;
    outcomes.paying().stream().forEach(s -> Arrays.fill(ones, pairStart[s], pairStart[s + 1], 1));
    return Rounding.maxAbs(totalAtMost(mdp, ones, outcomes.policy(0)));
  }

  /** Upper bounds on the values of other rewards, in the states that are reached. */
  private double[] totalAtMost(IndexedModel<S, A> model, double[] reward, PolicyTable table) {
    TabularEvaluation<S, A> found =
        evaluate(
            model.withTables(model.tables(0).withRewards(reward, new double[0], 0)), t -> table);
    double error = errorOf(found);
    double[] totals = new double[model.states().size()];
    reached().forEach(s -> totals[s] = found.values(0)[s] + error);
    return totals;
  }

  private TabularEvaluation<S, A> evaluate(
      IndexedModel<S, A> model, IntFunction<PolicyTable> tables) {
    return Solving.evaluateFrom(
        model, new TabulatedPolicy<>(policy, tables, varies()), null, options);
  }

  private double errorOf(TabularEvaluation<S, A> values) {
    return mdp.criterion().hasHorizon()
        ? values.errorBound()
        : reached().mapToDouble(values.certificate::errorBound).max().orElse(0);
  }

  private IntStream reached() {
    return outcomes.reached(0).stream();
  }

  private boolean varies() {
    return policy.dependsOnTime() || mdp.dependsOnTime();
  }

  /** Sums of squared differences, in a unit that keeps them from overflowing or underflowing. */
  private final class Squares {
    final double unit;
    double largest;
    private final TabularEvaluation<S, A> values;
    private final double error;
    private final double squaredDiscount;

    Squares(TabularEvaluation<S, A> values, double error) {
      this.values = values;
      this.error = error;
      unit = Math.max(Math.max(outcomes.largest(), error), Double.MIN_NORMAL);
      squaredDiscount =
          Math.min(payments.discount(), Math.nextUp(payments.discount() * payments.discount()));
    }

    double[] backwards() {
      double[] later = new double[mdp.states().size()];
      double[] next = values.values(mdp.criterion().lastStep());
      for (int t = mdp.criterion().lastDecision(); t >= 0; t--) {
        budget.checkClock();
        double[] here = values.values(t);
        later = backUp(t, here, next, later);
        next = here;
      }
      return later;
    }

    double[] forEver() {
      double[] v = values.values(0);
      double[] reward = new double[mdp.tables(0).pairs()];
      // Where nothing more is paid, every difference is exactly 0.
      BitSet states =
          mdp.criterion() instanceof Criterion.TotalReward
              ? outcomes.paying()
              : outcomes.reached(0);
      for (int s : states.stream().toArray()) {
        outcomes.forEachByPair(
            0,
            s,
            (pair, next, chance, paid) ->
                reward[pair] += chance * square(pair, paid, v[s], v[next]));
      }
      if (Rounding.maxAbs(reward) == Double.POSITIVE_INFINITY) {
        throw new NotConvergedException("the variance overflows", Double.POSITIVE_INFINITY, 0);
      }
      if (!mdp.criterion().discountRate().isPresent()) {
        return totalAtMost(mdp.withDiscount(squaredDiscount), reward, outcomes.policy(0));
      }
      Uniformization<S, A> twice =
          mdp.withCriterion(new Criterion.DiscountRate(2 * payments.rate())).uniformized();
      Arrays.setAll(reward, pair -> reward[pair] * twice.weight(pair));
      return totalAtMost(twice.model(), reward, twice.policy(outcomes.policy(0)));
    }

    /** A standard deviation. No term of a variance is negative, so its rounding is relative. */
    double root(double variance) {
      double steps = mdp.criterion().horizon().orElse(1) + 1.0;
      return Rounding.up(unit * Math.sqrt(variance) * Math.exp(steps * outcomes.sumError()));
    }

    private double[] backUp(int t, double[] here, double[] next, double[] later) {
      double[] now = new double[later.length];
      PolicyTable table = outcomes.policy(t);
      for (int s : outcomes.reached(t).stream().toArray()) {
        outcomes.forEachByPair(
            t,
            s,
            (pair, to, chance, paid) ->
                now[s] +=
                    table.weight(pair)
                        * chance
                        * (square(pair, paid, here[s], next[to]) + squaredDiscount * later[to]));
      }
      return now;
    }

    private double square(int pair, double reward, double value, double next) {
      double difference = payments.difference(pair, reward, value, next, error);
      largest = Math.max(largest, difference);
      return (difference / unit) * (difference / unit);
    }
  }
}
