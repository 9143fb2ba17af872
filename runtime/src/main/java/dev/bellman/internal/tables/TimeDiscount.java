package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Discounting by e^(−r t) in a semi-Markov model, and its reduction to one discount γ by
 * uniformisation.
 *
 * <p>A pair has Q = R + β P V, where β is the mean discount over its time and R its discounted
 * reward. Give it the weight w = (1 − γ) / (1 − β), the reward w R, and the chance m = w β / γ of
 * moving by P instead of staying. Then Q′ − V = w (Q − V), so V and the best actions are the same.
 * All is computed from 1 − β, which keeps its relative precision however small r is.
 */
public final class TimeDiscount {
  /** Below this 1 − γ, too few doubles lie between γ and 1. */
  public static final double MIN_GAP = 0x1p-50;

  /** A reward whose terms are so many times its size counts as having cancelled. */
  private static final int MAX_CANCELLING = 1024;

  private final Tables tables;
  private final Timing timing;
  private final double rate;

  /** Exactly 1 − γ, and at most any pair's 1 − β. */
  private final double gap;

  public TimeDiscount(Tables tables, Timing timing, double rate) {
    this.tables = tables;
    this.timing = timing;
    this.rate = rate;
    int quickest = 0;
    for (int pair = 1; pair < tables.pairs(); pair++) {
      quickest = timing.time(pair) < timing.time(quickest) ? pair : quickest;
    }
    // The margin covers times that differ only in their remainders. Since m divides by γ, γ ≥ 1/2.
    double least = tables.pairs() == 0 ? 1 : decay(quickest).high() * (1 - 0x1p-48);
    this.gap = Math.floor(Math.min(0.5, least) / Rounding.UNIT) * Rounding.UNIT;
  }

  /** The uniform discount γ. */
  public double discount() {
    return 1 - gap;
  }

  /** The weight w of a pair, from 0 to 1. */
  public double weight(int pair) {
    return gap / decay(pair).high();
  }

  /** Q of a pair, given the mean of V over its next states. */
  public double q(int pair, DoubleDouble meanValue) {
    DoubleDouble decay = decay(pair);
    DoubleDouble beta = complement(decay);
    return reward(pair, decay)
        .addProduct(beta.high(), beta.low(), meanValue.high(), meanValue.low())
        .high();
  }

  /**
   * The uniformised tables, whose pairs are numbered alike. The moves for the last rate are kept,
   * so that other rewards share them and their structure.
   */
  public Tables uniformized() {
    LastMoves last = tables.inMoves(LastMoves.class, any -> Optional.of(new LastMoves())).get();
    Moves known = last.moves;
    if (known == null || known.rate != rate || !known.timing.hasTimesOf(timing)) {
      known = new Moves(rate, timing, uniformizedMoves());
      last.moves = known;
    }
    return known.tables.withRewards(uniformizedRewards());
  }

  private record Moves(double rate, Timing timing, Tables tables) {}

  private static final class LastMoves {
    volatile @Nullable Moves moves;
  }

  private Tables uniformizedMoves() {
    TableBuilder moves = new TableBuilder(tables.states);
    DoubleDouble perDiscount =
        new DoubleDouble().set(gap, 0).divide(new DoubleDouble().set(discount(), 0));
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        DoubleDouble decay = decay(pair);
        fill(row, s, pair, product(perDiscount, complement(decay)).divide(decay));
        moves.addPair(tables.action[pair], row);
      }
      moves.endState();
    }
    return moves.build();
  }

  /** Their largest size and their error cover R too, so that a bound on Q′ holds for Q. */
  public Rewards uniformizedRewards() {
    double[] high = new double[tables.pairs()];
    double[] low = new double[high.length];
    double maxReward = 0;
    double maxTime = 0;
    double cancelled = 0;
    double termsPerReward = 0;
    for (int pair = 0; pair < high.length; pair++) {
      DoubleDouble decay = decay(pair);
      DoubleDouble reward = reward(pair, decay);
      double size = Math.abs(reward.high());
      maxReward = Math.max(maxReward, size);
      maxTime = Math.max(maxTime, timing.time(pair));
      double terms = terms(pair, decay);
      if (terms > MAX_CANCELLING * size) {
        cancelled = Math.max(cancelled, terms);
      } else if (size > 0) {
        termsPerReward = Math.max(termsPerReward, terms / size);
      }
      high[pair] = reward.multiply(gap).divide(decay).high() + 0.0;
      low[pair] = reward.low();
    }
    // Chances that are off by δ in all change a backup by δ of the values, and R is off by δ of its
    // terms. Unless those cancel, both errors are relative, so a huge reward blurs no other.
    double inputs = tables.measures.rewardError() + timing.lumps.error;
    double error = 2 * (inputs + timing.rates.error * maxTime) + relativeError() * cancelled;
    // A reward takes a quarter of δ, and solvers allow it two wide sums. They allow a backup six.
    int terms = Rounding.termsOf(relativeError() * Math.max(1.0 / 3, termsPerReward / 8));
    return new Rewards(high, low, maxReward, Rounding.up(error), terms);
  }

  /** The policy that has, in the uniformised model, the values that the given one has here. */
  public PolicyTable uniformized(PolicyTable policy) {
    if (policy.isCertain()) {
      return policy;
    }
    // The mean of Q − V must stay 0, so each chance is divided by its pair's weight.
    PolicyTable.Builder result = new PolicyTable.Builder(tables);
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      row.clear();
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (policy.weights()[pair] > 0) {
          DoubleDouble chance = new DoubleDouble().set(policy.weights()[pair], policy.low(pair));
          row.addExact(pair, product(chance, decay(pair)));
        }
      }
      if (row.size > 0) {
        result.add(row);
      }
    }
    return result.build();
  }

  /**
   * The δ of {@link #uniformizedRewards}. The error of 1 − β enters a backup through w, β and R,
   * and through a policy's chances, where it acts on Q′ − V, which is up to three times the
   * magnitude. That is at most 16 times in all, and each sum over a row or over actions enters less
   * often.
   */
  private double relativeError() {
    double sums =
        Rounding.wide(2 * tables.measures.longestInput())
            + Rounding.wide(2 * tables.measures.mostActions())
            + Rounding.wide(Math.max(timing.lumps.terms, timing.rates.terms));
    return 16 * (Exponential.ERROR + timing.error() + sums);
  }

  /** Writes the row that moves like a pair with the given chance, and otherwise stays. */
  private void fill(Row row, int state, int pair, DoubleDouble move) {
    row.clear();
    row.addExact(state, complement(move));
    move.divide(tables.exactTotal(pair, new DoubleDouble()));
    DoubleDouble chance = new DoubleDouble();
    for (int first = tables.first(pair), k = first; k < tables.end(pair); k++) {
      chance.set(tables.probability(k), tables.remainders.probability(pair, k - first));
      row.addExact(tables.target(pair, k), product(move, chance));
    }
  }

  /** 1 − β. */
  private DoubleDouble decay(int pair) {
    DoubleDouble x = time(pair).multiply(rate);
    return timing.isExponential()
        ? x.divide(new DoubleDouble().set(x.high(), x.low()).add(1, 0))
        : Exponential.decay(x);
  }

  /** R: the lump in full, the rate times (1 − β) / r, and the rest times β. */
  private DoubleDouble reward(int pair, DoubleDouble decay) {
    DoubleDouble lump = timing.lumps.exact(pair);
    DoubleDouble earned =
        product(timing.rates.exact(pair), decay).divide(new DoubleDouble().set(rate, 0));
    return product(onArrival(pair), survival(pair, decay))
        .add(earned.high(), earned.low())
        .add(lump.high(), lump.low());
  }

  private DoubleDouble onArrival(int pair) {
    DoubleDouble lump = timing.lumps.exact(pair);
    DoubleDouble flow = product(timing.rates.exact(pair), time(pair));
    return new DoubleDouble()
        .set(tables.reward[pair], tables.remainders.reward(pair))
        .add(-lump.high(), -lump.low())
        .add(-flow.high(), -flow.low());
  }

  /** β. Its error is relative for an exponential time, and absolute for a fixed one. */
  private DoubleDouble survival(int pair, DoubleDouble decay) {
    return timing.isExponential()
        ? new DoubleDouble().set(1, 0).divide(time(pair).multiply(rate).add(1, 0))
        : complement(decay);
  }

  /** The size of the numbers from which R is computed, each as far as it counts in R. */
  private double terms(int pair, DoubleDouble decay) {
    double lump = Math.abs(timing.lump(pair));
    double flow = Math.abs(timing.rate(pair));
    double undiscounted = Math.abs(tables.reward[pair]) + lump + flow * timing.time(pair);
    return lump
        + flow * decay.high() / rate
        + (survival(pair, decay).high() + relativeError()) * undiscounted
        + (timing.isExponential() ? 0 : Math.abs(onArrival(pair).high()));
  }

  private DoubleDouble time(int pair) {
    return new DoubleDouble().set(timing.time(pair), timing.timeLow(pair));
  }

  static DoubleDouble product(DoubleDouble x, DoubleDouble y) {
    return new DoubleDouble().addProduct(x.high(), x.low(), y.high(), y.low());
  }

  private static DoubleDouble complement(DoubleDouble x) {
    return new DoubleDouble().set(1, 0).add(-x.high(), -x.low());
  }
}
