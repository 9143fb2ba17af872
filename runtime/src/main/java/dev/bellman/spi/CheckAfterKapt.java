package dev.bellman.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that kapt or KSP generated. It asks the javac pass that compiles it, and has the
 * real Kotlin classes, to run the model and to write what it finds.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface CheckAfterKapt {
  /** The canonical name of the model. */
  String value();
}
