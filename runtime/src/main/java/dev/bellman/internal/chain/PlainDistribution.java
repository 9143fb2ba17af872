package dev.bellman.internal.chain;

import static dev.bellman.internal.chain.NonNegativeMatrix.ONE;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.graph.RowMerger;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.DoublePredicate;

/**
 * The distribution x P^t of a chain whose steps are all alike, in plain doubles. Nothing is
 * subtracted, so each step adds a small relative error. Thread-safe.
 *
 * <p>States are numbered as a breadth-first search from the start meets them, so an early step
 * works only on a prefix. And once a step changes no chance by more than a share η, no later one
 * does, since P has no negative entry. So the last m steps are skipped if m η is small enough.
 */
public final class PlainDistribution {
  private static final int STEPS_BETWEEN_CHECKS = 4;
  private static final int MOST_ENTRIES_GUESSED = 1 << 19;

  /** Skipping steps may add at most this to the error. A guess, on which no proof rests. */
  private static final double MOST_SKIPPED = 1e-9;

  /**
   * The chances after some steps, on the way to the step that was asked for.
   *
   * @param change the largest share by which the last step changed one; infinite if not known
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Iterate(int asked, int step, double[] mass, double change) {}

  private final int states;

  /** The state at each position. */
  private final int[] order;

  /** For each position, how many are met by the time that its successors are. */
  private final int[] met;

  private final int starts;
  private final SlicedRows inflow;
  private final double stepError;
  private final Iterate first;

  /** Carrying on from it gives the same bits as starting again. */
  private volatile Iterate latest;

  public PlainDistribution(Tables tables, PolicyTable policy, TransientDistribution start) {
    states = tables.states;
    order = new int[states];
    met = new int[states];
    int[] position = new int[states];
    int size = 0;
    for (int s = 0; s < states; s++) {
      position[s] = start.mass.high[s] > 0 ? size : -1;
      order[size] = s;
      size += position[s] < 0 ? 0 : 1;
    }
    starts = size;
    long likely = tables.measures.transitions() / Math.max(1, tables.pairs()) + 1;
    RowMerger rows = new RowMerger(states, (int) Math.min(likely * states, MOST_ENTRIES_GUESSED));
    for (int i = 0; i < size; i++) {
      size = addRow(tables, policy, order[i], position, size, rows);
      rows.endRow();
      met[i] = size;
    }
    int[] rowStart = Arrays.copyOf(rows.start, size + 1);
    inflow = new SlicedRows(size, rowStart, rows.columns(), rows.weights());
    double mixing = policy.error + (tables.measures.mostActions() + 1) * Rounding.UNIT;
    stepError = inflow.error + tables.measures.probabilityError() + mixing;
    double[] mass = inflow.newVector();
    for (int i = 0; i < starts; i++) {
      mass[i] = start.mass.high[order[i]] * ONE;
    }
    latest = first = new Iterate(0, 0, mass, Double.POSITIVE_INFINITY);
  }

  /** Numbers the successors that are new, and returns how many states have a position then. */
  private int addRow(
      Tables tables, PolicyTable policy, int s, int[] position, int known, RowMerger rows) {
    int size = known;
    if (tables.isTerminal(s)) {
      rows.add(position[s], 1);
    }
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      double weight = policy.weight[pair];
      if (weight > 0) {
        for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
          int next = tables.target(pair, k);
          if (position[next] < 0) {
            order[size] = next;
            position[next] = size++;
          }
          rows.add(position[next], weight * tables.probability(k));
        }
      }
    }
    return size;
  }

  /** The bound at step t, if the steps that are skipped change no chance by more than a share. */
  public double error(int t, double skipped) {
    return Rounding.up(Math.expm1(t * stepError + skipped + 4 * Rounding.UNIT));
  }

  /**
   * The chances at step t.
   *
   * @param willDo accepts the bounds that meet the tolerance
   */
  public CertifiedValues at(int t, DoublePredicate willDo, Budget budget) {
    Iterate known = latest;
    Iterate from = known.asked <= t ? known : first;
    double[] now = from.mass.clone();
    double[] next = new double[now.length];
    double change = from.change;
    int step = from.step;
    int reached = starts;
    for (int k = 0; k < step && reached < now.length - 1; k++) {
      reached = met[reached - 1];
    }
    try (Team team = new Team(budget.threads)) {
      while (step < t && !maySkip(t, change * (t - step), willDo)) {
        budget.allowIteration(Long.MAX_VALUE);
        reached = met[reached - 1];
        inflow.multiply(now, next, reached, team);
        change =
            ++step % STEPS_BETWEEN_CHECKS == 0
                ? change(now, next, MOST_SKIPPED / Math.max(1, t - step))
                : Double.POSITIVE_INFINITY;
        double[] spare = now;
        now = next;
        next = spare;
        budget.advanced(Double.POSITIVE_INFINITY, (double) (step - from.step) / (t - from.step));
      }
    }
    latest = new Iterate(t, step, now, change);
    double[] chances = new double[states];
    for (int i = 0; i < reached; i++) {
      chances[order[i]] = Math.min(1, now[i] / ONE);
    }
    return new CertifiedValues(
        chances, error(t, step < t ? change * (t - step) : 0), new int[0], 0);
  }

  private boolean maySkip(int t, double skipped, DoublePredicate willDo) {
    return skipped <= MOST_SKIPPED && willDo.test(error(t, skipped));
  }

  /** The largest share by which an entry differs, or infinity as soon as one passes a limit. */
  private static double change(double[] before, double[] after, double limit) {
    double largest = 0;
    for (int i = before.length - 1; i >= 0; i--) {
      double difference = Math.abs(after[i] - before[i]);
      if (difference > largest * before[i]) {
        largest = Rounding.up(difference / before[i]);
        if (largest > limit) {
          return Double.POSITIVE_INFINITY;
        }
      }
    }
    return largest;
  }
}
