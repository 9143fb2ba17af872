package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PairSelection;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tables with a mean time for each pair. That is all that the long run depends on, whether the
 * model was given in steps, rates or durations.
 */
public final class SemiMarkovModel {
  /** Up to so many transitions, the last digits of an answer cost next to nothing. */
  public static final int MAX_SMALL_TRANSITIONS = 20_000;

  /** How far below the rounding of a policy's rates double-double can be relied on to prove. */
  private static final double BEYOND_DOUBLES = 0x1p-17;

  public final Tables tables;

  /** A bound on the relative error of each time and probability, taken with its remainder. */
  final double entryError;

  /** The largest |reward| per unit of time. */
  public final double maxRate;

  final double minTime;

  /** Null if every step takes 1. */
  private final @Nullable WideVector times;

  private SemiMarkovModel(Tables tables, @Nullable WideVector times, double inheritedError) {
    this.tables = tables;
    this.times = times;
    entryError = inheritedError + PreciseBackup.relativeError(tables);
    double rate = 0;
    double least = times == null ? 1 : Double.POSITIVE_INFINITY;
    for (int pair = 0; times != null && pair < tables.pairs(); pair++) {
      rate = Math.max(rate, Math.abs(tables.reward[pair]) / times.high[pair]);
      least = Math.min(least, times.high[pair]);
    }
    maxRate = times == null ? Rounding.maxAbs(tables.reward) : rate;
    minTime = least;
  }

  public static SemiMarkovModel of(Tables tables, @Nullable Timing timing) {
    if (timing == null) {
      return new SemiMarkovModel(tables, null, 0);
    }
    WideVector times = new WideVector(tables.pairs());
    for (int pair = 0; pair < tables.pairs(); pair++) {
      times.set(pair, timing.time(pair), timing.timeLow(pair));
    }
    return new SemiMarkovModel(tables, times, timing.error());
  }

  /** This model with the rewards of other tables, which have the same moves. */
  public SemiMarkovModel paying(Tables rewards) {
    return new SemiMarkovModel(rewards, times, entryError);
  }

  /** The model of plain steps whose tables were computed from these, and so carry their errors. */
  SemiMarkovModel derived(Tables steps) {
    return new SemiMarkovModel(steps, null, entryError);
  }

  boolean isSmall() {
    return tables.measures.transitions() <= MAX_SMALL_TRANSITIONS;
  }

  boolean isTimed() {
    return times != null;
  }

  boolean hasTimesOf(SemiMarkovModel other) {
    return times != null && other.times != null && Arrays.equals(times.high, other.times.high);
  }

  public double time(int pair) {
    return times == null ? 1 : times.high[pair];
  }

  double timeLow(int pair) {
    return times == null ? 0 : times.low[pair];
  }

  /** A bound on the error of any reward per unit of time that is due to the stored rewards. */
  double rateError() {
    return Rounding.up(tables.measures.rewardError() / minTime);
  }

  /** Lets a gain of 0 be proved to within the rounding of the smallest rate. */
  Tolerance nearZero(Tolerance tolerance) {
    double least = Double.POSITIVE_INFINITY;
    for (int pair = 0; pair < tables.pairs(); pair++) {
      double rate = Math.abs(rate(pair));
      least = rate < least && rate > 0 ? rate : least;
    }
    return tolerance.nearZero(Math.min(least, maxRate), rateError());
  }

  /** The bound that will do for a gain near 0, once rounding allows the given policy no better. */
  double accepted(Tolerance tolerance, int[] choice) {
    double terms = Math.max(largestRate(choice), cancellingRate());
    return nearZero(tolerance).nearZero(BEYOND_DOUBLES * terms, 0).accepted(0);
  }

  /**
   * The errors of the stored numbers move a gain in proportion to the policy's mean |rate|. Since
   * |r| = r + 2 max(−r, 0), and likewise for −r, that is at most |gain| plus twice this. So a huge
   * penalty doesn't count.
   */
  double cancellingRate() {
    DoubleSummaryStatistics rates =
        IntStream.range(0, tables.pairs()).mapToDouble(this::rate).summaryStatistics();
    return Math.max(0, Math.min(rates.getMax(), -rates.getMin()));
  }

  /** The largest |reward| per unit of time of a policy's pairs. */
  double largestRate(int[] choice) {
    double largest = 0;
    for (int pair : choice) {
      largest = pair < 0 ? largest : Math.max(largest, Math.abs(rate(pair)));
    }
    return largest;
  }

  /** The reward per unit of time. */
  double rate(int pair) {
    return perTime(pair, tables.reward[pair]);
  }

  double perTime(int pair, double amount) {
    return times == null ? amount : amount / times.high[pair];
  }

  /** The first pair of each state, or −1 in a terminal one. */
  public int[] firstPairs() {
    int[] first = new int[tables.states];
    for (int s = 0; s < first.length; s++) {
      first[s] = tables.isTerminal(s) ? -1 : tables.pairStart[s];
    }
    return first;
  }

  /** The model in which each state's only pair is the policy's mixture of its pairs. */
  public SemiMarkovModel under(PolicyTable policy) {
    int[] choice = policy.choice(tables);
    if (choice == null) {
      return mixed(policy);
    }
    return new SemiMarkovModel(PairSelection.of(tables, choice), timesOf(choice), entryError);
  }

  private SemiMarkovModel mixed(PolicyTable policy) {
    TableBuilder builder = new TableBuilder(tables.states);
    WideVector meanTimes = new WideVector(tables.states - tables.measures.terminals());
    DoubleDouble chance = new DoubleDouble();
    DoubleDouble term = new DoubleDouble();
    Row row = new Row();
    for (int s = 0, mixture = 0; s < tables.states; s++) {
      row.clear();
      DoubleDouble total = totalChance(tables, policy, s);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (policy.weights()[pair] > 0) {
          chance.set(policy.weights()[pair], policy.low(pair)).divide(total);
          product(term, chance, time(pair), timeLow(pair));
          meanTimes.add(mixture, term.high(), term.low());
          addOutcomes(row, pair, chance.divide(tables.exactTotal(pair, term)), next -> next);
        }
      }
      if (row.size() > 0) {
        builder.addPair(0, row);
        mixture++;
      }
      builder.endState();
    }
    return new SemiMarkovModel(builder.build(), times == null ? null : meanTimes, 2 * entryError)
        .paying(tables, policy);
  }

  /**
   * This chain with other rewards, and without building its rows again.
   *
   * @param whole has the moves of the model whose {@link #under} gave this chain
   */
  public SemiMarkovModel paying(Tables whole, PolicyTable policy) {
    if (policy.isCertain()) {
      return paying(PairSelection.of(whole, Objects.requireNonNull(policy.choice(whole))));
    }
    WideVector rewards = new WideVector(tables.pairs());
    DoubleDouble chance = new DoubleDouble();
    DoubleDouble term = new DoubleDouble();
    double cancelled = 0;
    for (int s = 0; s < tables.states; s++) {
      double gained = 0;
      double lost = 0;
      DoubleDouble total = totalChance(whole, policy, s);
      for (int pair = whole.pairStart[s]; pair < whole.pairStart[s + 1]; pair++) {
        if (policy.weights()[pair] > 0) {
          chance.set(policy.weights()[pair], policy.low(pair)).divide(total);
          product(term, chance, whole.reward[pair], whole.remainders.reward(pair));
          rewards.add(tables.pairStart[s], term.high(), term.low());
          gained += Math.max(0, term.high());
          lost += Math.max(0, -term.high());
        }
      }
      cancelled = Math.max(cancelled, 2 * Math.min(gained, lost));
    }
    // Where nothing cancels, a mean reward has a relative error like that of a mean time.
    double relative = entryError + 2 * PreciseBackup.relativeError(whole);
    double error =
        whole.measures.rewardError() + relative * whole.measures.mostActions() * cancelled;
    return new SemiMarkovModel(
        tables.withRewards(rewards.high, rewards.low, Rounding.up(error)), times, relative);
  }

  private static DoubleDouble totalChance(Tables tables, PolicyTable policy, int s) {
    DoubleDouble total = new DoubleDouble();
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      total.add(policy.weights()[pair], policy.low(pair));
    }
    return total;
  }

  /**
   * A closed part of this model, numbered on its own.
   *
   * @param states ascending
   * @param pairs ascending, and at least one for each of the states
   * @param place gives each of the states its number in the part
   */
  SemiMarkovModel part(int[] states, int[] pairs, IntUnaryOperator place) {
    TableBuilder builder = new TableBuilder(states.length);
    WideVector rewards = new WideVector(pairs.length);
    DoubleDouble one = new DoubleDouble().set(1, 0);
    Row row = new Row();
    int next = 0;
    for (int s : states) {
      for (; next < pairs.length && pairs[next] < tables.pairStart[s + 1]; next++) {
        int pair = pairs[next];
        row.clear();
        addOutcomes(row, pair, one, place);
        builder.addPair(pair - tables.pairStart[s], row);
        rewards.set(next, tables.reward[pair], tables.remainders.reward(pair));
      }
      builder.endState();
    }
    return new SemiMarkovModel(
        builder.build().withRewards(rewards.high, rewards.low, tables.measures.rewardError()),
        timesOf(pairs),
        entryError);
  }

  /**
   * Adds a pair's probabilities, times a factor and with their remainders, to a row.
   *
   * @param target renumbers a next state; a negative number leaves the outcome out
   */
  void addOutcomes(Row row, int pair, DoubleDouble factor, IntUnaryOperator target) {
    DoubleDouble term = new DoubleDouble();
    for (int first = tables.first(pair), k = first; k < tables.end(pair); k++) {
      int next = target.applyAsInt(tables.target(pair, k));
      if (next >= 0) {
        product(
            term, factor, tables.probability(k), tables.remainders.probability(pair, k - first));
        // A product that underflows must stay possible.
        row.add(next, Math.max(term.high(), Double.MIN_VALUE), 0);
        if (term.low() != 0) {
          row.add(next, term.low(), 0);
        }
      }
    }
  }

  /**
   * How far the errors of the stored probabilities and times can move any gain, as a share of the
   * largest reward per unit of time. By the Markov chain tree theorem, each long-run chance is a
   * ratio of sums of products with one entry from each state's row. So relative errors of ε(s) in
   * the rows change it by a factor within exp(±2 Σ ε), and a ratio of two means by twice that.
   */
  double sensitivity() {
    double least = 1;
    for (double probability : tables.patterns.probability) {
      least = probability > 0 ? Math.min(least, probability) : least;
    }
    double underflow = 4 * tables.measures.longestInput() * (Double.MIN_VALUE / least);
    double sum = (tables.states + 1.0) * (2 * entryError + underflow);
    return Rounding.up(Math.expm1(4 * sum));
  }

  /** The times of some pairs, among which −1 stands for none. */
  private @Nullable WideVector timesOf(int[] pairs) {
    if (times == null) {
      return null;
    }
    int[] taken =
        tables.measures.terminals() == 0
            ? pairs
            : IntStream.of(pairs).filter(pair -> pair >= 0).toArray();
    WideVector chosen = new WideVector(taken.length);
    for (int i = 0; i < taken.length; i++) {
      chosen.set(i, time(taken[i]), timeLow(taken[i]));
    }
    return chosen;
  }

  private static void product(DoubleDouble into, DoubleDouble factor, double high, double low) {
    into.set(0, 0).addProduct(factor.high(), factor.low(), high, low);
  }
}
