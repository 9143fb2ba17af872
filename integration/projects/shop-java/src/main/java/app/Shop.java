package app;

import dev.bellman.annotation.Actions;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Transition;
import java.util.List;

/** One item sells each day for 3, and a delivery costs 1. */
@MdpModel(discount = 0.5)
final class Shop {
  @States
  record Stock(@Range(max = 2) int level) {}

  record Crate(int items) {}

  record Order(List<Crate> crates) {}

  @Actions
  static List<Order> orders() {
    return List.of(new Order(List.of()), new Order(List.of(new Crate(2))));
  }

  @Transition
  static Stock day(Stock stock, Order order) {
    return new Stock(order.crates().isEmpty() ? Math.max(0, stock.level() - 1) : 2);
  }

  @Reward
  static int profit(Stock stock, Order order) {
    return 3 * Math.min(1, stock.level()) - order.crates().size();
  }
}
