package cafe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cafe.Beans.Order;
import cafe.Beans.Shelf;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.export.Report;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BeansTest {
  @Test
  void ordersBeforeTheLastSackIsGone() {
    assertEquals(Order.FOUR, BeansEvaluator.action(new Shelf(1)));
    assertEquals(Order.NONE, BeansEvaluator.action(new Shelf(2)));
  }

  @Test
  void theOldHabitCostsMore() throws Exception {
    Mdp<Shelf, Order> model = BeansMdp.create();
    Policy<Shelf, Order> habit = Policy.of(shelf -> shelf.sacks() == 0 ? Order.TWO : Order.NONE);
    Report.of(model.solve()).compare(habit).writeTo(Path.of("target/beans.html"));
    assertEquals(527.80, PolicyComparison.againstOptimum(model, habit).expectedRegret(), 0.01);
  }
}
