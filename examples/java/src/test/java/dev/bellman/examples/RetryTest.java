package dev.bellman.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.examples.Retry.Call;
import dev.bellman.examples.Retry.Status;
import dev.bellman.examples.Retry.Step;
import dev.bellman.store.PolicyFile;
import dev.bellman.store.StoredPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryTest {
  @Test
  void aBusyServerIsGivenTimeTwiceAndThenGivenUp() {
    assertThat(RetryEvaluator.action(new Call(1, Status.BUSY))).isEqualTo(Step.BACK_OFF);
    assertThat(RetryEvaluator.action(new Call(2, Status.BUSY))).isEqualTo(Step.BACK_OFF);
    assertThat(RetryEvaluator.action(new Call(3, Status.BUSY))).isEqualTo(Step.GIVE_UP);
  }

  @Test
  void costsAreThoseOfWorkingBackFromTheLastAttempt() {
    Call busy = new Call(1, Status.BUSY);
    double busyAgain = 3 + 0.6 * 10;

    assertThat(RetryEvaluator.value(busy)).isWithin(1e-9).of(3 + 0.2 * busyAgain);
    assertThat(RetryEvaluator.q(busy, Step.RETRY_NOW)).isWithin(1e-9).of(1 + 0.9 * busyAgain);
    assertThat(RetryEvaluator.value(new Call(1, Status.TIMED_OUT)))
        .isWithin(1e-9)
        .of(1 + 0.4 * (1 + 0.7 * (1 + 0.8 * 10)));
  }

  @Test
  void aFifthAttemptIsNoState() {
    Call fifth = new Call(5, Status.BUSY);

    assertThat(assertThrows(IllegalArgumentException.class, () -> RetryEvaluator.action(fifth)))
        .hasMessageThat()
        .isEqualTo(
            "Call[attempts=5, status=BUSY] is not a state of Retry: attempts is 5, but its range is"
                + " 1 to 4");
  }

  @Test
  void aStoredPolicyLoadsInTheModelsTypes(@TempDir Path directory) throws IOException {
    Path file = PolicyFile.write(RetryMdp.create().solve(), directory.resolve("retry.policy"));

    try (InputStream in = Files.newInputStream(file)) {
      StoredPolicy<Call, Step> policy = RetryMdp.load(in);
      assertThat(policy.action(new Call(3, Status.TIMED_OUT))).isEqualTo(Step.RETRY_NOW);
    }
  }
}
