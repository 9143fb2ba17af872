package dev.bellman.internal.kernels;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/**
 * Skips the pairs that can't be best (Hastings and van Nunen). A pair's discounted mean is at most
 * γ times the largest value, and from one sweep to the next it rises by at most γ times the largest
 * rise of a value. While that ceiling keeps its Q under that of the state's last choice, the pair
 * needn't be computed. The values found are those of a sweep that skips none.
 */
final class ActionElimination extends GreedySweep {

  /**
   * A skipped pair must lose as computed. Its Q, the choice's Q and the mean behind its ceiling
   * each err by at most a row's error. Keeping and comparing the ceiling takes under ten more
   * roundings, and a row's error is at least three of those. That makes seven, and this is over
   * twice as much.
   */
  private static final int MARGIN_IN_ROW_ERRORS = 16;

  private final PolicyRows choices;
  private final Batch[] batches;
  private final double[] lastValues;

  /** The sum of all rises so far. The ceilings below are kept less this, so they never change. */
  private double rise;

  /** A ceiling on each pair's discounted mean, rounded up. At values of 0 it is 0. */
  private final float[] ceiling;

  /** A ceiling on the discounted mean of every pair. */
  private double commonCeiling;

  /** A ceiling on the Q of each state's pairs other than its choice. */
  private final double[] runnerUp;

  private double magnitude;
  private boolean allZero;
  private long sweeps;

  /** The pairs still in the running in some states, with their Q. */
  private static final class Batch {
    final int[] states = new int[RowBatch.SIZE];
    final int[] ends = new int[RowBatch.SIZE];
    final RowBatch rows;
    final double[] q;

    Batch(Tables tables) {
      q = new double[RowBatch.SIZE + tables.measures.mostActions()];
      rows = new RowBatch(tables, q.length);
    }
  }

  ActionElimination(TableStructure structure, double[] reward, double discount, Team team) {
    super(structure.tables, structure.blocks, reward, discount, team);
    choices = new PolicyRows(structure, discount, team);
    ceiling = new float[reward.length];
    runnerUp = new double[tables.states];
    lastValues = new double[tables.states];
    batches = new Batch[structure.blocks.count];
    Arrays.setAll(batches, block -> new Batch(tables));
  }

  static boolean pays(Tables tables) {
    long entries = tables.measures.transitions();
    long perState =
        RowBatch.staysCached(tables)
            ? Tuning.MIN_CACHED_ENTRIES_PER_STATE
            : Tuning.MIN_ENTRIES_PER_STATE;
    return tables.pairs() >= (long) Tuning.MIN_PAIRS_PER_STATE * tables.states
        && entries >= perState * tables.states
        && entries >= (long) Tuning.MIN_ENTRIES_PER_PAIR * tables.pairs();
  }

  /** The rows of the choices, which policy sweeps can share. */
  PolicyRows choices() {
    return choices;
  }

  @Override
  void prepare() {
    double largestRise = Double.NEGATIVE_INFINITY;
    double largest = Double.NEGATIVE_INFINITY;
    for (int s = 0; s < values.length; s++) {
      if (values[s] - lastValues[s] > largestRise) {
        largestRise = values[s] - lastValues[s];
      }
      if (values[s] > largest) {
        largest = values[s];
      }
    }
    System.arraycopy(values, 0, lastValues, 0, values.length);
    rise = Math.nextUp(rise + Math.nextUp(discount * Math.nextUp(largestRise)));
    commonCeiling = discount * largest - rise;
    double maxValue = Rounding.maxAbs(values);
    magnitude = Math.max(magnitude, maxValue + Math.abs(rise));
    allZero = maxValue == 0;
    sweeps++;
  }

  @Override
  void sweep(int block, int from, int to) {
    if (sweeps == 1) {
      startFromRewards(from, to);
    }
    choices.follow(block, choice);
    for (int s = from; s < to; s++) {
      double mean = allZero || choice[s] < 0 ? 0 : choices.mean(block, s, values);
      out[s] = choice[s] < 0 ? 0 : reward[choice[s]] + discount * mean;
    }
    Batch batch = batches[block];
    double relativeMargin = MARGIN_IN_ROW_ERRORS * tables.measures.rowError();
    int states = 0;
    int count = 0;
    for (int s = from; s < to; s++) {
      double least = out[s] - tieSlack - relativeMargin * (magnitude + Math.abs(out[s])) - rise;
      if (runnerUp[s] >= least) {
        count = challengers(s, least, batch.rows.pairs, count);
        batch.states[states] = s;
        batch.ends[states++] = count;
        if (states == RowBatch.SIZE || count >= RowBatch.SIZE) {
          decide(batch, states, count);
          states = 0;
          count = 0;
        }
      }
    }
    decide(batch, states, count);
  }

  /**
   * Lists a state's other pairs whose ceiling reaches {@code least}. A branch on that would often
   * be mispredicted, so every pair is written, and the count moves past those that stay.
   */
  private int challengers(int s, double least, int[] pairs, int count) {
    ceiling[choice[s]] = Float.NEGATIVE_INFINITY;
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair < end; pair++) {
      pairs[count] = pair;
      count += oneUnlessNegative(ceilingOfQ(pair) - least);
    }
    return count;
  }

  private void decide(Batch batch, int states, int count) {
    int[] pairs = batch.rows.pairs;
    batch.rows.fetch(count);
    for (int i = 0; i < count; i++) {
      double future = discount * batch.rows.mean(i, values);
      batch.q[i] = reward[pairs[i]] + future;
      ceiling[pairs[i]] = roundedUp(future - rise);
    }
    for (int n = 0, first = 0; n < states; first = batch.ends[n++]) {
      int s = batch.states[n];
      double best = out[s];
      for (int i = first; i < batch.ends[n]; i++) {
        best = Math.max(best, batch.q[i]);
      }
      int chosen = out[s] >= best - tieSlack ? choice[s] : Integer.MAX_VALUE;
      for (int i = first; i < batch.ends[n]; i++) {
        chosen = batch.q[i] >= best - tieSlack ? Math.min(chosen, pairs[i]) : chosen;
      }
      ceiling[choice[s]] = roundedUp(out[s] - reward[choice[s]] - rise);
      out[s] = best;
      choose(s, chosen);
    }
  }

  private void startFromRewards(int from, int to) {
    for (int s = from; s < to; s++) {
      int first = tables.pairStart[s];
      double best = Double.NEGATIVE_INFINITY;
      double second = best;
      int chosen = -1;
      for (int pair = first, end = tables.pairStart[s + 1]; pair < end; pair++) {
        second = Math.max(second, Math.min(best, reward[pair]));
        chosen = reward[pair] > best ? pair : chosen;
        best = Math.max(best, reward[pair]);
      }
      choice[s] = chosen;
      runnerUp[s] = second;
    }
  }

  /** A choice is computed in every sweep, so it needs no ceiling of its own. */
  private void choose(int s, int chosen) {
    ceiling[chosen] = Float.NEGATIVE_INFINITY;
    double second = Double.NEGATIVE_INFINITY;
    for (int pair = tables.pairStart[s], end = tables.pairStart[s + 1]; pair < end; pair++) {
      second = Math.max(second, ceilingOfQ(pair));
    }
    choice[s] = chosen;
    runnerUp[s] = second;
  }

  private double ceilingOfQ(int pair) {
    return reward[pair] + Math.min(ceiling[pair], commonCeiling);
  }

  private static int oneUnlessNegative(double number) {
    return 1 - (int) (Double.doubleToRawLongBits(number) >>> 63);
  }

  private static float roundedUp(double number) {
    return Math.nextUp((float) number);
  }
}
