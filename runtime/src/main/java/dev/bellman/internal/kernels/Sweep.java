package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.Chain;
import org.jspecify.annotations.Nullable;

/**
 * All that policy iteration needs of a model: a sweep x → max(r + γP x), and the rows that attained
 * the maximum. The rows need not be stored anywhere; they may be the worst of a set, for instance.
 */
public interface Sweep extends Operator, Chooser {
  /**
   * The chain of the last sweep's choices, whose input must still be unchanged.
   *
   * @param spare an earlier result that is no longer in use, whose arrays may serve again
   */
  Chain chosenRows(@Nullable Chain spare);
}
