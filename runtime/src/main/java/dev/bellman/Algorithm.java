package dev.bellman;

/**
 * How a discounted model without a horizon is solved. The certificate is the same for all. A
 * horizon always uses backward induction, and γ = 1 policy iteration. One that stalls hands over to
 * {@link #AUTOMATIC}, and {@link Solution#algorithm} tells which one gave a result.
 */
public enum Algorithm {
  /** Switches between methods by the work that each needs to gain a digit. */
  AUTOMATIC,
  /** Applies the Bellman operator again and again. */
  VALUE_ITERATION,
  /** Evaluates each greedy policy fully. */
  POLICY_ITERATION,
  /** Evaluates each greedy policy with a limited number of sweeps, in place and extrapolated. */
  MODIFIED_POLICY_ITERATION
}
