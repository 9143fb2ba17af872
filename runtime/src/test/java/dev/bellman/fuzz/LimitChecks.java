package dev.bellman.fuzz;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedOptimum;
import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.MdpBuilder;
import dev.bellman.MeasureLimit;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.PolicyLottery;
import dev.bellman.UndefinedValueException;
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
 * of those totals, so the best of them at any shadow prices bounds the optimum: that is the dual of
 * the linear program, checked exactly. With a horizon, or with no discount, they are held against
 * the {@link FlowProgram} itself. The bounds must also be small beside the answer.
 */
public final class LimitChecks {
  private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.999};
  private static final double USEFUL_LOSS = 2e-8;
  private static final double USEFUL_EXCESS = 1e-11;
  private static final double ROUNDING = 1e-13;

  /** The oracle gives more than this for a total that never stops growing. */
  private static final double ENDLESS = 1e200;

  final MeasuredModel model;
  private final AbelOracle oracle;

  private final double discount;

  /** The discount rate, or 0 for none. */
  private final double rate;

  /** 0 for none. */
  private final int horizon;

  /** Whether a discount of 1 without a horizon means the total, and not the long run. */
  private final boolean episodic;

  /** Null unless there is a horizon or the model is episodic. */
  final FlowProgram program;

  final List<MeasureLimit> limits = new ArrayList<>();

  /** For each policy, the totals of the reward and both measures from the start. */
  final List<BigDecimal[]> totals;

  LimitChecks(ModelText text, double unit, double timeUnit) {
    model = new MeasuredModel(text, unit, timeUnit);
    oracle = new AbelOracle(model);
    discount = text.number("discount", 1);
    rate = text.number("rate", 0) / timeUnit;
    horizon = (int) text.number("horizon", 0);
    episodic = text.word("episodic", false).equals("true");
    totals = model.allPolicies().stream().map(this::totals).toList();
    double limitUnit = model.time == MeasuredModel.Time.STEPS ? unit : unit / timeUnit;
    for (List<String> limit : text.all("limit")) {
      double figure = limitUnit * Double.parseDouble(limit.get(2));
      limits.add(new MeasureLimit(limit.get(0), figure, limit.get(1).equals("<=")));
    }
    List<Integer> limited = limits.stream().map(LimitChecks::objective).toList();
    program = horizon > 0 || episodic ? new FlowProgram(model, horizon, discount, limited) : null;
  }

  static ModelText draw(long seed, boolean longRun) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text = MeasuredModel.draw(random, longRun, false);
    text.add("discount", longRun ? 1 : DISCOUNTS[random.nextInt(DISCOUNTS.length)]);
    return withLimits(text, random);
  }

  private static ModelText withLimits(ModelText text, SplittableRandom random) {
    text.add("check", "limits");
    text.add("units", random.nextInt(3) == 0 ? "changed" : "plain");
    List<BigDecimal[]> totals = new LimitChecks(text, 1, 1).totals;
    for (int i = 0, count = 1 + random.nextInt(2); i < count; i++) {
      int k = i == 0 || random.nextInt(4) == 0 ? 1 : 2;
      // Mostly between two policies, and sometimes exactly at one or beyond all.
      double share = random.nextInt(6) == 0 ? 0 : random.nextDouble(-0.1, 1.1);
      double from = usualTotal(totals, k, random);
      double to = usualTotal(totals, k, random);
      String side = random.nextBoolean() ? "<=" : ">=";
      text.add("limit", MeasuredModel.MEASURES.get(k - 1), side, from + share * (to - from));
    }
    return text;
  }

  /** The smaller of two policies' totals, so that most limits rule out a huge measure. */
  private static double usualTotal(List<BigDecimal[]> totals, int k, SplittableRandom random) {
    double one = totals.get(random.nextInt(totals.size()))[k].doubleValue();
    double other = totals.get(random.nextInt(totals.size()))[k].doubleValue();
    double usual = Math.abs(one) > 1e4 * Math.abs(other) ? other : one;
    return Math.abs(usual) < ENDLESS ? usual : random.nextInt(5);
  }

  /** Limits on discounted totals. */
  public static void check(long seed) {
    draw(seed, false).check(LimitChecks::check);
  }

  /** Limits on long-run averages. */
  public static void checkLongRun(long seed) {
    draw(seed, true).check(LimitChecks::check);
  }

  /** Limits on totals over a horizon. */
  public static void checkHorizon(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text =
        MeasuredModel.measure(RandomModel.draw(random, 3, false, false), random, false, false);
    text.add("horizon", random.nextInt(1, 5)).add("discount", random.nextBoolean() ? 1 : 0.9);
    withLimits(text, random).check(LimitChecks::check);
  }

  /** Limits on totals without a discount. */
  public static void checkTotal(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text =
        MeasuredModel.measure(RandomModel.draw(random, 4, true, false), random, false, false);
    withLimits(text.add("episodic", true), random).check(LimitChecks::check);
  }

  static void check(ModelText text) {
    boolean changed = text.word("units", "plain").equals("changed");
    LimitChecks checks =
        changed
            ? new LimitChecks(text, text.number("unit", 1), text.number("time-unit", 1))
            : new LimitChecks(text, 1, 1);
    checks.run(checks.discount < 1 || checks.program != null ? checks::sums : checks::longRun);
  }

  private void run(Runnable question) {
    try {
      question.run();
    } catch (InfeasibleLimitsException refusal) {
      require(!isFeasible(), "refused, though a mixture is within the limits");
      for (int i = 0; i < limits.size(); i++) {
        checkAttainable(limits.get(i), refusal.attainable().get(i));
      }
    } catch (UndefinedValueException endless) {
      BigDecimal best = optimum();
      boolean unbounded =
          FlowProgram.INFINITE.equals(best)
              || IntStream.rangeClosed(0, 2).anyMatch(this::hasCycleThatCancels);
      require(unbounded || program.optimum(0, 1, List.of()) == null, "no value for " + best);
    }
  }

  /** The best reward within the limits, signed so that more is better; null if none is. */
  private BigDecimal optimum() {
    List<FlowProgram.Floor> floors = new ArrayList<>();
    for (MeasureLimit limit : limits) {
      floors.add(new FlowProgram.Floor(objective(limit), side(limit), side(limit) * limit.limit()));
    }
    return program.optimum(0, model.moves.sign, floors);
  }

  private static int side(MeasureLimit limit) {
    return limit.isAtMost() ? -1 : 1;
  }

  /** Whether some policy is paid for ever, with amounts of an objective that average 0. */
  boolean hasCycleThatCancels(int k) {
    for (double[][] policy : model.allPolicies()) {
      double[] sizes = sizes(policy, k);
      BigDecimal[] values = values(policy, pay(k));
      for (int s = 0; s < sizes.length; s++) {
        if (sizes[s] > ENDLESS && values[s].abs().doubleValue() < ROUNDING * sizes[s]) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether some policy can go on for ever at no loss to the reward or to some limit. */
  private boolean hasHarmlessCycle() {
    for (double[][] policy : model.allPolicies()) {
      BigDecimal[] steps = oracle.gain(policy, (s, a, time) -> time);
      for (int s = 0; s < model.moves.live; s++) {
        double best = model.moves.sign * oracle.gain(policy, oracle.objective(0))[s].doubleValue();
        for (MeasureLimit limit : limits) {
          BigDecimal gain = oracle.gain(policy, oracle.objective(objective(limit)))[s];
          best = Math.max(best, side(limit) * gain.doubleValue());
        }
        if (steps[s].doubleValue() > 1e-100 && best > -1e-100) {
          return true;
        }
      }
    }
    return false;
  }

  private void checkAttainable(MeasureLimit limit, double attainable) {
    if (program != null) {
      double truth =
          side(limit) * program.optimum(objective(limit), side(limit), List.of()).doubleValue();
      double size =
          Math.max(Math.abs(truth), Math.abs(limit.limit())) + leastMeasure(objective(limit));
      require(
          attainable == truth || Math.abs(attainable - truth) <= 1e-7 * size,
          "attainable " + truth + ", " + attainable);
      return;
    }
    int best = 0;
    for (int p = 1; p < totals.size(); p++) {
      best = slack(totals.get(p), limit).compareTo(slack(totals.get(best), limit)) > 0 ? p : best;
    }
    int k = objective(limit);
    double truth = totals.get(best)[k].doubleValue();
    double size = Math.max(Math.abs(limit.limit()), peak(model.allPolicies().get(best), k));
    require(
        Math.abs(attainable - truth) <= 1e-7 * size + 1e-200,
        "attainable " + truth + ", " + attainable);
  }

  private void sums() {
    MdpBuilder<Integer, Integer> builder = model.builder().discount(discount);
    Constrained<Integer, Integer> question =
        Constrained.of((horizon > 0 ? builder.horizon(horizon) : builder).build());
    for (MeasureLimit limit : limits) {
      question =
          limit.isAtMost()
              ? question.atMost(limit.measure(), limit.limit())
              : question.atLeast(limit.measure(), limit.limit());
    }
    ConstrainedSolution<Integer, Integer> best;
    try {
      best = question.solve();
    } catch (NoStationaryOptimumException needsMemory) {
      require(episodic && hasHarmlessCycle(), "needs memory, though every cycle only does harm");
      return;
    }
    double[][] policy = new double[Math.max(1, horizon) * model.moves.live][];
    for (int point = 0; point < policy.length; point++) {
      int s = point % model.moves.live;
      policy[point] = new double[model.pace[s].length];
      for (int a = 0; a < policy[point].length; a++) {
        policy[point][a] = best.policy().probability(point / model.moves.live, s, a);
      }
    }
    checkProof(
        best, List.of(1.0), List.<double[][]>of(policy), best.expectedReturn(), best.errorBound());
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
      List<double[][]> policy = List.<double[][]>of(model.chances(best.policy()));
      checkProof(best, List.of(1.0), policy, best.gain(), best.errorBound());
    } catch (NoStationaryOptimumException needsDraw) {
      require(canLeaveAClosedSet(), "needs a draw, though no end component can be left");
      PolicyLottery<Integer, Integer> lottery = question.lottery();
      List<double[][]> policies =
          lottery.evaluations().stream().map(drawn -> model.chances(drawn.policy())).toList();
      checkProof(lottery, lottery.chances(), policies, lottery.gain(), lottery.errorBound());
    }
  }

  /**
   * Whether one policy stays for ever in a state from which another goes where there can be no
   * traffic both ways.
   */
  private boolean canLeaveAClosedSet() {
    int[] reach = reach(null);
    int[] traffic = reach(actionsThatMayRecur());
    return IntStream.range(0, model.moves.live)
        .filter(
            s ->
                model.allPolicies().stream()
                    .anyMatch(p -> oracle.share(p, s).doubleValue() > 1e-150))
        .anyMatch(
            s ->
                IntStream.range(0, reach.length)
                    .anyMatch(t -> (reach[s] >> t & 1) > (traffic[s] >> t & traffic[t] >> s & 1)));
  }

  /**
   * 1 for each action, but for those that count against a limit of 0 in which no policy has room.
   */
  private double[][] actionsThatMayRecur() {
    double[][] allowed = new double[model.moves.live][];
    Arrays.setAll(allowed, s -> Arrays.stream(model.pace[s]).map(any -> 1).toArray());
    for (MeasureLimit limit : limits) {
      if (limit.limit() == 0 && totals.stream().noneMatch(total -> hasRoom(total, limit))) {
        double[][] measure = model.measures[objective(limit) - 1];
        for (int s = 0; s < allowed.length; s++) {
          for (int a = 0; a < allowed[s].length; a++) {
            allowed[s][a] *= side(limit) * measure[s][a] < 0 ? 0 : 1;
          }
        }
      }
    }
    return allowed;
  }

  /** For each state, a bit for each that a policy can lead to from it; any policy for null. */
  private int[] reach(double[][] policy) {
    AwkwardModel moves = model.moves;
    int[] reach = IntStream.range(0, moves.states).map(s -> 1 << s).toArray();
    for (int round = 0; round < moves.states; round++) {
      for (int s = 0; s < moves.live; s++) {
        for (int a = 0; a < moves.outcomes[s].length; a++) {
          for (AwkwardModel.Outcome outcome : moves.outcomes[s][a]) {
            reach[s] |= policy == null || takes(policy, s, a) ? reach[outcome.next()] : 0;
          }
        }
      }
    }
    return reach;
  }

  /** A policy with a horizon has a row for each step of each state. */
  private boolean takes(double[][] policy, int s, int a) {
    return IntStream.iterate(s, point -> point < policy.length, point -> point + model.moves.live)
        .anyMatch(point -> policy[point][a] > 0);
  }

  /** Checks what is claimed of one draw among some policies. */
  private void checkProof(
      ConstrainedOptimum proof,
      List<Double> chances,
      List<double[][]> policies,
      double returned,
      double bound) {
    BigDecimal sum = chances.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal[] own = ExactSolver.zeros(3);
    double[] size = new double[3];
    double[] peak = new double[3];
    for (int i = 0; i < chances.size(); i++) {
      BigDecimal chance = new BigDecimal(chances.get(i)).divide(sum, new MathContext(60));
      BigDecimal[] drawn = totals(policies.get(i));
      for (int k = 0; k < own.length; k++) {
        own[k] = own[k].add(chance.multiply(drawn[k]));
        size[k] += chances.get(i) * sizes(policies.get(i), k)[0];
        peak[k] += chances.get(i) * peak(policies.get(i), k);
      }
    }
    double noise = AbelOracle.NOISE * peak[0] + 1e-200;
    require(
        own[0].subtract(new BigDecimal(returned)).abs().doubleValue() <= bound + noise, "value");
    double usefulExcess = 0;
    for (MeasureLimit limit : limits) {
      int k = objective(limit);
      double excess = -slack(own, limit).doubleValue() - AbelOracle.NOISE * peak[k] - 1e-200;
      double useful =
          USEFUL_EXCESS * Math.max(size[k], Math.abs(limit.limit())) + ROUNDING * peak[k];
      require(excess <= proof.limitExcessBound(), "beyond the bound of " + limit);
      require(excess <= useful, "exceeds " + limit + " by " + excess);
      usefulExcess = Math.max(usefulExcess, useful > 0 ? useful : ROUNDING * leastMeasure(k));
    }
    require(
        proof.limitExcessBound() <= usefulExcess + 1e-200,
        "useless excess bound " + proof.limitExcessBound());
    checkLoss(proof, own[0], noise);
    double usefulLoss =
        USEFUL_LOSS * (size[0] > 0 ? size[0] : leastReward())
            + ROUNDING * Math.max(peak[0], leastReward());
    require(
        proof.policyLossBound() <= usefulLoss + 1e-200,
        "useless loss bound " + proof.policyLossBound() + " for a size of " + size[0]);
  }

  private void checkLoss(ConstrainedOptimum proof, BigDecimal own, double noise) {
    if (program != null) {
      BigDecimal best = optimum();
      BigDecimal signed = own.multiply(BigDecimal.valueOf(model.moves.sign));
      double loss = best == null ? 0 : best.subtract(signed).doubleValue();
      require(loss <= proof.policyLossBound() + noise, "loss " + loss);
      return;
    }
    for (BigDecimal[] other : totals) {
      BigDecimal better = other[0].subtract(own).multiply(BigDecimal.valueOf(model.moves.sign));
      double terms = Math.abs(other[0].doubleValue());
      for (int i = 0; i < limits.size(); i++) {
        BigDecimal price = new BigDecimal(proof.shadowPrices().get(i));
        better = better.add(price.multiply(slack(other, limits.get(i))));
        terms += price.multiply(other[objective(limits.get(i))]).abs().doubleValue();
      }
      require(
          better.doubleValue() <= proof.policyLossBound() + noise + AbelOracle.NOISE * terms,
          "loss " + better.doubleValue());
    }
  }

  /** With two limits, some mixture of two policies is within them if any play is. */
  private boolean isFeasible() {
    if (program != null) {
      return optimum() != null;
    }
    MeasureLimit first = limits.get(0);
    MeasureLimit last = limits.get(limits.size() - 1);
    for (BigDecimal[] one : totals) {
      for (BigDecimal[] other : totals) {
        if (hasRoom(one, first) && hasRoom(other, last)) {
          BigDecimal room = slack(one, first).multiply(slack(other, last));
          BigDecimal lack =
              slack(one, last)
                  .min(BigDecimal.ZERO)
                  .multiply(slack(other, first).min(BigDecimal.ZERO));
          if (room.subtract(lack).compareTo(room.scaleByPowerOfTen(-30)) > 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean hasRoom(BigDecimal[] figures, MeasureLimit limit) {
    return slack(figures, limit).doubleValue() > 1e-40 * Math.max(1, Math.abs(limit.limit()));
  }

  private static int objective(MeasureLimit limit) {
    return 1 + MeasuredModel.MEASURES.indexOf(limit.measure());
  }

  private static BigDecimal slack(BigDecimal[] figures, MeasureLimit limit) {
    BigDecimal above = figures[objective(limit)].subtract(new BigDecimal(limit.limit()));
    return limit.isAtMost() ? above.negate() : above;
  }

  BigDecimal[] totals(double[][] policy) {
    return IntStream.rangeClosed(0, MeasuredModel.MEASURES.size())
        .mapToObj(k -> values(policy, pay(k))[0])
        .map(total -> total.abs().doubleValue() > 1e-200 ? total : BigDecimal.ZERO)
        .toArray(BigDecimal[]::new);
  }

  /** At a rate the oracle pays as a step ends, and a measure is paid as it begins. */
  private AbelOracle.Pay pay(int k) {
    AbelOracle.Pay pay = oracle.objective(k);
    BigDecimal interest = new BigDecimal(k > 0 ? rate : 0);
    return (s, a, time) -> pay.of(s, a, time).multiply(BigDecimal.ONE.add(interest.multiply(time)));
  }

  private BigDecimal[] values(double[][] policy, AbelOracle.Pay pay) {
    if (horizon > 0) {
      return oracle.overHorizon(policy, pay, discount, horizon);
    }
    if (rate > 0) {
      return oracle.atRate(policy, pay, rate);
    }
    if (episodic) {
      return oracle.total(policy, pay);
    }
    return discount < 1 ? oracle.discounted(policy, pay, discount) : oracle.gain(policy, pay);
  }

  /** By state, a policy's total of an objective's magnitude. */
  double[] sizes(double[][] policy, int k) {
    AbelOracle.Pay pay = pay(k);
    return Arrays.stream(values(policy, (s, a, time) -> pay.of(s, a, time).abs()))
        .mapToDouble(total -> total.doubleValue() > 1e-200 ? total.doubleValue() : 0)
        .toArray();
  }

  /** The largest of those in a state that the policy can reach. */
  double peak(double[][] policy, int k) {
    int reached = reach(policy)[0];
    double[] sizes = sizes(policy, k);
    return IntStream.range(0, sizes.length)
        .mapToDouble(s -> (reached >> s % model.moves.states & 1) * sizes[s])
        .max()
        .orElseThrow();
  }

  /** What an answer of exactly 0 is measured against. */
  double leastReward() {
    return Arrays.stream(model.moves.outcomes)
        .flatMap(Arrays::stream)
        .mapToDouble(row -> Arrays.stream(row).mapToDouble(o -> o.probability() * o.reward()).sum())
        .map(Math::abs)
        .filter(size -> size > 0)
        .min()
        .orElse(0);
  }

  double leastMeasure(int k) {
    return Arrays.stream(model.measures[k - 1])
        .flatMapToDouble(Arrays::stream)
        .map(Math::abs)
        .filter(size -> size > 0)
        .min()
        .orElse(0);
  }

  static void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError(what);
    }
  }
}
