package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.chain.VisitBalance;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * Shares and bias in double-double. Within a class, a state's share is its part of the time of a
 * round trip from the reference state.
 */
final class RenewalAnalysis implements LimitingBehaviour.Method {
  private final SemiMarkovModel model;
  private final Tables tables;
  private final RecurrentClasses classes;
  private final Groups groups;
  private final StoppedChain chain;

  /** The visits of a round trip, but for the one to the reference. */
  private final VisitBalance trip;

  /** The sum of the shares' errors to aim for. */
  private double goal;

  /** The time of each class's round trip. */
  private WideVector tripTime = new WideVector(0);

  /** A bound, for any class, on the sum of the errors of its states' shares. */
  private double shareError;

  /** The bias needs the transient states, and so do the shares of several classes. */
  RenewalAnalysis(
      SemiMarkovModel model,
      RecurrentClasses classes,
      boolean withTransients,
      Team team,
      Budget budget) {
    this.model = model;
    this.tables = model.tables;
    this.classes = classes;
    this.groups = classes.groups;
    chain =
        new StoppedChain(
            model,
            s -> groups.groupOf[s] < 0 ? !withTransients : classes.isReference(s),
            team,
            budget);
    WideVector references = new WideVector(tables.states);
    for (int c = 0; c < groups.count; c++) {
      references.high[classes.reference(c)] = 1;
    }
    trip = chain.visits(chain.step(references));
  }

  /** Solves the round trip for shares with the given sum of errors, going on from the last call. */
  RenewalAnalysis aimingFor(double error) {
    goal = error;
    double roughlyShortest = Double.POSITIVE_INFINITY;
    for (int c = 0; c < groups.count; c++) {
      int pair = tables.pairStart[classes.reference(c)];
      if (groups.size(c) > 1) {
        roughlyShortest = Math.min(roughlyShortest, model.time(pair) + chain.timeAfter(pair));
      }
    }
    double share = Math.min(1, Math.abs(roughlyShortest) / chain.longestTime);
    double imbalance =
        trip.refineCheaply(share > 0 ? goal * share / 3 : 0, tables.measures.probabilityError());
    tripTime = new WideVector(groups.count);
    double shortest = Double.POSITIVE_INFINITY;
    for (int c = 0; c < groups.count; c++) {
      DoubleDouble total = new DoubleDouble();
      for (int m = groups.start[c]; m < groups.start[c + 1]; m++) {
        addTimeIn(groups.member[m], total);
      }
      tripTime.set(c, total.high(), total.low());
      shortest = groups.size(c) > 1 ? Math.min(shortest, Math.abs(tripTime.high[c])) : shortest;
    }
    // Mass out of balance spends at most the longest time; dividing by the total doubles the error.
    double ofBalance = 2 * imbalance * chain.longestTime / shortest;
    shareError = Rounding.up(ofBalance + sumError());
    return this;
  }

  /** Roughly the visits of a round trip, even where no bound could be proved. */
  double[] visits() {
    double[] visits = new double[tables.states];
    Arrays.setAll(visits, this::visitsTo);
    return visits;
  }

  @Override
  public CertifiedValues shares(WideVector start) {
    double[] chance = {1};
    double error = shareError;
    if (groups.count > 1) {
      VisitBalance ends = chain.visits(start);
      error += 2 * ends.refineCheaply(goal / 8, tables.measures.probabilityError());
      DoubleDouble total = new DoubleDouble();
      for (int s = 0; s < tables.states; s++) {
        total.add(start.high[s], start.low[s]);
      }
      chance = new double[groups.count];
      Arrays.setAll(chance, c -> ends.inflow().high[classes.reference(c)] / total.high());
    }
    double[] shares = new double[tables.states];
    for (int s : groups.member) {
      int c = groups.groupOf[s];
      double time = tables.isTerminal(s) ? 1 : visitsTo(s) * model.time(tables.pairStart[s]);
      double share = chance[c] * (time / tripTime.high[c]);
      shares[s] = share < 0 ? 0 : share > 1 ? 1 : share;
    }
    // Arrivals, their total, visits, a time and the trip's, two quotients and two products.
    error += 9 * Rounding.UNIT;
    return new CertifiedValues(shares, Rounding.up(error), new int[0], 0);
  }

  @Override
  public CertifiedValues bias() {
    WideVector rates = new WideVector(tables.states);
    DoubleDouble time = new DoubleDouble();
    DoubleDouble rate = new DoubleDouble();
    for (int s : groups.member) {
      if (!tables.isTerminal(s)) {
        int pair = tables.pairStart[s];
        rate.set(-tables.reward[pair], -tables.remainders.reward(pair))
            .divide(time.set(model.time(pair), model.timeLow(pair)));
        rates.set(s, rate.high(), rate.low());
      }
    }
    WideVector lessGain = new WideVector(tables.states);
    double gainError = limitOf(rates, lessGain) + model.rateError();
    WideVector bias = new WideVector(tables.states);
    double error =
        chain.totals(bias, lessGain, true, goal * model.maxRate) + gainError * chain.longestTime;
    WideVector mean = new WideVector(tables.states);
    error = 2 * error + limitOf(bias, mean);
    double[] values = new double[tables.states];
    Arrays.setAll(
        values, s -> time.set(bias.high[s], bias.low[s]).add(-mean.high[s], -mean.low[s]).high());
    double bound = Rounding.up(error + Rounding.UNIT * Rounding.maxAbs(values));
    return new CertifiedValues(values, bound, new int[0], 0);
  }

  /** Writes the long-run mean of x over time, from each state. Returns a bound on the error. */
  private double limitOf(WideVector x, WideVector limit) {
    WideVector means = new WideVector(groups.count);
    DoubleDouble term = new DoubleDouble();
    for (int s : groups.member) {
      DoubleDouble share = share(s);
      term.set(0, 0).addProduct(share.high(), share.low(), x.high[s], x.low[s]);
      means.add(groups.groupOf[s], term.high(), term.low());
    }
    for (int s = 0; s < tables.states; s++) {
      int c = Math.max(0, groups.groupOf[s]);
      limit.set(s, means.high[c], means.low[c]);
    }
    double error = (shareError + sumError()) * x.maxAbs();
    boolean settled = groups.count == 1 || groups.member.length == tables.states;
    double aim = goal * means.maxAbs() / Math.max(1, chain.longestTime);
    return settled ? error : error + chain.totals(limit, new WideVector(tables.states), false, aim);
  }

  /** The relative error of a sum over the states of terms that involve a time. */
  private double sumError() {
    return 4 * (model.entryError + (tables.states + 4.0) * DoubleDouble.UNIT);
  }

  private DoubleDouble share(int s) {
    int c = groups.groupOf[s];
    return addTimeIn(s, new DoubleDouble())
        .divide(new DoubleDouble().set(tripTime.high[c], tripTime.low[c]));
  }

  private double visitsTo(int s) {
    return classes.isReference(s) ? 1 : trip.visits.high[s];
  }

  private DoubleDouble addTimeIn(int s, DoubleDouble sum) {
    int pair = tables.pairStart[s];
    return tables.isTerminal(s)
        ? sum.add(1, 0)
        : sum.addProduct(visitsTo(s), trip.visits.low[s], model.time(pair), model.timeLow(pair));
  }
}
