package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.Policy;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A policy's answers as they were evaluated. The user's lambda may read a table that goes on
 * changing, and a result must not pair new actions with old values.
 */
public final class PolicySnapshot<S, A> {
  private final IndexedModel<S, A> mdp;
  private final Policy<S, A> live;
  private final @Nullable Step[] steps;

  /** The chances of one step. If every state has one certain action, only those are kept. */
  private static final class Step {
    final int[] action;
    final int[] start;
    final double[] chance;

    Step(Tables tables, PolicyTable table) {
      int count = 0;
      for (double weight : table.weight) {
        count += weight > 0 ? 1 : 0;
      }
      boolean certain = count == tables.states - tables.measures.terminals();
      action = new int[certain ? tables.states : count];
      start = new int[certain ? 0 : tables.states + 1];
      chance = new double[certain ? 0 : count];
      for (int s = 0, at = 0; s < tables.states; s++) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          if (table.weight[pair] > 0 && certain) {
            action[s] = tables.action[pair];
          } else if (table.weight[pair] > 0) {
            action[at] = tables.action[pair];
            chance[at++] = table.weight[pair];
          }
        }
        if (!certain) {
          start[s + 1] = at;
        }
      }
    }
  }

  public PolicySnapshot(IndexedModel<S, A> mdp, Policy<S, A> live) {
    this.mdp = mdp;
    this.live = live;
    steps = new Step[live.dependsOnTime() ? mdp.criterion().decisionSteps() : 1];
  }

  /** Asks and checks the policy at one step, and keeps its answers. */
  public PolicyTable take(int t) {
    PolicyTable table = mdp.tabulate(live, t);
    if (t == 0 || live.dependsOnTime()) {
      steps[t] = new Step(mdp.tables(t), table);
    }
    return table;
  }

  /** The policy that gives the kept answers, once every step has been taken. */
  public Policy<S, A> policy() {
    Policy<S, A> kept;
    if (live.isDeterministic()) {
      kept =
          live.dependsOnTime()
              ? Policy.timed((t, s) -> action(mdp.checkStep(t), s))
              : Policy.of(s -> action(0, s));
    } else {
      kept =
          live.dependsOnTime()
              ? Policy.timedStochastic((t, s, chances) -> describe(mdp.checkStep(t), s, chances))
              : Policy.stochastic((s, chances) -> describe(0, s, chances));
    }
    return TablePolicies.printable(mdp, kept.named(live.name()));
  }

  private A action(int t, S state) {
    int s = deciding(t, state);
    return mdp.actions().get(Objects.requireNonNull(steps[t]).action[s]);
  }

  private int deciding(int t, S state) {
    int s = mdp.indexOf(state);
    if (mdp.tables(t).isTerminal(s)) {
      throw TablePolicies.noAction(state);
    }
    return s;
  }

  private void describe(int t, S state, Chances<A> chances) {
    int s = deciding(t, state);
    Step step = Objects.requireNonNull(steps[t]);
    if (step.start.length == 0) {
      chances.add(mdp.actions().get(step.action[s]), 1);
      return;
    }
    for (int k = step.start[s]; k < step.start[s + 1]; k++) {
      chances.add(mdp.actions().get(step.action[k]), step.chance[k]);
    }
  }
}
