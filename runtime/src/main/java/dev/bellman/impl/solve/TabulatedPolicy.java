package dev.bellman.impl.solve;

import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicySnapshot;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.tables.PolicyTable;
import java.util.BitSet;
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
    PolicyTable first = uniform ? mdp.tabulate(policy, 0) : snapshot.take(0);
    // A step that is wanted again, for a measure, is read from the snapshot.
    BitSet asked = new BitSet();
    IntFunction<PolicyTable> later =
        t -> {
          synchronized (asked) {
            boolean known = uniform || asked.get(t);
            asked.set(t);
            return known ? mdp.tabulate(kept, t) : snapshot.take(t);
          }
        };
    return new TabulatedPolicy<>(kept, t -> varies && t > 0 ? later.apply(t) : first, varies);
  }

  /** The optimal policy, which takes the given pairs. */
  static <S, A> TabulatedPolicy<S, A> choosing(IndexedModel<S, A> mdp, ValuesByStep layers) {
    boolean timed = mdp.criterion().hasHorizon();
    Policy<S, A> policy =
        timed
            ? Policy.timed((t, s) -> chosen(mdp, layers, t, s))
            : Policy.of(s -> chosen(mdp, layers, 0, s));
    return new TabulatedPolicy<>(
        TablePolicies.printable(mdp, policy.named("optimal")),
        t -> PolicyTable.deterministic(mdp.tables(t), layers.choice(t)),
        timed);
  }

  static <S, A> A chosen(IndexedModel<S, A> mdp, ValuesByStep layers, int t, S state) {
    int pair = layers.choices.pair(mdp.checkStep(t), mdp.indexOf(state));
    if (pair < 0) {
      throw TablePolicies.noAction(state);
    }
    return mdp.actionOf(t, pair);
  }

  PolicyTable table(int t) {
    return tables.apply(t);
  }
}
