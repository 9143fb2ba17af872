package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The Bellman expectation operator of one policy. */
public final class PolicyOperator implements StateOperator<PolicyOperator> {
  private final TableStructure structure;
  private final Tables tables;
  private final PolicyTable policy;
  private final double discount;
  private final Team team;

  /** The policy's mean reward in each state. */
  private final double[] reward;

  private final double rewardError;
  private final @Nullable Backup backup;
  private final @Nullable SharedRows shared;
  private final double[] sharedMeans;

  public PolicyOperator(TableStructure structure, PolicyTable policy, double discount, Team team) {
    this(structure, policy, discount, team, null);
  }

  private PolicyOperator(
      TableStructure structure,
      PolicyTable policy,
      double discount,
      Team team,
      double @Nullable [] origin) {
    this.structure = structure;
    this.tables = structure.tables;
    this.policy = policy;
    this.discount = discount;
    this.team = team;
    this.backup = origin == null ? structure.backup : null;
    this.shared = backup == null ? structure.sharedRows() : null;
    this.sharedMeans = new double[shared == null ? 0 : shared.count()];
    this.reward = new double[tables.states];
    double magnitude = maxMeanReward(tables, policy);
    if (origin == null) {
      Arrays.setAll(reward, s -> meanReward(tables, policy, s, false));
      rewardError = mixingError() * magnitude + tables.measures.rewardError();
    } else {
      team.split(tables.states, work(), (from, to) -> findResiduals(origin, from, to));
      rewardError =
          Rounding.UNIT * Rounding.maxAbs(reward)
              + new PreciseBackup(tables, discount).error(magnitude + 2 * Rounding.maxAbs(origin));
    }
  }

  @Override
  public void apply(double[] from, double[] to) {
    if (backup != null) {
      backup.expected(discount, policy.weights(), from, to);
      return;
    }
    if (shared != null) {
      shared.means(1, from, sharedMeans, team);
    }
    team.split(tables.states, work(), (first, end) -> sweep(from, to, first, end));
  }

  @Override
  public double rounding(double maxValue, double maxOut) {
    double rowError = tables.measures.rowError();
    return Rounding.up(
        (rowError + mixingError()) * maxValue + Rounding.UNIT * maxOut + rewardError);
  }

  @Override
  public PolicyOperator relativeTo(double[] origin) {
    return new PolicyOperator(structure, policy, discount, team, origin);
  }

  /** A sum over the actions, the product with each weight and the rounding of each reward. */
  private double mixingError() {
    return (tables.measures.mostActions() + 2) * Rounding.UNIT
        + policy.error
        + PreciseBackup.relativeError(tables);
  }

  /** The largest mean |reward| of a state. An action that is never taken adds nothing. */
  static double maxMeanReward(Tables tables, PolicyTable policy) {
    double largest = 0;
    for (int s = 0; s < tables.states; s++) {
      double magnitude = meanReward(tables, policy, s, true);
      largest = magnitude > largest ? magnitude : largest;
    }
    return largest;
  }

  private static double meanReward(Tables tables, PolicyTable policy, int s, boolean absolute) {
    double sum = 0;
    for (int pair = policy.first(tables, s), end = policy.end(tables, s); pair < end; pair++) {
      sum += policy.weight(pair) * (absolute ? Math.abs(tables.reward[pair]) : tables.reward[pair]);
    }
    return sum;
  }

  private long work() {
    return tables.measures.transitions();
  }

  private void findResiduals(double[] origin, int from, int to) {
    PreciseBackup precise = new PreciseBackup(tables, discount);
    for (int s = from; s < to; s++) {
      if (!tables.isTerminal(s)) {
        reward[s] = precise.expected(policy, s, origin).add(-origin[s], 0).high();
      }
    }
  }

  private void sweep(double[] values, double[] out, int from, int to) {
    for (int s = from; s < to; s++) {
      double sum = 0;
      for (int pair = policy.first(tables, s), end = policy.end(tables, s); pair < end; pair++) {
        double weight = policy.weight(pair);
        if (weight > 0) {
          sum +=
              weight
                  * (shared != null
                      ? sharedMeans[shared.rowOf(pair)]
                      : RowMean.of(
                          tables.patterns, tables.pattern[pair], tables.base[pair], values));
        }
      }
      out[s] = reward[s] + discount * sum;
    }
  }
}
