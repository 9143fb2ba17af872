package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import org.jspecify.annotations.Nullable;

/**
 * Successive Bellman steps in double-double. Callers see the upper halves and must feed each result
 * into the next step; the lower halves stay here. The rounding bound is for the two together.
 */
public final class PreciseStep implements Operator, Chooser {
  private final double discount;
  private final Team team;
  private final int[] choice;
  private double[] low;
  private double[] nextLow;
  private TableStructure structure;
  private @Nullable PolicyTable policy;
  private double tieSlack;

  /** What a policy mixes can cancel, so its rewards count beside the values. */
  private double maxPaid;

  public PreciseStep(TableStructure structure, double discount, Team team) {
    this.structure = structure;
    this.discount = discount;
    this.team = team;
    this.choice = new int[structure.tables.states];
    this.low = new double[choice.length];
    this.nextLow = new double[choice.length];
  }

  /** Sets the tables of the next step, and its policy or null for the optimum. */
  public PreciseStep of(TableStructure stepStructure, @Nullable PolicyTable stepPolicy) {
    structure = stepStructure;
    policy = stepPolicy;
    maxPaid = policy == null ? 0 : PolicyOperator.maxMeanReward(structure.tables, policy);
    return this;
  }

  @Override
  public void tieSlack(double slack) {
    tieSlack = slack;
  }

  @Override
  public int[] choice() {
    return choice;
  }

  @Override
  public void apply(double[] values, double[] out) {
    team.run(structure.blocks.count, block -> sweep(block, values, out));
    double[] spent = low;
    low = nextLow;
    nextLow = spent;
  }

  @Override
  public double rounding(double maxValue, double maxOut) {
    // A reward that matters is at most maxValue + maxOut, beside a mean of at most maxValue. The
    // lower halves are carried in plain doubles, which errs by less than the backup does again.
    double magnitude = 2 * maxValue + maxOut + maxPaid;
    return new PreciseBackup(structure.tables, discount).error(2 * magnitude);
  }

  private void sweep(int block, double[] values, double[] out) {
    Tables tables = structure.tables;
    PreciseBackup precise = new PreciseBackup(tables, discount);
    DoubleDouble best = new DoubleDouble();
    DoubleDouble chosen = new DoubleDouble();
    for (int s = structure.blocks.start(block); s < structure.blocks.start(block + 1); s++) {
      choice[s] = -1;
      best.set(0, 0);
      if (policy != null && !tables.isTerminal(s)) {
        DoubleDouble mean = precise.expected(policy, s, values);
        best.set(mean.high(), mean.low());
      }
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        double carried = discount * tables.mean(pair, low);
        if (policy != null) {
          best.add(policy.weights()[pair] * carried, 0);
          continue;
        }
        DoubleDouble q = precise.q(pair, values).add(carried, 0);
        if (choice[s] < 0 || q.minus(best) > 0) {
          best.set(q.high(), q.low());
        }
        if (choice[s] < 0 || q.minus(chosen) > tieSlack) {
          chosen.set(q.high(), q.low());
          choice[s] = pair;
        }
      }
      out[s] = best.high();
      nextLow[s] = best.low();
    }
  }
}
