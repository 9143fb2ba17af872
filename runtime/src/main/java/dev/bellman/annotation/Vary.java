package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a component of a model's own record or Kotlin data class as uncertain. It is a {@code
 * double}, {@code float}, {@code int} or {@code long}. {@code XMdp.study(base)} then gives a {@link
 * dev.bellman.analysis.Study} with an input of that name, and the compiler checks the model at both
 * ends of the range.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER, ElementType.METHOD})
public @interface Vary {
  /** The smallest value. */
  double min();

  /** The largest value, which is included. */
  double max();
}
