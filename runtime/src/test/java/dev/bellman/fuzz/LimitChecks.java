package dev.bellman.fuzz;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedOptimum;
import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.MeasureLimit;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.PolicyLottery;
import dev.bellman.analysis.Constrained;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Holds constrained optima against the totals of all deterministic policies. All play has a mixture
 * of those totals, so the best of them at any shadow prices bounds the optimum.
 */
public final class LimitChecks {
  private static final double NOISE = 1e-40;
  private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.999};

  private final MeasuredModel model;
  private final AbelOracle oracle;

  /** 1 for the long run. */
  private final double discount;

  private final List<MeasureLimit> limits = new ArrayList<>();

  /** For each policy, the totals of the reward and the limited measures from the start. */
  private final List<BigDecimal[]> totals;

  private final int objectives;

  private LimitChecks(ModelText text) {
    model = new MeasuredModel(text, 1, 1);
    oracle = new AbelOracle(model);
    discount = text.number("discount", 1);
    objectives = (int) text.number("objectives", 2);
    totals = model.allPolicies().stream().map(this::totals).toList();
    for (List<String> limit : text.all("limit")) {
      limits.add(
          new MeasureLimit(
              limit.get(0), Double.parseDouble(limit.get(2)), limit.get(1).equals("<=")));
    }
  }

  static ModelText draw(long seed, boolean longRun) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text = MeasuredModel.draw(random, longRun, false).add("check", "limits");
    text.add("discount", longRun ? 1 : DISCOUNTS[random.nextInt(DISCOUNTS.length)]);
    text.add("objectives", 2 + random.nextInt(2));
    List<BigDecimal[]> totals = new LimitChecks(text).totals;
    for (int k = 1; k < totals.get(0).length; k++) {
      // Mostly between two policies, and sometimes exactly at one or beyond all.
      double share = random.nextInt(6) == 0 ? 0 : random.nextDouble(-0.1, 1.1);
      double from = totals.get(random.nextInt(totals.size()))[k].doubleValue();
      double to = totals.get(random.nextInt(totals.size()))[k].doubleValue();
      String side = random.nextBoolean() ? "<=" : ">=";
      text.add("limit", MeasuredModel.MEASURES.get(k - 1), side, from + share * (to - from));
    }
    return text;
  }

  /** Limits on discounted totals. */
  public static void check(long seed) {
    draw(seed, false).check(LimitChecks::check);
  }

  /** Limits on long-run averages. */
  public static void checkLongRun(long seed) {
    draw(seed, true).check(LimitChecks::check);
  }

  static void check(ModelText text) {
    LimitChecks checks = new LimitChecks(text);
    checks.run(checks.discount < 1 ? checks::discounted : checks::longRun);
  }

  private void run(Runnable question) {
    try {
      question.run();
    } catch (InfeasibleLimitsException refusal) {
      require(!isFeasible(), "refused, though a mixture is within the limits");
      for (int k = 1; k < objectives; k++) {
        int objective = k;
        double[] slacks =
            totals.stream().mapToDouble(t -> slack(t, objective).doubleValue()).toArray();
        MeasureLimit limit = limits.get(k - 1);
        double best =
            limit.limit() + (limit.isAtMost() ? -1 : 1) * Arrays.stream(slacks).max().orElseThrow();
        double size =
            Math.abs(best)
                + 1
                    / Arrays.stream(model.pace)
                        .flatMapToDouble(Arrays::stream)
                        .map(p -> Math.min(p, 1 / p))
                        .min()
                        .orElseThrow();
        require(
            Math.abs(refusal.attainable().get(k - 1) - best) <= 1e-7 * size, "attainable " + best);
      }
    }
  }

  private void discounted() {
    Constrained<Integer, Integer> question =
        Constrained.of(model.builder().discount(discount).build());
    for (MeasureLimit limit : limits) {
      question =
          limit.isAtMost()
              ? question.atMost(limit.measure(), limit.limit())
              : question.atLeast(limit.measure(), limit.limit());
    }
    ConstrainedSolution<Integer, Integer> best = question.solve();
    BigDecimal[] own = totals(model.chances(best.policy()));
    checkProof(best, own, best.expectedReturn(), best.errorBound());
    require(best.randomizedStates().size() <= limits.size(), "randomizes more than it must");
  }

  private void longRun() {
    ConstrainedLongRun<Integer, Integer> question = null;
    LongRun<Integer, Integer> longRun = LongRun.of(model.builder().discount(1).build());
    for (MeasureLimit limit : limits) {
      String name = limit.measure();
      if (question == null) {
        question =
            limit.isAtMost()
                ? longRun.atMost(name, limit.limit())
                : longRun.atLeast(name, limit.limit());
      } else {
        question =
            limit.isAtMost()
                ? question.atMost(name, limit.limit())
                : question.atLeast(name, limit.limit());
      }
    }
    try {
      ConstrainedLongRunSolution<Integer, Integer> best = question.solve();
      checkProof(best, totals(model.chances(best.policy())), best.gain(), best.errorBound());
    } catch (NoStationaryOptimumException needsDraw) {
      require(canLeaveAClosedSet(), "needs a draw, though no end component can be left");
      PolicyLottery<Integer, Integer> lottery = question.lottery();
      BigDecimal[] mean = ExactSolver.zeros(objectives);
      BigDecimal sum =
          lottery.chances().stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
      for (int i = 0; i < lottery.chances().size(); i++) {
        BigDecimal chance =
            new BigDecimal(lottery.chances().get(i)).divide(sum, new MathContext(60));
        BigDecimal[] own = totals(model.chances(lottery.evaluations().get(i).policy()));
        Arrays.setAll(mean, k -> mean[k].add(chance.multiply(own[k])));
      }
      checkProof(lottery, mean, lottery.gain(), lottery.errorBound());
    }
  }

  /** Whether one policy stays for ever in a state from which another goes where it can't return. */
  private boolean canLeaveAClosedSet() {
    AwkwardModel moves = model.moves;
    int[] reach = IntStream.range(0, moves.states).map(s -> 1 << s).toArray();
    for (int round = 0; round < moves.states; round++) {
      for (int s = 0; s < moves.live; s++) {
        for (AwkwardModel.Outcome[] row : moves.outcomes[s]) {
          for (AwkwardModel.Outcome outcome : row) {
            reach[s] |= reach[outcome.next()];
          }
        }
      }
    }
    return IntStream.range(0, moves.live)
        .filter(
            s ->
                model.allPolicies().stream()
                    .anyMatch(p -> oracle.share(p, s).doubleValue() > 1e-150))
        .anyMatch(s -> canBeLeft(s, reach));
  }

  private static boolean canBeLeft(int s, int[] reach) {
    return IntStream.range(0, reach.length)
        .anyMatch(t -> (reach[s] >> t & 1) > (reach[t] >> s & 1));
  }

  private void checkProof(
      ConstrainedOptimum proof, BigDecimal[] own, double returned, double bound) {
    require(
        own[0].subtract(new BigDecimal(returned)).abs().doubleValue() <= bound + NOISE, "value");
    for (int k = 1; k < objectives; k++) {
      require(-slack(own, k).doubleValue() <= proof.limitExcessBound() + NOISE, "limit " + k);
    }
    for (BigDecimal[] other : totals) {
      BigDecimal better = other[0].subtract(own[0]).multiply(BigDecimal.valueOf(model.moves.sign));
      for (int k = 1; k < objectives; k++) {
        better =
            better.add(new BigDecimal(proof.shadowPrices().get(k - 1)).multiply(slack(other, k)));
      }
      require(
          better.doubleValue() <= proof.policyLossBound() + NOISE, "loss " + better.doubleValue());
    }
  }

  /** With two limits, some mixture of two policies is within them if any play is. */
  private boolean isFeasible() {
    int last = objectives - 1;
    for (BigDecimal[] one : totals) {
      for (BigDecimal[] other : totals) {
        if (slack(one, 1).doubleValue() > NOISE && slack(other, last).doubleValue() > NOISE) {
          BigDecimal room = slack(one, 1).multiply(slack(other, last));
          BigDecimal lack =
              slack(one, last).min(BigDecimal.ZERO).multiply(slack(other, 1).min(BigDecimal.ZERO));
          if (room.compareTo(lack) > 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private BigDecimal slack(BigDecimal[] figures, int k) {
    BigDecimal above = figures[k].subtract(new BigDecimal(limits.get(k - 1).limit()));
    return limits.get(k - 1).isAtMost() ? above.negate() : above;
  }

  private BigDecimal[] totals(double[][] policy) {
    return IntStream.range(0, objectives)
        .mapToObj(oracle::objective)
        .map(
            pay ->
                discount < 1 ? oracle.discounted(policy, pay, discount) : oracle.gain(policy, pay))
        .map(values -> values[0])
        .toArray(BigDecimal[]::new);
  }

  private void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError(what);
    }
  }
}
