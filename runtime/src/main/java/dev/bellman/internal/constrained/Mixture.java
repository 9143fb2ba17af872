package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deterministic policies, one of which is drawn at the start.
 *
 * @param upper a proved bound on the reward of every policy within the limits
 * @param weights the Lagrange multipliers that prove it, after a 1 for the reward
 * @param priced the best policy for those weights, which also acts well where no flow goes
 * @param slack by objective, how far the mixture's total may fall
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Mixture(
    List<Part> parts, double upper, double[] weights, int[] priced, double[] slack) {
  /** One policy, with its flow through each state. */
  public record Part(double chance, int[] choice, double[] flows) {}

  /**
   * The best mixture of other policies, or null if it would fall by more than the slack.
   *
   * @param extra by objective, what is added to the total of every one of them
   */
  @Nullable Mixture remixed(LinearObjectives objectives, List<Part> policies, double[] extra) {
    double[] least = new double[slack.length];
    Vectors.addScaled(least, -1, slack);
    for (Part part : parts) {
      Vectors.addScaled(least, part.chance, objectives.totals(part.choice, part.flows));
    }
    List<double[]> totals = new ArrayList<>();
    policies.forEach(policy -> totals.add(objectives.totals(policy.choice, policy.flows)));
    totals.forEach(figures -> Vectors.addScaled(figures, 1, extra));
    MasterProgram master = new MasterProgram(totals, least);
    if (master.fallsShort() || master.totals[0] < least[0]) {
      return null;
    }
    List<Part> drawn = new ArrayList<>();
    for (int i = 0; i < policies.size(); i++) {
      if (master.chances[i] > 0) {
        drawn.add(new Part(master.chances[i], policies.get(i).choice, policies.get(i).flows));
      }
    }
    double[] left = new double[slack.length];
    Arrays.setAll(left, k -> Math.max(0, master.totals[k] - least[k]));
    return new Mixture(drawn, upper, weights, priced, left);
  }

  /** The mixture's flow through each pair. */
  double[] pairFlows(Tables tables) {
    double[] flows = new double[tables.pairs()];
    for (Part part : parts) {
      for (int s = 0; s < tables.states; s++) {
        if (part.choice[s] >= 0) {
          flows[part.choice[s]] += part.chance * part.flows[s];
        }
      }
    }
    return flows;
  }

  static double flowThrough(Tables tables, double[] pairFlows, int state) {
    double sum = 0;
    for (int pair = tables.pairStart[state]; pair < tables.pairStart[state + 1]; pair++) {
      sum += pairFlows[pair];
    }
    return sum;
  }

  /** Each pair's share of its state's flow. A state without flow takes the given choice. */
  public static double[] chances(Tables tables, double[] pairFlows, int[] otherwise) {
    double[] chances = new double[tables.pairs()];
    for (int s = 0; s < tables.states; s++) {
      double total = flowThrough(tables, pairFlows, s);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        chances[pair] = total > 0 ? pairFlows[pair] / total : pair == otherwise[s] ? 1 : 0;
      }
      if (total > 0) {
        addUpToOne(chances, tables.pairStart[s], tables.pairStart[s + 1]);
      }
    }
    return chances;
  }

  /**
   * Corrects the largest chance, so that their total rounds to 1. A policy reports its chances over
   * that total, and those must be the very ones that were evaluated.
   */
  private static void addUpToOne(double[] chances, int from, int to) {
    DoubleDouble excess = new DoubleDouble().set(-1, 0);
    int largest = from;
    for (int pair = from; pair < to; pair++) {
      excess.add(chances[pair], 0);
      largest = chances[pair] > chances[largest] ? pair : largest;
    }
    chances[largest] -= excess.high();
  }

  /** The policy with the given chance for each pair. */
  public static PolicyTable table(Tables tables, double[] chances) {
    PolicyTable.Builder builder = new PolicyTable.Builder(tables);
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      row.clear();
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (chances[pair] > 0) {
          row.add(pair, chances[pair], 0);
        }
      }
      if (row.size() > 0) {
        builder.add(row);
      }
    }
    return builder.build();
  }
}
