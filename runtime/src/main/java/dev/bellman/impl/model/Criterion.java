package dev.bellman.impl.model;

import dev.bellman.impl.text.Digits;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** How the rewards of the steps add up to a return. Each kind has its own solver and words. */
public sealed interface Criterion {
  /** The steps never end, and each counts less than the one before. */
  record Discounted(double discount) implements Criterion {}

  /** The steps take time, and what is paid at time t counts e^(−rate t). The rate is positive. */
  record DiscountRate(double rate) implements Criterion {
    /** Refuses, so that code which assumes one discount for all steps can't give a wrong answer. */
    @Override
    public double discount() {
      throw Faults.single(
          "definition",
          "this needs one discount for every step, and the model is discounted by time instead;"
              + " withDiscount(1) gives the same model without a discount");
    }

    /** The discount of a unit of time. The model's own gives the same rate, to the last digit. */
    @Override
    public Criterion withDiscount(double ofUnit) {
      boolean same = checkDiscount(ofUnit) < 1 && ofUnit == Math.exp(-rate);
      return same ? this : atRate(0.0 - Math.log(ofUnit));
    }

    @Override
    public String describe() {
      return "discount rate " + Digits.exact(rate);
    }
  }

  /** Every step counts in full, until a terminal state. */
  record TotalReward() implements Criterion {}

  /** The long-run average reward, for each step or unit of time. No step is discounted. */
  record Average() implements Criterion {
    @Override
    public String describe() {
      return "long-run average";
    }
  }

  /** Only so many steps are taken. */
  record FiniteHorizon(int steps, double discount) implements Criterion {
    public FiniteHorizon {
      checkHorizon(steps);
      checkDiscount(discount);
    }

    @Override
    public String describe() {
      return Criterion.super.describe() + ", horizon " + steps;
    }

    @Override
    public Criterion withDiscount(double newDiscount) {
      return new FiniteHorizon(steps, newDiscount);
    }
  }

  /** The criterion of a discount rate. */
  static Criterion atRate(double rate) {
    if (!(rate == 0 || (rate >= 1e-50 && rate <= 1e50))) {
      throw Faults.single(
          "definition", "the discount rate must be 0, or from 1e-50 to 1e50, but is " + rate);
    }
    return rate > 0 ? new DiscountRate(rate) : new TotalReward();
  }

  /** The criterion of a discount without a horizon. */
  static Criterion endless(double discount) {
    return checkDiscount(discount) < 1 ? new Discounted(discount) : new TotalReward();
  }

  static double checkDiscount(double discount) {
    if (!(discount >= 0 && discount <= 1)) {
      throw Faults.single("definition", "the discount must be from 0 to 1, but is " + discount);
    }
    return discount;
  }

  static int checkHorizon(int steps) {
    if (steps < 1) {
      throw Faults.single("definition", "the horizon must be at least 1 step, but is " + steps);
    }
    return steps;
  }

  default double discount() {
    return 1;
  }

  /** The criterion in a few words, such as "discount 0.9". */
  default String describe() {
    return "discount " + Digits.exact(discount());
  }

  default boolean isAverage() {
    return this instanceof Average;
  }

  default OptionalDouble discountRate() {
    return this instanceof DiscountRate timed
        ? OptionalDouble.of(timed.rate())
        : OptionalDouble.empty();
  }

  default OptionalInt horizon() {
    return hasHorizon() ? OptionalInt.of(lastStep()) : OptionalInt.empty();
  }

  default boolean hasHorizon() {
    return this instanceof FiniteHorizon;
  }

  default Criterion withDiscount(double newDiscount) {
    return endless(newDiscount);
  }

  /** The last t at which states have values. */
  default int lastStep() {
    return this instanceof FiniteHorizon finite ? finite.steps() : Integer.MAX_VALUE;
  }

  /** The last t at which an action is taken. */
  default int lastDecision() {
    return hasHorizon() ? lastStep() - 1 : Integer.MAX_VALUE;
  }

  /** How many steps can differ in their best actions. */
  default int decisionSteps() {
    return hasHorizon() ? lastStep() : 1;
  }

  /** Which layer of a result holds step t. Without a horizon, one layer holds all. */
  default int layer(int t) {
    return hasHorizon() ? t : 0;
  }
}
