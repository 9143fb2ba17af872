package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The linear systems of one policy's chain after another: values x = b + γP x, and visits y = b +
 * γPᵀ y. At γ = 1 every state must be able to reach a terminal one. No result is certified.
 *
 * <p>It tries the method with the least set-up first, and moves on for good when one fails:
 *
 * <ol>
 *   <li>{@link NeumannSeries plain sweeps}, for a chain that mixes or ends quickly;
 *   <li>{@link BiCgStab}, in the order in which the chain flows, if it is mostly one strongly
 *       connected component;
 *   <li>{@link LinearSolver}, which eliminates what it can. Small chains go straight there.
 * </ol>
 */
public final class ChainSolver {
  /** Up to this many states, elimination costs no more than some dozens of sweeps. */
  public static final int MAX_SMALL = 100;

  private static final double MIN_REDUCTION = 1e-11;

  private final double discount;
  private final Team team;
  private final Budget budget;
  private final Direction forValues = new Direction(false);
  private final Direction forVisits = new Direction(true);
  private Chain given = new Chain(new int[1], new int[0], new double[0]);
  private boolean sweepsFailed;
  private boolean distrusted;
  private double finest = 1;

  /** The given chain in the {@link #order}; null until a method needs it. */
  private @Nullable Chain ordered;

  /** Whether the chain has changed much since an order was last looked for. */
  private boolean mayReorder = true;

  /** Null while the states' own order serves. */
  private @Nullable FlowOrder order;

  /** The backflow above which a better order is looked for. */
  private double tolerated = FlowOrder.LITTLE_BACKFLOW;

  public ChainSolver(double discount, Team team, Budget budget) {
    this.discount = discount;
    this.team = team;
    this.budget = budget;
  }

  /** For a caller whose own sweeps have shown that the chain mixes slowly. */
  public void skipSweeps() {
    sweepsFailed = true;
  }

  /** For a caller whose later solves will ask for so much more than its first. */
  public void expectReduction(double reduction) {
    finest = reduction;
  }

  /** Goes to the last method, since the others' own measures of progress can deceive. */
  public void distrustKrylov() {
    sweepsFailed = true;
    distrusted = true;
    dropKrylov();
  }

  /** Looks for no other order than the states' own. */
  public void keepOrder() {
    tolerated = 1;
  }

  /**
   * Sets the chain of the solves that follow. That costs nothing until one is asked for.
   *
   * @param alike whether it differs in few states from the one before
   */
  public void follow(Chain next, boolean alike) {
    given = next;
    ordered = null;
    mayReorder |= !alike;
    forValues.outdate(alike);
    forVisits.outdate(alike);
  }

  /**
   * The values of rewards by state. A terminal state is worth its reward.
   *
   * @param reduction the largest |residual| to aim for, as a share of the largest |reward|
   */
  public double[] solve(double[] rewards, double reduction) {
    return solve(new double[][] {rewards}, reduction)[0];
  }

  /** The same for several rewards, which share each pass over the chain or its factors. */
  public double[][] solve(double[][] rewards, double reduction) {
    return forValues.solve(rewards, reduction);
  }

  /**
   * The discounted visits that follow from some mass; in a terminal state, the arrivals.
   *
   * @param reduction the largest |residual| to aim for, as a share of the largest |mass|
   */
  public double[] visits(double[] mass, double reduction) {
    return visits(new double[][] {mass}, reduction)[0];
  }

  /** The same for several masses. */
  public double[][] visits(double[][] masses, double reduction) {
    return forVisits.solve(masses, reduction);
  }

  private void dropKrylov() {
    forValues.krylov = null;
    forVisits.krylov = null;
  }

  private int position(int state) {
    return order == null ? state : order.position[state];
  }

  private Chain ordered() {
    if (ordered == null) {
      if (given.states > MAX_SMALL && mayReorder) {
        reorder();
      }
      mayReorder = false;
      ordered = order == null ? given : order.renumber(given);
    }
    return ordered;
  }

  /** Moves to a better order if the chain flows much against this one. */
  private void reorder() {
    // Sweeps go both ways, so an order is as good as its reverse.
    double backflow = FlowOrder.backflow(given, this::position);
    backflow = Math.min(backflow, 1 - backflow);
    if (backflow > tolerated) {
      Optional<FlowOrder> better = FlowOrder.improving(backflow, given, UnaryOperator.identity());
      spend(Tuning.PASSES_TO_ORDER);
      if (better.isPresent()) {
        order = better.get();
        dropKrylov();
        backflow = FlowOrder.backflow(given, this::position);
      }
      tolerated = 1.5 * backflow + FlowOrder.LITTLE_BACKFLOW;
    }
  }

  /** A single cycle without chance doesn't count, since elimination solves it in one pass. */
  private boolean isGiant(Groups components) {
    int largest = 0;
    for (int c = 0; c < components.count; c++) {
      largest = Math.max(largest, components.size(c));
    }
    return largest > Math.max(MAX_SMALL, Tuning.MIN_GIANT_SHARE * given.states)
        && given.target.length > given.states;
  }

  /** Lumping gains a few digits sooner, and a dissection many. */
  private static boolean eliminationPays(Chain chain, double reduction) {
    return reduction < Tuning.MIN_REDUCTION_BY_LUMPING
        && chain.states <= Tuning.MAX_DISSECTED_STATES
        && Math.pow(chain.widestLevel(), 2) <= (double) Tuning.MAX_SQUARED_WIDTH * chain.states;
  }

  private void spend(int passes) {
    budget.spend(passes * ((long) given.target.length + given.states));
  }

  /** What has been set up for the system, or for its transpose. */
  private final class Direction {
    private final boolean transposed;
    private @Nullable Chain matrix;
    private @Nullable BiCgStab krylov;
    private @Nullable LinearSolver direct;
    private boolean krylovIsCurrent;
    private boolean alikeToKrylovs;

    Direction(boolean transposed) {
      this.transposed = transposed;
    }

    void outdate(boolean alike) {
      matrix = null;
      direct = null;
      alikeToKrylovs = alike && (krylovIsCurrent || alikeToKrylovs);
      krylovIsCurrent = false;
    }

    double[][] solve(double[][] rhs, double wanted) {
      double reduction = Math.max(wanted, MIN_REDUCTION);
      // Near 1, squares neither overflow nor vanish.
      double[] scale = new double[rhs.length];
      double[][] b = new double[rhs.length][given.states];
      for (int i = 0; i < b.length; i++) {
        scale[i] = Math.max(Double.MIN_NORMAL, Rounding.maxAbs(rhs[i]));
        for (int s = 0; s < given.states; s++) {
          b[i][s] = rhs[i][s] / scale[i];
        }
      }
      double[][] swept = sweep(b, reduction);
      for (int i = 0; i < b.length; i++) {
        b[i] = swept == null ? solveInAnyOrder(b[i], reduction) : swept[i];
        for (int s = 0; s < given.states; s++) {
          b[i][s] *= scale[i];
        }
      }
      return b;
    }

    private double @Nullable [][] sweep(double[][] b, double reduction) {
      if (sweepsFailed || given.states <= MAX_SMALL) {
        return null;
      }
      if (matrix == null) {
        matrix = transposed ? given.transposed() : given;
      }
      double[][] x = NeumannSeries.solve(matrix, discount, b, reduction, team, budget);
      sweepsFailed = x == null;
      return x;
    }

    private double[] solveInAnyOrder(double[] b, double reduction) {
      if (Rounding.maxAbs(b) == 0) {
        return b;
      }
      Chain chain = ordered();
      if (order == null) {
        return solveInOrder(chain, b, reduction);
      }
      return order.byState(solveInOrder(chain, order.byPosition(b), reduction));
    }

    private double[] solveInOrder(Chain chain, double[] b, double reduction) {
      LinearSolver opposite = (transposed ? forValues : forVisits).direct;
      if (direct == null && krylov == null && opposite != null) {
        direct = opposite.reversed();
      }
      if (direct == null && krylov == null && !distrusted) {
        Groups components = Tarjan.components(chain.start, chain.target);
        if (isGiant(components)) {
          krylov = new BiCgStab(chain.states, discount, transposed, team, budget);
          krylovIsCurrent = false;
        } else {
          direct = eliminate(chain, components);
        }
      }
      if (krylov != null) {
        if (!krylovIsCurrent) {
          spend(Tuning.PASSES_TO_FOLLOW);
          boolean reuses = matrix != null && order == null;
          krylov.follow(
              chain,
              reuses ? Objects.requireNonNull(matrix) : transposed ? chain.transposed() : chain,
              alikeToKrylovs);
          krylovIsCurrent = true;
        }
        if (krylov.solve(
            b, reduction, () -> !eliminationPays(chain, Math.min(reduction, finest)))) {
          return b;
        }
        distrustKrylov();
      }
      if (direct == null) {
        direct = eliminate(chain, Tarjan.components(chain.start, chain.target));
      }
      double[] x = direct.solve(b, reduction);
      spend(Tuning.PASSES_TO_ELIMINATE);
      budget.spend(Tuning.PASSES_PER_STEP * direct.takeEntriesPassed());
      return x;
    }

    private LinearSolver eliminate(Chain chain, Groups components) {
      budget.record("LinearSolver");
      spend(Tuning.PASSES_TO_FOLLOW);
      return new LinearSolver(chain, components, discount, transposed, budget::checkClock);
    }
  }
}
