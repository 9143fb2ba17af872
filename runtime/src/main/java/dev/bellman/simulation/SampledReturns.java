package dev.bellman.simulation;

import dev.bellman.analysis.ConfidenceInterval;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.TextTable;
import dev.bellman.internal.risk.RiskFigures;
import java.util.function.Function;

/**
 * The distribution of a policy's return, or cost, as {@link MonteCarlo#distribution} estimated it.
 * With the stated {@link #confidence}, all its intervals hold at once, so you may ask for as many
 * as you like. Immutable and thread-safe.
 */
public final class SampledReturns {
  private final RiskFigures sample;
  private final RiskFigures band;
  private final int episodes;
  private final double confidence;
  private final String note;

  SampledReturns(
      RiskFigures sample, RiskFigures band, int episodes, double confidence, String note) {
    this.note = note;
    this.sample = sample;
    this.band = band;
    this.episodes = episodes;
    this.confidence = confidence;
  }

  /** The chance that the return is at most x. */
  public ConfidenceInterval probabilityAtMost(double x) {
    return interval(figures -> figures.probabilityAtMost(x));
  }

  /** The chance that the return is more than x. */
  public ConfidenceInterval probabilityAbove(double x) {
    return interval(figures -> figures.probabilityAbove(x));
  }

  /** The chance that the return is below 0; for costs, that the cost is above 0. */
  public ConfidenceInterval probabilityOfLoss() {
    return interval(RiskFigures::probabilityOfLoss);
  }

  /** The least x for which the return is at most x with a chance of at least p. */
  public ConfidenceInterval quantile(double p) {
    return interval(figures -> figures.quantile(p));
  }

  /**
   * The mean of the worst share p of outcomes: the lowest returns, or the highest costs. For an
   * environment without a promised range, the interval has no end on the bad side.
   */
  public ConfidenceInterval conditionalValueAtRisk(double p) {
    return interval(figures -> figures.tailMean(p));
  }

  /** The share of runs in which every interval holds its true figure, such as 0.95. */
  public double confidence() {
    return confidence;
  }

  /** The number of episodes played. */
  public int episodes() {
    return episodes;
  }

  /** A table of the usual figures. */
  @Override
  public String toString() {
    TextTable table = new TextTable("<>>>");
    table.line(Digits.count(episodes, "episode") + ", with confidence " + confidence);
    table.row("", "estimate", "from", "to");
    band.usualFigures()
        .forEach(
            (name, figure) -> {
              ConfidenceInterval found = interval(figure);
              table.row(
                  name,
                  Digits.brief(found.estimate(), 6),
                  Digits.brief(found.lower(), 6),
                  Digits.brief(found.upper(), 6));
            });
    return table + note;
  }

  private ConfidenceInterval interval(Function<RiskFigures, RiskFigures.Bounds> figure) {
    RiskFigures.Bounds ends = figure.apply(band);
    double estimate = Math.max(ends.lower(), Math.min(figure.apply(sample).upper(), ends.upper()));
    return new ConfidenceInterval(estimate, ends.lower(), ends.upper());
  }
}
