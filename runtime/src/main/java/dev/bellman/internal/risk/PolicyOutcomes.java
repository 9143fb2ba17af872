package dev.bellman.internal.risk;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes that a policy meets from its start, step by step, and the sizes of their rewards.
 */
public final class PolicyOutcomes {
  /** Receives an outcome, with its chance once the pair is taken. */
  @FunctionalInterface
  public interface PairVisitor {
    void visit(int pair, int next, double chance, double reward);
  }

  final StepTables steps;
  final double discount;
  final OptionalInt horizon;
  final Row start;

  /** The largest |reward| or |final value|. */
  double largest;

  /** The greatest number of which all of those are whole multiples; 0 if all are 0. */
  double unit;

  /** The most outcomes of one state. */
  int longest;

  /** Bounds, for any state, the sum of |chance − true chance| over its outcomes. */
  double chanceError;

  private final List<PolicyTable> policy = new ArrayList<>();

  /** The states that are not terminal at each step. The last set stands for all later steps. */
  private final List<BitSet> reached = new ArrayList<>();

  /** The outcomes of the steps that were searched. */
  private long seen;

  private @Nullable CommunicatingClasses classes;

  /**
   * Searches from the start.
   *
   * @param varies whether the policy's table differs between steps
   */
  public PolicyOutcomes(
      StepTables steps,
      double discount,
      OptionalInt horizon,
      Row start,
      IntFunction<PolicyTable> tables,
      boolean varies,
      Budget budget) {
    this.steps = steps;
    this.discount = discount;
    this.horizon = horizon;
    this.start = start;
    longest = start.size();
    BitSet now = new BitSet();
    IntStream.range(0, start.size()).map(start::target).filter(this::isLive).forEach(now::set);
    if (!horizon.isPresent()) {
      policy.add(tables.apply(0));
      boolean[] ever = classes().reachedFrom(now::get);
      IntStream.range(0, ever.length).filter(s -> ever[s] && isLive(s)).forEach(now::set);
    }
    for (int t = 0; t < horizon.orElse(1); t++) {
      budget.checkClock();
      if (varies || policy.isEmpty()) {
        policy.add(tables.apply(t));
      }
      reached.add(now);
      now = successors(t, now);
      if (!varies && now.equals(reached.get(t))) {
        break;
      }
    }
    reached.add(now);
    now.stream().filter(s -> horizon.isPresent()).forEach(s -> note(steps.finalValue(s)));
  }

  /** Without a horizon, the outcomes of so many steps and nothing after them. */
  PolicyOutcomes first(int count, Budget budget) {
    StepTables alike = StepTables.of(List.of(steps.tables(0)), false, new double[0]);
    return new PolicyOutcomes(
        alike, discount, OptionalInt.of(count), start, this::policy, false, budget);
  }

  public PolicyTable policy(int t) {
    return policy.get(Math.min(t, policy.size() - 1));
  }

  /** About the outcomes of one step. */
  double meanCount() {
    return seen / (reached.size() - 1.0);
  }

  public double largest() {
    return largest;
  }

  /** The relative error of a mean over a state's outcomes, of numbers that are not negative. */
  public double sumError() {
    return chanceError + (2.0 * longest + 8) * Rounding.UNIT;
  }

  public BitSet reached(int t) {
    return reached.get(horizon.isPresent() ? Math.min(t, reached.size() - 1) : 0);
  }

  /** Visits the outcomes of a state, with the policy's chances multiplied in. */
  void forEach(int t, int state, Tables.OutcomeVisitor visitor) {
    PolicyTable table = policy(t);
    forEachByPair(
        t, state, (pair, next, p, reward) -> visitor.visit(next, table.weight(pair) * p, reward));
  }

  /** Visits the outcomes of the pairs that the policy takes in a state. */
  public void forEachByPair(int t, int state, PairVisitor visitor) {
    Tables tables = steps.tables(t);
    PolicyTable table = policy(t);
    for (int pair = table.first(tables, state); pair < table.end(tables, state); pair++) {
      int taken = pair;
      if (table.weight(pair) > 0) {
        tables.forEachOutcome(pair, (next, p, reward) -> visitor.visit(taken, next, p, reward));
      }
    }
  }

  /** Without a horizon, marks the states that can come to a reward whose sign is not the given. */
  boolean[] mayOppose(int sign) {
    BitSet opposing = new BitSet();
    for (int s : reached(0).stream().toArray()) {
      forEach(0, s, (next, p, reward) -> opposing.set(s, opposing.get(s) || sign * reward < 0));
    }
    return reaching(opposing::get);
  }

  /** Without a horizon, the states that are reached and from which more can be paid. */
  public BitSet paying() {
    boolean[] losing = mayOppose(1);
    boolean[] gaining = mayOppose(-1);
    BitSet paying = new BitSet();
    reached(0).stream().filter(s -> losing[s] || gaining[s]).forEach(paying::set);
    return paying;
  }

  boolean[] reaching(IntPredicate goal) {
    return classes().reaching(goal);
  }

  /** The sum of the discounts of all steps, and of the final value, at most. */
  public double length() {
    double count = horizon.isPresent() ? horizon.getAsInt() + 1.0 : Double.POSITIVE_INFINITY;
    return Math.min(count, 1 / (1 - discount));
  }

  /** Bounds the size of a return. */
  double maxReturn() {
    return Rounding.up(largest * length());
  }

  Chain chain() {
    return Chain.of(steps.tables(0), policy.get(0));
  }

  private CommunicatingClasses classes() {
    if (classes == null) {
      classes = new CommunicatingClasses(chain());
    }
    return classes;
  }

  private BitSet successors(int t, BitSet states) {
    BitSet next = new BitSet();
    for (int s : states.stream().toArray()) {
      int[] count = {0};
      forEach(
          t,
          s,
          (target, p, reward) -> {
            next.set(target, isLive(target));
            note(reward);
            count[0]++;
          });
      longest = Math.max(longest, count[0]);
      seen += count[0];
    }
    Tables.Measures measures = steps.tables(t).measures;
    // Outcomes that pay differently are stored one by one, each with a rounding of its own.
    double rowError = measures.probabilityError() + (measures.longestInput() + 3) * Rounding.UNIT;
    chanceError = Math.max(chanceError, rowError + policy.get(policy.size() - 1).error);
    return next;
  }

  private boolean isLive(int state) {
    return !steps.tables(0).isTerminal(state);
  }

  /** Euclid's algorithm, which is exact on doubles. */
  private void note(double amount) {
    double rest = Math.abs(amount);
    largest = Math.max(largest, rest);
    while (rest > 0) {
      double smaller = unit % rest;
      unit = rest;
      rest = smaller;
    }
  }
}
