package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.function.BiFunction;

/**
 * Makes exact ties go to the first action. The Q of two such actions can differ by the error of V,
 * and passing over a real gain of that size in every step would lose 1 / (1 − γ) times as much. So
 * where an earlier action can't be ruled out, the model is solved that much more exactly first.
 */
final class TieBreak {
  /** Larger models nearly always have a near tie somewhere, and would pay for it in every solve. */
  private static final long MAX_TRANSITIONS = 1_000_000;

  private final DiscountedProblem problem;
  private final Tolerance accuracy;

  TieBreak(DiscountedProblem problem, Tolerance accuracy) {
    this.problem = problem;
    this.accuracy = accuracy;
  }

  /**
   * The answer with its ties settled, or as it is where rounding or the budget allows no better.
   *
   * @param solver solves to an accuracy from a guess, which it overwrites
   */
  CertifiedValues settle(
      CertifiedValues answer, BiFunction<Tolerance, double[], CertifiedValues> solver) {
    // A step of a search accepts any bound, and nobody sees its policy's ties.
    if (problem.tables().measures.transitions() > MAX_TRANSITIONS
        || accuracy.accepted(0) == Double.MAX_VALUE) {
      return answer;
    }
    CertifiedValues rough = withFirstPossibleActions(answer);
    if (Arrays.equals(rough.choice, answer.choice)) {
      return answer;
    }
    double maxValue = Rounding.maxAbs(answer.values);
    double affordable = 2 * accuracy.aim(maxValue);
    if (rough.lossBound <= affordable) {
      return rough;
    }
    // The loss is four errors of Q over 1 − γ. Half of each goes to V, and half to rounding.
    double bound = affordable * (1 - problem.discount()) / 8;
    // Storing V in doubles alone would then leave too little room.
    if (bound < 4 * problem.tables().measures.rowError() * maxValue) {
      return answer;
    }
    try {
      Tolerance finer = accuracy.withTolerance(accuracy.reported(bound, maxValue));
      CertifiedValues fine = withFirstPossibleActions(solver.apply(finer, answer.values.clone()));
      return fine.bound <= answer.bound && fine.lossBound <= affordable ? fine : answer;
    } catch (Stopped stopped) {
      return answer;
    }
  }

  private CertifiedValues withFirstPossibleActions(CertifiedValues answer) {
    OptimalityOperator operator =
        new OptimalityOperator(problem.structure(), problem.discount(), problem.team());
    double maxValue = Rounding.maxAbs(answer.values) + 2 * answer.bound;
    double errorOfQ = answer.bound + operator.rounding(maxValue, maxValue);
    operator.tieSlack(2 * errorOfQ);
    operator.apply(answer.values, new double[answer.values.length]);
    // A chosen Q is truly within the slack and two errors of the best, and that is lost each step.
    double loss = Rounding.up(4 * errorOfQ / (1 - problem.discount()));
    return new CertifiedValues(answer.values, answer.bound, operator.choice(), loss);
  }
}
