package dev.bellman.store;

import dev.bellman.internal.graph.Groups;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A file's decisions, found by step and state without allocating. All positions are the file's. */
final class Decisions {
  /** How far from 1 the chances of a policy may add up. */
  private static final double MAX_GAP = 1e-7;

  private final int[] stateStart;
  private final int[] step;
  private final int[] action;
  private final double[] chance;

  Decisions(Contents stored) {
    Groups byState = new Groups(stored.decisionState, stored.states.size());
    stateStart = byState.start;
    step = IntStream.of(byState.member).map(i -> stored.decisionStep[i]).toArray();
    action = IntStream.of(byState.member).map(i -> stored.decisionAction[i]).toArray();
    chance = IntStream.of(byState.member).mapToDouble(i -> stored.decisionChance[i]).toArray();
    for (int s = 0; s < stored.states.size(); s++) {
      if (stored.isTerminal(s) != isTerminal(s) || !isSound(s, stored.kind == Contents.OPTIMAL)) {
        throw FileReading.damaged(stored.source, "decisions");
      }
    }
  }

  private boolean isSound(int state, boolean certain) {
    boolean sound = isTerminal(state) || step[stateStart[state]] == 0;
    for (int k = stateStart[state], end; sound && k < stateStart[state + 1]; k = end) {
      end = end(step[k], state);
      double total = 0;
      for (int i = k; i < end; i++) {
        total += chance[i] > 0 ? chance[i] : Double.NaN;
      }
      sound = Math.abs(total - 1) <= MAX_GAP && (!certain || end == k + 1);
    }
    return sound;
  }

  /** Whether no state draws, at any step. */
  boolean areCertain() {
    return Arrays.stream(chance).allMatch(c -> c == 1);
  }

  boolean isTerminal(int state) {
    return stateStart[state] == stateStart[state + 1];
  }

  /** Whether a state decides alike at every step. */
  boolean isSteady(int state) {
    return end(0, state) == stateStart[state + 1];
  }

  /** The first of the decisions that hold at a step, in a state that is not terminal. */
  int first(int t, int state) {
    return end(step[end(t, state) - 1] - 1, state);
  }

  /** Where the decisions that hold at a step end. */
  int end(int t, int state) {
    int low = stateStart[state];
    int high = stateStart[state + 1];
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (step[middle] <= t) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  int action(int decision) {
    return action[decision];
  }

  double chance(int decision) {
    return chance[decision];
  }
}
