/**
 * Beliefs, and bounds on the value of a belief.
 *
 * <p>P(s′, o | s, a) is the chance of moving to s′ and seeing o. Beliefs are not normalized, so the
 * one after a and o is bᵃᵒ(s′) = Σₛ b(s) P(s′, o | s, a), whose mass is the chance of o. The
 * optimum is convex, scales with the weights, and solves V(b) = maxₐ (b · rₐ + γ Σₒ V(bᵃᵒ)). L and
 * U are the lower and the upper bound on it.
 */
@NullMarked
package dev.bellman.internal.pomdp;

import org.jspecify.annotations.NullMarked;
