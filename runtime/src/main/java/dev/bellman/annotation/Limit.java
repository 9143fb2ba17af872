package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A promise of a {@link NamedPolicy} about a measure, a part of the reward or a {@link Hazard}.
 *
 * <p>A measure or a part is added up as the rewards are: discounted, up to the horizon, or in a
 * long-run model as an average. For a hazard the figure is the chance of reaching it from the
 * start.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface Limit {
  /** The name of the measure, the part or the hazard. */
  String of();

  /** The least that the figure may be. */
  double atLeast() default Double.NEGATIVE_INFINITY;

  /** The most that the figure may be. */
  double atMost() default Double.POSITIVE_INFINITY;

  /** For a hazard in a model of plain steps, the number of steps that count; 0 for all. */
  int within() default 0;

  /** For a hazard in a model with {@link Rates}, the time that counts, in the unit of the rates. */
  double withinTime() default Double.POSITIVE_INFINITY;

  /** For a measure or a part, limits its long-run average even though the model has a discount. */
  boolean longRun() default false;
}
