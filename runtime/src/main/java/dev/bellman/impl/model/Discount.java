package dev.bellman.impl.model;

/**
 * What a payment is worth after some time: e^(−rate × time). The rate is kept beside the factor,
 * since in a model's own unit of time the factor may round to 0 or to 1.
 *
 * @param factor the worth after one step or one unit of time
 */
public record Discount(double factor, double rate) {
  /** Up to here, eight terms of Taylor's series are exact to a double, and far quicker. */
  private static final double MAX_SERIES_ARGUMENT = 1.0 / 32;

  /** From a factor, which must be from 0 to 1. */
  public static Discount of(double factor) {
    return new Discount(Criterion.checkDiscount(factor), -StrictMath.log(factor));
  }

  public static Discount of(Criterion criterion) {
    return criterion instanceof Criterion.DiscountRate timed
        ? new Discount(Math.exp(-timed.rate()), timed.rate())
        : of(criterion.discount());
  }

  /** The worth after so much time. */
  public double over(double time) {
    if (time == 1 || time == 0) {
      return time == 1 ? factor : 1;
    }
    if (rate == Double.POSITIVE_INFINITY && time < 1) {
      throw new IllegalArgumentException(
          "a discount of 0 for each unit of time says nothing of a step that takes "
              + time
              + ": measure time in a smaller unit, or pass the model with its discount rate");
    }
    return StrictMath.exp(-rate * time);
  }

  /** 1 less the worth after so much time, with all its digits however short the time is. */
  double lostOver(double time) {
    double x = rate * time;
    if (x > MAX_SERIES_ARGUMENT) {
      return -StrictMath.expm1(-x);
    }
    double tail = 1.0 / 120 - x * (1.0 / 720 - x * (1.0 / 5040 - x * (1.0 / 40320)));
    return x * (1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * tail))));
  }
}
