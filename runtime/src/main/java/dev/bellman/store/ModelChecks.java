package dev.bellman.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import dev.bellman.pomdp.Pomdp;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * Weighted sums of each state's rules, by which a reader can say what changed and where. The
 * weights come from names, so order doesn't matter. They are sums rather than hashes, so that a
 * last digit which another platform rounds otherwise is no change. No bound rests on them.
 */
final class ModelChecks {
  /** Far above the rounding of a state's sum, and far below a change that anyone would make. */
  private static final double TOLERANCE = 1e-10;

  /** What is left of rewards that cancel, relative to the largest. */
  private static final double RESIDUE = 1e-15;

  enum Aspect {
    ACTIONS(0, "available actions"),
    TRANSITIONS(1, "transitions"),
    REWARDS(2, "rewards"),
    DURATIONS(3, "durations"),
    OBSERVATIONS(4, "observations");

    /** Its place in a file. */
    final int position;

    final String words;

    Aspect(int position, String words) {
      this.position = position;
      this.words = words;
    }
  }

  private final double[][] sums;
  private final double[] rewardSize;
  private final double[] actionWeight;
  private final IndexedModel<?, ?> model;

  /** The names are the model's, in its order. */
  ModelChecks(IndexedModel<?, ?> model, List<String> states, List<String> actions) {
    this.model = model;
    sums = new double[Aspect.values().length][states.size()];
    rewardSize = new double[states.size()];
    actionWeight = weights(actions);
    double[] stateWeight = weights(states);
    Timing timing = model.timing();
    for (int t = 0; t < steps(); t++) {
      Tables tables = model.tables(t);
      double stepWeight = weight(Integer.toString(t));
      double residue = RESIDUE / TOLERANCE * tables.measures.maxReward();
      for (int s = 0; s < tables.states; s++) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          double weight = stepWeight * actionWeight[tables.action[pair]];
          sums[Aspect.ACTIONS.position][s] += weight;
          sums[Aspect.TRANSITIONS.position][s] += weight * tables.mean(pair, stateWeight);
          sums[Aspect.REWARDS.position][s] += weight * model.signed(tables.reward[pair]);
          rewardSize[s] += weight * (Math.abs(tables.reward[pair]) + residue);
          sums[Aspect.DURATIONS.position][s] += timing == null ? 0 : weight * timing.time(pair);
        }
      }
    }
    for (int s = 0; s < states.size() && model.criterion().hasHorizon(); s++) {
      sums[Aspect.REWARDS.position][s] += model.signed(model.steps().finalValue(s));
      rewardSize[s] += Math.abs(model.steps().finalValue(s));
    }
  }

  /** Adds what is seen after the steps from each state. */
  <S, A, O> void observe(Pomdp<S, A, O> pomdp, List<String> observations) {
    double[] observationWeight = weights(observations);
    for (int t = 0; t < steps(); t++) {
      Tables tables = model.tables(t);
      double stepWeight = weight(Integer.toString(t));
      for (int pair = 0; pair < tables.pairs(); pair++) {
        int s = tables.stateOf(pair);
        A action = pomdp.actions().get(tables.action[pair]);
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          double weight = stepWeight * actionWeight[tables.action[pair]] * tables.probability(k);
          S next = pomdp.states().get(tables.target(pair, k));
          for (Map.Entry<O, Double> seen :
              pomdp.observationChances(pomdp.states().get(s), action, next).entrySet()) {
            int o = pomdp.observations().indexOf(seen.getKey());
            sums[Aspect.OBSERVATIONS.position][s] +=
                weight * seen.getValue() * observationWeight[o];
          }
        }
      }
    }
  }

  void storeIn(Contents contents) {
    for (int i = 0; i < sums.length; i++) {
      contents.checks[i] =
          Arrays.stream(sums[i]).allMatch(sum -> sum == 0) ? new double[0] : sums[i];
    }
  }

  boolean differs(Aspect aspect, int state, double stored) {
    double sum = sums[aspect.position][state];
    return !(Math.abs(sum - stored)
        <= TOLERANCE * (aspect == Aspect.REWARDS ? rewardSize[state] : sum));
  }

  private int steps() {
    return model.dependsOnTime() ? model.criterion().decisionSteps() : 1;
  }

  private static double[] weights(List<String> names) {
    return names.stream().mapToDouble(ModelChecks::weight).toArray();
  }

  /** From 1 up to 2. */
  private static double weight(String name) {
    CRC32 hash = new CRC32();
    byte[] bytes = name.getBytes(UTF_8);
    hash.update(bytes, 0, bytes.length);
    return 1 + hash.getValue() * 0x1p-32;
  }
}
