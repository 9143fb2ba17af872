package dev.bellman.episodes;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.ChildJvm;
import java.io.IOException;
import java.net.URISyntaxException;
import org.junit.jupiter.api.Test;

class WorkingMemoryTest {
  /** Its shared rows fit in a small heap, but a list of all its transitions doesn't. */
  static final class LargeGrid {
    private LargeGrid() {}

    public static void main(String[] args) {
      Tasks.grid(250, 0.1, 0, s -> s == 0).reward((s, a) -> -1).build().solve();
    }
  }

  @Test
  void aSolveThatCannotFitIsRefusedBeforeItStarts() throws IOException, URISyntaxException {
    assertThat(ChildJvm.outputOf(LargeGrid.class, 32))
        .contains("[bellman:too-large] without a discount, the solver for 62,500 states needs");
  }
}
