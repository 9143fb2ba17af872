package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.Chooser;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a {@link GainBracket} of a model without terminal states. Three methods take turns, the
 * cheapest first: {@link ProximalStep}, {@link RenewalSweeps} and Howard's policy iteration. Each
 * keeps its turn while it narrows the bracket well, and each round allows twice the work. None need
 * be exact, since a sweep proves each bracket anew. A small or narrow model starts with the last.
 */
final class GainIteration {
  /** Above the rounding of the user's doubles, so that 0.1 + 0.2 ties with 0.3. */
  private static final double RELATIVE_TIE = 0x1p-46;

  /** The default limit on iterations times transitions: some minutes' work. */
  private static final long MAX_WORK = 4_000_000_000L;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final Tolerance tolerance;
  private final Team team;
  private final Budget budget;
  private final long maxIterations;
  private final int[] choice;
  private @Nullable RateSweep rateSweep;
  private @Nullable OptimalityOperator operator;
  private @Nullable ProximalStep proximal;
  private WideVector values;
  private boolean hadFirstTurn;
  private boolean polishing;

  /** What the present values prove, and the best that any have. */
  private GainBracket last;

  private GainBracket best;

  /** Starts from values, which are overwritten. */
  GainIteration(
      SemiMarkovModel model, WideVector guess, Tolerance tolerance, Team team, Budget budget) {
    this.model = model;
    this.tables = model.tables;
    this.tolerance = tolerance;
    this.team = team;
    this.budget = budget;
    maxIterations = budget.iterations() + 1000 + MAX_WORK / (tables.measures.transitions() + 2000);
    values = guess;
    choice = model.firstPairs();
    best = new GainBracket(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, choice, guess);
    last = best;
    if (tables.states <= ChainSolver.MAX_SMALL && tables.pairs() > tables.states) {
      lookAhead();
    }
    check();
  }

  GainBracket best() {
    return best;
  }

  /** Whether the first turn meets the tolerance. The model may have any end components. */
  boolean solveQuickly() {
    if (!hadFirstTurn && !ChainSolver.looksNarrow(tables)) {
      if (RenewalSweeps.suits(tables)) {
        sweepWhileQuick(sweepsOfTurn(0));
      } else {
        boolean policiesAreCheap = tables.states <= Tuning.MAX_STATES_OF_CHEAP_POLICIES;
        stepWhileQuick(
            sweepsOfTurn(0), policiesAreCheap ? Tuning.GOOD_FIRST_STEP : Tuning.GOOD_TURN);
      }
    }
    hadFirstTurn = true;
    return isDone();
  }

  /** The narrowest bracket found, which may miss the tolerance, for one end component. */
  GainBracket solve() {
    int rounds = tables.states > ChainSolver.MAX_SMALL && !solveQuickly() ? Tuning.MAX_ROUNDS : 0;
    for (int round = 0; round < rounds && !isDone() && !best.isAtRounding(); round++) {
      if (round > 0) {
        stepWhileQuick(sweepsOfTurn(round), Tuning.GOOD_TURN);
        sweepWhileQuick(sweepsOfTurn(round));
      }
      if (!isDone() && iteratePolicies(Tuning.POLICIES_OF_TURN << round) && round > 0) {
        return best;
      }
    }
    if (!isDone() || wantsLastDigits()) {
      iteratePolicies(Tuning.MIN_SWEEPS_OF_TURN + tables.states);
    }
    return best;
  }

  /**
   * Relative value iteration in place, up and down in turn, while it changes the greedy policy. It
   * need not converge: it only lets the first policy see further, for less than an evaluation
   * costs.
   */
  private void lookAhead() {
    double[] h = plainValues();
    double gain = 0;
    for (int sweep = 0, calm = 0;
        sweep < Tuning.MAX_LOOK_AHEAD && calm < Tuning.CALM_SWEEPS;
        sweep++) {
      calm++;
      double rates = 0;
      for (int i = 0; i < h.length; i++) {
        int s = sweep % 2 == 0 ? h.length - 1 - i : i;
        int top = choice[s];
        double rate = Double.NEGATIVE_INFINITY;
        for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair != end; pair++) {
          double own = model.perTime(pair, tables.reward[pair] + tables.mean(pair, h) - h[s]);
          top = own > rate ? pair : top;
          rate = own > rate ? own : rate;
        }
        calm = top == choice[s] ? calm : 0;
        choice[s] = top;
        rates += rate;
        // The first sweep only finds a gain to start from. A pair that mostly stays is repeated.
        double leaving =
            Math.max(Tuning.MIN_LEAVING, 1 - Tuning.DAMPING * tables.probabilityOf(top, s));
        h[s] += sweep == 0 ? 0 : model.time(top) * (rate - gain) / leaving;
      }
      gain = rates / h.length;
    }
  }

  private int sweepsOfTurn(int round) {
    int width = (int) Math.sqrt(tables.states);
    return Math.max(Tuning.MIN_SWEEPS_OF_TURN, Tuning.SWEEPS_PER_WIDTH * width) << round;
  }

  private void stepWhileQuick(int sweeps, double goodFactor) {
    double reduction = Tuning.REDUCTION_OF_STEP;
    for (boolean quick = ProximalStep.fits(model); quick && !isDone() && last.isFinite(); ) {
      double before = last.width();
      double goal = Math.max(goal() / 2, reduction * before);
      budget.allowIteration(maxIterations);
      budget.record("ProximalStep");
      proximal = proximal == null ? new ProximalStep(model, team, budget) : proximal;
      if (fitsDoubles(goal)) {
        proximal.improve(plainValues(), last.middle(), goal, sweeps);
      } else {
        proximal.correct(values, rateSweep().ratesByPair(values), last, goal, sweeps);
      }
      check();
      quick = last.width() < before / goodFactor;
      // The slower the model mixes, the less one step can do, however exactly it is solved.
      reduction = Math.max(Tuning.REDUCTION_OF_STEP, last.width() / before / Tuning.GOOD_TURN);
    }
  }

  private void sweepWhileQuick(int sweeps) {
    RenewalSweeps renewal = new RenewalSweeps(model, last.choice().clone());
    double toBeat = last.width() / Tuning.GOOD_TURN;
    for (int left = sweeps / Tuning.COST_OF_RENEWAL_SWEEP;
        left > 0 && !isDone() && fitsDoubles(last.width() / 64); ) {
      budget.allowIteration(maxIterations);
      budget.record("RenewalSweeps");
      renewal.improve(plainValues(), Tuning.SWEEPS_PER_CHECK);
      check();
      left =
          last.width() < toBeat
              ? sweeps / Tuning.COST_OF_RENEWAL_SWEEP
              : left - Tuning.SWEEPS_PER_CHECK;
      toBeat = last.width() < toBeat ? last.width() / Tuning.GOOD_TURN : toBeat;
    }
    if (!last.isFinite()) {
      values = best.values().copy();
      check();
    }
  }

  /**
   * Iterates until done, or until so many policies have brought no better bound.
   *
   * @return whether it came to a policy that it can't improve
   */
  private boolean iteratePolicies(int patience) {
    budget.record("PoissonEquation");
    RateSweep sweep = rateSweep();
    Unichain unichain = new Unichain(tables, budget);
    PoissonEquation equation = new PoissonEquation(model, team, budget);
    GainBracket atFirst = best;
    WideVector start = values.copy();
    System.arraycopy(last.choice(), 0, choice, 0, choice.length);
    int changes = tables.states;
    int misses = 0;
    for (int idle = 0; idle < patience && misses < 2 && Double.isFinite(values.maxAbs()); ) {
      budget.allowIteration(maxIterations);
      if (changes > 0) {
        Unichain.Repaired policy = unichain.repair(choice, s -> sweep.own[s]);
        equation.follow(choice, policy, changes);
        if (policy.rerouted() || changes == tables.states) {
          sweep.run(values, choice, precision(), 0);
        }
      }
      double before = sweep.spread();
      double width = best.width();
      equation.correct(
          values,
          sweep.own,
          model.isSmall() ? Math.min(precision(), usualWidth() / 8) : precision());
      keep(sweep.run(values, choice, precision(), tie()));
      idle = best.width() < width ? 0 : idle + 1;
      boolean improvable = !best.isAtRounding() && best.width() < width / Tuning.GOOD_TURN;
      if (isDone() && !polishing && wantsLastDigits()) {
        polishing = true;
        misses = 0;
        keep(sweep.run(values, choice, precision(), tie()));
      } else if (isDone() && !(polishing && improvable)) {
        return true;
      }
      double after = sweep.spread();
      boolean settled = after <= Math.max(8 * Rounding.maxAbs(sweep.noise), 2 * precision());
      boolean shrunk = after < before / Tuning.GOOD_TURN;
      // The evaluation leaves some error, and a lesser advantage may be just that.
      changes = settled || shrunk ? sweep.improve(choice, after + precision()) : 0;
      misses = changes > 0 || (shrunk && !settled) ? 0 : misses + 1;
      misses = misses == 2 && !isDone() && equation.tryHarder() ? 1 : misses;
    }
    if (!isDone()) {
      // A policy that traps play leaves values from which no other method could go on.
      values = best.equals(atFirst) ? start : best.values().copy();
      check();
    }
    return misses == 2;
  }

  /** Proves a bracket from the present values, with the kernels' sweep where doubles will do. */
  private void check() {
    if (model.isTimed() || model.isSmall() || !fitsDoubles(precision())) {
      keep(rateSweep().run(values, choice, precision(), tie()));
      return;
    }
    if (operator == null) {
      operator = new OptimalityOperator(new TableStructure(tables, null), 1, team);
    }
    double[] image = new double[tables.states];
    double slack = tie();
    operator.tieSlack(slack);
    operator.apply(plainValues(), image);
    SpanBound rates = SpanBound.of(operator, 1, values.high, image);
    // The stored rows may stand for others, which are the ones that count.
    double size = rates.maxOut() + Rounding.maxAbs(values.high);
    double error = Rounding.up(2 * rates.rounding() + 2 * model.entryError * size);
    double lower = rates.low() - error - Chooser.maxShortfall(slack, rates.rounding());
    keep(new GainBracket(lower, rates.high() + error, operator.choice(), values));
  }

  private void keep(GainBracket found) {
    last = found;
    if (found.width() < best.width()) {
      best = new GainBracket(found.lower(), found.upper(), found.choice().clone(), values.copy());
    }
    budget.iterated(best.width(), goal());
  }

  private boolean isDone() {
    return best.meets(tolerance);
  }

  /** The width at which to stop, for a gain of the size that the bracket allows. */
  private double goal() {
    return tolerance.goal(size());
  }

  private double size() {
    return Math.max(best.leastSize(), Math.min(best.width(), model.maxRate));
  }

  /** The error in a rate that doesn't matter; 0 once the last digits are wanted. */
  private double precision() {
    return polishing ? 0 : goal() / 8;
  }

  /**
   * They cost next to nothing in a tiny model. A small one gets them where its bracket has fewer
   * digits than usual, or where only they can tell whether two actions tie.
   */
  private boolean wantsLastDigits() {
    return tables.measures.transitions() <= Tuning.MAX_POLISHED_TRANSITIONS
        || (model.isSmall()
            && (best.width() > usualWidth() || rateSweep().closestCall() <= goal()));
  }

  private double usualWidth() {
    return Tuning.USUAL_WIDTH * size();
  }

  /** The difference in rate that counts as none. */
  private double tie() {
    double gain = best.leastSize();
    return best.width() < gain ? Math.min(goal() / 8, RELATIVE_TIE * gain) : 0;
  }

  /** Whether a sweep in plain doubles errs by less than so much in each rate. */
  private boolean fitsDoubles(double error) {
    return 8 * tables.measures.rowError() * values.maxAbs() <= error * model.minTime;
  }

  /** Rounds the values to doubles. */
  private double[] plainValues() {
    Arrays.fill(values.low, 0);
    return values.high;
  }

  private RateSweep rateSweep() {
    rateSweep = rateSweep == null ? new RateSweep(model, team) : rateSweep;
    return rateSweep;
  }
}
