package dev.bellman.internal.chain;

import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * A model under a policy, step by step.
 *
 * @param horizon the number of steps; 0 for no limit
 * @param varies whether the steps differ, which needs a horizon
 */
public record InducedChain(
    IntFunction<Tables> tables, IntFunction<PolicyTable> policy, int horizon, boolean varies) {
  /** The range of a time by pair, over the pairs that the policy takes at first; 1 without any. */
  public DoubleSummaryStatistics times(IntToDoubleFunction time) {
    double[] weight = policy.apply(0).weights();
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (int pair = 0; pair < weight.length; pair++) {
      if (weight[pair] > 0) {
        range.accept(time.applyAsDouble(pair));
      }
    }
    if (range.getCount() == 0) {
      range.accept(1);
    }
    return range;
  }
}
