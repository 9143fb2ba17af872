package dev.bellman.internal.tree;

import org.jspecify.annotations.Nullable;

/** A coordinate that a tree can ask about: a feature of the states, or the step. */
public final class Axis {
  final boolean ordered;

  /** The whole number of each level, if a leaf may subtract it. */
  final long @Nullable [] amounts;

  /** By state, and negative where there is none; null for the step. */
  private final int @Nullable [] levels;

  public Axis(int @Nullable [] levels, boolean ordered, long @Nullable [] amounts) {
    this.levels = levels;
    this.ordered = ordered;
    this.amounts = amounts;
  }

  public static Axis ofSteps() {
    return new Axis(null, true, null);
  }

  int level(int t, int state) {
    return levels == null ? t : levels[state];
  }
}
