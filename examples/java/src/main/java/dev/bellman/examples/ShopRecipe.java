package dev.bellman.examples;

import dev.bellman.Solution;
import dev.bellman.export.Report;
import java.io.PrintStream;

/** Builds a model from figures that arrive at run time, and solves it again when they change. */
final class ShopRecipe {
  private ShopRecipe() {}

  static Report<?, ?> run(PrintStream out) {
    Shop monday = new Shop(12, /* price= */ 10, /* unitCost= */ 6, /* deliveryFee= */ 5);
    Solution<Integer, Integer> plan = ShopMdp.create(monday).solve();

    // Deliveries get cheaper. Monday's values are a good first guess at Tuesday's.
    Shop tuesday = new Shop(12, /* price= */ 10, /* unitCost= */ 6, /* deliveryFee= */ 2);
    Solution<Integer, Integer> newPlan = ShopMdp.create(tuesday).solveFrom(plan);

    out.println("The state is the stock, and the action is the order.");

    out.println("\n" + tuesday + "\n" + newPlan);

    var flips =
        ShopMdp.study(tuesday)
            .breakEven("deliveryFee", best -> best.action(3) > 0 ? "ordering at 3" : "waiting");
    out.println("\n" + flips);
    return Report.of(newPlan).compare(plan.policy().named("Monday's plan")).add(flips);
  }
}
