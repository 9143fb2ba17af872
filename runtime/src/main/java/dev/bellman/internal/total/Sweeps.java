package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.ModelGraph;

/**
 * Value iteration in place on a {@link Region}, in plain doubles. A move counts as repeated until
 * it leaves its state. It proposes values and choices, and proves nothing.
 */
final class Sweeps {
  /** A change below this share of the largest value is rounding. */
  private static final double ROUNDING = 0x1p-49;

  private static final int STATES_BETWEEN_CHECKS = 1 << 16;

  /** How many times a move was replaced. */
  int switches;

  /** The largest |value|, in its state's unit, that the last sweep left. */
  double largest;

  private final Region region;
  private final ModelGraph graph;
  private final int[] order;
  private final double[] repeats;
  private final double[] reward;
  private final double[] values;
  private final double[] scale;
  private final int[] choice;

  /** The bonus, as a factor where it is relative to the new value itself, and else as a sum. */
  private double growth;

  private double bonus;
  private double margin;

  Sweeps(Region region, RoughProblem problem) {
    this.region = region;
    graph = region.graph;
    order = region.order;
    repeats = graph.repeats();
    reward = problem.reward();
    values = problem.values();
    scale = problem.scale();
    choice = problem.choice();
    turnTo(problem);
  }

  /** Goes on with a problem that differs only in its bonus and tolerance. */
  void turnTo(RoughProblem problem) {
    growth = problem.hasOwnScale() ? 1 + problem.bonus() * Math.signum(region.prize) : 1;
    bonus = problem.hasOwnScale() ? 0 : problem.bonus();
    margin = problem.tolerance();
  }

  /** The change in a state's unit at which to stop, as far as rounding allows. */
  double tolerance() {
    return Math.max(margin, Math.max(ROUNDING * largest, Double.MIN_NORMAL));
  }

  /** Updates all states, and returns the largest change in units. */
  double sweep(boolean upwards, boolean compare) {
    graph.budget.checkClock();
    double change = 0;
    double size = 0;
    for (int left = region.size(),
            at = upwards ? region.from : region.to - 1,
            step = upwards ? 1 : -1;
        left != 0;
        left--, at += step) {
      int s = order[at];
      double moved = Math.abs(update(s, compare));
      double unit = unit(s);
      change = moved <= change * unit ? change : Math.max(change, moved / unit);
      size = Math.abs(values[s]) <= size * unit ? size : Math.abs(values[s]) / unit;
    }
    largest = size;
    return change;
  }

  /** Sweeps up and down by turns, for paths that wind. False unless the values settle. */
  boolean outAndBack(int maxSweeps) {
    for (int sweep = 0; sweep < maxSweeps; sweep++) {
      boolean compares = sweep % Tuning.WINDING_CYCLE == 0;
      if (sweep(sweep % 2 == 0, compares) <= tolerance() && compares) {
        return true;
      }
    }
    return false;
  }

  /**
   * Sweeps a window that moves outwards: at its back it drops the states that have settled, and at
   * its front it takes in the next layer. Where steps mostly lead towards the end, each state then
   * needs a few dozen updates, however far out it lies. Elsewhere the window grows, and gives up.
   */
  void wave() {
    int back = region.from;
    int front = back;
    int needed = back + 1;
    long work = 0;
    for (int step = 0; back < region.to; step++) {
      int entering = front;
      int growth = 1 + (front - back) / Tuning.WAVE_SWEEPS;
      front = Math.min(region.to, Math.max(needed, front + growth));
      needed = Math.max(needed, region.endOfSuccessors(entering, front));
      // The next layer is guessed afresh, or errors would pile up from guess to guess.
      for (int at = entering; at < Math.max(needed, front); at++) {
        guess(order[at]);
      }
      int settled = back;
      int compared = step % Tuning.WAVE_CYCLE == 0 ? back : entering;
      double tolerance = tolerance();
      for (int at = back; at < compared; at++) {
        follow(order[at]);
      }
      for (int at = compared; at < front; at++) {
        settled += Math.abs(improve(order[at])) <= tolerance && at == settled ? 1 : 0;
      }
      largest = Math.max(largest, Math.abs(values[order[front - 1]]));
      if (entering == region.to && compared == back && settled - back < growth) {
        return;
      }
      work += front - back;
      back = settled;
      if (work > STATES_BETWEEN_CHECKS) {
        work = 0;
        graph.budget.checkClock();
      }
    }
  }

  /** Values a state as if its chosen move were repeated until it leads to an earlier state. */
  private void guess(int s) {
    int move = choice[s];
    double sum = reward[move];
    double chance = 0;
    for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
      if (region.position[graph.target[k]] < region.position[s]) {
        sum += graph.chance(move, k) * values[graph.target[k]];
        chance += graph.chance(move, k);
      }
    }
    values[s] = sum / Math.max(chance, 1 / Tuning.MAX_GUESSED_REPEATS);
  }

  /** Updates a state by its best move or by the chosen one, and returns the change. */
  double update(int s, boolean compare) {
    return compare ? improve(s) : follow(s);
  }

  /** A move must win by more than the tolerance to replace the chosen one. */
  private double improve(int s) {
    double old = values[s];
    double unit = unit(s);
    values[s] = 0;
    int chosen = choice[s];
    int winner = chosen;
    double kept = 0;
    double best = Double.NEGATIVE_INFINITY;
    for (int move = graph.pairStart[s], end = graph.pairStart[s + 1]; move != end; move++) {
      double q = q(move);
      kept = move == chosen ? q : kept;
      if (q > best) {
        best = q;
        winner = move;
      }
    }
    if (best
        > kept
            + margin * (scale == values ? Math.abs(kept) : unit)
            + ROUNDING / 2 * Math.abs(kept)) {
      kept = best;
      choice[s] = winner;
      switches++;
    }
    return (values[s] = kept + bonus * unit) - old;
  }

  double follow(int s) {
    double old = values[s];
    double extra = bonus == 0 ? 0 : bonus * unit(s);
    values[s] = 0;
    return (values[s] = q(choice[s]) + extra) - old;
  }

  /** What a state's changes are relative to. */
  double unit(int s) {
    return scale.length == 0 ? 1 : Tolerance.relativeUnit(scale[s]);
  }

  /** The value of the move's own state must be set to 0. */
  private double q(int move) {
    double mean = graph.mean(move, values);
    return (reward.length == 0 ? mean : reward[move] + mean) * (repeats[move] * growth);
  }
}
