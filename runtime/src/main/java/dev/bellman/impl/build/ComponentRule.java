package dev.bellman.impl.build;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rule of a feature that the processor made of a component. The user did not ask for it, so it
 * must not make a sound model invalid: it doesn't apply where the accessor throws or gives NaN.
 */
public record ComponentRule<S>(Function<S, @Nullable Object> accessor)
    implements Function<S, @Nullable Object> {
  @Override
  public @Nullable Object apply(S state) {
    try {
      Object value = accessor.apply(state);
      return value instanceof Number number && Double.isNaN(number.doubleValue()) ? null : value;
    } catch (RuntimeException undefinedHere) {
      return null;
    }
  }
}
