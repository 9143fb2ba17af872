package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;

/**
 * A firm that pays to change its price, which inflation erodes, as its costs drift (Golosov and
 * Lucas).
 */
final class MenuCost {
  private static final int MAX_PRICE = 100;
  private static final int MAX_COST = 15;

  /** Both are logarithms, in hundredths. */
  record Firm(int price, int cost) {}

  private MenuCost() {}

  /** The action is the price to charge. */
  static Mdp<Firm, Integer> model() {
    return Mdp.<Firm, Integer>reachableBuilder(range(0, MAX_PRICE))
        .discount(0.997)
        .initial(new Firm(50, 0))
        .transition(
            (firm, price, next) -> {
              for (int shock = -1; shock <= 1; shock++) {
                int cost = firm.cost() + shock;
                double chance =
                    shock == 0 ? 0.5 : 0.25 * (1 - (double) shock * firm.cost() / MAX_COST);
                if (chance > 0) {
                  next.to(new Firm(price, cost), 0.75 * chance);
                  next.to(new Firm(Math.max(0, price - 1), cost), 0.25 * chance);
                }
              }
            })
        .reward(
            (firm, price) -> profit(Math.exp((price - 35) / 100.0), Math.exp(firm.cost() / 100.0)))
        .reward((firm, price) -> price == firm.price() ? 0 : -0.4)
        .build();
  }

  private static double profit(double price, double cost) {
    return 100 * (price - cost) * Math.pow(price, -7);
  }
}
