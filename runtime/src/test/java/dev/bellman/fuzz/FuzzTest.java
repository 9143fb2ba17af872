package dev.bellman.fuzz;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A short run of the fuzz command, and the models on which a long one has failed. */
class FuzzTest {
  private static final int MODELS_PER_WEIGHT = 8;

  /** Each file says in its name and its comment what it guards. */
  @TestFactory
  Stream<DynamicTest> modelsThatOnceFailedAreAnswered() throws Exception {
    try (Stream<Path> files = Files.list(Path.of(FuzzTest.class.getResource("models").toURI()))) {
      return files.sorted().toList().stream()
          .map(
              file ->
                  DynamicTest.dynamicTest(file.getFileName().toString(), () -> Fuzz.replay(file)));
    }
  }

  @TestFactory
  Stream<DynamicTest> noAnswerIsWrongOrRefused() {
    return Fuzz.TARGETS.stream()
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.name(),
                    () -> {
                      Fuzz.Counts counts =
                          Fuzz.run(
                              entry, MODELS_PER_WEIGHT * entry.weight(), 0, Duration.ofMinutes(5));
                      counts.failures().forEach(kind -> assertThat(kind).isEmpty());
                    }));
  }

  @Test
  void aStallIsReportedWithItsSeedAndTheRunGoesOn() throws InterruptedException {
    Fuzz.Entry endless = new Fuzz.Entry("endless", 1, seed -> new CountDownLatch(1).await());

    Fuzz.Counts counts = Fuzz.run(endless, 2, 7, Duration.ofMillis(50));

    assertThat(counts.stalled())
        .containsExactly("stalled: endless, seed 7: ", "stalled: endless, seed 8: ");
  }
}
