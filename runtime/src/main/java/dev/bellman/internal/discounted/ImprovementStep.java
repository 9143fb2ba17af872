package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;

/** The work between two checks of the bound. It need prove nothing: the next check does. */
@FunctionalInterface
interface ImprovementStep {
  /** Bellman's own method: V becomes T V. */
  ImprovementStep VALUE_ITERATION =
      (values, image, residual, goal) -> {
        System.arraycopy(image, 0, values, 0, values.length);
        return true;
      };

  /**
   * Moves {@code values} towards the fixed point, keeping terminal states at 0, and charges the
   * budget for its work.
   *
   * @param image the operator's last result, T {@code values}; it may be overwritten
   * @param residual the range of their difference
   * @param goal the span of the residual at which the solver will stop
   * @return false if the method finds that it doesn't suit the model; it has then changed nothing
   */
  boolean advance(double[] values, double[] image, SpanBound residual, double goal);
}
