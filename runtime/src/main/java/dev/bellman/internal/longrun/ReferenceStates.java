package dev.bellman.internal.longrun;

import dev.bellman.internal.graph.Chain;
import java.util.SplittableRandom;

/**
 * Picks the state of a recurrent class at which a chain is stopped, so that its equations have one
 * solution. Any state is right, but a rare one makes the totals until then huge and digits cancel.
 */
final class ReferenceStates {
  private static final int MIN_STEPS = 16;

  private ReferenceStates() {}

  /** A state that a seeded walk visits often. Its start stays, unless it is clearly beaten. */
  static int byWalk(Chain chain, int start) {
    return byWalk(chain, start, chain.states, new int[chain.states]);
  }

  /**
   * The same within a class of the given size.
   *
   * @param visits counts them, and must be 0 for the states of that class
   */
  static int byWalk(Chain chain, int start, int size, int[] visits) {
    SplittableRandom random = new SplittableRandom(0);
    int steps = size == 1 ? 0 : MIN_STEPS + size / 8;
    int most = start;
    for (int step = -steps, s = start; step < steps; step++) {
      int k = chain.start[s];
      for (double left = random.nextDouble(); k + 1 < chain.start[s + 1]; k++) {
        left -= chain.probability[k];
        if (left < 0) {
          break;
        }
      }
      s = chain.target[k];
      most = step >= 0 && ++visits[s] > visits[most] ? s : most;
    }
    return 4 * visits[start] >= visits[most] ? start : most;
  }

  /** The member with the most visits. */
  static int mostVisited(int[] members, double[] visits) {
    int most = members[0];
    for (int s : members) {
      most = visits[s] > visits[most] ? s : most;
    }
    return most;
  }
}
