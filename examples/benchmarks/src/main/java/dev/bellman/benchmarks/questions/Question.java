package dev.bellman.benchmarks.questions;

import java.util.Locale;

/** What can be asked of a scenario. The names are those of baselines.py. */
public enum Question {
  SOLVE("The discounted optimum", Kind.SOLVED),
  EVALUATE("A policy's values", Kind.SOLVED),
  HORIZON("The optimum over 100 steps", Kind.SOLVED),
  EPISODIC("The optimum at a discount of 1", Kind.SOLVED),
  LONGRUN("The long-run optimum", Kind.SOLVED),
  SHARES("Long-run shares", Kind.SOLVED),
  REACHMAX("The greatest chance of reaching", Kind.SOLVED),
  REACHMIN("The least chance of reaching", Kind.SOLVED),
  UNDER("A policy's chance of reaching", Kind.SOLVED),
  WITHIN("The least chance within 100 steps", Kind.SOLVED),
  DISTRIBUTION("The distribution after 100 steps", Kind.SOLVED),
  LIMIT1("One limit, discounted", Kind.SOLVED),
  LIMIT3("Three limits, discounted", Kind.SOLVED),
  LONGLIMIT1("One limit in the long run", Kind.SOLVED),
  LONGLIMIT3("Three limits in the long run", Kind.SOLVED),
  SIMULATE("Simulating 200,000 steps", Kind.SAMPLED),
  QLEARNING("Q-learning for 200,000 steps", Kind.SAMPLED),
  ESTIMATE("Estimating a model from 200,000 steps", Kind.ALONE),
  REPORT("Solving, and writing a report", Kind.ALONE);

  /** How a question is compared with its baseline. */
  public enum Kind {
    /** Both must give the same figure. */
    SOLVED,
    /** The figures are random, so only the times are compared. */
    SAMPLED,
    /** There is no baseline. */
    ALONE
  }

  private final String title;
  private final Kind kind;

  Question(String title, Kind kind) {
    this.title = title;
    this.kind = kind;
  }

  public String title() {
    return title;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether it counts steps, and so can't be asked of a model in rates. */
  boolean countsSteps() {
    return this == HORIZON || this == WITHIN || this == DISTRIBUTION || this == ESTIMATE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
