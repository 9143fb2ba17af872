package dev.bellman;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An app asks a result at every request, so asking must leave no garbage. */
class QueryAllocationTest {
  private static final int CALLS = 2_000;

  static Stream<Mdp<String, String>> models() {
    return Stream.of(
        pump().discount(0.9).build(),
        pump().horizon(4).build(),
        pump().buildLongRun(),
        pump().duration((state, action) -> 2).discountRate(0.1).build());
  }

  @ParameterizedTest
  @MethodSource("models")
  void valuesAndActionsAllocateNothing(Mdp<String, String> model) {
    Solution<String, String> best = model.solve();
    boolean hasHorizon = model.horizon().isPresent();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    ask(best, hasHorizon);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < CALLS; i++) {
      ask(best, hasHorizon);
    }
    // The least object takes 16 bytes.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * CALLS);
  }

  private static void ask(Solution<String, String> best, boolean hasHorizon) {
    best.q(0, "up", "run");
    best.advantage(0, "up", "service");
    best.action(0, "down");
    best.from("up");
    best.errorBound();
    if (!hasHorizon) {
      best.q("up", "run");
      best.action("up");
    }
  }

  private static MdpBuilder<String, String> pump() {
    return Mdp.builder(List.of("up", "down"), List.of("run", "service"))
        .transition(
            (state, action, next) -> {
              if (state.equals("up") && action.equals("run")) {
                next.to("down", 0.1);
              }
              next.otherwise("up");
            })
        .reward((state, action) -> state.equals("down") ? -100 : action.equals("run") ? 0 : -12);
  }
}
