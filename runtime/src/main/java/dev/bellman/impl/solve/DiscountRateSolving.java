package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Uniformization;
import dev.bellman.internal.tables.PolicyTable;

/**
 * Answers for a model with a discount rate. Its {@link Uniformization} has the same values and
 * pairs, and carries the rounding of its derivation, so that model's certificate is this one's.
 */
final class DiscountRateSolving {
  private DiscountRateSolving() {}

  static <S, A> TabularEvaluation<S, A> evaluate(
      IndexedModel<S, A> mdp, Policy<S, A> policy, PolicyTable table, Options options) {
    Uniformization<S, A> uniform = mdp.uniformized();
    Certified values =
        Solving.evaluate(uniform.model(), policy, t -> uniform.policy(table), false, options)
            .certified;
    return new TabularEvaluation<>(mdp, values, policy);
  }

  /** Evaluates a part or a measure, on the moves that were uniformised for the whole reward. */
  static <S, A> TabularEvaluation<S, A> measure(TabularEvaluation<S, A> result, String name) {
    Uniformization<S, A> uniform = result.mdp.uniformized();
    Certified values =
        Solving.evaluate(
                uniform.model().measure(name),
                result.policy(),
                t -> uniform.policy(result.policyTable(0)),
                false,
                result.certified.options())
            .certified;
    return new TabularEvaluation<>(result.mdp.measure(name), values, result.policy());
  }
}
