package dev.bellman.internal.chain;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.linear.SparseGth;
import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.Moves;
import dev.bellman.internal.total.Payoff;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;

/**
 * The expected discounted time that steps take, in the places of an {@link OccupancyIndex}. Errors
 * are bounded in sum over the states, so that one bound serves states, pairs and actions.
 */
public final class OccupancyMeasure {
  private final InducedChain induced;
  private final double discount;
  private final IntToDoubleFunction time;
  private final TransientDistribution start;
  private final OccupancyIndex index;
  private final Budget budget;
  private final WideVector counts;

  // Of the pairs that the policy takes.
  private final double shortestTime;
  private final double longestTime;

  /** Each step of a pair counts for its {@code time}, which may have been rounded once. */
  public OccupancyMeasure(
      InducedChain induced,
      double discount,
      IntToDoubleFunction time,
      TransientDistribution start,
      OccupancyIndex index,
      Budget budget) {
    this.induced = induced;
    this.discount = discount;
    this.time = time;
    this.start = start;
    this.index = index;
    this.budget = budget;
    counts = new WideVector(index.size());
    DoubleSummaryStatistics times = induced.times(time);
    shortestTime = times.getMin();
    longestTime = times.getMax();
  }

  /** The counts; infinite where play returns for ever and nothing is discounted. */
  public CertifiedValues count(Tolerance tolerance) {
    budget.checkClock();
    double error = induced.horizon() > 0 ? withinHorizon() : forEver(tolerance);
    CertifiedValues rounded = CertifiedValues.nonNegative(counts, 0, Double.POSITIVE_INFINITY);
    double ofTimes =
        shortestTime == 1 && longestTime == 1 ? 0 : 2 * Rounding.UNIT * rounded.maxValue;
    return new CertifiedValues(
        rounded.values, Rounding.up(error * longestTime + ofTimes + rounded.bound), new int[0], 0);
  }

  private double withinHorizon() {
    WideVector mass = start.mass;
    double ofMass = start.error;
    double error = 0;
    for (int t = 0; t < induced.horizon(); t++) {
      budget.allowIteration(Long.MAX_VALUE);
      Tables tables = induced.tables().apply(t);
      ForwardOperator forward = new ForwardOperator(tables, induced.policy().apply(t));
      add(tables, forward, mass);
      error += ofMass + (t + 1.0) * forward.relativeError();
      mass = forward.step(mass, discount);
      ofMass += forward.relativeError();
      budget.advanced(Double.POSITIVE_INFINITY, (t + 1.0) / induced.horizon());
    }
    return error;
  }

  private double forEver(Tolerance tolerance) {
    Tables tables = induced.tables().apply(0);
    PolicyTable policy = induced.policy().apply(0);
    Chain whole = Chain.of(tables, policy);
    CommunicatingClasses classes = new CommunicatingClasses(whole);
    boolean[] reached = classes.reachedFrom(s -> start.mass.high[s] > 0);
    BitSet recurrent = new BitSet();
    for (int group : discount == 1 ? classes.recurrent() : new int[0]) {
      classes.groups.members(group).filter(s -> reached[s]).forEach(recurrent::set);
    }
    Chain chain = whole.stoppedAt(s -> !reached[s] || recurrent.get(s));
    Visits visits =
        discount < 1
            ? iterate(chain, Rounding.up(1 / (1 - discount)), tolerance)
            : undiscounted(chain, tolerance);
    add(tables, new ForwardOperator(tables, policy), visits.count);
    recurrent.stream().forEach(s -> countForEver(tables, policy, s));
    budget.advanced(Double.POSITIVE_INFINITY, 1);
    return visits.error;
  }

  /** The visits to each state, and a bound on the sum of their errors. */
  private record Visits(WideVector count, double error) {}

  private Visits undiscounted(Chain chain, Tolerance tolerance) {
    Moves moves =
        Moves.under(induced.tables().apply(0), induced.policy().apply(0), Payoff.STEPS, budget);
    BitSet running = moves.graph.pairsOf(s -> !chain.isTerminal(s));
    CertifiedValues steps =
        TotalRewardSolver.solve(moves, running, new BitSet(), Tolerance.of(0).atLeast(1));
    Visits visits = iterate(chain, Rounding.up(steps.maxValue + steps.bound), tolerance);
    if (tolerance.accepts(visits.error * longestTime, visits.count.maxAbs() * shortestTime)) {
      return visits;
    }
    Visits eliminated = eliminate(chain, moves);
    return visits.error < eliminated.error ? visits : eliminated;
  }

  /** A unit of mass out of balance goes on to take at most so many steps. */
  private Visits iterate(Chain chain, double steps, Tolerance tolerance) {
    Tables tables = induced.tables().apply(0);
    double wanted = tolerance.polishing(tables).wanted(shortestTime) / longestTime;
    try (Team team = new Team(budget.threads)) {
      ChainSolver solver = new ChainSolver(discount, team, budget);
      solver.follow(chain, false);
      ForwardOperator forward = new ForwardOperator(tables, induced.policy().apply(0));
      VisitBalance balance =
          new VisitBalance(chain, discount, solver, forward, start.mass, start.error);
      double residual = balance.refine(wanted / (steps + 1) / 2);
      return new Visits(balance.visits, residual * steps + balance.noise);
    }
  }

  /** For a chain too slow to certify by its residuals. State s is node s + 1. */
  private Visits eliminate(Chain chain, Moves moves) {
    SparseGth system = new SparseGth(chain.states + 1, budget);
    Dyadic[] entering = new Dyadic[chain.states + 1];
    for (int s = 0; s < chain.states; s++) {
      entering[s + 1] = Dyadic.of(start.mass.high[s]);
      if (chain.isTerminal(s)) {
        system.add(s + 1, 0, Dyadic.of(1));
      }
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        if (chain.probability[k] < Double.MIN_NORMAL) {
          return new Visits(new WideVector(chain.states), Double.POSITIVE_INFINITY);
        }
        if (chain.target[k] != s) {
          system.add(s + 1, chain.target[k] + 1, Dyadic.of(chain.probability[k]));
        }
      }
    }
    Dyadic[] visits = system.factor().solveTransposed(entering);
    WideVector count = new WideVector(chain.states);
    Arrays.setAll(count.high, s -> chain.isTerminal(s) ? 0 : visits[s + 1].toDouble());
    // The error of each row counts twice, as a rounding in the elimination does.
    double relative = system.relativeError() + 2.0 * (chain.states + 1) * moves.relativeError;
    return new Visits(count, Math.expm1(relative) * Arrays.stream(count.high).sum());
  }

  private void add(Tables tables, ForwardOperator forward, WideVector mass) {
    forward.split(
        mass,
        (s, pair, part) -> {
          part.multiply(time.applyAsDouble(pair));
          for (int place : index.placesOf(s, tables.action[pair])) {
            counts.add(place, part.high(), part.low());
          }
        });
  }

  private void countForEver(Tables tables, PolicyTable policy, int s) {
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      if (policy.weights()[pair] > 0) {
        for (int place : index.placesOf(s, tables.action[pair])) {
          counts.high[place] = Double.POSITIVE_INFINITY;
        }
      }
    }
  }
}
