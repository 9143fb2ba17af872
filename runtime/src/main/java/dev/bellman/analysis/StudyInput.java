package dev.bellman.analysis;

import static java.util.Objects.requireNonNull;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** One uncertain input of a study: its base, its range and its distribution. */
record StudyInput(
    String name,
    double base,
    double low,
    double high,
    DoubleUnaryOperator quantile,
    boolean whole) {
  /** The share of a distribution that its range leaves out at each end. */
  private static final double TAIL = 0.025;

  /** Beyond this, a double can't hold every whole number. */
  private static final double MAX_WHOLE = 0x1p53;

  static StudyInput between(String name, double base, double low, double high, boolean whole) {
    DoubleUnaryOperator even =
        whole
            ? level -> Math.min(high, low + Math.floor(level * (high - low + 1)))
            : level -> Math.min(high, low + level * (high - low));
    StudyInput input = new StudyInput(name, base, low, high, even, whole).checked();
    input.require(low <= base && base <= high, "has its base outside its range");
    return input;
  }

  static StudyInput distributed(
      String name, double base, DoubleUnaryOperator quantile, boolean whole) {
    requireNonNull(quantile, "quantile");
    DoubleUnaryOperator drawn = whole ? quantile.andThen(Math::rint) : quantile;
    double low = drawn.applyAsDouble(TAIL);
    return new StudyInput(name, base, low, drawn.applyAsDouble(1 - TAIL), drawn, whole).checked();
  }

  /** Distinct values from one end of the range to the other, in even steps. */
  double[] evenly(int points) {
    return IntStream.range(0, points)
        .mapToDouble(i -> step(i, points - 1))
        .map(value -> whole ? Math.rint(value) : value)
        .distinct()
        .toArray();
  }

  /** The value at a level from 0 to 1 of the distribution. */
  double draw(double level) {
    double value = quantile.applyAsDouble(level);
    if (!Double.isFinite(value)) {
      throw refusal("has a quantile function that gives " + value + " at " + level);
    }
    return value;
  }

  /** Refuses a value that this input can't take, even outside its range. */
  void check(double value) {
    if (!Double.isFinite(value)
        || (whole && (value != Math.rint(value) || Math.abs(value) >= MAX_WHOLE))) {
      String kind = whole ? "a whole number below 2^53" : "a finite number";
      throw refusal("needs " + kind + " in place of " + Digits.exact(value));
    }
  }

  /** Such as "from 0.05 to 0.2". */
  String range() {
    return "from " + Digits.marked(low, 6) + " to " + Digits.marked(high, 6);
  }

  @Override
  public String toString() {
    return Labels.visible(name) + " (base " + Digits.marked(base, 6) + ", " + range() + ")";
  }

  /** In decimals, so that the step after 0.05 is 0.06 and not 0.060000000000000005. */
  private double step(int index, int steps) {
    BigDecimal first = BigDecimal.valueOf(low).multiply(BigDecimal.valueOf(steps - index));
    BigDecimal last = BigDecimal.valueOf(high).multiply(BigDecimal.valueOf(index));
    return first.add(last).divide(BigDecimal.valueOf(steps), MathContext.DECIMAL128).doubleValue();
  }

  private StudyInput checked() {
    if (requireNonNull(name, "name").trim().isEmpty()) {
      throw new IllegalArgumentException("an input needs a name");
    }
    check(base);
    check(low);
    check(high);
    require(low <= high, "has its low end above its high end");
    require(Double.isFinite(high - low), "has a range too wide for a double");
    return this;
  }

  private void require(boolean valid, String fault) {
    if (!valid) {
      throw refusal(fault);
    }
  }

  private IllegalArgumentException refusal(String fault) {
    return new IllegalArgumentException("the input " + this + " " + fault);
  }
}
