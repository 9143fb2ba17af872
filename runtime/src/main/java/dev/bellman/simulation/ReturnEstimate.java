package dev.bellman.simulation;

/**
 * A policy's expected return as {@link MonteCarlo} estimated it. The interval holds the true value
 * with a stated chance; unlike an error bound, it is no proof. Immutable.
 */
public final class ReturnEstimate {
  /** What an interval's confidence rests on. */
  public enum Kind {
    /**
     * The range of returns is known, or a model bounds their variance. The interval holds the true
     * value at least as often as stated, however few the episodes and however rare a reward.
     */
    FINITE_SAMPLE,

    /**
     * The rewards seen had to stand in for a range that is not known. The stated rate is reached as
     * episodes grow in number, but a reward that is too rare to have been seen, and large enough,
     * can lie outside. Never the kind for a model.
     */
    APPROXIMATE,

    /**
     * The range of returns is not known, and the sample can't stand in for it: there were fewer
     * than 30 episodes, all returned the same, or they came from a model that gave no bound. The
     * interval is only what was known beforehand, so at least one end is infinite.
     */
    UNINFORMATIVE
  }

  private final Moments returns;
  private final Interval interval;
  private final double confidence;
  private final Kind kind;
  private final long episodesCutShort;
  private final double truncationBias;
  private final String note;

  /** Takes over {@code returns}, to which nothing may be added afterwards. */
  ReturnEstimate(
      Moments returns,
      Interval interval,
      double confidence,
      Kind kind,
      long episodesCutShort,
      double truncationBias,
      String note) {
    this.note = note;
    this.returns = returns;
    this.interval = interval;
    this.confidence = confidence;
    this.kind = kind;
    this.episodesCutShort = episodesCutShort;
    this.truncationBias = truncationBias;
  }

  /**
   * The mean discounted return, or cost in a model that minimizes. What an episode lost by being
   * cut short counts as 0, or as the possible amount nearest to 0.
   */
  public double mean() {
    return returns.mean();
  }

  /** The lower end of the confidence interval. */
  public double lower() {
    return interval.low();
  }

  /** The upper end of the confidence interval. */
  public double upper() {
    return interval.high();
  }

  /** Whether the confidence interval holds the value. */
  public boolean contains(double value) {
    return interval.contains(value);
  }

  /** The share of runs whose interval is meant to hold the true value, such as 0.95. */
  public double confidence() {
    return confidence;
  }

  /** What the confidence rests on. */
  public Kind kind() {
    return kind;
  }

  /** The standard deviation of the returns, over the root of their number. */
  public double standardError() {
    return returns.standardError();
  }

  /** The number of episodes played. */
  public long episodes() {
    return returns.count();
  }

  /** How many were stopped before their end, by a limit or because the discount left nothing. */
  public long episodesCutShort() {
    return episodesCutShort;
  }

  /** The most by which cutting episodes short can have moved the mean. The interval includes it. */
  public double truncationBias() {
    return truncationBias;
  }

  @Override
  public String toString() {
    return mean()
        + ", in "
        + interval
        + " with confidence "
        + confidence
        + " ("
        + kind
        + ", "
        + episodes()
        + " episodes"
        + (episodesCutShort == 0 ? ")" : ", " + episodesCutShort + " cut short)")
        + note;
  }
}
