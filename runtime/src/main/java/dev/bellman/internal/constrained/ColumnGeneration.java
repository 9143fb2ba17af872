package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.constrained.Mixture.Part;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import org.jspecify.annotations.Nullable;

/**
 * Dantzig and Wolfe's column generation. The {@link MasterProgram} mixes the policies so far and
 * prices the limits; the best policy at those prices is the next column, and its total bounds the
 * constrained optimum. Nothing else here need be exact, since the policy is evaluated afterwards.
 */
public final class ColumnGeneration {
  private static final int MAX_ITERATIONS_PER_OBJECTIVE = 500;

  /** Each pricing is this share of the gap exact. */
  private static final double ROUGHNESS = 0.03;

  /**
   * Shares of a policy's size by which it may have to lose at some prices, before the solver can
   * rule it out and its huge values stop blurring the bound.
   */
  private static final double[] WIDER_CAUTION = {0x1p-40, 0x1p-32};

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final Targets targets;
  private final Budget budget;
  private final Columns columns;
  private final Pricing pricing;
  private final NewtonSearch newton;

  /** Weights that prove that no policy is within the limits. */
  private double @Nullable [] infeasibleWeights;

  private double firstGap;
  private double shareDone;

  public ColumnGeneration(FlowProblem problem, Targets targets, Budget budget) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.targets = targets;
    this.budget = budget;
    columns = new Columns(objectives, targets);
    pricing = new Pricing(problem, targets);
    newton = new NewtonSearch(problem, targets, columns, pricing);
  }

  /** A proved bound on the reward of every policy within the limits, from any weights. */
  public static double upperBound(FlowProblem problem, double[] weights, double tolerance) {
    FlowProblem.Optimum best = problem.optimum(weights, Tolerance.rough(tolerance));
    return problem.objectives().dualBound(weights, best.upper());
  }

  /**
   * The best mixture that could be found.
   *
   * @throws Infeasible if no policy is within the limits
   */
  public Mixture solve() {
    columns.add(Part.of(problem, pricing.first(), null));
    while (true) {
      Mix mix = columns.mix();
      double[] weights = mix.weights();
      double noise = targets.noise(weights, columns.play());
      double goal = mix.fallsShort() ? noise : targets.goal(weights, columns.play()) / 2;
      double gap = mix.fallsShort() ? -pricing.dualBound(weights, mix.totals()) : pricing.gap(mix);
      report(mix, gap, goal);
      // The last digits of a small model cost little, and they settle which policies are mixed.
      double wanted = objectives.isSmall() && noise > 0 ? Math.min(goal, noise) : goal;
      if (gap > wanted && advance(mix, gap, wanted)) {
        continue;
      }
      if (!moveTargets(mix, goal, wanted)) {
        return columns.mixture(mix, pricing);
      }
      columns.noteMovedTargets();
    }
  }

  /** Adds a policy or sharpens the bound, and says whether to go on. */
  private boolean advance(Mix mix, double gap, double wanted) {
    boolean willDo =
        !mix.fallsShort()
            && !objectives.isSmall()
            && pricing.upper - mix.totals()[0] <= targets.acceptedOfMixture(columns.play()) / 4;
    pricing.isOptional = willDo;
    try {
      return newton.step() || improve(mix, gap, wanted);
    } catch (Stopped slow) {
      if (!willDo) {
        throw slow;
      }
      budget.checkClock();
      return false;
    } finally {
      pricing.isOptional = false;
    }
  }

  /** The gap rests on totals that are not proved, so it is no bound, and only measures progress. */
  private void report(Mix mix, double gap, double goal) {
    if (!mix.fallsShort()) {
      firstGap = Math.max(firstGap, gap);
      double share = gap <= goal ? 1 : Math.log(firstGap / gap) / Math.log(firstGap / goal);
      shareDone = share > shareDone ? share : shareDone;
    }
    budget.advanced(Double.POSITIVE_INFINITY, shareDone);
    budget.allowIteration((long) MAX_ITERATIONS_PER_OBJECTIVE * objectives.count());
  }

  /** Once no policy improves a mixture: moves the targets if they are at fault, and says so. */
  private boolean moveTargets(Mix mix, double goal, double wanted) {
    if (mix.fallsShort()) {
      if (infeasibleWeights != null) {
        throw new Infeasible(infeasibleWeights, mix.totals());
      }
      double shortfall = -pricing.dualBound(mix.weights(), mix.totals());
      if (pricing.lastWasCycle
          && shortfall > 0x1p24 * targets.noise(mix.weights(), columns.play())) {
        // The cycle's measures cancel, so it neither helps nor lets a bound be proved.
        throw new Unbounded(/* inescapable= */ false);
      }
      targets.relax(mix.weights(), columns.play());
      return true;
    }
    if (pricing.upper == Double.POSITIVE_INFINITY) {
      // The last cycle's rewards cancel, so it neither helps nor lets a bound be proved.
      throw new Unbounded(/* inescapable= */ false);
    }
    Totals play = columns.play();
    if (targets.retract(play) || targets.widen(play) || targets.narrow(mix.weights(), goal / 2)) {
      return true;
    }
    return allowForRounding(mix, wanted);
  }

  /**
   * The rounding of the weights may favour a policy with far greater totals than the mixture's,
   * which loosens the bound and hides better policies. So this prices as if each policy were better
   * by its own rounding. It says whether that changed the columns or the targets.
   */
  private boolean allowForRounding(Mix mix, double wanted) {
    double accepted = targets.acceptedOfMixture(columns.play());
    double noise = targets.noise(mix.weights(), columns.play());
    boolean polishes = objectives.isSmall() && pricing.gap(mix) > Math.min(wanted, noise);
    if (pricing.upper - mix.totals()[0] <= accepted && !polishes) {
      return false;
    }
    Mix cautious = columns.cautiousMix(Totals.NOISE);
    FlowProblem.Optimum best = pricing.price(cautious.weights(), Tolerance.rough(wanted / 8));
    for (double share : WIDER_CAUTION) {
      if (pricing.upper - mix.totals()[0] > accepted) {
        pricing.price(columns.cautiousMix(share).weights(), Tolerance.rough(wanted / 8));
      }
    }
    double loss = pricing.upper - mix.totals()[0];
    if (loss <= accepted) {
      return false;
    }
    if (columns.isNew(best.choice(), best.cycle() != null) && objectives.isSmall()) {
      columns.add(Part.of(problem, best.choice(), best.cycle()));
      return true;
    }
    // A far better policy may miss a limit by its own rounding, where the mixture has none.
    return targets.overstep(mix.weights(), columns.play(), loss)
        || targets.overstep(mix.weights(), columns.totals(cautious), loss);
  }

  /** Adds a policy that would improve the master's mixture, and says whether there was one. */
  private boolean improve(Mix mix, double gap, double wanted) {
    double[] weights = mix.weights();
    double mixed = Vectors.dot(weights, mix.totals());
    double size = targets.noise(weights, columns.play()) / Totals.NOISE;
    double finest = Math.max(wanted / 8, Double.MIN_NORMAL);
    double precision =
        objectives.isSmall() ? finest : Math.max(finest, ROUGHNESS * Math.min(gap, size));
    for (; ; precision = Math.max(finest, precision / 64)) {
      FlowProblem.Optimum best = pricing.price(weights, Tolerance.rough(precision));
      if (mix.fallsShort() && objectives.dualBound(weights, best.upper()) < 0) {
        // Going on shows how close a policy can come.
        infeasibleWeights = weights;
        if (best.upper() - mixed <= 1e-6 * gap) {
          return false;
        }
      }
      if (!mix.fallsShort() && pricing.gap(mix) <= wanted) {
        return false;
      }
      if (columns.isNew(best.choice(), best.cycle() != null)) {
        Part column = Part.of(problem, best.choice(), best.cycle());
        double gain =
            Vectors.dot(weights, column.totals().value()) - (column.isCycle() ? 0 : mixed);
        if (gain > (column.isCycle() ? 0 : targets.noise(weights, columns.play()) / 4)) {
          columns.add(column);
          return true;
        }
      }
      if (precision <= finest) {
        return false;
      }
    }
  }
}
