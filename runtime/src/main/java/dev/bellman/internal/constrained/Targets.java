package dev.bellman.internal.constrained;

import static dev.bellman.internal.constrained.Totals.NOISE;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import java.util.Arrays;

/**
 * What a search aims for, and what its proof must show. It aims a little inside each limit, so that
 * an evaluation can prove the limit kept.
 */
public final class Targets {
  // The first margin, relative to its limit.
  private static final double SMALL_MODEL_MARGIN = 0x1p-43;
  private static final double LARGE_MODEL_MARGIN = 0x1p-33;

  /**
   * The rounding of a large model's priced optimum, relative to the reward and the priced limits.
   */
  private static final double LARGE_MODEL_NOISE = 0x1p-43;

  /** No margin is wider, relative to its measure's size. */
  private static final double MAX_MARGIN = 0x1p-20;

  /** A limit that leaves no room may be exceeded by this share of its measure's size. */
  private static final double MAX_EXCESS = 0x1p-38;

  /** The search itself aims no further outside a limit than this share. */
  private static final double OVERSTEP = MAX_EXCESS / 8;

  private final LinearObjectives objectives;
  private final Tolerance tolerance;
  private final double leastReward;

  /** By limit: how far inside it to aim; negative once rounding has left no room. */
  private final double[] margin;

  /** Marks the margins that were narrowed or given up, and may not widen again. */
  private final boolean[] cut;

  /** Marks the aims that have been {@linkplain #retract taken back}, which happens only once. */
  private final boolean[] retracted;

  /**
   * The first targets.
   *
   * @param asked the user's tolerance, or 0 for the default
   */
  public Targets(LinearObjectives objectives, double asked) {
    this.objectives = objectives;
    tolerance = Tolerance.of(asked);
    leastReward = objectives.leastReward(0);
    margin = new double[objectives.count()];
    cut = new boolean[margin.length];
    retracted = new boolean[margin.length];
    Arrays.setAll(margin, k -> k == 0 ? 0 : relativeMargin() * Math.abs(objectives.floor(k)));
  }

  double relativeMargin() {
    return objectives.isSmall() ? SMALL_MODEL_MARGIN : LARGE_MODEL_MARGIN;
  }

  /** The loss at which the search for better play may stop. */
  public double goal(Totals play) {
    return goal(new double[] {1}, play);
  }

  /** The same at some prices. A large model is not asked for digits that are only rounding. */
  double goal(double[] weights, Totals play) {
    double lastDigits = objectives.isSmall() ? 0 : LARGE_MODEL_NOISE / NOISE * noise(weights, play);
    return Math.max(
        loss(play, true).goal(play.size()[0]), Math.min(lastDigits, acceptedLoss(play, true) / 8));
  }

  /**
   * The loss that will do once rounding allows no better.
   *
   * @param earnsNothing of the policy, whose rare moves between classes may cost what the play
   *     didn't
   */
  public double acceptedLoss(Totals play, boolean earnsNothing) {
    return loss(play, earnsNothing).accepted(play.size()[0]);
  }

  /** Whether a bound on an objective would do even without the allowance for an answer near 0. */
  public boolean isFine(int k, double bound, Totals play) {
    return play.size()[k] == 0 || bound <= tolerance.accepted(size(k, play));
  }

  /** The share of that for a mixture. The rest is for simplifying it and for evaluating it. */
  double acceptedOfMixture(Totals play) {
    return 0.75 * acceptedLoss(play, true);
  }

  private Tolerance loss(Totals play, boolean mayEarnNothing) {
    // The bound on the optimum and the policy's evaluation are each rounded several times.
    double term = 4 * NOISE / Rounding.UNIT * Math.max(play.size()[0], leastReward);
    Tolerance near = tolerance.nearZero(term, objectives.rewardError(0));
    return play.size()[0] == 0 && mayEarnNothing ? near.atLeast(leastReward) : near;
  }

  /** The error bound that an evaluation needs to prove what the search found. */
  public double precision(int k, Totals play) {
    if (k == 0) {
      boolean polished = objectives.isSmall() || play.size()[0] == 0;
      return Math.min(
          goal(play) / 16, polished ? SMALL_MODEL_MARGIN * play.peak()[0] : Double.MAX_VALUE);
    }
    double room = Math.max((play.value()[k] - objectives.floor(k)) / 2, NOISE * size(k, play));
    return Math.min(room, tolerance.goal(size(k, play)));
  }

  /**
   * Whether an excess over a limit is only rounding.
   *
   * @param error the bound of the evaluation that found it
   */
  public boolean isRounding(int k, double excess, double error, Totals play) {
    double allowed = MAX_EXCESS * size(k, play);
    if (allowed == 0) {
      // Beside a limit of 0, even the rarest move that joins two classes is an excess.
      double least = objectives.leastReward(k);
      allowed = Math.min(32 * error + NOISE * NOISE * least, 4 * NOISE * least);
    }
    return excess <= Math.min(allowed + Double.MIN_NORMAL, tolerance.accepted(Double.MAX_VALUE));
  }

  private double size(int k, Totals play) {
    return Math.max(play.size()[k], Math.abs(objectives.floor(k)));
  }

  /** The rounding of a weighted sum of the totals of some play. */
  double noise(double[] weights, Totals play) {
    double sum = 0;
    for (int k = 0; k < weights.length; k++) {
      sum += weights[k] * size(k, play);
    }
    return NOISE * sum;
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

  /** Widens the margins that the rounding of some play would hide, and says if any was. */
  boolean widen(Totals play) {
    boolean widened = false;
    for (int k = 1; k < margin.length; k++) {
      double rounding = Math.min(NOISE * play.peak()[k], MAX_MARGIN * play.size()[k]);
      double needed = Math.max(relativeMargin() * play.size()[k], rounding);
      if (!cut[k] && play.value()[k] - objectives.floor(k) < needed / 2 && margin[k] < needed / 2) {
        margin[k] = needed;
        widened = true;
      }
    }
    return widened;
  }

  /** Narrows the margins that cost more than their share of an allowance, and says if any did. */
  boolean narrow(double[] weights, double allowance) {
    boolean narrowed = false;
    for (int k = 1; k < margin.length; k++) {
      if (weights[k] * margin[k] * margin.length > allowance) {
        margin[k] = allowance / (2 * weights[k] * margin.length);
        cut[k] = true;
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
  void relax(double[] weights, Totals play) {
    boolean hadMargin = false;
    double shortfall = 0;
    double heaviest = -1;
    int yielding = 0;
    for (int k = 1; k < margin.length; k++) {
      if (weights[k] > 0) {
        hadMargin |= margin[k] > 0;
        margin[k] = Math.min(margin[k], 0);
        cut[k] = true;
        double floor = objectives.floor(k) + margin[k];
        double rounding = weights[k] * (4 * Rounding.UNIT * size(k, play) + Double.MIN_VALUE);
        shortfall += weights[k] * Math.max(0, floor - play.value()[k]) + rounding;
        yielding = rounding > heaviest ? k : yielding;
        heaviest = Math.max(heaviest, rounding);
      }
    }
    if (!hadMargin) {
      margin[yielding] -= shortfall / weights[yielding];
    }
  }

  /**
   * Takes back the room that was given for the rounding of far larger play than this, and says if
   * there was any.
   */
  boolean retract(Totals play) {
    boolean moved = false;
    for (int k = 1; k < margin.length; k++) {
      double excess = objectives.floor(k) - play.value()[k];
      if (!retracted[k] && margin[k] < 0 && excess > MAX_EXCESS / 2 * size(k, play)) {
        margin[k] = 0;
        retracted[k] = true;
        moved = true;
      }
    }
    return moved;
  }

  /**
   * Aims outside each limit that has a price, far enough to earn a given amount, and says if any
   * aim moved. None goes further out than rounding. That can be worth much: the bound on the
   * optimum is itself rounded in proportion to the prices.
   */
  boolean overstep(double[] weights, Totals play, double amount) {
    boolean moved = false;
    for (int k = 1; k < margin.length; k++) {
      double furthest = -OVERSTEP * size(k, play);
      if (weights[k] > 0 && margin[k] > furthest / 2) {
        // Doubling ends this soon even where a step is lost in the limit's last bit.
        margin[k] = Math.max(furthest, 2 * (Math.min(margin[k], 0) - amount / weights[k]));
        cut[k] = true;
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
