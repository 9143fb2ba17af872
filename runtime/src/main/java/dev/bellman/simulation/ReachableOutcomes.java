package dev.bellman.simulation;

import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Breadth-first search of the outcomes that a policy can meet from the start of a model. */
final class ReachableOutcomes<S, A> {
  /** Hears of all outcomes of a state in one run. Rewards are signed as the user's are. */
  @FunctionalInterface
  interface Visitor {
    void visit(int t, int state, int next, double reward);
  }

  private final IndexedModel<S, A> mdp;
  private final PolicyChecker<S, A> checker;

  /** Whether a state is visited at every step that can find it, rather than at the first. */
  final boolean stepByStep;

  /** Whether the policy has too many steps to be asked about all, so that any action counts. */
  private final boolean anyAction;

  ReachableOutcomes(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    this.mdp = mdp;
    this.checker = PolicyChecker.of(mdp, policy);
    boolean fewSteps =
        mdp.criterion().hasHorizon() && mdp.criterion().lastStep() <= Simulator.DEFAULT_STEP_LIMIT;
    this.stepByStep = mdp.dependsOnTime() || (policy.dependsOnTime() && fewSteps);
    this.anyAction = policy.dependsOnTime() && !stepByStep;
  }

  /** Visits the outcomes, without going on from the states that {@code stops} accepts. */
  void forEach(IntPredicate stops, Visitor visitor) {
    int states = mdp.states().size();
    // A ring: it never holds more than this step's states and the next one's.
    int[] queue = new int[stepByStep ? 2 * states : states];
    long[] added = {0};
    BitSet queued = new BitSet(states);
    IntConsumer enqueue =
        state -> {
          if (!queued.get(state) && !stops.test(state)) {
            queued.set(state);
            queue[(int) (added[0]++ % queue.length)] = state;
          }
        };
    mdp.start().states().forEach(enqueue);
    long taken = 0;
    for (int t = 0;
        taken < added[0] && (!mdp.criterion().hasHorizon() || t < mdp.criterion().lastStep());
        t++) {
      if (stepByStep) {
        queued.clear();
      }
      int step = t;
      for (long end = added[0]; taken < end; taken++) {
        int state = queue[(int) (taken % queue.length)];
        expand(
            step,
            state,
            (next, chance, reward) -> {
              visitor.visit(step, state, next, mdp.signed(reward));
              enqueue.accept(next);
            });
      }
    }
  }

  private void expand(int t, int state, Tables.OutcomeVisitor visitor) {
    Tables tables = mdp.tables(t);
    if (anyAction) {
      for (int pair = tables.pairStart[state]; pair < tables.pairStart[state + 1]; pair++) {
        tables.forEachOutcome(pair, visitor);
      }
      return;
    }
    Row chances = checker.ask(t, mdp.states().get(state));
    for (int k = 0; k < chances.size(); k++) {
      tables.forEachOutcome(tables.pair(state, chances.target(k)), visitor);
    }
  }
}
