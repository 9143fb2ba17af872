package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.Policy;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A policy's answers as they were evaluated. The user's lambda may read a table that goes on
 * changing, and a result must not pair new actions with old values.
 */
public final class PolicySnapshot<S, A> {
  private final IndexedModel<S, A> mdp;
  private final Policy<S, A> live;
  private final @Nullable Step[] steps;
  private final BitSet asked = new BitSet();

  /** The pairs that one step may take. */
  private static final class Step {
    /** By state if every choice is certain, and otherwise ascending. */
    final int[] pairs;

    /** Empty if every choice is certain. */
    final double[] chances;

    Step(Tables tables, PolicyTable table) {
      int[] certain = table.choice(tables);
      double[] weight = certain != null ? new double[0] : table.weights();
      pairs =
          certain != null
              ? certain
              : IntStream.range(0, weight.length).filter(p -> weight[p] > 0).toArray();
      chances =
          certain != null
              ? new double[0]
              : IntStream.of(pairs).mapToDouble(p -> weight[p]).toArray();
    }
  }

  public PolicySnapshot(IndexedModel<S, A> mdp, Policy<S, A> live) {
    this.mdp = mdp;
    this.live = live;
    steps = new Step[live.dependsOnTime() ? mdp.criterion().decisionSteps() : 1];
  }

  /** Asks and checks the policy at one step. One that is wanted again gets the kept answers. */
  public synchronized PolicyTable take(int t) {
    if (asked.get(t)) {
      return mdp.tabulate(policy(), t);
    }
    asked.set(t);
    PolicyTable table = mdp.tabulate(live, t);
    if (t == 0 || live.dependsOnTime()) {
      steps[t] = new Step(mdp.tables(t), table);
    }
    return table;
  }

  /** The policy that gives the kept answers, once every step has been taken. */
  public Policy<S, A> policy() {
    return live.isDeterministic()
        ? TablePolicies.choosing(mdp, live.name(), live.dependsOnTime(), (t, s) -> step(t).pairs[s])
        : TablePolicies.mixing(mdp, live.name(), live.dependsOnTime(), this::describe);
  }

  private Step step(int t) {
    return Objects.requireNonNull(steps[t]);
  }

  private void describe(int t, int s, Chances<A> chances) {
    Step step = step(t);
    if (step.chances.length == 0) {
      chances.add(mdp.actionOf(t, step.pairs[s]), 1);
      return;
    }
    int[] pairStart = mdp.tables(t).pairStart;
    int found = Arrays.binarySearch(step.pairs, pairStart[s]);
    for (int k = found < 0 ? -found - 1 : found;
        k < step.pairs.length && step.pairs[k] < pairStart[s + 1];
        k++) {
      chances.add(mdp.actionOf(t, step.pairs[k]), step.chances[k]);
    }
  }
}
