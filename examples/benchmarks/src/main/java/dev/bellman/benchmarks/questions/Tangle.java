package dev.bellman.benchmarks.questions;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.Numbers;

/** Four actions with six random successors each: no structure, and very quick mixing. */
final class Tangle extends BuiltScenario<Integer, Integer> {
  private static final int ACTIONS = 4;
  private static final int SUCCESSORS = 6;

  private final int states;

  Tangle(int states) {
    this.states = states;
  }

  private static double draw(int state, int action, int which) {
    return Numbers.unit(((long) state * ACTIONS + action) * 32 + which);
  }

  @Override
  protected MdpBuilder<Integer, Integer> dynamics() {
    return Mdp.builder(range(0, states - 1), range(0, ACTIONS - 1))
        .initial(0)
        .transition(
            (s, a, next) -> {
              for (int k = 0; k < SUCCESSORS; k++) {
                next.to((int) (states * draw(s, a, k)), 0.1 + draw(s, a, SUCCESSORS + k));
              }
              next.normalize();
            });
  }

  @Override
  protected double cost(Integer s, Integer a) {
    return 0.1 + draw(s, a, 20);
  }

  @Override
  protected double discount() {
    return 0.98;
  }

  @Override
  public double[] measures(Integer s, Integer a) {
    return new double[] {a, a % 2, draw(s, a, 21)};
  }

  @Override
  public Integer rule(Integer s) {
    return 0;
  }

  @Override
  public boolean isGood(Integer s) {
    return s % 40 == 7;
  }

  @Override
  public boolean isBad(Integer s) {
    return s % 7 == 3 && !isGood(s);
  }
}
