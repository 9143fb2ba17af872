package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LimitingBehaviour;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.WideVector;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a policy spends its time in the long run. Computed when first asked for. */
final class PolicyLongRun {
  private final IndexedModel<?, ?> mdp;
  private final TabulatedPolicy<?, ?> policy;
  private final Options options;
  private @Nullable LimitingBehaviour behaviour;
  private volatile @Nullable CertifiedValues shares;

  PolicyLongRun(IndexedModel<?, ?> mdp, TabulatedPolicy<?, ?> policy, Options options) {
    this.mdp = mdp;
    this.policy = policy;
    this.options = options;
  }

  /**
   * The policy's gains for the rewards of its model, or of one of that model's measures. The
   * default tolerance can mostly be met from the shares.
   */
  synchronized Certificate gains(IndexedModel<?, ?> rewards) {
    SemiMarkovModel paid = chainOf(rewards);
    return LongRunSolving.certify(
        Progress.Stage.EVALUATING,
        paid,
        options,
        (tolerance, budget) ->
            (!options.tolerance().isPresent()
                    ? behaviour().gain(paid, tolerance, budget)
                    : Optional.<Gains>empty())
                .orElseGet(
                    () ->
                        new LongRunSolver(paid.tables, budget)
                            .solve(paid, null, tolerance, budget)));
  }

  /** Whether the shares can be told. */
  boolean hasShares() {
    return mdp.start().size() > 0 || behaviour().isUnichain();
  }

  CertifiedValues shares() {
    CertifiedValues known = shares;
    return known == null ? findShares() : known;
  }

  private synchronized CertifiedValues findShares() {
    if (shares == null) {
      Start start = mdp.start().size() == 0 && hasShares() ? Start.at(0) : mdp.start().required();
      WideVector mass = LimitsRun.mass(start, mdp.states().size());
      LimitingBehaviour chain = behaviour();
      shares =
          new SolverRun(Progress.Stage.EVALUATING, options)
              .run(
                  budget -> chain.shares(mass, options.tolerance().orElse(1), budget),
                  budget -> "a search for the shares");
    }
    return shares;
  }

  /** The bias for the rewards of the model, or of one of its measures. */
  CertifiedValues bias(IndexedModel<?, ?> rewards) {
    LimitingBehaviour chain =
        rewards.equals(mdp) ? behaviour() : new LimitingBehaviour(chainOf(rewards));
    return new SolverRun(Progress.Stage.EVALUATING, options)
        .run(chain::bias, budget -> "a search for the bias");
  }

  private synchronized LimitingBehaviour behaviour() {
    if (behaviour == null) {
      behaviour = new LimitingBehaviour(LongRunSolving.semiMarkov(mdp).under(policy.table(0)));
    }
    return behaviour;
  }

  private SemiMarkovModel chainOf(IndexedModel<?, ?> rewards) {
    SemiMarkovModel own = behaviour().model;
    return rewards.equals(mdp) ? own : own.paying(rewards.tables(0), policy.table(0));
  }
}
