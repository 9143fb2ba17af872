package dev.bellman.simulation;

import dev.bellman.Policy;
import dev.bellman.impl.model.Clocks;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;

/**
 * A model whose steps take time, as one of plain steps in which policies have the same values. Its
 * returns have a range or a variance that the tables bound, which those with drawn times lack.
 */
final class PlainSteps {
  private PlainSteps() {}

  static <S, A> IndexedModel<S, A> model(IndexedModel<S, A> mdp) {
    return isDiscounted(mdp)
        ? mdp.uniformized().model()
        : mdp.timing() == null ? mdp : mdp.withTables(mdp.tables(0));
  }

  static <S, A> Policy<S, A> policy(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    Clocks.requireUntimed(mdp, policy);
    if (!isDiscounted(mdp)) {
      return policy;
    }
    double[] weight = mdp.uniformized().policy(mdp.tabulate(policy, 0)).weights();
    int[] pairStart = mdp.tables(0).pairStart;
    return Policy.stochastic(
        (state, chances) -> {
          int s = mdp.indexOf(state);
          for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
            chances.add(mdp.actionOf(0, pair), weight[pair]);
          }
        });
  }

  private static boolean isDiscounted(IndexedModel<?, ?> mdp) {
    return mdp.criterion() instanceof Criterion.DiscountRate;
  }
}
