package dev.bellman.internal.risk;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.risk.Payments.Extreme;
import dev.bellman.internal.work.Budget;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A lower bound on a return, or on its negative: L(s) = the least amount + decay × L(s′) over the
 * outcomes. With a horizon that is one pass backwards. Without, the sweeps start from a bound that
 * holds in every state, and each keeps it a bound, so they may stop at any time.
 */
public final class LeastReturn {
  // Tuning: no proof rests on these.
  private static final int MAX_SWEEPS = 2000;
  private static final long MAX_OUTCOMES = 20_000_000;
  private static final double SETTLED = 1e-9;

  private final PolicyOutcomes outcomes;
  private final Payments payments;
  private final int sign;
  private double[] least;
  private long visited;

  /** The least so far in a visit of some outcomes. */
  private double found;

  @FunctionalInterface
  private interface Step {
    double of(Extreme step, int next);
  }

  private LeastReturn(PolicyOutcomes outcomes, Payments payments, int sign) {
    this.outcomes = outcomes;
    this.payments = payments;
    this.sign = sign;
    least = new double[outcomes.steps.tables(0).states];
  }

  /** From the start, for the return times a sign. It is −∞ where no bound is found. */
  public static double of(PolicyOutcomes outcomes, Payments payments, int sign, Budget budget) {
    LeastReturn bound = new LeastReturn(outcomes, payments, sign);
    if (outcomes.horizon.isPresent()) {
      bound.backwards(budget);
    } else {
      bound.startEverywhere();
      bound.sweep(budget);
    }
    return IntStream.range(0, outcomes.start.size())
        .mapToDouble(k -> bound.least[outcomes.start.target(k)])
        .min()
        .orElse(0);
  }

  private void backwards(Budget budget) {
    outcomes.reached(Integer.MAX_VALUE).stream()
        .forEach(s -> least[s] = sign * outcomes.steps.finalValue(s));
    for (int t = outcomes.horizon.getAsInt() - 1; t >= 0; t--) {
      budget.checkClock();
      double[] now = new double[least.length];
      BitSet states = outcomes.reached(t);
      for (int s = states.nextSetBit(0); s >= 0; s = states.nextSetBit(s + 1)) {
        now[s] = leastOver(t, s, this::backUp);
      }
      least = now;
    }
  }

  /** The worst step for ever; or just once, if no loss can follow it. */
  private void startEverywhere() {
    int[] states = outcomes.reached(0).stream().toArray();
    boolean[] mayLose =
        outcomes.reaching(
            s -> outcomes.reached(0).get(s) && leastOver(0, s, (step, next) -> step.amount()) < 0);
    Step forEver =
        (step, next) -> step.amount() < 0 ? step.amount() / (mayLose[next] ? step.lost() : 1) : 0;
    double worst = IntStream.of(states).mapToDouble(s -> leastOver(0, s, forEver)).min().orElse(0);
    IntStream.of(states)
        .filter(s -> mayLose[s])
        .forEach(s -> least[s] = worst * (1 + 8 * Rounding.UNIT));
  }

  private void sweep(Budget budget) {
    int[] states = outcomes.reached(0).stream().toArray();
    boolean rose = true;
    for (int sweep = 0; rose && sweep < MAX_SWEEPS && visited < MAX_OUTCOMES; sweep++) {
      budget.checkClock();
      rose = false;
      for (int i = 0; i < states.length; i++) {
        int s = states[sweep % 2 == 0 ? states.length - 1 - i : i];
        double better = leastOver(0, s, this::backUp);
        rose |= better - least[s] > SETTLED * Math.abs(better);
        least[s] = Math.max(least[s], better);
      }
    }
  }

  private double backUp(Extreme step, int next) {
    double later = step.decay() == 0 ? 0 : step.decay() * least[next];
    if (Double.isInfinite(step.amount()) || later == 0) {
      return step.amount();
    }
    return step.amount() + later - 4 * Rounding.UNIT * (Math.abs(step.amount()) + Math.abs(later));
  }

  private double leastOver(int t, int state, Step step) {
    found = Double.POSITIVE_INFINITY;
    outcomes.forEachByPair(
        t,
        state,
        (pair, next, chance, reward) -> {
          visited++;
          found = Math.min(found, step.of(payments.extreme(pair, reward, sign, false), next));
          if (payments.timing() != null) {
            found = Math.min(found, step.of(payments.extreme(pair, reward, sign, true), next));
          }
        });
    return found;
  }
}
