package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import java.util.List;

/** Two queues in series, in rates, with one floating worker. It mixes slowly. */
final class Line extends BuiltScenario<Line.Queues, Line.Help> {
  record Queues(int first, int second) {}

  enum Help {
    NONE,
    FIRST,
    SECOND
  }

  private final int room;

  Line(int states) {
    room = (int) Math.sqrt(states) - 1;
  }

  @Override
  protected MdpBuilder<Queues, Help> dynamics() {
    return Mdp.<Queues, Help>reachableBuilder(List.of(Help.values()))
        .initial(new Queues(room / 4 + 1, room / 4))
        .rates(
            (s, help, next) -> {
              next.to(new Queues(Math.min(room, s.first + 1), s.second), 1);
              if (s.first > 0 && s.second < room) {
                next.to(new Queues(s.first - 1, s.second + 1), help == Help.FIRST ? 1.5 : 0.96);
              }
              if (s.second > 0) {
                next.to(new Queues(s.first, s.second - 1), help == Help.SECOND ? 1.5 : 0.96);
              }
            });
  }

  @Override
  protected boolean hasRates() {
    return true;
  }

  @Override
  protected double cost(Queues s, Help help) {
    return 0.1 * s.first + 0.15 * s.second + (help == Help.NONE ? 0 : 1);
  }

  @Override
  protected double discount() {
    return 0.005;
  }

  @Override
  public double[] measures(Queues s, Help help) {
    return new double[] {help == Help.NONE ? 0 : 1, help == Help.SECOND ? 1 : 0, s.second};
  }

  @Override
  public Help rule(Queues s) {
    return s.second > room / 2 ? Help.SECOND : s.first > room / 2 ? Help.FIRST : Help.NONE;
  }

  @Override
  public boolean isGood(Queues s) {
    return s.first + s.second <= room / 8;
  }

  @Override
  public boolean isBad(Queues s) {
    return s.first + s.second > 3 * room / 4;
  }
}
