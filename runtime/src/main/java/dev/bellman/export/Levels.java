package dev.bellman.export;

import dev.bellman.impl.model.Feature;
import java.util.Arrays;

/** The levels of a feature from one to another, both included. */
record Levels(int first, int last) {
  /** The share of time at each end of a long scale that need not be drawn. */
  private static final double TAIL = 0.0005;

  /** The levels where nearly all the time is spent, widened to so many if there are that many. */
  static Levels busy(Feature feature, TimeSpent<?, ?> time, int atLeast) {
    int count = feature.levelCount();
    if (count <= atLeast || !time.isKnown() || feature.kind() != Feature.Kind.NUMBER) {
      return new Levels(0, count - 1);
    }
    double[] shares = time.byLevel(feature);
    double tail = TAIL * Arrays.stream(shares).sum();
    int first = 0;
    for (double cut = shares[first]; cut < tail; cut += shares[first]) {
      first++;
    }
    int last = count - 1;
    for (double cut = shares[last]; cut < tail; cut += shares[last]) {
      last--;
    }
    int room = Math.max(0, atLeast - (last - first + 1));
    first = Math.max(0, Math.min(first - room / 2, count - atLeast));
    return new Levels(first, Math.max(last, first + atLeast - 1));
  }

  int size() {
    return last - first + 1;
  }

  boolean has(int level) {
    return level >= first && level <= last;
  }
}
