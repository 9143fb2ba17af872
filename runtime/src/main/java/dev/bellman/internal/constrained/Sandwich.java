package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Bounds from both sides on F(x), the best reward of any play whose measure is at least x. More is
 * better in both, so F is concave and falls.
 *
 * <p>Play can draw one of two policies at the start, so F lies above the chords between evaluated
 * policies. If U(λ) bounds the best total of reward + λ measure, then F(x) ≤ U(λ) − λ x. That total
 * is convex in λ, so U may be interpolated between the prices that were solved for. Over a chord of
 * slope −μ, the two sides are no further apart than U(μ) less the chord's own priced total.
 */
public final class Sandwich {
  /**
   * A total from the start.
   *
   * @param error a proved bound
   * @param blur how far another total must be to count as different
   */
  public record Total(double value, double error, double blur) {
    double least() {
      return error == 0 ? value : Math.nextDown(value - error);
    }

    /** The most that it meets to rounding. The blur is wider, since it only merges corners. */
    double reach() {
      return value + (error + (blur - error) / 32);
    }
  }

  /**
   * An evaluated policy.
   *
   * @param price one at which it was found best; infinite for the measure alone
   */
  @SuppressWarnings("ArrayRecordComponent") // Only ever compared with itself.
  public record Point(int[] choice, double price, Total reward, Total measure) {
    /** How much better this is than another at a price, beyond the blur of both. */
    double lead(Point other, double at) {
      return (reward.value - other.reward.value - reward.blur - other.reward.blur)
          + at * (measure.value - other.measure.value - measure.blur - other.measure.blur);
    }

    /** The price at which this and a point with more of the measure are equally good. */
    double priceTo(Point next) {
      return (reward.value - next.reward.value) / (next.measure.value - measure.value);
    }
  }

  /** By rising measure and price, and so by falling reward. */
  final List<Point> corners = new ArrayList<>();

  /** U by price, from 0 on. */
  private final TreeMap<Double, Double> optima = new TreeMap<>();

  /** A bound on the measure of any play. */
  double mostMeasure = Double.POSITIVE_INFINITY;

  /** A policy with more of the measure than the last corner, whose reward may not be the best. */
  @Nullable Point beyond;

  /** How much of the measure the bound for the whole curve gives away, to cover steep chords. */
  double slack;

  boolean complete;

  Sandwich() {}

  public List<Point> corners() {
    return corners;
  }

  /** Whether the two sides meet over every chord, to within rounding. */
  public boolean isComplete() {
    return complete;
  }

  /** The price from which corner i is the best; 0 for the first, and infinite past the last. */
  public double price(int i) {
    return i == 0
        ? 0
        : i == corners.size()
            ? Double.POSITIVE_INFINITY
            : corners.get(i - 1).priceTo(corners.get(i));
  }

  /** No play beats the chords by more than this in reward and {@link #measureGap} in measure. */
  public double rewardGap() {
    double gap = 0;
    for (int i = 0; i < corners.size(); i++) {
      gap = Math.max(gap, sumAbove(gap(i), -price(i) * measureGap()));
    }
    return gap;
  }

  public double measureGap() {
    double attained = corners.get(corners.size() - 1).measure.least();
    return Math.max(slack, Rounding.up(mostMeasure - attained));
  }

  /** Whether it is proved that no play has so much of the measure. */
  public boolean isBeyondReach(double x) {
    return x > mostMeasure && lower(x) == Double.NEGATIVE_INFINITY;
  }

  /** The policy with most of the measure. */
  public Point end() {
    return beyond == null ? corners.get(corners.size() - 1) : beyond;
  }

  /** At least F(x). */
  public double upper(double x) {
    double least = Objects.requireNonNull(optima.get(0.0));
    for (Map.Entry<Double, Double> line : optima.tailMap(0.0, false).entrySet()) {
      double bound = sumAbove(line.getValue(), -line.getKey() * x);
      least = bound < least ? bound : least;
    }
    return least;
  }

  /** At most F(x). An end counts as meeting an x that it misses by rounding, as a limit is met. */
  public double lower(double x) {
    if (x <= corners.get(0).measure.least()) {
      return corners.get(0).reward.least();
    }
    for (int i = 1; i < corners.size(); i++) {
      if (x <= corners.get(i).measure.least()) {
        return onChord(corners.get(i - 1), corners.get(i), x);
      }
    }
    Point last = corners.get(corners.size() - 1);
    if (x <= last.measure.reach()) {
      return last.reward.least();
    }
    Point end = end();
    if (x <= end.measure.least()) {
      return onChord(last, end, x);
    }
    return x <= end.measure.reach() ? end.reward.least() : Double.NEGATIVE_INFINITY;
  }

  void addOptimum(double price, double upper) {
    optima.merge(price, upper, Math::min);
  }

  /** Adds a point, and drops each that another beats, or that lies on or below a chord. */
  void add(Point found) {
    List<Point> all = new ArrayList<>(corners);
    all.add(found);
    all.sort(Comparator.comparingDouble(point -> point.measure.value));
    corners.clear();
    for (Point next : all) {
      while (!corners.isEmpty() && !staysBefore(next)) {
        corners.remove(corners.size() - 1);
      }
      if (corners.isEmpty() || exceeds(next.measure, corners.get(corners.size() - 1).measure)) {
        corners.add(next);
      }
    }
  }

  /** Whether the last corner so far is still one, with this point after it. */
  private boolean staysBefore(Point next) {
    Point last = corners.get(corners.size() - 1);
    if (!exceeds(last.reward, next.reward)) {
      return false;
    }
    if (corners.size() == 1 || !exceeds(next.measure, last.measure)) {
      return true;
    }
    Point before = corners.get(corners.size() - 2);
    return isAbove(last, before, next, before.priceTo(next));
  }

  /** Whether a point beats a chord at its price. The end of less blur is the better witness. */
  static boolean isAbove(Point point, Point from, Point to, double price) {
    return Math.max(point.lead(from, price), point.lead(to, price)) > 0;
  }

  static boolean exceeds(Total one, Total other) {
    return one.value - other.value > one.blur + other.blur;
  }

  /** A bound on how far F lies above the chord that ends in corner i; for 0, above that corner. */
  double gap(int i) {
    double price = price(i);
    double upper = optimum(price);
    double gap = 0;
    for (Point end : corners.subList(Math.max(0, i - 1), i + 1)) {
      double priced = sumAbove(-end.reward.least(), -price * end.measure.least());
      gap = Math.max(gap, Rounding.up(upper + priced));
    }
    return gap;
  }

  /** U at any price. */
  private double optimum(double price) {
    Map.Entry<Double, Double> below = optima.floorEntry(price);
    Map.Entry<Double, Double> above = optima.higherEntry(price);
    if (below.getKey() == price) {
      return below.getValue();
    }
    double rising = sumAbove(below.getValue(), (price - below.getKey()) * mostMeasure);
    return above == null
        ? rising
        : Math.min(
            rising,
            interpolatedAbove(
                below.getKey(), below.getValue(), above.getKey(), above.getValue(), price));
  }

  private static double onChord(Point from, Point to, double x) {
    return -interpolatedAbove(
        from.measure.least(), -from.reward.least(), to.measure.least(), -to.reward.least(), x);
  }

  /** From the nearer end, so that a huge number at the other counts only by its share. */
  private static double interpolatedAbove(double x0, double y0, double x1, double y1, double x) {
    return x - x0 <= x1 - x
        ? sumAbove(y0, (x - x0) / (x1 - x0) * (y1 - y0))
        : sumAbove(y1, (x1 - x) / (x1 - x0) * (y0 - y1));
  }

  /** At least the sum of an exact number and a term that was rounded up to five times. */
  private static double sumAbove(double exact, double term) {
    return term == 0
        ? exact
        : Math.nextUp(exact + (term + Rounding.up(7 * Rounding.UNIT * Math.abs(term))));
  }
}
