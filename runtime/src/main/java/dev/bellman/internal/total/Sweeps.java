package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;

/**
 * Value iteration in place on one strongly connected component of a {@link Quotient}, in plain
 * doubles. It proposes values and choices, and proves nothing.
 */
final class Sweeps {
  /** A change below this share of the largest value is rounding. */
  private static final double ROUNDING = 0x1p-49;

  private static final int NODES_BETWEEN_CHECKPOINTS = 1 << 16;

  /** How many times an option was replaced. */
  int switches;

  /** The largest |value|, in its node's unit, that the last sweep left. */
  double largest;

  private final Quotient model;
  private final Workers workers;
  private final int[] rowStart;
  private final int[] target;
  private final double[] weight;
  private final double[] reward;
  private final double[] values;
  private final int[] choice;
  private RoughProblem problem;

  Sweeps(Quotient model, RoughProblem problem, Workers workers) {
    this.model = model;
    this.problem = problem;
    this.workers = workers;
    rowStart = model.rowStart;
    target = model.target;
    weight = model.weight;
    reward = problem.reward();
    values = problem.values();
    choice = problem.choice();
  }

  /** Goes on with a problem that differs only in its bonus and tolerance. */
  void turnTo(RoughProblem other) {
    problem = other;
  }

  /** The change in a node's unit at which to stop, as far as rounding allows. */
  double tolerance() {
    return Math.max(problem.tolerance(), Math.max(ROUNDING * largest, Double.MIN_NORMAL));
  }

  /** Updates the nodes from one up or down to another, and returns the largest change in units. */
  double sweep(int first, int last, boolean compare) {
    double change = 0;
    double size = 0;
    for (int node = first, step = last < first ? -1 : 1; node != last + step; node += step) {
      double moved = Math.abs(update(node, compare));
      double value = Math.abs(values[node]);
      if (problem.relative()) {
        double unit = Tolerance.relativeUnit(problem.scale()[node]);
        moved /= unit;
        value /= unit;
      }
      change = moved <= change ? change : moved;
      size = value <= size ? size : value;
    }
    largest = size;
    return change;
  }

  /**
   * Sweeps a window that moves outwards: at its back it drops the nodes that have settled, and at
   * its front it takes in the next layer. Where steps mostly lead towards the end, each node then
   * needs a few dozen updates, however far out it lies. Elsewhere the window grows, and gives up.
   */
  void wave(int from, int to) {
    int back = from;
    int front = from;
    int needed = from + 1;
    long work = 0;
    for (int step = 0; front < to; step++) {
      int entering = front;
      front = Math.min(to, Math.max(needed, front + 1 + (front - back) / Tuning.WAVE_SWEEPS));
      needed = Math.max(needed, model.endOfSuccessors(entering, front));
      // The next layer is guessed afresh, or errors would pile up from guess to guess.
      for (int node = entering; node < Math.max(needed, front); node++) {
        guess(node);
      }
      work += front - back;
      if (step % Tuning.WAVE_CYCLE == 0) {
        back = sweepWindow(back, front);
      } else {
        follow(back, entering);
        compareAll(entering, front);
      }
      if (work > NODES_BETWEEN_CHECKPOINTS) {
        work = 0;
        workers.checkpoint();
      }
    }
    drain(back, to);
  }

  /** Sweeps what is left of the window for as long as it keeps shrinking. */
  private void drain(int first, int to) {
    int back = first;
    for (int before = -1; back < to && back - before > (to - back) / Tuning.WAVE_SWEEPS; ) {
      workers.checkpoint();
      before = back;
      for (int step = 1; step < Tuning.WAVE_CYCLE; step++) {
        follow(back, to);
      }
      back = sweepWindow(back, to);
    }
  }

  /** Returns the first node that has not settled. */
  private int sweepWindow(int back, int front) {
    double tolerance = tolerance();
    int node = back;
    while (node < front && Math.abs(update(node, true)) <= tolerance) {
      node++;
    }
    compareAll(node + 1, front);
    largest = Math.max(largest, Math.abs(values[front - 1]));
    return node;
  }

  private void compareAll(int from, int to) {
    for (int node = from; node < to; node++) {
      update(node, true);
    }
  }

  private void follow(int from, int to) {
    double bonus = problem.bonus();
    for (int node = from; node < to; node++) {
      values[node] = q(choice[node]) + bonus;
    }
  }

  /** Values a node as if its first option were repeated until it leads to an earlier node. */
  private void guess(int node) {
    int option = model.firstChoice[node];
    double sum = reward[option];
    double chance = 0;
    for (int k = rowStart[option]; k < rowStart[option + 1]; k++) {
      if (target[k] < node) {
        sum += weight[k] * values[target[k]];
        chance += weight[k];
      }
    }
    values[node] = sum / Math.max(chance, 1 / Tuning.MAX_GUESSED_REPEATS);
  }

  /** Returns the change. An option must win by more than the tolerance to replace the chosen. */
  private double update(int node, boolean compare) {
    double unit = problem.unit(node);
    int current = choice[node];
    double best = q(current);
    double bar = best + problem.tolerance() * unit + ROUNDING / 2 * Math.abs(best);
    int end = compare ? model.optionStart[node + 1] : 0;
    for (int option = model.optionStart[node]; option < end; option++) {
      double q = option == current ? bar : q(option);
      if (q > bar) {
        best = q;
        bar = q;
        choice[node] = option;
        switches++;
      }
    }
    double old = values[node];
    values[node] = best + problem.bonus() * unit;
    return values[node] - old;
  }

  private double q(int option) {
    double sum = reward[option];
    for (int k = rowStart[option], end = rowStart[option + 1]; k < end; k++) {
      sum += weight[k] * values[target[k]];
    }
    return sum;
  }
}
