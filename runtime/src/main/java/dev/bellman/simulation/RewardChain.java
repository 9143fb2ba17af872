package dev.bellman.simulation;

import dev.bellman.Policy;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.tables.PairSelection;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The chain that a policy follows from the start, where there is neither discount nor horizon. It
 * shows what a sample can't, which may never enter the cycle that makes the return infinite.
 */
final class RewardChain<S, A> {
  /** The states of the recurrent classes, where nothing is paid any more. */
  final BitSet idle = new BitSet();

  /** The most steps before a terminal or idle state, and at least 1; infinite with a cycle. */
  final double longestPath;

  private final IndexedModel<S, A> mdp;
  private final Policy<S, A> policy;

  /** The states that are reached, and neither terminal nor idle. */
  private final BitSet running = new BitSet();

  /** Throws {@link UndefinedValueException} if the policy can get caught in a cycle that pays. */
  RewardChain(IndexedModel<S, A> mdp, Policy<S, A> policy, ReachableOutcomes<S, A> outcomes) {
    this.mdp = mdp;
    this.policy = policy;
    BitSet paying = new BitSet();
    outcomes.forEach(
        mdp.tables(0)::isTerminal,
        (t, state, next, reward) -> {
          running.set(state);
          paying.set(state, paying.get(state) || reward != 0);
        });
    IndexedModel<S, A> reached = whileRunning();
    Chain chain = Chain.of(reached.tables(0), reached.tabulate(policy, 0));
    CommunicatingClasses classes = new CommunicatingClasses(chain);
    for (int group : classes.recurrent()) {
      int[] members = classes.groups.members(group).toArray();
      if (IntStream.of(members).anyMatch(paying::get)) {
        throw new UndefinedValueException(
            "the return has no value without a discount: the policy can stay for ever among "
                + Labels.firstFew(members.length, i -> mdp.states().get(members[i]))
                + ", where steps pay other than 0");
      }
      IntStream.of(members).forEach(idle::set);
    }
    running.andNot(idle);
    longestPath = longestPath(chain, classes.groups);
  }

  /** Null if an evaluation of the chain proves no bound. */
  @Nullable ReturnSpread spread() {
    return ReturnSpread.of(whileRunning(), policy);
  }

  /** The model in which all other states are terminal, so that the policy is not asked there. */
  private IndexedModel<S, A> whileRunning() {
    return mdp.withTables(PairSelection.of(mdp.tables(0), running));
  }

  private double longestPath(Chain chain, Groups classes) {
    double[] steps = new double[chain.states];
    double longest = 1;
    // No transition leads to a class with a higher number.
    for (int state : classes.member) {
      for (int k = chain.start[state]; k < chain.start[state + 1] && running.get(state); k++) {
        if (classes.groupOf[chain.target[k]] == classes.groupOf[state]) {
          return Double.POSITIVE_INFINITY;
        }
        steps[state] = Math.max(steps[state], 1 + steps[chain.target[k]]);
      }
      longest = Math.max(longest, steps[state]);
    }
    return longest;
  }
}
