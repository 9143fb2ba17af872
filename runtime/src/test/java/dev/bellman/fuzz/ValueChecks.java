package dev.bellman.fuzz;

import static dev.bellman.fuzz.ExactSolver.NOISE;

import dev.bellman.Algorithm;
import dev.bellman.Evaluation;
import dev.bellman.MarkovChain;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Solution;
import dev.bellman.UndefinedValueException;
import dev.bellman.fuzz.ExactSolver.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Holds the values, Q, optimal actions and loss bounds of each criterion against the oracle. */
final class ValueChecks {
  private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.99, 0.999, 0.999999, 1 - 1e-9};

  /** Algorithms that only sweep need about 1 / (1 − γ) sweeps. */
  private static final double MAX_DISCOUNT_OF_SWEEPS = 0.99;

  /** A loss of this share of the largest value is beyond any solver's doubt. */
  private static final double CLEARLY_WORSE = 1e-7;

  private final ModelText text;
  private final AwkwardModel model;
  private final ExactSolver oracle;

  private ValueChecks(ModelText text) {
    this.text = text;
    model = new AwkwardModel(text, 1);
    oracle = new ExactSolver(model, text.number("discount", 1));
  }

  static void discounted(long seed, boolean large) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text = RandomModel.draw(random, 7, false, large).add("check", "values");
    Algorithm algorithm =
        random.nextBoolean()
            ? Algorithm.AUTOMATIC
            : Algorithm.values()[random.nextInt(Algorithm.values().length)];
    boolean sweeps = algorithm != Algorithm.AUTOMATIC && algorithm != Algorithm.POLICY_ITERATION;
    double discount =
        Math.min(DISCOUNTS[random.nextInt(DISCOUNTS.length)], sweeps ? MAX_DISCOUNT_OF_SWEEPS : 1);
    text.add("discount", discount).add("algorithm", algorithm).check(ValueChecks::checkValues);
  }

  static void total(long seed, boolean large) {
    RandomModel.draw(new SplittableRandom(seed), 4, true, large)
        .add("check", "values")
        .check(ValueChecks::checkValues);
  }

  static void horizon(long seed, boolean large) {
    SplittableRandom random = new SplittableRandom(seed);
    RandomModel.draw(random, 5, false, large)
        .add("check", "horizon")
        .add("discount", random.nextBoolean() ? 1 : 0.9)
        .add("horizon", 1 + random.nextInt(large ? 8 : 20))
        .add("optimal", random.nextBoolean())
        .check(ValueChecks::checkHorizon);
  }

  static void episodeLength(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    RandomModel.draw(random, 5, true, random.nextInt(40) == 0)
        .add("check", "episode-length")
        .check(ValueChecks::checkEpisodeLength);
  }

  static void checkValues(ModelText text) {
    Algorithm algorithm = Algorithm.valueOf(text.word("algorithm", Algorithm.AUTOMATIC));
    new ValueChecks(text).solveAndEvaluate(Options.defaults().algorithm(algorithm));
  }

  static void checkHorizon(ModelText text) {
    ValueChecks checks = new ValueChecks(text);
    AwkwardModel model = checks.model;
    int steps = (int) text.number("horizon", 1);
    boolean optimal = Boolean.parseBoolean(text.word("optimal", true));
    Mdp<Integer, Integer> mdp =
        model.builder().discount(text.number("discount", 1)).horizon(steps).build();
    Evaluation<Integer, Integer> found = optimal ? mdp.solve() : mdp.evaluate(model.randomPolicy());
    BigDecimal[] later = ExactSolver.zeros(model.states);
    double size = 0;
    for (int t = steps - 1; t >= 0; t--) {
      BigDecimal[] now = checks.oracle.step(optimal ? null : model.policy, later);
      checks.compare(found, t, new Values(now, new boolean[model.states]), later);
      later = now;
      size = Math.max(size, checks.size(now, optimal ? null : model.policy));
    }
    Usefulness.require(kind(found) + " V", found.errorBound(), size);
  }

  static void checkEpisodeLength(ModelText text) {
    ValueChecks checks = new ValueChecks(text);
    AwkwardModel model = checks.model;
    Mdp<Integer, Integer> mdp = model.builder().discount(1).build();
    MarkovChain.ByStart<Integer> found = MarkovChain.of(mdp, model.randomPolicy()).episodeLength();
    BigDecimal[] truth = checks.oracle.episodeLength(model.policy);
    for (int state : mdp.states()) {
      BigDecimal steps = truth[model.original(state)];
      checks.require(
          steps == null
              ? found.from(state) == Double.POSITIVE_INFINITY
              : distance(found.from(state), steps) <= found.errorBound() + NOISE,
          () -> "the length from " + state + " is " + found.from(state) + " for " + show(steps));
    }
    Usefulness.require("the length", found.errorBound(), Math.max(1, Usefulness.largest(truth)));
  }

  private Mdp<Integer, Integer> build(double unit) {
    return new AwkwardModel(text, unit).builder().discount(text.number("discount", 1)).build();
  }

  private void solveAndEvaluate(Options options) {
    Mdp<Integer, Integer> mdp = build(1);
    Values optimum = oracle.optimum();
    Solution<Integer, Integer> solution = answer(optimum, () -> mdp.solve(options));
    if (solution != null) {
      double size = size(optimum.of(), null);
      Usefulness.require("the optimal V", solution.errorBound(), size);
      compareInOtherUnits(solution, options, size);
      requireSharpStart(solution, optimum.of(), size);
    }
    if (solution != null && model.copies == 1) {
      compareLoss(solution, optimum.of());
    }
    Values own = oracle.evaluate(model.policy);
    Evaluation<Integer, Integer> random = answer(own, () -> mdp.evaluate(model.randomPolicy()));
    if (random != null) {
      Usefulness.require("the policy's V", random.errorBound(), size(own.of(), model.policy));
    }
  }

  /** A huge value that only clearly worse actions lead to must not blur the start. */
  private void requireSharpStart(
      Solution<Integer, Integer> found, BigDecimal[] truth, double size) {
    int reached = 1;
    double largest = 0;
    for (int round = 0; round < model.states; round++) {
      for (int s = 0; s < model.live; s++) {
        for (int a = 0; (reached >> s & 1) == 1 && a < model.outcomes[s].length; a++) {
          BigDecimal q = oracle.q(s, a, truth);
          if (q != null && truth[s].subtract(q).doubleValue() < CLEARLY_WORSE * size) {
            largest = Math.max(largest, Math.abs(truth[s].doubleValue()));
            for (AwkwardModel.Outcome outcome : model.outcomes[s][a]) {
              reached |= 1 << outcome.next();
            }
          }
        }
      }
    }
    double reward = size(ExactSolver.zeros(model.states), null);
    Usefulness.require("the start", found.errorBound(0), 10 * Math.max(largest, reward));
  }

  private void compareInOtherUnits(Solution<Integer, Integer> found, Options options, double size) {
    double unit = text.number("unit", 1);
    Solution<Integer, Integer> other = build(unit).solve(options);
    double bound = other.errorBound() / unit;
    Usefulness.require("V in other units", bound, size);
    require(
        Math.abs(other.value(0) / unit - found.value(0)) <= bound + found.errorBound(),
        () -> "V(0) is " + found.value(0) + ", but " + other.value(0) / unit + " in other units");
  }

  /** The checked result; null if the call rightly found that the start has no value. */
  private <R extends Evaluation<Integer, Integer>> R answer(Values truth, Supplier<R> call) {
    R found;
    try {
      found = call.get();
    } catch (UndefinedValueException undefined) {
      if (truth.of()[0] != null) {
        throw undefined;
      }
      return null;
    }
    compare(found, 0, truth, truth.of());
    return found;
  }

  private void compare(
      Evaluation<Integer, Integer> found, int t, Values truth, BigDecimal[] later) {
    BigDecimal[][] exactQ = new BigDecimal[model.live][];
    Arrays.setAll(
        exactQ,
        s ->
            IntStream.range(0, model.outcomes[s].length)
                .mapToObj(a -> oracle.q(s, a, later))
                .toArray(BigDecimal[]::new));
    for (int state : found.model().states()) {
      int s = model.original(state);
      if (truth.unbounded()[s]) {
        continue;
      }
      double value = model.sign * found.value(t, state);
      double bound = found.errorBound(state) + NOISE;
      BigDecimal exact = truth.of()[s];
      require(
          exact == null ? value == Double.NEGATIVE_INFINITY : distance(value, exact) <= bound,
          () ->
              kind(found)
                  + " V("
                  + state
                  + ") is "
                  + value
                  + " ± "
                  + bound
                  + " for "
                  + show(exact));
      if (exact != null && s < model.live) {
        compareActions(found, t, state, exact, exactQ[s]);
      }
    }
  }

  private void compareActions(
      Evaluation<Integer, Integer> found, int t, int state, BigDecimal value, BigDecimal[] exactQ) {
    for (int a = 0; a < exactQ.length; a++) {
      int action = a;
      BigDecimal exact = exactQ[a];
      double regret =
          exact == null ? Double.POSITIVE_INFINITY : value.subtract(exact).doubleValue();
      if (exact != null) {
        double q = model.sign * found.q(t, state, a);

        require(
            distance(q, exact) <= found.qErrorBound(t, state, a) + NOISE,
            () ->
                kind(found) + " Q(" + state + ", " + action + ") is " + q + " for " + show(exact));
      }
      if (found instanceof Solution<Integer, Integer> solution) {
        require(
            regret > NOISE * NOISE || solution.optimalActions(t, state).contains(a),
            () -> "optimalActions(" + state + ") lacks " + action);
        require(
            solution.action(t, state) != a || regret <= solution.policyLossBound() + NOISE,
            () -> "action(" + state + ") loses " + regret + ", over " + solution.policyLossBound());
      }
    }
  }

  private void compareLoss(Solution<Integer, Integer> solution, BigDecimal[] optimum) {
    int[] actions = new int[model.live];
    Arrays.setAll(actions, s -> optimum[s] == null ? 0 : solution.action(s));
    BigDecimal[] attained = oracle.evaluate(model.deterministic(actions)).of();
    for (int s = 0; s < model.live; s++) {
      BigDecimal best = optimum[s];
      BigDecimal earned = attained[s];
      require(
          best == null
              || (earned != null
                  && best.subtract(earned).doubleValue() <= solution.policyLossBound() + NOISE),
          () ->
              "the policy earns "
                  + show(earned)
                  + " of "
                  + show(best)
                  + ", with a loss bound of "
                  + solution.policyLossBound());
    }
  }

  /**
   * The size of some values. If all are 0, it is that of the smallest reward.
   *
   * @param policy null for the optimum
   */
  private double size(BigDecimal[] values, double[][] policy) {
    double least = Double.POSITIVE_INFINITY;
    double used = 0;
    double largestBet = 0;
    for (int s = 0; s < model.live; s++) {
      for (int a = 0; a < model.outcomes[s].length; a++) {
        double gross = model.grossReward(s, a);
        // Outcomes that cancel exactly are no reward, and count only towards what was used.
        boolean pays = oracle.q(s, a, ExactSolver.zeros(model.states)).signum() != 0;
        least = pays ? Math.min(least, gross) : least;
        largestBet = pays ? largestBet : Math.max(largestBet, gross);
        BigDecimal q = oracle.q(s, a, values);
        boolean best =
            q != null && values[s] != null && values[s].subtract(q).doubleValue() <= NOISE;
        used = Math.max(used, gross * (policy != null ? policy[s][a] : best ? 1 : 0));
      }
    }
    double size = Usefulness.largest(values);
    boolean zero = size <= NOISE && least < Double.POSITIVE_INFINITY;
    // The rounding of terms that cancel, some 1e-27 of them, recurs in every step of an episode.
    double steps =
        policy != null && text.number("discount", 1) == 1 && text.all("horizon").isEmpty()
            ? Usefulness.largest(oracle.episodeLength(policy))
            : 0;
    size = Math.max(size, 1e-19 * steps * used);
    return Math.max(
        zero ? Math.max(size, least) : size,
        Usefulness.CANCELLED * (size > 0 ? used : Math.max(used, largestBet)));
  }

  private void require(boolean holds, Supplier<String> fault) {
    if (!holds) {
      throw new AssertionError(fault.get());
    }
  }

  private static String kind(Evaluation<?, ?> found) {
    return found instanceof Solution<?, ?> ? "the optimal" : "the policy's";
  }

  private static String show(BigDecimal exact) {
    return exact == null ? "no finite value" : Double.toString(exact.doubleValue());
  }

  private static double distance(double found, BigDecimal truth) {
    return Double.isFinite(found)
        ? new BigDecimal(found).subtract(truth).abs().doubleValue()
        : Double.POSITIVE_INFINITY;
  }
}
