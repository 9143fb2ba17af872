package dev.bellman.learning;

import dev.bellman.impl.model.Play;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The episode under way as a learner sees it: where it is, and what the last step brought. */
final class Episode<S, A> {
  /** An endless episode is cut short once the discount has fallen this far. */
  private static final double NEGLIGIBLE_WEIGHT = 1e-6;

  /** It first gets so many steps, so that states away from the start are met at any discount. */
  private static final int MIN_STEPS = 100;

  private static final int MAX_SIZES_KEPT = 1 << 20;

  /** The chance of exploring. */
  double epsilon;

  /** The estimates of the present state. At a true end they hold its known value. */
  ActionValues<A> here = ActionValues.end(0);

  /** Also after being cut short, when the estimates stand in for the rest. */
  boolean isOver;

  /** Of the last step, signed so that higher is better. */
  double reward;

  /** Of the last step. */
  double discount;

  /** The discounted return so far, in the user's sign. */
  double earned;

  private final Play<S, A> play;
  private final Estimates<S, A> table;
  private final Schedule stepSize;
  private final RandomGenerator random;
  private double weight;

  /** The step sizes so far, by count. A power takes longer than all the rest of a step. */
  private double[] sizes = new double[16];

  private int sizesKept;

  Episode(Play<S, A> play, Estimates<S, A> table, Schedule stepSize, RandomGenerator random) {
    this.play = play;
    this.table = table;
    this.stepSize = stepSize;
    this.random = random;
  }

  /** Starts the next episode. */
  void begin(double exploration) {
    epsilon = requireShare("exploration", exploration);
    play.reset(random);
    weight = 1;
    earned = 0;
    isOver = !play.isUnderWay();
    here = isOver ? ActionValues.end(0) : table.visit(play);
  }

  /** An ε-greedy action of the present state. */
  int choose() {
    return here.epsilonGreedy(epsilon, random);
  }

  void take(int action) {
    play.take(action, here.actions, random);
    observe();
  }

  /** Takes in the step that was just played. */
  void observe() {
    if (play.status == Play.Status.HORIZON && !table.byStep) {
      throw new IllegalStateException(
          "the environment has a horizon, so values depend on the step: call byStep()");
    }
    reward = table.sign * play.reward;
    discount = play.decay;
    earned += weight * (play.reward + discount * play.finalValue);
    weight *= discount;
    isOver = !play.isUnderWay() || (weight < NEGLIGIBLE_WEIGHT && play.t >= MIN_STEPS);
    here =
        play.isUnderWay() || play.status == Play.Status.CUT_SHORT
            ? table.visit(play)
            : ActionValues.end(table.sign * play.finalValue);
  }

  /** Moves an estimate towards a target, by the step size. */
  void update(ActionValues<A> values, int action, double target) {
    double size = size(++values.updates[action]);
    table.set(values, action, values.q[action] + size * (target - values.q[action]));
  }

  private double size(long count) {
    if (count <= sizesKept) {
      return sizes[(int) count - 1];
    }
    double size = requireShare("stepSize", stepSize.at(count));
    if (count <= MAX_SIZES_KEPT) {
      sizes = sizesKept < sizes.length ? sizes : Arrays.copyOf(sizes, 2 * sizesKept);
      sizes[sizesKept++] = size;
    }
    return size;
  }

  private static double requireShare(String schedule, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException(schedule + " must be from 0 to 1, but is " + value);
    }
    return value;
  }
}
