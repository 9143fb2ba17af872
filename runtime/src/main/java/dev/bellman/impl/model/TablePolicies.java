package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.Policy;
import dev.bellman.internal.tables.Tables;
import java.util.stream.IntStream;

/** Policies that are read from a model's own tables. */
public final class TablePolicies {
  private TablePolicies() {}

  public static <S, A> Policy<S, A> uniform(IndexedModel<S, A> mdp) {
    int steps = mdp.steps().distinct();
    Policy<S, A> policy =
        steps == 1
            ? Policy.stochastic((s, chances) -> spread(mdp, 0, s, chances))
            : Policy.timedStochastic(
                (t, s, chances) -> spread(mdp, Steps.check(t, steps - 1), s, chances));
    return printable(mdp, policy.named("uniform"));
  }

  /** The policy, knowing the model's states and steps, so that it can be printed and compared. */
  public static <S, A> Policy<S, A> printable(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    Iterable<S> deciding =
        () ->
            IntStream.range(0, mdp.states().size())
                .filter(s -> !mdp.tables(0).isTerminal(s))
                .mapToObj(mdp.states()::get)
                .iterator();
    return policy.showing(new PolicyDomain<>(deciding, mdp.criterion().decisionSteps()));
  }

  /** The action of the pair chosen for a state. */
  public static <S, A> A chosen(IndexedModel<S, A> mdp, int t, int[] choice, S state) {
    int pair = choice[mdp.indexOf(state)];
    if (pair < 0) {
      throw noAction(state);
    }
    return mdp.actionOf(t, pair);
  }

  private static <S, A> void spread(IndexedModel<S, A> mdp, int t, S state, Chances<A> chances) {
    Tables tables = mdp.tables(t);
    int s = mdp.indexOf(state);
    int count = tables.pairStart[s + 1] - tables.pairStart[s];
    if (count == 0) {
      throw noAction(state);
    }
    for (int k = 0; k < count; k++) {
      chances.add(mdp.actionOf(t, tables.pairStart[s] + k), 1.0 / count);
    }
  }

  public static IllegalArgumentException noAction(Object state) {
    return new IllegalArgumentException(state + " is terminal, so it has no action");
  }
}
