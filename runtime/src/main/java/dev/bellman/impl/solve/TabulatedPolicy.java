package dev.bellman.impl.solve;

import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicySnapshot;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.tables.PolicyTable;
import java.util.function.IntFunction;

/**
 * A policy that has been checked against a model, with its chances by pair.
 *
 * @param tables the chances at each step
 * @param varies whether any step but the first must be asked for
 */
public record TabulatedPolicy<S, A>(
    Policy<S, A> policy, IntFunction<PolicyTable> tables, boolean varies) {
  /** A user's policy, which is asked once for each step and then keeps its answers. */
  public static <S, A> TabulatedPolicy<S, A> asking(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    boolean varies = policy.dependsOnTime() || mdp.dependsOnTime();
    PolicySnapshot<S, A> snapshot = new PolicySnapshot<>(mdp, policy);
    boolean uniform = mdp.isUniform(policy);
    Policy<S, A> kept = uniform ? policy : snapshot.policy();
    IntFunction<PolicyTable> later = uniform ? t -> mdp.tabulate(policy, t) : snapshot::take;
    PolicyTable first = later.apply(0);
    return new TabulatedPolicy<>(kept, t -> varies && t > 0 ? later.apply(t) : first, varies);
  }

  /** The optimal policy, which takes the given pairs. */
  static <S, A> TabulatedPolicy<S, A> choosing(IndexedModel<S, A> mdp, ValuesByStep layers) {
    boolean timed = mdp.criterion().hasHorizon();
    return new TabulatedPolicy<>(
        TablePolicies.choosing(mdp, "optimal", timed, layers.choices),
        t -> PolicyTable.deterministic(mdp.tables(t), layers.choice(t)),
        timed);
  }

  PolicyTable table(int t) {
    return tables.apply(t);
  }
}
