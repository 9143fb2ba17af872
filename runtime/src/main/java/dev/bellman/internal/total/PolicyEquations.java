package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;

/**
 * The linear system of one policy within one component. Chances that span many powers of ten get it
 * <em>scaled</em>: each row is conditioned on winning the prize (Doob's h-transform). Its solution
 * is then a relative correction, and applying that is Newton's method on the logarithms.
 */
final class PolicyEquations {
  /** Keeps the logarithm finite where a residual cancels a value. */
  private static final double MIN_RELATIVE_RESIDUAL = -1 + 0x1p-40;

  private final Quotient model;
  private final int from;
  private final ChainSolver solver;

  /** Those of the system that the solver follows; −1 before the first. */
  private final int[] options;

  private double leak;
  private boolean scaled;

  PolicyEquations(Quotient model, int from, int to, ChainSolver solver) {
    this.model = model;
    this.from = from;
    this.solver = solver;
    options = new int[to - from];
    Arrays.fill(options, -1);
    // A narrow component is cheap to eliminate.
    if (!model.isWide(from, to)) {
      solver.distrustKrylov();
    }
  }

  /**
   * Turns to the problem's present choice. Each step loses at most the given share of the future.
   */
  void follow(RoughProblem problem, double maxLeak, boolean wantsScaled) {
    int changed = 0;
    for (int i = 0; i < options.length; i++) {
      changed += options[i] == problem.choice()[from + i] ? 0 : 1;
      options[i] = problem.choice()[from + i];
    }
    boolean rescaled = scaled != wantsScaled || (scaled && problem.hasOwnScale());
    if (changed > 0 || leak > maxLeak || rescaled) {
      leak = maxLeak;
      scaled = wantsScaled;
      Chain chain = model.chain(problem.choice(), from, from + options.length, leak);
      for (int i = 0; scaled && i < options.length; i++) {
        condition(chain, i, problem);
      }
      solver.follow(chain, changed <= options.length / Tuning.ALIKE && !rescaled);
    }
  }

  /** Goes on with the surest method. */
  void distrustKrylov() {
    solver.distrustKrylov();
  }

  /** Corrects the problem's values so as to leave about the given share of their residuals. */
  void correct(RoughProblem problem, double share) {
    double[] values = problem.values();
    double prize = model.moves.payoff.prize();
    double sign = Math.signum(prize);
    double[] residuals = new double[options.length + 1];
    for (int i = 0; i < options.length; i++) {
      residuals[i] = residual(problem, from + i, options[i]);
      if (scaled) {
        double relative = sign * residuals[i] / problem.unit(from + i);
        residuals[i] = Math.log1p(Math.max(MIN_RELATIVE_RESIDUAL, relative));
      }
    }
    double[] correction = solver.solve(residuals, share);
    // Below the solver's own accuracy, a correction would drown a tiny chance in noise.
    double noise =
        problem.hasOwnScale() && !scaled
            ? Math.max(Tuning.MIN_NOISE, share) * Rounding.maxAbs(correction)
            : 0;
    for (int i = 0; i < options.length; i++) {
      double unit = scaled ? sign * problem.unit(from + i) : 1;
      double value = values[from + i];
      boolean drowned = Math.max(Math.abs(value), Math.abs(correction[i])) < noise;
      double plain = drowned ? value : value + unit * correction[i];
      if (problem.hasOwnScale()) {
        double chance = sign * (scaled ? (value - unit) + unit * Math.exp(correction[i]) : plain);
        values[from + i] = sign * Math.max(0, Math.min(chance, Math.abs(prize)));
      } else {
        values[from + i] = plain;
      }
    }
  }

  /** From differences, so that weights which don't add up to exactly 1 do no harm. */
  private double residual(RoughProblem problem, int node, int option) {
    double[] values = problem.values();
    double sum = problem.reward()[option] + problem.bonus() * problem.unit(node);
    for (int k = model.rowStart[option]; k < model.rowStart[option + 1]; k++) {
      sum += model.weight[k] * (values[model.target[k]] - values[node]);
    }
    return sum;
  }

  /** Weighs a row by what its targets are worth. The prize is paid on a step to node 0. */
  private void condition(Chain chain, int i, RoughProblem problem) {
    int first = model.rowStart[options[i]];
    int length = model.rowStart[options[i] + 1] - first;
    double prize = Math.abs(model.reward[options[i]]);
    double total = 0;
    for (int k = 0, at = chain.start[i]; k < length; k++, at++) {
      int next = model.target[first + k];
      double worth = model.weight[first + k] * Tolerance.relativeUnit(problem.scale()[next]);
      chain.probability[at] = next == 0 ? worth + prize : worth;
      prize = next == 0 ? 0 : prize;
      total += chain.probability[at];
    }
    for (int at = chain.start[i]; at < chain.start[i] + length; at++) {
      chain.probability[at] = chain.probability[at] / total * (1 - leak);
    }
  }
}
