package dev.bellman.analysis;

import dev.bellman.Analysis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of an input at which a decision changes, in ascending order. Immutable, and not for
 * implementing.
 *
 * <p>Each enclosure reaches on both sides to where the solver's error can no longer account for the
 * decision. That is proved for a decision that reads a solution's actions, or compares numbers from
 * the start, and is only a margin for any other. Changes too close to tell apart share one
 * enclosure. That none was missed is not proved: a decision may change and change back between two
 * points of the scan.
 */
public interface BreakEven extends List<Enclosure>, Analysis {
  /** The decision just below the change at this position in the list. */
  @Nullable Object below(int change);

  /** The decision just above it. */
  @Nullable Object above(int change);

  /** The points without a result, by ascending input. No decision is made there. */
  List<Study.Failure> failures();
}
