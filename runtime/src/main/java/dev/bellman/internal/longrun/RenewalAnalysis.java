package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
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

  /** The sum of the shares' errors to aim for. */
  private final double goal;

  /** The visits of a round trip; 1 at the reference. */
  private final WideVector visits;

  /** The time of each class's round trip. */
  private final WideVector tripTime;

  /** A bound, for any class, on the sum of the errors of its states' shares. */
  private final double shareError;

  RenewalAnalysis(
      SemiMarkovModel model,
      RecurrentClasses classes,
      boolean withTransients,
      double goal,
      Team team,
      Budget budget) {
    this.goal = goal;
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
    references.fill(classes::isReference, 1);
    double roughlyShortest = Double.POSITIVE_INFINITY;
    for (int c = 0; c < groups.count; c++) {
      int pair = tables.pairStart[classes.reference(c)];
      if (groups.size(c) > 1) {
        roughlyShortest = Math.min(roughlyShortest, model.time(pair) + chain.timeAfter(pair));
      }
    }
    double share = Math.min(1, Math.abs(roughlyShortest) / chain.longestTime);
    StoppedChain.Visits trip =
        chain.visits(chain.step(references), share > 0 ? goal * share / 3 : 0);
    visits = trip.counts();
    visits.fill(classes::isReference, 1);
    tripTime = new WideVector(groups.count);
    double shortest = Double.POSITIVE_INFINITY;
    for (int c = 0; c < groups.count; c++) {
      for (int m = groups.start[c]; m < groups.start[c + 1]; m++) {
        DoubleDouble time = timeIn(groups.member[m]);
        tripTime.add(c, time.high(), time.low());
      }
      shortest = groups.size(c) > 1 ? Math.min(shortest, Math.abs(tripTime.high[c])) : shortest;
    }
    // Mass out of balance spends at most the longest time; dividing by the total doubles the error.
    double ofBalance = 2 * trip.imbalance() * chain.longestTime / shortest;
    shareError = Rounding.up(ofBalance + sumError());
  }

  /** Roughly the visits of a round trip, even where no bound could be proved. */
  double[] visits() {
    return visits.high;
  }

  @Override
  public CertifiedValues shares(WideVector start) {
    StoppedChain.Visits ends = groups.count == 1 ? null : chain.visits(start, goal / 8);
    DoubleDouble total = new DoubleDouble();
    for (int s = 0; s < tables.states; s++) {
      total.add(start.high[s], start.low[s]);
    }
    double[] shares = new double[tables.states];
    for (int s : groups.member) {
      int reference = classes.reference(groups.groupOf[s]);
      double chance = ends == null ? 1 : ends.counts().high[reference] / total.high();
      shares[s] = Math.max(0, Math.min(1, chance * share(s).high()));
    }
    // The arrivals, their total, the share, the quotient and the product are each rounded once.
    double error = shareError + (ends == null ? 0 : 2 * ends.imbalance()) + 5 * Rounding.UNIT;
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
    return timeIn(s).divide(new DoubleDouble().set(tripTime.high[c], tripTime.low[c]));
  }

  private DoubleDouble timeIn(int s) {
    int pair = tables.pairStart[s];
    return tables.isTerminal(s)
        ? new DoubleDouble().set(1, 0)
        : new DoubleDouble()
            .addProduct(visits.high[s], visits.low[s], model.time(pair), model.timeLow(pair));
  }
}
