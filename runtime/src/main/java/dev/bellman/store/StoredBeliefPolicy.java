package dev.bellman.store;

import dev.bellman.impl.model.Steps;
import dev.bellman.internal.graph.Groups;
import java.util.List;

/**
 * A POMDP's α-vectors from a file, for a service that builds no model and keeps the belief itself.
 * Deciding allocates nothing. Immutable and thread-safe.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class StoredBeliefPolicy<S, A> {
  private final Contents stored;
  private final Keys<S> states;
  private final Keys<A> actions;
  private final int[] entryStart;

  StoredBeliefPolicy(Contents stored, Keys<S> states, Keys<A> actions) {
    this.stored = stored;
    this.states = states;
    this.actions = actions;
    entryStart = new Groups(stored.entryVector, stored.vectorStep.length).start;
  }

  /** The states in the order in which a belief lists their chances: as they were given. */
  public List<S> states() {
    return states.values;
  }

  /**
   * The action to take, given the chance of each of the {@link #states}.
   *
   * @throws IllegalStateException if the policy has a horizon
   */
  public A action(double[] belief) {
    if (stored.horizon > 0) {
      throw new IllegalStateException(
          "the action depends on the step: pass t as the first argument");
    }
    return action(0, belief);
  }

  /**
   * The action to take at step {@code t}.
   *
   * @throws IllegalArgumentException if the episode is over, or no stored plan covers the belief
   */
  public A action(int t, double[] belief) {
    Steps.check(t, stored.horizon > 0 ? stored.horizon - 1 : Integer.MAX_VALUE);
    int possible = countPossible(belief);
    int step = stored.horizon > 0 ? t : 0;
    int best = -1;
    double most = 0;
    for (int vector = 0; vector < stored.vectorStep.length; vector++) {
      if (stored.vectorStep[vector] != step) {
        continue;
      }
      int covered = 0;
      double worth = 0;
      for (int k = entryStart[vector]; k < entryStart[vector + 1]; k++) {
        int state = stored.entryState[k];
        double chance = stored.isTerminal(state) ? 0 : belief[states.inProgram(state)];
        covered += chance > 0 ? 1 : 0;
        worth += chance * (stored.minimize ? -stored.entryValue[k] : stored.entryValue[k]);
      }
      if (covered == possible && (best < 0 || worth > most)) {
        best = vector;
        most = worth;
      }
    }
    if (best < 0) {
      throw new IllegalArgumentException(
          "no stored plan keeps to available actions from this belief");
    }
    return actions.value(stored.vectorAction[best]);
  }

  /** How many states that are not terminal a belief allows. */
  private int countPossible(double[] belief) {
    if (belief.length != states.values.size()) {
      throw new IllegalArgumentException(
          "a belief needs " + states.values.size() + " chances, but has " + belief.length);
    }
    int possible = 0;
    for (int s = 0; s < belief.length; s++) {
      if (!(belief[s] >= 0 && Double.isFinite(belief[s]))) {
        throw new IllegalArgumentException(
            "the chance of " + states.values.get(s) + " is " + belief[s]);
      }
      possible += belief[s] > 0 && !stored.isTerminal(states.inFile(s)) ? 1 : 0;
    }
    if (possible == 0) {
      throw new IllegalArgumentException("the belief allows no state in which to act");
    }
    return possible;
  }
}
