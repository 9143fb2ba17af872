package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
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

  /** A mean this near 0 or 1 may be exactly that, or may have been rounded to it. */
  private static final double NEAR_ZERO = Double.MIN_NORMAL;

  private static final double NEAR_ONE = ONE * (1 - 0x1p-20);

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

    // The chances times the sign, so that the best is the greatest.
    private double[] later;
    private double[] now;

    /** Whether no chance is so small that its product with a probability could vanish. */
    private boolean zerosAreExact;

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
      induction =
          new Induction(Induction.paying(0, model::tables), policy, varies, 1, last, stopped);
      later = last.clone();
      now = new double[last.length];
      choice = new int[choices == null ? 0 : last.length];
      zerosAreExact = policy == null;
    }

    CertifiedValues find(Budget budget) {
      double error = 0;
      try (Team team = new Team(budget.threads)) {
        Induction.Pass pass = induction.new Pass(steps, false, team);
        for (int t = steps - 1; t >= 0; t--) {
          budget.allowIteration(Long.MAX_VALUE);
          pass.at(t);
          pass.step(later, now, 0);
          Tables tables = model.tables(t);
          if (choices != null) {
            System.arraycopy(pass.choice(), 0, choice, 0, choice.length);
          }
          settleExtremes(tables, pass.mixture());
          if (choices != null) {
            choices.put(t, choice);
          }
          double[] done = now;
          now = later;
          later = done;
          double stepError = stepError(tables, pass.mixture());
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

    /** Takes a second look at what came out near 0 or 1, wherever rounding may have misled. */
    private void settleExtremes(Tables tables, @Nullable PolicyTable mixture) {
      boolean onlyGrows = !induction.varies() && choices == null;
      boolean tiny = false;
      boolean grew = false;
      for (int s = 0; (s = nextExtreme(s)) < now.length; s++) {
        double chance = sign * now[s];
        boolean wasSure = later[s] == sign * ONE;
        if (stopped.get(s)) {
          continue;
        } else if (onlyGrows && chance > NEAR_ONE && (wasSure || !sureGrew)) {
          chance = wasSure ? ONE : strictlyInside(chance);
        } else if (!tables.isTerminal(s)) {
          chance = mixture == null ? best(tables, s) : mix(tables, mixture, s);
        }
        tiny |= chance > 0 && chance < 1;
        grew |= chance == ONE && !wasSure;
        now[s] = sign * chance;
      }
      zerosAreExact = !tiny && mixture == null;
      sureGrew = grew;
    }

    private int nextExtreme(int from) {
      for (int s = from; s < now.length; s++) {
        double chance = Math.abs(now[s]);
        if (chance > NEAR_ONE || (chance < 1 && !(chance == 0 && zerosAreExact))) {
          return s;
        }
      }
      return now.length;
    }

    private double best(Tables tables, int state) {
      int chosen = tables.pairStart[state];
      double best = chance(tables, chosen);
      for (int pair = chosen + 1; pair < tables.pairStart[state + 1]; pair++) {
        double chance = chance(tables, pair);
        if (sign * chance > sign * best) {
          best = chance;
          chosen = pair;
        }
      }
      if (choices != null) {
        choice[state] = chosen;
      }
      return best;
    }

    private double mix(Tables tables, PolicyTable mixture, int state) {
      double sum = 0;
      double least = ONE;
      double most = 0;
      for (int pair = tables.pairStart[state]; pair < tables.pairStart[state + 1]; pair++) {
        if (mixture.weights()[pair] > 0) {
          double chance = chance(tables, pair);
          sum += mixture.weights()[pair] * chance;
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
