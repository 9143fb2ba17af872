package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * One step of a model as flat arrays, which nobody may write to. The pairs of state s run from
 * {@code pairStart[s]} up to {@code pairStart[s + 1]}, in the order of its actions; a terminal
 * state has none. A pair moves to {@code base[pair] + patterns.offset[k]} with {@code
 * patterns.probability[k]}, for k from {@link #first} up to {@link #end}. Targets ascend and
 * probabilities are positive.
 */
public final class Tables {
  public final int states;
  public final int[] pairStart;
  public final int[] action;

  /** The expected reward of each pair, rounded to nearest. */
  public final double[] reward;

  public final int[] base;
  public final int[] pattern;
  public final RowPatterns patterns;
  public final OutcomeRewards outcomeRewards;
  public final Remainders remainders;
  public final Measures measures;

  /** Each state's pairs by ascending action; empty if they all stand in that order. */
  private final int[] byAction;

  /** What has been found in the moves, by kind. Tables that differ only in rewards share it. */
  private final Map<Class<?>, Optional<?>> foundInMoves;

  /** 0 until it is asked for. */
  private volatile double leastReward;

  /**
   * Figures that error analysis and the choice of kernels need.
   *
   * @param transitions the entries of all pairs' rows, shared or not
   * @param longestRow the most entries of one pair
   * @param longestInput the most outcomes that a pair had before repeats were merged; more, where
   *     stored numbers have the relative error of a longer wide sum
   * @param mostActions the most pairs of one state
   * @param terminals the states without pairs
   * @param maxReward the largest |expected reward|
   * @param probabilityError a bound, for any row, on the sum of |stored − true probability|
   * @param rewardError a bound on |reward + its remainder − true expected reward|, beyond 2
   *     wide(longestInput) |reward|
   */
  public record Measures(
      long transitions,
      int longestRow,
      int longestInput,
      int mostActions,
      int terminals,
      double maxReward,
      double probabilityError,
      double rewardError) {
    /** The error of a discounted mean in doubles and of its reward, relative to the values. */
    public double rowError() {
      return (longestRow + 2) * Rounding.UNIT + probabilityError;
    }
  }

  Tables(
      int[] pairStart,
      int[] action,
      double[] reward,
      int[] base,
      int[] pattern,
      RowPatterns patterns,
      OutcomeRewards outcomeRewards,
      Remainders remainders,
      Measures measures,
      boolean actionsAscend) {
    this.states = pairStart.length - 1;
    this.pairStart = pairStart;
    this.action = action;
    this.reward = reward;
    this.base = base;
    this.pattern = pattern;
    this.patterns = patterns;
    this.outcomeRewards = outcomeRewards;
    this.remainders = remainders;
    this.measures = measures;
    this.foundInMoves = new ConcurrentHashMap<>();
    this.byAction = actionsAscend ? new int[0] : sortByAction(pairStart, action);
  }

  /** The moves of other tables, with rewards of their own. */
  private Tables(
      Tables moves,
      double[] reward,
      OutcomeRewards outcomeRewards,
      Remainders remainders,
      Measures measures) {
    this.states = moves.states;
    this.pairStart = moves.pairStart;
    this.action = moves.action;
    this.byAction = moves.byAction;
    this.foundInMoves = moves.foundInMoves;
    this.base = moves.base;
    this.pattern = moves.pattern;
    this.patterns = moves.patterns;
    this.reward = reward;
    this.outcomeRewards = outcomeRewards;
    this.remainders = remainders;
    this.measures = measures;
  }

  /**
   * The same moves, with pairs that pay {@code high + low} whatever the outcome. The arrays are
   * taken over, and {@code low} may be short or empty.
   *
   * @param error a bound on |high + low − true reward|
   */
  public Tables withRewards(double[] high, double[] low, double error) {
    return withMeanRewards(high, low, error, new BitSet());
  }

  /** The same, where the rewards of the pairs in {@code averaged} are means of differing ones. */
  public Tables withMeanRewards(double[] high, double[] low, double error, BitSet averaged) {
    return withRewards(
        new Rewards(
            new DoubleColumn(high),
            new DoubleColumn(low),
            OutcomeRewards.averaging(averaged),
            Rounding.maxAbs(high),
            error,
            0,
            null));
  }

  /** What these tables pay. */
  public Rewards rewards() {
    return new Rewards(
        new DoubleColumn(reward),
        new DoubleColumn(remainders.rewardLow),
        outcomeRewards,
        measures.maxReward,
        measures.rewardError,
        measures.longestInput,
        null);
  }

  /** The same moves, with other rewards that were made for them. */
  public Tables withRewards(Rewards rewards) {
    return new Tables(
        this,
        rewards.high.toArray(pairs()),
        rewards.outcomes,
        remainders.withRewards(rewards.low.toArray()),
        new Measures(
            measures.transitions,
            measures.longestRow,
            Math.max(measures.longestInput, rewards.terms),
            measures.mostActions,
            measures.terminals,
            rewards.max,
            measures.probabilityError,
            rewards.error));
  }

  /**
   * Some structure of the moves, which is looked for once for all rewards and questions.
   *
   * @param finder must not look at the rewards; its result must be safe to share among threads
   */
  public <T> Optional<T> inMoves(Class<T> kind, Function<Tables, Optional<T>> finder) {
    Optional<?> found = foundInMoves.get(kind);
    if (found == null) {
      found = finder.apply(this);
      foundInMoves.put(kind, found);
    }
    return found.map(kind::cast);
  }

  /** The least |reward| other than 0, or infinity if there is none. */
  public double leastReward() {
    double least = leastReward;
    if (least == 0) {
      least = Double.POSITIVE_INFINITY;
      for (double amount : reward) {
        least = Math.abs(amount) < least && amount != 0 ? Math.abs(amount) : least;
      }
      leastReward = least;
    }
    return least;
  }

  public int pairs() {
    return action.length;
  }

  public boolean isTerminal(int state) {
    return pairStart[state] == pairStart[state + 1];
  }

  /** Whether each pair of a state has the row of the previous state's, moved on by one. */
  public boolean isShiftOfPrevious(int state) {
    int count = pairStart[state + 1] - pairStart[state];
    boolean same = state > 0 && count == pairStart[state] - pairStart[state - 1];
    for (int pair = pairStart[state]; same && pair < pairStart[state + 1]; pair++) {
      same = pattern[pair] == pattern[pair - count] && base[pair] == base[pair - count] + 1;
    }
    return same;
  }

  /** The pair of a state and an action, or a negative number if the action is not available. */
  public int pair(int state, int actionIndex) {
    int low = pairStart[state];
    int high = pairStart[state + 1] - 1;
    // Most states have the first so many actions, in their order.
    if (actionIndex >= 0 && actionIndex <= high - low && action[low + actionIndex] == actionIndex) {
      return low + actionIndex;
    }
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int pair = byAction.length == 0 ? middle : byAction[middle];
      if (action[pair] == actionIndex) {
        return pair;
      } else if (action[pair] < actionIndex) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  /** The state that a pair belongs to, found by bisection. */
  public int stateOf(int pair) {
    int low = 0;
    int high = states - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pairStart[middle + 1] > pair) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  public int first(int pair) {
    return patterns.start[pattern[pair]];
  }

  public int end(int pair) {
    return patterns.start[pattern[pair] + 1];
  }

  public int target(int pair, int entry) {
    return base[pair] + patterns.offset[entry];
  }

  public double probability(int entry) {
    return patterns.probability[entry];
  }

  /** Sets {@code total} to a row's sum with its remainders, the divisor of its true chances. */
  public DoubleDouble exactTotal(int pair, DoubleDouble total) {
    total.set(0, 0);
    for (int first = first(pair), k = first, end = end(pair); k < end; k++) {
      total.add(patterns.probability[k], remainders.probability(pair, k - first));
    }
    return total;
  }

  /** The chance that a pair moves to the given state. */
  public double probabilityOf(int pair, int next) {
    int entry = Arrays.binarySearch(patterns.offset, first(pair), end(pair), next - base[pair]);
    return entry < 0 ? 0 : patterns.probability[entry];
  }

  /** The mean of {@code values} over a pair's next states, in plain doubles. */
  public double mean(int pair, double[] values) {
    double sum = 0;
    for (int k = first(pair), end = end(pair), from = base[pair]; k < end; k++) {
      sum += patterns.probability[k] * values[from + patterns.offset[k]];
    }
    return sum;
  }

  /** Whether every outcome pays exactly 0. A fair bet doesn't. */
  public boolean paysNothing(int pair) {
    return reward[pair] == 0 && !outcomeRewards.isRandom(pair);
  }

  /** As {@link Measures#rewardError}, but 0 if all that cancels is bets that are exactly fair. */
  public double leastRewardError() {
    return outcomeRewards.cancelExactly ? 0 : measures.rewardError;
  }

  /** Receives the outcomes of a pair. */
  @FunctionalInterface
  public interface OutcomeVisitor {
    void visit(int next, double probability, double reward);
  }

  /** Visits the joint law of next state and reward, by ascending state. Entries may repeat. */
  public void forEachOutcome(int pair, OutcomeVisitor visitor) {
    int[] start = outcomeRewards.patterns(this, pair).start;
    for (int row = outcomeRewards.pattern(this, pair), k = start[row]; k < start[row + 1]; k++) {
      outcomeRewards.visit(this, pair, k, visitor);
    }
  }

  /** These tables, using the other's arrays wherever they are equal; the other if all are. */
  public Tables sharing(Tables other) {
    boolean sameMoves =
        Arrays.equals(pairStart, other.pairStart)
            && Arrays.equals(action, other.action)
            && Arrays.equals(base, other.base)
            && Arrays.equals(pattern, other.pattern)
            && patterns.sameAs(other.patterns);
    if (!sameMoves) {
      return this;
    }
    if (Arrays.equals(reward, other.reward)
        && measures.equals(other.measures)
        && outcomeRewards.sameAs(other.outcomeRewards)
        && remainders.sameAs(other.remainders)) {
      return other;
    }
    return new Tables(other, reward, outcomeRewards, remainders, measures);
  }

  private static int[] sortByAction(int[] pairStart, int[] action) {
    long[] keys = new long[action.length];
    Arrays.setAll(keys, pair -> (long) action[pair] << 32 | pair);
    for (int s = 0; s + 1 < pairStart.length; s++) {
      Arrays.sort(keys, pairStart[s], pairStart[s + 1]);
    }
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }
}
