package dev.bellman.fuzz;

import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.LongRunSolution;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Holds every long-run bound against the best of all deterministic policies. */
public final class LongRunChecks {
  /** The oracle's own rounding, for rewards of up to 1e18 in a millionth of a unit of time. */
  private static final double NOISE = 1e-40;

  private final ModelText text;
  private final MeasuredModel model;
  private final AwkwardModel moves;
  private final AbelOracle oracle;
  private final LongRun<Integer, Integer> longRun;

  private LongRunChecks(ModelText text) {
    this.text = text;
    model = new MeasuredModel(text, 1, 1);
    moves = model.moves;
    oracle = new AbelOracle(model);
    longRun = LongRun.of(model.builder().discount(1).build());
  }

  /** A model of a few states. */
  public static void check(long seed) {
    draw(seed, false).check(LongRunChecks::check);
  }

  /** Many equivalent copies of such a model. */
  public static void checkLarge(long seed) {
    draw(seed, true).check(LongRunChecks::check);
  }

  private static ModelText draw(long seed, boolean large) {
    return MeasuredModel.draw(new SplittableRandom(seed), true, large).add("check", "long-run");
  }

  static void check(ModelText text) {
    new LongRunChecks(text).run();
  }

  private void run() {
    BigDecimal[] best = new BigDecimal[moves.states];
    for (double[][] policy : model.allPolicies()) {
      BigDecimal[] gain = oracle.gain(policy, oracle.objective(0));
      Arrays.setAll(
          best,
          s -> best[s] == null || gain[s].compareTo(best[s]) == moves.sign ? gain[s] : best[s]);
    }
    LongRunSolution<Integer, Integer> solution = longRun.solve();
    checkGains("optimal gain", solution, best);
    double size = size(best, moves.taken(solution.policy()), 0);
    Usefulness.require("the optimal gain", solution.errorBound(), size);
    Usefulness.require("the loss", solution.policyLossBound(), size);
    checkOtherUnits(solution, size);
    if (moves.copies == 1) {
      double[][] chosen = model.chances(solution.policy());
      BigDecimal[] own = oracle.gain(chosen, oracle.objective(0));
      for (int s = 0; s < moves.states; s++) {
        within("loss in " + s, 0, best[s].subtract(own[s]), solution.policyLossBound());
      }
      checkPolicy(solution, chosen);
    } else {
      LongRunEvaluation<Integer, Integer> own = longRun.evaluate(solution.policy());
      for (int s : longRun.states()) {
        double bound = solution.policyLossBound() + own.errorBound();
        within("loss in " + s, own.gain(s), best[moves.original(s)], bound);
      }
    }
    LongRunEvaluation<Integer, Integer> random = longRun.evaluate(moves.randomPolicy());
    BigDecimal[] gains = oracle.gain(moves.policy, oracle.objective(0));
    checkGains("gain", random, gains);
    Usefulness.require("a policy's gain", random.errorBound(), size(gains, moves.policy, 0));
    checkPolicy(random, moves.policy);
  }

  private void checkOtherUnits(LongRunSolution<Integer, Integer> solution, double size) {
    double unit = text.number("unit", 1);
    double timeUnit = model.time == MeasuredModel.Time.STEPS ? 1 : text.number("time-unit", 1);
    LongRunSolution<Integer, Integer> other =
        LongRun.of(new MeasuredModel(text, unit, timeUnit).builder().discount(1).build()).solve();
    double bound = other.errorBound() * timeUnit / unit;
    Usefulness.require("the gain in other units", bound, size);
    for (int s : longRun.states()) {
      BigDecimal back = new BigDecimal(other.gain(s) * timeUnit / unit);
      within("in other units, gain of " + s, solution.gain(s), back, solution.errorBound() + bound);
    }
  }

  private double size(BigDecimal[] gains, double[][] policy, int objective) {
    double largestTaken = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int s = 0; s < moves.live; s++) {
      for (int a = 0; a < policy[s].length; a++) {
        double time =
            model.time == MeasuredModel.Time.RATES ? 1 / model.pace[s][a] : model.pace[s][a];
        double rate =
            (objective == 0 ? moves.grossReward(s, a) : Math.abs(model.measures[0][s][a])) / time;
        largestTaken = policy[s][a] > 0 ? Math.max(largestTaken, rate) : largestTaken;
        least = rate > 0 ? Math.min(least, rate) : least;
      }
    }
    return Usefulness.size(gains, largestTaken, least);
  }

  private void checkGains(
      String what, LongRunEvaluation<Integer, Integer> result, BigDecimal[] truth) {
    for (int s : longRun.states()) {
      within(what + " of " + s, result.gain(s), truth[moves.original(s)], result.errorBound(s));
    }
    within(what + " from the start", result.gain(), truth[0], result.errorBound());
  }

  private void checkPolicy(LongRunEvaluation<Integer, Integer> result, double[][] policy) {
    BigDecimal[] measured = oracle.gain(policy, oracle.objective(1));
    checkGains("measure", result.measure("first"), measured);
    Usefulness.require(
        "a measure", result.measure("first").errorBound(), size(measured, policy, 1));
    Usefulness.require("the shares", result.shareErrorBound(), 1);
    BigDecimal[] shares = ExactSolver.zeros(moves.live + 1);
    BigDecimal[] bias = oracle.bias(policy, oracle.objective(0));
    for (int s : longRun.states()) {
      int group = Math.min(moves.original(s), moves.live);
      shares[group] = shares[group].add(new BigDecimal(result.share(s)));
      within("bias of " + s, result.bias(s), bias[moves.original(s)], result.biasErrorBound());
    }
    BigDecimal ended = BigDecimal.ONE;
    BigDecimal error = BigDecimal.ZERO;
    for (int s = 0; s < moves.live; s++) {
      BigDecimal truth = oracle.share(policy, s);
      ended = ended.subtract(truth);
      error = error.add(shares[s].subtract(truth).abs());
    }
    error = error.add(shares[moves.live].subtract(ended).abs());
    within("error of the shares", 0, error, result.shareErrorBound());
  }

  private void within(String what, double returned, BigDecimal truth, double bound) {
    double error = truth.subtract(new BigDecimal(returned)).abs().doubleValue();
    if (!(error <= bound + NOISE)) {
      throw new AssertionError(
          what + " is " + returned + ", off by " + error + " with a bound of " + bound);
    }
  }
}
