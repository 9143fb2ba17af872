package dev.bellman.fuzz;

import static dev.bellman.fuzz.ExactSolver.NOISE;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.Robust;
import dev.bellman.analysis.RobustSolution;
import dev.bellman.analysis.RobustValues;
import dev.bellman.fuzz.AwkwardModel.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** Holds worst cases, best cases and ranges against the {@link VertexOracle}. */
final class RobustChecks {
  private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.99, 0.999, 0.999999};
  private static final double[] WIDTHS = {0, 1e-9, 0.05, 0.2, 0.6, 1};

  private final AwkwardModel model;
  private final int horizon;
  private final Mdp<Integer, Integer> mdp;
  private final Robust<Integer, Integer> robust;
  private final VertexOracle oracle;

  private RobustChecks(ModelText text) {
    model = new AwkwardModel(text, text.number("unit", 1));
    for (Outcome[][] rows : model.outcomes) {
      Arrays.setAll(rows, a -> merged(Arrays.asList(rows[a]), model.copies > 1));
    }
    horizon = (int) text.number("horizon", 0);
    MdpBuilder<Integer, Integer> builder = model.builder().discount(text.number("discount", 1));
    mdp = (horizon > 0 ? builder.horizon(horizon) : builder).build();
    double width = text.number("width", 0);
    boolean relative = Boolean.parseBoolean(text.word("relative", true));
    DoubleUnaryOperator low = p -> relative ? p * (1 - width) : p - width;
    DoubleUnaryOperator high = p -> relative ? p * (1 + width) : p + width / 2;
    robust =
        relative
            ? Robust.of(mdp).within(width)
            : Robust.of(mdp)
                .between(
                    (s, a, next, p) -> low.applyAsDouble(p),
                    (s, a, next, p) -> high.applyAsDouble(p));
    oracle = oracle(text.number("discount", 1), low, high);
  }

  /** A large model is many copies of a small one, wired so that each has the same intervals. */
  static void check(long seed, boolean large) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text = RandomModel.draw(random, 5, false, large).add("check", "robust");
    if (random.nextInt(4) == 0) {
      text.add("horizon", 1 + random.nextInt(8)).add("discount", random.nextBoolean() ? 1 : 0.9);
    } else {
      text.add("discount", DISCOUNTS[random.nextInt(DISCOUNTS.length)]);
    }
    text.add("width", WIDTHS[random.nextInt(WIDTHS.length)])
        .add("relative", large || random.nextBoolean())
        .check(RobustChecks::check);
  }

  static void check(ModelText text) {
    new RobustChecks(text).run();
  }

  /**
   * Joins outcomes with the same next state and reward, or with any reward. Otherwise the ends of
   * their intervals could be rounded in more than one way.
   */
  private static Outcome[] merged(List<Outcome> row, boolean anyReward) {
    Map<List<Object>, Outcome> distinct = new LinkedHashMap<>();
    for (Outcome outcome : row) {
      distinct.merge(
          List.of(outcome.next(), anyReward ? 0 : outcome.reward() + 0.0),
          outcome,
          (a, b) -> new Outcome(a.next(), a.probability() + b.probability(), a.reward()));
    }
    return distinct.values().toArray(Outcome[]::new);
  }

  /** The intervals are made from the chances as the model keeps them, so those are read back. */
  private VertexOracle oracle(double discount, DoubleUnaryOperator low, DoubleUnaryOperator high) {
    List<List<Outcome[]>> outcomes = new ArrayList<>();
    double[][][] ofNext = new double[model.states][3][model.states];
    for (int state : mdp.states()) {
      int s = model.original(state);
      if (s < outcomes.size()) {
        continue;
      }
      outcomes.add(new ArrayList<>());
      for (int a : mdp.actions(state)) {
        List<Outcome> row = new ArrayList<>();
        for (dev.bellman.Outcome<Integer> kept : mdp.outcomes(state, a)) {
          int next = model.original(kept.next());
          row.add(new Outcome(next, kept.probability(), model.sign * kept.reward()));
          ofNext[s][a][next] =
              model.copies > 1
                  ? ofNext[s][a][next] + kept.probability()
                  : mdp.probability(state, a, next);
        }
        outcomes.get(s).add(merged(row, false));
      }
    }
    return new VertexOracle(outcomes, ofNext, discount, low, high);
  }

  private void run() {
    RobustSolution<Integer, Integer> solution = robust.solve();
    BigDecimal[] best = compare("the optimum", solution, null, 1);
    if (model.copies == 1) {
      checkLoss(solution, best);
    }
    BigDecimal worst =
        compare("a worst case", robust.worstCase(model.randomPolicy()), model.policy, 1)[0];
    BigDecimal most =
        compare("a best case", robust.bestCase(model.randomPolicy()), model.policy, -1)[0];
    Enclosure range = robust.range(model.randomPolicy());
    for (BigDecimal end : List.of(worst, most)) {
      double truth = model.sign * end.doubleValue();
      require(range.contains(truth) || Math.abs(truth) <= NOISE, range + " misses " + truth);
    }
  }

  /** Checks the values of every step, and returns the true ones of the first. */
  private BigDecimal[] compare(
      String what, RobustValues<Integer, Integer> found, double[][] policy, int sign) {
    BigDecimal[] truth = ExactSolver.zeros(model.states);
    double size = 0;
    for (int t = Math.max(0, horizon - 1); t >= 0; t--) {
      if (horizon > 0) {
        truth = oracle.step(policy, sign, truth);
      } else {
        truth = policy == null ? oracle.solve() : oracle.evaluate(policy, sign);
      }
      for (int state : mdp.states()) {
        BigDecimal value = new BigDecimal(model.sign * found.value(t, state));
        double off = value.subtract(truth[model.original(state)]).abs().doubleValue();
        if (!(off <= found.errorBound(state) + NOISE)) {
          throw new AssertionError(
              what + " is off by " + off + " in " + state + ", not " + found.errorBound(state));
        }
      }
      size = Math.max(size, Usefulness.largest(truth));
    }
    Usefulness.require(what, found.errorBound(), Math.max(size, leastGrossReward()));
    return truth;
  }

  private void checkLoss(RobustSolution<Integer, Integer> solution, BigDecimal[] best) {
    BigDecimal[] attained = ExactSolver.zeros(model.states);
    for (int t = Math.max(0, horizon - 1); t >= 0; t--) {
      int step = t;
      int[] actions = new int[model.live];
      Arrays.setAll(actions, s -> solution.action(step, s));
      double[][] policy = model.deterministic(actions);
      attained = horizon > 0 ? oracle.step(policy, 1, attained) : oracle.evaluate(policy, 1);
    }
    for (int s = 0; s < model.states; s++) {
      double loss = best[s].subtract(attained[s]).doubleValue();
      require(loss <= solution.policyLossBound() + NOISE, "the policy loses " + loss + " in " + s);
    }
  }

  /** The size of an answer that is 0, or nearly. */
  private double leastGrossReward() {
    double least = Double.POSITIVE_INFINITY;
    for (int s = 0; s < model.live; s++) {
      for (int a = 0; a < model.outcomes[s].length; a++) {
        least = model.grossReward(s, a) > 0 ? Math.min(least, model.grossReward(s, a)) : least;
      }
    }
    return least < Double.POSITIVE_INFINITY ? least : 0;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
