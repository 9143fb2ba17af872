package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The start, by state. Each true chance is its entry over the total of all. */
public record StartVector(WideVector mass) {
  double[] chances() {
    return mass.high;
  }

  int[] states() {
    return IntStream.range(0, mass.high.length).filter(s -> mass.high[s] > 0).toArray();
  }

  double mean(double[] values) {
    DoubleDouble sum = new DoubleDouble();
    DoubleDouble total = new DoubleDouble();
    for (int s = 0; s < values.length; s++) {
      if (mass.high[s] > 0) {
        sum.addProduct(mass.high[s], mass.low[s], values[s], 0);
        total.add(mass.high[s], mass.low[s]);
      }
    }
    return sum.divide(total).high();
  }

  /** The optimum from the start, given the optimal values with a bound on each. */
  FlowProblem.Optimum optimum(int[] choice, double[] values, IntToDoubleFunction bounds) {
    double mean = mean(values);
    double bound = 0;
    double size = 0;
    for (int s : states()) {
      bound = Math.max(bound, bounds.applyAsDouble(s));
      size = Math.max(size, Math.abs(values[s]));
    }
    // The mean and its sum with the bound are each rounded once.
    double rounding = 2 * Rounding.UNIT * Math.abs(mean) + Rounding.wide(values.length) * size;
    return new FlowProblem.Optimum(choice, mean, Rounding.up(bound + rounding));
  }
}
