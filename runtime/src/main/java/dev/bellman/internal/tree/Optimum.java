package dev.bellman.internal.tree;

import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A solved problem, against which trees are measured.
 *
 * @param rewards the tables that were solved, with the limits priced in; null for a chance, where
 *     nothing is paid
 * @param discount 1 in the long run
 * @param values by step and state, and after the last step if there is a horizon; in the long run,
 *     the bias
 * @param error by state, how far its values may be off
 * @param choice the optimal pair of each point; negative where play is over
 * @param gains by state in the long run, and otherwise null
 * @param timing how long the pairs take in the long run; null for plain steps
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Optimum(
    @Nullable StepTables rewards,
    double discount,
    double[][] values,
    IntToDoubleFunction error,
    int[] choice,
    double @Nullable [] gains,
    @Nullable Timing timing,
    List<Limit> limits) {

  /** The expected total of some rewards, times a sign, must be at most the bound. */
  public record Limit(StepTables rewards, double sign, double bound, double price) {
    double use(int t, int pair) {
      return sign * rewards.tables(t).reward[pair];
    }
  }

  boolean hasHorizon() {
    return values.length > 1;
  }

  boolean isLongRun() {
    return gains != null;
  }

  /** Whether nothing but the policy makes play end. */
  boolean isTotal() {
    return discount == 1 && !hasHorizon() && !isLongRun();
  }

  double duration(int pair) {
    return timing == null ? 1 : timing.time(pair);
  }

  /**
   * The regret V(s) − Q(s, a), or 0 if the values can't tell it from that. In the long run, a pair
   * that lowers the gain is charged for that over the steps that a leak leaves.
   */
  double regret(Tables tables, int t, int state, int pair) {
    double value = values[t][state];
    if (pair == choice[t * tables.states + state] || value == Double.NEGATIVE_INFINITY) {
      return 0;
    }
    double reward = rewards == null ? 0 : rewards.tables(t).reward[pair];
    double ahead = discount == 0 ? 0 : tables.mean(pair, values[hasHorizon() ? t + 1 : 0]);
    double regret = value - reward - discount * ahead;
    double noise = 2 * error.applyAsDouble(state) + Tuning.ROUNDING * Math.abs(value);
    if (gains != null) {
      regret += gains[state] * duration(pair);
      double fall = gains[state] - tables.mean(pair, gains);
      if (fall > noise + Tuning.ROUNDING * Math.abs(gains[state])) {
        return fall * duration(pair) / Tuning.LEAK;
      }
    }
    // With an infinite value, only the optimal pair is known to attain it.
    return !Double.isFinite(regret) ? Double.POSITIVE_INFINITY : regret > noise ? regret : 0;
  }
}
