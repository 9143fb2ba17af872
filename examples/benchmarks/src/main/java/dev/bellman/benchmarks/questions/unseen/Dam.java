package dev.bellman.benchmarks.questions.unseen;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.Numbers;
import dev.bellman.benchmarks.questions.BuiltScenario;

/** A reservoir with monthly seasons and wet and dry spells, which waters a valley. */
public final class Dam extends BuiltScenario<Dam.Water, Integer> {
  record Water(int level, int month, int wetness) {}

  private static final int RELEASES = 5;

  private final int months;
  private final int spells;
  private final int full;
  private final double[][] inflow;

  public Dam(int states) {
    months = states < 1000 ? 2 : 12;
    spells = states < 1000 ? 2 : 8;
    full = states / (months * spells) - 1;
    inflow = new double[spells][];
    for (int wetness = 0; wetness < spells; wetness++) {
      inflow[wetness] = Numbers.binomial(4, 0.25 + 0.5 * wetness / (spells - 1));
    }
  }

  @Override
  protected MdpBuilder<Water, Integer> dynamics() {
    return Mdp.<Water, Integer>reachableBuilder(s -> range(0, Math.min(RELEASES - 1, s.level)))
        .initial(new Water(full / 3, 0, 0))
        .transition(
            (s, release, next) -> {
              for (int drift = -1; drift <= 1; drift++) {
                int wetness = Numbers.clamp(s.wetness + drift, 0, spells - 1);
                for (int rain = 0; rain < inflow[s.wetness].length; rain++) {
                  int level = Math.min(full, s.level - release + rain);
                  double chance = inflow[s.wetness][rain] * (drift == 0 ? 0.6 : 0.2);
                  next.to(new Water(level, (s.month + 1) % months, wetness), chance);
                }
              }
            });
  }

  private double shortfall(Water s, int release) {
    return Math.max(0, (s.month < months / 2 ? 3 : 1.5) - release);
  }

  @Override
  protected double cost(Water s, Integer release) {
    return 0.2 + Math.pow(shortfall(s, release), 2) + (s.level > 0.9 * full ? 2 : 0);
  }

  @Override
  protected double discount() {
    return 0.996;
  }

  @Override
  public double[] measures(Water s, Integer release) {
    return new double[] {s.level < full / 4 ? 1 : 0, release >= 3 ? 1 : 0, shortfall(s, release)};
  }

  @Override
  public Integer rule(Water s) {
    return Math.min(s.level, s.level > full / 2 ? 3 : 1);
  }

  @Override
  public boolean isGood(Water s) {
    return s.level >= full / 2;
  }

  @Override
  public boolean isBad(Water s) {
    return s.level < full / 3 - 1 || (s.wetness == spells - 1 && s.month == 0 && !isGood(s));
  }
}
