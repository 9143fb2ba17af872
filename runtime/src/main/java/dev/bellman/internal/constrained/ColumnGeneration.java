package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Dantzig and Wolfe's column generation. The {@link MasterProgram} mixes the policies so far and
 * prices the limits; the best policy at those prices is the next column, and its total bounds the
 * constrained optimum. Nothing else here need be exact, since the policy is evaluated afterwards.
 */
public final class ColumnGeneration {
  private static final int MAX_ITERATIONS_PER_OBJECTIVE = 500;

  /** A large model keeps no more policies than this, since each takes memory. */
  static final int COLUMNS_PER_OBJECTIVE = 6;

  /** The first policy only starts the search, so it gets four digits. */
  private static final Tolerance FIRST_TOLERANCE = Tolerance.of(0).share(1e4);

  /** Each pricing is this share of the gap exact. */
  private static final double ROUGHNESS = 0.03;

  /** The share of the master's own weights in the {@link #smoothed} ones. */
  private static final double SWING = 0.3;

  /** After so many steps of Newton's method for each objective, the master's weights take over. */
  private static final int NEWTON_STEPS_PER_OBJECTIVE = 10;

  /** Such a step is priced to this share of what it promises, since the next is far shorter. */
  private static final double NEWTON_ROUGHNESS = 0.1;

  /** Its own linear program is solved to this share. */
  private static final double LINEAR_ROUGHNESS = NEWTON_ROUGHNESS / 128;

  /** A step that promises no more than so many times the goal may be the last, and is not rough. */
  private static final double LAST_STEPS = 3e3;

  /** Its policies become columns once it has foretold the bound to so many times the goal. */
  private static final double FORETOLD = 100;

  /**
   * A deterministic policy, or a cycle.
   *
   * @param weights those for which it is best
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Column(Mixture.Part part, double[] weights, Totals totals) {}

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final Targets targets;
  private final Budget budget;
  private final List<Column> columns = new ArrayList<>();

  /** Null once the targets have changed. */
  private @Nullable MasterProgram master;

  /** The totals of the master's last mixture. */
  private Totals play;

  private double upper = Double.POSITIVE_INFINITY;
  private double[] upperWeights;
  private int[] upperChoice = {};

  /** Weights that prove that no policy is within the limits. */
  private double @Nullable [] infeasibleWeights;

  private int newtonSteps;

  /** Whether the last such step moved the totals by less than half of what it foretold. */
  private boolean newtonFellShort;

  private boolean lastWasCycle;
  private double firstGap;
  private double shareDone;

  public ColumnGeneration(FlowProblem problem, Targets targets, Budget budget) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.targets = targets;
    this.budget = budget;
    play = Totals.zero(objectives.count());
    upperWeights = new double[objectives.count()];
    upperWeights[0] = 1;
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
    FlowProblem.Optimum first = price(upperWeights, FIRST_TOLERANCE);
    if (first.cycle() != null) {
      // Cycles can only be added to play that ends.
      first = problem.optimum(new double[objectives.count()], FIRST_TOLERANCE);
      upperChoice = first.choice();
    }
    add(column(first, upperWeights));
    while (true) {
      Mix mix = mix();
      double[] weights = mix.weights();
      double noise = targets.noise(weights, play);
      double goal = mix.fallsShort() ? noise : targets.goal(play) / 2;
      double gap = mix.fallsShort() ? -dualBound(weights, mix.totals()) : gap(mix);
      report(mix, gap, goal);
      // The last digits of a small model cost little, and they settle which policies are mixed.
      double wanted = objectives.isSmall() && noise > 0 ? Math.min(goal, noise) : goal;
      if (gap > wanted && (newtonStep() || improve(mix, gap, wanted))) {
        continue;
      }
      if (!moveTargets(mix, goal)) {
        return mixture(mix);
      }
      master = null;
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
  private boolean moveTargets(Mix mix, double goal) {
    if (mix.fallsShort()) {
      if (infeasibleWeights != null) {
        throw new Infeasible(infeasibleWeights, mix.totals());
      }
      double shortfall = -dualBound(mix.weights(), mix.totals());
      if (lastWasCycle && shortfall > 0x1p24 * targets.noise(mix.weights(), play)) {
        // The cycle's measures cancel, so it neither helps nor lets a bound be proved.
        throw new Unbounded(/* inescapable= */ false);
      }
      targets.relax(mix.weights(), play);
      return true;
    }
    if (upper == Double.POSITIVE_INFINITY) {
      // The last cycle's rewards cancel, so it neither helps nor lets a bound be proved.
      throw new Unbounded(/* inescapable= */ false);
    }
    if (targets.widen(play) || targets.narrow(mix.weights(), goal / 2)) {
      return true;
    }
    // The rest of the tolerance is for simplifying the mixture and for evaluating it.
    double accepted = 0.75 * targets.acceptedLoss(play);
    if (upper - mix.totals()[0] > accepted) {
      price(cautiousWeights(), Tolerance.rough(goal / 8));
    }
    double loss = upper - mix.totals()[0];
    return loss > accepted && targets.overstep(mix.weights(), play, loss);
  }

  /**
   * The rounding of the weights may favour a policy with far greater totals than the mixture's.
   * These weights allow for that, as if each policy were better by its own rounding.
   */
  private double[] cautiousWeights() {
    return program(Totals.NOISE).solve().weights();
  }

  /** How much better than the master's mixture one that keeps the same margins may be. */
  private double gap(Mix mix) {
    return upper - targets.cost(upperWeights) - mix.totals()[0];
  }

  /** What the weighted sum comes to above the weighted targets. */
  private double dualBound(double[] weights, double[] totals) {
    return objectives.dualBound(weights, Vectors.dot(weights, totals)) - targets.cost(weights);
  }

  /** Takes a {@link NewtonStep} from the newest policy, and says whether that added a column. */
  private boolean newtonStep() {
    Column base = columns.get(columns.size() - 1);
    boolean skips = newtonFellShort || objectives.isSmall() || base.weights[0] == 0;
    newtonFellShort = false;
    if (skips || newtonSteps >= NEWTON_STEPS_PER_OBJECTIVE * objectives.count()) {
      return false;
    }
    double[][] q = problem.actionValues(base.part.choice(), base.totals.value());
    if (q == null) {
      return false;
    }
    double goal = targets.goal(play) / 2;
    double bound = dualBound(base.weights, base.totals.value());
    NewtonStep step =
        new NewtonStep(
            objectives.tables(0),
            base.part,
            base.totals.value(),
            q,
            targets.floors(),
            (mix, gain) -> {
              double promise = mix.fallsShort() ? 0 : bound - mix.totals()[0];
              double enough = promise > LAST_STEPS * goal ? LINEAR_ROUGHNESS * promise : 0;
              return !(gain > Math.max(enough, targets.noise(mix.weights(), play)));
            });
    double[] weights = step.mix.weights();
    // The policies so far may already show that these weights give no better bound.
    double known = upper - targets.cost(upperWeights) + goal - Math.max(0, gap(step.mix)) / 8;
    if (step.mix.fallsShort()
        || columns.stream().anyMatch(c -> dualBound(weights, c.totals.value()) > known)) {
      return false;
    }
    newtonSteps++;
    int before = columns.size();
    follow(step, base, bound - step.mix.totals()[0], goal);
    return columns.size() > before;
  }

  /** Prices a step's weights, and adds the best policy or, if it was foretold, the step's own. */
  private void follow(NewtonStep step, Column base, double promise, double goal) {
    double[] weights = step.mix.weights();
    FlowProblem.Optimum best =
        price(
            weights,
            Tolerance.rough(promise > LAST_STEPS * goal ? NEWTON_ROUGHNESS * promise : goal / 8));
    double miss =
        objectives.dualBound(weights, best.upper()) - targets.cost(weights) - step.mix.totals()[0];
    boolean foretold = Math.abs(miss) <= FORETOLD * goal || !isNew(best);
    for (int[] choice : foretold ? step.policies(best.choice()) : List.of(best.choice())) {
      FlowProblem.Optimum policy =
          new FlowProblem.Optimum(choice, best.value(), best.error(), null);
      if (isNew(policy)) {
        add(column(policy, weights));
      }
    }
    double[] moved = weights.clone();
    Vectors.addScaled(moved, -1, base.weights);
    double from = Vectors.dot(moved, base.totals.value());
    double to = Vectors.dot(moved, columns.get(columns.size() - 1).totals.value());
    newtonFellShort = !foretold && to - from < (Vectors.dot(moved, step.mix.totals()) - from) / 2;
  }

  /** Adds a policy that would improve the master's mixture, and says whether there was one. */
  private boolean improve(Mix mix, double gap, double wanted) {
    double[] weights = mix.weights();
    double mixed = Vectors.dot(weights, mix.totals());
    double size = targets.noise(weights, play) / Totals.NOISE;
    double finest = Math.max(wanted / 8, Double.MIN_NORMAL);
    double precision =
        objectives.isSmall() ? finest : Math.max(finest, ROUGHNESS * Math.min(gap, size));
    double[] smoothed = smoothed(mix);
    if (smoothed != null) {
      FlowProblem.Optimum best = price(smoothed, Tolerance.rough(precision));
      if (isNew(best)) {
        Column column = column(best, smoothed);
        add(column);
        if (gain(column, mix) > precision || gap(mix) < gap / 2) {
          return true;
        }
      }
    }
    for (; ; precision = Math.max(finest, precision / 64)) {
      FlowProblem.Optimum best = price(weights, Tolerance.rough(precision));
      if (mix.fallsShort() && objectives.dualBound(weights, best.upper()) < 0) {
        // Going on shows how close a policy can come.
        infeasibleWeights = weights;
        if (best.upper() - mixed <= 1e-6 * gap) {
          return false;
        }
      }
      if (!mix.fallsShort() && gap(mix) <= wanted) {
        return false;
      }
      if (isNew(best)) {
        Column column = column(best, weights);
        if (gain(column, mix) > (best.cycle() == null ? targets.noise(weights, play) / 4 : 0)) {
          add(column);
          return true;
        }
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
  private double @Nullable [] smoothed(Mix mix) {
    if (mix.fallsShort() || objectives.isSmall()) {
      return null;
    }
    double[] smoothed = new double[objectives.count()];
    Vectors.addScaled(smoothed, SWING, mix.weights());
    for (int i = 0; i < mix.chances().length; i++) {
      double[] own = columns.get(i).weights;
      Vectors.addScaled(smoothed, (1 - SWING) * mix.chances()[i], own[0] > 0 ? own : mix.weights());
    }
    smoothed[0] = 1;
    return smoothed;
  }

  private FlowProblem.Optimum price(double[] weights, Tolerance tolerance) {
    FlowProblem.Optimum best = problem.optimum(weights, tolerance);
    lastWasCycle = best.cycle() != null;
    double bound = objectives.dualBound(weights, best.upper());
    if (weights[0] > 0 && bound < upper) {
      upper = bound;
      upperWeights = weights;
      upperChoice = best.choice();
    }
    return best;
  }

  /** A column's reduced cost. */
  private static double gain(Column column, Mix mix) {
    double mixed = column.part.isCycle() ? 0 : Vectors.dot(mix.weights(), mix.totals());
    return Vectors.dot(mix.weights(), column.totals.value()) - mixed;
  }

  private boolean isNew(FlowProblem.Optimum best) {
    boolean isCycle = best.cycle() != null;
    return columns.stream()
        .noneMatch(
            old ->
                old.part.isCycle() == isCycle && Arrays.equals(old.part.choice(), best.choice()));
  }

  private Column column(FlowProblem.Optimum best, double[] weights) {
    double[] cycle = best.cycle();
    double[] visits = cycle == null ? problem.visits(best.choice()) : cycle;
    Mixture.Part part = new Mixture.Part(1, best.choice(), visits, cycle != null);
    return new Column(part, weights, objectives.totals(part.flows()));
  }

  private void add(Column column) {
    columns.add(column);
    if (master != null) {
      master.add(column.totals.value(), column.part.isCycle());
    }
  }

  private Mix mix() {
    master = master == null ? program(0) : master;
    Mix mix = master.solve();
    if (columns.stream().anyMatch(column -> column.part.isCycle())) {
      // A bound needs weights at which every cycle strictly loses.
      Mix cautious = program(targets.relativeMargin() / 4).solve();
      boolean alike = cautious.fallsShort() == mix.fallsShort();
      mix = new Mix(mix.chances(), mix.totals(), (alike ? cautious : mix).weights());
    }
    play = Totals.zero(objectives.count());
    for (int i = 0; i < columns.size(); i++) {
      play.add(mix.chances()[i], columns.get(i).totals);
    }
    return objectives.isSmall() || !forgetOldest(mix) ? mix : mix();
  }

  /** Drops a third of the columns once there are too many, and says so. Those in use stay. */
  private boolean forgetOldest(Mix mix) {
    boolean full = columns.size() > COLUMNS_PER_OBJECTIVE * objectives.count();
    for (int i = columns.size() / 3; full && i > 0; i--) {
      if (mix.chances()[i] == 0) {
        columns.remove(i);
        master = null;
      }
    }
    return master == null;
  }

  /** The master program, with every total raised by a share of its size. */
  private MasterProgram program(double share) {
    MasterProgram program = null;
    for (Column column : columns) {
      double[] raised = column.totals.value().clone();
      Vectors.addScaled(raised, share, column.totals.size());
      if (program == null) {
        program = new MasterProgram(raised, targets.floors());
      } else {
        program.add(raised, column.part.isCycle());
      }
    }
    return Objects.requireNonNull(program);
  }

  /** The master's mixture, or one policy alone if that is as good up to rounding. */
  private Mixture mixture(Mix mix) {
    double spare = targets.goal(play) / 8;
    List<Mixture.Part> parts = new ArrayList<>();
    for (int i = 0; i < mix.chances().length; i++) {
      Mixture.Part part = columns.get(i).part;
      if (mix.chances()[i] > 0) {
        parts.add(new Mixture.Part(mix.chances()[i], part.choice(), part.visits(), part.isCycle()));
      }
    }
    for (Column column : columns) {
      double[] totals = column.totals.value();
      if (parts.size() > 1
          && !column.part.isCycle()
          && totals[0] >= mix.totals()[0] - spare
          && targets.allow(totals)) {
        parts = List.of(column.part);
        play = column.totals;
      }
    }
    double[] slack = targets.floors();
    Arrays.setAll(slack, k -> k == 0 ? spare : Math.max(0, play.value()[k] - slack[k]));
    Mixture found = new Mixture(parts, upper, upperWeights, upperChoice, play, slack);
    return Thinning.of(problem, found.withoutRareParts(objectives));
  }
}
