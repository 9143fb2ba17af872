package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Solves (I − γP) x = b for one chain after another, in the order in which they flow. A chain that
 * is mostly one strongly connected component goes to {@link BiCgStab}, which is cheap to set up and
 * uses threads. Any other goes to {@link LinearSolver}, as do all once that has broken down. At γ =
 * 1 every state must be able to reach a terminal one.
 */
public final class ChainSolver {
  /** Up to this many states, elimination costs no more than some dozens of sweeps. */
  public static final int MAX_SMALL = 100;

  private static final double MIN_REDUCTION = 1e-11;
  private static final double MIN_GIANT_SHARE = 0.8;

  /** An order with less backflow than this is not worth improving. */
  private static final double LITTLE_BACKFLOW = 0.1;

  // About what each job costs, in passes over the chain.
  private static final int PASSES_TO_ORDER = 10;
  private static final int PASSES_TO_FOLLOW = 6;
  private static final int PASSES_TO_ELIMINATE = 20;
  private static final int PASSES_PER_STEP = 30;

  private final double discount;
  private final Team team;
  private final Budget budget;
  private Chain chain = new Chain(new int[1], new int[0], new double[0]);
  private boolean distrusted;
  private @Nullable BiCgStab krylov;
  private @Nullable LinearSolver direct;

  /** Null while the states' own order serves. */
  private @Nullable FlowOrder order;

  /** The backflow above which a better order is looked for. */
  private double tolerated = LITTLE_BACKFLOW;

  public ChainSolver(double discount, Team team, Budget budget) {
    this.discount = discount;
    this.team = team;
    this.budget = budget;
  }

  /** Leaves BiCGSTAB, whose own measure of progress can deceive. */
  public void distrustKrylov() {
    distrusted = true;
    krylov = null;
  }

  /** Looks for no other order than the states' own, until {@link #forget}. */
  public void keepOrder() {
    tolerated = 1;
  }

  /** Drops what was learnt about the states. Call it if the next chain's states are others. */
  public void forget() {
    krylov = null;
    order = null;
    tolerated = LITTLE_BACKFLOW;
  }

  /**
   * Sets the chain of the solves that follow.
   *
   * @param alike whether it differs in few states from the one before
   */
  public void follow(Chain next, boolean alike) {
    if (next.states > MAX_SMALL && !alike) {
      reorder(next);
    }
    chain = order == null ? next : order.renumber(next);
    direct = null;
    spend(chain, PASSES_TO_FOLLOW);
    if (krylov == null) {
      Groups components = Tarjan.components(chain.start, chain.target);
      if (distrusted || !isGiant(components)) {
        direct = new LinearSolver(chain, components, discount, false, budget::checkClock);
        return;
      }
      krylov = new BiCgStab(chain.states, discount, team, budget);
    }
    krylov.follow(chain, alike);
  }

  /**
   * The best x found, which is not certified.
   *
   * @param reduction the largest |residual| to aim for, as a share of the largest |rhs|
   */
  public double[] solve(double[] rhs, double reduction) {
    // Near 1, squares neither overflow nor vanish.
    double scale = Math.max(Double.MIN_NORMAL, Rounding.maxAbs(rhs));
    double[] b = new double[rhs.length];
    for (int s = 0; s < b.length; s++) {
      b[position(s)] = rhs[s] / scale;
    }
    double[] found = solveInOrder(b, Math.max(reduction, MIN_REDUCTION));
    double[] x = order == null ? found : new double[rhs.length];
    for (int s = 0; s < x.length; s++) {
      x[s] = scale * found[position(s)];
    }
    return x;
  }

  private int position(int state) {
    return order == null ? state : order.position[state];
  }

  private double[] solveInOrder(double[] b, double reduction) {
    if (krylov != null) {
      if (krylov.solve(b, reduction)) {
        return b;
      }
      distrustKrylov();
    }
    if (direct == null) {
      direct = LinearSolver.of(chain, discount, budget::checkClock);
    }
    double[] x = direct.solve(b, reduction);
    spend(chain, PASSES_TO_ELIMINATE);
    // Only with a discount do methods compete by their work.
    budget.spend(discount < 1 ? PASSES_PER_STEP * direct.takeEntriesPassed() : 0);
    return x;
  }

  /** A single cycle without chance doesn't count, since elimination solves it in one pass. */
  private boolean isGiant(Groups components) {
    int largest = 0;
    for (int c = 0; c < components.count; c++) {
      largest = Math.max(largest, components.size(c));
    }
    return largest > Math.max(MAX_SMALL, MIN_GIANT_SHARE * chain.states)
        && chain.target.length > chain.states;
  }

  /** Moves to a better order if the chain flows much against this one. */
  private void reorder(Chain next) {
    // Sweeps go both ways, so an order is as good as its reverse.
    double backflow = FlowOrder.backflow(next, this::position);
    backflow = Math.min(backflow, 1 - backflow);
    if (backflow > tolerated) {
      Optional<FlowOrder> better = FlowOrder.improving(backflow, next, UnaryOperator.identity());
      spend(next, PASSES_TO_ORDER);
      if (better.isPresent()) {
        order = better.get();
        krylov = null;
        backflow = FlowOrder.backflow(next, this::position);
      }
      tolerated = 1.5 * backflow + LITTLE_BACKFLOW;
    }
  }

  private void spend(Chain passed, int passes) {
    budget.spend(passes * ((long) passed.target.length + passed.states));
  }
}
