package dev.bellman.benchmarks.questions;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;

/** Parts that fail at different speeds, and a crew for a third of them. The state is their bits. */
final class Plant extends BuiltScenario<Integer, Integer> {
  private static final int CREWS = 3;

  private final int parts;

  Plant(int states) {
    parts = 31 - Integer.numberOfLeadingZeros(states);
  }

  /** The last action sends no crew. */
  @Override
  protected MdpBuilder<Integer, Integer> dynamics() {
    return Mdp.builder(range(0, (1 << parts) - 1), range(0, CREWS))
        .initial(0b1111)
        .transition(
            (failed, crew, next) -> {
              for (int part = 0; part < parts; part++) {
                double mended = part % CREWS == crew ? 0.12 : 0.004;
                double fails = 0.02 * Math.pow(0.85, part);
                next.to(failed ^ 1 << part, (failed >> part & 1) == 1 ? mended : fails);
              }
              next.otherwise(failed);
            });
  }

  @Override
  protected double cost(Integer failed, Integer crew) {
    return Integer.bitCount(failed) + (crew < CREWS ? 1.5 : 0);
  }

  @Override
  protected double discount() {
    return 0.995;
  }

  @Override
  public double[] measures(Integer failed, Integer crew) {
    return new double[] {crew < CREWS ? 1 : 0, crew == 0 ? 1 : 0, failed & 1};
  }

  @Override
  public Integer rule(Integer failed) {
    return Integer.bitCount(failed) > parts / 2
        ? Integer.numberOfTrailingZeros(failed) % CREWS
        : CREWS;
  }

  @Override
  public boolean isGood(Integer failed) {
    return failed == 0;
  }

  @Override
  public boolean isBad(Integer failed) {
    return Integer.bitCount(failed) > Math.max(4, parts / 2);
  }
}
