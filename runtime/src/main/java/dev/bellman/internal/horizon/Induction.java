package dev.bellman.internal.horizon;

import dev.bellman.internal.kernels.Chooser;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.PolicyOperator;
import dev.bellman.internal.kernels.PreciseStep;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Team;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The recurrence V(t) = max(r(t) + γ P(t) V(t + 1)), or its mean under a policy.
 *
 * @param varies whether the tables or the policy can differ from step to step
 * @param fixed the states that keep their final values at every step
 * @param operators null for the tables' own
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Induction(
    IntFunction<TableStructure> steps,
    @Nullable IntFunction<PolicyTable> policy,
    boolean varies,
    double discount,
    double[] finalValues,
    int[] fixed,
    BackwardInduction.@Nullable Operators operators) {

  /** Takes steps backwards. Its operator is made anew only when a step differs from the last. */
  final class Pass {
    private final int count;
    private final @Nullable PreciseStep precise;
    private final double[] lows;
    private final Team team;
    private @Nullable Operator operator;
    private @Nullable TableStructure structure;
    private @Nullable PolicyTable mixture;

    /** For so many steps, in double-double if they are to be precise. */
    Pass(int count, boolean precise, Team team) {
      this.count = count;
      this.precise = precise ? new PreciseStep(steps.apply(0), discount, team) : null;
      this.lows = new double[precise && operators != null ? finalValues.length : 0];
      this.team = team;
    }

    /** Moves to a step, and gives its operator. */
    Operator at(int t) {
      if (operator != null && !varies) {
        return operator;
      }
      TableStructure tables = steps.apply(t);
      PolicyTable table = policy == null ? null : policy.apply(t);
      if (operator == null || !tables.equals(structure) || !Objects.equals(table, mixture)) {
        structure = tables;
        mixture = table;
        if (operators != null) {
          operator = operators.at(t, table, lows, team);
        } else if (precise != null) {
          operator = precise.of(tables, table);
        } else if (table == null) {
          operator = OptimalityOperator.forSteps(varies ? 1 : count, tables, discount, team);
        } else {
          operator = new PolicyOperator(tables, table, discount, team);
        }
      }
      return operator;
    }

    /** The policy at that step; null for the optimum. */
    @Nullable PolicyTable mixture() {
      return mixture;
    }

    /** Takes that step. A later action is chosen only if it wins by more than the slack. */
    void step(double[] later, double[] now, double slack) {
      if (operator instanceof Chooser chooser) {
        chooser.tieSlack(slack);
      }
      Objects.requireNonNull(operator).apply(later, now);
      for (int s : fixed) {
        now[s] = finalValues[s];
      }
    }

    /** The optimum's choices in that step. The array is reused. */
    int[] choice() {
      return ((Chooser) Objects.requireNonNull(operator)).choice();
    }
  }
}
