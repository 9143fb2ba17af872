package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The first attempt at a total reward or a chance, which needs no end components and no copy of the
 * model. It finds values x and guesses U, and a {@link PlainProof} checks them. Sweeps go first. An
 * order of the states, and then a policy's equations, are paid for only once those are too slow.
 *
 * <p>Each step is to have a small advantage to spare, its <em>slack</em>. For chances, x pays that
 * as a penalty and is itself L, and the answer lies halfway to U. For rewards, x is the answer and
 * L = 2 x − U, which leaves room for all tied moves.
 */
final class PlainSolver {
  private static final double MAX_VALUE = 1e290;

  /** Sweeps can't bring a change below about this share of the values. */
  private static final double MIN_SLACK = 0x1p-48;

  private static final double[] NONE = {};

  /** By state. Those of the running states are overwritten. */
  final double[] values;

  /** A bound on each error, in the tolerance's unit. The choice loses at most twice that. */
  double error;

  /** Whether the values have settled, and so are a good guess even if they can't be proved. */
  boolean settled;

  private final ModelGraph graph;
  private final @Nullable Moves paying;
  private final BitSet running;
  private final Tolerance target;
  private final int[] choice;
  private final Region region;
  private final ExtrapolatedSweeps sweeps;

  /** Null for as long as sweeps will do. */
  private @Nullable PolicyEquations equations;

  /** The least |reward| if all moves gain or all lose, and otherwise 0. */
  private double leastReward;

  /** The steps that an episode is taken to last. */
  private double steps;

  /** The largest |value|, in the tolerance's unit, as far as it is known. */
  private double size = 1;

  /**
   * A solver for the rewards of some moves, or else for chances times a prize. If that is negative,
   * no policy may keep to the running states.
   *
   * @param choice receives a move for each running state
   */
  PlainSolver(
      ModelGraph graph,
      @Nullable Moves paying,
      double prize,
      BitSet running,
      Tolerance target,
      int[] choice) {
    this.graph = graph;
    this.paying = paying;
    this.running = running;
    this.target = target;
    this.choice = choice;
    values = new double[graph.states];
    region = new Region(graph, running, prize);
    sweeps = new ExtrapolatedSweeps(region);
    for (int at = 1; at < region.to; at++) {
      // From the side of the worst, waiting never looks better than it is.
      values[region.order[at]] = Math.min(prize, 0);
      choice[region.order[at]] = graph.pairStart[region.order[at]];
    }
    steps = Tuning.STEPS_PER_ROOT * Math.sqrt(region.size());
  }

  /**
   * Whether the values could be found, and proved to within the tolerance.
   *
   * @param relativeError that of each probability in the graph
   */
  boolean solve(double relativeError) {
    if (running.isEmpty() || (paying != null && !estimate(paying))) {
      return false;
    }
    try (Team team = new Team(graph.budget.threads)) {
      for (int round = 0; round < Tuning.MAX_PLAIN_ROUNDS; round++) {
        settled = settle(values, paying == null ? -1 : 0, true, team);
        double slack = slack();
        boolean scales = scales();
        size = paying == null ? 1 : Rounding.maxAbs(values);
        double[] upper = values.clone();
        for (int at = 1; scales && at < region.to; at++) {
          upper[region.order[at]] += slack / leastReward * Math.abs(upper[region.order[at]]);
        }
        if (!settled || !(size < MAX_VALUE) || !(scales || settle(upper, 1, false, team))) {
          return false;
        }
        PlainProof proof = new PlainProof(region, paying, relativeError, size);
        double needed = target.needed(size);
        double gap = gap(values, upper);
        if (gap <= needed) {
          int raises = paying == null ? Tuning.RAISES_PER_ROOT * side() : Tuning.MAX_PAID_RAISES;
          if (!proof.raise(upper, slack, raises)) {
            return false;
          }
          gap = gap(values, upper);
          if (gap <= needed) {
            return conclude(proof, upper, gap) && !(target.polished() && looksRound());
          }
        }
        steps *= scales ? 1 : Tuning.STEPS_TO_SPARE * gap / needed;
        if (!(slack() * gap < slack * needed)) {
          return false;
        }
      }
    }
    return false;
  }

  /**
   * Finds rough values for their size, on which the tolerance depends. False if some states can't
   * end, or play is long and may wait for free, which takes a {@link Quotient}.
   */
  private boolean estimate(Moves moves) {
    leastReward = moves.leastRewardOfOneSign();
    double rough = Tuning.ROUGH_SHARE * Math.max(leastReward, target.maxReward() / steps);
    boolean waves = leastReward > 0 && moves.reward[0] < 0 && followsPaths();
    int trial = waves ? 1 : Tuning.TRIAL_SWEEPS;
    boolean near = sweeps.solve(problem(values, 0, rough, true), trial, trial);
    size = (near ? 1 : Tuning.GROWTH) * Rounding.maxAbs(values);
    if (!near && moves.hasFreeSequence(graph.pairsOf(running))) {
      return false;
    }
    if (!near && waves) {
      Dijkstra paths =
          SweepOrder.byCost(moves, graph.pairsOf(running), Groups.singletons(graph.states));
      // In this order the rows lie scattered, so only the wave takes it.
      Region ordered = new Region(graph, running, 0);
      if (!ordered.follow(paths.spreadFrom(s -> !running.get(s)), choice)) {
        return false;
      }
      graph.budget.record("Wave");
      new Sweeps(ordered, problem(values, 0, 0, true)).wave();
      size = Rounding.maxAbs(values);
    }
    return true;
  }

  private boolean followsPaths() {
    return region.hasChoices && SweepOrder.followsPaths(graph, region.size());
  }

  /** Finds x with the slack times a sign as its bonus. False if it gets nowhere. */
  private boolean settle(double[] x, int sign, boolean improves, Team team) {
    if (equations == null) {
      RoughProblem problem = problem(x, sign * slack(), slack(), improves);
      boolean small = region.size() <= ChainSolver.MAX_SMALL;
      int trial =
          improves && region.hasChoices && !small
              ? Tuning.TRIAL_SWEEPS_WITH_CHOICE
              : Tuning.TRIAL_SWEEPS;
      int patience = small ? Tuning.SWEEPS_PER_SMALL_SOLVE : Tuning.SWEEPS_PER_SOLVE;
      if (sweeps.solve(problem, trial, patience)
          || (improves
              && followsPaths()
              && new Sweeps(region, problem).outAndBack(Tuning.SWEEPS_PER_ROOT * side()))) {
        return true;
      }
      equations = new PolicyEquations(region, team);
      headForPrize();
      // Episodes must be long, and more digits now cost little.
      steps *= improves ? Tuning.SLOW_STEPS : 1;
    }
    RoughProblem problem = problem(x, sign * slack(), slack(), improves);
    PolicyIteration iteration =
        new PolicyIteration(region, problem, equations, new ProperChoice(region, choice, null));
    return iteration.run(0, Tuning.MAX_PLAIN_ITERATIONS) && iteration.converged;
  }

  /** Where no sweep has brought any chance yet, all moves tie. Those that head for it are best. */
  private void headForPrize() {
    if (region.prize > 0 && region.hasChoices && running.stream().anyMatch(s -> values[s] == 0)) {
      int[] route =
          Dijkstra.toward(graph, s -> values[s] > 0, move -> running.get(graph.stateOf[move]));
      running.stream().filter(s -> route[s] >= 0).forEach(s -> choice[s] = route[s]);
    }
  }

  /** A solver may leave its tolerance twice: in a value, and in a move that it passes over. */
  private RoughProblem problem(double[] x, double bonus, double slack, boolean improves) {
    return new RoughProblem(
        paying == null ? NONE : paying.reward,
        bonus,
        x,
        choice,
        paying == null ? values : NONE,
        improves,
        0.4 * slack,
        Double.POSITIVE_INFINITY);
  }

  private int side() {
    return (int) Math.sqrt(region.size());
  }

  /** Scaling x by 1 ± δ moves each advantage by δ times its reward, and so needs no solve. */
  private boolean scales() {
    return leastReward > 0
        && size <= Tuning.MAX_SCALED_STEPS * steps * leastReward
        && MIN_SLACK * size * size <= target.needed(size) * leastReward / 2;
  }

  private double slack() {
    double length = scales() ? 2 * Math.max(1, size / leastReward) : steps;
    return Math.max(target.needed(size) / length, MIN_SLACK * size);
  }

  /** A bound on how far one vector lies above another; for chances, above their middle. */
  private double gap(double[] lower, double[] upper) {
    double most = 0;
    for (int at = 1; at < region.to; at++) {
      int s = region.order[at];
      double gap = upper[s] - lower[s];
      double least = region.prize > 0 ? lower[s] : -upper[s];
      double unit = paying != null ? 1 : least > 0 ? 2 * least : 0;
      most = gap < most * unit ? most : Math.max(most, gap / unit);
    }
    return Rounding.up(most);
  }

  /** Checks L, and leaves the answer in the values. */
  private boolean conclude(PlainProof proof, double[] upper, double gap) {
    double[] lower = paying == null ? values : upper;
    for (int at = 1; paying != null && at < region.to; at++) {
      int s = region.order[at];
      lower[s] = values[s] - (upper[s] - values[s]);
      choice[s] = graph.pairStart[s];
    }
    if (!proof.choose(lower, choice)) {
      return false;
    }
    error = paying == null ? Rounding.up(gap + Rounding.UNIT) : Math.max(gap, gap(lower, values));
    for (int at = 1; paying == null && at < region.to; at++) {
      values[region.order[at]] = (lower[region.order[at]] + upper[region.order[at]]) / 2;
    }
    return true;
  }

  /** Values such as 75 or 0.25 should be given as exactly that, which takes double-double. */
  private boolean looksRound() {
    int round = 0;
    for (int at = 1; at < region.to; at++) {
      double hundredths = 100 * values[region.order[at]] / (paying == null ? region.prize : 1);
      double nearest = Math.rint(hundredths);
      boolean counts = paying != null || (nearest > 0 && nearest < 100);
      round += counts && Math.abs(hundredths - nearest) <= 100 * error ? 1 : 0;
    }
    return round > region.size() / Tuning.STATES_PER_ROUND_VALUE;
  }
}
