package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.optimalValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import org.junit.jupiter.api.Test;

class SamplesTest {
  /** Keeping pays 4 and selling the price, so always keeping has a regret of 2 (price − 4). */
  private static String stall(String promise, String samples) {
    return """
        @MdpModel(discount = 0.5)
        record Stall(int price) {
          @States enum S { OPEN }
          @Actions enum A { KEEP, SELL }
          @Transition S step(S s, A a) { return s; }
          @Reward int pay(S s, A a) { return a == A.SELL ? price : 4; }
          @NamedPolicy(%s) A keep(S s) { return A.KEEP; }
          @Sample static %s
          static Stall dear() { return new Stall(9); }
        }
        """
        .formatted(promise, samples);
  }

  private static final String ONE = "Stall usual() { return new Stall(5); }";

  @Test
  void promiseForSamplesOnlyDoesNotStopAnotherInstance() {
    Program lenient =
        Build.compile(stall("maxRegret = 2, samplesOnly = true", ONE)).checked().load();
    Program strict = Build.compile(stall("maxRegret = 2", ONE)).checked().load();

    Object dear = lenient.call("Stall", "dear");
    assertThat(optimalValue(lenient.create("Stall", dear), "OPEN")).isWithin(1e-6).of(18);
    assertThrows(
        InvalidModelException.class,
        () -> strict.create("Stall", strict.<Object>call("Stall", "dear")));
  }

  @Test
  void everySampleOfAListIsHeldToThePromise() {
    String list =
        "List<Stall> range() { return List.of(new Stall(4), new Stall(5), new Stall(7)); }";

    Built built = Build.compile(stall("maxRegret = 2, samplesOnly = true", list));

    built.hasError("contract", "A keep", "For range()[2], keep breaks its promise", "by 4");
    assertThat(built.errors()).hasSize(1);
  }

  @Test
  void emptyListOfSamplesIsAnError() {
    Build.compile(stall("", "List<Stall> none() { return List.of(); }"))
        .hasError("rule-throws", "none()", "the list of samples is empty");
  }

  @Test
  void promiseForSamplesOnlyNeedsASample() {
    Build.compile(stall("maxRegret = 2, samplesOnly = true", ONE).replace("@Sample", ""))
        .hasError("contract-setting", "A keep", "has no @Sample");
  }
}
