package dev.bellman.internal.longrun;

import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;

/**
 * {@link GainIteration} in an {@link ExactModel}. The values of a chain that takes 10^k steps to
 * mix are of that size, and their differences must still be right.
 */
final class ExactGainIteration {
  /** A smaller advantage, relative to the policy's largest rate, may be the evaluation's error. */
  private static final double TIE = Math.scalb(1.0, 16 - ExactChain.BITS);

  private final SemiMarkovModel model;
  private final ExactModel numbers;
  private final Tables tables;
  private final int[] choice;

  /** By pair, how far its rate exceeds the policy's gain. */
  private final double[] excess;

  private ExactGainIteration(SemiMarkovModel model, int[] first) {
    this.model = model;
    this.tables = model.tables;
    numbers = new ExactModel(model);
    choice = first.clone();
    excess = new double[tables.pairs()];
  }

  /** Improves a policy until it is optimal. */
  static GainBracket solve(SemiMarkovModel model, int[] first, Budget budget) {
    return new ExactGainIteration(model, first).solve(budget);
  }

  private GainBracket solve(Budget budget) {
    Unichain unichain = new Unichain(tables, budget);
    while (true) {
      RecurrentClasses classes =
          new RecurrentClasses(unichain.repair(choice, s -> excess[choice[s]]).chain());
      ExactChain chain = new ExactChain(numbers, choice, classes, budget);
      ExactChain.Poisson found = chain.poisson(chain.byState(numbers::reward));
      Dyadic gain = found.gain()[classes.reference(0)];
      if (!improve(gain, found.values())) {
        return bracket(gain.toDouble(), found.values());
      }
    }
  }

  private boolean improve(Dyadic gain, Dyadic[] values) {
    boolean changed = false;
    double tie = TIE * Math.max(model.largestRate(choice), Double.MIN_NORMAL);
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        Dyadic time = numbers.time(pair);
        Dyadic advantage =
            numbers.reward(pair).minus(gain.times(time)).plus(numbers.drift(s, pair, values));
        excess[pair] = ExactModel.over(advantage, time).toDouble();
      }
      // Rates beyond the range of doubles tie with each other, and any of them is an improvement.
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (excess[pair] > excess[choice[s]] + tie) {
          choice[s] = pair;
          changed = true;
        }
      }
    }
    return changed;
  }

  private GainBracket bracket(double gain, Dyadic[] values) {
    double below = Arrays.stream(choice).mapToDouble(pair -> -excess[pair]).reduce(0, Math::max);
    double above = Arrays.stream(excess).reduce(0, Math::max);
    // The gain is cut and rounded, and each end of the bracket is rounded.
    double error =
        model.sensitivity() * (Math.abs(gain) + above + below + 2 * model.cancellingRate())
            + model.rateError()
            + 4 * Rounding.UNIT * Math.abs(gain);
    WideVector rounded = new WideVector(tables.states);
    Arrays.setAll(rounded.high, s -> values[s].toDouble());
    return new GainBracket(
        gain - Rounding.up(below + error),
        gain + Rounding.up(above + error),
        choice,
        Double.isFinite(rounded.maxAbs()) ? rounded : new WideVector(tables.states));
  }
}
