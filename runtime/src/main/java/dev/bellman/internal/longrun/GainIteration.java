package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;

/**
 * The optimum of a model with one end component and no terminal state. A large model starts with a
 * {@link ProximalStep}, and goes on with those if it mixes quickly. Otherwise Howard's policy
 * iteration is quicker, and they take over only where that goes astray. Neither need be exact,
 * since each sweep proves a {@link GainBracket} anew.
 */
final class GainIteration {
  /** Above the rounding of the user's doubles, so that 0.1 + 0.2 ties with 0.3. */
  private static final double RELATIVE_TIE = 0x1p-46;

  /** How far an evaluation shrinks the spread of the rates while the policy keeps changing. */
  private static final double ROUGH = 0.1;

  private static final double FEW_CHANGES = 0.02;

  /**
   * The policies without a better bound that are allowed at first; then twice as many each time.
   */
  private static final int FIRST_PATIENCE = 3;

  /**
   * Rough evaluations can go round in circles, so after so many without a better bound they stop.
   */
  private static final int ROUGH_PATIENCE = 12;

  /** A step that narrows the bracket by less than this factor is too slow. */
  private static final double GOOD_STEP = 4;

  /** The default limit on iterations times transitions: some minutes' work. */
  private static final long MAX_WORK = 4_000_000_000L;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final Tolerance tolerance;
  private final Budget budget;
  private final Team team;
  private final long maxIterations;
  private final RateSweep sweep;
  private final Unichain unichain;
  private final int[] choice;

  /** The width at which to stop, for a gain of about the size that the bracket shows. */
  private double aim;

  /** The error in a rate that doesn't matter; 0 where the last digits cost next to nothing. */
  private double precision;

  private WideVector values;
  private GainBracket best;
  private int sinceBest;
  private boolean done;

  private GainIteration(
      SemiMarkovModel model, WideVector guess, Tolerance tolerance, Team team, Budget budget) {
    this.model = model;
    this.tables = model.tables;
    this.tolerance = tolerance;
    this.team = team;
    this.budget = budget;
    maxIterations = budget.iterations() + 1000 + MAX_WORK / (tables.measures.transitions() + 2000);
    sweep = new RateSweep(model, team);
    unichain = new Unichain(tables, budget);
    precision = model.isSmall() ? 0 : Double.POSITIVE_INFINITY;
    values = guess;
    choice = model.firstPairs();
    best =
        new GainBracket(
            Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, choice.clone(), guess.copy());
  }

  /** The narrowest bracket found, from values that are overwritten. It may miss the aim. */
  static GainBracket solve(
      SemiMarkovModel model, WideVector guess, Tolerance tolerance, Team team, Budget budget) {
    return new GainIteration(model, guess, tolerance, team, budget).solve();
  }

  private GainBracket solve() {
    boolean cold = values.maxAbs() == 0 && tables.pairs() > tables.states;
    check();
    if (tables.states > ChainSolver.MAX_SMALL && !done) {
      alternate(cold);
    }
    if (!done && (best.width() > aim || tables.states <= ChainSolver.MAX_SMALL)) {
      iteratePolicies(4 * ROUGH_PATIENCE + tables.states);
    }
    return best;
  }

  private void alternate(boolean cold) {
    if (!cold) {
      iteratePolicies(FIRST_PATIENCE);
    }
    if (best.width() <= aim) {
      return;
    }
    ProximalStep proximal = new ProximalStep(model, budget);
    if (cold) {
      // The first policies of a cold start are the likeliest to trap play.
      stepFromBest(proximal, false);
      if (proximal.suitsAlone()) {
        stepWhileQuick(proximal, true);
      }
      iteratePolicies(FIRST_PATIENCE);
    }
    for (int patience = 2 * FIRST_PATIENCE;
        best.width() > aim && !proximal.isExhausted();
        patience *= 2) {
      proximal.lengthen();
      stepWhileQuick(proximal, false);
      iteratePolicies(patience);
    }
  }

  private void stepWhileQuick(ProximalStep proximal, boolean sharp) {
    boolean quick = true;
    while (quick && best.width() > aim) {
      quick = stepFromBest(proximal, sharp);
    }
  }

  /** Takes a proximal step, and says whether that narrowed the bracket well. */
  private boolean stepFromBest(ProximalStep proximal, boolean sharp) {
    double before = best.width();
    if (!(before < Double.POSITIVE_INFINITY)) {
      return false;
    }
    budget.allowIteration(maxIterations);
    values = best.values().copy();
    if (sharp) {
      proximal.correctSharply(values, sweep.ratesByPair(values), best, aim);
    } else {
      proximal.correct(values, sweep.ratesByPair(values), best);
    }
    check();
    return best.width() < before / GOOD_STEP;
  }

  /** Iterates until done or stuck, or until so many policies have brought no better bound. */
  private void iteratePolicies(int patience) {
    PoissonEquation equation = new PoissonEquation(model, team, budget);
    improve(Double.NEGATIVE_INFINITY);
    int changes = tables.states;
    sinceBest = 0;
    for (int misses = 0; !done && sinceBest < patience && Double.isFinite(values.maxAbs()); ) {
      budget.allowIteration(maxIterations);
      if (changes > 0) {
        follow(equation, changes);
      }
      double before = spread();
      double share = changes > 0 ? ROUGH : ROUGH * ROUGH;
      boolean exact = model.isSmall() || sinceBest > ROUGH_PATIENCE;
      equation.correct(values, sweep.own, exact ? precision : Math.max(share * before, precision));
      check();
      double after = spread();
      boolean settled = after <= Math.max(8 * Rounding.maxAbs(sweep.noise), 2 * precision);
      boolean shrunk = after < before / GOOD_STEP;
      // An exact evaluation leaves only rounding, and a lesser advantage may be just that.
      changes = settled || shrunk ? improve(equation.isRough() ? 0 : after) : 0;
      misses = changes > 0 || (shrunk && !settled) ? 0 : misses + 1;
      if (misses >= 2 && (best.width() <= aim || !equation.tryHarder())) {
        return;
      }
    }
  }

  private void follow(PoissonEquation equation, int changes) {
    Unichain.Repaired policy = unichain.repair(choice, s -> sweep.own[s]);
    equation.follow(choice, policy, changes < FEW_CHANGES * tables.states && !policy.rerouted());
    if (policy.rerouted()) {
      sweep.run(values, choice, precision, 0);
    }
  }

  /** Sweeps, keeps the bracket if it is the best so far, and decides whether that will do. */
  private void check() {
    double gain = Math.min(Math.abs(best.lower()), Math.abs(best.upper()));
    double tie = best.width() < gain ? Math.min(aim / 8, RELATIVE_TIE * gain) : 0;
    GainBracket found = sweep.run(values, choice, precision, tie);
    double previous = best.width();
    sinceBest++;
    if (found.width() < previous) {
      best = new GainBracket(found.lower(), found.upper(), found.choice().clone(), values.copy());
      sinceBest = 0;
    }
    aim = tolerance.goal(best.leastSize());
    precision = model.isSmall() ? 0 : tolerance.goal(Math.max(best.leastSize(), best.width())) / 8;
    budget.iterated(best.width(), aim);
    boolean improvable = !best.isAtRounding() && best.width() < previous / GOOD_STEP;
    done = best.width() <= aim && !(model.isSmall() && improvable);
  }

  /** Switches to the greedy pair wherever that gains more than the threshold and rounding. */
  private int improve(double threshold) {
    int changes = 0;
    for (int s = 0; s < choice.length; s++) {
      double margin = threshold + 2 * sweep.noise[s] + precision;
      if (sweep.greedy[s] != choice[s] && sweep.best[s] - sweep.own[s] > margin) {
        choice[s] = sweep.greedy[s];
        sweep.own[s] = sweep.best[s];
        changes++;
      }
    }
    return changes;
  }

  /** How far the rates of the policy's own pairs lie apart. */
  private double spread() {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (double rate : sweep.own) {
      least = rate < least ? rate : least;
      greatest = rate > greatest ? rate : greatest;
    }
    return greatest - least;
  }
}
