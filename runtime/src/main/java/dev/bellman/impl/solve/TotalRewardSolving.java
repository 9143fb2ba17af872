package dev.bellman.impl.solve;

import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.EndlessCycle;
import dev.bellman.internal.total.Moves;
import dev.bellman.internal.total.Payoff;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import java.util.BitSet;

/** Solves and evaluates models with neither discount nor horizon, and names their bad cycles. */
final class TotalRewardSolving {
  private static final int MAX_STEPS_SHOWN = 8;

  private TotalRewardSolving() {}

  static CertifiedValues solve(IndexedModel<?, ?> mdp, Tolerance accuracy, Budget budget) {
    Tables tables = mdp.tables(0);
    return WorkingMemory.forPairs(
        tables,
        () -> solve(mdp, "the optimal policy", Moves.of(tables, Payoff.REWARDS, budget), accuracy));
  }

  static CertifiedValues evaluate(
      IndexedModel<?, ?> mdp, String name, PolicyTable policy, Tolerance accuracy, Budget budget) {
    Tables tables = mdp.tables(0);
    return WorkingMemory.forChain(
        tables,
        () -> solve(mdp, name, Moves.under(tables, policy, Payoff.REWARDS, budget), accuracy));
  }

  private static CertifiedValues solve(
      IndexedModel<?, ?> mdp, String name, Moves moves, Tolerance accuracy) {
    BitSet starts = new BitSet();
    for (int k = 0; k < mdp.start().size(); k++) {
      starts.set(mdp.start().state(k));
    }
    try {
      return TotalRewardSolver.solve(moves, moves.graph.pairsOf(s -> true), starts, accuracy);
    } catch (EndlessCycle cycle) {
      throw undefined(mdp, name, cycle);
    }
  }

  private static UndefinedValueException undefined(
      IndexedModel<?, ?> mdp, String policy, EndlessCycle cycle) {
    String rewards = mdp.minimizes() ? "costs" : "rewards";
    String cause =
        switch (cycle.kind) {
          case FOLLOWED -> "it never ends, and its " + rewards + " never stop,";
          case INESCAPABLE -> "no policy can end the episode, or stop its " + rewards + ",";
          case GAINS ->
              "a policy can go on for ever, "
                  + (mdp.minimizes() ? "lowering its cost" : "raising its return")
                  + " without limit,";
          case CANCELS ->
              "a policy can go on for ever, with "
                  + rewards
                  + " that average 0 but never settle to a total,";
        };
    return new UndefinedValueException(
        policy
            + " has no value at discount 1: "
            + cause
            + (cycle.states > cycle.pairs.length
                ? " among " + cycle.states + " states that include the cycle "
                : " on the cycle ")
            + describe(mdp, cycle.pairs)
            + ". Make the cycle end, or use a discount below 1 or a horizon");
  }

  /** Such as "IDLE -[WAIT, reward -1]-> IDLE". */
  private static String describe(IndexedModel<?, ?> mdp, int[] pairs) {
    Tables tables = mdp.tables(0);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < Math.min(pairs.length, MAX_STEPS_SHOWN); i++) {
      text.append(mdp.states().get(tables.stateOf(pairs[i])))
          .append(" -[")
          .append(mdp.actionOf(0, pairs[i]))
          .append(tables.outcomeRewards.varies(pairs[i]) ? ", mean " : ", ")
          .append(mdp.minimizes() ? "cost " : "reward ")
          .append(Digits.show(mdp.signed(tables.reward[pairs[i]])))
          .append("]-> ");
    }
    if (pairs.length > MAX_STEPS_SHOWN) {
      text.append("... ").append(pairs.length - MAX_STEPS_SHOWN).append(" more ... -> ");
    }
    return text.append(mdp.states().get(tables.stateOf(pairs[0]))).toString();
  }
}
