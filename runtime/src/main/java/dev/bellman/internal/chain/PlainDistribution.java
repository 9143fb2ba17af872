package dev.bellman.internal.chain;

import static dev.bellman.internal.chain.NonNegativeMatrix.ONE;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.horizon.Settling;
import dev.bellman.internal.kernels.SlicedRows;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * The distribution x P^t of a chain whose steps are all alike, in plain doubles. Nothing is
 * subtracted, so each step adds a small relative error. Thread-safe.
 *
 * <p>Only the states within t steps of the start take part, numbered as a breadth-first search
 * meets them. A step works only where there is mass, and steps end once the chances are {@link
 * Settling settled}.
 */
public final class PlainDistribution {
  private static final int STEPS_BETWEEN_CHECKS = 4;

  /**
   * The chances after some steps, on the way to the step that was asked for.
   *
   * @param change the largest share by which the last step changed one; infinite if not known
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Iterate(int asked, int step, double[] mass, double change) {}

  private final Tables tables;
  private final PolicyTable policy;
  private final double[] start;
  private volatile @Nullable Region region;

  public PlainDistribution(Tables tables, PolicyTable policy, TransientDistribution start) {
    this.tables = tables;
    this.policy = policy;
    this.start = start.mass.high;
  }

  /** The bound at step t, if the steps that are skipped change no chance by more than a share. */
  public double error(int t, double skipped) {
    Region near = within(t);
    // So that it doesn't depend on how far earlier questions have looked.
    int longest = t <= near.depth ? Integer.MAX_VALUE : near.mostSources;
    double mixing = policy.error + (tables.measures.mostActions() + 1) * Rounding.UNIT;
    double stepError = SlicedRows.error(longest) + tables.measures.probabilityError() + mixing;
    return Rounding.up(Math.expm1(t * stepError + skipped + 4 * Rounding.UNIT));
  }

  /**
   * The chances at step t.
   *
   * @param willDo accepts the bounds that meet the tolerance
   */
  public CertifiedValues at(int t, DoublePredicate willDo, Budget budget) {
    Region near = within(t);
    Iterate known = near.latest;
    Iterate from = known.asked <= t ? known : near.first;
    double[] now = from.mass.clone();
    double[] next = new double[now.length];
    double[] none = new double[now.length];
    double change = from.change;
    int step = from.step;
    // The zones with mass in the inputs that made each vector. Rows that read them must be redone.
    long behindNow = SlicedRows.ALL_ZONES;
    long behindNext = 0;
    try (Team team = new Team(budget.threads)) {
      while (step < t && !maySkip(t, change * (t - step), willDo)) {
        budget.allowIteration(Long.MAX_VALUE);
        long held = near.inflow.differing(now, none);
        near.inflow.multiply(1, now, next, held | behindNext, team);
        behindNext = behindNow;
        behindNow = held;
        change = Double.POSITIVE_INFINITY;
        if (++step % STEPS_BETWEEN_CHECKS == 0) {
          NonNegativeMatrix.dropNegligible(next);
          change = Settling.change(now, next, t - step);
        }
        double[] spare = now;
        now = next;
        next = spare;
        budget.stepped(now.length, (double) (step - from.step) / (t - from.step));
      }
    }
    near.latest = new Iterate(t, step, now, change);
    double[] chances = new double[tables.states];
    for (int i = 0; i < near.size; i++) {
      chances[near.order[i]] = Math.min(1, now[near.place[i]] / ONE);
    }
    return new CertifiedValues(
        chances, error(t, step < t ? change * (t - step) : 0), new int[0], 0);
  }

  private boolean maySkip(int t, double skipped, DoublePredicate willDo) {
    return skipped <= Settling.MOST_SKIPPED && willDo.test(error(t, skipped));
  }

  private Region within(int steps) {
    Region known = region;
    if (known == null || (known.depth < steps && known.inner < known.size)) {
      region = known = new Region(Math.max(steps, known == null ? 0 : 2L * known.depth));
    }
    return known;
  }

  /** The states within some steps of the start, and the moves into them. */
  private final class Region {
    /** The states in the order in which they were met, and the place of each in a vector. */
    final int[] order = new int[tables.states];

    final int[] place;
    final SlicedRows inflow;
    final Iterate first;
    int size;

    /** So many have had their moves followed. */
    int inner;

    int depth;
    int mostSources;

    /** Carrying on from it gives the same bits as starting again. */
    volatile Iterate latest;

    Region(long steps) {
      // By state: its number in the order, and one more than that of the last state to move there.
      int[] number = new int[tables.states];
      int[] lastSource = new int[tables.states];
      int[] sources = new int[tables.states];
      Arrays.fill(number, -1);
      for (int s = 0; s < start.length; s++) {
        if (start[s] > 0) {
          number[s] = size;
          order[size++] = s;
        }
      }
      int starts = size;
      for (; depth < steps && inner < size; depth++) {
        for (int end = size; inner < end; inner++) {
          follow(order[inner], number, lastSource, sources);
        }
      }
      int[] length = Arrays.copyOf(sources, size);
      place = SlicedRows.sort(length);
      inflow = new SlicedRows(length, size);
      for (int i = 0; i < size; i++) {
        number[order[i]] = place[i];
        mostSources = Math.max(mostSources, length[i]);
      }
      for (int i = 0; i < inner; i++) {
        addMoves(order[i], number);
      }
      double[] mass = inflow.newVector();
      for (int i = 0; i < starts; i++) {
        mass[place[i]] = start[order[i]] * ONE;
      }
      latest = first = new Iterate(0, 0, mass, Double.POSITIVE_INFINITY);
    }

    /** Numbers the successors that are new, and counts this state among their sources. */
    private void follow(int s, int[] number, int[] lastSource, int[] sources) {
      sources[inner] += tables.isTerminal(s) ? 1 : 0;
      for (int pair = policy.first(tables, s), last = policy.end(tables, s); pair < last; pair++) {
        int end = policy.weight(pair) > 0 ? tables.end(pair) : 0;
        for (int k = tables.first(pair); k < end; k++) {
          int next = tables.target(pair, k);
          if (number[next] < 0) {
            number[next] = size;
            order[size++] = next;
          }
          sources[number[next]] += lastSource[next] == inner + 1 ? 0 : 1;
          lastSource[next] = inner + 1;
        }
      }
    }

    private void addMoves(int s, int[] placeOf) {
      if (tables.isTerminal(s)) {
        inflow.add(placeOf[s], placeOf[s], 1);
      }
      for (int pair = policy.first(tables, s), last = policy.end(tables, s); pair < last; pair++) {
        double weight = policy.weight(pair);
        for (int k = tables.first(pair), end = weight > 0 ? tables.end(pair) : 0; k < end; k++) {
          inflow.add(placeOf[tables.target(pair, k)], placeOf[s], weight * tables.probability(k));
        }
      }
    }
  }
}
