package dev.bellman;

/**
 * A Bellman operator T of a model that doesn't depend on time. Terminal states count as 0, whatever
 * a function says about them. Immutable and thread-safe.
 *
 * <p>With a discount rate, each action has its own mean discount in place of γ. In the long run, T
 * acts on a bias h with γ = 1: T h − h tends to the gain or, with rates or durations, to the gain
 * of the shortest mean step.
 *
 * @param <F> what it acts on: a {@link ValueFunction} or a {@link QFunction}
 */
public interface BellmanOperator<F> {
  /** This operator under the threads, limits and progress listener of the given options. */
  @CheckReturnValue
  BellmanOperator<F> withOptions(Options options);

  /** T f. */
  default F apply(F function) {
    return iterate(function, 1);
  }

  /**
   * T applied so many times, starting from any function.
   *
   * @throws NotConvergedException if the thread is interrupted, or a limit of the options comes
   *     first
   */
  F iterate(F start, int times);

  /** The largest |T f − f|, as computed in doubles. */
  double residual(F function);

  /** The factor γ by which T at least shrinks the largest distance between two functions. */
  double contraction();

  /**
   * A proved bound on the distance from f to the fixed point of T: the residual, with its rounding,
   * over 1 − γ. Infinite at γ = 1.
   */
  double errorBound(F function);
}
