package dev.bellman.impl.solve;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Uniformization;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Bellman operators of a model whose steps take time, where each pair has a factor of its own.
 *
 * <p>With a discount rate, Q = R + β E V(s'): R is the reward discounted to the start of the step,
 * and β the mean discount over the step.
 *
 * <p>In the long run, Q = h(s) + (τ₀ / τ) (r + E h(s') − h(s)), where τ is the pair's mean time and
 * τ₀ the least of all. That is the backup of a model in steps of τ₀ with the same bias, which stays
 * put with the chance 1 − τ₀ / τ (Schweitzer's data transformation). There a policy takes each pair
 * in proportion to the time that it spends on it.
 */
final class TimedBackup {
  private final Tables tables;
  private final boolean isAverage;
  private final double[] reward;
  private final double[] factor;
  private final double contraction;

  /** The absolute error of a reward, beyond its rounding. */
  private final double rewardError;

  TimedBackup(IndexedModel<?, ?> mdp) {
    tables = mdp.tables(0);
    isAverage = mdp.criterion().isAverage();
    reward = new double[tables.pairs()];
    factor = new double[tables.pairs()];
    if (isAverage) {
      Arrays.setAll(factor, mdp::duration);
      double least = Arrays.stream(factor).min().orElse(1);
      Arrays.setAll(factor, pair -> least / factor[pair]);
      Arrays.setAll(reward, pair -> factor[pair] * tables.reward[pair]);
      contraction = 1;
      rewardError = tables.measures.rewardError();
    } else {
      Uniformization<?, ?> uniform = mdp.uniformized();
      Arrays.setAll(factor, uniform::discount);
      Arrays.setAll(reward, uniform::reward);
      contraction = Math.min(1, Arrays.stream(factor).max().orElse(0) + 4 * Rounding.UNIT);
      rewardError = uniform.model().tables(0).measures.rewardError();
    }
  }

  /** Whether a model's operators need this, since its steps differ in length and that counts. */
  static boolean isNeeded(IndexedModel<?, ?> mdp) {
    return mdp.timing() != null
        && (mdp.criterion().isAverage() || mdp.criterion().discountRate().isPresent());
  }

  /** At least the largest factor. */
  double contraction() {
    return contraction;
  }

  double q(int s, int pair, double[] values) {
    double staying = isAverage ? (1 - factor[pair]) * values[s] : 0;
    return reward[pair] + factor[pair] * tables.mean(pair, values) + staying;
  }

  /** The operator of a policy, or of the optimum if there is none. */
  Operator operator(@Nullable PolicyTable policy, boolean onQ) {
    return new Operator() {
      @Override
      public void apply(double[] in, double[] out) {
        double[] q = onQ ? out : new double[tables.pairs()];
        double[] values = onQ ? choose(policy, in, new double[tables.states]) : in;
        for (int s = 0; s < tables.states; s++) {
          for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
            q[pair] = q(s, pair, values);
          }
        }
        if (!onQ) {
          choose(policy, q, out);
        }
      }

      /**
       * Each term of a row and of a policy's mean is stored, multiplied and added with one rounding
       * each. A reward that attains a maximum is no larger than what went in and came out, but
       * those that a policy mixes may cancel.
       */
      @Override
      public double rounding(double maxValue, double maxOut) {
        double size = 2 * maxValue + maxOut;
        for (int pair = 0; policy != null && pair < reward.length; pair++) {
          size =
              policy.weights()[pair] > 0 ? Math.max(size, maxValue + Math.abs(reward[pair])) : size;
        }
        long terms = 8L + tables.measures.longestInput() + tables.measures.mostActions();
        return Rounding.up(4 * terms * Rounding.UNIT * size + rewardError);
      }
    };
  }

  /** Writes each state's greatest Q, or the policy's mean. A terminal state gets 0. */
  private double[] choose(@Nullable PolicyTable policy, double[] q, double[] values) {
    for (int s = 0; s < tables.states; s++) {
      double best = Double.NEGATIVE_INFINITY;
      double sum = 0;
      double total = 0;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        best = Math.max(best, q[pair]);
        double weight =
            policy == null ? 0 : policy.weights()[pair] / (isAverage ? factor[pair] : 1);
        sum += weight * q[pair];
        total += weight;
      }
      values[s] = tables.isTerminal(s) ? 0 : policy == null ? best : sum / total;
    }
    return values;
  }
}
