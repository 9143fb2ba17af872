package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.clamp;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.ArrayList;
import java.util.List;

/** Stock bought from a cheap supplier who takes two periods, or a dear one who delivers at once. */
final class DualSourcing {
  private static final int MAX_ORDER = 7;
  private static final int MAX_BACKLOG = 20;
  private static final int MAX_STOCK = 40;

  record Pipeline(int stock, int dueNext, int dueLater) {}

  record Order(int regular, int express) {}

  private DualSourcing() {}

  static Mdp<Pipeline, Order> model() {
    List<Order> orders = new ArrayList<>();
    for (int regular = 0; regular <= MAX_ORDER; regular++) {
      for (int express = 0; express <= MAX_ORDER; express++) {
        orders.add(new Order(regular, express));
      }
    }
    return Mdp.<Pipeline, Order>reachableBuilder(orders)
        .discount(0.99)
        .minimize()
        .initial(new Pipeline(0, 0, 0))
        .transition(DualSourcing::period)
        .reward((now, order) -> 10 * order.regular() + 12 * order.express())
        .build();
  }

  private static void period(Pipeline now, Order order, Outcomes<Pipeline> next) {
    for (int demand = 0; demand < 9; demand++) {
      int left = now.stock() + order.express() - demand;
      int stock = clamp(left + now.dueNext(), -MAX_BACKLOG, MAX_STOCK);
      next.to(
          new Pipeline(stock, now.dueLater(), order.regular()),
          1.0 / 9,
          left >= 0 ? 0.5 * left : -9.5 * left);
    }
  }
}
