package dev.bellman.impl.solve;

import dev.bellman.PolicyResult;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects the results that a user's function obtains on this thread. A search for a break-even
 * point needs their bounds, also where the function returns only an action or a difference.
 */
public final class ResultLog {
  private static final ThreadLocal<@Nullable List<PolicyResult<?, ?>>> OPEN = new ThreadLocal<>();

  private ResultLog() {}

  /** Calls the function, and adds each of its solutions and evaluations to the list. */
  public static <T extends @Nullable Object> T during(
      List<PolicyResult<?, ?>> log, Supplier<T> function) {
    List<PolicyResult<?, ?>> outer = OPEN.get();
    OPEN.set(log);
    try {
      return function.get();
    } finally {
      OPEN.set(outer);
    }
  }

  static <T extends PolicyResult<?, ?>> T noted(T result) {
    List<PolicyResult<?, ?>> log = OPEN.get();
    if (log != null) {
      log.add(result);
    }
    return result;
  }
}
