package dev.bellman.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method {@code static X m()} that gives the compiler an instance to check, for a model
 * {@code X} with instance methods. A model may have several, and each may also be {@code static
 * List<X> m()}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Sample {}
