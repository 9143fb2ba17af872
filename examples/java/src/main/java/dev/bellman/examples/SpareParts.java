package dev.bellman.examples;

import dev.bellman.Counts;
import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Available;
import dev.bellman.annotation.Feature;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Measure;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Transition;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A depot that orders a spare part each Monday, and gets it two weeks later. Demand that finds the
 * shelf empty is lost. Nobody knows what that costs, so the depot has a target for it instead.
 */
@MdpModel(longRun = true, minimize = true, unit = "€", timeUnit = "week")
final class SpareParts {
  static final int ROOM = 18;
  static final Counts WEEKLY_DEMAND = Counts.poisson(2, ROOM);

  /** What is on the shelf, and what arrives next Monday. */
  @States
  record Stock(@Range(min = 0, max = ROOM) int onHand, @Range(min = 0, max = ROOM) int due) {}

  private SpareParts() {}

  /** The stock that the depot can count on. */
  @Feature
  static int position(Stock stock) {
    return stock.onHand() + stock.due();
  }

  @Actions
  static List<Integer> orderSizes() {
    return IntStream.rangeClosed(0, ROOM).boxed().toList();
  }

  @Available
  static boolean fits(Stock stock, Integer order) {
    return order == 0 || position(stock) + order <= ROOM;
  }

  @Transition
  static void week(Stock stock, Integer order, Outcomes<Stock> next) {
    next.toEach(
        WEEKLY_DEMAND.cappedAt(stock.onHand()),
        used -> new Stock(Math.min(ROOM, stock.onHand() - used + stock.due()), order));
  }

  @Reward
  static double holding(Stock stock) {
    return stock.onHand();
  }

  @Reward
  static double freight(Stock stock, Integer order) {
    return order > 0 ? 20 : 0;
  }

  /** The share of a week's mean demand that is met from the shelf. */
  @Measure
  static double fillRate(Stock stock) {
    return WEEKLY_DEMAND.cappedAt(stock.onHand()).mean() / WEEKLY_DEMAND.mean();
  }
}
