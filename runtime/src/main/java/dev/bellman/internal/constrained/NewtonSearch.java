package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.Columns.Column;
import java.util.List;

/** Chooses the prices for a large model by Newton's method, for as long as that helps. */
final class NewtonSearch {
  /** After so many steps for each objective, the master's weights take over. */
  private static final int STEPS_PER_OBJECTIVE = 10;

  /** A step is priced to this share of what it promises, since the next is far shorter. */
  private static final double ROUGHNESS = 0.1;

  /** Its own linear program is solved to this share. */
  private static final double LINEAR_ROUGHNESS = ROUGHNESS / 128;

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

  /** Takes a {@link NewtonStep} from the newest policy, and says whether that added a column. */
  boolean step() {
    Column base = columns.newest();
    if (objectives.isSmall()
        || base.weights()[0] == 0
        || steps >= STEPS_PER_OBJECTIVE * objectives.count()) {
      return false;
    }
    double[][] q = problem.actionValues(base.part().choice(), base.totals().value());
    if (q == null) {
      return false;
    }
    double goal = targets.goal(base.weights(), columns.play()) / 2;
    double bound = pricing.dualBound(base.weights(), base.totals().value());
    NewtonStep step =
        new NewtonStep(
            objectives.tables(0),
            base.part(),
            base.totals().value(),
            q,
            targets.floors(),
            (mix, gain) -> {
              double promise = mix.fallsShort() ? 0 : bound - mix.totals()[0];
              double enough = promise > LAST_STEPS * goal ? LINEAR_ROUGHNESS * promise : 0;
              return !(gain > Math.max(enough, targets.noise(mix.weights(), columns.play())));
            });
    double[] weights = step.mix.weights();
    // The policies so far may already show that these weights give no better bound.
    double known = pricing.upperWithinMargins() + goal - Math.max(0, pricing.gap(step.mix)) / 8;
    if (step.mix.fallsShort()
        || columns.all().stream()
            .anyMatch(c -> pricing.dualBound(weights, c.totals().value()) > known)) {
      return false;
    }
    steps++;
    int before = columns.all().size();
    follow(step, bound - step.mix.totals()[0], goal);
    return columns.all().size() > before;
  }

  /** Prices a step's weights, and adds the best policy or, if it was foretold, the step's own. */
  private void follow(NewtonStep step, double promise, double goal) {
    double[] weights = step.mix.weights();
    FlowProblem.Optimum best =
        pricing.price(
            weights, Tolerance.rough(promise > LAST_STEPS * goal ? ROUGHNESS * promise : goal / 8));
    double miss =
        objectives.dualBound(weights, best.upper()) - targets.cost(weights) - step.mix.totals()[0];
    boolean foretold = Math.abs(miss) <= FORETOLD * goal || !columns.isNew(best);
    for (int[] choice : foretold ? step.policies(best.choice()) : List.of(best.choice())) {
      FlowProblem.Optimum policy = new FlowProblem.Optimum(choice, best.value(), best.error());
      if (columns.isNew(policy)) {
        columns.add(columns.column(policy, weights));
      }
    }
  }
}
