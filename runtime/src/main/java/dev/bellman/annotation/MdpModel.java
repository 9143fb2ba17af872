package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class, record or Kotlin file {@code X} as a Markov decision process. The compiler runs
 * its annotated methods, reports what is wrong with them, and generates {@code XMdp} in the same
 * package. A nested {@code Outer.X} generates {@code XMdp} too.
 *
 * <p>A model of static methods gets {@code XMdp.create()}. One with instance methods gets {@code
 * XMdp.create(X model)}, which takes a snapshot. A Kotlin {@code object} counts as static. Both
 * have an overload that takes a progress listener.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface MdpModel {
  /**
   * The weight of the next step's value, from 0 to 1. A model needs it unless it has a {@link
   * #horizon} or a {@link #discountRate}, or is for the {@link #longRun}.
   */
  double discount() default Double.NaN;

  /**
   * For a model with {@link Rates} or a {@link StepDuration}: the r such that what is paid at time
   * t has the weight e^(−r t).
   */
  double discountRate() default Double.NaN;

  /**
   * Whether {@code create} gives a {@code LongRun}, which optimises the average reward for each
   * step or unit of time, and takes no discount.
   */
  boolean longRun() default false;

  /**
   * The number of steps, or 0 for no limit. With a horizon, transition, reward, availability and
   * policy methods may take a leading {@code int t}, which is 0 for the first step.
   */
  int horizon() default 0;

  /** Whether rewards are costs, so that the best policy has the smallest value. */
  boolean minimize() default false;

  /** Whether the model holds only the states that can be reached from the {@link Initial} ones. */
  boolean reachableOnly() default false;

  /** How many states {@link #reachableOnly} may find before it takes the model for unbounded. */
  int maxReachableStates() default 5_000_000;

  /**
   * Whether to solve the model during compilation and generate {@code XEvaluator}, which gives the
   * optimal action and value of each state and needs no Bellman jar at run time. It also adds
   * {@code XMdp.compiledPolicy()}. For a static, fully observable model.
   */
  boolean compilePolicy() default false;

  /**
   * With {@link #compilePolicy}: makes the evaluator a {@link dev.bellman.analysis.PolicyTree} of
   * at most so many leaves, written as plain {@code if} and {@code switch}. 0 for no such limit.
   */
  int maxLeaves() default 0;

  /**
   * With {@link #compilePolicy}: makes the evaluator the smallest tree found that is proved to lose
   * at most so much. The compile fails if none is found within {@link #maxLeaves}.
   */
  double maxLoss() default Double.NaN;

  /** Whether a tree's loss counts from the worst state even though the model has a start. */
  boolean lossFromEveryState() default false;

  /** What reports call the unit of rewards or costs, such as "€". */
  String unit() default "";

  /** What reports call one step, or the unit of rates and durations, such as "week". */
  String timeUnit() default "";

  /** The state type, where it can't be annotated with {@link States}. */
  Class<?> states() default void.class;

  /** The action type, where it can't be annotated with {@link Actions}. */
  Class<?> actions() default void.class;

  /** The observation type, where it can't be annotated with {@link Observations}. */
  Class<?> observations() default void.class;
}
