package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.Tarjan;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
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
 *   <li>{@link Gth}, if the chain is small or narrow in the states' own order;
 *   <li>{@link BiCgStab} on a {@link SingleSweep}, for a chain that mixes or ends quickly;
 *   <li>BiCGSTAB on a {@link TwoLevelCycle}, in the order in which the chain flows, if it is mostly
 *       one strongly connected component;
 *   <li>{@link LinearSolver}, which eliminates what it can.
 * </ol>
 *
 * <p>Factors serve both values and visits.
 */
public final class ChainSolver {
  /** Up to this many states, elimination costs no more than some dozens of sweeps. */
  public static final int MAX_SMALL = 100;

  private static final double MIN_REDUCTION = 1e-11;

  /** Nine digits of long-run shares can take so many of the visits. */
  private static final double MIN_REDUCTION_OF_VISITS = 1e-13;

  private final double discount;
  private final Team team;
  private final Budget budget;
  private final Direction forValues = new Direction(false);
  private final Direction forVisits = new Direction(true);
  private Chain given = new Chain(new int[1], new int[0], new double[0]);
  private boolean sweepsFailed;
  private boolean distrusted;
  private boolean wide;
  private double finest = 1;

  // Each is of the given chain, and null until a method needs it.
  private @Nullable Block block;
  private @Nullable IterativeSolver sweeps;
  private @Nullable BlockSolver direct;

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

  /** Whether, by a sample of the pairs, any policy's chain is cheap to eliminate as it stands. */
  public static boolean looksNarrow(Tables tables) {
    double entries = (double) tables.measures.transitions() / Math.max(1, tables.pairs());
    double down = 0;
    double up = 0;
    for (int i = 0; i < Tuning.SAMPLED_STATES; i++) {
      int s = FlowOrder.sampled(i, tables.states);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        down = Math.max(down, s - tables.target(pair, tables.first(pair)));
        up = Math.max(up, tables.target(pair, tables.end(pair) - 1) - s);
      }
    }
    return down * up <= Tuning.CHEAP_WORK_PER_ENTRY * entries / 2
        && down + up <= Tuning.CHEAP_STORAGE_PER_ENTRY * entries / 2;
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
    block = null;
    sweeps = null;
    direct = null;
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
    return solve(rewards, forValues, reduction);
  }

  /**
   * The discounted visits that follow from some mass; in a terminal state, the arrivals.
   *
   * @param reduction the sum of all |residual| to aim for, as a share of that of all |mass|
   */
  public double[] visits(double[] mass, double reduction) {
    return solve(mass, forVisits, reduction);
  }

  private double[] solve(double[] rhs, Direction direction, double wanted) {
    budget.checkClock();
    boolean transposed = direction.transposed;
    double size = BiCgStab.size(rhs, transposed);
    double[] x = rhs.clone();
    if (size == 0) {
      return x;
    }
    double least = transposed && wanted > 0 ? MIN_REDUCTION_OF_VISITS : MIN_REDUCTION;
    double reduction = Math.max(wanted, least);
    boolean maySweep = !sweepsFailed && (wanted > 0 || given.states > MAX_SMALL);
    if (direct == null && !(maySweep && sweeps != null)) {
      eliminateIfNarrow(maySweep);
    }
    if (direct == null && maySweep) {
      sweeps = sweeps == null ? new IterativeSolver(block(), budget) : sweeps;
      if (sweeps.sweep(x, transposed, reduction * size)) {
        return x;
      }
      sweepsFailed = true;
      sweeps = null;
      eliminateIfNarrow(false);
    }
    if (direct == null && !distrusted && direction.iterate(x, size, reduction)) {
      return x;
    }
    if (direct == null) {
      direct = byComponents(Tarjan.components(given.start, given.target));
    }
    direct.solve(x, transposed, reduction * size);
    spend(Tuning.PASSES_TO_ELIMINATE);
    return x;
  }

  private Block block() {
    block = block == null ? Block.of(given, discount) : block;
    return block;
  }

  private void eliminateIfNarrow(boolean againstSweeps) {
    if (!wide) {
      long allowance = againstSweeps ? Tuning.WORK_OF_SWEEPS : Tuning.WORK_OF_SMALL;
      direct = Gth.ifCheap(block(), allowance, budget::checkClock);
      // The next policy's chain is likely to be as wide.
      wide = direct == null && given.states > MAX_SMALL;
    }
  }

  private LinearSolver byComponents(Groups components) {
    spend(Tuning.PASSES_TO_FOLLOW);
    int slowSize = sweepsFailed ? (int) (Tuning.MIN_SLOW_SHARE * given.states) : Integer.MAX_VALUE;
    return new LinearSolver(block(), components, slowSize, budget);
  }

  private void dropKrylov() {
    for (Direction direction : new Direction[] {forValues, forVisits}) {
      direction.cycle = null;
      direction.krylov = null;
    }
  }

  private int position(int state) {
    return order == null ? state : order.position[state];
  }

  private Chain ordered() {
    if (ordered == null) {
      if (mayReorder) {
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

  /**
   * Lumping is soon set up for another policy, and gains a few digits. A dissection gains many
   * sooner, and so do multilevel cycles where one chain is solved to all its digits.
   */
  private boolean lumpingPays(double reduction) {
    return finest > 0
        && (Math.min(reduction, finest) >= Tuning.MIN_REDUCTION_BY_LUMPING
            || given.states > Tuning.MAX_DISSECTED_STATES
            || !block().isPlane());
  }

  private void spend(int passes) {
    budget.spend(passes * ((long) given.target.length + given.states));
  }

  /** The two-level iteration of the system, or of its transpose. */
  private final class Direction {
    private final boolean transposed;
    private @Nullable TwoLevelCycle cycle;
    private @Nullable BiCgStab krylov;
    private boolean isCurrent;
    private boolean alikeToCycles;

    Direction(boolean transposed) {
      this.transposed = transposed;
    }

    void outdate(boolean alike) {
      alikeToCycles = alike && (isCurrent || alikeToCycles);
      isCurrent = false;
    }

    /** Replaces a right-hand side by the solution, and tells whether it could. */
    boolean iterate(double[] x, double size, double reduction) {
      if (krylov == null) {
        Groups components = Tarjan.components(given.start, given.target);
        if (!isGiant(components) || (!lumpingPays(reduction) && block().diffuses())) {
          direct = byComponents(components);
          return false;
        }
      }
      Chain chain = ordered();
      if (cycle == null || krylov == null) {
        budget.record("BiCgStab");
        cycle = new TwoLevelCycle(chain.states, discount, transposed, team);
        krylov = new BiCgStab(cycle, transposed, team, budget);
        isCurrent = false;
      }
      if (!isCurrent) {
        spend(Tuning.PASSES_TO_FOLLOW);
        cycle.follow(chain, alikeToCycles);
        isCurrent = true;
      }
      // Near 1, squares neither overflow nor vanish.
      double[] b = new double[x.length];
      for (int s = 0; s < x.length; s++) {
        b[position(s)] = x[s] / size;
      }
      boolean lumped = cycle.lumps();
      boolean solved =
          krylov.solve(b, reduction, lumped ? Tuning.PACE_OF_CYCLES : Tuning.PACE_OF_TWO_SWEEPS);
      if (!solved && !lumped && lumpingPays(reduction)) {
        cycle.lump(chain, budget);
        solved = krylov.resume(b, reduction, Tuning.PACE_OF_CYCLES);
      }
      for (int s = 0; solved && s < x.length; s++) {
        x[s] = b[position(s)] * size;
      }
      if (!solved) {
        distrustKrylov();
      }
      return solved;
    }
  }
}
