package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.constrained.FlowProblem.Optimum;
import dev.bellman.internal.constrained.Sandwich.Point;
import dev.bellman.internal.constrained.Sandwich.Total;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The trade-off between the reward and one measure, by dichotomic search (Aneja and Nair). It
 * starts with the best policy for each alone. Two neighbouring corners are equally good at one
 * price; the best policy at that price is a corner between them, or shows that there is none. The
 * chord with the widest gap goes first. The {@link Sandwich} holds the proof, so the constants here
 * are guesses.
 */
public final class DichotomicSearch {
  /** The default tolerance, for a curve with too many corners. */
  private static final double USUAL_TOLERANCE = 1e-3;

  /** A reward counts as at most so many of its spans, so that a flat curve keeps its shape. */
  private static final double MOST_SPANS = 4;

  // By default all corners are sought, up to a number that falls with the model's transitions.
  private static final int MOST_CORNERS = 256;
  private static final int FEW_CORNERS = 8;
  private static final double CORNERS_TIMES_TRANSITIONS = 5e6;

  /** With fewer corners than this to spend, a model is large, and is first searched roughly. */
  private static final int CORNERS_OF_LARGE = 20;

  /** A chord is exact once its gap is this share of its priced total. */
  private static final double EXACT = 0x1p-32;

  /** Where the reward is nearly constant, it must also be this share of the span. */
  private static final double EXACT_OF_SPAN = 0x1p-24;

  /** The error of an exact evaluation, relative to the size of its total. */
  private static final double FINE = 0x1p-44;

  /** The share of a chord's allowed gap that an evaluation may take. A solve gets two. */
  private static final double ERROR_SHARE = 1.0 / 16;

  /** The ties of an end are broken at a price so many times beyond that of its chord. */
  private static final double TIE_BREAK = 0x1p8;

  /** This share of the tolerance, at the far end of the measure, may be as steep as it likes. */
  private static final double SLIVER = 1.0 / 4;

  private static final int MAX_SOLVES = 1_000_000;
  private static final double DEFAULT = Double.POSITIVE_INFINITY;

  /** Proves what one policy comes to. */
  @FunctionalInterface
  public interface Evaluator {
    /**
     * The reward for k = 0, and the measure for 1.
     *
     * @param wanted the bound to aim for; infinite for the default
     */
    Evaluated evaluate(int k, double wanted, double @Nullable [] guess);
  }

  /** A total from the start with a bound on its error and, with a discount, the values by state. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Evaluated(double value, double error, double @Nullable [] values) {}

  private final FlowProblem problem;
  private final Function<int[], Evaluator> evaluators;
  private final Budget budget;
  private final double tolerance;
  private final double absoluteTolerance;

  /** Until there are so many corners, the tolerance is 0. */
  private final int exactCorners;

  /** Whether each solve and evaluation is only as exact as the tolerance needs. */
  private final boolean rough;

  private final WarmStarts starts = new WarmStarts();
  private final Sandwich curve = new Sandwich();
  private final List<Point> corners = curve.corners;

  /** The error that was asked of each solve, by price. */
  private final Map<Double, Double> solved = new HashMap<>();

  /** The errors that were asked of each policy that was evaluated roughly. */
  private final IdentityHashMap<int[], double[]> roughlyEvaluated = new IdentityHashMap<>();

  private double shareDone;

  private DichotomicSearch(
      FlowProblem problem,
      Function<int[], Evaluator> evaluators,
      Budget budget,
      double tolerance,
      double absoluteTolerance,
      int exactCorners,
      boolean rough) {
    this.problem = problem;
    this.evaluators = evaluators;
    this.budget = budget;
    this.tolerance = tolerance;
    this.absoluteTolerance = absoluteTolerance;
    this.exactCorners = exactCorners;
    this.rough = rough;
  }

  /**
   * The curve of a problem with two objectives.
   *
   * @param tolerance the gap to stop at, relative to the reward; negative for the default
   * @param absolute a further limit on that gap, which may be infinite
   * @throws Unbounded if either objective has no best total
   */
  public static Sandwich of(
      FlowProblem problem,
      Function<int[], Evaluator> evaluators,
      double tolerance,
      double absolute,
      Budget budget) {
    double affordable = CORNERS_TIMES_TRANSITIONS / problem.objectives().transitions();
    boolean large = affordable < CORNERS_OF_LARGE;
    double goal = tolerance < 0 ? USUAL_TOLERANCE : tolerance;
    if (large || tolerance >= 0) {
      boolean rough = goal > 0 && !problem.objectives().isSmall();
      Sandwich curve =
          new DichotomicSearch(problem, evaluators, budget, goal, absolute, 0, rough).run();
      if (tolerance >= 0 || curve.corners.size() > FEW_CORNERS) {
        return curve;
      }
    }
    int exact = (int) Math.max(CORNERS_OF_LARGE, Math.min(MOST_CORNERS, affordable));
    return new DichotomicSearch(problem, evaluators, budget, goal, absolute, exact, false).run();
  }

  private Sandwich run() {
    Tolerance ofEnds = rough ? Tolerance.of(0) : Tolerance.of(0).share(1e-3);
    Optimum richest = optimum(new double[] {1, 0}, ofEnds);
    curve.addOptimum(0, richest.upper());
    curve.add(evaluate(richest.choice(), 0, new double[] {errorOf(richest), DEFAULT}));
    Optimum furthest = optimum(new double[] {0, 1}, ofEnds);
    curve.mostMeasure = furthest.upper();
    Point end =
        evaluate(
            furthest.choice(), Double.POSITIVE_INFINITY, new double[] {DEFAULT, errorOf(furthest)});
    curve.add(end);
    while (narrowWidestChord() || breakTiesOfFirst() || breakTiesOfLast()) {
      budget.checkClock();
    }
    finish(end);
    return curve;
  }

  private static double errorOf(Optimum end) {
    return end.error() > 0 ? 4 * end.error() : DEFAULT;
  }

  /** Works on the chord that is furthest from its goal, and says whether there was one. */
  private boolean narrowWidestChord() {
    int widest = 0;
    double most = 0;
    for (int i = 1; i < corners.size(); i++) {
      double gap = curve.gap(i);
      double share = gap / Math.max(scale(i), Double.MIN_NORMAL);
      if (share > most && gap > allowed(i) && !isInSliver(i - 1, tolerance()) && canNarrow(i)) {
        widest = i;
        most = share;
      }
    }
    if (widest == 0) {
      return false;
    }
    // The gap falls as the square of the number of solves.
    shareDone = Math.max(shareDone, Math.min(1, Math.sqrt(Math.max(tolerance(), EXACT) / most)));
    if (!sharpen(widest - 1, widest) && !sharpen(widest, widest)) {
      double price = curve.price(widest);
      double allowed = allowed(widest);
      Point from = corners.get(widest - 1);
      Point to = corners.get(widest);
      int[] choice = solve(price, 2 * ERROR_SHARE * allowed);
      if (curve.gap(widest) > allowed && isNew(choice, from) && isNew(choice, to)) {
        // The next chord is steeper than this one.
        double[] wanted = {ERROR_SHARE * allowed / 2, ERROR_SHARE * allowed / (8 * price)};
        Point found = evaluate(choice, price, wanted);
        if (Sandwich.isAbove(found, from, to, price)) {
          curve.add(found);
        }
      }
    }
    return true;
  }

  private boolean canNarrow(int chord) {
    return !isSolved(curve.price(chord), 2 * ERROR_SHARE * allowed(chord))
        || isTooRough(chord - 1, chord)
        || isTooRough(chord, chord);
  }

  private boolean isSolved(double price, double error) {
    return solved.getOrDefault(price, Double.POSITIVE_INFINITY) <= 2 * error;
  }

  /** Whether a corner's errors take too much of a chord's gap, and less has not been asked for. */
  private boolean isTooRough(int corner, int chord) {
    Point point = corners.get(corner);
    double[] asked = roughlyEvaluated.get(point.choice());
    double price = curve.price(chord);
    double share = 3 * ERROR_SHARE * allowed(chord);
    return asked != null
        && asked[0] + price * asked[1] > share
        && point.reward().error() + price * point.measure().error() > share;
  }

  /** Evaluates a corner again if it is too rough for a chord, and says so. */
  private boolean sharpen(int corner, int chord) {
    if (!isTooRough(corner, chord)) {
      return false;
    }
    double error = ERROR_SHARE * allowed(chord) / 16;
    // Never less than before, or the corner's two chords would undo each other's work for ever.
    double[] asked = Objects.requireNonNull(roughlyEvaluated.get(corners.get(corner).choice()));
    double[] wanted = {Math.min(asked[0], error), Math.min(asked[1], error / curve.price(chord))};
    Point point = corners.remove(corner);
    curve.add(evaluate(point.choice(), point.price(), wanted));
    return true;
  }

  /** The best policy for the reward alone may tie with one that has more of the measure. */
  private boolean breakTiesOfFirst() {
    if (corners.size() == 1 || corners.get(0).price() > 0) {
      return false;
    }
    Point first = corners.get(0);
    double drop = first.reward().value() - corners.get(1).reward().value();
    // A chord that falls by no more than its noise can hide a tie, though it counts as exact.
    if (isExact(1) && curve.gap(1) <= EXACT_OF_SPAN * drop) {
      return false;
    }
    return breakTies(first, curve.price(1) / TIE_BREAK, ERROR_SHARE * drop / TIE_BREAK);
  }

  /** The best policy for the measure alone pays no heed to the reward. */
  private boolean breakTiesOfLast() {
    int last = corners.size() - 1;
    if (last == 0 || corners.get(last).price() < Double.POSITIVE_INFINITY || isExact(last)) {
      return false;
    }
    if (rough && isInSliver(last - 1, tolerance() / TIE_BREAK)) {
      corners.remove(last);
      return true;
    }
    return breakTies(corners.get(last), curve.price(last) * TIE_BREAK, ERROR_SHARE * allowed(last));
  }

  private boolean breakTies(Point end, double price, double error) {
    if (isSolved(price, error)) {
      return false;
    }
    int[] choice = solve(price, error);
    if (isNew(choice, end)) {
      Point found = evaluate(choice, price, new double[] {error / 16, error / (16 * price)});
      // Whatever blurs the one total in which the two tie must not hide the other.
      boolean better =
          end.price() == 0
              ? Sandwich.exceeds(found.measure(), end.measure())
              : Sandwich.exceeds(found.reward(), end.reward());
      if (better) {
        curve.add(found);
      }
    }
    return true;
  }

  /** Makes the far end exact, since a limit may ask for just that, and says what was proved. */
  private void finish(Point end) {
    Point last = withExactMeasure(corners.get(corners.size() - 1));
    corners.set(corners.size() - 1, last);
    if (isNew(end.choice(), last)
        && end.measure().value() + end.measure().error() > last.measure().value()) {
      Point beyond = withExactMeasure(end);
      curve.beyond = Sandwich.exceeds(beyond.measure(), last.measure()) ? beyond : null;
    }
    curve.complete = curve.beyond == null;
    for (int i = 1; i < corners.size(); i++) {
      curve.complete &= isExact(i);
      // On a steep chord, the rounding of the measure is a wide gap in the reward.
      Total measure = corners.get(i).measure();
      double ofReward = Math.max(tolerance() * scale(i), EXACT * Math.abs(reward(i)));
      double sideways = Rounding.up((curve.gap(i) - ofReward) / curve.price(i));
      if (sideways <= EXACT * Math.abs(measure.value()) + 8 * measure.blur()
          || isInSliver(i - 1, Math.max(tolerance(), EXACT_OF_SPAN))) {
        curve.slack = Math.max(curve.slack, sideways);
      }
    }
    budget.settle(curve.rewardGap());
  }

  private double tolerance() {
    return corners.size() < exactCorners ? 0 : tolerance;
  }

  /** The gap at which the chord that ends in corner i will do. */
  private double allowed(int i) {
    return Math.max(noise(i), Math.min(tolerance() * scale(i), absoluteTolerance));
  }

  private boolean isExact(int i) {
    return curve.gap(i) <= noise(i);
  }

  /** The gap that is only rounding. Totals whose terms cancel have more than their size shows. */
  private double noise(int i) {
    double price = curve.price(i);
    double noise = 0;
    for (Point end : corners.subList(i - 1, i + 1)) {
      double size = Math.abs(end.reward().value()) + price * Math.abs(end.measure().value());
      double blur = rough ? FINE * size : end.reward().blur() + price * end.measure().blur();
      noise = Math.max(noise, Math.min(EXACT * size, EXACT_OF_SPAN * span()) + 4 * blur);
    }
    return noise;
  }

  /**
   * What the tolerance is relative to: the reward at the chord, or at the middle corner if that is
   * larger. So a huge penalty at one end doesn't blur the rest.
   */
  private double scale(int i) {
    double here = Math.min(Math.abs(reward(i - 1)), Math.abs(reward(i)));
    double middle = Math.abs(reward((corners.size() - 1) / 2));
    return Math.min(MOST_SPANS * span(), Math.max(here, middle));
  }

  private double span() {
    return reward(0) - reward(corners.size() - 1);
  }

  /**
   * Whether a corner has all but the last of the measure. A chance of loss may fall for ever, at
   * ever higher prices.
   */
  private boolean isInSliver(int i, double share) {
    double span = Math.min(shortOfEnd(0), 0x1p10 * shortOfEnd(corners.size() / 2));
    return shortOfEnd(i) <= (rough ? SLIVER : SLIVER / TIE_BREAK) * share * span;
  }

  private double shortOfEnd(int i) {
    return corners.get(corners.size() - 1).measure().value() - corners.get(i).measure().value();
  }

  private double reward(int i) {
    return corners.get(i).reward().value();
  }

  private static boolean isNew(int[] choice, Point known) {
    return !Arrays.equals(choice, known.choice());
  }

  private int[] solve(double price, double error) {
    Optimum best =
        optimum(new double[] {1, price}, Tolerance.rough(Math.max(error, Double.MIN_NORMAL)));
    solved.put(price, error);
    curve.addOptimum(price, best.upper());
    return best.choice();
  }

  private Optimum optimum(double[] weights, Tolerance accuracy) {
    budget.allowIteration(MAX_SOLVES);
    Optimum best =
        problem.optimumFrom(weights, accuracy, weights[0] > 0 ? starts.optimum(weights[1]) : null);
    if (best.cycle() != null) {
      throw new Unbounded(/* inescapable= */ false);
    }
    budget.advanced(corners.size() > 1 ? curve.rewardGap() : Double.POSITIVE_INFINITY, shareDone);
    return best;
  }

  /** Evaluates the policy of the last solve, or a corner again. */
  private Point evaluate(int[] choice, double price, double[] roughly) {
    double[] size = rough ? new double[2] : problem.totals(PairFlows.of(choice)).size();
    double[] wanted = rough ? roughly : new double[] {FINE * size[0], FINE * size[1]};
    Evaluator evaluator = evaluators.apply(choice);
    double[] optimum = problem.lastValues();
    Evaluated measure =
        evaluator.evaluate(1, wanted[1], Double.isFinite(price) ? starts.measure(price) : optimum);
    Evaluated reward =
        evaluator.evaluate(0, wanted[0], starts.reward(price, optimum, measure.values()));
    starts.add(price, reward.values(), measure.values());
    if (rough) {
      roughlyEvaluated.put(choice, wanted);
    }
    return new Point(choice, price, total(reward, size[0]), total(measure, size[1]));
  }

  private Point withExactMeasure(Point point) {
    Total known = point.measure();
    double wanted = Math.abs(known.value()) > known.error() ? FINE * Math.abs(known.value()) : 0;
    if (!rough || known.error() <= wanted) {
      return point;
    }
    Evaluated exact =
        evaluators.apply(point.choice()).evaluate(1, wanted, starts.measure(point.price()));
    return new Point(point.choice(), point.price(), point.reward(), total(exact, 0));
  }

  /** Points that would be collinear but for the rounding of the user's numbers count as such. */
  private static Total total(Evaluated found, double size) {
    double blur = found.error() + FINE * Math.max(size, Math.abs(found.value()));
    return new Total(found.value(), found.error(), blur);
  }
}
