package dev.bellman.analysis;

import dev.bellman.Analysis;
import java.util.List;
import java.util.stream.DoubleStream;

/** How far each input of a study moves a figure on its own. Immutable, and not for implementing. */
public interface Tornado extends Analysis {
  /**
   * One input's effect. The figure may go further inside the range, which a sweep would show.
   *
   * @param input the input's name
   * @param low the low end of its range
   * @param high the high end
   * @param atLow the figure at the low end; NaN if that point failed
   * @param atBase the figure in the base case
   * @param atHigh the figure at the high end; NaN if that point failed
   */
  record Bar(String input, double low, double high, double atLow, double atBase, double atHigh) {
    /** The distance from the least of the figures to the greatest, those that failed aside. */
    public double swing() {
      double[] known =
          DoubleStream.of(atLow, atBase, atHigh).filter(x -> !Double.isNaN(x)).sorted().toArray();
      return new Enclosure(known[0], known[known.length - 1]).width();
    }
  }

  /** A bar for each input, the largest swing first. */
  List<Bar> bars();

  /** The ends without a result. */
  List<Study.Failure> failures();
}
