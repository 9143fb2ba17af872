package dev.bellman.impl.solve;

import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.Start;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.numeric.Rounding;
import java.util.List;

/**
 * What a solver of any criterion found, once its bound has met the tolerance.
 *
 * @param options those of the call, with the algorithm that was used
 */
record Certificate(
    ValuesByStep layers, Tolerance tolerance, List<Progress> history, Options options) {
  /** The bound on every value, and on any mean of them. */
  double errorBound() {
    return tolerance.reported(layers.bound, layers.maxValue);
  }

  /** The bound on one state's values, which may be far smaller than that on all. */
  double errorBound(int state) {
    return Math.min(layers.bound(state), errorBound());
  }

  /** The bound on the mean of the values over a start. */
  double errorBound(Start start) {
    double bound = 0;
    double size = 0;
    for (int k = 0; k < start.size(); k++) {
      bound = Math.max(bound, errorBound(start.state(k)));
      size = Math.max(size, Math.abs(layers.values(0)[start.state(k)]));
    }
    double ofMean = start.size() > 1 ? (Rounding.UNIT + Rounding.wide(start.size())) * size : 0;
    return start.size() == 0 ? errorBound() : Math.min(Rounding.up(bound + ofMean), errorBound());
  }

  Certificate with(Options used) {
    return new Certificate(layers, tolerance, history, used);
  }

  Certificate with(List<Progress> whole) {
    return new Certificate(layers, tolerance, whole, options);
  }

  Certificate with(ValuesByStep otherLayers) {
    return new Certificate(otherLayers, tolerance, history, options);
  }
}
