package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.Objects;
import java.util.function.IntConsumer;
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
  private final IntConsumer meansOfBlock = this::takeSharedMeans;
  private final IntConsumer sweepBlock = this::sweep;
  private double[] values = {};
  private double[] out = {};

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
      mixRewards();
      rewardError = mixingError() * magnitude + tables.measures.rewardError();
    } else {
      team.run(structure.blocks.count, block -> findResiduals(block, origin));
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
    values = from;
    out = to;
    if (shared != null) {
      team.run(shared.blocks.count, meansOfBlock);
    }
    team.run(structure.blocks.count, sweepBlock);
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
      double magnitude = 0;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        magnitude += Math.abs(policy.weights()[pair] * tables.reward[pair]);
      }
      largest = magnitude > largest ? magnitude : largest;
    }
    return largest;
  }

  private void mixRewards() {
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        reward[s] += policy.weights()[pair] * tables.reward[pair];
      }
    }
  }

  private void findResiduals(int block, double[] origin) {
    PreciseBackup precise = new PreciseBackup(tables, discount);
    for (int s = structure.blocks.start(block); s < structure.blocks.start(block + 1); s++) {
      if (!tables.isTerminal(s)) {
        reward[s] = precise.expected(policy, s, origin).add(-origin[s], 0).high();
      }
    }
  }

  private void takeSharedMeans(int block) {
    Objects.requireNonNull(shared).means(block, 1, values, sharedMeans);
  }

  private void sweep(int block) {
    double[] weight = policy.weights();
    for (int s = structure.blocks.start(block), end = structure.blocks.start(block + 1);
        s < end;
        s++) {
      double sum = 0;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (weight[pair] > 0) {
          sum +=
              weight[pair]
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
