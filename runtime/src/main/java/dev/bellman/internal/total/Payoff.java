package dev.bellman.internal.total;

import java.util.BitSet;

/**
 * What a step pays.
 *
 * @param rewards whether it pays the model's reward
 * @param perStep what every step pays
 * @param prize what a step into a goal pays
 */
public record Payoff(boolean rewards, double perStep, BitSet goal, double prize) {
  public static final Payoff REWARDS = new Payoff(true, 0, new BitSet(), 0);
  public static final Payoff STEPS = new Payoff(false, 1, new BitSet(), 0);

  static Payoff onArrival(BitSet goal, double prize) {
    return new Payoff(false, 0, goal, prize);
  }
}
