package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.List;

/** Ross and Tsang's stochastic knapsack: a link admits or blocks calls of three bandwidths. */
final class Admission {
  private static final int BANDWIDTH = 120;
  private static final double EVENT_RATE = 200;

  record Calls(int voice, int music, int video) {
    int free() {
      return BANDWIDTH - voice - 2 * music - 4 * video;
    }

    Calls plus(int moreVoice, int moreMusic, int moreVideo) {
      return new Calls(voice + moreVoice, music + moreMusic, video + moreVideo);
    }
  }

  record Admit(boolean voice, boolean music, boolean video) {}

  private Admission() {}

  static Mdp<Calls, Admit> model() {
    List<Admit> choices =
        range(0, 7).stream().map(i -> new Admit(i % 2 == 1, i % 4 >= 2, i >= 4)).toList();
    return Mdp.<Calls, Admit>reachableBuilder(choices)
        .discount(0.9995)
        .initial(new Calls(0, 0, 0))
        .transition(Admission::event)
        .build();
  }

  private static void event(Calls now, Admit admit, Outcomes<Calls> next) {
    if (admit.voice() && now.free() >= 1) {
      next.to(now.plus(1, 0, 0), 50 / EVENT_RATE, 1);
    }
    if (admit.music() && now.free() >= 2) {
      next.to(now.plus(0, 1, 0), 15 / EVENT_RATE, 5);
    }
    if (admit.video() && now.free() >= 4) {
      next.to(now.plus(0, 0, 1), 5 / EVENT_RATE, 18);
    }
    next.to(now.plus(-1, 0, 0), now.voice() / EVENT_RATE)
        .to(now.plus(0, -1, 0), 0.6 * now.music() / EVENT_RATE)
        .to(now.plus(0, 0, -1), 0.4 * now.video() / EVENT_RATE)
        .otherwise(now);
  }
}
