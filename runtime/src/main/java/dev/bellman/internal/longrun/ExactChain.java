package dev.bellman.internal.longrun;

import static dev.bellman.internal.longrun.ExactModel.over;

import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.linear.SparseGth;
import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A deterministic policy's equations in an {@link ExactModel}, solved to as many digits as its
 * slowness calls for: exact residuals, and corrections from {@link SparseGth}.
 */
final class ExactChain {
  /** Gains and values are right to so many bits of the largest rate, which is beyond the tables. */
  static final int BITS = 200;

  /** A correction gains about 40 bits. Refinement that gains less than this has failed. */
  private static final int MIN_BITS_GAINED = 4;

  private static final int WORK_PER_ENTRY = 50;

  /** By state, the time of its step; 0 in a terminal state. */
  final Dyadic[] time;

  /** A proved bound on the expected time until a reference state. */
  final Dyadic longestTime;

  private final ExactModel numbers;
  private final Tables tables;
  private final int[] choice;
  private final RecurrentClasses classes;
  private final Budget budget;

  /** Each state's number in the elimination, where all references are 0. */
  private final int[] node;

  private final SparseGth elimination;
  private final Dyadic[] timeToReference;

  /** The bits of the longest time, in steps. */
  private final int slowness;

  /** The solution of g τ + h = r + P h and g = P g in which h is 0 at the references. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Poisson(Dyadic[] gain, Dyadic[] values) {}

  ExactChain(ExactModel numbers, int[] choice, RecurrentClasses classes, Budget budget) {
    this.numbers = numbers;
    this.tables = numbers.model().tables;
    this.choice = choice;
    this.classes = classes;
    this.budget = budget;
    time = byState(numbers::time);
    node = new int[tables.states];
    int nodes = 1;
    for (int s = 0; s < tables.states; s++) {
      node[s] = classes.isReference(s) ? 0 : nodes++;
    }
    elimination = new SparseGth(nodes, budget);
    moving().forEach(this::addRow);
    elimination.factor();
    Dyadic[] until = zeros();
    // If each step is counted to within a half, so is their sum.
    refine(
        moving().toArray(), s -> time[s].plus(drift(s, until)), -2, 0, e -> add(until, solve(e)));
    timeToReference = until;
    longestTime =
        Arrays.stream(until).reduce(Dyadic.ZERO, (a, b) -> a.exceeds(b) ? a : b).scaled(1);
    slowness = Math.max(0, longestTime.magnitude() - Math.getExponent(numbers.model().minTime));
  }

  /** A number for each state's pair; 0 in a terminal state. */
  Dyadic[] byState(IntFunction<Dyadic> ofPair) {
    return Arrays.stream(choice)
        .mapToObj(pair -> pair < 0 ? Dyadic.ZERO : ofPair.apply(pair))
        .toArray(Dyadic[]::new);
  }

  Poisson poisson(Dyadic[] reward) {
    Dyadic[] gain = zeros();
    Dyadic[] values = zeros();
    int[] live = IntStream.range(0, tables.states).filter(s -> choice[s] >= 0).toArray();
    int rate =
        Arrays.stream(live)
            .filter(s -> reward[s].signum() != 0)
            .map(s -> over(reward[s], time[s]).magnitude())
            .max()
            .orElse(0);
    int goal = rate - BITS - slowness;
    int[] classOf = classes.groups.groupOf;
    IntFunction<Dyadic> residual =
        s -> reward[s].minus(gain[s].times(time[s])).plus(drift(s, values));
    int[] recurrent = Arrays.stream(live).filter(s -> classOf[s] >= 0).toArray();
    refine(recurrent, residual, goal, rate, e -> correctClasses(e, gain, values));
    int[] others = Arrays.stream(live).filter(s -> classOf[s] < 0).toArray();
    Arrays.stream(others).forEach(s -> gain[s] = gain[classes.reference(0)]);
    // An error in each step's change of gain adds up over the time until the reference.
    int gainGoal = rate - BITS - slowness - Math.max(0, longestTime.magnitude());
    refine(others, s -> drift(s, gain), gainGoal, rate, e -> add(gain, solve(e)));
    refine(others, residual, goal, rate, e -> add(values, solve(e)));
    return new Poisson(gain, values);
  }

  /**
   * What follows from some mass, within {@link #visitError}: at each reference the arrivals, and
   * elsewhere the visits over the total of the state's weights.
   */
  Dyadic[] visits(Dyadic[] mass) {
    Dyadic[] byNode = elimination.solveTransposed(byNode(mass));
    Dyadic[] arrivals = mass.clone();
    moving().forEach(s -> spread(s, byNode[node[s]], arrivals));
    Arrays.setAll(arrivals, s -> node[s] == 0 ? arrivals[s] : byNode[node[s]]);
    return arrivals;
  }

  /** A bound on the relative error of each entry of {@link #visits}. */
  double visitError() {
    return elimination.relativeError();
  }

  /** Adds a multiple of a state's weights to the mass of its next states. */
  void spread(int state, Dyadic factor, Dyadic[] mass) {
    int pair = choice[state];
    for (int k = tables.first(pair); k < tables.end(pair); k++) {
      int next = tables.target(pair, k);
      mass[next] = mass[next].plus(factor.times(numbers.weight(pair, k)));
    }
  }

  Dyadic[] zeros() {
    Dyadic[] zeros = new Dyadic[tables.states];
    Arrays.fill(zeros, Dyadic.ZERO);
    return zeros;
  }

  /** The step of {@link PoissonEquation}, in each class. */
  private void correctClasses(Dyadic[] residual, Dyadic[] gain, Dyadic[] values) {
    Groups groups = classes.groups;
    Dyadic[] total = solve(residual);
    for (int c = 0; c < groups.count; c++) {
      int home = classes.reference(c);
      if (choice[home] >= 0) {
        Dyadic error =
            over(
                residual[home].plus(drift(home, total)),
                time[home].plus(drift(home, timeToReference)));
        groups
            .members(c)
            .forEach(
                s -> {
                  gain[s] = gain[s].plus(error);
                  values[s] = values[s].plus(total[s].minus(error.times(timeToReference[s])));
                });
      }
    }
  }

  /**
   * Corrects until each state's residual for a unit of time is below 2^(goal + 1).
   *
   * @param rate the bits of the first residuals
   */
  private void refine(
      int[] states, IntFunction<Dyadic> residual, int goal, int rate, Consumer<Dyadic[]> correct) {
    // The first correction can raise the residuals by as much as the chain is slow.
    for (int round = 0, highest = rate; ; round++) {
      Dyadic[] residuals = zeros();
      int bits = Integer.MIN_VALUE;
      for (int s : states) {
        residuals[s] = residual.apply(s);
        if (residuals[s].signum() != 0) {
          bits = Math.max(bits, residuals[s].magnitude() - time[s].magnitude());
        }
      }
      if (bits <= goal) {
        return;
      }
      highest = round < 3 ? Math.max(highest, bits) : highest;
      if (round > 3 + (highest - goal) / MIN_BITS_GAINED) {
        throw new Stopped(Stopped.Reason.STALL);
      }
      budget.spend(WORK_PER_ENTRY * (1 + (highest - goal) / 1000L) * tables.measures.transitions());
      budget.allowWork(SparseGth.MAX_DEFAULT_WORK);
      correct.accept(residuals);
    }
  }

  private void addRow(int state) {
    int pair = choice[state];
    Dyadic stopping = Dyadic.ZERO;
    for (int k = tables.first(pair); k < tables.end(pair); k++) {
      int next = node[tables.target(pair, k)];
      if (next == 0) {
        stopping = stopping.plus(numbers.weight(pair, k));
      } else if (next != node[state]) {
        elimination.add(node[state], next, numbers.weight(pair, k));
      }
    }
    if (stopping.signum() > 0) {
      elimination.add(node[state], 0, stopping);
    }
  }

  private Dyadic[] solve(Dyadic[] rhs) {
    Dyadic[] byNode = elimination.solve(byNode(rhs));
    return Arrays.stream(node).mapToObj(n -> byNode[n]).toArray(Dyadic[]::new);
  }

  private Dyadic[] byNode(Dyadic[] byState) {
    Dyadic[] byNode = new Dyadic[tables.states - classes.groups.count + 1];
    byNode[0] = Dyadic.ZERO;
    moving().forEach(s -> byNode[node[s]] = byState[s]);
    return byNode;
  }

  private IntStream moving() {
    return IntStream.range(0, tables.states).filter(s -> node[s] > 0);
  }

  private Dyadic drift(int state, Dyadic[] x) {
    return numbers.drift(state, choice[state], x);
  }

  private static void add(Dyadic[] sum, Dyadic[] term) {
    Arrays.setAll(sum, s -> sum[s].plus(term[s]));
  }
}
