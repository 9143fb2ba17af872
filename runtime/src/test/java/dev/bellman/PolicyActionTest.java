package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

class PolicyActionTest {
  private final Mdp<String, String> mdp =
      Mdp.builder(List.of("here"), List.of("poor", "rich"))
          .discount(0.5)
          .transition((s, a) -> s)
          .reward((s, a) -> a.equals("rich") ? 1 : 0)
          .build();

  @Test
  void aDeterministicPolicyDecidesWithoutAllocating() {
    Policy<String, String> rule = Policy.of(s -> "rich");
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    SplittableRandom random = new SplittableRandom(1);
    DoubleSupplier uniform = random::nextDouble;
    for (var policy : List.of(rule, mdp.solve().policy(), mdp.evaluate(rule).policy())) {
      assertThat(policy.draw("here", uniform)).isEqualTo("rich");
      long before = threads.getCurrentThreadAllocatedBytes();
      int letters = 0;
      for (int i = 0; i < 1_000; i++) {
        letters += policy.action("here").length();
        letters += policy.draw("here", uniform).length() + policy.sample("here", random).length();
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8_000);
      assertThat(letters).isEqualTo(12_000);
    }
  }

  @Test
  void aPolicyThatDrawsOrAnswersNullHasNoAction() {
    assertThrows(IllegalStateException.class, () -> mdp.uniformPolicy().action("here"));
    assertThrows(InvalidModelException.class, () -> Policy.of(s -> null).action("here"));
    assertThat(Policy.stochastic((s, chances) -> chances.add("rich", 1)).action("here"))
        .isEqualTo("rich");
  }

  @Test
  void aRuleListsItsDecisionsOnceItIsGivenStates() {
    Policy<String, String> rule = Policy.of(s -> "poor");
    assertThrows(IllegalStateException.class, rule::toMap);
    assertThat(rule.showing(mdp.states()).toMap()).containsExactly("here", "poor");
    assertThat(rule).isNotEqualTo(Policy.of(s -> "poor"));
  }
}
