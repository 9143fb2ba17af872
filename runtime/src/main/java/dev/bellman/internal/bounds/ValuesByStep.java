package dev.bellman.internal.bounds;

import java.util.Arrays;
import java.util.function.IntFunction;

/** Certified values and choices by step. Without a horizon, one layer serves every step. */
public final class ValuesByStep {
  /** The pair that a state takes at a step, or −1 if it is terminal. */
  @FunctionalInterface
  public interface Choices {
    int pair(int t, int state);
  }

  /** A proved bound on |value − truth| over all steps and states. */
  public final double bound;

  /** A proved bound on what taking the choices loses against the optimum. */
  public final double lossBound;

  public final double maxValue;

  /** Not to be asked if a policy was evaluated. */
  public final Choices choices;

  private final IntFunction<double[]> values;

  /** Empty if {@link #bound} is all that is known. */
  private final double[] boundByState;

  public ValuesByStep(
      IntFunction<double[]> values,
      Choices choices,
      double bound,
      double lossBound,
      double maxValue) {
    this(values, choices, bound, lossBound, maxValue, new double[0]);
  }

  private ValuesByStep(
      IntFunction<double[]> values,
      Choices choices,
      double bound,
      double lossBound,
      double maxValue,
      double[] boundByState) {
    this.boundByState = boundByState;
    this.values = values;
    this.choices = choices;
    this.bound = bound;
    this.lossBound = lossBound;
    this.maxValue = maxValue;
  }

  public static ValuesByStep of(CertifiedValues answer) {
    return new ValuesByStep(
        t -> answer.values,
        (t, s) -> answer.choice[s],
        answer.bound,
        answer.lossBound,
        answer.maxValue,
        answer.boundByState);
  }

  /** The same with a proved bound on |value − truth| for each state, over all steps. */
  public ValuesByStep withBounds(double[] byState) {
    return new ValuesByStep(values, choices, bound, lossBound, maxValue, byState);
  }

  /** The same values with other choices, which lose at most so much. */
  public ValuesByStep withChoices(Choices others, double loss) {
    return new ValuesByStep(values, others, bound, loss, maxValue, boundByState);
  }

  public boolean hasBoundsByState() {
    return boundByState.length > 0;
  }

  /** A proved bound on |value − truth| in one state. */
  public double bound(int state) {
    return hasBoundsByState() ? boundByState[state] : bound;
  }

  /** The values of a step, which nobody may write to. Under a long horizon they are recomputed. */
  public double[] values(int t) {
    return values.apply(t);
  }

  /** A new array of all choices at a step. */
  public int[] choice(int t) {
    int[] pairs = new int[values(0).length];
    Arrays.setAll(pairs, s -> choices.pair(t, s));
    return pairs;
  }
}
