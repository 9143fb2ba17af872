package dev.bellman;

import java.util.List;

/** What is proved about the best play within some limits, all from the start. */
public interface ConstrainedOptimum {
  /** The limits, in the order given. */
  List<MeasureLimit> limits();

  /** A proved bound on how much better any play within the limits can do, with memory or not. */
  double policyLossBound();

  /**
   * A proved bound on how far any limit is exceeded. It is 0 unless a limit is met with no room to
   * spare, and then it is of the size of the rounding of the measure under this play.
   */
  double limitExcessBound();

  /**
   * For each limit, its Lagrange multiplier: easing the limit by x improves the optimum by at most
   * this times x, plus the loss bound. It is 0 for a limit that costs nothing.
   */
  List<Double> shadowPrices();
}
