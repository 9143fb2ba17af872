package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slips that a first model often has. */
class MistakesTest {
  private static final String STAY = "@Transition static S step(S s, M a) { return s; }";

  @Test
  void modelWithActionsThatPaysNothingGetsAWarning() {
    Built built = Build.compile(Models.abc(STAY));

    assertThat(built.compilation().warnings().toString())
        .contains("[bellman:no-reward] Abc has actions but no @Reward");
  }

  @Test
  void rewardOnAnOutcomeOrAHazardIsPurposeEnough() {
    Build.compile(
            Models.abc(
                "@Transition static void step(S s, M a, Outcomes<S> next) { next.to(s, 1, 2); }"),
            Models.abc(STAY + "@Hazard static boolean lost(S s) { return s == S.C; }")
                .replace("Abc", "Risky"))
        .checked();
  }

  @ParameterizedTest
  @CsvSource({"false, @Range(max = 1)", "true, @Range(max = 1)", "true, ''"})
  void componentOutsideItsRangeIsNamed(boolean reachableOnly, String rangeOfDay) {
    Build.compile(
            """
            @MdpModel(discount = 0.5, reachableOnly = %s)
            class Store {
              record Shelf(@Range(min = 1, max = 3) int level) {}
              @States record S(%s int day, Shelf shelf) {}
              @Initial static S start() { return new S(0, new Shelf(1)); }
              @Transition static S fill(S s) { return new S(s.day(), new Shelf(s.shelf().level() + 1)); }
            }
            """
                .formatted(reachableOnly, rangeOfDay))
        .hasError("unknown-state", "S fill", "shelf.level is 4, but its @Range is 1 to 3");
  }
}
