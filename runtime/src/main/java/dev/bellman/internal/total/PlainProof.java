package dev.bellman.internal.total;

import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Predecessors;
import dev.bellman.internal.numeric.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * The checks of {@link BonusProof}, in plain doubles and on a model's own graph. As in optimistic
 * value iteration (Hartmanns and Kaminski), U is guessed and then swept until it holds.
 *
 * <p>An advantage r + Σ p (U(t) − U(s)) is computed from differences, so its error is a share of
 * its <em>variation</em> Σ p |U(t) − U(s)|, and of r. For a chance, an advantage of 0 will do: a
 * policy that goes on for ever wins nothing, and where the least chance is sought there is none. So
 * where play can wait for very long, or for ever, U just fills up to one level.
 */
final class PlainProof {
  /** Times the largest value, this covers what underflow takes from fewer than 2^30 terms. */
  private static final double UNDERFLOW = 0x1p-1040;

  private final Region region;
  private final ModelGraph graph;
  private final @Nullable Moves paying;
  private final double relativeError;
  private final double underflow;

  // Of the last advantage that was computed: its variation, and a bound on its error.
  private double variation;
  private double doubt;

  /**
   * For values up to about the given size.
   *
   * @param paying null for chances
   * @param relativeError that of each probability in the graph
   */
  PlainProof(Region region, @Nullable Moves paying, double relativeError, double size) {
    this.region = region;
    this.paying = paying;
    this.relativeError = relativeError;
    graph = region.graph;
    underflow = UNDERFLOW * Math.max(1, Math.max(size, Math.abs(region.prize)));
  }

  /**
   * Raises values until they are proved to be a U. False if that takes too many sweeps.
   *
   * @param slack how much further than it must a value may go, in its unit
   */
  boolean raise(double[] upper, double slack, int maxSweeps) {
    boolean[] holds = new boolean[region.to];
    for (int sweep = 0; sweep < maxSweeps; sweep++) {
      graph.budget.checkClock();
      // Once it pays to list them, only the states that lead to a rise are looked at again.
      Predecessors entering = sweep < Tuning.FULL_RAISES ? null : graph.entering();
      boolean raised = false;
      for (int n = 1; n < region.to; n++) {
        int at = sweep % 2 == 0 ? region.to - n : n;
        int s = region.order[at];
        boolean rose = !holds[at] && raise(s, upper, slack);
        holds[at] = entering != null && !rose;
        if (rose && entering != null) {
          for (int k = entering.start[s]; k < entering.start[s + 1]; k++) {
            holds[region.position[graph.stateOf[entering.source[k]]]] = false;
          }
        }
        raised |= rose;
      }
      if (!raised) {
        return true;
      }
    }
    return false;
  }

  /** Goes further than it must, so that the next small rise of a successor needs no answer. */
  private boolean raise(int s, double[] upper, double slack) {
    boolean rose = false;
    for (int move = graph.pairStart[s], end = graph.pairStart[s + 1]; move != end; move++) {
      double excess = advantage(s, move, upper) + doubt;
      if (!(excess < 0) && (paying != null || leadsHigher(s, move, upper))) {
        double repeats = graph.repeats()[move];
        double spare =
            paying != null
                ? slack
                : Math.min(slack * Math.abs(upper[s]), Tuning.SPARE_SHARE * variation * repeats);
        upper[s] = Math.max(Math.nextUp(upper[s]), upper[s] + (excess * repeats + spare));
        rose = true;
      }
    }
    return rose;
  }

  private boolean leadsHigher(int s, int move, double[] x) {
    for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
      if (!(x[graph.target[k]] <= x[s])) {
        return true;
      }
    }
    return false;
  }

  /**
   * Moves each state's choice on to the first move with a positive advantage. If all have one, that
   * policy ends, and the values are an L.
   */
  boolean choose(double[] lower, int[] choice) {
    for (int at = 1; at < region.to; at++) {
      int s = region.order[at];
      while (!(advantage(s, choice[s], lower) > doubt)) {
        if (choice[s] + 1 == graph.pairStart[s + 1]) {
          return false;
        }
        choice[s]++;
      }
    }
    return true;
  }

  private double advantage(int s, int move, double[] x) {
    int[] next = graph.target;
    double[] probability = graph.probability;
    int first = graph.rowStart[move];
    int end = graph.rowStart[move + 1];
    double own = x[s];
    double sum = paying == null ? 0 : paying.reward[move];
    double spread = 0;
    for (int k = first, at = graph.probabilityStart[move]; k != end; k++, at++) {
      double step = probability[at] * (x[next[k]] - own);
      sum += step;
      spread += Math.abs(step);
    }
    // A difference, a product and the sums, and twice that for the terms of second order.
    double relative = 2 * ((end - first + 3) * Rounding.UNIT + relativeError);
    variation = spread;
    doubt =
        relative * spread + underflow + (paying == null ? 0 : paying.rewardError(move, relative));
    return sum;
  }
}
