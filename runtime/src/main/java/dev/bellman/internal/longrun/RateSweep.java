package dev.bellman.internal.longrun;

import dev.bellman.internal.kernels.Advantages;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * Computes every pair's rate for a {@link GainBracket}, with its rounding. Doubles are used on the
 * differences h(next) − h(state), and double-double only where they are too coarse.
 */
final class RateSweep {
  /** The rate of the pair that each state takes now. */
  final double[] own;

  /** In each state, the first pair that ties with the best, its rate, and that rate's error. */
  private final int[] greedy;

  private final double[] best;
  final double[] noise;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final Team team;
  private final Blocks blocks;
  private final double[] lower;
  private final double[] upper;
  private final double[] closest;

  RateSweep(SemiMarkovModel model, Team team) {
    this.model = model;
    this.tables = model.tables;
    this.team = team;
    own = new double[tables.states];
    greedy = new int[tables.states];
    best = new double[tables.states];
    noise = new double[tables.states];
    blocks = new Blocks(tables.states, tables.measures.transitions());
    lower = new double[blocks.count];
    upper = new double[blocks.count];
    closest = new double[blocks.count];
  }

  /**
   * Sweeps a model without terminal states. The result shares the values and {@link #greedy}.
   *
   * @param precision the rounding error above which a rate that matters is computed again
   * @param tie the difference in rate that counts as none
   */
  GainBracket run(WideVector values, int[] choice, double precision, double tie) {
    double maxValue = values.maxAbs();
    team.run(blocks.count, block -> new Block(values, maxValue).run(block, choice, precision, tie));
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int block = 0; block < blocks.count; block++) {
      least = Math.min(least, lower[block]);
      greatest = Math.max(greatest, upper[block]);
    }
    return new GainBracket(least, greatest, greedy, values);
  }

  /** Switches to the greedy pair wherever that gains more than a margin, and counts the changes. */
  int improve(int[] choice, double margin) {
    int changes = 0;
    for (int s = 0; s < choice.length; s++) {
      if (greedy[s] != choice[s] && best[s] - own[s] > margin + 2 * noise[s]) {
        choice[s] = greedy[s];
        own[s] = best[s];
        changes++;
      }
    }
    return changes;
  }

  /** How far the rates of the policy's own pairs lie apart. */
  double spread() {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (double rate : own) {
      least = rate < least ? rate : least;
      greatest = rate > greatest ? rate : greatest;
    }
    return greatest - least;
  }

  /** The least amount, other than 0, by which a pair fell short of its state's best. */
  double closestCall() {
    return Arrays.stream(closest).reduce(Double.POSITIVE_INFINITY, Math::min);
  }

  /** The rate of every pair, in doubles. */
  double[] ratesByPair(WideVector values) {
    double[] rates = new double[tables.pairs()];
    team.run(blocks.count, block -> new Block(values, 0).list(block, rates));
    return rates;
  }

  private final class Block {
    private final Advantages advantages = new Advantages(tables);
    private final double[] rate = new double[tables.measures.mostActions()];
    private final double[] error = new double[rate.length];
    private final WideVector values;

    /** What the stored numbers' errors and double-double rounding add to a step's advantage. */
    private final double floor;

    /**
     * The relative error of a sum in doubles: that of the stored row, two roundings in each
     * difference, and one each for the reward's remainder, the time's, the division and the bound.
     */
    private final double relativeError = 2 * tables.measures.rowError() + 6 * Rounding.UNIT;

    Block(WideVector values, double maxValue) {
      this.values = values;
      floor = 4 * maxValue * model.entryError + tables.measures.rewardError();
    }

    void run(int block, int[] choice, double precision, double tie) {
      double least = Double.POSITIVE_INFINITY;
      double greatest = Double.NEGATIVE_INFINITY;
      double gap = Double.POSITIVE_INFINITY;
      for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
        int first = tables.pairStart[s];
        int count = tables.pairStart[s + 1] - first;
        double sure = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
          estimate(s, first + i, i);
          sure = rate[i] - error[i] > sure ? rate[i] - error[i] : sure;
        }
        int top = 0;
        for (int i = 0; i < count; i++) {
          if (error[i] > precision && (rate[i] + error[i] >= sure || first + i == choice[s])) {
            refine(s, first + i, i);
          }
          top = rate[i] > rate[top] ? i : top;
          if (!(rate[i] + error[i] <= greatest)) {
            greatest = Math.max(greatest, rate[i] + error[i]);
          }
        }
        for (int i = 0; i < count; i++) {
          gap = rate[top] - rate[i] < gap && rate[top] != rate[i] ? rate[top] - rate[i] : gap;
        }
        int pick = 0;
        while (pick < top && !(rate[pick] + Math.min(error[pick], error[top]) + tie >= rate[top])) {
          pick++;
        }
        own[s] = rate[choice[s] - first];
        greedy[s] = first + pick;
        best[s] = rate[pick];
        noise[s] = error[pick];
        if (!(rate[pick] - error[pick] >= least)) {
          least = Math.min(least, rate[pick] - error[pick]);
        }
      }
      lower[block] = least;
      upper[block] = greatest;
      closest[block] = gap;
    }

    void list(int block, double[] rates) {
      for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          estimate(s, pair, 0);
          rates[pair] = rate[0];
        }
      }
    }

    private void estimate(int s, int pair, int i) {
      double[] high = values.high;
      double[] low = values.low;
      int[] offset = tables.patterns.offset;
      double[] probability = tables.patterns.probability;
      double sum = tables.reward[pair];
      double size = Math.abs(sum);
      for (int k = tables.first(pair), end = tables.end(pair), base = tables.base[pair];
          k != end;
          k++) {
        int next = base + offset[k];
        double term = probability[k] * ((high[next] - high[s]) + (low[next] - low[s]));
        sum += term;
        size += Math.abs(term);
      }
      rate[i] = model.perTime(pair, sum);
      error[i] = Rounding.up(model.perTime(pair, relativeError * size + floor));
    }

    private void refine(int s, int pair, int i) {
      DoubleDouble advantage = advantages.of(s, pair, values, true);
      double time = model.time(pair);
      double wide = floor + model.entryError * Math.abs(tables.reward[pair]);
      rate[i] = advantage.high() / time;
      // The advantage, the time, the quotient and the bound are each rounded once.
      error[i] = Rounding.up(4 * Rounding.UNIT * Math.abs(rate[i]) + wide / time);
    }
  }
}
