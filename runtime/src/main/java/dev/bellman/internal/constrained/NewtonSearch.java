package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.constrained.Mixture.Part;
import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the prices for a large model by Newton's method on the dual, for as long as that helps. A
 * step finds the optimum within the limits of a {@link LinearModel}. Near the true optimum, its
 * policies are the very ones to mix, and differ in no more states than there are limits.
 */
final class NewtonSearch {
  /** After so many steps for each objective, the master's weights take over. */
  private static final int STEPS_PER_OBJECTIVE = 10;

  /** A step is priced to this share of what it promises, since the next is far shorter. */
  private static final double ROUGHNESS = 0.1;

  /** Its own linear program is solved to this share. */
  private static final double LINEAR_ROUGHNESS = ROUGHNESS / 128;

  private static final int LINEAR_POLICIES_PER_OBJECTIVE = 50;

  /** A step that promises no more than so many times the goal may be the last, and is not rough. */
  private static final double LAST_STEPS = 3e3;

  /** Its policies become columns once it has foretold the bound to so many times the goal. */
  private static final double FORETOLD = 100;

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final Targets targets;
  private final Columns columns;
  private final Pricing pricing;
  private int steps;

  NewtonSearch(FlowProblem problem, Targets targets, Columns columns, Pricing pricing) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.targets = targets;
    this.columns = columns;
    this.pricing = pricing;
  }

  /** Takes a step from the newest policy, and says whether that added a column. */
  boolean step() {
    List<Part> all = columns.all();
    Part base = all.get(all.size() - 1);
    boolean tries =
        !objectives.isSmall()
            && pricing.lastWeights[0] > 0
            && steps < STEPS_PER_OBJECTIVE * objectives.count();
    FlowProblem.ActionValues q =
        tries ? problem.actionValues(base.choice(), base.totals().value()) : null;
    if (q == null) {
      return false;
    }
    double goal = targets.goal(pricing.lastWeights, columns.play()) / 2;
    double bound = pricing.dualBound(pricing.lastWeights, base.totals().value());
    LinearModel model = new LinearModel(objectives.tables(0), base, q);
    List<double[]> tried = new ArrayList<>(List.of(new double[objectives.count()]));
    Mix mix = solve(model, tried, bound, goal);
    double[] weights = mix.weights();
    // The policies so far may already show that these weights give no better bound.
    double known = pricing.upperWithinMargins() + goal - Math.max(0, pricing.gap(mix)) / 8;
    if (mix.fallsShort()
        || all.stream().anyMatch(c -> pricing.dualBound(weights, c.totals().value()) > known)) {
      return false;
    }
    steps++;
    double promise = bound - mix.totals()[0];
    FlowProblem.Optimum best =
        pricing.price(
            weights, Tolerance.rough(promise > LAST_STEPS * goal ? ROUGHNESS * promise : goal / 8));
    double miss =
        objectives.dualBound(weights, best.upper()) - targets.cost(weights) - mix.totals()[0];
    if (Math.abs(miss) > FORETOLD * goal && addIfNew(best.choice())) {
      return true;
    }
    boolean added = false;
    for (int i = 0; i < tried.size(); i++) {
      added |= mix.chances()[i] > 0 && addIfNew(model.policy(tried.get(i), best.choice()));
    }
    return added;
  }

  /**
   * Column generation on the linear model.
   *
   * @param tried the weights of each of its policies, to which this adds
   */
  private Mix solve(LinearModel model, List<double[]> tried, double bound, double goal) {
    MasterProgram program = new MasterProgram(targets.floors());
    for (double[] best = model.totals(tried.get(0)); ; ) {
      program.add(best, false);
      Mix mix = program.solve();
      best = model.totals(mix.weights());
      double gain = Vectors.dot(mix.weights(), best) - Vectors.dot(mix.weights(), mix.totals());
      double promise = mix.fallsShort() ? 0 : bound - mix.totals()[0];
      double enough = promise > LAST_STEPS * goal ? LINEAR_ROUGHNESS * promise : 0;
      if (!(gain > Math.max(enough, targets.noise(mix.weights(), columns.play())))
          || tried.size() >= LINEAR_POLICIES_PER_OBJECTIVE * objectives.count()) {
        return mix;
      }
      tried.add(mix.weights());
    }
  }

  private boolean addIfNew(int[] choice) {
    boolean isNew = columns.isNew(choice, false);
    if (isNew) {
      columns.add(Part.of(problem, choice, null));
    }
    return isNew;
  }
}
