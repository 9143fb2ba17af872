package dev.bellman.internal.risk;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Bounds on the usual figures of a return, each the closer of what two laws and the moments give.
 * The laws may be proved, or a confidence band. Arguments and results are signed as the user's are.
 */
public final class RiskFigures {
  private static final int[] PERCENTILES_SHOWN = {1, 5, 25, 50, 75, 95, 99};
  private static final int QUANTILES_JUDGED = 20;

  /** Bounds are wide if they take this share of the distance between the outer quantiles. */
  private static final double WIDE = 0.1;

  /** Bounds so close, relative to the figure, are never wide. */
  private static final double CLOSE = 1e-3;

  /** Two ends, in order even where a confidence band has missed what is proved. */
  public record Bounds(double lower, double upper) {
    public Bounds {
      lower = Math.min(lower, upper) + 0.0;
      upper += 0.0;
    }

    Bounds negated() {
      return new Bounds(-upper, -lower);
    }
  }

  private final boolean minimizes;

  /** Signed so that lower is worse. */
  private final Side gains;

  private final Side losses;

  private record Side(ReturnLaws laws, MomentBounds moments) {
    Bounds atMost(double x) {
      double above = x >= moments.most() ? 0 : moments.negated().chanceAtMost(-x);
      double atLeast = above == 0 ? 1 : Math.max(0, Math.nextDown(1 - above));
      return new Bounds(
          Math.max(laws.upper().atMost(x), atLeast),
          Math.min(laws.lower().atMost(x), moments.chanceAtMost(x)));
    }

    /** The laws hold only doubles, so for them less than x is at most the double before x. */
    Bounds below(double x) {
      double before = Math.nextDown(x);
      double upper = x <= moments.least() ? 0 : moments.chanceAtMost(x);
      return new Bounds(atMost(before).lower, Math.min(laws.lower().atMost(before), upper));
    }

    Bounds quantile(double p) {
      return new Bounds(
          Math.max(laws.lower().quantile(p), moments.lowestMean(p, 1 - p)),
          Math.min(laws.upper().quantile(p), -moments.negated().lowestMean(1 - p, p)));
    }

    Bounds lowerTailMean(double p) {
      return new Bounds(
          laws.lower().lowerTailMean(p, -1, share -> moments.lowestMean(share, 1 - share)),
          Math.min(laws.upper().lowerTailMean(p, 1), moments.mostMean()));
    }
  }

  /** The laws and the moments are signed so that lower is worse. */
  public RiskFigures(ReturnLaws laws, MomentBounds moments, boolean minimizes) {
    this.minimizes = minimizes;
    gains = new Side(laws.intersect(ReturnLaws.between(moments.least(), moments.most())), moments);
    losses = new Side(gains.laws.negated(), moments.negated());
  }

  public Bounds probabilityAtMost(double x) {
    return (minimizes ? losses : gains).atMost(number(x));
  }

  public Bounds probabilityAbove(double x) {
    return (minimizes ? gains : losses).below(-number(x));
  }

  public Bounds probabilityOfLoss() {
    return gains.below(0);
  }

  public Bounds quantile(double p) {
    return (minimizes ? losses : gains).quantile(share(p));
  }

  /** The mean of the worst share p. */
  public Bounds tailMean(double p) {
    Bounds mean = gains.lowerTailMean(share(p));
    return minimizes ? mean.negated() : mean;
  }

  /** The rows of a table, by name. */
  public Map<String, Function<RiskFigures, Bounds>> usualFigures() {
    Map<String, Function<RiskFigures, Bounds>> rows = new LinkedHashMap<>();
    rows.put("mean", figures -> figures.tailMean(1));
    if (!minimizes) {
      rows.put("chance of a loss", RiskFigures::probabilityOfLoss);
    }
    for (int percent : PERCENTILES_SHOWN) {
      rows.put(percent + "% quantile", figures -> figures.quantile(percent / 100.0));
    }
    rows.put("mean of the worst 5%", figures -> figures.tailMean(0.05));
    return rows;
  }

  /** Whether the bounds on the quantiles are too far apart to show the distribution's shape. */
  public boolean areWide() {
    double first = quantile(1.0 / QUANTILES_JUDGED).lower;
    double last = quantile(1 - 1.0 / QUANTILES_JUDGED).upper;
    double width =
        IntStream.range(1, QUANTILES_JUDGED)
                .mapToObj(k -> quantile((double) k / QUANTILES_JUDGED))
                .mapToDouble(ends -> ends.upper - ends.lower)
                .sum()
            / QUANTILES_JUDGED;
    return Double.isInfinite(width)
        || width > Math.max(WIDE * (last - first), CLOSE * Math.max(-first, last));
  }

  private static double number(double x) {
    if (Double.isNaN(x)) {
      throw new IllegalArgumentException("x must be a number, but is " + x);
    }
    return x;
  }

  private static double share(double p) {
    if (!(p > 0 && p <= 1)) {
      throw new IllegalArgumentException("p must be above 0 and at most 1, but is " + p);
    }
    return p;
  }
}
