package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Moves flows to a vertex of the linear program, where there are no more extra actions than limits
 * (Carathéodory; Ross). Each extra pair gives a direction in which the flows stay balanced. Each is
 * followed, without losing reward, until a flow or a limit's slack is 0, which later ones keep.
 */
final class Purification {
  /** The limit on extra pairs times a policy's transitions, since each takes a linear solve. */
  private static final long MAX_WORK = 200_000_000;

  private static final int MAX_EXTRA_PAIRS = 600;

  /** A smaller change, in a coordinate's own unit, is rounding. */
  private static final double NOISE = 1e-13;

  private final LinearObjectives objectives;
  private final PairFlows flows;

  /** The entries of the points that randomize, busiest point first, and the point of each. */
  private final int[] entries;

  private final int[] pointOf;

  /** By coordinate (the objectives, then those entries): its unit, and its value in that unit. */
  private final double[] unit;

  private final double[] position;

  /** Marks the entries whose flow has come to 0 for good. */
  private final boolean[] dropped;

  /**
   * Marks those that are their point's last. Such a flow follows from the others, so can't block.
   */
  private final boolean[] last;

  private Purification(LinearObjectives objectives, PairFlows flows, int[] coins, Mixture mixture) {
    this.objectives = objectives;
    this.flows = flows;
    entries = IntStream.of(coins).flatMap(point -> used(flows, point)).toArray();
    pointOf = IntStream.of(coins).flatMap(point -> used(flows, point).map(at -> point)).toArray();
    int offset = objectives.count();
    unit = Arrays.copyOf(mixture.totals().size(), offset + entries.length);
    position = Arrays.copyOf(mixture.slack(), unit.length);
    dropped = new boolean[unit.length];
    last = new boolean[unit.length];
    for (int i = 0; i < entries.length; i++) {
      unit[offset + i] = flows.through(pointOf[i]);
      position[offset + i] = flows.amount[entries[i]];
    }
    Arrays.setAll(position, i -> unit[i] > 0 ? position[i] / unit[i] : 0);
  }

  /**
   * The mixture's flows with fewer extra pairs; exact only in the points that had some. They are
   * returned as they are if that would take too long.
   *
   * @param visits gives those of any policy that takes the mixture's pairs
   */
  static PairFlows of(
      LinearObjectives objectives, Mixture mixture, Function<PairFlows, double[]> visits) {
    PairFlows flows = mixture.flows();
    int[] coins =
        IntStream.range(0, flows.points())
            .filter(point -> flows.count(point) > 1)
            .boxed()
            .sorted(Comparator.comparingDouble(point -> -flows.through(point)))
            .mapToInt(Integer::intValue)
            .toArray();
    long extra = IntStream.of(coins).mapToLong(point -> flows.count(point) - 1).sum();
    long binding =
        IntStream.range(1, objectives.count())
            .filter(k -> mixture.slack()[k] <= NOISE * mixture.totals().size()[k])
            .count();
    Tables tables = objectives.tables(0);
    double work = (double) extra * tables.measures.transitions() * flows.points() / tables.pairs();
    if (extra <= binding || extra > MAX_EXTRA_PAIRS || work > MAX_WORK) {
      return flows;
    }
    return new Purification(objectives, flows, coins, mixture)
        .purified(mixture.policy(flows), visits);
  }

  private static IntStream used(PairFlows flows, int point) {
    return IntStream.range(flows.start[point], flows.start[point + 1]);
  }

  private PairFlows purified(PairFlows policy, Function<PairFlows, double[]> visits) {
    double[] here = coordinates(policy, visits);
    List<double[]> directions = new ArrayList<>();
    for (int i = 1; i < entries.length; i++) {
      if (pointOf[i - 1] == pointOf[i]) {
        // Any other chances give balanced flows. These keep both pairs, and so the chain's classes.
        double[] amounts = flows.amount.clone();
        double both = amounts[entries[i - 1]] + amounts[entries[i]];
        amounts[entries[i]] = both * (amounts[entries[i]] < both / 2 ? 0.75 : 0.25);
        amounts[entries[i - 1]] = both - amounts[entries[i]];
        double[] direction = coordinates(flows.with(amounts).policy(policy), visits);
        Vectors.addScaled(direction, -1, here);
        directions.add(direction);
      }
    }
    for (int d = 0; d < directions.size(); d++) {
      double[] direction = directions.get(d);
      double gaining = direction[0] < 0 ? -1 : 1;
      int ahead = follow(direction, gaining);
      // A cycle can be added without end, but only rounding makes it gain. So it is taken out.
      int blocked = ahead >= 0 ? ahead : follow(direction, -gaining);
      for (int later = d + 1; blocked >= 0 && later < directions.size(); later++) {
        double[] other = directions.get(later);
        Vectors.addScaled(other, -other[blocked] / direction[blocked], direction);
        other[blocked] = 0;
      }
    }
    double[] purified = flows.amount.clone();
    for (int i = 0, at = objectives.count(); i < entries.length; i++, at++) {
      double flow = position[at] * unit[at];
      purified[entries[i]] = last[at] ? unit[at] : flow > NOISE * purified[entries[i]] ? flow : 0;
    }
    return flows.with(purified);
  }

  /** A policy's totals, and its flows through the entries. */
  private double[] coordinates(PairFlows policy, Function<PairFlows, double[]> visits) {
    PairFlows own = policy.times(visits.apply(policy));
    double[] coordinates = Arrays.copyOf(objectives.totals(own).value(), unit.length);
    for (int i = 0; i < entries.length; i++) {
      int taken = flows.pair[entries[i]];
      coordinates[objectives.count() + i] =
          used(own, pointOf[i])
              .filter(at -> own.pair[at] == taken)
              .mapToDouble(at -> own.amount[at])
              .sum();
    }
    Arrays.setAll(coordinates, i -> unit[i] > 0 ? coordinates[i] / unit[i] : 0);
    return coordinates;
  }

  /**
   * Moves the position until a coordinate is 0, and returns that one; −1 if none stands in the way.
   */
  private int follow(double[] direction, double sign) {
    double noise = NOISE * Math.min(1, Rounding.maxAbs(direction));
    double step = Double.POSITIVE_INFINITY;
    int blocked = -1;
    for (int i = 1; i < position.length; i++) {
      double fall = -sign * direction[i];
      if (!last[i]
          && fall > (i < objectives.count() ? noise * 0x1p-10 : noise)
          && position[i] / fall < step) {
        step = Math.max(0, position[i] / fall);
        blocked = i;
      }
    }
    if (blocked >= 0) {
      Vectors.addScaled(position, sign * step, direction);
      position[blocked] = 0;
    }
    if (blocked >= objectives.count()) {
      drop(blocked);
    }
    return blocked;
  }

  private void drop(int coordinate) {
    dropped[coordinate] = true;
    int offset = objectives.count();
    int[] left =
        IntStream.range(offset, position.length)
            .filter(at -> !dropped[at] && pointOf[at - offset] == pointOf[coordinate - offset])
            .toArray();
    if (left.length == 1) {
      last[left[0]] = true;
    }
  }
}
