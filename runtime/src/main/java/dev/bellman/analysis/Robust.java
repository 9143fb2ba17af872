package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.IntervalModel;
import dev.bellman.impl.solve.TabulatedPolicy;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.tables.Intervals;
import dev.bellman.internal.tables.Tables;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/**
 * A model whose chances are known only to lie in intervals: an interval MDP. Nature picks them, and
 * may pick anew at each step, in each state and for each action. The model needs a discount below 1
 * or a horizon. Immutable and thread-safe.
 *
 * <pre>{@code
 * Robust<Pump, Job> robust = Robust.of(pump).within(0.2);
 * Job job = robust.solve().action(Pump.UP); // the best for the worst case
 * Enclosure cost = robust.range(pump.solve().policy()); // what the usual optimum may cost
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Robust<S, A> {
  final IndexedModel<S, A> nominal;

  /** What is uncertain, to follow "with". */
  final String doubt;

  /** With the model's own rewards and final values. */
  private final IntervalModel<S, A> chances;

  private final IntervalModel<S, A> atWorst;
  private final IntervalModel<S, A> atBest;

  /**
   * One end of the interval of a chance or a reward.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  @FunctionalInterface
  public interface End<S, A> {
    /** The end for a move to {@code next}, given the model's own figure. */
    double of(S state, A action, S next, double nominal);
  }

  /**
   * A model that has no intervals yet. Immutable.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  public static final class Nominal<S, A> {
    private final IndexedModel<S, A> mdp;

    private Nominal(IndexedModel<S, A> mdp) {
      this.mdp = mdp;
    }

    /**
     * Each chance may be off by a share of itself: with 0.2, a chance of 0.1 may be from 0.08 to
     * 0.12.
     *
     * @throws IllegalArgumentException unless the share is from 0 to 1
     */
    public Robust<S, A> within(double share) {
      if (!(share >= 0 && share <= 1)) {
        throw new IllegalArgumentException(
            ("the share by which a chance may be off must be from 0 to 1, but is " + share)
                + ": write 0.2 for 20%, or use between(low, high) for wider intervals");
      }
      return with(
          "each chance off by up to " + Digits.show(100 * share) + "% of itself",
          t -> Intervals.within(mdp.tables(t), share));
    }

    /**
     * Each chance lies between two ends, which are cut off at 0 and 1. The rules are asked now,
     * about each next state that has a chance in the model. Outcomes that have the same next state
     * and different rewards share its interval, in proportion to their chances.
     *
     * @throws IllegalArgumentException if no distribution fits the intervals of some action
     */
    public Robust<S, A> between(End<S, A> low, End<S, A> high) {
      return with(
          "each chance anywhere in its interval",
          t -> Intervals.of(mdp.tables(t), new CheckedEnds<>(mdp, t, low, high)));
    }

    private Robust<S, A> with(String doubt, IntFunction<Intervals> intervals) {
      IntervalModel<S, A> model = new IntervalModel<>(mdp, intervals);
      return new Robust<>(mdp, doubt, model, model, model);
    }
  }

  private Robust(
      IndexedModel<S, A> nominal,
      String doubt,
      IntervalModel<S, A> chances,
      IntervalModel<S, A> atWorst,
      IntervalModel<S, A> atBest) {
    this.nominal = nominal;
    this.doubt = doubt;
    this.chances = chances;
    this.atWorst = atWorst;
    this.atBest = atBest;
  }

  /**
   * A model to give intervals to.
   *
   * @throws IllegalArgumentException unless it has a discount below 1 or a horizon
   */
  public static <S, A> Nominal<S, A> of(Mdp<S, A> mdp) {
    return new Nominal<>(checked(mdp));
  }

  /**
   * Lets nature also pick what each step pays, or costs, between two ends. The rules are asked now,
   * about each outcome, and are given its whole reward in the model.
   *
   * @throws IllegalArgumentException if an end is not finite, or the lower is above the upper
   */
  public Robust<S, A> paying(End<S, A> low, End<S, A> high) {
    IntFunction<CheckedEnds<S, A>> ends = t -> new CheckedEnds<>(nominal, t, low, high);
    return new Robust<>(
        nominal,
        alsoUncertain(),
        chances,
        atWorst.paying(chances, t -> ends.apply(t).pay(true)),
        atBest.paying(chances, t -> ends.apply(t).pay(false)));
  }

  /**
   * Lets nature also pick what each state is worth at the horizon. A model without one never ends
   * there, and stays as it is.
   *
   * @throws IllegalArgumentException if an end is not finite, or the lower is above the upper
   */
  public Robust<S, A> finalValues(
      ToDoubleFunction<? super S> low, ToDoubleFunction<? super S> high) {
    if (!nominal.criterion().hasHorizon()) {
      return this;
    }
    double[] worst = new double[nominal.states().size()];
    double[] best = new double[worst.length];
    for (int s = 0; s < worst.length; s++) {
      S state = nominal.states().get(s);
      if (!nominal.tables(0).isTerminal(s)) {
        double least = low.applyAsDouble(state);
        double most = high.applyAsDouble(state);
        CheckedEnds.checkAmounts(least, most, () -> "the final value of " + Labels.readable(state));
        worst[s] = Math.min(nominal.signed(least), nominal.signed(most));
        best[s] = Math.max(nominal.signed(least), nominal.signed(most));
      }
    }
    return new Robust<>(
        nominal, alsoUncertain(), chances, atWorst.endingWith(worst), atBest.endingWith(best));
  }

  private String alsoUncertain() {
    String amounts = " and uncertain " + (nominal.minimizes() ? "costs" : "rewards");
    return doubt.endsWith(amounts) ? doubt : doubt + amounts;
  }

  /** The best policy for the worst case. */
  public RobustSolution<S, A> solve() {
    return solve(Options.defaults());
  }

  /** The same with options, of which the algorithm has no effect. */
  public RobustSolution<S, A> solve(Options options) {
    return optimum(options);
  }

  /**
   * The least and the greatest expected return, or cost, of a policy over all the models, each
   * moved outwards by its error bound.
   *
   * @throws IllegalStateException if the model has no start
   */
  public Enclosure range(Policy<S, A> policy) {
    return range(policy, Options.defaults());
  }

  /** The same with options, which apply to each end. */
  public Enclosure range(Policy<S, A> policy, Options options) {
    nominal.start().required();
    TabulatedPolicy<S, A> asked = ask(policy);
    return enclose(extreme(asked, true, options), extreme(asked, false, options));
  }

  /** A policy's values, from every state, when nature is against it. */
  public RobustValues<S, A> worstCase(Policy<S, A> policy) {
    return worstCase(policy, Options.defaults());
  }

  /** The same with options. */
  public RobustValues<S, A> worstCase(Policy<S, A> policy, Options options) {
    return extreme(ask(policy), true, options);
  }

  /** A policy's values, from every state, when nature helps it. */
  public RobustValues<S, A> bestCase(Policy<S, A> policy) {
    return bestCase(policy, Options.defaults());
  }

  /** The same with options. */
  public RobustValues<S, A> bestCase(Policy<S, A> policy, Options options) {
    return extreme(ask(policy), false, options);
  }

  /**
   * The robust policy beside the one that is best for the model as it was given.
   *
   * @throws IllegalStateException if the model has no start
   */
  public RobustComparison<S, A> compare() {
    return compare(Options.defaults());
  }

  /** The same with options, which apply to each of its solves and evaluations. */
  public RobustComparison<S, A> compare(Options options) {
    return new ComparedPolicies<>(this, options);
  }

  @Override
  public String toString() {
    return "A model of " + Digits.count(nominal.states().size(), "state") + ", with " + doubt;
  }

  ExtremeValues.Optimum<S, A> optimum(Options options) {
    return new ExtremeValues.Optimum<>(this, atWorst.solve(options));
  }

  TabulatedPolicy<S, A> ask(Policy<S, A> policy) {
    return TabulatedPolicy.asking(nominal, policy);
  }

  ExtremeValues<S, A> extreme(TabulatedPolicy<S, A> policy, boolean worst, Options options) {
    return new ExtremeValues<>(
        this,
        (worst ? atWorst : atBest).evaluate(policy, worst, options),
        policy.policy(),
        worst ? "worst" : "best");
  }

  Enclosure enclose(ExtremeValues<S, A> worst, ExtremeValues<S, A> best) {
    ExtremeValues<S, A> lower = nominal.minimizes() ? best : worst;
    ExtremeValues<S, A> upper = nominal.minimizes() ? worst : best;
    return new Enclosure(
        moved(lower.expectedReturn(), -lower.startBound()),
        moved(upper.expectedReturn(), upper.startBound()));
  }

  /** A sum, rounded further in the direction of its second term. */
  private static double moved(double number, double by) {
    return by == 0 ? number : Math.nextAfter(number + by, by * Double.POSITIVE_INFINITY);
  }

  private static <S, A> IndexedModel<S, A> checked(Mdp<S, A> mdp) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    Criterion criterion = model.criterion();
    if (model.timing() != null || criterion instanceof Criterion.DiscountRate) {
      throw new IllegalArgumentException(
          "a worst case needs steps of equal length, with a discount below 1 or a horizon, and"
              + " this model goes by time: vary its inputs with a Study instead");
    }
    if (!(criterion instanceof Criterion.Discounted || criterion.hasHorizon())) {
      throw new IllegalArgumentException(
          "a worst case needs a discount below 1 or a horizon, and this model is judged by its "
              + (criterion.isAverage() ? "long-run average" : "total without a discount")
              + ": use withDiscount or withHorizon, or vary its inputs with a Study");
    }
    for (Tables tables : model.steps().all()) {
      for (int pair = 0; pair < tables.pairs(); pair++) {
        if (tables.outcomeRewards.isRandom(pair) && !tables.outcomeRewards.varies(pair)) {
          throw new IllegalArgumentException(
              "a worst case needs the reward of each outcome, and this model keeps only their"
                  + " means: build it with the rewards that should count");
        }
      }
    }
    return model;
  }
}
