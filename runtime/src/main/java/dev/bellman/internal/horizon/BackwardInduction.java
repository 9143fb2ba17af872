package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.Chooser;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.kernels.PreciseStep;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finite horizons by backward induction (Bellman): V(t) = max(r(t) + γ P(t) V(t + 1)), from the
 * last step back to the first. The only error is rounding. If that is too much, the pass is redone
 * in double-double.
 */
public final class BackwardInduction {
  private static final long MAX_KEPT_BYTES = 4L << 30;

  /** The headers of a step's arrays, and the references to them. */
  private static final int BYTES_PER_STEP = 48;

  private final IntFunction<TableStructure> steps;
  private final int horizon;
  private final double[] finalValues;
  private final double discount;
  private final Tolerance accuracy;
  private final Budget budget;
  private int stride;
  private int[] fixed = {};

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

  /** The memory that the results will need. */
  public double bytes() {
    double values = (double) Double.BYTES * Checkpoints.stepsHeld(horizon, stride);
    double choices = (double) horizon * PackedChoices.bits(steps.apply(0).tables) / Byte.SIZE;
    return (values + choices) * finalValues.length + (double) horizon * BYTES_PER_STEP;
  }

  public ValuesByStep solve() {
    return run(null);
  }

  /** Unless all values are kept, the result asks {@code policy} again, for the same answers. */
  public ValuesByStep evaluate(IntFunction<PolicyTable> policy) {
    return run(policy);
  }

  private ValuesByStep run(@Nullable IntFunction<PolicyTable> policy) {
    return plainPass(policy).orElseGet(() -> pass(policy, true));
  }

  private Optional<ValuesByStep> plainPass(@Nullable IntFunction<PolicyTable> policy) {
    ValuesByStep found = pass(policy, false);
    budget.settle(accuracy.reported(found.bound, found.maxValue));
    return found.bound <= accuracy.aim(found.maxValue) ? Optional.of(found) : Optional.empty();
  }

  private ValuesByStep pass(@Nullable IntFunction<PolicyTable> policy, boolean precise) {
    Checkpoints values =
        new Checkpoints(
            horizon,
            stride,
            finalValues,
            (first, last, from) -> between(first, last, from, policy, precise));
    PackedChoices choices = new PackedChoices(steps, policy == null ? horizon : 0);
    StepErrors errors = new StepErrors(discount, finalValues);
    try (Team team = new Team(budget.threads)) {
      StepOperators operators = new StepOperators(policy, precise, team);
      double[] next = finalValues;
      double[][] scratch = new double[2][stride > 1 ? next.length : 0];
      for (int t = horizon - 1; t >= 0; t--) {
        budget.allowIteration(Long.MAX_VALUE);
        Operator operator = operators.at(t);
        double slack = Math.min(errors.noise(operator), accuracy.aim(errors.maxValue) / horizon);
        double[] now = values.keeps(t) ? values.allocate(t) : scratch[t % 2];
        if (policy == null && operator instanceof Chooser chooser) {
          chooser.tieSlack(slack);
          step(operator, next, now);
          choices.put(t, chooser.choice());
        } else {
          step(operator, next, now);
        }
        errors.add(operator, now, slack);
        next = now;
        budget.advanced(budget.bestBound(), (double) (horizon - t) / horizon);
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

  private void step(Operator operator, double[] next, double[] now) {
    operator.apply(next, now);
    for (int s : fixed) {
      now[s] = finalValues[s];
    }
  }

  private double[][] between(
      int first,
      int last,
      double[] lastValues,
      @Nullable IntFunction<PolicyTable> policy,
      boolean precise) {
    double[][] values = new double[last - first + 1][];
    values[last - first] = lastValues;
    try (Team team = new Team(budget.threads)) {
      StepOperators operators = new StepOperators(policy, precise, team);
      for (int i = last - first - 1; i >= 0; i--) {
        values[i] = new double[lastValues.length];
        step(operators.at(first + i), values[i + 1], values[i]);
      }
    }
    return values;
  }

  /**
   * The operator of each step in turn. It is made anew only when the step differs from the last.
   */
  private final class StepOperators {
    private final @Nullable IntFunction<PolicyTable> policy;
    private final @Nullable PreciseStep precise;
    private final Team team;
    private @Nullable Operator operator;
    private @Nullable TableStructure lastStructure;
    private @Nullable PolicyTable lastTable;

    StepOperators(@Nullable IntFunction<PolicyTable> policy, boolean precise, Team team) {
      this.policy = policy;
      this.precise = precise ? new PreciseStep(steps.apply(0), discount, team) : null;
      this.team = team;
    }

    Operator at(int t) {
      TableStructure structure = steps.apply(t);
      PolicyTable table = policy == null ? null : policy.apply(t);
      if (operator == null
          || !structure.equals(lastStructure)
          || !Objects.equals(table, lastTable)) {
        operator =
            precise != null
                ? precise.of(structure, table)
                : Operator.onValues(structure, table, discount, team);
        lastStructure = structure;
        lastTable = table;
      }
      return operator;
    }
  }
}
