package dev.bellman.internal.total;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.RowMerger;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.linear.SparseGth;
import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;
import java.util.Arrays;

/** Finds out whether a class of nodes, which a choice never leaves, loses on average. */
final class CycleCheck {
  /** Each correction of the totals gains about 45 bits, and the slack is 90 below the rewards. */
  private static final int CORRECTIONS = 4;

  private static final double DISCOUNT = 1 - 0x1p-30;
  private static final double SHARE = 1e-6;

  private CycleCheck() {}

  /** Adds the class, whose members ascend, to the cycles unless it loses. Says whether it did. */
  static boolean record(Quotient model, int[] choice, int[] members, NonLosingCycles cycles) {
    if (!model.mayNotLose(members, choice)) {
      return false;
    }
    int[] moves = Arrays.stream(members).map(node -> model.moveOf[choice[node]]).toArray();
    boolean neverLoses =
        Arrays.stream(moves).allMatch(m -> model.moves.free.get(m) || model.moves.sign(m) > 0);
    int plain = neverLoses ? 1 : plainSign(model, choice, members);
    int sign = plain != 0 ? plain : signOfRoundTrip(model, choice, members);
    if (sign >= 0) {
      Arrays.stream(moves).forEach(move -> cycles.add(sign > 0, move));
    }
    return sign >= 0;
  }

  /**
   * The mean reward is the mean advantage under any values, weighted by the visits. Under values
   * with a slight discount, each advantage is about that mean. Returns their sign if they agree.
   */
  private static int plainSign(Quotient model, int[] choice, int[] members) {
    RowMerger rows = new RowMerger(members.length, members.length);
    double[] rewards = new double[members.length];
    for (int i = 0; i < members.length; i++) {
      int option = choice[members[i]];
      rewards[i] = model.reward[option];
      for (int k = model.rowStart[option]; k < model.rowStart[option + 1]; k++) {
        rows.add(Arrays.binarySearch(members, model.target[k]), model.weight[k]);
      }
      rows.endRow();
    }
    Chain chain = new Chain(rows.start, rows.columns(), rows.weights());
    ChainSolver solver = new ChainSolver(DISCOUNT, new Team(1), model.rows.budget.inner(0));
    solver.distrustKrylov();
    solver.follow(chain, false);
    double[] values = solver.solve(rewards, SHARE);
    double size = 2 * Rounding.maxAbs(values);
    int total = 0;
    for (int i = 0; i < members.length; i++) {
      int option = choice[members[i]];
      double advantage = rewards[i] + chain.mean(i, values) - values[i];
      double error = 2 * (model.relativeError(option) * size + model.rewardError[option]);
      total += advantage > error ? 1 : advantage < -error ? -1 : 0;
    }
    return total / members.length;
  }

  /** With the totals until the first member as values, only that member's advantage is not 0. */
  private static int signOfRoundTrip(Quotient model, int[] choice, int[] members) {
    SparseGth untilFirst = new SparseGth(members.length, model.moves.graph.budget.inner(0));
    WideRow[] rows = new WideRow[members.length];
    for (int i = 0; i < rows.length; i++) {
      int option = choice[members[i]];
      PreciseRow row = model.read(members[i], option, new PreciseRow());
      for (int k = 0; k < row.size; k++) {
        row.target[k] = Arrays.binarySearch(members, row.target[k]);
      }
      rows[i] = new WideRow(row, model.moves.free.get(model.moveOf[option]));
      for (int k = 0; i > 0 && k < row.size; k++) {
        untilFirst.add(i, rows[i].target[k], rows[i].weight[k]);
      }
    }
    untilFirst.factor();
    return roundTrip(rows, untilFirst, -1) > 0 ? 1 : roundTrip(rows, untilFirst, 1) < 0 ? -1 : 0;
  }

  /** The sign of the total with the slack of each step added or taken off. */
  private static int roundTrip(WideRow[] rows, SparseGth untilFirst, int sign) {
    Dyadic[] totals = new Dyadic[rows.length];
    Arrays.fill(totals, Dyadic.ZERO);
    Dyadic[] residuals = new Dyadic[rows.length];
    for (int round = 0; round < CORRECTIONS; round++) {
      Arrays.setAll(residuals, i -> rows[i].gain(i, totals, sign, Dyadic.ZERO).amount());
      Dyadic[] correction = untilFirst.solve(residuals);
      Arrays.setAll(totals, i -> totals[i].plus(correction[i]));
    }
    return rows[0].gain(0, totals, sign, Dyadic.ZERO).amount().signum();
  }
}
