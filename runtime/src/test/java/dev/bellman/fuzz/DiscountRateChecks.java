package dev.bellman.fuzz;

import dev.bellman.Solution;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Holds the optimum of a model in rates against all deterministic policies, in two units. */
final class DiscountRateChecks {
  private DiscountRateChecks() {}

  static void check(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ModelText text =
        Stream.generate(() -> MeasuredModel.draw(random, true, false))
            .filter(drawn -> drawn.word("time", "").equals("RATES"))
            .findFirst()
            .orElseThrow();
    double quickest =
        text.numbers("measured").stream().mapToDouble(line -> line[0]).max().orElse(1);
    text.add("check", "discount-rate")
        .add("rate", quickest * Math.pow(10, random.nextDouble(-9, 1)))
        .check(DiscountRateChecks::check);
  }

  static void check(ModelText text) {
    MeasuredModel model = new MeasuredModel(text, 1, 1);
    AbelOracle oracle = new AbelOracle(model);
    double rate = text.number("rate", 1);
    BigDecimal[] best = new BigDecimal[model.moves.states];
    for (double[][] policy : model.allPolicies()) {
      BigDecimal[] own = oracle.atRate(policy, oracle.objective(0), rate);
      Arrays.setAll(
          best,
          s -> best[s] == null || own[s].compareTo(best[s]) == model.moves.sign ? own[s] : best[s]);
    }
    compare(text, best, 1, 1);
    compare(text, best, text.number("unit", 1), text.number("time-unit", 1));
  }

  private static void compare(ModelText text, BigDecimal[] truth, double unit, double timeUnit) {
    MeasuredModel model = new MeasuredModel(text, unit, timeUnit);
    Solution<Integer, Integer> found =
        model.builder().discountRate(text.number("rate", 1) / timeUnit).build().solve();
    double size = Usefulness.largest(truth);
    double least = Double.POSITIVE_INFINITY;
    double used = 0;
    for (int s = 0; s < model.moves.live; s++) {
      double error = truth[s].subtract(new BigDecimal(found.value(s) / unit)).abs().doubleValue();
      if (!(error <= found.errorBound(s) / unit + AbelOracle.NOISE * (size + 1))) {
        throw new AssertionError("V(" + s + ") is off by " + error + " in a unit of " + unit);
      }
      used = Math.max(used, model.moves.grossReward(s, found.action(s)) / unit);
      for (int a = 0; a < model.pace[s].length; a++) {
        double gross = model.moves.grossReward(s, a) / unit;
        least = gross > 0 ? Math.min(least, gross) : least;
      }
    }
    size = size <= AbelOracle.NOISE && least < Double.POSITIVE_INFINITY ? least : size;
    Usefulness.require("V", found.errorBound() / unit, Math.max(size, Usefulness.CANCELLED * used));
  }
}
