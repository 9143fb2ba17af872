package dev.bellman.fuzz;

import dev.bellman.ConstrainedSolution;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.analysis.Constrained;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Blows a model with limits up into thousands of copies, which take the search's paths for large
 * models and tie everywhere. The optimum must stay that of the small model, which {@link
 * LimitChecks} proves.
 */
public final class LargeLimitChecks {
  private static final int STATES = 15_000;

  /** An optimum lies within {@code doubt} of {@code value}, or there is none if that is NaN. */
  private record Answer(double value, double doubt) {}

  private LargeLimitChecks() {}

  public static void check(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    ModelText text = LimitChecks.draw(seed, random.nextBoolean());
    // Rates are only built for a model that is not blown up.
    ModelText large =
        ModelText.parse(
            text.toString()
                .replace("check limits", "check limits-large")
                .replace("time RATES", "time DURATIONS"));
    large.add("copies", STATES / (int) text.number("states", 1));
    large.add("wiring", AwkwardModel.Wiring.SCATTERED).add("interleaved", random.nextBoolean());
    large.add("scatter", random.nextLong()).check(LargeLimitChecks::check);
  }

  static void check(ModelText large) {
    ModelText small = ModelText.parse(large.toString().replaceAll("(?m)^copies .*", ""));
    Answer expected = answer(small);
    Answer found = answer(large);
    boolean neither = Double.isNaN(expected.value) && Double.isNaN(found.value);
    if (!neither && !(Math.abs(expected.value - found.value) <= expected.doubt + found.doubt)) {
      throw new AssertionError(found + " for " + expected);
    }
  }

  private static Answer answer(ModelText text) {
    double discount = text.number("discount", 1);
    Mdp<Integer, Integer> mdp = new MeasuredModel(text, 1, 1).builder().discount(discount).build();
    Constrained<Integer, Integer> question = Constrained.of(discount < 1 ? mdp : LongRun.of(mdp));
    for (List<String> limit : text.all("limit")) {
      // A limit that leaves no room may be met or missed by its last digit, so each gets a little.
      double figure = Double.parseDouble(limit.get(2));
      double room = 1e-6 * Math.abs(figure);
      question =
          limit.get(1).equals("<=")
              ? question.atMost(limit.get(0), figure + room)
              : question.atLeast(limit.get(0), figure - room);
    }
    try {
      ConstrainedSolution<Integer, Integer> best = question.solve();
      double prices = best.shadowPrices().stream().mapToDouble(price -> price).sum();
      double overstep = prices * best.limitExcessBound();
      return new Answer(best.fromStart(), best.errorBound() + best.policyLossBound() + overstep);
    } catch (InfeasibleLimitsException refusal) {
      return new Answer(Double.NaN, 0);
    } catch (NoStationaryOptimumException needsDraw) {
      return new Answer(0, Double.POSITIVE_INFINITY);
    }
  }
}
