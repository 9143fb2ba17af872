package dev.bellman.benchmarks.questions;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.Numbers;

/** Stock with a lead time of two weeks and lost sales. It mixes quickly, and its rows repeat. */
final class Depot extends BuiltScenario<Depot.Stock, Integer> {
  record Stock(int onHand, int due, int dueLater) {}

  private final int maxOrder;
  private final int room;
  private final double[] demand;

  Depot(int states) {
    maxOrder = Math.max(2, (int) Math.round(Math.cbrt(states / 12.0)));
    room = states / ((maxOrder + 1) * (maxOrder + 1));
    demand = Numbers.poisson(0.5 * maxOrder, maxOrder + 2);
  }

  @Override
  protected MdpBuilder<Stock, Integer> dynamics() {
    return Mdp.<Stock, Integer>reachableBuilder(range(0, maxOrder))
        .initial(new Stock(maxOrder, 0, 0))
        .transition(
            (s, order, next) -> {
              for (int sold = 0; sold < demand.length; sold++) {
                int left = Math.min(room, Math.max(0, s.onHand - sold) + s.due);
                next.to(new Stock(left, s.dueLater, order), demand[sold]);
              }
            });
  }

  @Override
  protected double cost(Stock s, Integer order) {
    return 0.3 * s.onHand + (order > 0 ? 2 + order : 0) + 9 * lost(s);
  }

  private double lost(Stock s) {
    double lost = 0;
    for (int wanted = s.onHand + 1; wanted < demand.length; wanted++) {
      lost += demand[wanted] * (wanted - s.onHand);
    }
    return lost;
  }

  @Override
  protected double discount() {
    return 0.99;
  }

  @Override
  public double[] measures(Stock s, Integer order) {
    return new double[] {s.onHand, order > 0 ? 1 : 0, lost(s)};
  }

  @Override
  public Integer rule(Stock s) {
    return Numbers.clamp(maxOrder + 1 - s.onHand - s.due - s.dueLater, 0, maxOrder);
  }

  @Override
  public boolean isGood(Stock s) {
    return s.onHand > maxOrder;
  }

  @Override
  public boolean isBad(Stock s) {
    return s.onHand == 0;
  }
}
