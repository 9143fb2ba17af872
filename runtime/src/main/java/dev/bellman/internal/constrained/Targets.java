package dev.bellman.internal.constrained;

import dev.bellman.internal.longrun.GainTolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import java.util.Arrays;

/** What a search aims for: a little inside each limit, so that an evaluation can prove it kept. */
public final class Targets {
  /** The rounding of a total, relative to the largest that its objective can have. */
  static final double NOISE = 0x1p-48;

  // The first margin, relative to its limit.
  private static final double SMALL_MODEL_MARGIN = 0x1p-43;
  private static final double LARGE_MODEL_MARGIN = 0x1p-33;

  private final FlowProblem problem;
  private final LinearObjectives objectives;

  /** By limit: how far inside it to aim; negative once rounding has left no room. */
  private final double[] margin;

  Targets(FlowProblem problem) {
    this.problem = problem;

    objectives = problem.objectives();
    margin = new double[objectives.count()];
    Arrays.setAll(margin, k -> k == 0 ? 0 : firstMargin(problem, k));
  }

  /** The loss allowed, at about the given optimum and for a tolerance that is 0 by default. */
  public static GainTolerance loss(FlowProblem problem, double tolerance, double optimum) {
    return GainTolerance.of(Math.max(Math.abs(optimum), problem.rewardSize(0)), tolerance);
  }

  /** About how far inside a limit a mixture is, if there is room. */
  public static double margin(FlowProblem problem, int k, Mixture mixture, double loss) {
    double affordable = loss / (8 * mixture.weights()[k] * mixture.weights().length);
    return affordable < firstMargin(problem, k) ? affordable : firstMargin(problem, k);
  }

  private static double firstMargin(FlowProblem problem, int k) {
    LinearObjectives objectives = problem.objectives();
    double relative = objectives.isSmall() ? SMALL_MODEL_MARGIN : LARGE_MODEL_MARGIN;
    return Math.max(relative * Math.abs(objectives.floor(k)), NOISE * problem.scale(k));
  }

  /** By objective, the least total to aim for. */
  double[] floors() {
    double[] floors = new double[margin.length];
    Arrays.setAll(floors, k -> objectives.floor(k) + margin[k]);
    return floors;
  }

  /** What the margins cost at the given prices. */
  double cost(double[] weights) {
    return Vectors.dot(weights, margin);
  }

  /** Narrows the margins that cost more than their share of an allowance, and says if any did. */
  boolean narrow(double[] weights, double allowance) {
    boolean narrowed = false;
    for (int k = 1; k < margin.length; k++) {
      if (weights[k] * margin[k] * margin.length > allowance) {
        margin[k] = allowance / (2 * weights[k] * margin.length);
        narrowed = true;
      }
    }
    return narrowed;
  }

  /**
   * Gives way where the best mixture falls short by no more than rounding. The margins go first.
   * Then the limit whose rounding weighs most takes the whole shortfall, which may be far more than
   * the rounding of another.
   */
  void relax(MasterProgram master, double[] size) {
    double[] weights = master.weights;
    boolean hadMargin = false;
    double shortfall = 0;
    double heaviest = -1;
    int yielding = 0;
    for (int k = 1; k < margin.length; k++) {
      if (weights[k] > 0) {
        hadMargin |= margin[k] > 0;
        margin[k] = Math.min(margin[k], 0);
        double floor = objectives.floor(k) + margin[k];

        double rounding = weights[k] * 4 * Rounding.UNIT * Math.max(size[k], Math.abs(floor));
        shortfall += weights[k] * Math.max(0, floor - master.totals[k]) + rounding;
        yielding = rounding > heaviest ? k : yielding;
        heaviest = Math.max(heaviest, rounding);
      }
    }
    if (!hadMargin) {
      margin[yielding] -= shortfall / weights[yielding];
    }
  }

  /**
   * Aims outside each limit that has a price, far enough to earn a given amount, and says if any
   * aim moved. None goes further out than rounding. That can be worth much: the bound on the
   * optimum is itself rounded in proportion to the prices.
   */
  boolean overstep(double[] weights, double[] size, double amount) {
    boolean moved = false;
    for (int k = 1; k < margin.length; k++) {
      double furthest = -NOISE * Math.max(size[k], problem.rewardSize(k));
      if (weights[k] > 0 && margin[k] > furthest) {
        // Doubling ends this soon even where a step is lost in the limit's last bit.
        margin[k] = Math.max(furthest, 2 * (Math.min(margin[k], 0) - amount / weights[k]));
        moved = true;
      }
    }
    return moved;
  }

  /** Whether some totals are within the limits up to rounding, with no margin. */
  boolean allow(double[] totals) {
    boolean within = true;
    for (int k = 1; k < margin.length; k++) {
      double floor = objectives.floor(k);
      within &= totals[k] >= floor + Math.min(0, margin[k]) - NOISE * Math.abs(floor);
    }
    return within;
  }
}
