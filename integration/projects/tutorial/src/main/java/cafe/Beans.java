package cafe;

import dev.bellman.Outcomes;
import dev.bellman.annotation.*;

@MdpModel(discount = 0.99, minimize = true, compilePolicy = true)
class Beans {
  @States
  record Shelf(@Range(min = 0, max = 6) int sacks) {}

  @Actions
  enum Order {
    NONE,
    TWO,
    FOUR;

    int sacks() {
      return 2 * ordinal();
    }
  }

  @Initial
  static Shelf start() {
    return new Shelf(0);
  }

  @Available
  static boolean fits(Shelf shelf, Order order) {
    return shelf.sacks() + order.sacks() <= 6;
  }

  @Transition
  static void day(Shelf shelf, Order order, Outcomes<Shelf> tomorrow) {
    int stock = shelf.sacks() + order.sacks();
    tomorrow.to(new Shelf(stock), 0.2);
    tomorrow.to(new Shelf(Math.max(0, stock - 1)), 0.5);
    tomorrow.to(new Shelf(Math.max(0, stock - 2)), 0.3);
  }

  @Reward
  static double delivery(Shelf shelf, Order order) {
    return order == Order.NONE ? 0 : 12;
  }

  @Reward
  static double storage(Shelf shelf, Order order) {
    return shelf.sacks() + order.sacks();
  }

  @Reward
  static double lostSales(Shelf shelf, Order order) {
    int stock = shelf.sacks() + order.sacks();
    return 40 * (0.5 * Math.max(0, 1 - stock) + 0.3 * Math.max(0, 2 - stock));
  }
}
