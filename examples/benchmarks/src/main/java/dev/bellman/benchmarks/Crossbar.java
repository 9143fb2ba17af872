package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.clamp;

import dev.bellman.Mdp;
import java.util.List;

/**
 * A packet switch with two inputs and two outputs, which serves two of its four queues in a slot.
 */
final class Crossbar {
  private static final int ROOM = 23;

  /** The packets that wait at input a or b for output x or y. */
  record Packets(int ax, int ay, int bx, int by) {
    Packets plus(int toAx, int toAy, int toBx, int toBy) {
      return new Packets(
          clamp(ax + toAx, 0, ROOM),
          clamp(ay + toAy, 0, ROOM),
          clamp(bx + toBx, 0, ROOM),
          clamp(by + toBy, 0, ROOM));
    }
  }

  enum Matching {
    STRAIGHT,
    CROSSED
  }

  private record Arrival(int forX, int forY, double chance) {}

  private static final List<Arrival> AT_A =
      List.of(new Arrival(1, 0, 0.55), new Arrival(0, 1, 0.35), new Arrival(0, 0, 0.1));
  private static final List<Arrival> AT_B =
      List.of(new Arrival(1, 0, 0.35), new Arrival(0, 1, 0.5), new Arrival(0, 0, 0.15));

  private Crossbar() {}

  static Mdp<Packets, Matching> model() {
    return Mdp.<Packets, Matching>reachableBuilder(List.of(Matching.values()))
        .discount(0.99)
        .minimize()
        .initial(new Packets(0, 0, 0, 0))
        .transition(
            (now, matching, next) -> {
              Packets left =
                  matching == Matching.STRAIGHT ? now.plus(-1, 0, 0, -1) : now.plus(0, -1, -1, 0);
              for (Arrival a : AT_A) {
                for (Arrival b : AT_B) {
                  next.to(
                      left.plus(a.forX(), a.forY(), b.forX(), b.forY()), a.chance() * b.chance());
                }
              }
            })
        .reward(now -> 2 * now.ax() + now.ay() + now.bx() + 1.5 * now.by())
        .build();
  }
}
