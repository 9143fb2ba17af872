package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a policy that is checked with the model: {@code A m(S)} or {@code void m(S, Chances<A>)},
 * with O in place of S for one that sees only observations. {@code XMdp.m()} returns it, or {@code
 * XMdp.m(model)} for an instance method. With a horizon it may take a leading {@code int t}.
 *
 * <p>The elements are promises about the policy's value, and a broken one fails the build. Unless
 * the methods answer just as they did for the compiler, {@code create} enforces them too. A promise
 * is broken when the value misses it by more than the value's proved error bound, so an optimal
 * policy keeps {@code maxRegret = 0}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NamedPolicy {
  /**
   * The least expected return from the {@link Initial} states or, in a model without any, from each
   * non-terminal state.
   */
  double minReturn() default Double.NEGATIVE_INFINITY;

  /** The greatest expected cost, which takes the place of {@link #minReturn} when minimizing. */
  double maxCost() default Double.POSITIVE_INFINITY;

  /**
   * The least long-run average reward, for each step or unit of time. Any model without a horizon
   * has one, and its discount is ignored.
   */
  double minGain() default Double.NEGATIVE_INFINITY;

  /** The greatest long-run average cost, in place of {@link #minGain} when minimizing. */
  double maxAverageCost() default Double.POSITIVE_INFINITY;

  /**
   * The most that the policy may lose against the optimum, from any state. In a long-run model it
   * is a difference of gains.
   */
  double maxRegret() default Double.POSITIVE_INFINITY;

  /** Limits on measures, on parts of the reward and on the chances of reaching hazards. */
  Limit[] limits() default {};

  /**
   * Whether the promises are made only for the model's {@link Sample}s. The compiler holds the
   * policy to them there, and {@code create} accepts an instance that breaks them.
   */
  boolean samplesOnly() default false;
}
