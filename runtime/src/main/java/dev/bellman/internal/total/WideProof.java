package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.linear.SparseGth;
import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.total.WideRow.Gain;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The proof of {@link BonusProof} with as many digits as the model needs, for episodes that are too
 * long for double-double. Policy iteration solves by {@link SparseGth} and keeps its values
 * exactly. Each option's bonus or penalty is its {@link WideRow#gain slack}, whose floor is lowered
 * until its sum over an episode no longer matters.
 */
final class WideProof {
  /** At first the floor is so many bits below the largest reward. */
  private static final int FIRST_DEPTH = 256;

  /**
   * A cycle that pays on some steps, and still draws the upper bound at this depth, cancels out.
   */
  private static final int CANCELLING_DEPTH = 4096;

  /** Corrections that may raise the largest residual, as the first of a slow chain does. */
  private static final int MAX_MISSES = 16;

  private static final double MAX_VALUE = 1e307;
  private static final int BYTES_PER_ENTRY = 400;

  /** The vectors of values that are held at once. */
  private static final int VECTORS = 4;

  /** What an operation on short numbers costs, in multiplications of doubles. */
  private static final int WORK_PER_ENTRY = 64;

  private final Quotient model;
  private final Tolerance target;
  private final Budget budget;
  private final WideRow[] rows;
  private int depth = FIRST_DEPTH;
  private Dyadic floor = Dyadic.ZERO;
  private int[] factored = new int[0];
  private @Nullable SparseGth system;

  WideProof(Quotient model, Tolerance target, Budget budget) {
    this.model = model;
    this.target = target;
    this.budget = budget;
    budget.record("WideProof");
    requireMemory();
    rows = new WideRow[model.moveOf.length];
    PreciseRow buffer = new PreciseRow();
    for (int node = 1; node < model.nodes; node++) {
      for (int o = model.optionStart[node]; o < model.optionStart[node + 1]; o++) {
        boolean free = model.moveOf[o] == Quotient.STAY || model.moves.free.get(model.moveOf[o]);
        rows[o] = new WideRow(model.read(node, o, buffer), free);
      }
    }
  }

  /**
   * The closest bracket that the tables' own digits allow, or one that is close enough.
   *
   * @param choice a proper policy to start from; it is overwritten
   * @throws NonLosingCycles if there are policies that go on for ever without losing
   * @throws Stopped if the model is too large for this method, or a value too large for a double
   */
  Bracket find(int[] choice) {
    Dyadic lastGap = null;
    for (; ; depth = Math.multiplyExact(depth, 2)) {
      requireMemory();
      double reward = Math.max(target.maxReward(), Double.MIN_NORMAL);
      floor = Dyadic.of(target.relative() ? Tolerance.relativeUnit(0) : reward).scaled(-depth);
      Dyadic[] lower = new Dyadic[model.nodes];
      Arrays.fill(lower, Dyadic.ZERO);
      optimize(lower, choice, -1);
      Dyadic[] upper = lower.clone();
      if (optimize(upper, choice.clone(), 1)) {
        Dyadic gap = widestGap(lower, upper);
        Bracket bracket = bracket(lower, upper, choice);
        double size = target.size(bracket.values());
        boolean stalled = lastGap != null && gap.scaled(1).exceeds(lastGap);
        if (size <= MAX_VALUE && (stalled || bracket.error() <= target.wanted(size))) {
          return bracket;
        }
        if (stalled) {
          throw new Stopped(Stopped.Reason.OVERFLOW);
        }
        lastGap = gap;
      }
    }
  }

  private void requireMemory() {
    long bytes =
        (long) BYTES_PER_ENTRY * model.target.length + (long) VECTORS * model.nodes * depth / 8;
    if (bytes > Budget.workingBytes()) {
      throw new Stopped(Stopped.Reason.MEMORY);
    }
  }

  /** Policy iteration with the slack added or taken off. False if the floor is too high for it. */
  private boolean optimize(Dyadic[] x, int[] choice, int sign) {
    while (true) {
      evaluate(x, choice, sign);
      if (!improve(x, choice, sign)) {
        return true;
      }
      if (!isProper(choice, sign)) {
        return false;
      }
      budget.iterated(Double.POSITIVE_INFINITY, 0);
    }
  }

  /** Refines x until each chosen gain is within a quarter of its slack. */
  private void evaluate(Dyadic[] x, int[] choice, int sign) {
    long previous = Long.MAX_VALUE;
    for (int misses = 0; misses < MAX_MISSES; ) {
      budget.spend((long) model.target.length * (WORK_PER_ENTRY + depth / Long.SIZE));
      budget.allowWork(SparseGth.MAX_DEFAULT_WORK);
      Dyadic[] residuals = new Dyadic[model.nodes];
      long largest = Long.MIN_VALUE;
      for (int node = 1; node < model.nodes; node++) {
        Gain gain = rows[choice[node]].gain(node, x, sign, floor);
        residuals[node] = gain.isSettled() ? Dyadic.ZERO : gain.amount();
        largest = gain.isSettled() ? largest : Math.max(largest, gain.amount().magnitude());
      }
      if (largest == Long.MIN_VALUE) {
        return;
      }
      misses += largest < previous ? 0 : 1;
      previous = largest;
      Dyadic[] correction = system(choice).solve(residuals);
      Arrays.setAll(x, node -> x[node].plus(correction[node]));
    }
    throw new Stopped(Stopped.Reason.STALL);
  }

  /** Takes the options that gain more than half their slack, and says whether there were any. */
  private boolean improve(Dyadic[] x, int[] choice, int sign) {
    boolean changed = false;
    for (int node = 1; node < model.nodes; node++) {
      Dyadic best = Dyadic.ZERO;
      Dyadic bestLeaving = rows[choice[node]].leaving;
      for (int o = model.optionStart[node]; o < model.optionStart[node + 1]; o++) {
        Gain gain = rows[o].gain(node, x, sign, floor);
        // Gains are compared for each time that the node is left.
        if (gain.exceeds(1)
            && gain.amount().times(bestLeaving).exceeds(best.times(rows[o].leaving))) {
          best = gain.amount();
          bestLeaving = rows[o].leaving;
          choice[node] = o;
          changed = true;
        }
      }
    }
    return changed;
  }

  /**
   * An improved policy has a closed class only if that gains with the slack. With the slack taken
   * off, it then truly gains. With it added, it breaks even or the floor is to blame.
   */
  private boolean isProper(int[] choice, int sign) {
    CommunicatingClasses classes =
        new CommunicatingClasses(
            new Region(model, 1, model.nodes).chain(choice, i -> 0, new double[0]));
    NonLosingCycles cycles = new NonLosingCycles(model.partition.internal());
    int[] closed = classes.recurrent();
    for (int group : closed) {
      int[] members = classes.groups.members(group).map(i -> i + 1).toArray();
      if (sign < 0 || (depth >= CANCELLING_DEPTH && model.mayNotLose(members, choice))) {
        Arrays.stream(members).forEach(node -> cycles.add(sign < 0, model.moveOf[choice[node]]));
      }
    }
    cycles.throwIfAny();
    return closed.length == 0;
  }

  private SparseGth system(int[] choice) {
    if (system == null || !Arrays.equals(choice, factored)) {
      system = new SparseGth(model.nodes, budget);
      for (int node = 1; node < model.nodes; node++) {
        WideRow row = rows[choice[node]];
        for (int k = 0; k < row.target.length; k++) {
          system.add(node, row.target[k], row.weight[k]);
        }
      }
      system.factor();
      factored = choice.clone();
    }
    return system;
  }

  private static Dyadic widestGap(Dyadic[] lower, Dyadic[] upper) {
    Dyadic widest = Dyadic.ZERO;
    for (int node = 1; node < lower.length; node++) {
      Dyadic gap = upper[node].minus(lower[node]);
      widest = gap.exceeds(widest) ? gap : widest;
    }
    return widest;
  }

  /** Takes the middle as the value, or 0 where that lies between the bounds. */
  private Bracket bracket(Dyadic[] lower, Dyadic[] upper, int[] choice) {
    WideVector values = new WideVector(model.nodes);
    WideVector low = new WideVector(model.nodes);
    WideVector high = new WideVector(model.nodes);
    BitSet chosen = new BitSet();
    for (int node = 1; node < model.nodes; node++) {
      boolean zero = lower[node].signum() != upper[node].signum();
      round(zero ? Dyadic.ZERO : lower[node].plus(upper[node]).scaled(-1), values, node);
      round(lower[node], low, node);
      round(upper[node], high, node);
      chosen.set(choice[node]);
    }
    return new Bracket(
        values, target.mostAbove(values, low), target.mostAbove(high, values), chosen);
  }

  private static void round(Dyadic number, WideVector into, int node) {
    double high = number.toDouble();
    into.set(node, high, Double.isFinite(high) ? number.minus(Dyadic.of(high)).toDouble() : 0);
  }
}
