package dev.bellman.internal.bounds;

import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import java.util.List;

/**
 * How small an error bound must be, for every kind of question. A tolerance that the user gave is
 * absolute. The default is relative to the <em>size</em> of the answer, its largest magnitude: the
 * goal is the smaller of 1e-6 and 1e-8 × size, and the second is accepted where rounding stops
 * short of the first. So a number that the answer doesn't depend on loosens nothing.
 *
 * <p>No bound can be relative to an answer of 0. Its size is that of the smallest reward, or else
 * of the rounding of the terms that cancel in it.
 */
public final class Tolerance {
  /** Stands for a chance of 1, so that the errors of the least normal chances don't underflow. */
  public static final double RELATIVE_ONE = 0x1p300;

  private static final double DEFAULT_ABSOLUTE = 1e-6;
  private static final double DEFAULT_RELATIVE = 1e-8;

  /** Leaves room for {@link Rounding#up}, which a bound passes through a few more times. */
  private static final double USABLE_SHARE = 0.999;

  // The constants from here on are guesses, on which no proof rests.

  /** The error of a stored reward recurs in every step. The goal allows for so many steps. */
  private static final double USUAL_STEPS = 0x1p10;

  /** So many are accepted. The error is about 2^-96 of the outcomes, which makes their rounding. */
  private static final double MOST_STEPS = 0x1p43;

  /** The rounding of rewards that a policy's chances cancel recurs too, for up to 1e16 steps. */
  private static final double ACCEPTED_OF_CANCELLED = 1e-11;

  /** About the size of outcomes that cancel, over the error with which their mean is stored. */
  private static final double STAKE_PER_ERROR = 0x1p90;

  private static final int MAX_POLISHED_TRANSITIONS = 20_000;

  /** An error of this share of a number is a two-thousandth of its rounding to a double. */
  private static final double INVISIBLE = 0x1p-64;

  /** A bound of the form min(cap, max(floor, relative × size)). */
  private record Level(double relative, double floor, double cap) {
    static Level fixed(double bound) {
      return new Level(0, bound, bound);
    }

    double at(double size) {
      return Math.min(cap, relative * size > floor ? relative * size : floor);
    }

    /** The bound that the size alone calls for. */
    double withoutFloor(double size) {
      return relative > 0 ? Math.min(cap, relative * size) : cap;
    }

    Level times(double factor) {
      return new Level(factor * relative, factor * floor, factor * cap);
    }

    Level atLeast(double bound) {
      return new Level(relative, Math.max(floor, bound), cap);
    }
  }

  /**
   * What computing a Q from V, in double-double and rounded once, adds to the error of V.
   *
   * @param backupError the error of a precise backup, relative to reward plus value
   * @param rewardError the absolute error of a stored reward with its remainder
   */
  private record Backup(double maxReward, double backupError, double rewardError) {}

  private final Level goal;
  private final Level accepted;
  private final Backup backup;
  private final boolean polished;
  private final boolean relative;

  private Tolerance(Level goal, Level accepted, Backup backup, boolean polished, boolean relative) {
    this.goal = goal;
    this.accepted = accepted;
    this.backup = backup;
    this.polished = polished;
    this.relative = relative;
  }

  /**
   * For figures that are reported as they are, such as gains.
   *
   * @param asked the user's tolerance, or 0 for the default
   */
  public static Tolerance of(double asked) {
    return of(asked, new Backup(0, 0, 0));
  }

  /**
   * For the values of a model with the given steps, and the Q that follow from them. A reward that
   * is surely taken is V less a mean of V. So unless all values are 0, the largest is at least half
   * of the smallest reward, which therefore serves as the least size.
   */
  public static Tolerance of(double asked, List<Tables> steps) {
    double leastReward = Double.POSITIVE_INFINITY;
    double maxReward = 0;
    double backupError = 0;
    double rewardError = 0;
    for (Tables tables : steps) {
      leastReward = asked > 0 ? 0 : Math.min(leastReward, tables.leastReward());
      maxReward = Math.max(maxReward, tables.measures.maxReward());
      // The expected return is a mean over as many entries as there are states.
      double error = PreciseBackup.relativeError(tables) + Rounding.wide(tables.states);
      backupError = Math.max(backupError, error);
      rewardError = Math.max(rewardError, tables.measures.rewardError());
    }
    return of(asked, new Backup(maxReward, backupError, rewardError))
        .atLeast(leastReward < Double.POSITIVE_INFINITY ? leastReward : 0)
        .nearZero(0, rewardError);
  }

  /**
   * The same for a policy without a horizon. One that randomizes may earn far less in a step than
   * the smallest reward, and its own smallest mean then serves.
   */
  public static Tolerance of(double asked, Tables tables, PolicyTable policy) {
    Tolerance model = of(asked, List.of(tables));
    double least = Double.POSITIVE_INFINITY;
    double cancelled = 0;
    for (int s = 0; s < tables.states; s++) {
      double mean = 0;
      double gross = 0;
      for (int pair = policy.first(tables, s), end = policy.end(tables, s); pair < end; pair++) {
        double paid = policy.weight(pair) * tables.reward[pair];
        mean += paid;
        gross += Math.abs(paid);
      }
      double size = Math.abs(mean) + Rounding.UNIT / DEFAULT_RELATIVE * gross;
      least = size < least && size > 0 ? size : least;
      cancelled = gross - Math.abs(mean) > cancelled ? gross - Math.abs(mean) : cancelled;
    }
    if (least == Double.POSITIVE_INFINITY) {
      return model;
    }
    Tolerance own =
        of(asked, model.backup).atLeast(least).nearZero(0, tables.measures.rewardError());
    return own.accepting(ACCEPTED_OF_CANCELLED * cancelled);
  }

  /** For chances or counts by state, and their mean over so many states. */
  public static Tolerance ofMeans(double asked, int states) {
    return of(asked, new Backup(0, Rounding.wide(states), 0));
  }

  /** For a step of a search, which aims for an absolute bound and accepts any. */
  public static Tolerance rough(double bound) {
    return new Tolerance(
        Level.fixed(bound), Level.fixed(Double.MAX_VALUE), new Backup(0, 0, 0), false, false);
  }

  private static Tolerance of(double asked, Backup backup) {
    Level goal = new Level(DEFAULT_RELATIVE, 0, DEFAULT_ABSOLUTE);
    Level accepted = new Level(DEFAULT_RELATIVE, 0, Double.MAX_VALUE);
    return asked > 0
        ? new Tolerance(Level.fixed(asked), Level.fixed(asked), backup, false, false)
        : new Tolerance(goal, accepted, backup, false, false);
  }

  /** The same with another tolerance of the user's, or with the plain default for 0. */
  public Tolerance withTolerance(double asked) {
    Tolerance other = of(asked, backup);
    return new Tolerance(other.goal, other.accepted, backup, polished, relative);
  }

  /**
   * Lets the default be met by an answer that is 0, or nearly.
   *
   * @param term the size of the terms that the answer is a mean or sum of; never one that it
   *     doesn't depend on, unless that is the smallest
   * @param termError the error with which such a term is stored, if it has outcomes that cancel
   */
  public Tolerance nearZero(double term, double termError) {
    double rounding = Rounding.UNIT * term;
    return with(
        goal.atLeast(Math.max(rounding, USUAL_STEPS * termError)),
        accepted.atLeast(Math.max(rounding, MOST_STEPS * termError)));
  }

  /** Keeps the goal, but lets the default accept so much where terms cancel in the answer. */
  public Tolerance accepting(double bound) {
    return with(goal, accepted.atLeast(bound));
  }

  /** For an answer whose size is known to be at least so much. */
  public Tolerance atLeast(double size) {
    return with(goal.atLeast(goal.at(size)), accepted.atLeast(accepted.at(size)));
  }

  /** The tolerance of one of several sources of error. */
  public Tolerance share(double fraction) {
    return with(goal.times(fraction), accepted.times(fraction));
  }

  private Tolerance with(Level newGoal, Level newAccepted) {
    return new Tolerance(newGoal, newAccepted, backup, polished, relative);
  }

  /** Wants the last digits too, if the tables are so small that they cost next to nothing. */
  public Tolerance polishing(Tables tables) {
    boolean small = tables.measures.transitions() <= MAX_POLISHED_TRANSITIONS;
    return new Tolerance(goal, accepted, backup, small, relative);
  }

  /** For chances times {@link #RELATIVE_ONE}, each with an error in its {@link #relativeUnit}. */
  public Tolerance relativeToEach() {
    return new Tolerance(goal, accepted, backup, polished, true);
  }

  public boolean polished() {
    return polished;
  }

  public boolean relative() {
    return relative;
  }

  /** The largest |reward| of the model, which says nothing about the tolerance. */
  public double maxReward() {
    return backup.maxReward;
  }

  /** The reported bound at which a solver may stop. */
  public double goal(double size) {
    return goal.at(size);
  }

  /** The reported bound that will do once rounding allows no better. */
  public double accepted(double size) {
    return accepted.at(size);
  }

  /** The bound on V at which to stop, which leaves room for what {@link #reported} adds. */
  public double aim(double size) {
    double left = USABLE_SHARE * goal(size) - reported(0, size);
    return left > 0 ? left : goal(size) / 2;
  }

  /** Whether a bound on V will do once rounding allows no better. */
  public boolean accepts(double valueBound, double size) {
    return reported(valueBound, size) <= accepted(size);
  }

  /** The bound on V, the expected return and all but coarse Q that follows from a bound on V. */
  public double reported(double valueBound, double size) {
    return qBound(valueBound, size, coveredReward(size));
  }

  /** The bound on the Q of a pair with the given reward. */
  public double qBound(double valueBound, double size, double reward) {
    return Rounding.up(valueBound + qRounding(Math.abs(reward) + size));
  }

  /** What computing one Q adds to the error of V, given its |reward| plus the largest |V|. */
  public double qRounding(double magnitude) {
    return (Rounding.UNIT + backup.backupError) * magnitude + backup.rewardError;
  }

  /**
   * The largest |reward| whose Q the reported bound covers. That is every reward, unless rounding
   * one would take half of the goal; then it is those that take a sixteenth. A best action pays V
   * less a mean of V, so its reward is at most twice the largest value, and always covered.
   */
  private double coveredReward(double size) {
    // The floor comes from rewards that may never be earned, so it serves only where nothing else
    // gives a scale: neither the values nor, if they are 0, the stakes of a fair bet.
    double scale = size > 0 ? size : STAKE_PER_ERROR * backup.rewardError;
    double allowed = scale > 0 ? Math.min(goal(size), goal.withoutFloor(scale)) : goal(size);
    double fillsGoal = allowed / (Rounding.UNIT + backup.backupError);
    return backup.maxReward <= fillsGoal / 2
        ? backup.maxReward
        : Math.min(backup.maxReward, Math.max(fillsGoal / 16, 2 * size));
  }

  /** The error in double-double that meets the goal, or else one that vanishes in the rounding. */
  public double needed(double size) {
    double rounding = Rounding.UNIT * size;
    return Math.max(USABLE_SHARE * aim(size) - rounding, rounding / 16);
  }

  /** The error in double-double to work towards. */
  public double wanted(double size) {
    return polished ? Math.min(needed(size), INVISIBLE * size) : needed(size);
  }

  /** Whether an error in double-double will do, or is so small that a smaller one is no use. */
  public boolean acceptsUnrounded(double error, double size) {
    return error <= needed(size) || accepts(rounded(error, size), size);
  }

  /** The bound that users would see for an error in double-double. */
  public double reportedUnrounded(double error, double size) {
    return reported(rounded(error, size), size);
  }

  /** The bound that holds once numbers in double-double are rounded to doubles. */
  public static double rounded(double error, double size) {
    return Rounding.up(error + Rounding.UNIT * size);
  }

  /** What the error of a chance is relative to. */
  public static double relativeUnit(double chance) {
    double size = Math.abs(chance);
    return size > RELATIVE_ONE * Double.MIN_NORMAL ? size : RELATIVE_ONE * Double.MIN_NORMAL;
  }

  /** The largest number, in the unit of the errors. */
  public double size(WideVector numbers) {
    return relative ? 1 : numbers.maxAbs();
  }

  /** A bound on how far any entry lies above that of another vector; at least 0, and never NaN. */
  public double mostAbove(WideVector upper, WideVector lower) {
    double most = 0;
    for (int i = 0; i < upper.high.length; i++) {
      double least = Math.min(Math.abs(upper.high[i]), Math.abs(lower.high[i]));
      double gap = (upper.high[i] - lower.high[i]) + (upper.low[i] - lower.low[i]);
      gap += 2 * DoubleDouble.UNIT * least;
      most = Math.max(most, relative ? gap / relativeUnit(least) : gap);
    }
    return Double.isNaN(most) ? Double.POSITIVE_INFINITY : Rounding.up(most);
  }

  /** The least magnitude other than 0, or infinity if there is none. */
  public static double leastNonZero(double[] numbers) {
    double least = Double.POSITIVE_INFINITY;
    for (double number : numbers) {
      if (Math.abs(number) < least && number != 0) {
        least = Math.abs(number);
      }
    }
    return least;
  }
}
