package dev.bellman.fuzz;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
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
                      Fuzz.Counts counts = Fuzz.run(entry, MODELS_PER_WEIGHT * entry.weight(), 0);
                      assertThat(counts.wrong()).isEmpty();
                      assertThat(counts.refused()).isEmpty();
                    }));
  }
}
