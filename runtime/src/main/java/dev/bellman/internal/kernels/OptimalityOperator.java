package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import org.jspecify.annotations.Nullable;

/** The Bellman optimality operator, which also remembers the greedy pairs. */
public final class OptimalityOperator implements StateOperator<OptimalityOperator>, Sweep {
  private final TableStructure structure;
  private final Tables tables;
  private final double discount;
  private final Team team;
  private final double rewardError;
  private final @Nullable Backup backup;
  private final GreedySweep sweep;
  private double[] values = {};
  private boolean choiceIsCurrent;

  public OptimalityOperator(TableStructure structure, double discount, Team team) {
    this(
        structure,
        sweep(structure, structure.tables.reward, discount, team),
        structure.tables.measures.rewardError(),
        structure.backup);
  }

  private OptimalityOperator(
      TableStructure structure, GreedySweep sweep, double rewardError, @Nullable Backup backup) {
    this.structure = structure;
    this.tables = structure.tables;
    this.discount = sweep.discount;
    this.team = sweep.team;
    this.rewardError = rewardError;
    this.backup = backup;
    this.sweep = sweep;
  }

  /** The operator of the same moves with other rewards, which are taken to be exact. */
  public static OptimalityOperator paying(
      double[] reward, TableStructure structure, double discount, Team team) {
    return new OptimalityOperator(structure, sweep(structure, reward, discount, team), 0, null);
  }

  /** For so many sweeps in a row, each of whose inputs stays as it is until the next one begins. */
  public static OptimalityOperator forSteps(
      int count, TableStructure structure, double discount, Team team) {
    Tables tables = structure.tables;
    boolean mayCopy = count >= Tuning.MIN_SWEEPS_TO_COPY;
    GreedySweep sweep = GreedySweep.of(structure, tables.reward, discount, team, mayCopy);
    return new OptimalityOperator(structure, sweep, tables.measures.rewardError(), null);
  }

  private static GreedySweep sweep(
      TableStructure structure, double[] reward, double discount, Team team) {
    boolean small = structure.tables.states <= Tuning.MAX_SMALL_STATES && !structure.isGenerated();
    return GreedySweep.of(structure, reward, discount, team, small);
  }

  @Override
  public Chain chosenRows(@Nullable Chain spare) {
    return Chain.of(tables, choice(), spare);
  }

  @Override
  public void tieSlack(double slack) {
    sweep.tieSlack = slack;
  }

  @Override
  public void apply(double[] from, double[] to) {
    values = from;
    choiceIsCurrent = backup == null;
    if (backup == null) {
      sweep.run(from, to);
    } else {
      backup.optimal(discount, from, to);
    }
  }

  @Override
  public int[] choice() {
    if (!choiceIsCurrent) {
      sweep.run(values, new double[tables.states]);
      choiceIsCurrent = true;
    }
    return sweep.choice;
  }

  @Override
  public double rounding(double maxValue, double maxOut) {
    // Only a Q near the best can change the maximum, and its reward is within maxOut + maxValue.
    // So a huge penalty on some other action adds nothing here.
    double rowError = tables.measures.rowError();
    // The reward was rounded once when it was stored, and the sum is rounded once more.
    double wideError = PreciseBackup.relativeError(tables);
    return Rounding.up(
        (rowError + wideError) * maxValue + (2 * Rounding.UNIT + wideError) * maxOut + rewardError);
  }

  @Override
  public OptimalityOperator relativeTo(double[] origin) {
    double[] advantage = new double[tables.pairs()];
    team.split(
        tables.states,
        tables.measures.transitions(),
        (from, to) -> {
          PreciseBackup precise = new PreciseBackup(tables, discount);
          for (int s = from; s < to; s++) {
            for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
              advantage[pair] = precise.q(pair, origin).add(-origin[s], 0).high();
            }
          }
        });
    // Near the best, a reward is at most two values, beside the mean and the value subtracted.
    double error = new PreciseBackup(tables, discount).error(4 * Rounding.maxAbs(origin));
    return new OptimalityOperator(
        structure, sweep(structure, advantage, discount, team), error, null);
  }

  /** A pair's Q under the given values, in plain doubles. */
  public double q(int pair, double[] values) {
    return sweep.reward[pair] + discount * tables.mean(pair, values);
  }

  /** The way to sweep greedy policies that is quickest at first. */
  public PolicySweeps policySweeps(boolean mayCopy) {
    if (DenseColumns.pays(tables, structure.sharedRows())) {
      return new DenseColumns(tables, discount, team);
    }
    if (sweep instanceof ActionElimination elimination) {
      return elimination.choices();
    }
    return mayCopy ? orderedPolicy() : new PolicyRows(structure, discount, team);
  }

  /** Whether many sweeps are quicker on an {@link #orderedPolicy}. */
  public boolean gainsByCopy() {
    return !DenseColumns.pays(tables, structure.sharedRows());
  }

  /** Greedy policies as a copy that is swept in place. */
  public OrderedPolicy orderedPolicy() {
    return new OrderedPolicy(structure, discount, team);
  }

  /** Writes the fixed point if the model has no cycle but loops, and tells whether it did. */
  public boolean solveIfAcyclic(double[] out, Budget budget) {
    return new DepthFirstPass(tables, sweep.reward, discount).run(out, budget);
  }

  /** Sweeps in place, on a copy of the model in the given order. */
  public GaussSeidel gaussSeidel(FlowOrder order, Budget budget) {
    OrderedRows rows = new OrderedRows(structure, sweep.reward, discount, order, team);
    return new GaussSeidel(rows, tables.states, team, budget);
  }

  /** Sweeps the given values in place, in their own order, until changes are under a threshold. */
  public StencilSweeps stencilSweeps(double[] values, double threshold) {
    return new StencilSweeps(structure, sweep.reward, discount, team, values, threshold);
  }
}
