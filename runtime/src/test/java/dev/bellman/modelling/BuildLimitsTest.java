package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.modelling.SemiMarkovOracle.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.ChildJvm;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.NoAction;
import dev.bellman.NotConvergedException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Large builds: rows are stored on another thread, and a build that can't finish stops. */
class BuildLimitsTest {
  /** Run in a JVM with a small heap. */
  static final class TooLarge {
    record Cell(int x, int y) {}

    public static void main(String[] arguments) {
      report(
          Mdp.<Cell>reachableChainBuilder()
                  .initial(new Cell(0, 0))
                  .discount(0.9)
                  .transition((s, next) -> next.to(new Cell(s.x + 1, s.y), 1))
              ::build);
      report(
          Mdp.chainBuilder(range(30_000))
                  .discount(0.9)
                  .transition(
                      (s, next) -> {
                        for (int k = 0; k < 1000; k++) {
                          next.normalize().to(k, s + k + 1);
                        }
                      })
              ::build);
      report(Mdp.builder(range(5000), range(5000)).discount(0.9).transition((s, a) -> s)::build);
    }

    private static void report(Runnable build) {
      try {
        build.run();
      } catch (InvalidModelException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aModelThatOutgrowsTheHeapIsTooLarge() throws IOException, URISyntaxException {
    List<String> lines = ChildJvm.outputOf(TooLarge.class, 24).lines().toList();
    assertThat(lines).hasSize(3);
    for (String line : lines) {
      assertThat(line).startsWith("[bellman:too-large] the model does not fit in the heap");
    }
  }

  @Test
  void twoBillionPairsAreRefusedBeforeAnyIsAsked() {
    AtomicInteger calls = new AtomicInteger();
    var huge =
        Mdp.builder(range(46_000), range(46_000))
            .discount(0.9)
            .transition((s, a) -> calls.incrementAndGet());
    var thrown = assertThrows(InvalidModelException.class, huge::build);
    assertThat(thrown.faults().get(0).code()).isEqualTo("too-large");
    assertThat(calls.get()).isEqualTo(0);
  }

  @Test
  void anInterruptStopsTheBuildAndLeavesNoThread() {
    AtomicInteger last = new AtomicInteger();
    var endless =
        Mdp.<Integer>reachableChainBuilder()
            .initial(0)
            .discount(0.9)
            .transition(
                (s, next) -> {
                  last.set(s);
                  if (s == 20_000) Thread.currentThread().interrupt();
                  next.to(s + 1, 1);
                });
    try {
      assertThat(assertThrows(NotConvergedException.class, endless::build))
          .hasMessageThat()
          .contains("interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(last.get()).isEqualTo(20_000);
    assertThat(Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList())
        .doesNotContain("bellman-build");
  }

  @Test
  void rulesRunOnTheCallingThreadAndEveryRowArrives() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    int n = 30_000;
    Mdp<Integer, NoAction> walk =
        Mdp.<Integer>reachableChainBuilder()
            .initial(0)
            .discount(0.5)
            .transition(
                (s, next) -> {
                  threads.add(Thread.currentThread());
                  // One row is longer than a block of answers.
                  for (int k = s == 777 ? n : 2; k > 0; k--) {
                    next.normalize().to((s + k) % n, 1, s);
                  }
                })
            .rewardOnArrival((s, next) -> next)
            .build();
    assertThat(threads).containsExactly(Thread.currentThread());
    assertThat(walk.states()).hasSize(n);
    for (int s = 0; s < n - 2; s++) {
      double arrival = s == 777 ? (n - 1) / 2.0 : s + 1.5;
      assertThat(walk.reward(s, NoAction.STEP)).isWithin(1e-9).of(s + arrival);
    }
  }
}
