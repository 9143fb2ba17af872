package dev.bellman.internal.total;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PairSelection;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The chance of reaching a goal within some steps, by backward induction. Nothing is subtracted, so
 * each step adds only a relative error. A chance is given as 0 or 1 only if it is exactly that.
 */
public final class StepBoundedReachability {
  private static final double ONE = Tolerance.RELATIVE_ONE;

  /** A mean this near 0 or 1 may be exactly that, or may have been rounded to it. */
  private static final double NEAR_ZERO = Double.MIN_NORMAL;

  private static final double NEAR_ONE = ONE * (1 - 0x1p-20);

  private final StepTables model;
  private final int steps;
  private final BitSet goal;
  private final BitSet avoided;
  private final DoublePredicate willDo;

  /**
   * An attempt ends in an avoided state, unless that is a goal.
   *
   * @param willDo accepts the relative bounds that meet the tolerance
   */
  public StepBoundedReachability(
      StepTables model, int steps, BitSet goal, BitSet avoided, DoublePredicate willDo) {
    this.model = model;
    this.steps = steps;
    this.goal = goal;
    this.avoided = avoided;
    this.willDo = willDo;
  }

  /** The greatest or least chances at step 0, with a relative bound. */
  public CertifiedValues optimize(boolean greatest, Budget budget) {
    return new Pass(greatest ? 1 : -1, null, false).run(null, budget);
  }

  /** The actions that attain them. */
  public ActionSchedule actions(boolean greatest, Budget budget) {
    ActionSchedule schedule = new ActionSchedule(model.tables(0).states);
    new Pass(greatest ? 1 : -1, null, false).run(schedule, budget);
    return schedule;
  }

  /** A policy's chances at step 0, with a relative bound. */
  public CertifiedValues evaluate(IntFunction<PolicyTable> policy, boolean timed, Budget budget) {
    return new Pass(1, policy, timed).run(null, budget);
  }

  private final class Pass {
    private final int sign;
    private final @Nullable IntFunction<PolicyTable> policy;
    private final boolean varies;
    private final int states = model.tables(0).states;
    private final int[] action = new int[states];
    private final int[] running =
        ReachabilitySolver.running(model.tables(0), goal, avoided).stream().toArray();
    private final int[] goals = goal.stream().toArray();
    private @Nullable Tables swept;
    private @Nullable Operator sweep;

    /** Whether no chance is so small that its product with a probability could vanish. */
    private boolean zerosAreExact = true;

    // The chances times the sign, so that the best is the greatest.
    private double[] later = new double[states];
    private double[] now = new double[states];

    Pass(int sign, @Nullable IntFunction<PolicyTable> policy, boolean timed) {
      this.sign = sign;
      this.policy = policy;
      varies = timed || model.distinct() > 1;
      goal.stream().forEach(s -> later[s] = now[s] = sign * ONE);
      Arrays.fill(action, -1);
    }

    CertifiedValues run(@Nullable ActionSchedule schedule, Budget budget) {
      double error = 0;
      try (Workers workers = new Workers(budget)) {
        for (int t = steps - 1; t >= 0; t--) {
          budget.allowIteration(Long.MAX_VALUE);
          Tables tables = model.tables(t);
          PolicyTable mixture = policy == null ? null : policy.apply(t);
          if (mixture == null && schedule == null) {
            sweep(tables, workers.team);
          } else {
            long work = tables.measures.transitions();
            workers.overRanges(
                running.length, work, (from, to) -> update(tables, mixture, from, to));
          }
          if (schedule != null) {
            schedule.record(t, action);
          }
          double[] done = now;
          now = later;
          later = done;
          double foreseen = Math.expm1(error + (varies ? 1 : t + 1) * stepError(tables, mixture));
          if (!willDo.test(foreseen) && !isExact()) {
            budget.settle(foreseen);
            throw new Stopped(Stopped.Reason.STALL);
          }
          // Once a step changes nothing, all earlier ones would compute the same again.
          int repeats = !varies && Arrays.equals(now, later) ? t + 1 : 1;
          error += repeats * stepError(tables, mixture);
          t -= repeats - 1;
          budget.advanced(Double.POSITIVE_INFINITY, 1 - (double) t / steps);
        }
      }
      Arrays.setAll(
          now, s -> later[s] == 0 ? 0 : Math.max(sign * later[s] / ONE, Double.MIN_VALUE));
      double bound = isExact() ? 0 : Rounding.up(Math.expm1(error) + 2 * Rounding.UNIT);
      return new CertifiedValues(now, bound, new int[0], 2 * bound);
    }

    private boolean isExact() {
      return Arrays.stream(later).allMatch(x -> x == 0 || x == sign * ONE);
    }

    /** A row rounds once for its sum and at most twice more through subnormal probabilities. */
    private double stepError(Tables tables, @Nullable PolicyTable mixture) {
      double mixing =
          mixture == null ? 0 : mixture.error + (tables.measures.mostActions() + 2) * Rounding.UNIT;
      return 3 * tables.measures.rowError() + mixing;
    }

    /** A step by the usual sweep. Only what comes out near 0 or 1 needs a second look. */
    private void sweep(Tables tables, Team team) {
      if (sweep == null || !tables.equals(swept)) {
        Tables open = PairSelection.of(tables, ReachabilitySolver.running(tables, goal, avoided));
        sweep =
            OptimalityOperator.paying(
                new double[open.pairs()], new TableStructure(open, null), 1, team);
        swept = tables;
      }
      sweep.apply(later, now);
      for (int s : goals) {
        now[s] = sign * ONE;
      }
      boolean tiny = false;
      for (int s : running) {
        double chance = sign * now[s];
        if ((chance < 1 || chance > NEAR_ONE) && !(chance == 0 && zerosAreExact)) {
          now[s] = tables.isTerminal(s) ? 0 : sign * best(tables, s);
          tiny |= now[s] != 0 && chance < 1;
        }
      }
      zerosAreExact = !tiny;
    }

    private void update(Tables tables, @Nullable PolicyTable mixture, int from, int to) {
      for (int i = from; i < to; i++) {
        int s = running[i];
        if (!tables.isTerminal(s)) {
          now[s] = mixture == null ? sign * best(tables, s) : mix(tables, mixture, s);
        }
      }
    }

    private double best(Tables tables, int state) {
      int chosen = tables.pairStart[state];
      double best = chance(tables, chosen);
      for (int pair = chosen + 1; pair < tables.pairStart[state + 1]; pair++) {
        double chance = chance(tables, pair);
        // A tie keeps the action of the step after, which leaves few changes to record.
        if (sign * chance > sign * best
            || (chance == best && tables.action[pair] == action[state])) {
          best = chance;
          chosen = pair;
        }
      }
      action[state] = tables.action[chosen];
      return best;
    }

    private double mix(Tables tables, PolicyTable mixture, int state) {
      double sum = 0;
      double least = ONE;
      double most = 0;
      for (int pair = tables.pairStart[state]; pair < tables.pairStart[state + 1]; pair++) {
        if (mixture.weight[pair] > 0) {
          double chance = chance(tables, pair);
          sum += mixture.weight[pair] * chance;
          least = Math.min(least, chance);
          most = Math.max(most, chance);
        }
      }
      return least == most ? least : strictlyInside(sum);
    }

    private double chance(Tables tables, int pair) {
      double mean = sign * tables.mean(pair, later);
      if (mean > NEAR_ZERO && mean < NEAR_ONE) {
        return mean;
      }
      double extreme = mean < NEAR_ONE ? 0 : ONE;
      for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
        if (later[tables.target(pair, k)] != sign * extreme) {
          return strictlyInside(mean);
        }
      }
      return extreme;
    }

    private static double strictlyInside(double mean) {
      return Math.max(NEAR_ZERO, Math.min(mean, Math.nextDown(ONE)));
    }
  }
}
