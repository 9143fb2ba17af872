package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PairSelection;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.BitSet;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The chance of reaching a goal within some steps: an {@link Induction} without rewards, in which
 * goals are fixed at 1 and avoided states at 0. Nothing is subtracted, so each step adds only a
 * relative error. A chance is given as 0 or 1 only if it is exactly that.
 */
public final class StepBoundedReachability {
  private static final double ONE = Tolerance.RELATIVE_ONE;

  /** A guess: with a smaller share of states in play, it pays to copy their pairs out. */
  private static final double MIN_RUNNING_SHARE = 0.5;

  /** A guess too: few states often settle soon, and a copy of their rows serves only one call. */
  private static final int STEPS_BEFORE_COPY = 16;

  private final StepTables model;
  private final int steps;
  private final BitSet goal;
  private final BitSet stopped;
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
    this.stopped = (BitSet) goal.clone();
    this.stopped.or(avoided);
    this.willDo = willDo;
  }

  /** The greatest or least chances at step 0, with a relative bound. */
  public CertifiedValues optimize(boolean greatest, Budget budget) {
    return new Chances(greatest ? 1 : -1, null, false, null).find(budget);
  }

  /** The pairs that attain them. They are −1 once the attempt is over. */
  public ValuesByStep.Choices choices(boolean greatest, Budget budget) {
    ChoicesByStep choices = new ChoicesByStep(model::structure);
    new Chances(greatest ? 1 : -1, null, false, choices).find(budget);
    return (t, s) -> t >= steps || stopped.get(s) ? -1 : choices.pair(t, s);
  }

  /** A policy's chances at step 0, with a relative bound. */
  public CertifiedValues evaluate(IntFunction<PolicyTable> policy, boolean timed, Budget budget) {
    return new Chances(1, policy, timed, null).find(budget);
  }

  private final class Chances {
    private final int sign;
    private final Induction induction;
    private final @Nullable ChoicesByStep choices;
    private final int[] choice;

    /** Whether only the pairs of the states in play are swept, under numbers of their own. */
    private final boolean selects;

    // The chances times the sign, so that the best is the greatest.
    private double[] later;
    private double[] now;

    /** A chance of at least this has no product with a probability that vanishes. */
    private final double small;

    private boolean anySmall;

    /** Whether the last step made a state sure. If not, no later step that is like it will. */
    private boolean sureGrew = true;

    Chances(
        int sign,
        @Nullable IntFunction<PolicyTable> policy,
        boolean timed,
        @Nullable ChoicesByStep choices) {
      this.sign = sign;
      this.choices = choices;
      double[] last = new double[model.tables(0).states];
      goal.stream().forEach(s -> last[s] = sign * ONE);
      boolean varies = timed || model.distinct() > 1;
      BitSet running = (BitSet) stopped.clone();
      running.flip(0, last.length);
      selects =
          !varies
              && policy == null
              && choices == null
              && running.cardinality() < MIN_RUNNING_SHARE * last.length;
      Tables open = selects ? PairSelection.of(model.tables(0), running) : model.tables(0);
      IntFunction<TableStructure> swept =
          BackwardInduction.paying(0, varies ? model::tables : t -> open);
      int[] fixed = (selects ? goal : stopped).stream().toArray();
      induction = new Induction(swept, policy, varies, 1, last, fixed, null);
      small = varies ? 1 : Math.min(1, Double.MIN_NORMAL / model.structure(0).leastProbability());
      later = last.clone();
      now = new double[last.length];
      choice = new int[choices == null ? 0 : last.length];
    }

    CertifiedValues find(Budget budget) {
      double error = 0;
      try (Team team = new Team(budget.threads)) {
        Induction.Pass pass = induction.new Pass(selects ? 1 : steps, false, team);
        for (int t = steps - 1; t >= 0; t--) {
          budget.allowIteration(Long.MAX_VALUE);
          if (selects && steps - t == STEPS_BEFORE_COPY) {
            pass = induction.new Pass(t, false, team);
          }
          pass.at(t);
          pass.step(later, now, 0);
          Tables tables = model.tables(t);
          if (choices != null) {
            System.arraycopy(pass.choice(), 0, choice, 0, choice.length);
          }
          double stepError = stepError(tables, pass.mixture());
          settleExtremes(tables, pass.mixture(), ONE * (1 - stepError));
          if (choices != null) {
            choices.put(t, choice);
          }
          double[] done = now;
          now = later;
          later = done;
          error += stepError;
          double foreseen = error + (induction.varies() ? 0 : t * stepError);
          // That is the same at every step if they are alike, so few need the test.
          if (Integer.bitCount(steps - t) == 1 && !willDo(foreseen) && !isExact()) {
            budget.settle(Math.expm1(foreseen));
            throw new Stopped(Stopped.Reason.STALL);
          }
          if (!induction.varies() && !sureGrew) {
            double skipped = t * Settling.change(now, later, t);
            if (skipped == 0 || (skipped < 1 && willDo(foreseen + skipped))) {
              error = foreseen + skipped;
              t = 0;
            }
          }
          budget.stepped(tables.measures.transitions(), 1 - (double) t / steps);
        }
      }
      for (int s = 0; s < now.length; s++) {
        now[s] = later[s] == 0 ? 0 : Math.max(sign * later[s] / ONE, Double.MIN_VALUE);
      }
      double bound = isExact() ? 0 : bound(error);
      return new CertifiedValues(now, bound, new int[0], 2 * bound);
    }

    private boolean willDo(double error) {
      return willDo.test(bound(error));
    }

    private static double bound(double error) {
      return Rounding.up(Math.expm1(error) + 2 * Rounding.UNIT);
    }

    private boolean isExact() {
      for (double chance : later) {
        if (chance != 0 && chance != sign * ONE) {
          return false;
        }
      }
      return true;
    }

    /** A row rounds once for its sum and at most twice more through subnormal probabilities. */
    private double stepError(Tables tables, @Nullable PolicyTable mixture) {
      double mixing =
          mixture == null ? 0 : mixture.error + (tables.measures.mostActions() + 2) * Rounding.UNIT;
      return 3 * tables.measures.rowError() + mixing;
    }

    /** Asks the graph wherever rounding may have made a chance 0 or 1, or kept it from 1. */
    private void settleExtremes(Tables tables, @Nullable PolicyTable mixture, double nearOne) {
      boolean zerosAreExact = !anySmall && (mixture == null || mixture.isCertain());
      boolean onlyGrows = !induction.varies() && choices == null;
      boolean mayGrow = sureGrew;
      anySmall = false;
      sureGrew = false;
      for (int s = 0; (s = nextExtreme(s, zerosAreExact, nearOne)) < now.length; s++) {
        if (stopped.get(s) || tables.isTerminal(s)) {
          continue;
        }
        if (Math.abs(now[s]) >= nearOne) {
          boolean wasSure = later[s] == sign * ONE;
          boolean known = onlyGrows && (wasSure || !mayGrow);
          boolean sure = known ? wasSure : isExactly(ONE, tables, mixture, s);
          now[s] = sign * (sure ? ONE : Math.min(Math.abs(now[s]), Math.nextDown(ONE)));
          sureGrew |= sure && !wasSure;
        } else if (now[s] != 0 || !isExactly(0, tables, mixture, s)) {
          now[s] = sign * Math.max(Math.abs(now[s]), Double.MIN_NORMAL);
          anySmall = true;
        }
      }
    }

    private int nextExtreme(int from, boolean zerosAreExact, double nearOne) {
      for (int s = from; s < now.length; s++) {
        double chance = Math.abs(now[s]);
        if (chance >= nearOne || (chance < small && !(chance == 0 && zerosAreExact))) {
          return s;
        }
      }
      return now.length;
    }

    /**
     * Whether a state's chance is exactly 0 or 1. One pair decides that: one that leads only to
     * such states if the optimum seeks them, and otherwise one that doesn't. It becomes the choice.
     */
    private boolean isExactly(double extreme, Tables tables, @Nullable PolicyTable mixture, int s) {
      boolean sought = mixture == null && (sign > 0) == (extreme > 0);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        boolean taken = mixture == null || mixture.weights()[pair] > 0;
        if (taken && leadsOnlyTo(sign * extreme, tables, pair) == sought) {
          if (choices != null) {
            choice[s] = pair;
          }
          return sought;
        }
      }
      return !sought;
    }

    private boolean leadsOnlyTo(double chance, Tables tables, int pair) {
      for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
        if (later[tables.target(pair, k)] != chance) {
          return false;
        }
      }
      return true;
    }
  }
}
