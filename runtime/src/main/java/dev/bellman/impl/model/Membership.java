package dev.bellman.impl.model;

import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A test of values that can say why one fails.
 *
 * @param reason words as those of {@link Space#whyOutside}
 */
public record Membership<T>(Predicate<T> holds, Function<T, String> reason)
    implements Predicate<T> {
  @Override
  public boolean test(T value) {
    return holds.test(value);
  }

  /** The reason that a test gives, if it is one of these. */
  static <T> String whyNot(Predicate<? super T> test, T value) {
    return test instanceof Membership<? super T> known ? known.reason.apply(value) : "";
  }
}
