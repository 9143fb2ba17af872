package dev.bellman.store;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.pomdp.Pomdp;
import java.util.List;

/** The models of the sample files. They must not change, or those would be refused. */
final class Shop {
  enum Stock {
    EMPTY,
    FULL
  }

  enum Order {
    WAIT,
    BUY,
    BUY_ELSEWHERE
  }

  /** Stock and Order after somebody sorted their constants otherwise. */
  enum SortedStock {
    FULL,
    EMPTY
  }

  enum SortedOrder {
    BUY_ELSEWHERE,
    BUY,
    WAIT
  }

  static final List<Stock> STOCK = List.of(Stock.values());
  static final List<Order> ORDERS = List.of(Order.values());

  private Shop() {}

  static MdpBuilder<Stock, Order> builder() {
    return builder(STOCK, ORDERS, 2);
  }

  /**
   * A full shelf earns 3 a step and empties with 0.5; either way of buying fills an empty one. At a
   * price of 2 and a discount of 0.8, V(FULL) = 3 + 0.4 V(FULL) + 0.4 V(EMPTY) and V(EMPTY) = −2 +
   * 0.8 V(FULL), so they are 55/7 and 30/7. In the long run it is full for 2/3 and gains 4/3.
   */
  static <S, A> MdpBuilder<S, A> builder(List<S> states, List<A> actions, double price) {
    S full = states.stream().filter(s -> is(s, "FULL")).findFirst().orElseThrow();
    S empty = states.stream().filter(s -> !is(s, "FULL")).findFirst().orElseThrow();
    return Mdp.builder(states, actions)
        .discount(0.8)
        .initial(empty)
        .available((s, a) -> !s.equals(full) || is(a, "WAIT"))
        .transition(
            (s, a, next) -> {
              if (s.equals(full)) {
                next.to(full, 0.5, 3).to(empty, 0.5, 3);
              } else {
                next.to(is(a, "WAIT") ? empty : full, 1, is(a, "WAIT") ? 0 : -price);
              }
            })
        .measure("orders", (s, a) -> is(a, "WAIT") ? 0 : 1);
  }

  /**
   * The shop in rates, discounted at the rate 1. A full shelf earns 3 a unit of time and empties at
   * the rate 1, and buying fills an empty one at the rate 1. So 2 V(FULL) = 3 + V(EMPTY) and 2
   * V(EMPTY) = V(FULL), and they are 2 and 1.
   */
  static Mdp<Stock, Order> inRates() {
    return Mdp.builder(STOCK, ORDERS)
        .discountRate(1)
        .rates(
            (s, a, next) ->
                next.to(s == Stock.EMPTY && a != Order.WAIT ? Stock.FULL : Stock.EMPTY, 1))
        .rewardRate(s -> s == Stock.FULL ? 3 : 0)
        .build();
  }

  /** The shop that closes once it is empty, with no discount. A full one is worth 3 / 0.5. */
  static Mdp<Stock, Order> untilEmpty() {
    return builder().discount(1).terminal(s -> s == Stock.EMPTY).build();
  }

  /** The tiger problem, which is worth 19.371 if the tiger is heard rightly with 0.85. */
  static Pomdp<String, String, String> tiger(List<String> sides, double hearing) {
    Mdp<String, String> hidden =
        Mdp.builder(sides, List.of("listen", "left", "right"))
            .discount(0.95)
            .initialChances(start -> start.add("left", 0.5).add("right", 0.5))
            .transition(
                (s, a, next) -> {
                  if (a.equals("listen")) {
                    next.to(s, 1);
                  } else {
                    next.to("left", 0.5).to("right", 0.5);
                  }
                })
            .reward((s, a) -> a.equals("listen") ? -1 : a.equals(s) ? -100 : 10)
            .build();
    return Pomdp.builder(hidden, sides)
        .observe(
            (a, s, heard) ->
                heard
                    .add(s, a.equals("listen") ? hearing : 0.5)
                    .otherwise(s.equals("left") ? "right" : "left"))
        .build();
  }

  private static boolean is(Object value, String name) {
    return value.toString().equals(name);
  }
}
