package dev.bellman.processor.probe;

import dev.bellman.spi.Inspection;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of the user's methods is running, and stops a model that is too large. The probe's
 * form of a model calls it around each of them.
 */
public final class Watch {
  /** Bounds work that yields no outcomes, such as asking about actions that aren't available. */
  private static final int CALLS_PER_OUTCOME = 20;

  /** So that a small limit on outcomes is not reached by calls first. */
  private static final int MIN_OUTCOMES_FOR_CALLS = 1 << 16;

  /** One call. The watchdog tells calls apart by identity. */
  static final class Call {
    final String rule;
    private final @Nullable Object[] arguments;

    private Call(String rule, @Nullable Object[] arguments) {
      this.rule = rule;
      this.arguments = arguments;
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ", rule + "(", ")");
      for (Object argument : arguments) {
        text.add(String.valueOf(argument));
      }
      return text.toString();
    }
  }

  /** Takes the place of every call past the limit, so that the faults found so far come out. */
  static final class OverLimit extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static volatile @Nullable Call latest;
  private static volatile boolean waitingForCompiler;
  private static long maxOutcomes = Long.MAX_VALUE;
  private static long calls;
  private static long entries;

  private Watch() {}

  /** Notes that a method is about to be called with these arguments. */
  public static void calling(String rule, @Nullable Object... arguments) {
    calls++;
    // Every question is asked twice.
    if (entries / 2 > maxOutcomes
        || calls / CALLS_PER_OUTCOME > Math.max(maxOutcomes, MIN_OUTCOMES_FOR_CALLS)) {
      throw new OverLimit();
    }
    latest = new Call(rule, arguments);
  }

  /** Counts the outcomes that a method has just given. */
  public static void filled(Object outcomes) {
    entries += Inspection.sizeOf(outcomes);
  }

  static void reset(long limit) {
    latest = null;
    maxOutcomes = limit;
    calls = 0;
    entries = 0;
  }

  static @Nullable Call latest() {
    return latest;
  }

  /** The calls so far, or the outcomes that they gave if those are more. */
  static long work() {
    return Math.max(calls, entries);
  }

  static void waitingForCompiler(boolean waiting) {
    waitingForCompiler = waiting;
  }

  static boolean isWaitingForCompiler() {
    return waitingForCompiler;
  }
}
