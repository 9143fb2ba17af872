package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.graph.FlowOrder;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Methods that take turns. Each has an account of work, pays into it for every digit that it gains,
 * and hands over to the next when the account is empty. Accounts and wages double with each lap, so
 * no model can hold the solver in a poor method for more than a fixed share of its work.
 */
final class Portfolio implements ImprovementStep {
  private static final int SAMPLES = 512;

  /**
   * A method and its terms.
   *
   * @param method starts it, given the number of laps so far
   * @param credit the work that it starts a turn with
   * @param wage the work that it earns for a digit, and the most that it can save on top of its
   *     credit
   */
  record Entry(IntFunction<ImprovementStep> method, long credit, long wage) {}

  private final DiscountedProblem problem;
  private final List<Entry> entries;
  private ImprovementStep current;
  private int turn;
  private double account;
  private long paidUpTo;
  private double fewestDigits = Double.NaN;

  Portfolio(DiscountedProblem problem, List<Entry> entries) {
    this.problem = problem;
    this.entries = entries;
    current = entries.get(0).method().apply(0);
  }

  @Override
  public boolean advance(double[] values, double[] image, SpanBound residual, double goal) {
    double digits = digitsLeft(values, image, residual, goal);
    // A residual starts flat where values have yet to spread, which must not count as digits lost.
    double onEntry = turn == 0 ? Math.max(digits, Math.log10(residual.span() / 4)) : digits;
    if (Double.isNaN(fewestDigits)) {
      open(onEntry);
    } else if (!settleAccount(digits)) {
      handOver(onEntry);
    }
    while (!current.advance(values, image, residual, goal)) {
      handOver(onEntry);
    }
    return true;
  }

  private void handOver(double digits) {
    turn++;
    open(digits);
    current = entries.get(turn % entries.size()).method().apply(turn / entries.size());
  }

  private void open(double digits) {
    account = onThisLap(entries.get(turn % entries.size()).credit());
    paidUpTo = problem.budget().work();
    fewestDigits = digits;
  }

  /** Books the last call, and tells whether the account is still in credit. */
  private boolean settleAccount(double digits) {
    Entry entry = entries.get(turn % entries.size());
    double earned = onThisLap(entry.wage()) * Math.max(0, fewestDigits - digits);
    account =
        Math.min(
            onThisLap(entry.credit()) + onThisLap(entry.wage()),
            account + earned - (problem.budget().work() - paidUpTo));
    paidUpTo = problem.budget().work();
    fewestDigits = Math.min(fewestDigits, digits);
    return account > 0;
  }

  private static double median(double a, double b, double c) {
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  private double onThisLap(long work) {
    return Math.scalb((double) work, turn / entries.size());
  }

  /**
   * The digits between the residual and the goal: half by its span, and half by its size in a
   * typical state. The span alone would hide that sweeps in place settle one region after another.
   */
  private double digitsLeft(double[] values, double[] image, SpanBound residual, double goal) {
    double[] sample = new double[Math.min(SAMPLES, values.length)];
    for (int i = 0; i < sample.length; i++) {
      int s = FlowOrder.sampled(i, values.length);
      sample[i] = image[s] - values[s];
    }
    double centre =
        problem.ignoresConstants()
            ? median(sample[0], sample[sample.length / 2], sample[sample.length - 1])
            : 0;
    double floor = Math.max(goal, Double.MIN_NORMAL);
    long bits = 0;
    for (double change : sample) {
      bits +=
          Math.getExponent(Math.max(floor, Math.abs(change - centre))) - Math.getExponent(floor);
    }
    double worst = Math.log10(Math.max(floor, residual.span()));
    return (worst + Math.log10(floor) + Math.log10(2) * bits / sample.length) / 2;
  }
}
