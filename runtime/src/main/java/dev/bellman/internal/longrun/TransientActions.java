package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.EndlessCycle;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The gain says nothing of what is earned on the way to an end component. Among the pairs that keep
 * the gain, this picks those that earn most above it: Howard's second optimality equation.
 */
final class TransientActions {
  private final SemiMarkovModel model;
  private final Tables tables;
  private final Gains gains;
  private final BitSet stays;

  private TransientActions(SemiMarkovModel model, Gains gains, BitSet stays) {
    this.model = model;
    this.tables = model.tables;
    this.gains = gains;
    this.stays = stays;
  }

  /**
   * The same gains with a better policy, if one is found that proves to be as good in the long run.
   *
   * @param stays the states whose choice is settled
   */
  static Gains improve(
      SemiMarkovModel model, Gains gains, BitSet stays, Tolerance tolerance, Budget budget) {
    Tables tables = model.tables;
    if (IntStream.range(0, tables.states)
        .allMatch(s -> stays.get(s) || tables.pairStart[s + 1] == tables.pairStart[s] + 1)) {
      return gains;
    }
    try {
      return new TransientActions(model, gains, stays).improve(tolerance, budget);
    } catch (EndlessCycle tie) {
      // Going round for ever is as good as moving on, so no way of moving on is best.
      return gains;
    } catch (Stopped stopped) {
      budget.checkClock();
      return gains;
    }
  }

  private Gains improve(Tolerance tolerance, Budget budget) {
    IntStream.Builder options = IntStream.builder();
    Tables onTheWay = onTheWay(options);
    int[] pairOf = options.build().toArray();
    CertifiedValues best =
        TotalRewardSolver.solve(onTheWay, Tolerance.of(0, List.of(onTheWay)), budget.inner(0));
    int[] choice = new int[tables.states];
    Arrays.setAll(choice, s -> best.choice[s] < 0 ? gains.choice()[s] : pairOf[best.choice[s]]);
    if (Arrays.equals(choice, gains.choice())) {
      return gains;
    }
    Gains own =
        LongRunSolver.evaluate(
            model,
            PolicyTable.deterministic(tables, choice),
            gains.values(),
            tolerance.share(0.25),
            budget.inner(0));
    double most = 0;
    for (int s = 0; s < tables.states; s++) {
      double lost = gains.gain()[s] - own.gain()[s];
      if (lost > gains.certified().bound(s) + own.certified().bound(s)) {
        return gains;
      }
      most = Math.max(most, lost);
    }
    double loss = Rounding.up(most + gains.bound() + own.bound());
    CertifiedValues improved =
        new CertifiedValues(
            gains.gain(), gains.bound(), choice, loss, gains.certified().boundByState);
    return loss <= Math.max(tolerance.goal(improved.maxValue), gains.lossBound())
        ? new Gains(improved, gains.values())
        : gains;
  }

  /** The model that ends at the settled states, paying their relative values. */
  private Tables onTheWay(IntStream.Builder options) {
    TableBuilder builder = new TableBuilder(tables.states);
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s];
          !stays.get(s) && pair < tables.pairStart[s + 1];
          pair++) {
        if (pair == gains.choice()[s] || keepsGain(s, pair)) {
          row.clear();
          for (int k = tables.first(pair); k < tables.end(pair); k++) {
            int next = tables.target(pair, k);
            row.add(next, tables.probability(k), stays.get(next) ? gains.values()[next] : 0);
          }
          builder.rewards().addCommon(tables.reward[pair] - gains.gain()[s] * model.time(pair));
          builder.addPair(pair - tables.pairStart[s], row);
          options.add(pair);
        }
      }
      builder.endState();
    }
    return builder.build();
  }

  /** Whether the gain after a pair, given that it changes, is as good as before. */
  private boolean keepsGain(int s, int pair) {
    double[] gain = gains.gain();
    double change = 0;
    double doubt = 0;
    for (int k = tables.first(pair); k < tables.end(pair); k++) {
      int next = tables.target(pair, k);
      double difference = gain[next] - gain[s];
      double error = gains.certified().bound(s) + gains.certified().bound(next);
      change += tables.probability(k) * difference;
      doubt += difference == 0 ? 0 : tables.probability(k) * error;
    }
    return change >= -Rounding.up(doubt);
  }
}
