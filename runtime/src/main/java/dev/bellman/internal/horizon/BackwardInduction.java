package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finite horizons by backward induction (Bellman): V(t) = max(r(t) + γ P(t) V(t + 1)), from the
 * last step back to the first. The only error is rounding. If that is too much, the pass is redone
 * in double-double. Where all steps are alike, sweeps end once the values only {@link Drift}.
 */
public final class BackwardInduction {
  private static final long MAX_KEPT_BYTES = 4L << 30;

  /** The headers of a step's arrays, and the references to them. */
  private static final int BYTES_PER_STEP = 80;

  /** Operators that take the place of the tables' own. */
  @FunctionalInterface
  public interface Operators {
    /**
     * The operator of a step, and of all with the same tables and policy.
     *
     * @param lows the lower halves of the values, to read and replace; empty for plain doubles
     */
    Operator at(int t, @Nullable PolicyTable policy, double[] lows, Team team);
  }

  private final IntFunction<TableStructure> steps;
  private final int horizon;
  private final double[] finalValues;
  private final double discount;
  private final Tolerance accuracy;
  private final Budget budget;
  private int stride;
  private int[] fixed = {};
  private @Nullable Operators operators;

  public BackwardInduction(
      IntFunction<TableStructure> steps,
      int horizon,
      double[] finalValues,
      double discount,
      Tolerance accuracy,
      Budget budget) {
    this.steps = steps;
    this.horizon = horizon;
    this.finalValues = finalValues;
    this.discount = discount;
    this.accuracy = accuracy;
    this.budget = budget;
    keepingAtMost(Math.min(MAX_KEPT_BYTES, Budget.heapBytes() / 4));
  }

  /** Sets the memory for values. Those that don't fit are recomputed when they are asked for. */
  public BackwardInduction keepingAtMost(long bytes) {
    stride = Checkpoints.stride(horizon, bytes / ((long) Double.BYTES * finalValues.length));
    return this;
  }

  /** Makes terminal states keep their final values at every step, where they would be worth 0. */
  public BackwardInduction fixingTerminalStates() {
    fixed =
        IntStream.range(0, finalValues.length).filter(steps.apply(0).tables::isTerminal).toArray();
    return this;
  }

  /** Their rounding need hold only for their last application, so no step is skipped. */
  public BackwardInduction using(Operators others) {
    operators = others;
    return this;
  }

  /** The memory that the results will need. */
  public double bytes() {
    double values = (double) Double.BYTES * Checkpoints.stepsHeld(horizon, stride);
    double choices = (double) horizon * ChoicesByStep.bits(steps.apply(0).tables) / Byte.SIZE;
    return (values + choices) * finalValues.length + (double) horizon * BYTES_PER_STEP;
  }

  /** The same moves at each step, with pairs that all pay the same. */
  public static IntFunction<TableStructure> paying(double pay, IntFunction<Tables> moves) {
    Map<Tables, TableStructure> known = new HashMap<>();
    return t -> known.computeIfAbsent(moves.apply(t), step -> paying(pay, step));
  }

  private static TableStructure paying(double pay, Tables moves) {
    double[] rewards = new double[moves.pairs()];
    Arrays.fill(rewards, pay);
    return new TableStructure(moves.withRewards(rewards, new double[0], 0), null);
  }

  public ValuesByStep solve() {
    return run(null, false);
  }

  /**
   * Unless all values are kept, the result asks {@code policy} again, for the same answers.
   *
   * @param timed whether those can differ from step to step
   */
  public ValuesByStep evaluate(IntFunction<PolicyTable> policy, boolean timed) {
    return run(policy, timed);
  }

  private ValuesByStep run(@Nullable IntFunction<PolicyTable> policy, boolean timed) {
    boolean varies = timed || operators != null;
    for (int t = 1; t < horizon && !varies; t++) {
      varies = !steps.apply(t).equals(steps.apply(0));
    }
    Induction induction =
        new Induction(steps, policy, varies, discount, finalValues, fixed, operators);
    ValuesByStep found = pass(induction, false);
    budget.settle(accuracy.reported(found.bound, found.maxValue));
    return found.bound <= accuracy.aim(found.maxValue) ? found : pass(induction, true);
  }

  private ValuesByStep pass(Induction induction, boolean precise) {
    Checkpoints values =
        new Checkpoints(
            horizon,
            stride,
            finalValues,
            (first, last, from) -> between(induction, first, last, from, precise));
    ChoicesByStep choices = new ChoicesByStep(steps);
    StepErrors errors = new StepErrors(discount, finalValues);
    Tables.Measures measures = steps.apply(0).tables.measures;
    try (Team team = new Team(budget.threads)) {
      Induction.Pass pass = induction.new Pass(horizon, precise, team);
      double[] later = finalValues;
      double[][] scratch = new double[2][stride > 1 ? later.length : 0];
      Drift drift = null;
      double slack = 0;
      for (int t = horizon - 1; t >= 0; t--) {
        budget.allowIteration(Long.MAX_VALUE);
        Operator operator = pass.at(t);
        double[] now = values.keeps(t) ? values.allocate(t) : scratch[t % 2];
        if (drift != null) {
          drift.step(now);
        } else {
          slack = Math.min(errors.noise(operator), accuracy.aim(errors.maxValue) / horizon);
          pass.step(later, now, slack);
          if (induction.policy() == null) {
            choices.put(t, pass.choice());
          }
        }
        errors.add(operator, drift, now, slack);
        if (drift == null && !precise && !induction.varies()) {
          // The slack is what rounding may hide in a step, and within that step's share of the aim.
          drift = Drift.find(later, now, discount, measures.terminals() > 0, slack / 4);
        }
        later = now;
        budget.stepped(
            drift == null ? measures.transitions() : now.length, 1 - (double) t / horizon);
      }
    }
    // A result drops its lower half, and so did the checkpoint that it was recomputed from.
    int halvesDropped = !precise ? 0 : stride == 1 ? 1 : 2;
    double bound = errors.worstError + halvesDropped * Rounding.UNIT * errors.maxValue;
    ValuesByStep found =
        new ValuesByStep(
            values, choices, Rounding.up(bound), Rounding.up(errors.worstLoss), errors.maxValue);
    return halvesDropped == 1 ? found.withBounds(roundedByState(found, errors.worstError)) : found;
  }

  /** Rounding a value costs in proportion to that value alone. */
  private double[] roundedByState(ValuesByStep found, double error) {
    double[] bounds = new double[finalValues.length];
    for (int t = 0; t <= horizon; t++) {
      double[] values = found.values(t);
      for (int s = 0; s < bounds.length; s++) {
        bounds[s] = Math.max(bounds[s], Tolerance.rounded(error, Math.abs(values[s])));
      }
    }
    return bounds;
  }

  private double[][] between(
      Induction induction, int first, int last, double[] lastValues, boolean precise) {
    double[][] values = new double[last - first + 1][];
    values[last - first] = lastValues;
    try (Team team = new Team(budget.threads)) {
      Induction.Pass pass = induction.new Pass(last - first, precise, team);
      for (int i = last - first - 1; i >= 0; i--) {
        values[i] = new double[lastValues.length];
        pass.at(first + i);
        pass.step(values[i + 1], values[i], 0);
      }
    }
    return values;
  }
}
