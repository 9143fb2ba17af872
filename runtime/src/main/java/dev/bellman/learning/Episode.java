package dev.bellman.learning;

import dev.bellman.impl.model.Discount;
import dev.bellman.simulation.Ending;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.Step;
import java.util.random.RandomGenerator;

/** One episode as a learner sees it: where it is, and what the last step brought. */
final class Episode<S, A> {
  /** An endless episode is cut short once the discount has fallen this far. */
  private static final double NEGLIGIBLE_WEIGHT = 1e-6;

  /** It first gets so many steps, so that states away from the start are met at any discount. */
  private static final int MIN_STEPS = 100;

  /** The chance of exploring. */
  final double epsilon;

  /** The estimates of the present state. At a true end they hold its known value. */
  ActionValues<A> here;

  S state;
  int t;

  /** Also after being cut short, when the estimates stand in for the rest. */
  boolean isOver;

  /** Of the last step, signed so that higher is better. */
  double reward;

  /** Of the last step. */
  double discount;

  /** The discounted return so far, in the user's sign. */
  double earned;

  private final Environment<S, A> environment;
  private final Estimates<S, A> table;
  private final Discount unitDiscount;
  private final Schedule stepSize;
  private final RandomGenerator random;
  private double weight = 1;

  Episode(
      Environment<S, A> environment,
      Estimates<S, A> table,
      Discount unitDiscount,
      Schedule stepSize,
      double epsilon,
      RandomGenerator random) {
    this.environment = environment;
    this.table = table;
    this.unitDiscount = unitDiscount;
    this.stepSize = stepSize;
    this.epsilon = requireShare("exploration", epsilon);
    this.random = random;
    state = environment.reset(random);
    isOver = environment.isOverAtStart(state);
    here = isOver ? ActionValues.end(0) : table.visit(0, state);
  }

  /** An ε-greedy action of the present state. */
  int choose() {
    return here.epsilonGreedy(epsilon, random);
  }

  void take(int action) {
    takeAction(here.actions.get(action));
  }

  void takeAction(A action) {
    Step<S> step = environment.step(action, random);
    Ending ending = step.ending().orElse(null);
    if (ending == Ending.HORIZON && !table.byStep) {
      throw new IllegalStateException(
          "the environment has a horizon, so values depend on the step: call byStep()");
    }
    state = step.next();
    t++;

    reward = table.sign * step.reward();
    discount = unitDiscount.over(step.duration());
    earned += weight * (step.reward() + discount * step.finalValue());
    weight *= discount;
    isOver = step.isLast() || (weight < NEGLIGIBLE_WEIGHT && t >= MIN_STEPS);
    here =
        step.isLast() && ending != Ending.CUT_SHORT
            ? ActionValues.end(table.sign * step.finalValue())
            : table.visit(t, state);
  }

  /** Moves an estimate towards a target, by the step size. */
  void update(ActionValues<A> values, int action, double target) {
    double size = requireShare("stepSize", stepSize.at(++values.updates[action]));
    values.q[action] += size * (target - values.q[action]);
  }

  private static double requireShare(String schedule, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException(schedule + " must be from 0 to 1, but is " + value);
    }
    return value;
  }
}
