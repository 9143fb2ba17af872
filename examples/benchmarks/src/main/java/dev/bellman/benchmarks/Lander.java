package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.clamp;
import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import java.util.List;

/** A craft that steers by its thrusters through gusts, to land gently on a pad with little fuel. */
final class Lander {
  private static final int HALF_WIDTH = 25;
  private static final int CEILING = 70;
  private static final int MAX_SPEED = 4;

  record Craft(int x, int height, int drift, int climb) {
    boolean down() {
      return height <= 0 || Math.abs(x) > HALF_WIDTH;
    }

    boolean landed() {
      return down() && Math.abs(x) <= 2 && Math.abs(drift) <= 1 && climb >= -1;
    }
  }

  record Burn(int side, int main) {}

  private Lander() {}

  static Mdp<Craft, Burn> model() {
    List<Burn> burns = range(0, 8).stream().map(i -> new Burn(i % 3 - 1, i / 3)).toList();
    return Mdp.<Craft, Burn>reachableBuilder(burns)
        .discount(0.99)
        .initial(new Craft(-20, CEILING, 2, 0))
        .terminal(Craft::down)
        .transition(
            (craft, burn, next) ->
                next.to(fly(craft, burn, -1), 0.05)
                    .to(fly(craft, burn, 1), 0.15)
                    .otherwise(fly(craft, burn, 0)))
        .reward((craft, burn) -> -0.1 * Math.abs(burn.side()) - 0.3 * burn.main())
        .rewardOnArrival((craft, burn, next) -> next.landed() ? 100 : next.down() ? -100 : 0)
        .build();
  }

  private static Craft fly(Craft craft, Burn burn, int gust) {
    int drift = clamp(craft.drift() + burn.side() + gust, -MAX_SPEED, MAX_SPEED);
    int climb = clamp(craft.climb() + burn.main() - 1, -MAX_SPEED, 1);
    return new Craft(craft.x() + drift, clamp(craft.height() + climb, 0, CEILING), drift, climb);
  }
}
