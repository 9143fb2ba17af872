package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Dantzig and Wolfe's column generation. The {@link MasterProgram} mixes the policies so far and
 * prices the limits; the best policy at those prices is the next column, and its total bounds the
 * constrained optimum. Nothing else here need be exact, since the policy is evaluated afterwards.
 */
public final class ColumnGeneration {
  private static final int MAX_ITERATIONS_PER_OBJECTIVE = 500;

  /** Each pricing and evaluation is this share of the gap exact. */
  private static final double ROUGHNESS = 0.03;

  /** The share of the master's own weights in the {@link #smoothed} ones. */
  private static final double SWING = 0.3;

  /** A deterministic policy. Its totals are rough until its flows are known. */
  private static final class Column {
    final int[] choice;

    /** The weights for which it is best. */
    final double[] weights;

    double[] totals;
    double @Nullable [] flows;

    Column(int[] choice, double[] weights, double[] totals) {
      this.weights = weights;
      this.choice = choice;
      this.totals = totals;
    }
  }

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final double tolerance;
  private final Budget budget;
  private final List<Column> columns = new ArrayList<>();

  /** By objective: the size of the totals that were met, counting terms that cancel. */
  private final double[] size;

  private final Targets targets;
  private double upper = Double.POSITIVE_INFINITY;
  private double[] upperWeights;
  private int[] upperChoice = {};

  /** Weights that prove that no policy is within the limits. */
  private double @Nullable [] infeasibleWeights;

  /**
   * Prepares a search.
   *
   * @param tolerance the loss to aim for, or 0 for the default
   */
  public ColumnGeneration(FlowProblem problem, double tolerance, Budget budget) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.tolerance = tolerance;
    this.budget = budget;
    size = new double[objectives.count()];
    targets = new Targets(problem);
    upperWeights = new double[size.length];
    upperWeights[0] = 1;
  }

  /** A proved bound on the reward of every policy within the limits, from any weights. */
  public static double upperBound(FlowProblem problem, double[] weights, double tolerance) {
    return problem.objectives().dualBound(weights, problem.optimum(weights, tolerance).upper());
  }

  /**
   * The best mixture that could be found.
   *
   * @throws Infeasible if no policy is within the limits
   */
  public Mixture solve() {
    double gap = problem.scale(0) * 0x1p-10;
    add(price(upperWeights, gap), upperWeights, gap);
    while (true) {
      MasterProgram master = master();
      double[] weights = master.weights;
      double goal = master.fallsShort() ? noise(weights) : aim(master) / 2;
      gap = master.fallsShort() ? -dualBound(weights, master.totals) : gap(master);
      budget.iterated(master.fallsShort() ? Double.POSITIVE_INFINITY : gap, 2 * goal);
      budget.allowIteration((long) MAX_ITERATIONS_PER_OBJECTIVE * size.length);
      if (!master.fallsShort() && targets.narrow(weights, goal / 2)) {
        continue;
      }
      // The last digits of a small model cost little, and they settle which policies are mixed.
      double wanted = objectives.isSmall() ? Math.min(goal, noise(weights)) : goal;
      if ((gap > wanted && improve(master, gap, wanted)) || refresh(master)) {
        continue;
      }
      if (!master.fallsShort()) {
        double loss = upper - master.totals[0];
        if (loss <= acceptedLoss() || !targets.overstep(weights, size, loss)) {
          return mixture(master);
        }
        continue;
      }
      if (infeasibleWeights != null) {
        throw new Infeasible(infeasibleWeights, master.totals);
      }
      targets.relax(master, size);
    }
  }

  private double aim(MasterProgram master) {
    return Targets.loss(problem, tolerance, master.totals[0]).aim();
  }

  /** The rest of the tolerance is for simplifying the mixture and for evaluating it. */
  private double acceptedLoss() {
    return 0.75 * Targets.loss(problem, tolerance, upper).accepted();
  }

  /** How much better than the master's mixture one that keeps the same margins may be. */
  private double gap(MasterProgram master) {
    return upper - targets.cost(upperWeights) - master.totals[0];
  }

  /** What the weighted sum comes to above the weighted targets. */
  private double dualBound(double[] weights, double[] totals) {
    return objectives.dualBound(weights, Vectors.dot(weights, totals)) - targets.cost(weights);
  }

  private double noise(double[] weights) {
    return Targets.NOISE * Vectors.dot(weights, size);
  }

  /** Adds a policy that would improve the master's mixture, and says whether there was one. */
  private boolean improve(MasterProgram master, double gap, double wanted) {
    double[] weights = master.weights;
    double mixed = Vectors.dot(weights, master.totals);
    double finest = wanted / 8;
    double precision = objectives.isSmall() ? finest : Math.max(finest, ROUGHNESS * gap);
    double[] smoothed = smoothed(master);
    if (smoothed != null && add(price(smoothed, precision), smoothed, precision)) {
      boolean better =
          Vectors.dot(weights, columns.get(columns.size() - 1).totals) - mixed > precision;
      if (better || gap(master) < gap / 2) {
        return true;
      }
    }
    for (; ; precision = Math.max(finest, precision / 64)) {
      FlowProblem.Optimum best = price(weights, precision);
      if (master.fallsShort() && objectives.dualBound(weights, best.upper()) < 0) {
        // Going on shows how close a policy can come.
        infeasibleWeights = weights;
        if (best.upper() - mixed <= 1e-6 * gap) {
          return false;
        }
      }
      if (!master.fallsShort() && gap(master) <= wanted) {
        return false;
      }
      double least = best.upper() - mixed > 4 * best.error() ? 0 : best.error();
      if (add(best, weights, precision)) {
        if (Vectors.dot(weights, columns.get(columns.size() - 1).totals) - mixed
            > Math.max(least, noise(weights) / 4)) {
          return true;
        }
        columns.remove(columns.size() - 1);
      }
      if (precision <= finest) {
        return false;
      }
    }
  }

  /**
   * The master's weights swing widely. Mixing those of its policies as it mixes their totals is
   * regula falsi, which comes much closer; a share of the swing keeps the optimum surrounded.
   */
  private double @Nullable [] smoothed(MasterProgram master) {
    if (master.fallsShort() || objectives.isSmall()) {
      return null;
    }
    double[] smoothed = new double[size.length];
    Vectors.addScaled(smoothed, SWING, master.weights);
    for (int i = 0; i < master.chances.length; i++) {
      double[] own = columns.get(i).weights;
      Vectors.addScaled(
          smoothed, (1 - SWING) * master.chances[i], own[0] > 0 ? own : master.weights);
    }
    smoothed[0] = 1;
    return smoothed;
  }

  private FlowProblem.Optimum price(double[] weights, double precision) {
    FlowProblem.Optimum best = problem.optimum(weights, precision);
    double bound = objectives.dualBound(weights, best.upper());
    if (weights[0] > 0 && bound < upper) {
      upper = bound;
      upperWeights = weights;
      upperChoice = best.choice();
    }
    return best;
  }

  /** Adds a column unless it is known. */
  private boolean add(FlowProblem.Optimum best, double[] weights, double precision) {
    int[] choice = best.choice();
    if (columns.stream().anyMatch(known -> Arrays.equals(known.choice, choice))) {
      return false;
    }
    Column column = new Column(choice, weights, size);
    if (objectives.isSmall()) {
      findFlows(column);
    } else {
      double[] tolerances = new double[size.length];
      for (int k = 0; k < size.length; k++) {
        double coarsest = 0x1p-20 * (size[k] > 0 ? size[k] : problem.scale(k));
        tolerances[k] =
            weights[k] > 0 ? Math.min(coarsest * 1024, precision / weights[k]) : coarsest;
      }
      column.totals = problem.totals(choice, tolerances);
    }
    columns.add(column);
    Arrays.setAll(size, k -> Math.max(size[k], Math.abs(column.totals[k])));
    return true;
  }

  /** Makes the totals of the policies that are mixed exact, and says whether any was rough. */
  private boolean refresh(MasterProgram master) {
    boolean rough = false;
    for (int i = 0; i < master.chances.length; i++) {
      if (master.chances[i] > 0 && columns.get(i).flows == null) {
        findFlows(columns.get(i));
        rough = true;
      }
    }
    return rough;
  }

  private void findFlows(Column column) {
    double[] flows = problem.flows(column.choice);
    column.flows = flows;
    column.totals = objectives.totals(column.choice, flows);
    Arrays.setAll(size, k -> Math.max(size[k], objectives.magnitude(k, column.choice, flows)));
  }

  private MasterProgram master() {
    return new MasterProgram(
        columns.stream().map(column -> column.totals).collect(Collectors.toList()),
        targets.floors());
  }

  /** The master's mixture, or one policy alone if that is as good up to rounding. */
  private Mixture mixture(MasterProgram master) {
    double[] chances = master.chances;
    double[] totals = master.totals;
    for (int i = 0; i < columns.size() && Arrays.stream(chances).noneMatch(c -> c == 1); i++) {
      Column column = columns.get(i);
      if (column.totals[0] >= master.totals[0] - aim(master) / 8
          && column.flows != null
          && targets.allow(column.totals)) {
        chances = new double[chances.length];
        chances[i] = 1;
        totals = column.totals;
      }
    }
    List<Mixture.Part> parts = new ArrayList<>();
    for (int i = 0; i < chances.length; i++) {
      double[] flows = columns.get(i).flows;
      if (chances[i] > 0 && flows != null) {
        parts.add(new Mixture.Part(chances[i], columns.get(i).choice, flows));
      }
    }
    double[] slack = new double[size.length];
    slack[0] = aim(master) / 8;
    for (int k = 1; k < slack.length; k++) {
      slack[k] = Math.max(0, totals[k] - targets.floors()[k]);
    }
    return Thinning.of(problem, new Mixture(parts, upper, upperWeights, upperChoice, slack));
  }
}
