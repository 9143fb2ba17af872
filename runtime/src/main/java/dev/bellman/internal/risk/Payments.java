package dev.bellman.internal.risk;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Timing;
import org.jspecify.annotations.Nullable;

/**
 * How one step enters a return: G = amount + decay × G′. Where steps take time, both depend on the
 * time τ drawn: amount = lump + ρ (1 − e^(−rτ)) / r + e^(−rτ) × what is paid on arrival.
 *
 * @param timing null for plain steps
 * @param discount of a plain step
 * @param rate r, for steps that take time
 */
public record Payments(@Nullable Timing timing, double discount, double rate) {
  /** Covers the roundings of one formula here, relative to the sizes of its terms. */
  private static final double ROUNDING = 32 * Rounding.UNIT;

  /** One end of what a step can do. The amount is rounded down. */
  record Extreme(double amount, double decay, double lost) {}

  /** The step at its shortest or its longest. G is monotone in τ, so these are its extremes. */
  Extreme extreme(int pair, double reward, int sign, boolean longest) {
    if (timing == null) {
      return new Extreme(sign * reward, discount, 1 - discount);
    }
    double time =
        !timing.isExponential() ? timing.time(pair) : longest ? Double.POSITIVE_INFINITY : 0;
    double lost = rate == 0 ? 0 : -Math.expm1(-rate * time);
    double flow = timing.rate(pair) == 0 ? 0 : timing.rate(pair) * (rate == 0 ? time : lost / rate);
    double arrival = (1 - lost) * onArrival(timing, pair, reward);
    double size = Math.abs(timing.lump(pair)) + Math.abs(flow) + Math.abs(arrival);
    double amount = sign * (timing.lump(pair) + flow + arrival);
    return new Extreme(Double.isFinite(amount) ? amount - ROUNDING * size : amount, 1 - lost, lost);
  }

  /**
   * Bounds the root mean square, over τ, of the temporal difference amount + decay × V′ − V.
   *
   * @param error bounds that of each value
   */
  public double difference(int pair, double reward, double value, double next, double error) {
    double size = Math.abs(reward) + Math.abs(value) + Math.abs(next);
    if (timing == null) {
      return Math.abs(reward + discount * next - value) + 2 * error + ROUNDING * size;
    }
    double mean = timing.time(pair);
    double x = rate * mean;
    double lost = timing.isExponential() ? x / (1 + x) : -Math.expm1(-x);
    double flow = timing.rate(pair) * (rate == 0 ? mean : lost / rate);
    double after = onArrival(timing, pair, reward) + next;
    double expected = timing.lump(pair) + flow + (1 - lost) * after - value;
    // The standard deviation of e^(−rτ) / r, which is that of τ where r is 0.
    double ofTime = timing.isExponential() ? mean / ((1 + x) * Math.sqrt(1 + 2 * x)) : 0;
    size += Math.abs(timing.lump(pair)) + Math.abs(timing.rate(pair)) * mean;
    return Math.hypot(expected, (rate * after - timing.rate(pair)) * ofTime)
        + 3 * error
        + ROUNDING * size;
  }

  /** What is left of an outcome's reward. The tables can't tell a mere rounding from nothing. */
  private static double onArrival(Timing timing, int pair, double reward) {
    double flow = timing.rate(pair) * timing.time(pair);
    double rest = reward - timing.lump(pair) - flow;
    double size = Math.abs(timing.lump(pair)) + Math.abs(flow);
    return Math.abs(rest) <= 4 * Rounding.UNIT * size ? 0 : rest;
  }
}
