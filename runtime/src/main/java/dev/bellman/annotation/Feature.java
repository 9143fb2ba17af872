package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that derives a coordinate of the states, in which reports and trees then speak. It
 * is a method {@code m(S)} of the model, or {@code m()} of a record or enum that states are made
 * of. It gives a number, a flag, an enum or text, or null where it doesn't apply, and affects no
 * value. Components and the cases of a sealed type are features already.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Feature {}
