package dev.bellman.examples;

import dev.bellman.Counts;
import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Initial;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.Sample;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Transition;
import dev.bellman.annotation.Vary;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A shop that restocks one product each morning. Its prices and its shelf are known only at run
 * time, so the model is an instance, and {@code ShopMdp.create} takes one.
 */
@MdpModel(discount = 0.98)
record Shop(
    int shelf,
    @Vary(min = 8, max = 12) double price,
    double unitCost,
    @Vary(min = 0, max = 10) double deliveryFee) {
  private static final double STORAGE_COST = 0.25;

  /** What the compiler checks in place of the real figures. Those are checked by {@code create}. */
  @Sample
  static Shop typical() {
    return new Shop(8, 10, 6, 5);
  }

  @States
  List<Integer> stockLevels() {
    return IntStream.rangeClosed(0, shelf).boxed().toList();
  }

  @Actions
  List<Integer> orderSizes(Integer stock) {
    return stockLevels().subList(0, shelf - stock + 1);
  }

  @Initial
  Integer emptyShelf() {
    return 0;
  }

  /** Each outcome carries its own takings. Fewer customers come when the price is high. */
  @Transition
  void day(Integer stock, Integer order, Outcomes<Integer> next) {
    int onShelf = stock + order;
    next.toEach(Counts.poisson(30 / price, onShelf), sold -> onShelf - sold, sold -> price * sold);
  }

  @Reward
  double expenses(Integer stock, Integer order) {
    return -unitCost * order - (order > 0 ? deliveryFee : 0) - STORAGE_COST * stock;
  }
}
