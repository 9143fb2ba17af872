package dev.bellman.internal.total;

import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.graph.ModelGraph;

/**
 * Modified policy iteration (Puterman and Shin), which sets nothing up. A sweep over all moves
 * improves the policy, and sweeps over the chosen moves follow it. Once their changes d fall by a
 * common ratio λ, the rest d λ / (1 − λ) is added at once (Lyusternik). So the sweeps needed depend
 * on how quickly play mixes, and not on how long it lasts.
 */
final class ExtrapolatedSweeps {
  private final Region region;

  /** By position, the change in the last sweep of the chosen moves. */
  private final double[] changes;

  /** Whether sweeps go from the first position to the last. */
  private boolean upwards;

  /** The sweeps that compared moves, or else the problems solved. */
  private int opened;

  /** The sweeps of the present problem. */
  private int spent;

  // Of the last sweep of the chosen moves: λ by least squares, the least ratio of any state, and
  // the largest |d − λ d before| for the λ before.
  private double ratio;
  private double leastRatio;
  private double misfit;

  ExtrapolatedSweeps(Region region) {
    this.region = region;
    changes = new double[region.to];
  }

  /**
   * Whether it could solve the problem.
   *
   * @param trial the sweeps before their pace is believed
   * @param patience about what the next method costs, in sweeps
   */
  boolean solve(RoughProblem problem, int trial, int patience) {
    Sweeps sweeps = new Sweeps(region, problem);
    spent = 0;
    if (opened == 0) {
      upwards = flowsDown(problem.choice());
    }
    if (!problem.improves() || !region.hasChoices) {
      opened++;
      return relax(sweeps, problem, problem.tolerance(), trial, patience);
    }
    while (spent++ < Tuning.MAX_PATIENCE * patience) {
      sweeps.switches = 0;
      double change = sweeps.sweep(upwards, true);
      if (!(change > sweeps.tolerance())) {
        return true;
      }
      if (sweeps.switches > 0) {
        upwards = flowsDown(problem.choice());
      }
      if (++opened < Tuning.OPENING_SWEEPS) {
        continue;
      }
      double share = Math.min(Tuning.MAX_FORCING, (double) sweeps.switches / region.size());
      if (!relax(
          sweeps, problem, Math.max(sweeps.tolerance() / 2, share * change), trial, patience)) {
        return false;
      }
    }
    return false;
  }

  /** Sweeps the chosen moves towards a change. False if that is too slow. */
  private boolean relax(Sweeps sweeps, RoughProblem problem, double goal, int trial, int patience) {
    // Values that overshoot would draw the policy into places where it waits.
    boolean careful = sweeps.switches > 0 && region.mayWait();
    double earlier = Double.POSITIVE_INFINITY;
    for (int sweep = 1; ; sweep++, spent++) {
      double fitted = ratio;
      double change = follow(sweeps);
      if (!(change > goal)) {
        return true;
      }
      double lambda = careful ? leastRatio : fitted;
      double left = (misfit + Math.abs(fitted - lambda) * change) / (1 - lambda);
      left = sweep > 1 && lambda > 0 && left < change ? left : change;
      if (left <= goal) {
        for (int at = region.from; at < region.to; at++) {
          problem.values()[region.order[at]] += lambda / (1 - lambda) * changes[at];
        }
        return true;
      }
      if (sweep % Tuning.SWEEPS_PER_LOOK == 0) {
        double looks = (double) patience / Tuning.SWEEPS_PER_LOOK;
        boolean promising = left * Math.pow(left / earlier, looks) <= goal;
        if (spent >= (promising ? Tuning.MAX_PATIENCE * patience : trial)) {
          return false;
        }
        if (sweeps.switches > 0 && sweep > Tuning.SWEEPS_PER_LOOK) {
          return true;
        }
        earlier = left;
      }
    }
  }

  /** Sweeps the chosen moves, and returns the largest change in units. */
  private double follow(Sweeps sweeps) {
    region.graph.budget.checkClock();
    double change = 0;
    double off = 0;
    double least = 1;
    double product = 0;
    double square = 0;
    int step = upwards ? 1 : -1;
    for (int left = region.size(), at = upwards ? region.from : region.to - 1;
        left != 0;
        left--, at += step) {
      int s = region.order[at];
      double moved = sweeps.follow(s);
      double perUnit = 1 / sweeps.unit(s);
      double now = moved * perUnit;
      double before = changes[at] * perUnit;
      changes[at] = moved;
      change = Math.abs(now) <= change ? change : Math.abs(now);
      off = Math.abs(now - ratio * before) <= off ? off : Math.abs(now - ratio * before);
      product += now * before;
      square += before * before;
      if (now * before < least * before * before && Math.abs(before) > Tuning.MIN_TELLING_CHANGE) {
        least = now / before;
      }
    }
    misfit = off;
    leastRatio = least;
    ratio = product > 0 && product < square ? product / square : 0;
    return change;
  }

  /** Whether the chosen moves of a sample of states mostly lead to earlier ones. */
  private boolean flowsDown(int[] choice) {
    ModelGraph graph = region.graph;
    double down = 0;
    for (int i = Math.min(Tuning.SAMPLED_STATES, region.size() / 4); i >= 0; i--) {
      int at = region.from + FlowOrder.sampled(i, region.size());
      int move = choice[region.order[at]];
      for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
        int next = region.position[graph.target[k]];
        down += next < region.from ? 0 : Integer.signum(at - next) * graph.chance(move, k);
      }
    }
    return down > 0;
  }
}
