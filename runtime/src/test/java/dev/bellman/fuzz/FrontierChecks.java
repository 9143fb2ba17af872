package dev.bellman.fuzz;

import static dev.bellman.fuzz.LimitChecks.require;

import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.UndefinedValueException;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.Frontier;
import dev.bellman.analysis.Frontier.Corner;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds a frontier against the hull of all deterministic policies or, with a horizon or without a
 * discount, against the {@link FlowProgram}. Here more is better in both figures. A model that is
 * blown up into copies has the curve of the small one.
 */
final class FrontierChecks {
  private static final String MEASURE = MeasuredModel.MEASURES.get(0);
  private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.999};
  private static final int STATES_OF_LARGE = 6_000;
  private static final double USEFUL = 1e-7;
  private static final double ROUNDING = 1e-12;

  private final ModelText text;
  private final LimitChecks oracle;
  private final MeasuredModel model;
  private final double unit;
  private final double timeUnit;
  private final double tolerance;
  private final boolean large;
  private final int sign;
  private final int side;

  private FrontierChecks(ModelText text) {
    this.text = text;
    boolean changed = text.word("units", "plain").equals("changed");
    unit = changed ? text.number("unit", 1) : 1;
    timeUnit = changed ? text.number("time-unit", 1) : 1;
    ModelText small = ModelText.parse(text.toString().replaceAll("(?m)^copies .*", ""));
    oracle = new LimitChecks(small, unit, timeUnit);
    model = oracle.model;
    tolerance = text.number("tolerance", 0);
    large = text.number("copies", 1) > 1;
    sign = model.moves.sign;
    side = oracle.limits.get(0).isAtMost() ? -1 : 1;
  }

  /** The seed also chooses the criterion. Rates are only built for a model that is not blown up. */
  static void check(long seed, boolean large) {
    SplittableRandom random = new SplittableRandom(seed);
    int criterion = (int) (seed % (large ? 4 : 5));
    ModelText text =
        Stream.generate(
                () ->
                    MeasuredModel.measure(
                        RandomModel.draw(random, criterion == 2 ? 3 : 4, criterion == 3, false),
                        random,
                        criterion == 1 || criterion == 4,
                        large))
            .filter(drawn -> criterion < 4 || drawn.word("time", "").equals("RATES"))
            .findFirst()
            .orElseThrow();
    double quickest = text.numbers("measured").stream().mapToDouble(l -> l[0]).max().orElse(1);
    switch (criterion) {
      case 0 -> text.add("discount", DISCOUNTS[random.nextInt(DISCOUNTS.length)]);
      case 1 -> text.add("long-run", true);
      case 2 -> text.add("horizon", random.nextInt(1, 5)).add("discount", 1 - seed % 3 * 0.1);
      case 3 -> text.add("episodic", true);
      default -> text.add("rate", quickest * Math.pow(10, random.nextDouble(-6, 1)));
    }
    text.add("check", "frontier").add("limit", MEASURE, random.nextBoolean() ? "<=" : ">=", 0);
    text.add("units", random.nextInt(3) == 0 ? "changed" : "plain");
    text.add("tolerance", large ? 1e-3 : random.nextInt(4) == 0 ? 0.05 : 0);
    if (large) {
      text.add("copies", STATES_OF_LARGE / (int) text.number("states", 1));
      text.add("wiring", AwkwardModel.Wiring.SCATTERED).add("scatter", random.nextLong());
    }
    text.check(FrontierChecks::check);
  }

  static void check(ModelText text) {
    new FrontierChecks(text).run();
  }

  private void run() {
    Frontier<Integer, Integer> curve;
    try {
      Frontier.Question<Integer, Integer> question = Frontier.of(build());
      question = tolerance > 0 ? question.tolerance(tolerance) : question;
      curve = side < 0 ? question.lowering(MEASURE) : question.raising(MEASURE);
    } catch (UndefinedValueException endless) {
      require(oracle.program != null && hasNoEnd(), "refused, though the curve has two ends");
      return;
    }
    require(oracle.program == null || !isInfinite(0, sign), "the objective has no end");
    List<Corner<Integer, Integer>> corners = curve.corners();
    // A fair bet is known to be fair only to the rounding of its stakes.
    double stake =
        IntStream.range(0, model.moves.live)
            .mapToDouble(s -> model.moves.grossReward(s, 0))
            .min()
            .orElse(0);
    double[] sizes = {
      Math.max(oracle.leastReward(), stake) * ROUNDING, oracle.leastMeasure(1) * ROUNDING
    };
    for (int i = 0; i < corners.size(); i++) {
      double[] own = large ? sizesOfAny(corners.get(i)) : checkPolicy(corners.get(i));
      sizes[0] = Math.max(sizes[0], own[0]);
      sizes[1] = Math.max(sizes[1], own[1]);
      require(corners.get(i).minPrice() < corners.get(i).maxPrice(), "collinear at corner " + i);
    }
    checkEnds(curve, sizes);
    for (int i = 0; i < corners.size(); i++) {
      Corner<Integer, Integer> corner = corners.get(i);
      Corner<Integer, Integer> before = corners.get(Math.max(0, i - 1));
      for (double share : new double[] {0.3, 0.999}) {
        double x = measure(before) + share * (measure(corner) - measure(before));
        checkAt(curve, i == 0 ? x - share * sizes[1] : x, corner, sizes);
      }
    }
    if (!large && oracle.program == null) {
      oracle.totals.forEach(policy -> checkCovered(curve, policy));
    }
  }

  private Mdp<Integer, Integer> build() {
    MdpBuilder<Integer, Integer> builder = new MeasuredModel(text, unit, timeUnit).builder();
    if (text.number("rate", 0) > 0) {
      return builder.discountRate(text.number("rate", 0) / timeUnit).build();
    }
    builder.discount(text.number("discount", 1));
    int horizon = (int) text.number("horizon", 0);
    Mdp<Integer, Integer> mdp = (horizon > 0 ? builder.horizon(horizon) : builder).build();
    return text.all("long-run").isEmpty() ? mdp : LongRun.of(mdp);
  }

  private boolean hasNoEnd() {
    return oracle.program.optimum(0, 1, List.of()) == null
        || isInfinite(0, sign)
        || isInfinite(1, side)
        || IntStream.of(0, 1).anyMatch(oracle::hasCycleThatCancels);
  }

  private boolean isInfinite(int objective, int direction) {
    return FlowProgram.INFINITE.equals(oracle.program.optimum(objective, direction, List.of()));
  }

  /** Checks a corner's figures, and gives the sizes that they are relative to. */
  private double[] checkPolicy(Corner<Integer, Integer> corner) {
    int live = model.moves.live;
    double[][] policy = new double[Math.max(1, (int) text.number("horizon", 0)) * live][];
    for (int point = 0; point < policy.length; point++) {
      policy[point] = new double[model.pace[point % live].length];
      policy[point][corner.policy().action(point / live, point % live)] = 1;
    }
    BigDecimal[] truth = oracle.totals(policy);
    double[] found = {corner.objective(), corner.measure()};
    double[] bounds = {corner.errorBound(), corner.measureErrorBound()};
    double[] sizes = new double[2];
    for (int k = 0; k < 2; k++) {
      double peak = oracle.peak(policy, k);
      double error = truth[k].subtract(new BigDecimal(found[k])).abs().doubleValue();
      require(error <= bounds[k] + AbelOracle.NOISE * peak + 1e-200, "figure " + k + ": " + corner);
      double least = k == 0 ? oracle.leastReward() : oracle.leastMeasure(1);
      sizes[k] = oracle.sizes(policy, k)[0] + ROUNDING / USEFUL * Math.max(peak, least);
      require(bounds[k] <= USEFUL * sizes[k] + 1e-200, "useless bound " + k + ": " + corner);
    }
    return sizes;
  }

  /** The sizes of a corner whose policy is not known to the oracle. */
  private double[] sizesOfAny(Corner<Integer, Integer> corner) {
    return new double[] {
      Math.abs(corner.objective()) + oracle.leastReward(),
      Math.abs(corner.measure()) + oracle.leastMeasure(1)
    };
  }

  /** No play has the objective of an end and more of the measure, or the other way round. */
  private void checkEnds(Frontier<Integer, Integer> curve, double[] sizes) {
    Corner<Integer, Integer> first = curve.corners().get(0);
    Corner<Integer, Integer> last = curve.corners().get(curve.corners().size() - 1);
    BigDecimal optimum =
        oracle.program == null
            ? truth(-Double.MAX_VALUE)
            : oracle.program.optimum(0, sign, List.of());
    double best = optimum.doubleValue();
    require(best - objective(first) <= USEFUL * sizes[0], "the first corner is not the optimum");
    double further = measure(first) + Math.max(1e-3 * sizes[1], first.measureErrorBound());
    BigDecimal there = truth(further);
    require(
        there == null
            || sizes[1] == 0
            || optimum.subtract(there).doubleValue() > 1e-40 * Math.abs(best),
        "the first corner is dominated: " + curve);
    double room = (tolerance / 4 + USEFUL) * 2 * sizes[1];
    require(curve.measureErrorBound() <= room + 1e-200, "useless " + curve.measureErrorBound());
    double beyond = measure(last) + 2 * curve.measureErrorBound() + ROUNDING * sizes[1] + 1e-100;
    require(truth(beyond) == null, "the last corner is not the end");
    try {
      throw new AssertionError("beyond the end there is " + curve.at(side * beyond));
    } catch (InfeasibleLimitsException expected) {
      checkAt(curve, measure(last), last, sizes);
    }
  }

  /** The corner is the one at or after x. */
  private void checkAt(
      Frontier<Integer, Integer> curve, double x, Corner<Integer, Integer> next, double[] sizes) {
    Enclosure found = curve.at(side * x);
    double lower = sign > 0 ? found.lower() : -found.upper();
    double upper = sign > 0 ? found.upper() : -found.lower();
    Corner<Integer, Integer> last = curve.corners().get(curve.corners().size() - 1);
    double attained = measure(last) - 2 * last.measureErrorBound() - Math.ulp(measure(last));
    BigDecimal exact = truth(x);
    // At the far end a limit is met to rounding.
    BigDecimal eased = x > attained ? truth(attained) : exact;
    double noise = AbelOracle.NOISE * 1e10 * sizes[0] + 1e-200;
    String what = "at " + x + " there is " + exact + ", " + lower + " to " + upper;
    require(exact == null || exact.subtract(new BigDecimal(upper)).doubleValue() <= noise, what);
    require(new BigDecimal(lower).subtract(eased).doubleValue() <= noise, what);
    double span = objective(curve.corners().get(0)) - objective(last);
    // A large model's figures are only as exact as the tolerance calls for, even without a span.
    double share = large ? tolerance / 100 : USEFUL;
    double useful =
        tolerance * Math.min(4 * span, sizes[0]) + share * (sizes[0] + next.minPrice() * sizes[1]);
    boolean inSliver = tolerance > 0 && measure(last) - x <= curve.measureErrorBound();
    require(inSliver || found.width() <= useful + 1e-200, "useless: " + what);
    require(
        next != last || curve.errorBound() <= useful + 1e-200,
        "useless bound " + curve.errorBound());
  }

  /** The bound for the whole curve holds of a policy. */
  private void checkCovered(Frontier<Integer, Integer> curve, BigDecimal[] policy) {
    BigDecimal x = signed(side, policy[1]).subtract(new BigDecimal(curve.measureErrorBound()));
    List<BigDecimal[]> drawn =
        curve.corners().stream()
            .map(c -> new BigDecimal[] {new BigDecimal(c.objective()), new BigDecimal(c.measure())})
            .toList();
    BigDecimal onCurve = hull(drawn, x.subtract(x.abs().scaleByPowerOfTen(-40)));
    require(onCurve != null, "a policy lies beyond the end");
    double above = signed(sign, policy[0]).subtract(onCurve).doubleValue();
    double noise = 1e-40 * Math.abs(onCurve.doubleValue()) + 1e-200;
    require(above <= curve.errorBound() + noise, "a policy lies " + above + " above the curve");
  }

  /** The best objective with at least so much of the measure; null if nothing has. */
  private BigDecimal truth(double x) {
    return oracle.program != null
        ? oracle.program.optimum(0, sign, List.of(new FlowProgram.Floor(1, side, x)))
        : hull(oracle.totals, new BigDecimal(x));
  }

  private BigDecimal hull(List<BigDecimal[]> points, BigDecimal x) {
    BigDecimal best = null;
    for (BigDecimal[] one : points) {
      BigDecimal room = signed(side, one[1]).subtract(x);
      for (int i = 0; room.signum() >= 0 && i < points.size(); i++) {
        BigDecimal[] other = points.get(i);
        BigDecimal gained = signed(sign, other[0].subtract(one[0]));
        BigDecimal used = signed(side, one[1].subtract(other[1]));
        BigDecimal mixed = signed(sign, one[0]);
        if (gained.signum() > 0 && used.compareTo(room) > 0) {
          mixed = mixed.add(gained.multiply(room).divide(used, new MathContext(80)));
        }
        best = best == null ? mixed : best.max(mixed);
      }
    }
    return best;
  }

  private static BigDecimal signed(int direction, BigDecimal number) {
    return direction > 0 ? number : number.negate();
  }

  private double measure(Corner<Integer, Integer> corner) {
    return side * corner.measure();
  }

  private double objective(Corner<Integer, Integer> corner) {
    return sign * corner.objective();
  }
}
