package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The shares of time and the bias of a model without choices, by renewal at the reference states.
 * Double-double goes first, and exact arithmetic takes over where the chain mixes too slowly for
 * it.
 */
public final class LimitingBehaviour {
  /** The bound that will do, relative to the largest figure. */
  private static final double RELATIVE_BOUND = 1e-9;

  /** The shares' error to aim for where other figures are computed from them. */
  private static final double FINE = 0x1p-42;

  public final SemiMarkovModel model;
  private final RecurrentClasses classes;

  /** The shares of a chain with one class, which serve every start and reward; null until found. */
  private @Nullable CertifiedValues unichainShares;

  /** One way of computing the figures. */
  interface Method {
    CertifiedValues shares(WideVector start);

    CertifiedValues bias();
  }

  /** Takes the result of {@link SemiMarkovModel#under}. */
  public LimitingBehaviour(SemiMarkovModel model) {
    this.model = model;
    classes = new RecurrentClasses(Chain.of(model.tables, model.firstPairs()));
  }

  /** Whether the chain ends up in the same class from every state. */
  public boolean isUnichain() {
    return classes.groups.count == 1;
  }

  /**
   * The long-run share of time in each state. The bound is on the sum of the errors.
   *
   * @param start chances that add up to about 1, and count relative to their total
   */
  public CertifiedValues shares(WideVector start, Budget budget) {
    return shares(start, fine(), budget);
  }

  /** The same to nine digits, or to a finer tolerance as far as rounding allows. */
  public CertifiedValues shares(WideVector start, double tolerance, Budget budget) {
    double goal = Math.min(RELATIVE_BOUND, tolerance);
    return unichainShares != null && unichainShares.bound <= goal
        ? unichainShares
        : find(
            method -> method.shares(start),
            found -> found.bound <= RELATIVE_BOUND,
            !isUnichain(),
            goal,
            budget);
  }

  /**
   * The gain as the mean of the rates over the shares, so that one solve serves all rewards. Empty
   * if the chain has several classes, or if that misses the tolerance.
   *
   * @param rewards this chain with any rewards
   */
  public Optional<Gains> gain(SemiMarkovModel rewards, Tolerance tolerance, Budget budget) {
    if (!isUnichain() || model.tables.measures.terminals() > 0) {
      return Optional.empty();
    }
    // Without terminal states, each state's pair has the state's number.
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int s : classes.groups.member) {
      double rate = rewards.rate(s);
      least = rate < least ? rate : least;
      greatest = rate > greatest ? rate : greatest;
    }
    // Only what the rates differ by is weighed, from the point of their range nearest to 0.
    double base = Math.max(least, Math.min(0, greatest));
    double radius = Math.max(greatest - base, base - least);
    if (unichainShares == null) {
      try (Team team = new Team(budget.threads)) {
        RenewalAnalysis analysis = new RenewalAnalysis(model, classes, false, team, budget);
        WideVector anyStart = new WideVector(0);
        // The gain is at most the largest rate, and only its true size tells what it needs.
        double allowed = tolerance.goal(Math.abs(base) + radius);
        unichainShares =
            analysis
                .aimingFor(allowed < RELATIVE_BOUND * radius ? allowed / radius : RELATIVE_BOUND)
                .shares(anyStart);
        allowed = tolerance.goal(Math.abs(meanRate(rewards, unichainShares, base)));
        if (unichainShares.bound * radius > allowed && allowed > FINE * radius) {
          unichainShares = analysis.aimingFor(allowed / radius / 2).shares(anyStart);
        }
      }
    }
    double mean = meanRate(rewards, unichainShares, base);
    // A reward, a time, a rate, a difference, a product and the sum are each rounded once.
    double rounding =
        (8 * Rounding.UNIT + Rounding.wide(model.tables.states)) * (Math.abs(base) + radius)
            + rewards.rateError();
    double bound = Rounding.up(unichainShares.bound * radius + rounding);
    double[] gain = new double[model.tables.states];
    Arrays.fill(gain, mean);
    double goal = tolerance.goal(Math.abs(mean));
    budget.iterated(bound, goal);
    return bound <= goal
        ? Optional.of(new Gains(gain, bound, new int[0], 0, new double[0]))
        : Optional.empty();
  }

  private double meanRate(SemiMarkovModel rewards, CertifiedValues shares, double base) {
    double sum = base;
    double lost = 0;
    for (int s : classes.groups.member) {
      double term = shares.values[s] * (rewards.rate(s) - base);
      lost += DoubleDouble.sumError(sum, term, sum + term);
      sum += term;
    }
    return sum + lost;
  }

  private double fine() {
    return model.isSmall() ? 0 : FINE;
  }

  /** The h with g τ + h = r + P h whose mean over time is 0 in each recurrent class. */
  public CertifiedValues bias(Budget budget) {
    double reward = Rounding.maxAbs(model.tables.reward);
    return find(
        Method::bias,
        found -> found.bound <= RELATIVE_BOUND * Math.max(found.maxValue, reward),
        true,
        fine(),
        budget);
  }

  private CertifiedValues find(
      Function<Method, CertifiedValues> question,
      Predicate<CertifiedValues> good,
      boolean withTransients,
      double goal,
      Budget budget) {
    try (Team team = new Team(budget.threads)) {
      RenewalAnalysis first =
          new RenewalAnalysis(model, classes, withTransients, team, budget).aimingFor(goal);
      CertifiedValues found = question.apply(first);
      if (!isFinite(found) || !good.test(found)) {
        RecurrentClasses busiest = classes.referringTo(first.visits());
        found =
            question.apply(
                new RenewalAnalysis(model, busiest, withTransients, team, budget).aimingFor(goal));
      }
      if (!isFinite(found) || !good.test(found)) {
        budget.settle(isFinite(found) ? found.bound : Double.POSITIVE_INFINITY);
        // What this proves is all that the stored numbers determine.
        CertifiedValues exact = question.apply(new ExactRenewalAnalysis(model, classes, budget));
        found = isFinite(found) && found.bound < exact.bound ? found : exact;
      }
      if (!isFinite(found)) {
        throw new Stopped(Stopped.Reason.STALL);
      }
      return found;
    }
  }

  private static boolean isFinite(CertifiedValues found) {
    return Double.isFinite(found.bound + Rounding.maxAbs(found.values));
  }
}
