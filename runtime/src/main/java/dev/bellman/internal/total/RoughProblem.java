package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;

/**
 * The optimality equations of a {@link Region} for some rewards, to be solved in plain doubles. The
 * bonus, the tolerance and the ceiling are in each state's {@link #unit}.
 *
 * @param reward by move; empty if no move pays
 * @param bonus what each step earns on top of its reward
 * @param values by state; a guess at first, and overwritten
 * @param choice a move for each state; overwritten
 * @param scale what errors are relative to, by state, which may be the values themselves; empty if
 *     errors are absolute
 * @param improves whether the choice may change
 * @param tolerance the residual that is small enough
 * @param ceiling a value so high that the solution is of no use; may be infinite
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RoughProblem(
    double[] reward,
    double bonus,
    double[] values,
    int[] choice,
    double[] scale,
    boolean improves,
    double tolerance,
    double ceiling) {
  boolean relative() {
    return scale.length > 0;
  }

  boolean hasOwnScale() {
    return scale == values;
  }

  RoughProblem withPenalty(double penalty) {
    return new RoughProblem(
        reward, -penalty, values, choice, scale, improves, penalty / 4, ceiling);
  }

  double unit(int state) {
    return relative() ? Tolerance.relativeUnit(scale[state]) : 1;
  }
}
