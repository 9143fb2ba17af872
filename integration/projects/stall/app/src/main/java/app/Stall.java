package app;

import dev.bellman.Outcomes;
import dev.bellman.annotation.*;
import prices.Prices;

/** A model whose numbers come from other files and from another module. */
@MdpModel(discount = 0.5, compilePolicy = true)
final class Stall {
  @States
  enum Day {
    OPEN,
    @Terminal
    CLOSED
  }

  @Actions
  enum Move {
    SELL
  }

  @Transition
  static void step(Day day, Move move, Outcomes<Day> next) {
    next.to(Day.OPEN, Weather.dry()).to(Day.CLOSED, Weather.wet());
  }

  @Reward
  static double takings(Day day, Move move) {
    return Cart.CUPS * Prices.sale();
  }
}
