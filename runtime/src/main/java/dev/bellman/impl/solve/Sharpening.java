package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Focus;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.discounted.DiscountedSolver;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.Moves;
import dev.bellman.internal.total.Payoff;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a huge value elsewhere from blurring what the start is worth. */
final class Sharpening {
  private Sharpening() {}

  /**
   * A solver's result without a horizon, with {@link Focus} applied unless the user asked for a
   * tolerance, which it has met.
   *
   * @param policy null for the optimum
   */
  static ValuesByStep of(
      IndexedModel<?, ?> mdp,
      @Nullable PolicyTable policy,
      CertifiedValues found,
      Options options,
      Budget budget) {
    if (options.tolerance().isPresent()) {
      return ValuesByStep.of(found);
    }
    int[] starts = mdp.start().states().toArray();
    double discount = mdp.discount();
    return ValuesByStep.of(
        new Focus(mdp.tables(0), discount, policy, found, budget)
            .sharpen(starts, tables -> solve(tables, discount, policy, budget.inner(0))));
  }

  private static CertifiedValues solve(
      Tables tables, double discount, @Nullable PolicyTable policy, Budget budget) {
    Tolerance tolerance =
        policy == null ? Tolerance.of(0, List.of(tables)) : Tolerance.of(0, tables, policy);
    if (discount < 1) {
      DiscountedSolver solver =
          new DiscountedSolver(new TableStructure(tables, null), discount, tolerance, budget);
      return policy == null
          ? solver.solve(DiscountedSolver.Method.AUTOMATIC, null)
          : solver.evaluate(policy);
    }
    Moves moves =
        policy == null
            ? Moves.of(tables, Payoff.REWARDS, budget)
            : Moves.under(tables, policy, Payoff.REWARDS, budget);
    return TotalRewardSolver.solve(moves, moves.graph.pairsOf(s -> true), new BitSet(), tolerance);
  }
}
