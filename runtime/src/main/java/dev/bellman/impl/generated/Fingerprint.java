package dev.bellman.impl.generated;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;

/**
 * A 128-bit hash of every number that a model's results depend on. It guards against edits, not
 * against an attacker, who could change the generated class just as well. Each step is one-to-one,
 * so a change to any one number always shows.
 */
public final class Fingerprint {
  private long first;
  private long second;

  void add(IndexedModel<?, ?> mdp) {
    add(mdp.actions().size());
    add(mdp.signed(1));
    add(mdp.criterion().discountRate().orElseGet(mdp::discount));
    add(mdp.criterion().discountRate().isPresent() ? 1 : 0);
    add(mdp.criterion().lastStep());
    Start start = mdp.start();
    add(start.size());
    for (int k = 0; k < start.size(); k++) {
      add(start.state(k));
      add(start.probability(k));
      add(start.low(k));
    }
    add(mdp.steps().distinct());
    mdp.steps().all().forEach(this::add);
    for (int s = 0; s < mdp.states().size(); s++) {
      add(mdp.steps().finalValue(s));
    }
    Timing timing = mdp.timing();
    if (timing != null) {
      add(timing, mdp.tables(0).pairs());
    }
  }

  void add(PolicyTable policy) {
    for (int pair = 0; pair < policy.weights().length; pair++) {
      add(policy.weights()[pair]);
      add(policy.low(pair));
    }
  }

  public void add(double number) {
    long bits = Double.doubleToLongBits(number);
    first = mix(first + bits, 0x9E3779B97F4A7C15L);
    second = mix(second ^ bits, 0xBF58476D1CE4E5B9L);
  }

  @Override
  public String toString() {
    return Long.toHexString(first) + "-" + Long.toHexString(second);
  }

  private void add(Tables tables) {
    add(tables.states);
    for (int start : tables.pairStart) {
      add(start);
    }
    add(tables.measures.probabilityError());
    add(tables.measures.rewardError());
    Tables.OutcomeVisitor outcomes =
        (next, probability, reward) -> {
          add(next);
          add(probability);
          add(reward);
        };
    for (int pair = 0; pair < tables.pairs(); pair++) {
      add(tables.action[pair]);
      add(tables.reward[pair]);
      add(tables.remainders.reward(pair));
      add(tables.end(pair) - tables.first(pair));
      for (int k = tables.first(pair); k < tables.end(pair); k++) {
        add(tables.target(pair, k));
        add(tables.probability(k));
        add(tables.remainders.probability(pair, k - tables.first(pair)));
      }
      if (tables.outcomeRewards.varies(pair)) {
        tables.forEachOutcome(pair, outcomes);
      }
    }
  }

  private void add(Timing timing, int pairs) {
    add(timing.isExponential() ? 1 : 0);
    add(timing.error());
    for (int pair = 0; pair < pairs; pair++) {
      add(timing.time(pair));
      add(timing.timeLow(pair));
      add(timing.lump(pair));
      add(timing.rate(pair));
    }
  }

  /** Round numbers differ in their high bits alone, so those are folded down on both sides. */
  private static long mix(long bits, long oddFactor) {
    long product = (bits ^ (bits >>> 32)) * oddFactor + 1;
    return product ^ (product >>> 29);
  }
}
