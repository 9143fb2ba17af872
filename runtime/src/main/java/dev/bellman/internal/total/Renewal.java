package dev.bellman.internal.total;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.numeric.Rounding;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The chances of a chain that mixes long before it ends, by regeneration. Stopped at a state r that
 * it often returns to, the chain soon ends. Let a, b and c be the chances of coming first to a
 * goal, to a state that can't reach one, and to r. With A and B the means of a and b after a step
 * from r, the chance is x(r) = A / (A + B), and elsewhere a + c x(r). Nothing is subtracted, so the
 * relative errors of the parts just add up.
 */
final class Renewal {
  /** A and B must be so far from underflow that their errors are relative. */
  private static final double MIN_CHANCE = 0x1p-900;

  /** The errors of a, c, A and A + B count once each. */
  private static final int PARTS = 4;

  /** Finds the chances of reaching a goal while avoiding some states; null if it can't. */
  @FunctionalInterface
  interface Part {
    @Nullable CertifiedValues solve(BitSet goal, BitSet avoided, Tolerance tolerance);
  }

  private Renewal() {}

  /**
   * The chances in the states that are neither won nor lost, with a relative bound; null for none.
   *
   * @param moves one for each of those states
   */
  static @Nullable CertifiedValues solve(
      Moves moves, BitSet won, BitSet lost, Tolerance tolerance, Part part) {
    ModelGraph graph = moves.graph;
    graph.budget.record("Renewal");
    BitSet ends = union(won, lost);
    BitSet home = new BitSet();
    home.set(likeliestState(graph, ends));
    Tolerance finer = tolerance.share(1.0 / (PARTS + 1)).relativeToEach();
    CertifiedValues a = part.solve(won, union(lost, home), finer);
    CertifiedValues b = a == null ? null : part.solve(lost, union(won, home), finer);
    CertifiedValues c = b == null ? null : part.solve(home, ends, finer);
    if (a == null || b == null || c == null) {
      return null;
    }
    int move = graph.pairStart[home.nextSetBit(0)];
    double wins = graph.mean(move, a.values);
    double loses = graph.mean(move, b.values);
    if (Math.min(wins, loses) < MIN_CHANCE) {
      return null;
    }
    double[] chances = a.values;
    Arrays.setAll(chances, s -> chances[s] + c.values[s] * (wins / (wins + loses)));
    int length = graph.rowStart[move + 1] - graph.rowStart[move];
    double each =
        Math.max(a.bound, Math.max(b.bound, c.bound))
            + moves.relativeError
            + (length + 4) * Rounding.UNIT;

    double bound = Rounding.up(Math.expm1(PARTS * each / (1 - each)));
    return new CertifiedValues(chances, bound, new int[0], 2 * bound);
  }

  private static BitSet union(BitSet some, BitSet others) {
    BitSet all = (BitSet) some.clone();
    all.or(others);
    return all;
  }

  /** Where mass that is spread evenly gathers, with every step counted as leaving its state. */
  private static int likeliestState(ModelGraph graph, BitSet ends) {
    double[] mass = new double[graph.states];
    double[] visits = new double[graph.states];
    Arrays.fill(mass, 1);
    for (int sweep = 0; sweep < Tuning.SWEEPS_TO_GATHER; sweep++) {
      graph.budget.checkClock();
      Arrays.fill(visits, 0);
      for (int i = 0; i < graph.states; i++) {
        int s = sweep % 2 == 0 ? i : graph.states - 1 - i;
        if (!ends.get(s)) {
          visits[s] = mass[s];
          moveOn(graph, s, mass);
        }
      }
    }
    int best = ends.nextClearBit(0);
    for (int s = 0; s < graph.states; s++) {
      best = visits[s] > visits[best] ? s : best;
    }
    return best;
  }

  private static void moveOn(ModelGraph graph, int s, double[] mass) {
    int move = graph.pairStart[s];
    double moving = mass[s] * graph.repeats()[move];
    for (int k = graph.rowStart[move]; k < graph.rowStart[move + 1]; k++) {
      mass[graph.target[k]] += moving * graph.chance(move, k);
    }
    mass[s] = 0;
  }
}
