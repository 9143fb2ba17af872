package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves x = b + A x by plain sweeps, where A is γP or its transpose. The solution is the Neumann
 * series Σ d(k), with d(0) = b and d(k + 1) = A d(k). Once d(k + 1) is about λ d(k), the rest is
 * geometric (Lyusternik's acceleration): x = d(0) + … + d(k − 1) + d(k) / (1 − λ) has the residual
 * (d(k + 1) − λ d(k)) / (1 − λ). So the sweeps needed depend on how quickly the chain mixes, and
 * not on how long it runs. Nothing is set up, and a chain that mixes slowly is given up after a
 * few.
 */
final class NeumannSeries {
  private final Chain matrix;
  private final double discount;
  private final Blocks blocks;
  private final List<Terms> open = new ArrayList<>();

  private NeumannSeries(Chain matrix, double discount) {
    this.matrix = matrix;
    this.discount = discount;
    blocks = new Blocks(matrix.states, (long) matrix.target.length + matrix.states);
  }

  /**
   * The solutions, or null if they would take too many sweeps.
   *
   * @param rhs right-hand sides whose largest entries are about 1
   * @param limit the largest |residual| to leave
   */
  static double @Nullable [][] solve(
      Chain matrix, double discount, double[][] rhs, double limit, Team team, Budget budget) {
    budget.record("NeumannSeries");
    return new NeumannSeries(matrix, discount).solve(rhs, limit, team, budget);
  }

  private double @Nullable [][] solve(double[][] rhs, double limit, Team team, Budget budget) {
    double[][] sums = new double[rhs.length][matrix.states];
    for (int i = 0; i < rhs.length; i++) {
      open.add(new Terms(rhs[i].clone(), sums[i]));
    }
    for (int sweep = 0; !open.isEmpty(); sweep++) {
      budget.checkClock();
      budget.spend(open.size() * ((long) matrix.target.length + matrix.states));
      // A block's rows stay in the cache from one right-hand side to the next.
      team.run(blocks.count, block -> open.forEach(terms -> terms.sweep(block)));
      for (int i = open.size() - 1; i >= 0; i--) {
        Terms terms = open.get(i);
        if (terms.finish(sweep, limit)) {
          open.remove(i);
        } else if (!terms.isPromising(sweep, limit)) {
          return null;
        }
      }
    }
    return sums;
  }

  /** The series of one right-hand side. */
  private final class Terms {
    private final double[] sum;
    private double[] term;
    private double[] next = new double[matrix.states];

    /** λ, as the sweep before found it. */
    private double ratio;

    /** By sweep, the largest |d(k + 1) − λ d(k)|. */
    private final double[] misfit = new double[Tuning.MAX_PLAIN_SWEEPS];

    // By block: that misfit, d(k) · d(k + 1) and d(k) · d(k).
    private final double[] misfits = new double[blocks.count];
    private final double[] products = new double[blocks.count];
    private final double[] squares = new double[blocks.count];

    Terms(double[] first, double[] sum) {
      this.term = first;
      this.sum = sum;
    }

    void sweep(int block) {
      double largest = 0;
      double product = 0;
      double square = 0;
      for (int s = blocks.start(block), end = blocks.start(block + 1); s < end; s++) {
        double own = term[s];
        double moved = discount * matrix.mean(s, term);
        next[s] = moved;
        sum[s] += own;
        double off = Math.abs(moved - ratio * own);
        largest = off > largest ? off : largest;
        product += own * moved;
        square += own * own;
      }
      misfits[block] = largest;
      products[block] = product;
      squares[block] = square;
    }

    /** Adds the geometric rest if that leaves a small residual, and otherwise moves on a term. */
    boolean finish(int sweep, double limit) {
      misfit[sweep] = Rounding.maxAbs(misfits);
      if (misfit[sweep] <= limit * (1 - ratio)) {
        Vectors.addScaled(sum, ratio / (1 - ratio), term);
        return true;
      }
      double found = Vectors.sum(products) / Vectors.sum(squares);
      ratio = found > 0 && found < 1 ? found : 0;
      double[] spent = term;
      term = next;
      next = spent;
      return false;
    }

    /** Whether the misfit falls so fast that the sweeps allowed will do. */
    boolean isPromising(int sweep, double limit) {
      int left = misfit.length - 1 - sweep;
      if (sweep <= Tuning.TRIAL_SWEEPS) {
        return true;
      }
      double fall = misfit[sweep] / Math.max(misfit[sweep - 2], misfit[sweep - 3]);
      return left > 0 && misfit[sweep] * Math.pow(fall, left / 2.0) <= limit * (1 - ratio);
    }
  }
}
