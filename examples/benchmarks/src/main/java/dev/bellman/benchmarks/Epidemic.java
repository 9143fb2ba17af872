package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;

/** An outbreak in which immunity wanes, held back by costly limits on contact until it dies out. */
final class Epidemic {
  private static final int PEOPLE = 500;
  private static final double EVENT_RATE = 0.3 * PEOPLE;

  record Town(int susceptible, int infected) {}

  private Epidemic() {}

  /** The action is the level of restriction. */
  static Mdp<Town, Integer> model() {
    return Mdp.<Town, Integer>reachableBuilder(range(0, 3))
        .discount(0.9999)
        .minimize()
        .initial(new Town(PEOPLE - 5, 5))
        .terminal(town -> town.infected() == 0)
        .transition(Epidemic::event)
        .reward(
            (town, level) ->
                (8.0 * level * level + 2 * Math.max(0, town.infected() - 40)) / EVENT_RATE)
        .build();
  }

  private static void event(Town town, int level, Outcomes<Town> next) {
    int susceptible = town.susceptible();
    int infected = town.infected();
    double infections = 0.35 * (1 - 0.25 * level) * susceptible * infected / PEOPLE;
    next.to(new Town(susceptible - 1, infected + 1), infections / EVENT_RATE, 5)
        .to(new Town(susceptible, infected - 1), 0.14 * infected / EVENT_RATE)
        .to(
            new Town(susceptible + 1, infected),
            0.01 * (PEOPLE - susceptible - infected) / EVENT_RATE)
        .otherwise(town);
  }
}
