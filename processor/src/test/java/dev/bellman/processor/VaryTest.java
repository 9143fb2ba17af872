package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.LongRunSolution;
import dev.bellman.Solution;
import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.Study;
import java.util.List;
import org.junit.jupiter.api.Test;

class VaryTest {
  /** Running costs 0.9 p repair / (0.1 + 0.09 p), and servicing 120. */
  private static final String PUMP =
      """
      @MdpModel(discount = 0.9, minimize = true)
      record Pump(@Vary(min = 0.05, max = 0.2) double failure, @Vary(min = 50, max = 150) int repair, double service) {
        @States enum S { @Initial UP, DOWN }
        @Actions enum A { RUN, SERVICE }
        @Sample static Pump typical() { return new Pump(0.1, 100, 12); }
        static Pump reckless() { return new Pump(0.5, 100, 12); }
        @Transition void step(S s, A a, Outcomes<S> next) {
          next.to(S.DOWN, s == S.UP && a == A.RUN ? failure : 0).otherwise(S.UP);
        }
        @Reward double cost(S s, A a) { return s == S.DOWN ? repair : a == A.SERVICE ? service : 0; }
        @NamedPolicy(maxCost = 83, samplesOnly = true) static A run(S s) { return A.RUN; }
      }
      """;

  /** It has no sample, and earns the product of its components at each step. */
  private static final String STALL =
      """
      @MdpModel(longRun = true)
      record Stall(@Vary(min = 0.1, max = 0.7) float price, @Vary(min = 2, max = 5) long sales) {
        @States enum S { @Initial OPEN }
        static Stall usual() { return new Stall(0.5f, 4); }
        @Transition S step(S s) { return s; }
        @Reward double takings(S s) { return price * sales; }
      }
      """;

  @Test
  void studyHasAnInputForEachVariedComponent() {
    Program program = Build.compile(PUMP, STALL).checked().load();
    Study<Solution<Object, Object>> pump =
        program.call("PumpMdp", "study", program.<Object>call("Pump", "typical"));
    assertThat(pump.base().expectedReturn()).isWithin(1e-5).of(9 / 0.109);
    Object up = program.<List<Object>>call("PumpMdp", "states").get(0);
    List<Enclosure> flips = pump.breakEven("failure", r -> r.action(up));
    assertThat(flips).hasSize(1);
    assertThat(flips.get(0).lower()).isWithin(1e-5).of(5.0 / 33);
    assertThrows(IllegalArgumentException.class, () -> pump.sweepAt("repair", 60.5));
    assertThrows(IllegalArgumentException.class, () -> pump.sweep("service", 3));
    Object reckless = program.call("Pump", "reckless");
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> program.call("PumpMdp", "study", reckless)))
        .hasMessageThat()
        .contains("failure");

    Study<LongRunSolution<Object, Object>> stall =
        program.call("StallMdp", "study", program.<Object>call("Stall", "usual"));
    assertThat(stall.base().fromStart()).isWithin(1e-6).of(2);
  }

  @Test
  void modelThatBreaksAtAnEndDoesNotCompile() {
    Built built =
        Build.compile(
                PUMP.replace("max = 0.2", "max = 1.5"),
                STALL
                    .replace("price * sales", "price / (sales - 2)")
                    .replace("@States", "Stall { Objects.checkIndex(sales, 5); } @States"))
            .hasError(
                "probability-sum", "void step", "For typical() with failure at its max of 1.5")
            .hasError("reward-value", "takings", "with sales at its min of 2")
            .hasError("rule-throws", "record Stall", "with sales at its max of 5", "Index 5");
    assertThat(built.errors()).hasSize(3);
  }

  @Test
  void rangeThatCannotBeStudiedDoesNotCompile() {
    Build.compile(
            PUMP.replace("min = 50", "min = 50.5").replace("max = 0.2", "max = 0.01"),
            STALL
                .replace("long sales)", "long sales, @Vary(min = 0, max = 1) String name)")
                .replace(", 4)", ", 4, null)"),
            "record Prices(@Vary(min = 1, max = 2) double fuel) {}")
        .hasError("vary", "record Pump", "Pump.repair", "can't hold 50.5")
        .hasError("vary", "record Pump", "Pump.failure", "min 0.05 is above max 0.01")
        .hasError("vary", "record Stall", "Stall.name", "no double, float, int or long")
        .hasError("misplaced", "record Prices", "@Vary on fuel", "@MdpModel");
  }
}
